"""Ge and Huang's method: neighbour attention, latent noise, a teacher and pseudo-labels."""

import copy
from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from alr.multilabel.base import estimator
from alr.multilabel.neural.dnn import DNN
from alr.multilabel.neural.gradients import divergence_gradient
from alr.multilabel.neural.loop import Step, step_count
from alr.multilabel.neural.network import Attention, Network
from alr.multilabel.neural.training_set import TrainingSet
from alr.multilabel.pseudo_labels import UNSURE, class_aware_labels
from alr.numerics.arrays import Ints, Singles
from alr.parameters import choice, integer, non_negative, share


@estimator
class GeHuang(DNN):
    """Ge and Huang's semi-supervised network, with neighbour attention and pseudo-labels.

    Attention adds a summary of the nearest labelled rows' labels to each row's code. A consistency
    loss asks for the same prediction when that code is noisy. After the warm-up, a teacher whose
    weights are a moving average gives the unlabelled rows class-aware pseudo-labels.

    Parameters
    ----------
    latent, skip, gamma_positive, gamma_negative, margin : optional
        The architecture and the loss, as in `DNN`.
    learning_rate, weight_decay, rise, warm_up_epochs, warm_up_batch, warm_up_steps : optional
        The optimiser and the warm-up, as in `DNN`.
    passes, labelled_batch, unlabelled_batch, random_state, device, progress : optional
        The second phase, the seed, the device and the progress bars, as in `DNN`.
    neighbours : int, default=10
        How many labelled rows the attention reads. 0 removes it.
    attention_width : int, default=64
        The width of its queries and keys.
    refresh_every : int, default=16
        The steps between encodings of all labelled rows, among which it searches.
    noise_rate : float, default=0.3
        The chance that a coordinate of the code gets noise. 0 removes the noise and its loss.
    noise_scale : float, default=0.5
        The noise's standard deviation.
    beta : float, default=1
        The weight of the consistency loss.
    pseudo_labels : {"teacher", "temporal", "none"}, default="teacher"
        Whether pseudo-labels come from the teacher, from temporal ensembling, or are not used.
    teacher_decay : float, default=0.99
        The share of its weights that the teacher keeps at each step.
    temporal_decay : float, default=0.6
        The factor on the earlier passes' scores in temporal ensembling.
    positive_share, negative_share : float, default=1
        The shares of each label's expected positive and negative rows that get a pseudo-label.

    References
    ----------
    .. [1] Ge Zeqing and Huang Shengjun, Computer Science 53(3), 2026, 151-157.

    Examples
    --------
    >>> X, Y = [[0.0], [1.0], [0.1], [0.9]], [[1, 0], [0, 1], [np.nan] * 2, [np.nan] * 2]
    >>> GeHuang(learning_rate=1e-3).fit(X, Y).predict([[0.0], [1.0]]).tolist()
    [[1, 0], [0, 1]]
    """

    neighbours: int = integer(10, least=0)
    attention_width: int = integer(64)
    refresh_every: int = integer(16)
    noise_rate: float = share(0.3)
    noise_scale: float = non_negative(0.5)
    beta: float = non_negative(1)
    pseudo_labels: str = choice("teacher", "temporal", "none")
    teacher_decay: float = share(0.99)
    temporal_decay: float = share(0.6)
    positive_share: float = share(1)
    negative_share: float = share(1)

    _AFTER_WARM_UP = (
        *DNN._AFTER_WARM_UP,
        *("pseudo_labels", "teacher_decay", "temporal_decay", "positive_share", "negative_share"),
    )

    def _build(self, Y: Tensor, random: np.random.Generator) -> Network:
        network = super()._build(Y, random)
        if self.neighbours:
            sizes = self.latent, self.attention_width, self.neighbours
            network.attention = Attention(Y, *sizes, random)
        return network

    def _warm_up_updates(
        self, network: Network, data: TrainingSet, batches: Iterator[Ints]
    ) -> Iterator[Step]:
        random = data.seeds.stream("warm-up noise")
        for number, batch in enumerate(batches):
            if number % self.refresh_every == 0:
                network.encode_labelled(data.labelled_blocks)
            yield self._step(network, data, batch, data.labels(batch), random)

    def _train_further(self, network: Network, data: TrainingSet) -> Network:
        teacher = network if self.pseudo_labels == "temporal" else copy.deepcopy(network)
        self._train(network, data, self._student_updates(network, teacher, data))
        return teacher

    def _student_updates(
        self, student: Network, teacher: Network, data: TrainingSet
    ) -> Iterator[Step]:
        random = data.seeds.stream("perturbation")
        each_pass = self._pseudo_labels(teacher, data)
        pass_length = step_count(data.unlabelled, self.unlabelled_batch, 1)
        pairs = zip(teacher.parameters(), student.parameters(), strict=True)
        weights = [(average.detach(), latest.detach()) for average, latest in pairs]
        for number, (labelled, unlabelled) in enumerate(self._batches(data)):
            if number % pass_length == 0:
                pseudo_labels = next(each_pass)
            if number % self.refresh_every == 0:
                student.encode_labelled(data.labelled_blocks)
            pseudo_targets = data.tensor(pseudo_labels[unlabelled - data.labelled])
            targets = torch.cat([data.labels(labelled), pseudo_targets.float()])
            yield self._step(student, data, np.concatenate([labelled, unlabelled]), targets, random)
            if teacher is not student:
                for average, latest in weights:
                    average.lerp_(latest, 1 - self.teacher_decay)

    def _step(
        self,
        network: Network,
        data: TrainingSet,
        batch: Ints,
        targets: Tensor,
        random: np.random.Generator,
    ) -> Step:
        """Take one step, in which a batch's clean and noisy codes pass the decoder together."""
        rows = data.rows(batch)
        code = network.code(rows, own=data.tensor(batch[batch < data.labelled]))
        noisy = bool(self.beta and self.noise_rate)
        codes = torch.stack([code, code + self._noise(code, random)]) if noisy else code[None]
        logits = network.decoder(codes, rows)
        p = logits.detach().sigmoid()
        if noisy:
            torch.mul(divergence_gradient(p[0], p[1]), self.beta / len(batch), out=p[1])
        gradient = self._loss.gradient(p[0], targets)
        if self.pseudo_labels == "none" or min(self.positive_share, self.negative_share) < 1:
            gradient.masked_fill_(targets == UNSURE, 0)
        torch.div(gradient, len(batch), out=p[0])
        return Step(logits, p)

    def _noise(self, code: Tensor, random: np.random.Generator) -> Tensor:
        noise = np.zeros(code.numel(), np.float32)
        hit = np.flatnonzero(random.random(len(noise), np.float32) < self.noise_rate)
        noise[hit] = self.noise_scale * random.standard_normal(len(hit), np.float32)
        return torch.from_numpy(noise).to(code.device).view_as(code)

    def _pseudo_labels(self, teacher: Network, data: TrainingSet) -> Iterator[NDArray[np.int8]]:
        """Yield the targets of all unlabelled rows, anew for each pass."""
        Y, random = data.Y.cpu().numpy(), data.seeds.stream("teacher noise")
        while self.pseudo_labels == "none":
            yield np.full((data.unlabelled, Y.shape[1]), UNSURE, np.int8)
        history: Singles | float = 0.0
        while True:
            scores = self._noisy_scores(teacher, data, random)
            if self.pseudo_labels == "temporal":  # correcting its bias would change no rank
                scores = history = self.temporal_decay * history + scores
            yield class_aware_labels(scores, Y, self.positive_share, self.negative_share)

    @torch.no_grad()
    def _noisy_scores(
        self, teacher: Network, data: TrainingSet, random: np.random.Generator
    ) -> Singles:
        teacher.encode_labelled(data.labelled_blocks)
        scores = torch.empty(data.Y.shape[1], data.unlabelled).T  # each label's lie together
        start = 0
        for rows in data.blocks(data.labelled, data.size):
            code = teacher.code(rows)
            logits = teacher.decoder(code + self._noise(code, random), rows)
            scores[start : start + len(code)] = logits.sigmoid_()
            start += len(code)
        return scores.numpy()
