import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs, make_classification
from sklearn.metrics import hinge_loss
from sklearn.preprocessing import minmax_scale

from alr import InputError
from alr.data.memo import Memo
from alr.data.seeds import Seeds
from alr.kernels import MKL
from alr.kernels.mirror_descent import descend

X, Y = make_blobs(30, centers=3, cluster_std=0.6, center_box=(-1, 1), random_state=1)
TAUS = np.array([0.05, 0.25, 0.5, 1, 4])


def kernels(A):
    return np.exp(-cdist(A, X, "sqeuclidean") / (2 * TAUS[:, None, None]))


def test_the_running_norms_are_the_true_ones_at_every_step():
    K, scales = kernels(X), np.array([1, 2, 0.5, 1, 3])
    stack, order = np.moveaxis(K, 0, 2).copy(), np.random.default_rng(0).integers(30, size=120)
    for steps in range(1, len(order)):
        *_, A, squares = descend(stack, scales, Y, 3, order[:steps], 0.01, np.full(5, 1e-3), 3.0, 1)
        np.testing.assert_allclose(squares, scales * np.einsum("ik,mij,jk->m", A, K, A), atol=1e-9)


def plain_iterates(K, shrinkage, epochs):
    """μA after each step, with nothing cached."""
    A, mu, q, rng = np.zeros((30, 3)), np.zeros(5), 2 * np.log(5), Seeds.of(0).stream("order")
    for t, i in enumerate(np.concatenate([rng.permutation(30) for _ in range(epochs)]), 1):
        scores = mu @ K[:, i] @ A
        rival = np.where(np.arange(3) == Y[i], -np.inf, scores).argmax()
        if scores[Y[i]] - scores[rival] < 1:
            A[i, [Y[i], rival]] += [1, -1]
        norms = np.sqrt(np.einsum("ik,mij,jk->m", A, K, A))
        nu = np.maximum(norms - t * shrinkage, 0)
        mu = nu / norms * (nu / (np.linalg.norm(nu, q) or 1)) ** (q - 2) / (t / (10 * 30))
        yield mu[:, None, None] * A


def centred(A):
    """The kernel of the features less their mean over X, plus their mean squared norm."""
    own, H = kernels(X), np.eye(30) - 1 / 30
    variances = np.trace(H @ own @ H, axis1=1, axis2=2) / 30
    return (kernels(A) - own.mean(axis=1, keepdims=True)) @ H + variances[:, None, None]


@pytest.mark.parametrize("centre", [False, True])
@pytest.mark.parametrize("average", [False, True])
@pytest.mark.parametrize(
    ("method", "beta"), [("smsd", 0.1), ("smsd", 0.5), ("conv", 0), ("ufo", 2)]
)
def test_each_method_follows_its_definition(method, beta, average, centre):
    tails, used = np.linalg.eigvalsh(kernels(X))[:, :-2].sum(axis=1), centred if centre else kernels
    scales = (30 / tails if method == "conv" else np.ones(5))[:, None, None]
    shrinkage = (tails if method == "smsd" else 1) * beta / 30
    iterates = list(plain_iterates(scales * used(X), shrinkage, 10))
    final = np.mean(iterates[150:], axis=0) if average else iterates[-1]
    expected = (scales * used(X + 0.1) @ final).sum(axis=0)
    model = MKL(method, taus=TAUS, beta=beta, epochs=10, average=average, centre=centre)
    found = model.set_params(random_state=0).fit(X, Y).decision_function(X + 0.1)
    np.testing.assert_allclose(found, expected, atol=1e-7)


def test_conv_fits_its_training_rows_in_the_default_epochs_only_if_centred():
    rows, y = make_classification(200, 10, n_informative=8, n_classes=5, random_state=0)
    rows, losses = minmax_scale(rows, (-1, 1)), []
    for centre in (None, False):
        model = MKL("conv", centre=centre, random_state=0).fit(rows, y)
        losses.append(hinge_loss(y, model.decision_function(rows)))
    assert losses[0] < 0.05 < 0.5 < losses[1]  # scores of 0 would have a loss of 1


def test_shared_kernels_change_nothing():
    memo = Memo()
    for model in (MKL("conv"), MKL(zeta=4), MKL(taus=TAUS), MKL("ufo")):
        alone = model.set_params(random_state=0).fit(X, Y).decision_function(X)
        np.testing.assert_array_equal(model.fit(X, Y, memo=memo).decision_function(X), alone)


def test_a_penalty_that_removes_every_kernel_is_refused():
    with pytest.raises(InputError, match="every kernel's weight is 0"):
        MKL("ufo", beta=1e4, random_state=0).fit(X, Y)
