"""Labelled rows that were entered more than once. Left out alone, each would predict its copy."""

import numpy as np
from scipy import sparse

from alr.multilabel.inputs import Matrix
from alr.numerics.arrays import Floats, Ints, Singles


def first_copies(X: Matrix, Y: Singles) -> Ints:
    """Return for each labelled row the number of its first copy, which is mostly its own.

    Equal rows are not copies if new rows may well equal them too. That is so if an unlabelled or a
    differently labelled row has their features, or if so few values would coincide by chance.

    >>> X, Y = np.random.default_rng(0).random((3, 9))[[0, 1, 0, 2, 2, 2]], np.ones((5, 2))
    >>> first_copies(X, Y).tolist()
    [0, 1, 0, 3, 4]
    """
    own, features = np.arange(len(Y)), _row_keys(X)
    _, first, record, copies = np.unique_all(features[: len(Y)] + 1j * _row_keys(Y))
    if len(first) in (1, len(Y)) or len(first) * _chance_of_equal_rows(X[first]) > 0.1:
        return own
    _, _, kind, alike = np.unique_all(features)
    return np.where(alike[kind[: len(Y)]] == copies[record], first[record], own)


def _row_keys(X: Matrix) -> Floats:
    """Return numbers that are equal only for equal rows. A matrix product would round unevenly."""
    return (X * np.random.default_rng(0).random(X.shape[1])).sum(axis=1)


def _chance_of_equal_rows(X: Matrix) -> float:
    """Return the chance that two rows agree in every column, if the columns are independent."""
    cells, (rows, width) = sparse.coo_array(X), X.shape
    values, counts = np.unique(cells.col + 1j * cells.data.astype(float), return_counts=True)
    zeros = rows - np.bincount(cells.col, minlength=width)
    pairs = np.bincount(values.real.astype(int), counts**2, width) + zeros**2
    return float(np.prod(pairs / rows**2))
