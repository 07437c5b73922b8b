"""The least-squares SVM, which chooses its own Gaussian kernel."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from alr.data.seeds import RandomState, Seeds
from alr.data.validation import check_count
from alr.errors import InputError
from alr.kernels import criteria
from alr.kernels.checks import MAX_GIB, check_choice, check_memory, check_numbers, check_widths
from alr.kernels.gaussian import Expansion, gaussian, ladder
from alr.kernels.labels import Classifier, read_labelled
from alr.numerics.compiled import Floats
from alr.numerics.distances import first_highest

_MAXIMISED, _MINIMISED = ("sm", "kta", "ckta"), ("cv", "eloo", "fsm", "er")


class LSSVM(Classifier):
    """A two-class least-squares SVM, whose kernel exp(-|x - x'|² / 2τ) a criterion chooses.

    `criterion` is "sm", "cv", "eloo", "kta", "ckta", "fsm" or "er", and `taus` holds the
    candidates (2⁻¹⁵ to 2¹⁵ by default). `lam` is the penalty. SM takes `power`, or `threshold`
    for its second form, and divides the kernel by its "trace" or "sum". CV takes `folds`, and ER
    `leading` and `weight`. After `fit`, `tau_` is the choice and `scores_` the criterion's values.

    Li, Liu, Lin, Yue and Wang (2017), "Efficient Kernel Selection via Spectral Analysis".

    >>> model = LSSVM().fit([[-1.0], [-0.8], [0.7], [1.0]], ["low", "low", "high", "high"])
    >>> model.tau_, model.predict([[0.5]]).tolist()
    (0.25, ['high'])
    """

    def __init__(
        self,
        criterion: str = "sm",
        *,
        taus: Sequence[float] | float | None = None,
        lam: float = 1.0,
        power: int = 3,
        threshold: float | None = None,
        normaliser: str = "trace",
        folds: int = 5,
        leading: int = 4,
        weight: float = 0.6,
        max_gib: float = MAX_GIB,
        random_state: RandomState = None,
    ) -> None:
        self.criterion = criterion
        self.taus = taus
        self.lam = lam
        self.power = power
        self.threshold = threshold
        self.normaliser = normaliser
        self.folds = folds
        self.leading = leading
        self.weight = weight
        self.max_gib = max_gib
        self.random_state = random_state

    def check_parameters(self) -> None:
        """Raise `InputError` for a parameter that cannot be used."""
        check_choice("criterion", self.criterion, _MAXIMISED + _MINIMISED)
        check_choice("normaliser", self.normaliser, ("trace", "sum"))
        check_numbers(self, "lam max_gib", "threshold weight", "power leading", "threshold")
        check_count("folds", self.folds, least=2)
        check_widths(self.taus, 15)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Score every candidate, and fit with the best. Ties go to the first."""
        self.check_parameters()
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
        self.taus_ = check_widths(self.taus, 15)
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
        for position, K in ladder(X, X, self.taus_):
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
