"""CutMix and HiddenMix: a labelled row takes a share of another's coordinates and labels."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from alr.multilabel.base import estimator
from alr.multilabel.neural.dnn import DNN
from alr.multilabel.neural.loop import Step
from alr.multilabel.neural.network import Network
from alr.multilabel.neural.training_set import TrainingSet
from alr.numerics.arrays import Ints
from alr.parameters import positive


class Partners:
    """For each row of a batch, a partner and the share that it takes from that partner."""

    def __init__(self, rows: int, alpha: float, random: np.random.Generator) -> None:
        self._partners = random.permutation(rows)
        self._shares = random.beta(alpha, alpha, (rows, 1)).astype(np.float32)
        self._random = random

    def swap(self, values: Tensor) -> Tensor:
        """Give each row its share of random coordinates, rounded down, from its partner."""
        width = values.shape[1]
        taken = self._random.permuted(np.arange(width) < np.floor(self._shares * width), axis=1)
        return torch.where(torch.from_numpy(taken).to(values.device), self._of(values), values)

    def blend(self, labels: Tensor) -> Tensor:
        """Return the weighted mean of both rows."""
        return labels.lerp(self._of(labels), torch.from_numpy(self._shares).to(labels.device))

    def _of(self, values: Tensor) -> Tensor:
        return values[torch.from_numpy(self._partners)]


@estimator
class CutMix(DNN):
    """A network trained on mixtures of two labelled rows' features and labels.

    After the warm-up, each row takes a random share of its features from a partner, and the same
    share of the partner's labels.

    Parameters
    ----------
    latent, skip, gamma_positive, gamma_negative, margin : optional
        The architecture and the loss, as in `DNN`.
    learning_rate, weight_decay, rise, warm_up_epochs, warm_up_batch, warm_up_steps : optional
        The optimiser and the warm-up, as in `DNN`.
    passes, labelled_batch, unlabelled_batch, random_state, device, progress : optional
        The second phase, the seed, the device and the progress bars, as in `DNN`.
    alpha : float, default=1
        Each pair's share is drawn from Beta(`alpha`, `alpha`).

    References
    ----------
    .. [1] Ge Zeqing and Huang Shengjun, Computer Science 53(3), 2026, 151-157.
    .. [2] Yun et al., "CutMix: Regularization Strategy to Train Strong Classifiers with Localizable
       Features", ICCV, 2019.

    Examples
    --------
    >>> CutMix().fit(np.eye(3), [[1, 0], [0, 1], [np.nan] * 2]).predict(np.eye(3)).shape
    (3, 2)
    """

    alpha: float = positive(1)

    _AFTER_WARM_UP = (*DNN._AFTER_WARM_UP, "alpha")

    def _updates(self, network: Network, data: TrainingSet) -> Iterator[Step]:
        random = data.seeds.stream("perturbation")
        for batch, _ in self._batches(data):
            partners = Partners(len(batch), self.alpha, random)
            logits = self._mixed_logits(network, data, batch, partners)
            yield self._supervised(logits, partners.blend(data.labels(batch)))

    def _mixed_logits(
        self, network: Network, data: TrainingSet, batch: Ints, partners: Partners
    ) -> Tensor:
        return network(data.as_rows(partners.swap(data.tensor(data.dense(batch)))))


class HiddenMix(CutMix):
    """A network trained as `CutMix`, but on mixtures of the codes and not of the features.

    The decoder still sees the row's own features.

    Parameters
    ----------
    latent, skip, gamma_positive, gamma_negative, margin : optional
        The architecture and the loss, as in `DNN`.
    learning_rate, weight_decay, rise, warm_up_epochs, warm_up_batch, warm_up_steps : optional
        The optimiser and the warm-up, as in `DNN`.
    passes, labelled_batch, unlabelled_batch, random_state, device, progress : optional
        The second phase, the seed, the device and the progress bars, as in `DNN`.
    alpha : float, default=1
        Each pair's share is drawn from Beta(`alpha`, `alpha`).

    References
    ----------
    .. [1] Ge Zeqing and Huang Shengjun, Computer Science 53(3), 2026, 151-157.

    Examples
    --------
    >>> HiddenMix().fit(np.eye(3), [[1, 0], [0, 1], [np.nan] * 2]).predict(np.eye(3)).shape
    (3, 2)
    """

    def _mixed_logits(
        self, network: Network, data: TrainingSet, batch: Ints, partners: Partners
    ) -> Tensor:
        rows = data.rows(batch)
        return network.decoder(partners.swap(network.code(rows)), rows)
