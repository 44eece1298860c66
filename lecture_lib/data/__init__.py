"""Small shipped data sets and synthetic ones. Credits and licences are in csv/README.md."""

from lecture_lib.data.datasets import NAMES, load, path
from lecture_lib.data.synthetic import noisy_sine, sine

__all__ = ["NAMES", "load", "noisy_sine", "path", "sine"]
