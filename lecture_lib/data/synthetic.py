"""Synthetic data, where the true curve is known."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.maths import arguments
from lecture_lib.maths.arguments import Array

MAX_POINTS = 10_000_000


def sine(x: ArrayLike) -> Array:
    """The true curve behind `noisy_sine`: sin(2πx)."""
    return np.sin(2 * np.pi * arguments.finite("x", x))


def noisy_sine(n: int = 10, noise: float = 0.3, seed: int = 0) -> tuple[Array, Array]:
    """n evenly spaced x from 0 to 1, and t = sin(2πx) + Gaussian noise of that deviation."""
    x = np.linspace(0, 1, arguments.count("n", n, least=1, limit=MAX_POINTS))
    noise = arguments.number("noise", noise, least=0)
    generator = np.random.default_rng(arguments.count("seed", seed, limit=2**64))
    return x, sine(x) + noise * generator.standard_normal(len(x))
