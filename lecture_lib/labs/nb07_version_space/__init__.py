"""The labs of notebook 07, the version space."""

from .error import error_lab
from .lemonade import tastings
from .noise import noise_lab
from .penguins import penguins_lab
from .space import version_space_lab

__all__ = ["error_lab", "noise_lab", "penguins_lab", "tastings", "version_space_lab"]
