"""SDAT: unlabelled rows are altered by a round trip through a variational autoencoder."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from alr.multilabel.base import estimator
from alr.multilabel.neural.consistency import Augmentation, Consistent
from alr.multilabel.neural.gradients import divergence_gradient
from alr.multilabel.neural.loop import Numbers, Phase, Step, shuffled, step_count
from alr.multilabel.neural.network import Layer
from alr.multilabel.neural.rows import Rows
from alr.multilabel.neural.training_set import TrainingSet
from alr.multilabel.parameters import count, positive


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

    def forward(self, rows: Rows) -> tuple[Tensor, Tensor]:
        """The logits of a posterior sample, and the posteriors' divergence from the prior."""
        mean, log_variance = self.encoder(rows).chunk(2, dim=1)
        noise = torch.from_numpy(self._random.standard_normal(mean.shape, np.float32))
        spread = (log_variance / 2).exp()
        divergence = (mean.square() + spread.square() - log_variance - 1).sum() / 2
        return self.decoder(mean + spread * noise.to(mean.device)), divergence


@estimator
class SDAT(Consistent):
    """The divergence from a row's prediction to that of its reconstruction.

    >>> SDAT().fit(np.eye(3), [[1, 0], [0, 1], [np.nan] * 2]).predict(np.eye(3)).shape
    (3, 2)
    """

    vae_width: int = count(256)
    vae_latent: int = count(64)
    vae_epochs: int = count(20, least=0)
    vae_batch: int = count(128)
    vae_learning_rate: float = positive(1e-3)

    _LATER = (
        *Consistent._LATER,
        *("vae_width", "vae_latent", "vae_epochs", "vae_batch", "vae_learning_rate"),
    )

    def _augmentation(self, data: TrainingSet, random: np.random.Generator) -> Augmentation:
        vae = Autoencoder(data.features, self.vae_width, self.vae_latent, random).to(data.device)
        plan = data.size, self.vae_batch, self.vae_epochs
        phase = Phase("autoencoder's training", step_count(*plan), self.vae_learning_rate)
        phase.run(vae, _reconstructions(vae, data, shuffled(*plan, random)), self.progress)
        return lambda batch: vae(data.rows(batch))[0].sigmoid_()

    def _disagreement(self, clean: Tensor, altered: Tensor) -> Tensor:
        return divergence_gradient(clean, altered)


def _reconstructions(
    vae: Autoencoder, data: TrainingSet, batches: Iterator[Numbers]
) -> Iterator[Step]:
    for batch in batches:
        logits, divergence = vae(data.rows(batch))
        errors = logits.detach().sigmoid().sub_(data.tensor(data.dense(batch)))
        # This product has the gradient of the cross-entropy.
        yield Step((logits.flatten() @ errors.flatten() + divergence) / len(batch))
