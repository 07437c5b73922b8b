import numpy as np
import pytest
import torch
from scipy import sparse

from alr.data.seeds import Seeds
from alr.multilabel.neural.gradients import AsymmetricLoss, divergence_gradient
from alr.multilabel.neural.mixing import Partners
from alr.multilabel.neural.network import Attention
from alr.multilabel.neural.rows import DeviceRows
from alr.multilabel.neural.training_set import TrainingSet
from alr.multilabel.neural.vime import VIME
from tests.multilabel.neural import reference

CPU = torch.device("cpu")


def logits():
    return torch.linspace(-22, 15, 200, dtype=torch.float64).view(40, 5).requires_grad_()


@pytest.mark.parametrize("settings", [(0, 4, 0.05), (1, 2, 0), (0, 0, 0.2), (0.5, 1, 0.05)])
@pytest.mark.parametrize("target", [0, 0.3, 1])
def test_the_asymmetric_gradient_is_that_of_the_loss(settings, target):
    z, y = logits(), torch.full((40, 5), target, dtype=torch.float64)
    reference.asymmetric_loss(z.sigmoid(), y, *settings).sum().backward()
    torch.testing.assert_close(AsymmetricLoss(*settings).gradient(z.detach().sigmoid(), y), z.grad)


@pytest.mark.parametrize(
    ("loss", "gradient"),
    [
        (reference.divergence, divergence_gradient),
        (lambda p, augmented: (p - augmented).square().mean(dim=1), VIME()._consistency_gradient),
    ],
)
def test_the_consistency_gradients_are_those_of_their_losses(loss, gradient):
    z, clean = logits(), logits().detach().flip(0).sigmoid()
    loss(clean, z.sigmoid()).sum().backward()
    torch.testing.assert_close(gradient(clean, z.detach().sigmoid()), z.grad)


def test_a_sparse_product_and_its_gradient_equal_the_dense_ones():
    X = sparse.random_array((9, 7), density=0.15, format="csr", dtype=np.float32, rng=0)
    weight, outer = torch.arange(21.0).view(7, 3).requires_grad_(), torch.arange(27.0).view(9, 3)
    product = DeviceRows(X, CPU).times(weight)
    product.backward(outer)
    assert product.detach().numpy() == pytest.approx(X @ weight.detach().numpy())
    assert weight.grad.numpy() == pytest.approx(X.T @ outer.numpy())


@pytest.mark.parametrize("neighbours", [1, 3, 6, 50])
def test_a_labelled_rows_own_labels_never_reach_its_summary(neighbours):
    attention = Attention(torch.eye(6), 4, 4, neighbours, np.random.default_rng(0))
    attention.codes.copy_(torch.tensor(np.random.default_rng(1).normal(size=(6, 4))))
    attention.codes[1] = attention.codes[0]  # a twin may be a neighbour
    attention.value = torch.nn.Identity()  # so a summary holds each labelled row's weight
    own = torch.tensor([0, 1, 4, 4])
    weights = attention(attention.codes[[0, 1, 4, 4, 2]], own).detach()
    assert weights[range(4), own].tolist() == [0] * 4
    assert min(weights[0, 1], weights[1, 0], weights[4, 2]) > 0
    assert weights.sum(dim=1).tolist() == pytest.approx([1] * 5)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_corruption_draws_from_each_columns_own_values(form):
    X = np.array([[0, 1, 0], [0, 2, 0], [0, 3, 0], [5, 4, 0]], np.float32)
    data = TrainingSet(form(X), X[:2], CPU, Seeds((0,)))
    found = data.corrupted(np.full((20_000, 3), 9, np.float32), 0.4, np.random.default_rng(0))
    expected = [{0: 0.3, 5: 0.1}, dict.fromkeys([1, 2, 3, 4], 0.1), {0: 0.4}]
    for column, shares in zip(found.T, expected, strict=True):
        values, counts = np.unique(column, return_counts=True)
        seen = dict(zip(values, counts / 20_000, strict=True))
        assert seen == pytest.approx(shares | {9: 0.6}, abs=0.012)


def test_a_mixed_row_takes_equal_shares_of_coordinates_and_labels():
    partners = Partners(8, 1, np.random.default_rng(0))
    origins = partners.swap(torch.arange(8)[:, None].expand(8, 100))
    shares = torch.nn.functional.one_hot(origins, 8).float().mean(dim=1)
    assert (shares.diagonal() < 0.9).any()
    torch.testing.assert_close(partners.blend(torch.eye(8)), shares, atol=0.01, rtol=0)
