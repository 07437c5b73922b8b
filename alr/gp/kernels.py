"""Covariance functions, which compose by `+` and `*`.

A kernel reads one form of the rows, named by `on`. Its parameters are numbers, or else arrays with
an entry for each of several draws. Results then have the draws as their first axis.

>>> rows = {"transformed": np.array([[0.0], [1.0]])}
>>> (Constant(1.0) + Linear(2.0) + Cauchy(4.0, length=1.0))(rows, rows)
array([[5., 3.],
       [3., 7.]])
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from alr.data.replicates import conditions
from alr.gp.batches import Batch
from alr.numerics.compiled import Flags, Floats, Ints

#: The same rows in several forms, such as "transformed" and "whitened".
Rows = Mapping[str, Floats]
Parameter = float | Floats
MOST_STACKED = 100  # columns, up to which one product for all draws is worth its memory
#: A cusp is rounded off over this distance, or the root would magnify a square's rounding error.
CUSP = 1e-5
_BLOCK_COLUMNS = 256


class Kernel(Batch, ABC):
    """A covariance function. A subclass is a dataclass that writes `__call__` and `diagonal`."""

    @abstractmethod
    def __call__(self, these: Rows, those: Rows) -> Floats:
        """Return a new array of covariances, of shape ([n_draws,] n_these, n_those)."""

    @abstractmethod
    def diagonal(self, rows: Rows) -> Floats:
        """Return the rows' variances, in a shape that broadcasts to ([n_draws,] n_rows)."""

    def weighted_sum(self, weights: Floats, these: Rows, those: Rows) -> Floats:
        """Sum the covariances over `these`, with `weights` of shape ([n_draws,] n_these)."""
        return (weights[..., None, :] @ self(these, those))[..., 0, :]

    def add_draws(
        self, total: Floats, left: Floats, right: Floats, these: Rows, those: Rows
    ) -> None:
        """Add each draw's covariances to `total`, scaled by its row of `left` and of `right`."""
        for draw in range(len(left)):  # one at a time, to stay in the processor's cache
            (covariances,) = self[draw : draw + 1](these, those)
            covariances *= left[draw, :, None]
            covariances *= right[draw]
            total += covariances

    def __add__(self, other: "Kernel") -> "Kernel":
        return Sum(self, other)

    def __mul__(self, other: "Kernel") -> "Kernel":
        return Product(self, other)


@dataclass
class Sum(Kernel):
    """The covariance of the sum of two independent processes."""

    left: Kernel
    right: Kernel

    def __call__(self, these: Rows, those: Rows) -> Floats:
        left, right = self.left(these, those), self.right(these, those)
        return np.add(left, right, out=left if left.shape == right.shape else None)

    def diagonal(self, rows: Rows) -> Floats:
        return self.left.diagonal(rows) + self.right.diagonal(rows)

    def weighted_sum(self, weights: Floats, these: Rows, those: Rows) -> Floats:
        left = self.left.weighted_sum(weights, these, those)
        return left + self.right.weighted_sum(weights, these, those)

    def add_draws(
        self, total: Floats, left: Floats, right: Floats, these: Rows, those: Rows
    ) -> None:
        for term in (self.left, self.right):
            term.add_draws(total, left, right, these, those)


@dataclass
class Product(Kernel):
    """The covariance of the product of two independent processes."""

    left: Kernel
    right: Kernel

    def __call__(self, these: Rows, those: Rows) -> Floats:
        return self.left(these, those) * self.right(these, those)

    def diagonal(self, rows: Rows) -> Floats:
        return self.left.diagonal(rows) * self.right.diagonal(rows)


@dataclass
class Constant(Kernel):
    """An unknown offset that all rows share."""

    variance: Parameter

    def __call__(self, these: Rows, those: Rows) -> Floats:
        shape = (len(next(iter(rows.values()))) for rows in (these, those))
        return np.multiply.outer(self.variance, np.broadcast_to(1.0, tuple(shape)))

    def diagonal(self, rows: Rows) -> Floats:
        return per_draw(self.variance)


@dataclass
class Linear(Kernel):
    """A hyperplane through the origin: `variance` times the mean product of the columns.

    `relevances` weight that mean, and sum to 1. By default they are equal.
    """

    variance: Parameter
    relevances: Floats | None = None
    on: str = "transformed"

    def __call__(self, these: Rows, those: Rows) -> Floats:
        return _by_columns(weighted_products, these[self.on], those[self.on], self._weights(these))

    def diagonal(self, rows: Rows) -> Floats:
        return self._weights(rows) @ rows[self.on].T ** 2

    def weighted_sum(self, weights: Floats, these: Rows, those: Rows) -> Floats:
        slopes = self._weights(these) * (weights @ these[self.on])
        return slopes @ those[self.on].T

    def add_draws(
        self, total: Floats, left: Floats, right: Floats, these: Rows, those: Rows
    ) -> None:
        if these[self.on].shape[1] > MOST_STACKED:
            return super().add_draws(total, left, right, these, those)
        mixed = (these[self.on] * self._weights(these)[:, None]) * left[:, :, None]
        total += np.hstack([*mixed]) @ np.hstack([*(those[self.on] * right[:, :, None])]).T

    def _weights(self, rows: Rows) -> Floats:
        return per_draw(self.variance) * column_weights(self.relevances, rows[self.on])


@dataclass
class Cauchy(Kernel):
    """`variance / (1 + r^2)`, where r is the root mean square difference over `length`.

    This is the rational quadratic kernel with alpha = 1. Where `rough`, r takes the place of r^2,
    and the process can follow a step. `relevances` are as for `Linear`.
    """

    variance: Parameter
    length: Parameter = 1.0
    rough: Parameter = False
    relevances: Floats | None = None
    on: str = "transformed"

    def __call__(self, these: Rows, those: Rows) -> Floats:
        weights = column_weights(self.relevances, these[self.on]) / per_draw(self.length) ** 2
        denominators = _by_columns(
            weighted_squared_distances, these[self.on], those[self.on], weights, plus=1.0
        )
        if (rough := np.asarray(self.rough, bool)).any():
            denominators[rough] = 1 - CUSP + np.sqrt((denominators[rough] - 1).clip(0) + CUSP**2)
        return np.divide(per_draw(self.variance)[..., None], denominators, out=denominators)

    def diagonal(self, rows: Rows) -> Floats:
        return per_draw(self.variance)


@dataclass
class SameCondition(Kernel):
    """An error that rows with equal features share, and no others: the nugget of kriging."""

    variance: Parameter
    on: str = "transformed"

    def __call__(self, these: Rows, those: Rows) -> Floats:
        numbers = conditions(np.vstack([these[self.on], those[self.on]]))
        left, right = np.split(numbers, [len(these[self.on])])
        return np.multiply.outer(self.variance, left[:, None] == right)

    def diagonal(self, rows: Rows) -> Floats:
        return per_draw(self.variance)


def rows_at(rows: Rows, which: Ints | Flags) -> Rows:
    """Keep some rows, in all of their forms."""
    return {name: form[which] for name, form in rows.items()}


def per_draw(parameter: Parameter) -> Floats:
    """Give a parameter a last axis, so that it broadcasts over rows or columns."""
    return np.asarray(parameter)[..., None]


def column_weights(relevances: Floats | None, X: Floats) -> Floats:
    """Return the relevances or, without any, equal weights that sum to 1."""
    return np.full(X.shape[1], 1 / X.shape[1]) if relevances is None else relevances


def _by_columns(
    term: Callable[..., Floats], A: Floats, B: Floats, weights: Floats, **once: float
) -> Floats:
    """Add up a term over blocks of columns, since it copies `A` for each draw."""
    first, *others = (slice(at, at + _BLOCK_COLUMNS) for at in range(0, A.shape[1], _BLOCK_COLUMNS))
    total = term(A[:, first], B[:, first], weights[..., first], **once)
    for some in others:
        total += term(A[:, some], B[:, some], weights[..., some])
    return total


def weighted_products(A: Floats, B: Floats, weights: Floats) -> Floats:
    """Return the weighted inner products, of shape ([n_draws,] len(A), len(B))."""
    left = weights[..., None, :] * A
    return (left.reshape(-1, A.shape[1]) @ B.T).reshape(*left.shape[:-1], len(B))


def weighted_squared_distances(A: Floats, B: Floats, weights: Floats, plus: float = 0.0) -> Floats:
    """Return the weighted squared distances, of shape ([n_draws,] len(A), len(B)).

    One matrix product serves all draws, and adds `plus` for free. Rounding can leave a distance
    slightly below 0.
    """
    squares = plus + weights @ A.T**2
    left = np.concatenate([-2 * weights[..., None, :] * A, squares[..., None]], axis=-1)
    distances = left.reshape(-1, left.shape[-1]) @ np.vstack([B.T, np.ones(len(B))])
    distances = distances.reshape(*squares.shape, len(B))
    distances += (weights @ B.T**2)[..., None, :]
    return distances
