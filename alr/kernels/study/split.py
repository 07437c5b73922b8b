"""How each part of the study divides a data set into labelled, unlabelled and test rows."""

import math
from typing import NamedTuple

import numpy as np

from alr.data.seeds import Seeds
from alr.errors import InputError
from alr.kernels.study.dataset import LabelledSet
from alr.numerics.compiled import Floats, Ints


class Shares(NamedTuple):
    """Of all rows, those for testing; and of the others, those that keep their labels."""

    test: float
    labelled: float = 1.0

    def training_rows(self, rows: int) -> int:
        return rows - round(self.test * rows)

    def labelled_rows(self, rows: int) -> int:
        return max(2, math.floor(self.labelled * self.training_rows(rows) + 0.5))


PARTS = {
    "A": Shares(0.3),
    "B": Shares(0.2),
    "C": Shares(0.2),
    "D": Shares(0.2, 0.5),
    "E": Shares(0.3, 0.1),
    "F": Shares(0.3, 0.3),
}


class TrainingRows(NamedTuple):
    """Training rows in random order, of which the first `len(y)` are labelled."""

    X: Floats
    y: Floats
    classes: bool

    def first(self, labelled: int, unlabelled: int) -> "TrainingRows":
        """Return the first labelled and the first unlabelled rows, in these numbers."""
        X = np.vstack([self.X[:labelled], self.X[len(self.y) :][:unlabelled]])
        return TrainingRows(X, self.y[:labelled], self.classes)

    def padded_labels(self) -> Floats:
        """Return a label for each row, NaN where there is none."""
        gap = np.full((len(self.X) - len(self.y), *self.y.shape[1:]), np.nan)
        return np.concatenate([self.y, gap])

    def error(self, estimates: Floats, truth: Floats) -> float:
        """Return the percentage of wrong classes, or the RMSE."""
        if self.classes:
            return 100 * float(np.mean(estimates != truth))
        return float(np.sqrt(np.mean((estimates - truth) ** 2)))

    def constant(self) -> Floats:
        """Return the commonest class, or the mean."""
        value = np.bincount(self.y.astype(int)).argmax() if self.classes else self.y.mean(0)
        return np.asarray(value)


class Split(NamedTuple):
    """Features are scaled by the training rows' ranges alone."""

    training: TrainingRows
    test_X: Floats
    test_y: Floats


def draw_split(dataset: LabelledSet, part: str, seeds: Seeds) -> Split:
    """Return the split that all methods of a part share."""
    shares, rows, y = PARTS[part], len(dataset.y), dataset.y
    if dataset.classes:
        y = np.unique(y, return_inverse=True)[1].astype(float)
    elif part == "C":  # the published table's scale; it changes no prediction
        y = 100 * (y - y.min()) / np.ptp(y)
    for attempt in range(100):
        order = seeds.stream(f"split {part}", attempt).permutation(rows)
        training, test = np.split(order, [shares.training_rows(rows)])
        labelled = np.arange(len(training)) < shares.labelled_rows(rows)
        if dataset.classes and shares.labelled < 1:
            ranks = _shares_of_class(y[training]).argsort(kind="stable").argsort()
            labelled = ranks < labelled.sum()
        if not dataset.classes or np.ptp(y[training[labelled]]):
            break
    else:
        raise InputError(f"The labelled rows of {dataset.name} hold one class only.")
    X = dataset.X if dataset.scaled else _scaled(dataset.X, training)
    known, others = training[labelled], training[~labelled]
    return Split(TrainingRows(X[np.r_[known, others]], y[known], dataset.classes), X[test], y[test])


def _shares_of_class(y: Floats) -> Floats:
    """Return, for each row, the share of its class that comes before it."""
    shares = np.empty(len(y))
    for label in np.unique(y):
        shares[y == label] = np.linspace(0, 1, np.sum(y == label), endpoint=False)
    return shares


def _scaled(X: Floats, training: Ints) -> Floats:
    """Map each column's training range to [-1, 1], and fill empty cells with its mean."""
    known = X[training]
    low, high = np.fmin.reduce(known), np.fmax.reduce(known)
    factor = np.divide(2, high - low, out=np.zeros_like(low), where=high > low)
    scaled = (X - (low + high) / 2) * factor
    if (empty := np.isnan(scaled)).any():
        counts = np.maximum((~empty[training]).sum(axis=0), 1)
        scaled = np.where(empty, np.nansum(scaled[training], axis=0) / counts, scaled)
    return scaled
