"""The labs of notebook 02, univariate linear regression."""

from .convexity import convexity_lab
from .cost import cost_lab, households_figure
from .descent import learning_rate_lab
from .update_order import update_order_figure
from .your_step import your_step_lab

__all__ = [
    "convexity_lab",
    "cost_lab",
    "households_figure",
    "learning_rate_lab",
    "update_order_figure",
    "your_step_lab",
]
