"""The six measures of multi-label scores. One that no row or label defines is NaN."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import metrics

from alr.errors import InputError
from alr.multilabel.inputs import dense

Array = NDArray[Any]


def average_precision(Y: Array, scores: Array) -> float:
    """Return the label-ranking average precision of the rows that have a label."""
    _check_shapes(Y, scores)
    rows = Y.any(axis=1)
    return _unless_empty(metrics.label_ranking_average_precision_score, Y[rows], scores[rows])


def macro_auc(Y: Array, scores: Array) -> float:
    """Return the mean ROC area of the labels that have both classes."""
    labels = Y.any(axis=0) & ~Y.all(axis=0)
    return _unless_empty(metrics.roc_auc_score, Y[:, labels], scores[:, labels])


def hamming_loss(Y: Array, scores: Array) -> float:
    """Return the share of wrong cells, where a score above 0.5 predicts the label."""
    return _unless_empty(metrics.hamming_loss, Y, (scores > 0.5).astype(np.int8))


def one_error(Y: Array, scores: Array) -> float:
    """Return the share of rows whose top label is wrong. Of tied labels, the first is the top."""
    return float(1 - Y[np.arange(len(Y)), scores.argmax(axis=1)].mean())


def coverage(Y: Array, scores: Array) -> float:
    """Return how far down the ranking the last true label lies, as a share of the labels."""
    return (_unless_empty(metrics.coverage_error, Y, scores) - 1) / Y.shape[1]


def ranking_loss(Y: Array, scores: Array) -> float:
    """Return the share of true and false labels in the wrong order, in rows that have both."""
    rows = Y.any(axis=1) & ~Y.all(axis=1)
    return _unless_empty(metrics.label_ranking_loss, Y[rows], scores[rows])


LABEL_METRICS = {
    metric.__name__: metric
    for metric in (average_precision, macro_auc, hamming_loss, one_error, coverage, ranking_loss)
}


def evaluate(Y: Any, scores: Any) -> dict[str, float]:
    """Compute six measures of multi-label scores.

    Parameters
    ----------
    Y : array-like or sparse matrix of shape (n_rows, n_labels)
        The true labels, as 0 and 1. There must be at least two columns.
    scores : array-like of shape (n_rows, n_labels)
        The scores, as from `predict_proba`.

    Returns
    -------
    dict of str to float
        "average_precision" and "macro_auc", where higher is better, and "hamming_loss",
        "one_error", "coverage" and "ranking_loss", where lower is better. A measure that no row or
        label defines is NaN.

    Examples
    --------
    >>> found = evaluate([[1, 0, 0], [0, 1, 1]], [[0.9, 0.2, 0.1], [0.8, 0.6, 0.3]])
    >>> round(found["average_precision"], 3), found["one_error"]
    (0.792, 0.5)
    """
    Y, scores = np.asarray(dense(Y)), np.asarray(scores)
    _check_shapes(Y, scores)
    if not ((Y == 0) | (Y == 1)).all() or not np.isfinite(scores).all():
        raise InputError("The true labels must all be 0 or 1, and the scores finite.")
    truth = Y.astype(np.int8)
    return {name: metric(truth, scores) for name, metric in LABEL_METRICS.items()}


def _check_shapes(Y: Array, scores: Array) -> None:
    if Y.shape != scores.shape or Y.ndim != 2 or len(Y) < 1 or Y.shape[1] < 2:
        raise InputError(
            "Labels and scores must have one shape, with a column for each of at least 2 labels, "
            f"but their shapes are {Y.shape} and {scores.shape}."
        )


def _unless_empty(metric: Callable[[Array, Array], Any], Y: Array, scores: Array) -> float:
    return float(metric(Y, scores)) if Y.size else np.nan
