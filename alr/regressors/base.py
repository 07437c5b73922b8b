"""The scikit-learn face that all of our regressors share."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from alr.data.pool import Pool
from alr.data.seeds import Seeds
from alr.data.validation import check_features, check_same_order, with_gaps_as_nan
from alr.errors import InputError
from alr.numerics.arrays import Floats
from alr.parameters import Checked
from alr.regressors.fits import Fits, TrainingSets


class Regressor(Checked, RegressorMixin, BaseEstimator, ABC):
    """Validates, then calls the same numerical core as `fit_many`, which the benchmark calls."""

    @abstractmethod
    def fit_many(self, pool: Pool, sets: TrainingSets) -> Fits:
        """Fit afresh on each of several sets of rows, without validating anything.

        Parameters
        ----------
        pool : Pool
            The features of all rows.
        sets : TrainingSets
            Positions in the pool, and their labels.

        Returns
        -------
        Fits
            A model for each set. `self` does not change.
        """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit on rows that all have a label.

        Parameters
        ----------
        X : array-like of shape (n_labels, n_features)
            The rows.
        y : array-like of shape (n_labels,)
            Their labels.

        Returns
        -------
        Regressor
            The fitted model.
        """
        self.check_parameters()
        features, labels = self._validated(X, y)
        everything = TrainingSets.single(np.arange(len(labels)), labels.astype(np.float64))
        self.fits_ = self.fit_many(Pool(features, Seeds.of(0)), everything)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Estimate the target.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The rows.

        Returns
        -------
        ndarray of shape (n_rows,)
            The estimates.
        """
        query = self._query(X)
        return self.fits_.predict(query)[0]

    def _validated(self, X: ArrayLike, y: ArrayLike) -> tuple[Floats, NDArray[Any]]:
        check_same_order(X, y)
        known = y if y is None else with_gaps_as_nan(y)  # scikit-learn would drop a mask
        return validate_data(self, X, known, dtype=np.float64, y_numeric=True, copy=True)

    def _pool(self, given: Any, X: ArrayLike, features: Floats) -> Pool:
        """Return the pool `given` to a fit on `X`, or else one of its validated `features`."""
        if not isinstance(given, Pool):
            if hasattr(given, "columns") and hasattr(X, "columns"):
                given = validate_data(self, given, reset=False)  # which compares the names
            given = Pool(check_features(features if given is None else given), Seeds.of(0))
        if given.X.shape[1] != features.shape[1]:
            raise InputError(f"pool has {given.X.shape[1]} columns, but X has {features.shape[1]}.")
        return given

    def _query(self, X: ArrayLike) -> Pool:
        check_is_fitted(self)
        return Pool(validate_data(self, X, dtype=np.float64, reset=False), Seeds.of(0))
