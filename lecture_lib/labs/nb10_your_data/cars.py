"""The notebook's steps on the shipped cars, for a lab that is given no data."""

from functools import cache
from typing import NamedTuple

from lecture_lib import data
from lecture_lib.data.tables import Examples, make_examples, read_table
from lecture_lib.maths.pipeline import Model, fit_model
from lecture_lib.maths.selection import Search, search_models, split_rows


class Study(NamedTuple):
    training: Examples
    test: Examples
    search: Search
    model: Model


@cache
def cars() -> Study:
    examples = make_examples(read_table(data.path("auto_mpg")), "mpg")
    training, test = map(examples.take, split_rows(len(examples.y)))
    search = search_models(training.inputs, training.y)
    model = fit_model(training.inputs, training.y, search.degree, search.lam)
    return Study(training, test, search, model)
