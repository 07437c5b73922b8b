import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alr.multiview.clusters import entropies, quotas, spectral_clusters
from tests.multiview import reference


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    st.lists(st.tuples(st.integers(1, 40), st.floats(0, 5)), min_size=1, max_size=6),
    st.floats(0, 1),
    st.data(),
)
def test_quotas_sum_to_the_batch_and_fit_their_clusters(clusters, gamma, data):
    sizes, entropy = map(np.array, zip(*clusters, strict=True))
    k = data.draw(st.integers(1, int(sizes.sum())))
    places = quotas(sizes, entropy, k, gamma)
    assert places.sum() == k and (places >= 0).all() and (places <= sizes).all()


@pytest.mark.parametrize("seed", range(20))
def test_quotas_are_those_handed_out_one_at_a_time(seed):
    rng = np.random.default_rng(seed)
    sizes, entropy = rng.choice(np.arange(1, 30), 5, replace=False), rng.random(5) * (seed > 2)
    k = rng.integers(1, sizes.sum())
    assert (quotas(sizes, entropy, k, 0.3) == reference.quotas(sizes, entropy, k, 0.3)).all()


@pytest.mark.parametrize("n", [30, 31, 32])
def test_entropies_match_a_plain_reading(n):
    points = np.random.default_rng(n).random((n, 6))
    points[1:9] = points[0]
    groups = np.split(np.arange(n), [1, 12])
    np.testing.assert_allclose(entropies(points, groups), reference.entropies(points, groups))


def test_distinct_blobs_are_found_as_scikit_learn_finds_them():
    rng = np.random.default_rng(0)
    points = rng.normal(np.eye(5)[np.arange(400) % 5], 0.05)
    found = spectral_clusters(points, 20, 5, rng)
    assert sorted(map(tuple, found)) == sorted(map(tuple, reference.clusters(points)))
    assert sorted(map(tuple, found)) == [tuple(range(start, 400, 5)) for start in range(5)]


@pytest.mark.parametrize("kinds", [1, 3])
def test_few_distinct_centres_are_a_cluster_each(kinds):
    rng = np.random.default_rng(0)
    points = rng.random((kinds, 4))[np.arange(210) % kinds]
    found = spectral_clusters(points, 10, 5, rng)
    assert sorted(map(tuple, found)) == [tuple(range(i, 210, kinds)) for i in range(kinds)]
    np.testing.assert_allclose(entropies(points, found), np.log(210 / kinds))
