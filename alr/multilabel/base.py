"""What all the multi-label classifiers share: scikit-learn's interface around a numerical core."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import Any, Self, TypeVar, dataclass_transform

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from alr.data.memo import Memo
from alr.data.validation import check_same_order
from alr.errors import InputError
from alr.multilabel import archive
from alr.multilabel.inputs import (
    Matrix,
    check_dimensions,
    check_finite,
    check_label_matrix,
    column_ranges,
    dense,
    is_mostly_zero,
    label_count,
    scaled,
    text_columns,
)
from alr.multilabel.metrics import average_precision
from alr.numerics.arrays import Singles
from alr.parameters import Checked

INFERENCE_ROWS = 512  # predicted at a time, which bounds the memory and suits the processor's cache

_FLOATS = [np.float64, np.float32]  # features of any other type become the first
_CSR_PARTS = ("data", "indices", "indptr", "shape")  # as which a sparse array is saved

Class = TypeVar("Class", bound=type)
Arrays = dict[str, NDArray[Any]]


@dataclass_transform(kw_only_default=True, eq_default=False)
def estimator(cls: Class) -> Class:
    """Write the constructor, which only stores the parameters, as scikit-learn wants it."""
    decorate: Callable[[Any], Any] = dataclass(kw_only=True, eq=False, repr=False)
    return decorate(cls)


@estimator
class Classifier(Checked, ClassifierMixin, BaseEstimator):
    """The base class of the multi-label classifiers.

    A subclass defines `_learn` and `_probabilities`, and keeps its fitted state as arrays.
    """

    def fit(self, X: Any, Y: Any) -> Self:
        """Learn from labelled and unlabelled rows.

        Parameters
        ----------
        X : array-like or sparse matrix of shape (n_rows, n_features)
            The features. Each column is scaled to [0, 1] on these rows.
        Y : array-like or sparse matrix of shape (n_rows, n_labels)
            1 where a row has a label and 0 where it has not. An unlabelled row is NaN throughout.

        Returns
        -------
        Self
            The fitted classifier. Its `classes_` are the labels' positions, and its `ranges_`, of
            shape (2, n_features), each column's least and greatest value.
        """
        return self.fit_sharing(X, Y, Memo())

    def fit_sharing(self, X: Any, Y: Any, memo: Memo) -> Self:
        """Fit, and share steps such as the warm-up with other classifiers of the same data.

        Parameters
        ----------
        X, Y : array-like or sparse matrix
            The features and labels, as in `fit`.
        memo : Memo
            The cache that holds the shared steps.

        Returns
        -------
        Self
            The fitted classifier.
        """
        self.check_parameters()
        self.__dict__.pop("classes_", None)  # a fit that fails leaves no half of a model
        features = self._checked(X, reset=True)
        rows, width = features.shape
        check_dimensions(rows, width, label_count(Y, rows))  # before a sparse Y is made dense
        check_same_order(X, Y, "Y")
        labels, known = check_label_matrix(Y, rows)
        self.ranges_ = column_ranges(features)
        features = scaled(features, self.ranges_)[np.argsort(~known, kind="stable")]
        self.sparse_ = np.array(is_mostly_zero(features))
        self._learn(self._in_fitted_form(features), labels, memo)
        self.classes_ = np.arange(labels.shape[1])
        return self

    def predict_proba(self, X: Any) -> Singles:
        """Score each label for each row.

        Parameters
        ----------
        X : array-like or sparse matrix of shape (n_rows, n_features)
            The features.

        Returns
        -------
        ndarray of shape (n_rows, n_labels)
            Scores from 0 to 1, in single precision.
        """
        check_is_fitted(self)
        features = self._checked(X, reset=False)
        scores = np.empty((features.shape[0], len(self.classes_)), np.float32)
        for start in range(0, len(scores), INFERENCE_ROWS):
            block = slice(start, start + INFERENCE_ROWS)
            with np.errstate(over="ignore", invalid="ignore"):
                rows = self._in_fitted_form(scaled(features[block], self.ranges_))
                _check_no_overflow(rows, start)
                scores[block] = self._probabilities(rows)
                _check_no_overflow(scores[block], start)
        return scores

    def predict(self, X: Any) -> NDArray[np.int8]:
        """Predict each row's labels.

        Parameters
        ----------
        X : array-like or sparse matrix of shape (n_rows, n_features)
            The features.

        Returns
        -------
        ndarray of shape (n_rows, n_labels)
            1 for each label whose score is above 0.5, and otherwise 0.
        """
        return (self.predict_proba(X) > 0.5).astype(np.int8)

    def score(self, X: Any, Y: Any) -> float:
        """Return the label-ranking average precision on the rows that are labelled.

        Parameters
        ----------
        X : array-like or sparse matrix of shape (n_rows, n_features)
            The features.
        Y : array-like or sparse matrix of shape (n_rows, n_labels)
            The true labels, as in `fit`.

        Returns
        -------
        float
            The precision, from 0 to 1. Rows that have no true label do not count.
        """
        check_same_order(X, Y, "Y")
        scores = self.predict_proba(X)
        labels, known = check_label_matrix(Y, len(scores))
        return average_precision(labels, scores[known])

    def save(self, path: str | PathLike[str]) -> None:
        """Write the fitted model for `alr.multilabel.load`, as arrays and JSON with no pickle.

        Parameters
        ----------
        path : str or path-like
            The file, which is in NumPy's .npz format. It is written whole or not at all.
        """
        check_is_fitted(self)
        archive.save(path, type(self), self.get_params(), self._state())

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.classifier_tags.multi_label = True
        tags.target_tags.multi_output, tags.target_tags.single_output = True, False
        return tags

    def _learn(self, X: Matrix, Y: Singles, memo: Memo) -> None:
        """Fit to scaled rows. Those with labels come first, and `Y` has a row for each of them."""
        raise NotImplementedError

    def _probabilities(self, X: Matrix) -> NDArray[np.floating]:
        raise NotImplementedError

    def _state(self) -> Arrays:
        state = {}
        for name, value in vars(self).items():
            if name.endswith("_") and isinstance(value, np.ndarray):
                state[name] = value.astype(str) if value.dtype == object else value
            elif sparse.issparse(value):
                state |= {f"{name}.{part}": np.array(getattr(value, part)) for part in _CSR_PARTS}
        return state

    def _restore(self, state: Arrays) -> None:
        for name, array in state.items():
            if name.endswith("_") and not name.startswith("_"):
                setattr(self, name, array.astype(object) if array.dtype.kind == "U" else array)
            elif name.endswith("_.indptr") and not name.startswith("_"):
                name = name.removesuffix(".indptr")
                *parts, shape = (state[f"{name}.{part}"] for part in _CSR_PARTS)
                rows = sparse.csr_array(tuple(parts), shape=tuple(shape))
                rows.check_format()  # products do not check their indices
                setattr(self, name, rows)
        self.n_features_in_ = self.ranges_.shape[1]

    def _checked(self, X: Any, reset: bool) -> Matrix:
        try:
            features = validate_data(
                self, X, reset=reset, accept_sparse="csr", dtype=_FLOATS, ensure_all_finite=False
            )
        except (TypeError, ValueError) as error:
            raise InputError(f"X cannot be used: {error}{text_columns(X)}") from None
        check_finite(features)
        return features

    def _in_fitted_form(self, X: Matrix) -> Matrix:
        return sparse.csr_array(X) if self.sparse_ else np.ascontiguousarray(dense(X))


def _check_no_overflow(block: Matrix, first_row: int) -> None:
    if (failed := ~np.isfinite(block.sum(axis=1, dtype=np.float64))).any():
        raise InputError(
            f"The scores of row {first_row + failed.argmax()} overflow: its features lie far "
            "outside those of the training rows."
        )
