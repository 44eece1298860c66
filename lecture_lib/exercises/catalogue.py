"""Finds the course's definitions, by name or by notebook."""

from collections.abc import Iterator
from difflib import get_close_matches
from importlib import import_module
from pkgutil import iter_modules
from typing import TypeVar

from lecture_lib.exercises import course
from lecture_lib.exercises.definitions import Exercise, Quiz

Kind = TypeVar("Kind", Exercise, Quiz)


def notebooks() -> dict[str, str]:
    """Map each notebook's number, such as "02", to the module that holds its definitions."""
    modules = sorted(module.name for module in iter_modules(course.__path__))
    return {name[2:4]: f"{course.__name__}.{name}" for name in modules if name.startswith("nb")}


def of_notebook(number: str) -> list[Exercise | Quiz]:
    """The exercises and quizzes of one notebook, in order."""
    modules = notebooks()
    if number not in modules:
        known = ", ".join(f'"{each}"' for each in modules)
        raise ValueError(f"notebook must be one of {known}, not {number!r}")
    members = vars(import_module(modules[number])).values()
    return [member for member in members if isinstance(member, Exercise | Quiz)]


def every(kind: type[Kind]) -> Iterator[Kind]:
    """All the course's exercises, or all its quizzes."""
    for number in notebooks():
        yield from (item for item in of_notebook(number) if isinstance(item, kind))


def find(kind: type[Kind], name: str | Kind) -> Kind:
    """The definition with this name. A definition of the caller's own is passed through."""
    if isinstance(name, kind):
        return name
    for item in every(kind):
        if item.name == name:
            return item
    names = [item.name for item in every(kind)]
    close = get_close_matches(str(name), names, n=1)
    advice = f"Did you mean {close[0]!r}?" if close else f"The names are: {', '.join(names)}."
    raise ValueError(f"No {kind.__name__.lower()} has the name {name!r}. {advice}")
