"""Notebook 04: solving the normal equation, and knowing when not to."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.exercises.definitions import Exercise, Mistake, Question, Quiz
from lecture_lib.maths.regression import add_intercept


def solve_normal_equation(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.solve(X.T @ X, X.T @ y)


def _cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield add_intercept([1, 2]), np.array([3.0, 5.0])
    yield add_intercept([1, 2, 3]), np.array([1.0, 2.0, 2.0])
    for m, n in [(6, 2), (10, 3), (40, 6)]:
        yield add_intercept(rng.normal(1, 1, (m, n)).round(2)), rng.normal(size=m).round(1)


NORMAL_EQUATION = Exercise(
    name="normal-equation",
    title="The normal equation",
    task="Return the θ with the lowest cost. X already has its column of ones.",
    solution=solve_normal_equation,
    why="`solve(A, b)` finds the θ with Aθ = b, with no need for the inverse. Here A is XᵀX and b "
    "is Xᵀy.",
    cases=_cases,
    hints=[
        "The equation has the form Aθ = b, with the square matrix `X.T @ X` as A.",
        "`np.linalg.solve(A, b)` solves it. So does `np.linalg.inv(A) @ b`.",
    ],
    mistakes=[
        Mistake(
            "X inverted directly",
            "That solves Xθ = y, which works only when X is square. With more examples than "
            "parameters, multiply both sides by Xᵀ first.",
            lambda X, y: np.linalg.solve(X, y),
        ),
        Mistake(
            "Inverse taken entry by entry",
            "`1 / A` and `A ** -1` invert each entry by itself. The matrix inverse is "
            "`np.linalg.inv(A)`.",
            lambda X, y: 1 / (X.T @ X) @ X.T @ y,
        ),
        Mistake(
            "Division in place of the inverse",
            "`b / A` divides entry by entry, and gives a matrix. Use `np.linalg.solve(A, b)`.",
            lambda X, y: X.T @ y / (X.T @ X),
        ),
        Mistake(
            "Product taken entry by entry",
            "`*` multiplies entry by entry. Every product in the formula is a matrix product, `@`.",
            lambda X, y: np.linalg.inv(X.T @ X) * X.T @ y,
        ),
        Mistake(
            "Missing inverse",
            "You multiply by XᵀX. To get θ alone, multiply by its inverse.",
            lambda X, y: X.T @ X @ X.T @ y,
        ),
        Mistake(
            "Xᵀ on one side only",
            "Both sides are multiplied by Xᵀ, so the right side is `X.T @ y`, and not `y`.",
            lambda X, y: np.linalg.solve(X.T @ X, y),
        ),
        Mistake(
            "A second column of ones",
            "X already has its column of ones. Use X as it is.",
            lambda X, y: np.linalg.pinv(np.column_stack([np.ones(len(y)), X])) @ y,
        ),
        Mistake(
            "Predictions in place of θ",
            "You return Xθ, the projection of y. Return θ itself.",
            lambda X, y: X @ solve_normal_equation(X, y),
        ),
    ],
)

SINGULAR_QUIZ = Quiz(
    name="singular",
    title="When XᵀX is singular",
    questions=[
        Question(
            "A table gives each length both in feet and in metres. What goes wrong?",
            right=(
                "Many different θ fit equally well",
                "One column is a multiple of the other, so either can do the other's work. "
                "The bowl has a level floor.",
            ),
            wrong={
                "No θ has the lowest cost": "There is still a lowest cost. The trouble is that a "
                "whole line of θ reaches it.",
                "The best fit has larger errors": "An extra column can never raise the lowest "
                "cost: its θ could be 0.",
                "Nothing, if the features are scaled": "After scaling, the two columns are "
                "exactly equal. They are as redundant as before.",
            },
        ),
        Question(
            "You have 10 examples and 50 features. The fit has J = 0. What have you learnt?",
            right=(
                "Very little",
                "With 51 parameters and only 10 equations, almost any 10 targets can be fitted "
                "exactly, even random ones.",
            ),
            wrong={
                "The model will predict new examples well": "Endlessly many θ have J = 0 here, "
                "and they disagree about new examples.",
                "XᵀX has an inverse, since it is square": "It is 51 × 51, but it is built from "
                "only 10 rows, so it is singular.",
            },
        ),
    ],
)

METHOD_QUIZ = Quiz(
    name="which-method",
    title="Which method",
    questions=[
        Question(
            "Why do libraries avoid `inv(X.T @ X)` when they fit a linear model?",
            right=(
                "Forming XᵀX squares the condition number",
                "That can double the digits lost to rounding. Factorising X itself avoids it.",
            ),
            wrong={
                "The formula is only an approximation": "With exact numbers it is exact. The "
                "losses come from rounding.",
                "It needs scaled features": "It does not. Scaling often lowers the condition "
                "number, but forming XᵀX still squares what is left.",
            },
        ),
        Question(
            "You have a million examples and 20 features. Which method is the natural choice?",
            right=(
                "The normal equation",
                "Its work grows only in proportion to m, and a 21 × 21 system is tiny. There is "
                "no α to choose.",
            ),
            wrong={
                "Descent, because XᵀX would be a million by a million": "XᵀX has one row and one "
                "column for each parameter: it is 21 × 21.",
                "Descent, because it finds a lower cost": "Both go to the bottom of the same bowl.",
            },
        ),
        Question(
            "You have 200,000 features, and more examples than that. Which method now?",
            right=(
                "Gradient descent",
                "A step needs only two products with X. XᵀX alone would take 320 GB.",
            ),
            wrong={
                "The normal equation, because it takes only one step": "That one step costs about "
                "mn² + n³ operations. Ten times the features makes n³ a thousand times larger.",
                "The pseudo-inverse": "It cures a singular XᵀX, but is no quicker.",
            },
        ),
    ],
)
