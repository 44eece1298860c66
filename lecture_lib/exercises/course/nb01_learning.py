"""Notebook 01: task, experience and performance; a rule's confidence; the kinds of learning."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from lecture_lib.exercises.definitions import Exercise, Mistake, Question, Quiz

TASK_EXPERIENCE_PERFORMANCE = Quiz(
    name="task-experience-performance",
    title="Name T, E and P",
    questions=[
        Question(
            "Your mail program watches which messages you mark as spam, and gets better at "
            "filtering. What is its task T?",
            right=(
                "Deciding whether a new message is spam",
                "The task is the job that the program does, however well or badly.",
            ),
            wrong={
                "Watching which messages you mark": "That is what it learns from: experience E.",
                "The share of new messages that it sorts correctly": "That is a score: P.",
            },
        ),
        Question(
            "A map app predicts how long your journey will take. What is its experience E?",
            right=(
                "Past journeys, each with the time that it really took",
                "Experience is the data. The real times are the right answers to learn from.",
            ),
            wrong={
                "Predicting your arrival time": "That is the job itself: task T.",
                "Its average error, in minutes": "That says how well it does: P.",
            },
        ),
        Question(
            "A program improves at chess by playing against itself. Which is a good measure P?",
            right=(
                "The share of games that it wins against other players",
                "It is a number, and it is taken on games that the program has not practised.",
            ),
            wrong={
                "The number of practice games": "That is the amount of E. It may have taught "
                "the program nothing.",
                "The share of practice games that it wins": "It plays both sides, so each win "
                "is also a loss, however strong it gets.",
            },
        ),
        Question(
            "A program stores 1,000 labelled photos, and then names all 1,000 correctly. How "
            "well has it learned to name photos?",
            right=(
                "We cannot tell yet",
                "Looking up stored answers always scores 100%. Measure P on unseen photos.",
            ),
            wrong={
                "Perfectly": "It may only have memorised them. Try it on unseen photos.",
                "Not at all": "It may do well on new photos too. This score does not say.",
            },
        ),
    ],
)


def confidence(has_x: np.ndarray, has_y: np.ndarray) -> float:
    return np.sum(has_x & has_y) / np.sum(has_x)


def _cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield np.array([1, 1, 1, 0, 0, 0], bool), np.array([1, 0, 0, 1, 0, 0], bool)
    for count, chance in (12, 0.6), (40, 0.3), (300, 0.1):
        has_x, has_y = rng.random((2, count)) < [[chance], [0.45]]
        has_x[0] = has_y[0] = True
        yield has_x, has_y


def _wrong_confidence(
    has_x: np.ndarray,
    has_y: np.ndarray,
    *,
    counted: Callable[[np.ndarray, np.ndarray], np.ndarray] = np.logical_and,
    out_of: Callable[[np.ndarray, np.ndarray], float] = lambda x, y: x.sum(),
) -> float:
    return np.sum(counted(has_x, has_y)) / out_of(has_x, has_y)


CONFIDENCE = Exercise(
    name="confidence",
    title="The confidence of a rule",
    task="Return the confidence of X → Y. Each array has one True or False per basket.",
    solution=confidence,
    why="Only the baskets with X can test the rule, so we count among those alone.",
    cases=_cases,
    hints=[
        "Of the baskets that have X, what share also have Y?",
        "`has_x & has_y` is True for each basket with both, and `np.sum` counts the Trues.",
        "Divide the number of baskets with both by the number with X.",
    ],
    mistakes=[
        Mistake(
            "The rule is reversed",
            "You divide by the baskets with Y. That is P(X | Y), the confidence of Y → X.",
            partial(_wrong_confidence, out_of=lambda x, y: y.sum()),
        ),
        Mistake(
            "Divided by all baskets",
            "Dividing by all baskets gives the support. Divide by those with X: "
            "`np.sum(has_x)`, not `len(has_x)`.",
            partial(_wrong_confidence, out_of=lambda x, y: len(x)),
        ),
        Mistake(
            "Lift in place of confidence",
            "You also divide by P(Y), which gives the lift. Stop one step earlier.",
            partial(_wrong_confidence, out_of=lambda x, y: x.sum() * y.mean()),
        ),
        Mistake(
            "Not divided",
            "That is a number of baskets. Confidence is a share: divide by the number with X.",
            partial(_wrong_confidence, out_of=lambda x, y: 1),
        ),
        Mistake(
            "A count divided by a share",
            "`np.sum` gives a count, and `np.mean` a share. Use the same one above and below.",
            partial(_wrong_confidence, out_of=lambda x, y: x.mean()),
        ),
        Mistake(
            "A share divided by a count",
            "`np.mean` gives a share, and `np.sum` a count. Use the same one above and below.",
            partial(_wrong_confidence, out_of=lambda x, y: len(x) * x.sum()),
        ),
        Mistake(
            "Or in place of and",
            "You count the baskets with either item, as `|` and `+` do. Use `&` for both.",
            partial(_wrong_confidence, counted=np.logical_or),
        ),
        Mistake(
            "Baskets with neither item count too",
            "`has_x == has_y` is also True where both are False. Use `&`.",
            partial(_wrong_confidence, counted=np.equal),
        ),
        Mistake(
            "Every basket with Y counts",
            "You count Y even in baskets without X. Count only the baskets with both.",
            partial(_wrong_confidence, counted=lambda x, y: y),
        ),
        Mistake(
            "A dot product of booleans",
            "On booleans, `@` and `np.dot` give one True or False, not a count. "
            "Use `np.sum(has_x & has_y)`.",
            partial(_wrong_confidence, counted=np.dot),
        ),
    ],
)

KINDS_OF_LEARNING = Quiz(
    name="kinds-of-learning",
    title="Which kind of learning?",
    questions=[
        Question(
            "From past sales, a shop predicts how many kilograms of rice it will sell next week. "
            "What kind of learning is this?",
            right=("Regression", "Past sales are labels, and the answer is a quantity."),
            wrong={
                "Classification": "The answer is an amount, not one of a few classes.",
                "Learning associations": "We ask how much of one item, not which go together.",
            },
        ),
        Question(
            "From labelled pictures, a program learns to say which digit, 0 to 9, a picture shows. "
            "What kind is this?",
            right=("Classification", "There are ten classes, whose names happen to be numbers."),
            wrong={
                "Regression": "The labels look like numbers, but a picture that might be a 1 or "
                "a 7 is not a 4.",
                "Clustering": "The pictures have labels, so this is supervised.",
            },
        ),
        Question(
            "A news site groups today's articles by story. Nobody has listed the stories. "
            "What kind is this?",
            right=("Clustering", "There are no labels: the groups must come from the articles."),
            wrong={
                "Classification": "That needs the classes in advance, with examples of each.",
                "Reinforcement learning": "Nothing acts here, and there is no reward.",
            },
        ),
        Question(
            "A robot tries ways of moving its legs. After each try it is told only how far it got. "
            "What kind is this?",
            right=("Reinforcement learning", "It acts, and gets a score but no right answer."),
            wrong={
                "Regression": "The distance is a reward. Nobody shows it the right movements.",
                "Clustering": "It is not looking for groups, and it does get feedback.",
            },
        ),
        Question(
            "70% of the people who buy tea also buy coffee. 90% of all customers buy coffee. What "
            "does tea tell you?",
            right=("Coffee is less likely", "The lift is 0.7 / 0.9 = 0.78, which is below 1."),
            wrong={
                "Coffee is more likely": "70% sounds high, but without looking you would say 90%.",
                "Nothing": "That would be a lift of 1: coffee for 90% of tea buyers too.",
            },
        ),
    ],
)
