"""The lowest total loss according to scipy, and the losses as scipy defines them."""

import numpy as np
from scipy import linalg, optimize, special


def total(loss, r):
    if loss.name == "absolute":
        return np.abs(r).sum()
    return r @ r / 2 if loss.name == "squared" else special.huber(loss.bend, r).sum()


def lowest_by_linprog(X, y, over=1, under=1):
    """Xθ − y = above − below, with a price on each of the two."""
    m, n = X.shape
    result = optimize.linprog(
        np.r_[np.zeros(n), np.full(m, over), np.full(m, under)],
        A_eq=np.hstack([X, -np.eye(m), np.eye(m)]),
        b_eq=y,
        bounds=[(None, None)] * n + [(0, None)] * (2 * m),
    )
    assert result.success
    return result.fun


def lowest(loss, X, y):
    if loss.name == "absolute":
        return lowest_by_linprog(X, y)
    theta = linalg.lstsq(X, y)[0]
    if loss.name == "Huber":
        theta = optimize.minimize(
            lambda theta: total(loss, X @ theta - y),
            theta,
            jac=lambda theta: X.T @ np.clip(X @ theta - y, -loss.bend, loss.bend),
            tol=1e-10,
        ).x
    return total(loss, X @ theta - y)
