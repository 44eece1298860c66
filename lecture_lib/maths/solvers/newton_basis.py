"""A basis for polynomials that stays accurate where the raw powers of x do not.

Powers of x look alike, above all far from 0, and rounding then erases what tells them apart.
Newton's basis spans the same polynomials: p₀ = 1 and pₖ₊₁(x) = pₖ(x) (x − nodeₖ) / scaleₖ. Each
node is the data point where pₖ is largest (Leja's order), so the next column is 0 just where the
last one peaked, and the columns are far from parallel in any units.
"""

import decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecture_lib.maths.arguments import Array
from lecture_lib.maths.solvers.pivoted import triangle


def newton_basis(x: Array, degree: int) -> tuple[Array, Array, Array]:
    """The design matrix, nodes and scales. With k distinct x, the matrix stops at k columns."""
    columns = np.empty((degree + 1, len(x)))
    columns[0] = 1
    nodes, scales = np.empty(degree), np.ones(degree)
    peak = x.argmin()
    for k in range(degree):
        nodes[k:] = x[peak]
        column = np.subtract(x, x[peak], out=columns[k + 1])
        column *= columns[k]
        peak = np.abs(column).argmax()
        if column[peak] == 0:
            return columns[: k + 1].T, nodes, scales
        scales[k] = column[peak]
        column /= scales[k]
    return columns.T, nodes, scales


def to_powers(nodes: NDArray[Any], scales: NDArray[Any]) -> NDArray[Any]:
    """The matrix whose column k holds the weights of pₖ on x⁰, x¹, …, as floats or as Decimals."""
    T = np.zeros((len(nodes) + 1,) * 2, dtype=nodes.dtype)
    T[0, 0] = 1
    for k, (node, scale) in enumerate(zip(nodes, scales, strict=True)):
        previous = T[: k + 1, k] / scale
        T[1 : k + 2, k + 1] = previous
        T[: k + 1, k + 1] -= node * previous
    return T


def penalised_fit(
    basis: Array, nodes: Array, scales: Array, t: Array, lam: float
) -> tuple[Array, Array]:
    """The coefficients c and raw weights w = Tc that minimise ‖basis c − t‖² + λ‖w‖².

    T can span hundreds of orders of magnitude. So the data are first reduced to a small triangle
    in floats, and only the small system is solved, with as many digits as T calls for.
    """
    exact: Any = np.frompyfunc(decimal.Decimal, 1, 1)
    orders = np.log10(2 + np.abs(nodes)).sum() + np.abs(np.log10(np.abs(scales))).sum()
    digits = 40 + int(2 * orders + abs(np.log10(lam)))
    with decimal.localcontext(decimal.Context(prec=digits)):
        T = to_powers(exact(nodes), exact(scales))
        reduced = triangle(basis, t)
        k, n = basis.shape[1], len(T)
        products = reduced[:, :-1].T @ reduced  # the basis is well conditioned
        system = np.zeros((n, n + 1), dtype=object)
        system[:, :n] = decimal.Decimal(lam) * (T.T @ T)
        system[:k, [*range(k), n]] += exact(products)
        for i in range(n):  # Gauss-Jordan; a positive definite system needs no row swaps
            row = system[i, i:] / system[i, i]
            system[:, i:] -= system[:, i, None] * row
            system[i, i:] = row
        return system[:, n].astype(float), (T @ system[:, n]).astype(float)
