"""The least-squares SVM, which chooses its own Gaussian kernel."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from alr.data.seeds import RandomState, Seeds
from alr.errors import InputError
from alr.kernels import criteria
from alr.kernels.checks import MAX_GIB, check_memory, check_widths
from alr.kernels.gaussian import Expansion, candidate_widths, gaussian, kernels_by_width
from alr.kernels.labels import BaseClassifier, read_labelled
from alr.numerics.arrays import Floats
from alr.numerics.distances import first_highest
from alr.parameters import checked, choice, integer, non_negative, positive

_MAXIMISED, _MINIMISED = ("sm", "kta", "ckta"), ("cv", "eloo", "fsm", "er")


@dataclass(eq=False, repr=False)
class LSSVM(BaseClassifier):
    """A two-class least-squares SVM that chooses the width of its Gaussian kernel.

    The kernel is exp(-|x - x'|² / 2τ). Scale the features to about [-1, 1] first.

    Parameters
    ----------
    criterion : {"sm", "cv", "eloo", "kta", "ckta", "fsm", "er"}, default="sm"
        How τ is chosen: by the spectral measure, cross-validation, exact leave-one-out residuals,
        kernel-target alignment, its centred form, the feature space measure or the eigenvalue
        ratio.
    taus : float or sequence of float, optional
        The candidates for τ. The default is the powers of 2 from 2⁻¹⁵ to 2¹⁵, shifted if the
        rows' distances lie outside them.
    lam : float, default=1.0
        The weight of the squared norm, against the summed squared errors.
    power : int, default=3
        The power of the normalised kernel in the spectral measure.
    threshold : float, optional
        If given, the spectral measure counts the eigenvalues above it and ignores `power`.
    normaliser : {"trace", "sum"}, default="trace"
        What the spectral measure divides the kernel by. The paper's "sum" picks kernels that are
        far too narrow.
    folds : int, default=5
        The number of folds for "cv".
    leading : int, default=4
        How many eigenvalues "er" counts as leading.
    weight : float, default=0.6
        The weight of the eigenvalue ratio in "er", against the training error.
    max_gib : float, default=4.0
        A problem whose matrices would take more memory than this, in GiB, is refused.
    random_state : int, Generator or RandomState, optional
        The seed for the folds of "cv".

    Attributes
    ----------
    classes_ : ndarray of shape (2,)
        The classes, sorted.
    taus_, scores_ : ndarray of shape (n_candidates,)
        The candidates, and the criterion's value for each.
    tau_ : float
        The chosen candidate. The first wins a tie.
    function_ : Expansion
        The fitted function, with its `centres`, `coefficients` and `intercept`.

    References
    ----------
    .. [1] Li, Liu, Lin, Yue and Wang, "Efficient Kernel Selection via Spectral Analysis", 2017.

    Examples
    --------
    >>> model = LSSVM().fit([[-1.0], [-0.8], [0.7], [1.0]], ["low", "low", "high", "high"])
    >>> model.tau_, model.predict([[0.5]]).tolist()
    (0.25, ['high'])
    """

    criterion: str = choice("sm", *_MAXIMISED, *_MINIMISED)
    _: KW_ONLY
    taus: Sequence[float] | float | None = checked(None, check_widths)
    lam: float = positive(1.0)
    power: int = integer(3)
    threshold: float | None = non_negative(None)
    normaliser: str = choice("trace", "sum")
    folds: int = integer(5, least=2)
    leading: int = integer(4)
    weight: float = non_negative(0.6)
    max_gib: float = positive(MAX_GIB)
    random_state: RandomState = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Score every candidate kernel, and fit with the best.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.
        y : array-like of shape (n_rows,)
            Each row's class, of which there must be two.

        Returns
        -------
        Self
            The fitted estimator.
        """
        rows, labels = read_labelled(self, X, y)
        signs = 2.0 * self._encode(labels) - 1
        if len(self.classes_) > 2:
            raise InputError(
                f"Only binary classification is supported, and y has {len(self.classes_)} "
                "classes. Use MKL, or scikit-learn's OneVsRestClassifier(LSSVM())."
            )
        by_products = self.criterion in ("sm", "kta", "fsm") and self.threshold is None
        numbers = (2 if by_products else 4) * len(rows) ** 2
        check_memory(numbers, self.max_gib, f"LSSVM on {len(rows)} rows", "Use SpectralClassifier")
        self.taus_ = candidate_widths(self.taus, rows, 15)
        self.scores_ = self._score_candidates(rows, signs)
        merits = self.scores_ if self.criterion in _MAXIMISED else -self.scores_
        self.tau_ = float(self.taus_[first_highest(merits)])
        alpha, intercept = criteria.solve_lssvm(gaussian(rows, rows, self.tau_), signs, self.lam)
        self.function_ = Expansion(rows.copy(), alpha, self.tau_, intercept)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _scores(self, X: Floats) -> Floats:
        return np.column_stack([np.zeros(len(X)), self.function_(X)])

    def _score_candidates(self, X: Floats, y: Floats) -> Floats:
        measure, scores = self._measure(y), np.empty(len(self.taus_))
        for position, K in kernels_by_width(X, X, self.taus_):
            scores[position] = measure(K)
        return scores

    def _measure(self, y: Floats) -> Callable[[Floats], float]:
        order = Seeds.of(self.random_state).stream("folds").permutation(len(y))
        folds = np.array_split(order, min(self.folds, len(y)))
        if self.criterion == "sm" and (threshold := self.threshold) is not None:
            return lambda K: criteria.thresholded_measure(K, y, threshold, self.normaliser)
        measures: dict[str, Callable[[Floats], Any]] = {
            "sm": lambda K: criteria.spectral_measure(K, y, self.power, self.normaliser),
            "cv": lambda K: criteria.cross_validation(K, y, self.lam, folds),
            "eloo": lambda K: np.mean(criteria.leave_one_out_residuals(K, y, self.lam) ** 2),
            "kta": lambda K: criteria.alignment(K, y),
            "ckta": lambda K: criteria.centred_alignment(K, y),
            "fsm": lambda K: criteria.feature_space_measure(K, y),
            "er": lambda K: criteria.eigenvalue_ratio(K, y, self.lam, self.leading, self.weight),
        }
        return measures[self.criterion]
