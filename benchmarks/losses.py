"""The exact optimum of a robust loss, beside scipy: python -m benchmarks.losses"""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
from scipy.optimize import linprog, minimize

from benchmarks.timing import Case, print_comparison
from lecture_lib.maths.arguments import Array
from lecture_lib.maths.losses import ABSOLUTE, huber
from lecture_lib.maths.optimum import optimum


def huber_by_scipy(X: Array, y: Array) -> object:
    def total_and_gradient(theta: Array) -> tuple[float, Array]:
        r = X @ theta - y
        pulls = np.clip(r, -1, 1)
        return float(pulls @ (r - pulls / 2)), pulls @ X

    return minimize(total_and_gradient, np.zeros(X.shape[1]), jac=True)


def cases() -> Iterator[Case]:
    rng = np.random.default_rng(0)
    for m, n in product([15, 150, 1_500, 10_000], [2, 4, 10]):
        X = rng.normal(size=(m, n))
        y = X.sum(axis=1) + rng.standard_t(2, m)
        job, size = f"`optimum`, {n} columns", f"{m:,} rows"
        # The dual programme has n constraints in place of m, and is linprog's quicker route.
        dual = partial(linprog, -y, A_eq=X.T, b_eq=np.zeros(n), bounds=(-1, 1))
        yield f"{job}, absolute", size, partial(optimum, X, y, ABSOLUTE), "`linprog`", dual
        bfgs = partial(huber_by_scipy, X, y)
        yield f"{job}, Huber", size, partial(optimum, X, y, huber(1)), "`minimize`", bfgs


if __name__ == "__main__":
    print_comparison(cases())
