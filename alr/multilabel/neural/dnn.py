"""The plain network, trained in two phases. Every other method changes a part of it."""

import copy
from collections.abc import Iterator
from typing import ClassVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from alr.data.memo import Memo
from alr.data.seeds import RandomState, Seeds
from alr.multilabel.base import Arrays, Classifier, estimator
from alr.multilabel.inputs import Matrix
from alr.multilabel.neural.gradients import AsymmetricLoss
from alr.multilabel.neural.loop import Phase, Step, shuffled, step_count
from alr.multilabel.neural.network import Network
from alr.multilabel.neural.rows import DeviceRows
from alr.multilabel.neural.training_set import TrainingSet, find_device
from alr.numerics.arrays import Ints, Singles
from alr.parameters import choice, integer, non_negative, positive, share

_WEIGHTS = "network."  # the prefix of their names in a saved model


@estimator
class DNN(Classifier):
    """An encoder and a decoder under the asymmetric loss, which learn from labelled rows only.

    Training has two phases: a warm-up on the labelled rows, and then passes over the unlabelled
    ones. Here those only set the number of further steps; the subclasses learn from them.

    Parameters
    ----------
    latent : int, default=64
        The width of the code between the encoder and the decoder.
    skip : bool, default=True
        Whether the decoder also sees the row's features.
    gamma_positive, gamma_negative : float, default=0 and 4
        The loss's focusing exponents, for labels that are present and absent.
    margin : float, default=0.05
        What the loss subtracts from the probability of a label that is absent.
    learning_rate : float, default=1e-4
        The peak rate of AdamW, which has one cycle in each phase.
    weight_decay : float, default=1e-4
        AdamW's weight decay.
    rise : float, default=0.2
        The share of each cycle in which the rate rises.
    warm_up_epochs : int, default=20
        The warm-up's passes over the labelled rows.
    warm_up_batch : int, default=0
        The rows in each of its batches. 0 stands for the size that gives about `warm_up_steps`.
    warm_up_steps : int, default=2500
        The number of steps to aim for if `warm_up_batch` is 0.
    passes : int, default=1
        The second phase's passes over the unlabelled rows.
    labelled_batch, unlabelled_batch : int, default=32 and 128
        The labelled and the unlabelled rows in each of its steps.
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws, which are the same on every device.
    device : str, default="auto"
        PyTorch's name for the device. "auto" is a CUDA GPU if there is one, and else the CPU.
    progress : bool, optional
        Whether to show progress bars. By default they show on a terminal.

    Attributes
    ----------
    network_ : torch.nn.Module
        The trained network.

    References
    ----------
    .. [1] Ge Zeqing and Huang Shengjun, Computer Science 53(3), 2026, 151-157.
    .. [2] Ridnik et al., "Asymmetric Loss for Multi-Label Classification", ICCV, 2021.

    Examples
    --------
    >>> X, Y = [[0.0], [1.0], [0.2]], [[1, 0], [0, 1], [np.nan, np.nan]]
    >>> DNN(learning_rate=1e-3).fit(X, Y).predict([[0.0], [1.0]]).tolist()
    [[1, 0], [0, 1]]
    """

    latent: int = integer(64)
    skip: bool = choice(True, False)
    gamma_positive: float = non_negative(0)
    gamma_negative: float = non_negative(4)
    margin: float = share(0.05)
    learning_rate: float = positive(1e-4)
    weight_decay: float = non_negative(1e-4)
    rise: float = share(0.2)
    warm_up_epochs: int = integer(20, least=0)
    warm_up_batch: int = integer(0, least=0)
    warm_up_steps: int = integer(2500)
    passes: int = integer(1, least=0)
    labelled_batch: int = integer(32)
    unlabelled_batch: int = integer(128)
    random_state: RandomState = 0
    device: str = "auto"
    progress: bool | None = choice(None, True, False)

    #: Parameters that the warm-up does not read. Methods that agree in all others share it.
    _AFTER_WARM_UP: ClassVar[tuple[str, ...]] = ("passes", "labelled_batch", "unlabelled_batch")

    def check_parameters(self) -> None:
        super().check_parameters()
        find_device(self.device)

    def _learn(self, X: Matrix, Y: Singles, memo: Memo) -> None:
        data = TrainingSet(X, Y, find_device(self.device), Seeds.of(self.random_state))
        settings = [(k, v) for k, v in self.get_params().items() if k not in self._AFTER_WARM_UP]
        key = (data.seeds, type(self)._start, type(self)._warm_up_updates, *settings)
        network = copy.deepcopy(memo.shared(key, lambda: self._warmed_up(data)))
        self.network_ = self._train_further(network, data)
        self.network_.encode_labelled(data.labelled_blocks)
        self._phase("training", 0).check([self._logits(X[:2])])

    def _build(self, Y: Tensor, random: np.random.Generator) -> Network:
        return Network(self.ranges_.shape[1], self.latent, Y.shape[1], self.skip, random)

    def _start(self, data: TrainingSet) -> Network:
        """Return the network as the warm-up finds it."""
        return self._build(data.Y, data.seeds.stream("weights")).to(data.device)

    def _warmed_up(self, data: TrainingSet) -> Network:
        network = self._start(data)
        # With a set number of steps, small tables learn enough and large ones not too much.
        auto_batch = max(round(data.labelled * self.warm_up_epochs / self.warm_up_steps), 1)
        plan = data.labelled, self.warm_up_batch or auto_batch, self.warm_up_epochs
        batches = shuffled(*plan, data.seeds.stream("warm-up order"))
        steps = self._warm_up_updates(network, data, batches)
        self._phase("warm-up", step_count(*plan)).run(network, steps, self.progress)
        return network

    def _warm_up_updates(
        self, network: Network, data: TrainingSet, batches: Iterator[Ints]
    ) -> Iterator[Step]:
        for batch in batches:
            yield self._supervised(network(data.rows(batch)), data.labels(batch))

    def _train_further(self, network: Network, data: TrainingSet) -> Network:
        """Train on after the warm-up, and return the network that is to predict."""
        self._train(network, data, self._updates(network, data))
        return network

    def _updates(self, network: Network, data: TrainingSet) -> Iterator[Step]:
        for labelled, _ in self._batches(data):
            yield self._supervised(network(data.rows(labelled)), data.labels(labelled))

    def _batches(self, data: TrainingSet) -> Iterator[tuple[Ints, Ints]]:
        """Yield the labelled and the unlabelled rows of each step after the warm-up."""
        random = data.seeds.stream("order")
        for batch in shuffled(data.unlabelled, self.unlabelled_batch, self.passes, random):
            yield random.integers(data.labelled, size=self.labelled_batch), data.labelled + batch

    def _train(self, network: Network, data: TrainingSet, steps: Iterator[Step]) -> None:
        total = step_count(data.unlabelled, self.unlabelled_batch, self.passes)
        self._phase("training", total).run(network, steps, self.progress)

    def _phase(self, name: str, steps: int) -> Phase:
        return Phase(name, steps, self.learning_rate, self.weight_decay, self.rise)

    @property
    def _loss(self) -> AsymmetricLoss:
        return AsymmetricLoss(self.gamma_positive, self.gamma_negative, self.margin)

    def _supervised(self, logits: Tensor, targets: Tensor) -> Step:
        gradient = self._loss.gradient(logits.detach().sigmoid(), targets)
        return Step(logits, gradient.div_(len(logits)))

    @torch.no_grad()
    def _logits(self, X: Matrix) -> Tensor:
        return self.network_(DeviceRows(X, self.network_.decoder.bias.device))

    def _probabilities(self, X: Matrix) -> NDArray[np.floating]:
        return self._logits(X).sigmoid_().cpu().numpy()

    def _state(self) -> Arrays:
        weights = self.network_.state_dict(prefix=_WEIGHTS)
        return super()._state() | {name: value.cpu().numpy() for name, value in weights.items()}

    def _restore(self, state: Arrays) -> None:
        super()._restore(state)
        weights = {
            name.removeprefix(_WEIGHTS): torch.from_numpy(array)
            for name, array in state.items()
            if name.startswith(_WEIGHTS)
        }
        Y = weights.get("attention.labels", torch.empty(0, len(self.classes_)))
        self.network_ = self._build(Y, np.random.default_rng(0))
        self.network_.load_state_dict(weights)
        self.network_.to(find_device(self.device))
