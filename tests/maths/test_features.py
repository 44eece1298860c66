import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lecture_lib import fit_scaler, polynomial_features

pytestmark = pytest.mark.filterwarnings("error")
TABLE = np.array([[1.0, 50], [2, 10], [6, 30]])
SCALED = {
    "standard": (TABLE - TABLE.mean(axis=0)) / TABLE.std(axis=0),
    "mean": [[-0.4, 0.5], [-0.2, -0.5], [0.6, 0]],
    "range": [[0, 1], [0.2, 0], [1, 0.5]],
}


@pytest.mark.parametrize("method", SCALED)
@pytest.mark.parametrize(("unit", "origin"), [(1, 0), (1e-200, 0), (1e200, 0), (1, 1.7e12)])
def test_scaling_in_any_units(method, unit, origin):
    table = TABLE * unit + origin
    assert_allclose(fit_scaler(table, method).transform(table), SCALED[method], atol=1e-14)
    assert_array_equal(table, TABLE * unit + origin)


@pytest.mark.parametrize("method", SCALED)
@pytest.mark.parametrize("column", [[0.1] * 3, [0] * 3, [-7], [0.3, 0.1 + 0.2]])
def test_a_constant_feature_scales_to_zeros(method, column):
    assert_allclose(fit_scaler(column, method).transform(column), 0, atol=1e-16)


def test_new_inputs_use_the_training_scale_and_keep_their_shape():
    assert fit_scaler(TABLE, "range").transform([11, 10]).tolist() == [2, 0]
    assert fit_scaler(TABLE, "range").transform([[11, 10]]).tolist() == [[2, 0]]
    assert fit_scaler([0, 2]).transform([3, 4, 5]).tolist() == [2, 3, 4]
    assert fit_scaler([0, 2]).transform(3) == 2


def test_powers_of_integers_do_not_wrap():
    assert_allclose(polynomial_features([520, 0], 9), [520.0 ** np.arange(10), np.eye(10)[0]])
    assert polynomial_features([[2], [3]], 0).tolist() == [[1], [1]]
