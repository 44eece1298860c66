"""The labs of notebook 09: model, loss and optimizer."""

from .choices import three_choices_lab
from .inductive_bias import inductive_bias_lab
from .pull import losses_figure, pull_lab
from .three_sets import three_sets_lab
from .your_loss import your_loss_lab

__all__ = [
    "inductive_bias_lab",
    "losses_figure",
    "pull_lab",
    "three_choices_lab",
    "three_sets_lab",
    "your_loss_lab",
]
