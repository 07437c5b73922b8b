"""Baselines that use only the labelled rows, and need no PyTorch."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn import linear_model

from alr.data.memo import Memo
from alr.multilabel.base import Classifier, estimator
from alr.multilabel.inputs import Matrix, dense
from alr.numerics.arrays import Singles
from alr.parameters import positive


class Prior(Classifier):
    """A baseline that scores each label by its frequency, whatever the features.

    Attributes
    ----------
    frequencies_ : ndarray of shape (n_labels,)
        The share of the labelled rows that have each label.

    Examples
    --------
    >>> Prior().fit([[0], [1]], [[1, 0], [1, 1]]).predict_proba([[7]]).tolist()
    [[1.0, 0.5]]
    """

    def _learn(self, X: Matrix, Y: Singles, memo: Memo) -> None:
        self.frequencies_ = Y.mean(axis=0)

    def _probabilities(self, X: Matrix) -> NDArray[np.floating]:
        return np.tile(self.frequencies_, (X.shape[0], 1))


@estimator
class Ridge(Classifier):
    """Ridge regression on the labels. A logistic function maps its estimates to [0, 1].

    Parameters
    ----------
    alpha : float, default=10
        The penalty on the squared weights.

    Attributes
    ----------
    coef_ : ndarray of shape (n_labels, n_features)
        The weights of the scaled features.
    intercept_ : ndarray of shape (n_labels,)
        Each label's intercept.

    Examples
    --------
    >>> Ridge(alpha=0.1).fit([[0], [1]], [[1, 0], [0, 1]]).predict([[0.9]]).tolist()
    [[0, 1]]
    """

    alpha: float = positive(10)

    def _learn(self, X: Matrix, Y: Singles, memo: Memo) -> None:
        X = dense(X[: len(Y)]).astype(np.float64)  # for the exact solver
        model = linear_model.Ridge(self.alpha).fit(X, Y)
        self.coef_, self.intercept_ = np.atleast_2d(model.coef_), model.intercept_

    def _probabilities(self, X: Matrix) -> NDArray[np.floating]:
        return expit(4 * (X @ self.coef_.T + self.intercept_ - 0.5))  # slope 1 at 0.5


@estimator
class Logistic(Classifier):
    """A logistic regression for each label. One that never or always occurs scores 0 or 1.

    Parameters
    ----------
    C : float, default=1
        The inverse of the penalty on the squared weights.

    Attributes
    ----------
    coef_ : ndarray of shape (n_labels, n_features)
        The weights of the scaled features.
    intercept_ : ndarray of shape (n_labels,)
        Each label's intercept.

    Examples
    --------
    >>> Logistic().fit([[0], [1]], [[1, 0, 0], [0, 1, 0]]).predict([[0.9]]).tolist()
    [[0, 1, 0]]
    """

    C: float = positive(1)

    def _learn(self, X: Matrix, Y: Singles, memo: Memo) -> None:
        X = X[: len(Y)].astype(np.float64)
        self.coef_ = np.zeros((Y.shape[1], X.shape[1]))
        self.intercept_ = np.where(Y.all(axis=0), np.inf, -np.inf)
        # Weighting every row by C is the same as passing C, which scikit-learn 1.10 deprecates.
        weights = np.full(len(Y), float(self.C))
        for label in np.flatnonzero(Y.any(axis=0) & ~Y.all(axis=0)):
            model = linear_model.LogisticRegression(max_iter=1000).fit(X, Y[:, label], weights)
            self.coef_[label], self.intercept_[label] = model.coef_[0], model.intercept_[0]

    def _probabilities(self, X: Matrix) -> NDArray[np.floating]:
        return expit(X @ self.coef_.T + self.intercept_)
