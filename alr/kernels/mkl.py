"""Multi-class multiple kernel learning, guided by the kernels' eigenvalue tails."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from alr.data.memo import Memo
from alr.data.seeds import RandomState, Seeds
from alr.errors import InputError
from alr.kernels.checks import MAX_GIB, check_memory, check_widths
from alr.kernels.gaussian import candidate_widths, kernels_by_width, row_blocks
from alr.kernels.labels import BaseClassifier, read_labelled
from alr.kernels.matrices import tail_sum
from alr.kernels.mirror_descent import descend
from alr.numerics.arrays import Floats, Ints
from alr.parameters import checked, choice, integer, non_negative, positive


@dataclass(eq=False, repr=False)
class MKL(BaseClassifier):
    """Multi-class multiple kernel learning, by stochastic mirror descent on the hinge loss.

    It learns a classifier and the weights of its Gaussian kernels exp(-|x - x'|² / 2τ) together.
    A kernel's tail is the sum of its eigenvalues after the `zeta` largest. Scale the features
    to about [-1, 1] first.

    Parameters
    ----------
    method : {"smsd", "conv", "ufo"}, default="smsd"
        "smsd" penalises each kernel by its tail, "conv" divides each by its tail, and "ufo"
        penalises all alike.
    taus : sequence of float, optional
        The kernels' τ. The default is the powers of 2 from 2⁻¹⁰ to 2¹⁰, shifted if the rows'
        distances lie outside them.
    C : float, default=10.0
        With n rows, the squared norm has the weight 1 / (`C` n).
    beta : float, default=1e-3
        The tails have the weight `beta` / n. "conv" ignores it.
    zeta : int, default=2
        How many leading eigenvalues the tail leaves out.
    q : float, optional
        The order of the dual norm, from 2 up. The default is 2 ln(n_kernels), or 2 if that is more.
    epochs : int, default=50
        The number of passes over the rows.
    average : bool, optional
        Whether the model is the mean of the second half of the iterates, and not the last one. By
        default only "conv" averages.
    centre : bool, optional
        Whether each kernel is centred on the training rows, and then raised by the mean of its
        diagonal, for an intercept. By default only "conv" centres. It multiplies a wide kernel's
        constant part by thousands, so without this it needs many more epochs.
    max_gib : float, default=4.0
        A problem whose matrices would take more memory than this, in GiB, is refused.
    random_state : int, Generator or RandomState, optional
        The seed for the order of the rows.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The classes, sorted.
    taus_, weights_ : ndarray of shape (n_kernels,)
        Each kernel's τ and its weight.
    support_vectors_ : ndarray of shape (n_support, n_features)
        The rows that the predictions depend on.
    dual_coef_ : ndarray of shape (n_kernels, n_support, n_classes)
        Their coefficients, which include the kernels' weights.
    intercept_ : ndarray of shape (n_classes,)
        What is added to the scores. It is 0 unless the kernels are centred.

    References
    ----------
    .. [1] Li, Liu, Yin, Zhang, Ding and Wang, "Multi-Class Learning: From Theory to Algorithm",
       2018.
    .. [2] Orabona and Luo, "Ultra-Fast Optimization Algorithm for Sparse Multi Kernel Learning",
       2011.

    Examples
    --------
    >>> X, y = [[-1.0], [-0.9], [0.0], [0.1], [0.9], [1.0]], list("aabbcc")
    >>> MKL(random_state=0).fit(X, y).predict([[-0.8], [0.05]]).tolist()
    ['a', 'b']
    """

    method: str = choice("smsd", "conv", "ufo")
    _: KW_ONLY
    taus: Sequence[float] | None = checked(None, check_widths)
    C: float = positive(10.0)
    beta: float = non_negative(1e-3)
    zeta: int = integer(2, least=0)
    q: float | None = non_negative(None, least=2)
    epochs: int = integer(50)
    average: bool | None = choice(None, True, False)
    centre: bool | None = choice(None, True, False)
    max_gib: float = positive(MAX_GIB)
    random_state: RandomState = None

    def fit(self, X: ArrayLike, y: ArrayLike, memo: Memo | None = None) -> Self:
        """Fit the classifier and its kernels' weights.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.
        y : array-like of shape (n_rows,)
            Each row's class.
        memo : Memo, optional
            A cache through which fits on the same `X` share their kernels and tails.

        Returns
        -------
        Self
            The fitted estimator.
        """
        rows, labels = read_labelled(self, X, y)
        codes, n = self._encode(labels), len(rows)
        self.taus_ = taus = candidate_widths(self.taus, rows, 10)
        numbers = n * (n * (len(taus) + 2) + 3 * len(taus) * len(self.classes_))
        check_memory(numbers, self.max_gib, f"MKL on {n} rows", "Use SpectralClassifier")
        memo = memo or Memo()
        centre = self.method == "conv" if self.centre is None else self.centre
        stack, offsets = memo.shared((centre, *taus), lambda: _stack(rows, taus, centre))
        tails = np.ones(len(taus))
        if self.method != "ufo":
            tails = memo.shared((self.zeta, *taus), lambda: _tails(rows, taus, self.zeta))
        scales = n / tails if self.method == "conv" else np.ones(len(taus))
        shrinkage = tails * (0.0 if self.method == "conv" else self.beta / n)
        seeds = Seeds.of(self.random_state)
        order = memo.shared((seeds, self.epochs), lambda: _order(seeds, n, self.epochs))
        q = float(self.q or max(2, 2 * np.log(len(taus))))
        average = self.method == "conv" if self.average is None else self.average
        steps, alpha = len(order) // 2 if average else 1, 1 / (self.C * n)
        sums, weights, _, sq_norms = descend(
            stack, scales, codes, len(self.classes_), order, alpha, shrinkage, q, steps
        )
        if not weights.any() and sq_norms.max() > 1e-9:
            raise InputError(f"With beta={self.beta:g}, every kernel's weight is 0. Lower it.")
        sums *= (scales / steps)[:, None, None]
        self.intercept_ = np.einsum("jm,mjk->k", offsets, sums)
        if centre:
            sums -= sums.mean(axis=1, keepdims=True)
        # Row 0 stays, so that there is a row to predict from even if all updates cancelled.
        used = sums.any(axis=(0, 2)) | (np.arange(n) == 0)
        self.weights_, self.support_vectors_ = weights * scales / steps, rows[used]
        self.dual_coef_ = sums[:, used]
        return self

    def _scores(self, X: Floats) -> Floats:
        scores = np.tile(self.intercept_, (len(X), 1))
        for rows in row_blocks(len(X), len(self.support_vectors_)):
            for position, K in kernels_by_width(X[rows], self.support_vectors_, self.taus_):
                scores[rows] += K @ self.dual_coef_[position]
        return scores


def _order(seeds: Seeds, rows: int, epochs: int) -> Ints:
    rng = seeds.stream("order")
    return np.concatenate([rng.permutation(rows) for _ in range(epochs)])


def _stack(X: Floats, taus: Floats, centre: bool) -> tuple[Floats, Floats]:
    """Return all kernels, laid out so that what one update reads lies together, and offsets.

    With `centre`, k(x, row j) becomes k(x, row j) - mean of k(x, any row) + `offsets[j]`.
    """
    stack, offsets = np.empty((len(X), len(X), len(taus))), np.zeros((len(X), len(taus)))
    for position, K in kernels_by_width(X, X, taus):
        stack[:, :, position] = K
    if centre:
        means = stack.mean(axis=0)
        offsets = 1 - means  # the grand mean, plus the centred diagonal's mean, is 1
        stack -= means[:, None]
        stack += offsets
    return stack, offsets


def _tails(X: Floats, taus: Floats, zeta: int) -> Floats:
    tails = np.empty(len(taus))
    for position, K in kernels_by_width(X, X, taus):
        tails[position] = tail_sum(K, zeta)
    return tails
