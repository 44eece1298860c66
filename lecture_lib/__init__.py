"""The maths, data, labs and exercises behind the course's notebooks.

Each public name loads its module on first use, so `import lecture_lib` costs next to nothing.
"""

from importlib import import_module
from typing import Any

_NAMES_BY_MODULE = {
    "maths.regression": [
        "add_intercept",
        "cost",
        "gradient",
        "gradient_descent",
        "max_learning_rate",
    ],
    "maths.least_squares": ["normal_equation"],
    "maths.features": ["fit_scaler", "polynomial_features"],
    "maths.polynomial": ["fit_polynomial", "rms_error"],
    "maths.regularization": ["ridge", "ridge_path"],
    "maths.rectangles": ["version_space"],
    "maths.vc": ["labellings", "shatters", "find_hypothesis"],
    "data.tables": ["read_table"],
    "exercises": ["check", "quiz", "progress"],
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}

__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
