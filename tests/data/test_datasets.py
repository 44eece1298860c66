import numpy as np
import pandas as pd
import pytest

from lecture_lib import data


@pytest.mark.parametrize("name", ["engel", "longley", "auto_mpg", "breast_cancer", "penguins"])
def test_each_set_reads_as_pandas_reads_it_and_is_credited(name):
    table, expected = data.load(name), pd.read_csv(data.path(name))
    pd.testing.assert_frame_equal(pd.DataFrame(table), expected, check_dtype=False)
    assert not expected.isna().any(axis=None)
    credits = data.path(name).with_name("README.md").read_text(encoding="utf-8")
    row = next(line for line in credits.splitlines() if f"| `{name}` | {len(expected)} |" in line)
    assert all(f"`{column}`" in row for column in table)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"name must be one of auto_mpg, .*'iris'"):
        data.load("iris")


def test_noisy_sine_is_seeded_and_has_the_stated_noise():
    x, t = data.noisy_sine(10_000, 0.2, seed=1)
    assert np.std(t - np.sin(2 * np.pi * x)) == pytest.approx(0.2, rel=0.03)
    assert (t == data.noisy_sine(10_000, 0.2, seed=1)[1]).all()
    assert (t != data.noisy_sine(10_000, 0.2, seed=2)[1]).all()
