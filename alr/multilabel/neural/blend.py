"""Ge and Huang's network on a short schedule, blended with kernel ridge."""

import numpy as np
from numpy.typing import NDArray

from alr.data.memo import Memo
from alr.multilabel.base import estimator
from alr.multilabel.inputs import Matrix
from alr.multilabel.kernel_ridge import KernelRidge
from alr.multilabel.neural.ge_huang import GeHuang
from alr.numerics.arrays import Singles
from alr.parameters import share


@estimator
class NetworkBlend(GeHuang, KernelRidge):
    """A blend of `KernelRidge` and the network of `GeHuang`.

    A `MultiLabelClassifier` that was saved in format 1 is this model, and loads as it.

    The network's scores are first freed of the asymmetric loss's upward bias, so the result
    estimates each label's probability. Four of the network's defaults differ from `GeHuang`'s:
    `margin` is 0, `learning_rate` is 3e-4, `warm_up_batch` is 32 and `passes` is 3.

    Parameters
    ----------
    centres : int, default=2000
        The most labelled rows that the kernel keeps, as in `KernelRidge`.
    latent, skip, gamma_positive, gamma_negative, margin : optional
        The architecture and the loss, as in `DNN`.
    learning_rate, weight_decay, rise, warm_up_epochs, warm_up_batch, warm_up_steps : optional
        The optimiser and the warm-up, as in `DNN`.
    passes, labelled_batch, unlabelled_batch, random_state, device, progress : optional
        The second phase, the seed, the device and the progress bars, as in `DNN`.
    neighbours, attention_width, refresh_every, noise_rate, noise_scale, beta : optional
        The attention and the latent noise, as in `GeHuang`.
    pseudo_labels, teacher_decay, temporal_decay, positive_share, negative_share : optional
        The pseudo-labels, as in `GeHuang`.
    network_share : float, default=0.2
        The network's weight in the blend, from 0 to 1.

    Examples
    --------
    >>> X = [[0.0], [0.1], [0.9], [1.0], [0.3], [0.7]]
    >>> Y = [[1, 0], [1, 0], [0, 1], [0, 1], [np.nan, np.nan], [np.nan, np.nan]]
    >>> NetworkBlend().fit(X, Y).predict([[0.2], [0.8]]).tolist()
    [[1, 0], [0, 1]]
    """

    network_share: float = share(0.2)
    margin: float = 0
    learning_rate: float = 3e-4
    warm_up_batch: int = 32
    passes: int = 3

    _AFTER_WARM_UP = (*GeHuang._AFTER_WARM_UP, "network_share", "centres")

    def _learn(self, X: Matrix, Y: Singles, memo: Memo) -> None:
        KernelRidge._learn(self, X, Y, memo)
        GeHuang._learn(self, X, Y, memo)

    def _probabilities(self, X: Matrix) -> NDArray[np.floating]:
        # The asymmetric loss inflates scores. At its minimum the gradients of the positive and
        # the negative rows cancel, so their sizes tell the share of positive rows.
        scores = self._logits(X).cpu().double().clamp(-18, 18).sigmoid()
        positive, negative = self._loss.gradient_sizes(scores)
        network = (negative / (positive + negative)).numpy()
        kernel = KernelRidge._probabilities(self, X)
        return self.network_share * network + (1 - self.network_share) * kernel
