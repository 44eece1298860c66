"""Plain words for the ways in which a function fails to give a usable answer."""

import dis
import inspect
import math
import traceback
from typing import Any

import numpy as np

from lecture_lib.exercises.values import fits, shape_in_words, show

NOT_ATTEMPTED = "Not attempted yet. Replace the `...` with your answer, and run the cell again."
EMPTY = "Not attempted yet: your function is empty, so it gives `None`. Write a `return`."

_LIKELY_CAUSES: dict[type[BaseException], str] = {
    RecursionError: "The function calls itself without end.",
    SystemExit: "Use `return` to leave a function, and not `sys.exit`.",
    UnboundLocalError: "Give the variable a first value before you read it.",
    NameError: "Check the spelling, and run the cells above this one: one may define the name.",
    IndexError: "Indices run from 0 to the length minus 1. `X[i, j]` is row i and column j.",
    ZeroDivisionError: "Something that you divide by is 0 for this input.",
    np.linalg.LinAlgError: "Only a square matrix with independent columns has an inverse.",
}
_BRACKETS = "`&` and `|` come before a comparison, so use brackets: `(a <= x) & (x <= b)`."
_CAUSES_BY_WORDING = {
    "ellipsis": "A `...` is still in your code.",
    "boolean subtract": "True and False cannot be subtracted. `a != b` is True where they differ.",
    "'bitwise_and'": _BRACKETS,
    "'bitwise_or'": _BRACKETS,
    "for &": _BRACKETS,
    "for |": _BRACKETS,
    "xor": "In Python a power is `**`, and not `^`.",
    "for ^": "In Python a power is `**`, and not `^`.",
    "broadcast": "The shapes do not fit. `*` works entry by entry; `@` is the matrix product.",
    "matmul": "The shapes do not fit. `A @ B` needs as many columns in A as rows in B.",
    "not aligned": "The shapes do not fit. `A @ B` needs as many columns in A as rows in B.",
    "truth value": (
        "An array is not one True or False. In place of `if`, `max` and `min`, use `np.where`, "
        "`np.maximum` and `np.minimum`; in place of `and`, `or` and `a < x < b`, use `&` and `|`."
    ),
}
_IDLE_OPERATIONS = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


def is_blank(function: Any) -> bool:
    """Whether there is no function yet, or one whose body is only `pass` or `...`."""
    if not inspect.isfunction(function):
        return function is ...
    return all(
        step.opname in _IDLE_OPERATIONS and (step.argval is None or "CONST" not in step.opname)
        for step in dis.get_instructions(function)
    )


def not_a_function(answer: Any) -> str:
    return (
        f"You handed in the value `{show(answer)}`, and not a function. "
        "Write the function's name alone, with no brackets after it."
    )


def too_slow(seconds: float) -> str:
    return (
        f"Your function was still running after {seconds:g} s, so it was stopped. "
        "Look for a `while` loop whose condition never becomes false."
    )


def raised(error: BaseException, function: Any) -> str:
    """What was raised, on which of the student's lines, and the likely cause."""
    text = traceback.format_exception_only(error)[-1].strip().replace("`", "'")
    sentences = [f"Your function raised `{text[:300]}`"]
    file = function.__code__.co_filename if inspect.isfunction(function) else None
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.line for frame in frames if frame.filename == file and frame.line]
    sentences[0] += f" at the line `{lines[-1]}`." if lines else "."
    causes = [cause for kind, cause in _LIKELY_CAUSES.items() if isinstance(error, kind)]
    causes += [cause for words, cause in _CAUSES_BY_WORDING.items() if words in text]
    return " ".join(sentences + causes[:1])


def unusable(value: Any, shape: tuple[int, ...] | None) -> str | None:
    """Why a plain value is not numbers of this shape (of any shape, for None), if it is not."""
    if value is None:
        return (
            "Your function returned `None`. It needs a `return` on every path: "
            "`print` shows a value but does not hand it back."
        )
    if isinstance(value, str):
        return "Your function returned text. Return the value itself, with no quotes or formatting."
    wanted = "numbers" if shape is None else shape_in_words(shape)
    if not isinstance(value, np.ndarray):
        return f"Your function returned `{show(value)}`, where it should return {wanted}."
    if shape is None or fits(value, shape):
        return None
    if value.shape == shape[::-1]:
        cause = "Rows and columns have changed places."
    elif shape and value.size == math.prod(shape):
        cause = "It has the right number of values, so only their arrangement is wrong."
    elif value.squeeze().ndim > max(len(shape), 1):
        cause = "A column of shape (m, 1) and a flat array of shape (m,) broadcast to (m, m)."
    elif not shape:
        cause = "Is a sum or a mean missing?"
    elif value.size == 1:
        cause = "`np.sum` and `np.mean` reduce everything to one number, unless you give an `axis`."
    else:
        cause = "Print the `.shape` of each array to see where it goes wrong."
    return f"Your function returned {shape_in_words(value.shape)}, and not {wanted}. {cause}"


def not_finite(value: np.ndarray) -> str | None:
    if np.isfinite(value).all():
        return None
    return (
        "Your function returned NaN (not a number) or infinity. The usual causes are a division "
        "by 0, the root or logarithm of a negative number, and numbers that grow without limit."
    )
