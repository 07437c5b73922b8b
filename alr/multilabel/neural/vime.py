"""VIME's consistency stage (Yoon et al., NeurIPS 2020), without its self-supervised one."""

import numpy as np
from torch import Tensor

from alr.multilabel.base import estimator
from alr.multilabel.neural.consistency import Augmentation, ConsistencyDNN
from alr.multilabel.neural.training_set import TrainingSet
from alr.numerics.arrays import Ints
from alr.parameters import integer, share


@estimator
class VIME(ConsistencyDNN):
    """A network that should predict alike for an unlabelled row and for corrupted copies of it.

    The consistency loss is the mean squared difference between the predictions. VIME's
    self-supervised stage is left out.

    Parameters
    ----------
    latent, skip, gamma_positive, gamma_negative, margin : optional
        The architecture and the loss, as in `DNN`.
    learning_rate, weight_decay, rise, warm_up_epochs, warm_up_batch, warm_up_steps : optional
        The optimiser and the warm-up, as in `DNN`.
    passes, labelled_batch, unlabelled_batch, random_state, device, progress : optional
        The second phase, the seed, the device and the progress bars, as in `DNN`.
    beta : float, default=1
        The weight of the consistency loss.
    corruption : float, default=0.3
        The chance that a cell takes its column's value in a random training row.
    copies : int, default=3
        The number of corrupted copies of each row.

    References
    ----------
    .. [1] J. Yoon, Y. Zhang, J. Jordon and M. van der Schaar, "VIME: Extending the Success of Self-
       and Semi-supervised Learning to Tabular Domain", NeurIPS, 2020.

    Examples
    --------
    >>> VIME().fit(np.eye(3), [[1, 0], [0, 1], [np.nan] * 2]).predict(np.eye(3)).shape
    (3, 2)
    """

    corruption: float = share(0.3)
    copies: int = integer(3)

    _AFTER_WARM_UP = (*ConsistencyDNN._AFTER_WARM_UP, "corruption", "copies")

    def _augmentation(self, data: TrainingSet, random: np.random.Generator) -> Augmentation:
        def corrupt(batch: Ints) -> Tensor:
            rows = np.tile(data.dense(batch), (self.copies, 1))
            return data.tensor(data.corrupted(rows, self.corruption, random))

        return corrupt

    def _consistency_gradient(self, clean: Tensor, augmented: Tensor) -> Tensor:
        return (augmented - clean).mul_(augmented).mul_(1 - augmented).mul_(2 / clean.shape[1])
