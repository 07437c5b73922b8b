"""VIME's consistency stage (Yoon et al., NeurIPS 2020), without its self-supervised one."""

import numpy as np
from torch import Tensor

from alr.multilabel.base import estimator
from alr.multilabel.neural.consistency import Augmentation, Consistent
from alr.multilabel.neural.loop import Numbers
from alr.multilabel.neural.training_set import TrainingSet
from alr.multilabel.parameters import count, share


@estimator
class VIME(Consistent):
    """The mean squared difference between a row's prediction and those of corrupted `copies`.

    >>> VIME().fit(np.eye(3), [[1, 0], [0, 1], [np.nan] * 2]).predict(np.eye(3)).shape
    (3, 2)
    """

    corruption: float = share(0.3)
    copies: int = count(3)

    _LATER = (*Consistent._LATER, "corruption", "copies")

    def _augmentation(self, data: TrainingSet, random: np.random.Generator) -> Augmentation:
        def corrupt(batch: Numbers) -> Tensor:
            rows = np.tile(data.dense(batch), (self.copies, 1))
            return data.tensor(data.corrupted(rows, self.corruption, random))

        return corrupt

    def _disagreement(self, clean: Tensor, altered: Tensor) -> Tensor:
        return (altered - clean).mul_(altered).mul_(1 - altered).mul_(2 / clean.shape[1])
