"""Notebook 08: which labellings a rectangle realises, and what the VC dimension says."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lecture_lib.exercises.definitions import Exercise, Mistake, Question, Quiz


def _box_is_clean(points: np.ndarray, labels: np.ndarray) -> bool:
    if not labels.any():
        return True  # put the rectangle far away
    low, high = points[labels].min(axis=0), points[labels].max(axis=0)
    in_box = ((low <= points) & (points <= high)).all(axis=1)
    return not (in_box & ~labels).any()


def _cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for third in (1, 1), (1, 5), (2, 1):
        yield np.array([(0, 0), (2, 2), third], dtype=float), np.array([True, True, False])
    for label in True, False:
        yield np.array([[0.0, 0.0], [2.0, 2.0]]), np.array([label, label])
    yield np.array([[1.0, 1.0], [0.0, 0.0], [2.0, 2.0]]), np.array([True, False, False])
    for count in [5, 6, 7, 8] * 3:
        yield rng.integers(-4, 5, (count, 2)).astype(float), rng.permutation(count) < 3


def _wrong(
    points: np.ndarray,
    labels: np.ndarray,
    *,
    edges: bool = True,
    either_axis: bool = False,
    no_positives: bool | None = True,
    backwards: bool = False,
    all_trapped: bool = False,
    first_only: bool = False,
    box_of_all: bool = False,
    test_all: bool = False,
) -> bool:
    if not labels.any() and no_positives is not None:
        return no_positives
    held, others = points[labels | box_of_all], points[~labels | test_all]
    low, high = held.min(axis=0), held.max(axis=0)
    within = (low <= others) & (others <= high) if edges else (low < others) & (others < high)
    trapped = within.any(axis=1) if either_axis else within.all(axis=1)
    if first_only:
        trapped = trapped[:1]
    return bool(trapped.any() and (trapped.all() or not all_trapped)) == backwards


RECTANGLE_REALISES = Exercise(
    name="rectangle-realises",
    title="What a rectangle realises",
    task="""Return True if some rectangle, edges included, holds the positives and no negative.

    points has shape (N, 2), and labels holds N bools. They may all be False.""",
    solution=_box_is_clean,
    why="Every rectangle that holds the positives holds their box, so only that one needs a test.",
    cases=_cases,
    hints=[
        "There are infinitely many rectangles, but one of them has the best chance. Which?",
        "Find the box of the positives. Is any negative in it, or on its edge?",
        "With no positives there is no box. Can a rectangle avoid every point?",
    ],
    mistakes=[
        Mistake(
            "Edges left out",
            "A negative on the edge of the box is inside it too. Use `<=`, not `<`.",
            partial(_wrong, edges=False),
        ),
        Mistake(
            "One axis is enough",
            "A negative is in the box only if it is within both ranges, x and y.",
            partial(_wrong, either_axis=True),
        ),
        Mistake(
            "No positives forgotten",
            "An empty array has no minimum. Deal with the all-negative labelling first.",
            partial(_wrong, no_positives=None),
        ),
        Mistake(
            "No positives called impossible",
            "A rectangle far from every point realises the all-negative labelling.",
            partial(_wrong, no_positives=False),
        ),
        Mistake(
            "The answer is reversed",
            "A negative in the box means that the labelling cannot be realised.",
            partial(_wrong, backwards=True),
        ),
        Mistake(
            "One trapped negative overlooked",
            "A single negative in the box is enough to make it impossible. Use `any`, not `all`.",
            partial(_wrong, all_trapped=True),
        ),
        Mistake(
            "Only the first negative is tested",
            "Return True after the loop, when every negative has been found outside the box.",
            partial(_wrong, first_only=True),
        ),
        Mistake(
            "The box of all the points",
            "That box holds every negative. Build it from `points[labels]` alone.",
            partial(_wrong, box_of_all=True),
        ),
        Mistake(
            "The positives are tested too",
            "They are always in their own box. Test only `points[~labels]`.",
            partial(_wrong, test_all=True),
        ),
    ],
)

SHATTERING = Quiz(
    name="shattering",
    title="Shattering",
    questions=[
        Question(
            "You find 6 points that H does not shatter. What do you know about VC(H)?",
            right=("Nothing yet", "Another set of 6 points, or of 60, might be shattered."),
            wrong={
                "It is less than 6": "That needs every set of 6 points to fail, not just yours.",
                "It is exactly 5": "You have not shattered 5 points, or tried other sets of 6.",
            },
        ),
        Question(
            "You find 6 points that H shatters. What do you know?",
            right=("VC(H) is at least 6", "One shattered set proves that much, and no more."),
            wrong={
                "VC(H) is exactly 6": "Some set of 7 points might be shattered too.",
                "H shatters every set of 6 points": "Half-planes shatter a triangle but not a row.",
                "One hypothesis fits all 64 labellings": "Each labelling has its own hypothesis.",
            },
        ),
    ],
)

CAPACITY = Quiz(
    name="vc-dimension",
    title="What the VC dimension says",
    questions=[
        Question(
            "A class has 2 parameters. What is its VC dimension?",
            right=("That is not enough to tell", "Intervals have 2; sin(ωx + φ) has infinity."),
            wrong={
                "2": "It is for intervals, but that is no law: sin ωx has only one parameter.",
                "At most 4": "A real parameter has endless digits, and a class can use them all.",
            },
        ),
        Question(
            "Rectangles have VC dimension 4. Can one be consistent with 1,000 examples?",
            right=(
                "Yes, and that is good evidence for it",
                "Rectangles realise a tiny share of the labellings, so the fit is hardly luck.",
            ),
            wrong={
                "No, with 4 at most": "4 is the limit for fitting every labelling, not just one.",
                "Yes, but only by overfitting": "With so few labellings it cannot memorise them.",
            },
        ),
        Question(
            "For ε = 0.1 and δ = 0.05 the bound asks for 176 examples. You have 176. Then…",
            right=(
                "at least 95% of such samples give an S with true error at most 0.1",
                "Probably (1 − δ), approximately (ε) correct.",
            ),
            wrong={
                "the true error of S is certainly at most 0.1": "An unlucky sample is possible.",
                "the true error of S is about 0.1": "That is a ceiling. It is usually far lower.",
                "with 175, S would fail": "The bound says what is enough, not what is necessary.",
            },
        ),
    ],
)
