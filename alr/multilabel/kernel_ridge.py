"""Kernel ridge regression on the labels, with its penalty chosen by leaving one row out."""

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics.pairwise import rbf_kernel

from alr.data.memo import Memo
from alr.multilabel.base import Classifier, estimator
from alr.multilabel.inputs import Matrix, dense
from alr.multilabel.nystrom import fit_kernel_ridge
from alr.multilabel.representation import inverse_frequencies, tf_idf
from alr.numerics.arrays import Singles
from alr.parameters import integer


@estimator
class KernelRidge(Classifier):
    """Kernel ridge regression on the labels, with the penalty chosen by leaving one row out.

    The Gaussian kernel is as wide as the labelled rows are apart. Features that are mostly zero are
    taken for counts: their square roots are weighted by the inverse document frequency in all rows,
    unlabelled ones too, and each row is scaled to length 1.

    Parameters
    ----------
    centres : int, default=2000
        The most labelled rows that the kernel keeps. With more, it is a Nyström approximation.

    Attributes
    ----------
    centres_ : ndarray of shape (n_centres, n_features)
        The rows that were kept.
    gamma_ : ndarray of shape ()
        The kernel is exp(-`gamma_` |x - x'|²).
    coef_ : ndarray of shape (n_centres, n_labels)
        The centres' coefficients.
    intercept_ : ndarray of shape (n_labels,)
        Each label's intercept.

    Examples
    --------
    >>> X, Y = [[0.0], [0.1], [0.9], [1.0]], [[1, 0], [1, 0], [0, 1], [0, 1]]
    >>> KernelRidge().fit(X, Y).predict([[0.2], [0.8]]).tolist()
    [[1, 0], [0, 1]]
    """

    centres: int = integer(2000, least=2)

    def _learn(self, X: Matrix, Y: Singles, memo: Memo) -> None:
        # `rarity_` is the smoothed inverse document frequency. Saved models hold it by that name.
        self.rarity_ = inverse_frequencies(X) if self.sparse_ else np.ones(1)
        rows = self._embedded(X[: len(Y)])
        kept = np.linspace(0, len(Y) - 1, min(self.centres, len(Y))).round().astype(int)
        gamma, self.coef_, self.intercept_, _ = fit_kernel_ridge(rows, Y, kept)
        self.centres_, self.gamma_ = dense(rows[kept]), np.array(gamma)

    def _probabilities(self, X: Matrix) -> NDArray[np.floating]:
        kernel = rbf_kernel(self._embedded(X), self.centres_, gamma=float(self.gamma_))
        return (kernel @ self.coef_ + self.intercept_).clip(0, 1)

    def _embedded(self, X: Matrix) -> Matrix:
        return tf_idf(X, self.rarity_) if self.sparse_ else X.astype(np.float64)
