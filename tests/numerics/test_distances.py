import numpy as np
import pytest
from scipy.spatial.distance import cdist

from alr.numerics.distances import TILE, summed_distances


@pytest.mark.parametrize(
    ("size", "count"), [(1, 1), (7, 7), (7, 2), (2 * TILE + 3, 2 * TILE + 3), (600, TILE + 1)]
)
def test_summed_distances_are_those_of_all_pairs(size, count):
    rng = np.random.default_rng(0)
    X, rows = rng.normal(size=(700, 6)), rng.permutation(700)
    own = X[rows[5 : 5 + size]]
    found = summed_distances(X[rows].T.copy(), 5, 5 + size, X, rows, count)
    np.testing.assert_allclose(found, cdist(own, own[:count]).sum(axis=1), rtol=1e-12)
