"""SDAT: unlabelled rows are augmented by a round trip through a variational autoencoder."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from alr.multilabel.base import estimator
from alr.multilabel.neural.consistency import Augmentation, ConsistencyDNN
from alr.multilabel.neural.gradients import divergence_gradient
from alr.multilabel.neural.loop import Phase, Step, shuffled, step_count
from alr.multilabel.neural.network import Layer
from alr.multilabel.neural.rows import DeviceRows
from alr.multilabel.neural.training_set import TrainingSet
from alr.numerics.arrays import Ints
from alr.parameters import integer, positive


class Autoencoder(nn.Module):
    """A variational autoencoder with one hidden layer on each side."""

    def __init__(self, features: int, width: int, latent: int, random: np.random.Generator) -> None:
        super().__init__()
        self.encoder = nn.Sequential(
            Layer(features, width, random, relu=True), Layer(width, 2 * latent, random)
        )
        self.decoder = nn.Sequential(
            Layer(latent, width, random, relu=True), Layer(width, features, random)
        )
        self._random = random

    def forward(self, rows: DeviceRows) -> tuple[Tensor, Tensor]:
        """Return a posterior sample's logits, and the posteriors' divergence from the prior."""
        mean, log_variance = self.encoder(rows).chunk(2, dim=1)
        noise = torch.from_numpy(self._random.standard_normal(mean.shape, np.float32))
        std = (log_variance / 2).exp()
        divergence = (mean.square() + std.square() - log_variance - 1).sum() / 2
        return self.decoder(mean + std * noise.to(mean.device)), divergence


@estimator
class SDAT(ConsistencyDNN):
    """A network that should predict alike for an unlabelled row and for its reconstruction.

    A variational autoencoder, fitted to all rows, makes the reconstructions. The consistency loss
    is the Kullback-Leibler divergence between the two predictions.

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
    vae_width, vae_latent : int, default=256 and 64
        The widths of the autoencoder's hidden layers and of its code.
    vae_epochs : int, default=20
        Its passes over all rows.
    vae_batch : int, default=128
        The rows in each of its batches.
    vae_learning_rate : float, default=1e-3
        Its learning rate.

    References
    ----------
    .. [1] Ge Zeqing and Huang Shengjun, Computer Science 53(3), 2026, 151-157.

    Examples
    --------
    >>> SDAT().fit(np.eye(3), [[1, 0], [0, 1], [np.nan] * 2]).predict(np.eye(3)).shape
    (3, 2)
    """

    vae_width: int = integer(256)
    vae_latent: int = integer(64)
    vae_epochs: int = integer(20, least=0)
    vae_batch: int = integer(128)
    vae_learning_rate: float = positive(1e-3)

    _AFTER_WARM_UP = (
        *ConsistencyDNN._AFTER_WARM_UP,
        *("vae_width", "vae_latent", "vae_epochs", "vae_batch", "vae_learning_rate"),
    )

    def _augmentation(self, data: TrainingSet, random: np.random.Generator) -> Augmentation:
        vae = Autoencoder(data.features, self.vae_width, self.vae_latent, random).to(data.device)
        plan = data.size, self.vae_batch, self.vae_epochs
        phase = Phase("autoencoder's training", step_count(*plan), self.vae_learning_rate)
        phase.run(vae, _reconstructions(vae, data, shuffled(*plan, random)), self.progress)
        return lambda batch: vae(data.rows(batch))[0].sigmoid_()

    def _consistency_gradient(self, clean: Tensor, augmented: Tensor) -> Tensor:
        return divergence_gradient(clean, augmented)


def _reconstructions(
    vae: Autoencoder, data: TrainingSet, batches: Iterator[Ints]
) -> Iterator[Step]:
    for batch in batches:
        logits, divergence = vae(data.rows(batch))
        errors = logits.detach().sigmoid().sub_(data.tensor(data.dense(batch)))
        # This product has the gradient of the cross-entropy.
        yield Step((logits.flatten() @ errors.flatten() + divergence) / len(batch))
