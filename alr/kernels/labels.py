"""The estimators' base classes, and their labels: classes or numbers, with NaN for none."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_classifier
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils import check_array, check_consistent_length, column_or_1d, get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from alr.data.validation import check_features
from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats, Ints
from alr.parameters import Checked


def read_rows(estimator: BaseEstimator, X: ArrayLike, reset: bool = False) -> Floats:
    """Validate and return the features of rows to predict or, with `reset`, to fit."""
    if not reset:
        check_is_fitted(estimator)
    return check_features(validate_data(estimator, X, dtype=np.float64, order="C", reset=reset))


def read_training(
    estimator: BaseEstimator, X: ArrayLike, y: ArrayLike, pool: ArrayLike | None = None
) -> tuple[Floats, Flags, NDArray[Any]]:
    """Check the parameters, and return all rows, which of them have a label, and those labels.

    The rows of `pool` follow without labels, except those that `X` holds already.
    """
    estimator.check_parameters()
    rows = read_rows(estimator, X, reset=True)
    if y is None:
        raise InputError("fit requires y to be passed, but the target y is None.")
    labelled, labels = known_labels(estimator, y)
    check_consistent_length(rows, labelled)
    if pool is not None:
        others = check_features(validate_data(estimator, pool, dtype=np.float64, reset=False))
        others = others[~np.isin(_as_bytes(others), _as_bytes(rows))]
        rows, labelled = np.vstack([rows, others]), np.pad(labelled, (0, len(others)))
    return rows, labelled, labels


def read_labelled(estimator: BaseEstimator, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Any]:
    """Return the rows and labels for a method that refuses a row without a label."""
    rows, labelled, labels = read_training(estimator, X, y)
    if not labelled.all():
        raise InputError(
            f"y is NaN at row {labelled.argmin()}, and {type(estimator).__name__} cannot use "
            "unlabelled rows. Leave them out, or use TailClassifier or LapRLS."
        )
    return rows, labels


def known_labels(estimator: BaseEstimator, y: Any) -> tuple[Flags, NDArray[Any]]:
    """Return which rows have a label, and those labels."""
    if isinstance(y, list | tuple) and np.asarray(y).dtype.kind == "U":
        y = np.array(y, object)  # or NumPy would make a class named "nan"
    dtype = None if is_classifier(estimator) else np.float64
    values = check_array(y, dtype=dtype, ensure_2d=False, ensure_all_finite=False, input_name="y")
    if not get_tags(estimator).target_tags.multi_output:
        values = column_or_1d(values, warn=True)
    missing = pd.isna(values).reshape(len(values), -1)
    labelled = ~missing.all(axis=1)
    if not labelled.any():
        raise InputError("No row has a label: y is NaN throughout.")
    if (partial := labelled & missing.any(axis=1)).any():
        raise InputError(f"Row {partial.argmax()} of y has some of its targets, but not all.")
    known = values[labelled]
    if known.dtype == object:
        known = pd.Series(known, dtype=object).infer_objects().to_numpy()
    return labelled, check_array(known, dtype=None, ensure_2d=False, input_name="y")


def _as_bytes(rows: Floats) -> NDArray[np.void]:
    return np.ascontiguousarray(rows + 0.0).view(f"V{8 * rows.shape[1]}").ravel()  # -0.0 is 0.0


class BaseClassifier(Checked, ClassifierMixin, BaseEstimator):
    """A classifier that predicts the class with the highest of `_scores`."""

    def decision_function(self, X: ArrayLike) -> Floats:
        """Score each row for each class.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.

        Returns
        -------
        ndarray of shape (n_rows, n_classes) or (n_rows,)
            The scores, in the order of `classes_`. With two classes, it is the second one's score
            less the first one's.
        """
        scores = self._scores(read_rows(self, X))
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Predict each row's class.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.

        Returns
        -------
        ndarray of shape (n_rows,)
            The class of highest score.
        """
        return self._from_scores(self._scores(read_rows(self, X)))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the accuracy on the rows that have a label.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.
        y : array-like of shape (n_rows,)
            The true classes, with NaN or None where a row has none.
        sample_weight : array-like of shape (n_rows,), optional
            Each row's weight.

        Returns
        -------
        float
            The share of correct predictions.
        """
        return _score(self, accuracy_score, X, y, sample_weight)

    def _scores(self, X: Floats) -> Floats:
        raise NotImplementedError

    def _from_scores(self, scores: Floats) -> NDArray[Any]:
        return self.classes_[scores.argmax(axis=1)]

    def _encode(self, labels: NDArray[Any]) -> Ints:
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError(f"The labels hold one class only ({labels[0]}); two are needed.")
        return codes.astype(np.int64)


class BaseRegressor(Checked, RegressorMixin, BaseEstimator):
    """A regressor that validates new rows and passes them to `_estimate`, or its `function_`."""

    def predict(self, X: ArrayLike) -> Floats:
        """Estimate each row's target.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.

        Returns
        -------
        ndarray of shape (n_rows,) or (n_rows, n_targets)
            The estimates. Only estimators that take several targets return columns.
        """
        return self._estimate(read_rows(self, X))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return R² on the rows that have a label.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.
        y : array-like of shape (n_rows,) or (n_rows, n_targets)
            The true values, with NaN where a row has none.
        sample_weight : array-like of shape (n_rows,), optional
            Each row's weight.

        Returns
        -------
        float
            The coefficient of determination, averaged over the targets.
        """
        return _score(self, r2_score, X, y, sample_weight)

    def _estimate(self, X: Floats) -> Floats:
        return self.function_(X)


class VectorRegressor(BaseRegressor):
    """A regressor for one target or several, which standardises them for its gradient steps."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def _scores(self, X: Floats) -> Floats:
        raise NotImplementedError

    def _standardised(self, labels: Floats) -> Floats:
        """Centre the targets, and divide all by one number, which keeps their relative weight."""
        self.mean_ = labels.mean(axis=0)
        self.scale_ = float(np.std(labels - self.mean_)) or 1.0
        return ((labels - self.mean_) / self.scale_).reshape(len(labels), -1)

    def _estimate(self, X: Floats) -> Floats:
        return self._from_scores(self._scores(X))

    def _from_scores(self, scores: Floats) -> Floats:
        return self.mean_ + self.scale_ * scores.reshape(len(scores), *self.mean_.shape)


def _score(estimator: Any, metric: Any, X: ArrayLike, y: ArrayLike, weights: Any) -> float:
    labelled, labels = known_labels(estimator, y)
    estimates = estimator.predict(X)
    check_consistent_length(estimates, labelled)
    weights = None if weights is None else np.asarray(weights)[labelled]
    return float(metric(labels, estimates[labelled], sample_weight=weights))
