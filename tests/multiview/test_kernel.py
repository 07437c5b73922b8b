import numpy as np
import pytest
from sklearn.metrics.pairwise import additive_chi2_kernel

from alr.multiview import Views, kernel
from tests.multiview import reference


@pytest.mark.parametrize("joined", [False, True])
def test_kernels_match_scikit_learn(joined):
    rng = np.random.default_rng(0)
    views = [rng.poisson(0.7, (330, 9)) - 3.0, 1e6 * rng.normal(size=(330, 2))]
    views[0][:300, 4] = 7  # constant in training only
    train, test = [view[:300] for view in views], [2 * view[300:] for view in views]
    own = Views(train)
    pairs = zip(own.kernels(joined), Views(test, own).kernels(joined), strict=True)
    expected = reference.kernels(train, test, joined)[1]
    for (inner, outer), (K, K_test) in zip(pairs, expected, strict=True):
        np.testing.assert_allclose(inner.gram(np.arange(300)), K, rtol=1e-11)
        np.testing.assert_allclose(outer.expand(np.arange(300), np.eye(300)), K_test.T, rtol=1e-11)


@pytest.mark.parametrize("rows_kept", [0, 7, 40])
def test_no_value_depends_on_what_is_kept(rows_kept):
    rng = np.random.default_rng(1)
    items = rng.random((6, 301))
    whole, small = (
        kernel.ChiSquareKernel(items, items, 0.8, 8 * 301 * n) for n in (301, rows_kept)
    )
    for _ in range(5):
        rows = rng.choice(301, 25, replace=False)
        coefficients = rng.normal(size=(3, 25)) * (rng.random((3, 25)) < 0.5)
        assert (whole.expand(rows, coefficients) == small.expand(rows, coefficients)).all()
        assert (whole.gram(rows) == small.gram(rows)).all()
        assert (whole.row(rows[0]) == small.row(rows[0])).all()


def test_the_mean_of_a_sample_is_near_the_exact_one(monkeypatch):
    items = np.sort(np.random.default_rng(2).random((1500, 4)), axis=0)
    monkeypatch.setattr(kernel, "MEAN_SAMPLE", 750)
    exact = -additive_chi2_kernel(items).mean()
    assert kernel.mean_distance(items.T) == pytest.approx(exact, rel=0.1)
