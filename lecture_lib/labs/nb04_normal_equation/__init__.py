"""The labs of notebook 04, the normal equation."""

from .collinearity import collinearity_lab
from .digits import digits_figure
from .projection import projection_lab
from .race import race_lab

__all__ = ["collinearity_lab", "digits_figure", "projection_lab", "race_lab"]
