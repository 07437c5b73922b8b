import numpy as np
import pytest
from scipy.special import expit

from alr import InputError
from alr.multiview import AlignedSVM, Learner
from alr.multiview.methods.aligned import alignment
from tests.multiview import reference


def plain_alignment(K, signs):
    H = np.eye(len(K)) - 1 / len(K)
    ours, ideal = H @ K @ H, H @ np.outer(signs, signs) @ H
    return (ours * ideal).sum() / np.linalg.norm(ours) / np.linalg.norm(ideal)


def plain_round(matrices, rows, signs, k):
    """All items' decision values, from the bordered system, and the next batch."""
    weights = [plain_alignment(K[np.ix_(rows, rows)], signs) for K in matrices]
    K, ones = np.average(matrices, axis=0, weights=weights), np.ones((len(rows), 1))
    system = np.block([[0, ones.T], [ones, K[np.ix_(rows, rows)] + np.eye(len(rows)) / 20]])
    intercept, *coefficients = np.linalg.solve(system, [0, *signs])
    f, batch = K[:, rows] @ coefficients + intercept, []
    while len(batch) < k:
        free = set(range(K.shape[1])) - {*rows, *batch}
        batch.append(min(free, key=lambda i: abs(f[i]) + K[i, batch].max(initial=0)))
    return f, batch


@pytest.mark.parametrize("count", [1, 2, 3])
def test_batches_and_scores_match_a_plain_reading(count, blobs):
    views, truth = blobs(130, gap=0.4)
    views = [*views, views[0][:, :2] ** 2][:count]
    train, test = [view[:100] for view in views], [view[100:] for view in views]
    each, (joined,) = (
        [np.vstack(pair) for pair in reference.kernels(train, test, one)[1]]
        for one in (False, True)
    )
    learner, y, expected = Learner(train), np.full(100, np.nan), []
    batch = list(range(11))
    for _ in range(3):
        y[batch] = truth[batch]
        rows = np.flatnonzero(~np.isnan(y))
        f, batch = plain_round([joined] * count + each, rows, 2 * y[rows] - 1, 8)
        expected.append(expit(2 * f[100:]))
        assert learner.teach(y).query(8).tolist() == batch
        np.testing.assert_allclose(learner.scores(test)[:, 1], expected[-1], atol=1e-9)
    np.testing.assert_allclose(learner.staged_scores(test)[:, :, 1], expected, atol=1e-9)


def test_a_constant_kernel_has_no_alignment():
    assert alignment(np.ones((7, 7)), np.array([1.0, 1, 1, -1, -1, -1, -1])) < 1e-9


def test_a_view_of_noise_counts_little(blobs):
    (good, _), truth = blobs(600, gap=1.2)
    noise = np.random.default_rng(1).normal(size=good.shape)
    y = np.where(np.arange(600) < 100, truth, np.nan)
    alone, both = (Learner(views).teach(y) for views in ([good], [good, noise]))
    _, of_good, of_noise = both._boosters[0].hypotheses[-1].view_weights
    assert of_noise < of_good / 4
    assert (both.predict() == truth).mean() > (alone.predict() == truth).mean() - 0.02


def test_equal_items_with_next_to_no_ridge_are_refused():
    with pytest.raises(InputError, match="Lower C"):
        Learner([np.ones((4, 2))], AlignedSVM(C=1e25)).teach([0, 1, 0, None])
