"""How the error of a polynomial fit depends on its degree and on λ."""

import numpy as np

from lecture_lib.maths.arguments import Array
from lecture_lib.maths.regularization import ridge_path
from lecture_lib.maths.solvers.newton_basis import newton_basis


def rms_by_degree(x: Array, t: Array, x_test: Array, t_test: Array, most: int) -> Array:
    """Two rows: E_RMS on the training and on the test set, for each degree from 0 to `most`.

    With k distinct x, the rows stop at degree k − 1. One factorisation serves every degree,
    because each degree's columns are the first columns of the next.
    """
    basis, nodes, scales = newton_basis(x, most)
    k = basis.shape[1]
    reduced = np.asarray(np.linalg.qr(np.column_stack([basis, t]), mode="r"))[:k]
    fits = np.cumsum(np.linalg.inv(reduced[:, :k]) * reduced[:, k], axis=1)
    factors = (x_test[:, None] - nodes[: k - 1]) / scales[: k - 1]
    test_basis = np.cumprod(np.column_stack([np.ones(len(x_test)), factors]), axis=1)
    return np.array([rms_of_each(fits.T, basis, t), rms_of_each(fits.T, test_basis, t_test)])


def rms_of_each(weights: Array, X: Array, t: Array) -> Array:
    """E_RMS for each row of weights."""
    return np.sqrt(np.mean((weights @ X.T - t) ** 2, axis=1))


def ridge_responses(X: Array, lams: Array) -> Array:
    """For each λ, the matrix (XᵀX + λI)⁻¹Xᵀ that turns any targets into their ridge weights."""
    return np.stack([ridge_path(X, unit, lams) for unit in np.eye(len(X))], axis=2)
