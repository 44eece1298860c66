"""The labs of notebook 06, regularization."""

from .bias_variance import bias_variance_lab
from .conventions import conventions_lab
from .cross_validation import cross_validation_lab
from .strength import lambda_lab
from .two_weights import two_weights_lab
from .your_ridge import your_ridge_lab

__all__ = [
    "bias_variance_lab",
    "conventions_lab",
    "cross_validation_lab",
    "lambda_lab",
    "two_weights_lab",
    "your_ridge_lab",
]
