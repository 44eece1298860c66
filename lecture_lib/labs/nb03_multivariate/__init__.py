"""The labs of notebook 03, multivariate regression and feature scaling."""

from .cars import cars_figure
from .curves import mystery_curves_figure, rates_lab
from .scaling import scaling_lab
from .zig_zag import zig_zag_lab

__all__ = ["cars_figure", "mystery_curves_figure", "rates_lab", "scaling_lab", "zig_zag_lab"]
