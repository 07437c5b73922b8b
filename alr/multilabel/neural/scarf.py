"""SCARF (Bahri et al., ICLR 2022): the encoder first learns to match rows with corrupted copies."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, normalize

from alr.multilabel.base import estimator
from alr.multilabel.neural.dnn import DNN
from alr.multilabel.neural.loop import Phase, Step, shuffled, step_count
from alr.multilabel.neural.network import Layer, Network
from alr.multilabel.neural.training_set import TrainingSet
from alr.parameters import integer, positive, share


@estimator
class SCARF(DNN):
    """A `DNN` whose encoder is pre-trained by contrastive learning on all rows.

    The encoder learns to match each row with a corrupted copy, through a projection head that is
    then dropped.

    Parameters
    ----------
    latent, skip, gamma_positive, gamma_negative, margin : optional
        The architecture and the loss, as in `DNN`.
    learning_rate, weight_decay, rise, warm_up_epochs, warm_up_batch, warm_up_steps : optional
        The optimiser and the warm-up, as in `DNN`.
    passes, labelled_batch, unlabelled_batch, random_state, device, progress : optional
        The second phase, the seed, the device and the progress bars, as in `DNN`.
    corruption : float, default=0.6
        The chance that a cell takes its column's value in a random training row.
    temperature : float, default=1
        The divisor of the cosine similarities in the contrastive loss.
    pretraining_epochs : int, default=20
        The pre-training's passes over all rows.
    pretraining_batch : int, default=128
        The rows in each of its batches.
    pretraining_learning_rate : float, default=1e-3
        Its learning rate.

    References
    ----------
    .. [1] D. Bahri, H. Jiang, Y. Tay and D. Metzler, "SCARF: Self-Supervised Contrastive Learning
       using Random Feature Corruption", ICLR, 2022.

    Examples
    --------
    >>> SCARF().fit(np.eye(3), [[1, 0], [0, 1], [np.nan] * 2]).predict(np.eye(3)).shape
    (3, 2)
    """

    corruption: float = share(0.6)
    temperature: float = positive(1)
    pretraining_epochs: int = integer(20, least=0)
    pretraining_batch: int = integer(128)
    pretraining_learning_rate: float = positive(1e-3)

    def _start(self, data: TrainingSet) -> Network:
        network, random = super()._start(data), data.seeds.stream("pre-training")
        head = [Layer(self.latent, self.latent, random, relu) for relu in (True, False)]
        model = nn.Sequential(network.encoder, *head).to(data.device)
        plan = data.size, self.pretraining_batch, self.pretraining_epochs

        def contrasts() -> Iterator[Step]:
            for batch in shuffled(*plan, random):
                clean = data.dense(batch)
                both = np.vstack([clean, data.corrupted(clean, self.corruption, random)])
                anchors, copies = normalize(model(data.as_rows(both))).chunk(2)
                matches = torch.arange(len(batch), device=data.device)
                yield Step(cross_entropy(anchors @ copies.T / self.temperature, matches))

        phase = Phase("pre-training", step_count(*plan), self.pretraining_learning_rate)
        phase.run(model, contrasts(), self.progress)
        return network
