import numpy as np
import pandas as pd
import pytest

from lecture_lib.data.tables import make_examples


@pytest.fixture
def flats():
    rng = np.random.default_rng(0)
    columns = {"metres": rng.uniform(3, 9, 30), "age": rng.uniform(0, 50, 30)}
    return pd.DataFrame(columns | {"zone": list("abc") * 10, "rent": rng.uniform(1, 2, 30)})


def test_text_is_one_hot_encoded_against_its_first_category(flats):
    examples = make_examples(flats, "rent")
    expected = pd.get_dummies(flats.drop(columns="rent"), drop_first=True, dtype=float)
    assert examples.names == ["metres", "age", "zone = b", "zone = c"]
    np.testing.assert_array_equal(examples.inputs, expected)
    np.testing.assert_array_equal(examples.y, flats["rent"])


def test_each_row_left_out_is_counted_once(flats):
    flats.loc[[0, 1], "rent"] = np.nan
    flats.loc[[1, 2], "age"] = np.inf
    flats.loc[3, "zone"] = None
    before = flats.copy()
    examples = make_examples(flats, "rent")
    assert list(examples.rows) == list(range(4, 30))
    assert "4 of 30 rows" in examples.notes[0]
    assert "2 for 'rent', 1 for 'age', 1 for 'zone'" in examples.notes[0]
    assert len(make_examples(flats, "rent", ["metres"]).y) == 28
    pd.testing.assert_frame_equal(flats, before)


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("floor", lambda t: 0.1, "same in every row"),
        ("owner", lambda t: [f"n{i}" for i in range(30)], "30 different values"),
        ("garden", lambda t: [1.0, 2.0] + [np.nan] * 28, "no value in 28 of 30"),
        ("ID", lambda t: range(30), "numbers the rows"),
        ("Nr.", lambda t: range(30), "numbers the rows"),
        ("学号", lambda t: range(2027001, 2027031), "numbers the rows"),
        ("feet", lambda t: t.metres / 0.3048, "computed from 'metres', so"),
        ("mix", lambda t: 1e6 + t.metres - t.age, "computed from 'metres', 'age', so"),
    ],
)
def test_a_column_that_cannot_help_is_set_aside_with_its_reason(flats, name, values, reason):
    examples = make_examples(flats.assign(**{name: values(flats)}), "rent")
    assert examples.inputs.shape == (30, 4)
    assert any(repr(name) in note and reason in note for note in examples.notes)


def test_a_tiny_feature_and_a_nearly_redundant_one_stay(flats):
    table = flats.assign(tiny=np.sin(np.arange(30)) * 1e-200, feet=(flats.metres / 0.3048).round(2))
    assert {"tiny", "feet"} < set(make_examples(table, "rent").names)


def test_fewer_rows_than_features_is_explained():
    table = pd.DataFrame(np.random.default_rng(0).random((8, 12))).rename(columns=str)
    examples = make_examples(table, "0")
    assert examples.inputs.shape == (8, 11)
    assert "11 features but only 8 rows" in examples.notes[-1]


def test_a_likely_code_for_missing_is_pointed_out(flats):
    flats.loc[0, "age"] = -999
    assert "missing=[-999]" in repr(make_examples(flats, "rent"))


@pytest.mark.parametrize("slip", ["A", "a.", "ａ"])
def test_a_category_spelt_in_two_ways_is_pointed_out(flats, slip):
    assert "has both" not in repr(make_examples(flats, "rent"))
    flats.loc[0, "zone"] = slip
    (note,) = [note for note in make_examples(flats, "rent").notes if "has both" in note]
    assert "'a'" in note and repr(slip) in note


def test_new_rows_are_encoded_like_the_old(flats):
    examples = make_examples(flats, "rent")
    assert examples.encode({"zone": "c", "age": 2, "metres": 5}).tolist() == [[5, 2, 0, 1]]
    np.testing.assert_array_equal(examples.encode(flats[:3]), examples.inputs[:3])
    for change, message in [({"zone": "d"}, "one of"), ({"age": "old"}, "numbers")]:
        with pytest.raises(ValueError, match=message):
            examples.encode({"zone": "c", "age": 2, "metres": 5} | change)
    with pytest.raises(ValueError, match=r"need the columns \['age', 'zone'\]"):
        examples.encode({"metres": 5})


@pytest.mark.parametrize(
    ("target", "features", "message"),
    [
        ("price", None, "no column 'price'"),
        ("zone", None, "is text"),
        ("rent", ["rent"], "is the target"),
        ("rent", [], "No column"),
        ("same", None, "nothing to predict"),
        ("empty", None, "nothing to predict"),
    ],
)
def test_refusals(flats, target, features, message):
    with pytest.raises(ValueError, match=message):
        make_examples(flats.assign(same=1, empty=np.nan), target, features)


def test_too_many_features_are_refused():
    table = pd.DataFrame({f"c{i}": list("abcdefghijklmnopqrst") * 2 for i in range(40)})
    with pytest.raises(ValueError, match=r"760 features.*limit is 600"):
        make_examples(table.assign(y=range(40)), "y")
