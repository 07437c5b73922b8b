"""Methods that want the same prediction for an unlabelled row and for altered copies of it."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import Tensor

from alr.multilabel.base import estimator
from alr.multilabel.neural.dnn import DNN
from alr.multilabel.neural.loop import Numbers, Step
from alr.multilabel.neural.network import Network
from alr.multilabel.neural.training_set import TrainingSet
from alr.multilabel.parameters import weight

#: From row numbers to one or more altered copies of all those rows, one copy after the other.
Augmentation = Callable[[Numbers], Tensor]


@estimator
class Consistent(DNN):
    """The loss on labelled rows, plus `beta` times a disagreement with the clean prediction."""

    beta: float = weight(1)

    _LATER = (*DNN._LATER, "beta")

    def _augmentation(self, data: TrainingSet, random: np.random.Generator) -> Augmentation:
        raise NotImplementedError

    def _disagreement(self, clean: Tensor, altered: Tensor) -> Tensor:
        """The gradient of one row's loss, by the logits of `altered`."""
        raise NotImplementedError

    def _steps(
        self, network: Network, data: TrainingSet, random: np.random.Generator
    ) -> Iterator[Step]:
        augment = self._augmentation(data, random)
        for labelled, unlabelled in self._batches(data):
            with torch.no_grad():
                clean, copies = network(data.rows(unlabelled)).sigmoid_(), augment(unlabelled)
            logits = network(data.as_rows(torch.cat([data.tensor(data.dense(labelled)), copies])))
            first, rest = logits.detach().split([len(labelled), len(copies)])
            supervised = self._loss.gradient(first.sigmoid(), data.labels(labelled)) / len(first)
            gap = self._disagreement(clean, rest.sigmoid().view(-1, *clean.shape)).view_as(rest)
            yield Step(logits, torch.cat([supervised, gap.mul_(self.beta / len(copies))]))
