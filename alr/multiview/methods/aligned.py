"""The default method: one least-squares SVM on a mixture of kernels that the labels weigh."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve

from alr.errors import InputError
from alr.multiview.boosting import Booster, Hypothesis, view_decisions
from alr.multiview.kernel import ChiSquareKernel
from alr.multiview.methods.margin import A3
from alr.multiview.pool import QueryPool
from alr.multiview.views import Views
from alr.numerics.arrays import Flags, Floats, Ints
from alr.parameters import positive

_LEAST_ALIGNMENT = 1e-6  # so that kernels of which none tells anything still have weights
_LEAST_VARIANCE = 1e-12  # of a kernel's centred values; below it is rounding


@dataclass(kw_only=True)
class AlignedSVM(A3):
    """A least-squares SVM on a mixture of the views' kernels, which chooses batches as `A3` does.

    The mixture has the kernel of each view, and that of all views side by side. Each is weighted by
    its centred alignment with the labels so far, so a view that tells little counts little. The
    kernel of all views counts as many times as there are views. One view is enough.

    Parameters
    ----------
    C : float, default=20.0
        The cost of a squared error, which is 1 over the ridge.
    sharpness : float, default=2.0
        The slope of the logistic function that takes a decision value to [0, 1].
    least_error, most_error, recency : float, optional
        Those of `Method`. They have no effect, as nothing is boosted.
    eta : float, default=0.5
        The weight of uncertainty, from 0 to 1, against diversity.

    References
    ----------
    .. [1] C. Cortes, M. Mohri and A. Rostamizadeh, "Algorithms for learning kernels based on
       centered alignment", JMLR 13, 2012.
    .. [2] J. A. K. Suykens and J. Vandewalle, "Least squares support vector machine classifiers",
       Neural Processing Letters 9, 1999.

    Examples
    --------
    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> Learner([line, line**2], AlignedSVM()).teach(y).predict([[[1], [7]], [[1], [49]]]).tolist()
    [0, 1]
    """

    C: float = positive(20.0)

    def kernels(self, views: Views) -> list[ChiSquareKernel]:
        joined = views.kernels(joined=True)
        return joined + views.kernels(joined=False) if len(views.widths) > 1 else joined

    def new_booster(self) -> Booster:
        return _MixtureRounds(self)

    def _cosines(self, pool: QueryPool, item: int) -> Floats:
        return pool.booster.hypotheses[-1].view_weights @ [one.row(item) for one in pool.kernels]


class _MixtureRounds(Booster):
    """A hypothesis has a row for each kernel, and the rows' decision values add up to the SVM's."""

    def add_round(self, matrices: Sequence[Floats], positive: Flags) -> None:
        signs = np.where(positive, 1.0, -1.0)
        weights = np.array([max(alignment(K, signs), _LEAST_ALIGNMENT) for K in matrices])
        weights[0] *= max(len(matrices) - 1, 1)
        weights /= weights.sum()
        mixture = weights[0] * matrices[0]
        for weight, K in zip(weights[1:], matrices[1:], strict=True):
            mixture += weight * K
        coefficients, intercept = _fit_least_squares(mixture, signs, self.model.C)
        rows = np.outer(weights, coefficients)
        self.hypotheses += (Hypothesis(rows, weights * intercept, weights, 1.0),)

    def decisions(self, kernels: Sequence[ChiSquareKernel], rows: Ints) -> Floats:
        return _summed_decisions(self.hypotheses[-1:], kernels, rows)

    def scores(self, kernels: Sequence[ChiSquareKernel], rows: Ints, staged: bool) -> Floats:
        used = self.hypotheses if staged else self.hypotheses[-1:]
        return self.model.confidence(_summed_decisions(used, kernels, rows))


def alignment(K: Floats, signs: Floats) -> float:
    """Return the cosine between the centred kernel matrix and the centred labels' outer product."""
    n, centred, means = len(K), signs - signs.mean(), K.mean(axis=1)
    squared_norm = np.vdot(K, K) - 2 * n * (means @ means) + (n * means.mean()) ** 2
    norm = np.sqrt(max(squared_norm, _LEAST_VARIANCE * n**2))
    return float(centred @ K @ centred / (norm * (centred @ centred)))


def _fit_least_squares(K: Floats, signs: Floats, C: float) -> tuple[Floats, float]:
    """Return the coefficients and the unpenalised intercept. `K` is overwritten."""
    K.flat[:: len(K) + 1] += 1 / C
    try:  # K is symmetric, and its transpose has the order that LAPACK needs no copy of
        factor = cho_factor(K.T, lower=True, overwrite_a=True, check_finite=False)
    except LinAlgError:
        raise InputError("The least-squares SVM cannot be solved accurately. Lower C.") from None
    of_signs, of_ones = cho_solve(factor, np.c_[signs, np.ones(len(K))], check_finite=False).T
    intercept = of_signs.sum() / of_ones.sum()
    return of_signs - intercept * of_ones, intercept


def _summed_decisions(
    hypotheses: Sequence[Hypothesis], kernels: Sequence[ChiSquareKernel], rows: Ints
) -> Floats:
    parts = [view_decisions(hypotheses, view, one, rows) for view, one in enumerate(kernels)]
    return np.sum(parts, axis=0)
