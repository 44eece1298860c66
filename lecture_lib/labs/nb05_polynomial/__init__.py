"""The labs of notebook 05, polynomial regression and overfitting."""

from .bracket import bracket_figure
from .cars import cars_lab
from .degree import degree_lab
from .more_data import more_data_figure
from .powers import powers_lab
from .scaling import scaling_lab

__all__ = [
    "bracket_figure",
    "cars_lab",
    "degree_lab",
    "more_data_figure",
    "powers_lab",
    "scaling_lab",
]
