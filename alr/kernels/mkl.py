"""Multi-class multiple kernel learning, guided by the kernels' eigenvalue tails."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from alr.data.memo import Memo
from alr.data.seeds import RandomState, Seeds
from alr.data.validation import check_count
from alr.errors import InputError
from alr.kernels.checks import MAX_GIB, check_choice, check_memory, check_numbers, check_widths
from alr.kernels.gaussian import ladder, row_blocks
from alr.kernels.labels import Classifier, read_labelled
from alr.kernels.matrices import tail_sum
from alr.kernels.mirror_descent import descend
from alr.numerics.compiled import Floats


class MKL(Classifier):
    """Learn a classifier and the weights of its Gaussian kernels together.

    A kernel's tail is the sum of its eigenvalues after the `zeta` largest. The `method` "smsd"
    penalises each kernel by its tail, "conv" divides it by its tail, and "ufo" penalises all
    alike. `taus` are the widths (2⁻¹⁰ to 2¹⁰ by default). With n rows, the norm's penalty is
    1/(`C` n) and the tails' is `beta`/n. `q` is the dual norm, by default 2 ln(kernels).
    The model is the last iterate or, with `average`, the mean of the second half. By default only
    "conv" averages, as its wide kernels make the iterates swing. `weights_` holds the kernels'.

    Li, Liu, Yin, Zhang, Ding and Wang (2018), "Multi-Class Learning: From Theory to Algorithm".

    >>> X, y = [[-1.0], [-0.9], [0.0], [0.1], [0.9], [1.0]], list("aabbcc")
    >>> MKL(random_state=0).fit(X, y).predict([[-0.8], [0.05]]).tolist()
    ['a', 'b']
    """

    def __init__(
        self,
        method: str = "smsd",
        *,
        taus: Sequence[float] | None = None,
        C: float = 10.0,
        beta: float = 1e-3,
        zeta: int = 2,
        q: float | None = None,
        epochs: int = 50,
        average: bool | None = None,
        max_gib: float = MAX_GIB,
        random_state: RandomState = None,
    ) -> None:
        self.method = method
        self.taus = taus
        self.C = C
        self.beta = beta
        self.zeta = zeta
        self.q = q
        self.epochs = epochs
        self.average = average
        self.max_gib = max_gib
        self.random_state = random_state

    def check_parameters(self) -> None:
        """Raise `InputError` for a parameter that cannot be used."""
        check_choice("method", self.method, ("smsd", "conv", "ufo"))
        check_numbers(self, "C q max_gib", "beta", "epochs", optional="q")
        check_count("zeta", self.zeta, least=0)
        check_widths(self.taus, 10)
        if self.q is not None and self.q < 2:
            raise InputError(f"q must be at least 2, not {self.q}.")

    def fit(self, X: ArrayLike, y: ArrayLike, memo: Memo | None = None) -> Self:
        """Fit. Fits on the same `X` can share their kernels and tails through one `memo`."""
        self.check_parameters()
        rows, labels = read_labelled(self, X, y)
        codes, n = self._encode(labels), len(rows)
        self.taus_ = taus = check_widths(self.taus, 10)
        numbers = n * (n * (len(taus) + 2) + 3 * len(taus) * len(self.classes_))
        check_memory(numbers, self.max_gib, f"MKL on {n} rows", "Use SpectralClassifier")
        memo = memo or Memo()
        stack = memo.shared(("kernels", *taus), lambda: _stack(rows, taus))
        tails = np.ones(len(taus))
        if self.method != "ufo":
            tails = memo.shared(("tails", self.zeta, *taus), lambda: _tails(stack, self.zeta))
        scales = n / tails if self.method == "conv" else np.ones(len(taus))
        shrinkage = tails * (0.0 if self.method == "conv" else self.beta / n)
        rng = Seeds.of(self.random_state).stream("order")
        order = np.concatenate([rng.permutation(n) for _ in range(self.epochs)])
        q = float(self.q or max(2, 2 * np.log(len(taus))))
        average = self.method == "conv" if self.average is None else self.average
        steps, alpha = len(order) // 2 if average else 1, 1 / (self.C * n)
        sums, weights, _, squares = descend(
            stack, scales, codes, len(self.classes_), order, alpha, shrinkage, q, steps
        )
        if not weights.any() and squares.max() > 1e-9:
            raise InputError(f"With beta={self.beta:g}, every kernel's weight is 0. Lower it.")
        # Row 0 stays, so that there is a row to predict from even if all updates cancelled.
        used = sums.any(axis=(0, 2)) | (np.arange(n) == 0)
        self.weights_, self.support_vectors_ = weights * scales / steps, rows[used]
        self.dual_coef_ = sums[:, used] * (scales / steps)[:, None, None]
        return self

    def _scores(self, X: Floats) -> Floats:
        scores = np.zeros((len(X), len(self.classes_)))
        for rows in row_blocks(len(X), len(self.support_vectors_)):
            for position, K in ladder(X[rows], self.support_vectors_, self.taus_):
                scores[rows] += K @ self.dual_coef_[position]
        return scores


def _stack(X: Floats, taus: Floats) -> Floats:
    """All kernels, laid out so that what one update reads lies together."""
    stack = np.empty((len(X), len(taus), len(X)))
    for position, K in ladder(X, X, taus):
        stack[:, position] = K
    return stack


def _tails(stack: Floats, zeta: int) -> Floats:
    return np.array([tail_sum(np.ascontiguousarray(K), zeta) for K in stack.swapaxes(0, 1)])
