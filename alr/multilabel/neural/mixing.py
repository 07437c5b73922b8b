"""CutMix and HiddenMix: a labelled row takes a share of another's coordinates and labels."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from alr.multilabel.base import estimator
from alr.multilabel.neural.dnn import DNN
from alr.multilabel.neural.loop import Numbers, Step
from alr.multilabel.neural.network import Network
from alr.multilabel.neural.training_set import TrainingSet
from alr.multilabel.parameters import positive


class Pairing:
    """For each row of a batch, a partner and the share that it takes from that partner."""

    def __init__(self, rows: int, alpha: float, random: np.random.Generator) -> None:
        self._partners = random.permutation(rows)
        self._shares = random.beta(alpha, alpha, (rows, 1)).astype(np.float32)
        self._random = random

    def swap(self, values: Tensor) -> Tensor:
        """Random coordinates, as many as the share rounded down, come from the partner."""
        width = values.shape[1]
        taken = self._random.permuted(np.arange(width) < np.floor(self._shares * width), axis=1)
        return torch.where(torch.from_numpy(taken).to(values.device), self._of(values), values)

    def blend(self, labels: Tensor) -> Tensor:
        """The weighted mean of both rows."""
        return labels.lerp(self._of(labels), torch.from_numpy(self._shares).to(labels.device))

    def _of(self, values: Tensor) -> Tensor:
        return values[torch.from_numpy(self._partners)]


@estimator
class CutMix(DNN):
    """Mixes the features of labelled rows, by a share from Beta(`alpha`, `alpha`) for each pair.

    >>> CutMix().fit(np.eye(3), [[1, 0], [0, 1], [np.nan] * 2]).predict(np.eye(3)).shape
    (3, 2)
    """

    alpha: float = positive(1)

    _LATER = (*DNN._LATER, "alpha")

    def _steps(
        self, network: Network, data: TrainingSet, random: np.random.Generator
    ) -> Iterator[Step]:
        for batch, _ in self._batches(data):
            pairing = Pairing(len(batch), self.alpha, random)
            logits = self._mixed_logits(network, data, batch, pairing)
            yield self._supervised(logits, pairing.blend(data.labels(batch)))

    def _mixed_logits(
        self, network: Network, data: TrainingSet, batch: Numbers, pairing: Pairing
    ) -> Tensor:
        return network(data.as_rows(pairing.swap(data.tensor(data.dense(batch)))))


@estimator
class HiddenMix(CutMix):
    """CutMix on the coordinates of the codes. The decoder sees the row's own features.

    >>> HiddenMix().fit(np.eye(3), [[1, 0], [0, 1], [np.nan] * 2]).predict(np.eye(3)).shape
    (3, 2)
    """

    def _mixed_logits(
        self, network: Network, data: TrainingSet, batch: Numbers, pairing: Pairing
    ) -> Tensor:
        rows = data.rows(batch)
        return network.decoder(pairing.swap(network.code(rows)), rows)
