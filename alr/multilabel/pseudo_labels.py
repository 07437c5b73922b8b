"""Class-aware pseudo-labels (Xie et al., NeurIPS 2023): each label keeps its frequency."""

import numpy as np
from numpy.typing import NDArray

UNSURE = -1


def class_aware_labels(
    scores: NDArray[np.floating],
    Y: NDArray[np.floating],
    positive_share: float = 1,
    negative_share: float = 1,
) -> NDArray[np.int8]:
    """Return 1 for each label's top rows, 0 for its bottom rows, and `UNSURE` between them.

    The counts follow the frequencies in the labelled rows `Y`. In a tie, the first row is higher.

    >>> scores = np.array([[0.2, 0.9], [0.7, 0.8], [0.2, 0.7], [0.1, 0.6]])
    >>> class_aware_labels(scores, np.array([[1, 0], [0, 0]])).T.tolist()
    [[1, 1, 0, 0], [0, 0, 0, 0]]
    """
    rows, labelled = len(scores), len(Y)
    labels = np.zeros(scores.shape[::-1], np.int8)
    for label, column, seen in zip(labels, scores.T, np.count_nonzero(Y, axis=0), strict=True):
        column = np.ascontiguousarray(column)
        if (positive_share, negative_share) != (1, 1):
            negatives = _floor(negative_share * (labelled - seen) * rows / labelled)
            label[_top(column, rows - negatives)] = UNSURE
        label[_top(column, _floor(positive_share * seen * rows / labelled))] = 1
    return labels.T.copy()


def _floor(count: float) -> int:
    return int(count + 1e-9)  # 0.29 * 100 is just below 29


def _top(scores: NDArray[np.floating], count: int) -> NDArray[np.intp]:
    if count == 0:
        return np.empty(0, np.intp)
    least = np.partition(scores, -count)[-count]
    return np.concatenate([np.flatnonzero(scores > least), np.flatnonzero(scores == least)])[:count]
