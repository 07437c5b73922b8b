"""Consistency regularisation: an unlabelled row and augmented copies should predict alike."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import Tensor

from alr.multilabel.base import estimator
from alr.multilabel.neural.dnn import DNN
from alr.multilabel.neural.loop import Step
from alr.multilabel.neural.network import Network
from alr.multilabel.neural.training_set import TrainingSet
from alr.numerics.arrays import Ints
from alr.parameters import non_negative

#: Maps row numbers to one or more augmented copies of all those rows, one copy after the other.
Augmentation = Callable[[Ints], Tensor]


@estimator
class ConsistencyDNN(DNN):
    """A network whose loss adds `beta` times a consistency loss on the unlabelled rows."""

    beta: float = non_negative(1)

    _AFTER_WARM_UP = (*DNN._AFTER_WARM_UP, "beta")

    def _augmentation(self, data: TrainingSet, random: np.random.Generator) -> Augmentation:
        raise NotImplementedError

    def _consistency_gradient(self, clean: Tensor, augmented: Tensor) -> Tensor:
        """Return the gradient of each row's consistency loss by the logits of `augmented`."""
        raise NotImplementedError

    def _updates(self, network: Network, data: TrainingSet) -> Iterator[Step]:
        augment = self._augmentation(data, data.seeds.stream("perturbation"))
        for labelled, unlabelled in self._batches(data):
            with torch.no_grad():
                clean, copies = network(data.rows(unlabelled)).sigmoid_(), augment(unlabelled)
            logits = network(data.as_rows(torch.cat([data.tensor(data.dense(labelled)), copies])))
            first, rest = logits.detach().split([len(labelled), len(copies)])
            supervised = self._loss.gradient(first.sigmoid(), data.labels(labelled)) / len(first)
            augmented = rest.sigmoid().view(-1, *clean.shape)
            gap = self._consistency_gradient(clean, augmented).view_as(rest)
            yield Step(logits, torch.cat([supervised, gap.mul_(self.beta / len(copies))]))
