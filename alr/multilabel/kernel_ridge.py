"""Kernel ridge regression on the labels, with its penalty chosen by leaving one row out."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import RidgeCV
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import normalize

from alr.data.memo import Memo
from alr.multilabel.base import Classifier, estimator
from alr.multilabel.inputs import Matrix, dense
from alr.numerics.arrays import Floats, Singles
from alr.parameters import integer

PENALTIES = np.geomspace(0.03, 30, 13)  # as multiples of the centred kernel's mean eigenvalue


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
        occurrences = np.bincount(X.indices, minlength=X.shape[1]) if self.sparse_ else 0
        self.rarity_ = np.atleast_1d(1 + np.log((1 + X.shape[0]) / (1 + occurrences)))
        rows = self._embedded(X[: len(Y)])
        kept = np.linspace(0, len(Y) - 1, min(self.centres, len(Y))).round().astype(int)
        self.centres_ = dense(rows[kept])
        self.gamma_ = np.array(1 / max(2 * self.centres_.var(axis=0).sum(), 1e-12))
        kernel = self._kernel(rows)
        # Nystrom's features, which give the exact kernel if every labelled row is a centre.
        values, vectors = np.linalg.eigh(kernel[kept])
        usable = values > 1e-9 * values[-1]
        basis = vectors[:, usable] / np.sqrt(values[usable])
        features = kernel @ basis
        scale = max(features.var(axis=0).sum(), 1e-12)
        ridge = RidgeCV(scale * PENALTIES).fit(features, Y.astype(np.float64))
        self.coef_ = basis @ np.atleast_2d(ridge.coef_).T
        self.intercept_ = np.atleast_1d(ridge.intercept_)

    def _probabilities(self, X: Matrix) -> NDArray[np.floating]:
        return (self._kernel(self._embedded(X)) @ self.coef_ + self.intercept_).clip(0, 1)

    def _embedded(self, X: Matrix) -> Any:
        rows = X.astype(np.float64)
        if not sparse.issparse(rows):
            return rows
        rows.data = np.sign(rows.data) * np.sqrt(abs(rows.data)) * self.rarity_[rows.indices]
        return normalize(rows)

    def _kernel(self, rows: Matrix) -> Floats:
        return rbf_kernel(rows, self.centres_, gamma=float(self.gamma_))
