import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from lecture_lib.maths import pipeline
from lecture_lib.maths.pipeline import fit_model
from lecture_lib.maths.selection import FOLDS, folds, search_models, split_rows


def examples(m, seed=0):
    """Three features in very different units, and a last one that is 0 or 1."""
    rng = np.random.default_rng(seed)
    z = rng.normal(size=(m, 3))
    flag = np.arange(m) % 2
    y = 5000 + z[:, 0] ** 2 - 2 * z[:, 1] + flag + rng.normal(0, 0.3, m)
    return np.column_stack([z * [1e-4, 1, 1e5] + [0, 2000, 0], flag]), y


def powers(scaled, degree):
    return np.hstack([scaled] + [scaled[:, :3] ** d for d in range(2, degree + 1)])


def scikit_pipeline(degree=1, lam=1.0):
    expand = FunctionTransformer(powers, kw_args={"degree": degree})
    return make_pipeline(StandardScaler(), expand, StandardScaler(), Ridge(lam, solver="svd"))


@pytest.mark.parametrize(("m", "degree"), [(6, 3), (40, 1), (40, 5), (5000, 8)])
@pytest.mark.parametrize("lam", [np.exp(-6), 30.0])
def test_a_model_predicts_as_scikit_learn_does(m, degree, lam):
    inputs, y = examples(m)
    new, _ = examples(20, seed=1)
    expected = scikit_pipeline(degree, lam).fit(inputs, y).predict(new)
    np.testing.assert_allclose(fit_model(inputs, y, degree, lam)(new), expected, rtol=1e-9)


def test_the_search_agrees_with_a_grid_search():
    inputs, y = examples(60)
    search = search_models(inputs, y, max_degree=3)
    grid = {
        "functiontransformer__kw_args": [{"degree": d} for d in (1, 2, 3)],
        "ridge__alpha": search.lams[::3],
    }
    oracle = GridSearchCV(
        scikit_pipeline(), grid, cv=list(folds(60, FOLDS)), scoring="neg_root_mean_squared_error"
    ).fit(inputs, y)
    expected = -oracle.cv_results_["mean_test_score"].reshape(3, -1)
    np.testing.assert_allclose(search.errors[:, ::3], expected, rtol=1e-8)
    assert search.degree == 1 + expected.min(axis=1).argmin()
    assert search.errors[search.degree - 1, search.lams == search.lam] == search.errors.min()


def test_nothing_of_a_fold_leaks_into_the_model_that_it_validates(monkeypatch):
    """Wreck a fold's validation rows: its scaler and weights must not move by one bit."""
    fits = []
    fit_all = pipeline.fit_all
    monkeypatch.setattr(pipeline, "fit_all", lambda *a: fits.append(fit_all(*a)) or fits[-1])
    inputs, y = examples(50)
    search_models(inputs, y)
    before = fits.copy()
    for fold, (_, validation) in enumerate(folds(50, FOLDS)):
        wrecked, wrecked_y = inputs.copy(), y.copy()
        wrecked[validation, :3] *= 7
        wrecked_y[validation] = 0
        fits.clear()
        search_models(wrecked, wrecked_y)
        for other, (old, new) in enumerate(zip(before, fits, strict=True)):
            assert np.array_equal(old[0].scaler.centre, new[0].scaler.centre) == (other == fold)
            assert np.array_equal(old[0].scaler.scale, new[0].scaler.scale) == (other == fold)
            assert np.array_equal(old[1], new[1]) == (other == fold)


def test_a_prediction_does_not_depend_on_the_rows_beside_it():
    inputs, y = examples(50)
    model = fit_model(inputs, y, 3, 0.1)
    assert model(inputs[7]) == pytest.approx(model(inputs)[7], rel=1e-13)


@pytest.mark.parametrize("m", [6, 7, 100])
def test_the_split_uses_every_row_once(m):
    train, test = split_rows(m)
    assert sorted([*train, *test]) == list(range(m))
    assert len(test) == round(m / 5)
    assert np.isfinite(search_models(*(part[train] for part in examples(m))).errors).all()


def test_a_feature_that_was_constant_in_training_has_no_say():
    inputs, y = examples(30)
    inputs[:, 0] = 0.1
    model = fit_model(inputs, y, 5, 0.01)
    np.testing.assert_array_equal(model(inputs * [1e9, 1, 1, 1]), model(inputs))


def test_more_features_than_rows_and_twin_features():
    inputs = np.random.default_rng(0).normal(size=(8, 20))
    inputs[:, 1] = 3 * inputs[:, 0]
    assert np.isfinite(search_models(inputs, inputs[:, 0]).errors).all()
    assert fit_model(inputs, inputs[:, 0], 2, 1e-3)(inputs) == pytest.approx(inputs[:, 0], abs=1e-3)


def test_powers_that_add_nothing_are_not_chosen():
    flags = np.random.default_rng(0).integers(0, 2, (40, 3))
    assert search_models(flags, flags @ [1, 2, 3]).degree == 1


def test_progress_is_reported():
    calls = []
    search_models(*examples(20), progress=lambda *counts: calls.append(counts))
    assert calls == [(done, 5) for done in range(6)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: split_rows(5), "only 5 examples"),
        (lambda: search_models(np.full((9, 200), 2), np.ones(9)), "1,000.*limit.*600"),
        (lambda: search_models(*examples(9), max_degree=10**6), "max_degree"),
        (lambda: fit_model(*examples(9), 0, 1), "degree"),
        (lambda: fit_model(*examples(9), 1, 0), "lam"),
        (lambda: fit_model([1, np.nan], [1, 2], 1, 1), "inputs"),
        (lambda: fit_model(*examples(9), 1, 1)([1, 2]), "4 column"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
