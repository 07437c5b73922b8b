"""The classifier to use: Ge and Huang's network on a short schedule, blended with kernel ridge."""

import numpy as np
from numpy.typing import NDArray

from alr.data.memo import Memo
from alr.multilabel.base import estimator
from alr.multilabel.inputs import Matrix, Problem
from alr.multilabel.kernel_ridge import KernelRidge
from alr.multilabel.neural.ge_huang import GeHuang
from alr.multilabel.parameters import share


@estimator
class MultiLabelClassifier(GeHuang, KernelRidge):
    """Estimates each label's probability, `network_share` of it by `GeHuang`'s network.

    >>> X = [[0.0], [0.1], [0.9], [1.0], [0.3], [0.7]]
    >>> Y = [[1, 0], [1, 0], [0, 1], [0, 1], [np.nan, np.nan], [np.nan, np.nan]]
    >>> MultiLabelClassifier().fit(X, Y).predict([[0.2], [0.8]]).tolist()
    [[1, 0], [0, 1]]
    """

    network_share: float = share(0.2)
    margin: float = 0
    learning_rate: float = 3e-4
    warm_up_batch: int = 32
    passes: int = 3

    _LATER = (*GeHuang._LATER, "network_share", "centres")

    def _learn(self, problem: Problem, memo: Memo) -> None:
        KernelRidge._learn(self, problem, memo)
        GeHuang._learn(self, problem, memo)

    def _probabilities(self, X: Matrix) -> NDArray[np.floating]:
        # The asymmetric loss inflates scores. A score is at rest where the positive rows pull it
        # up as hard as the negative ones pull it down, which tells the share of positive rows.
        up, down = self._loss.pulls(self._logits(X).cpu().double().clamp(-18, 18).sigmoid())
        network = (down / (up + down)).numpy()
        kernel = KernelRidge._probabilities(self, X)
        return self.network_share * network + (1 - self.network_share) * kernel
