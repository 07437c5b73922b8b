"""The rows that a sampler chooses from or a model predicts, and what is known of their labels."""

from collections.abc import Callable, Hashable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alr.data.censoring import Range
from alr.data.memo import Memo, Value
from alr.data.scaling import two_valued
from alr.data.seeds import Seeds
from alr.numerics.arrays import Flags, Floats, Ints

BLOCK_ROWS = 4096


class Pool:
    """Validated features, with the random streams and the cache that go with them.

    It holds no labels, so a sampler that is given a pool cannot peek at any.

    Parameters
    ----------
    X : ndarray of shape (n_rows, n_features)
        Finite numbers.
    seeds : Seeds
        The root of the random streams.
    indicators : ndarray of bool, of shape (n_features,), default=None
        Which columns say yes or no. By default, those with two values.
    eligible : ndarray of bool, of shape (n_rows,), default=None
        The rows that a sampler with `honours_eligible` may choose. By default, all.

    Examples
    --------
    >>> pool = Pool(np.array([[3.0, 4.0], [0.0, 1.0]]), Seeds.of(0))
    >>> pool.shared("norms", lambda: np.linalg.norm(pool.X, axis=1))
    array([5., 1.])
    """

    #: What a regressor may spend on values that it keeps for these rows.
    cache_bytes = 2**26

    def __init__(
        self,
        X: Floats,
        seeds: Seeds,
        indicators: Flags | None = None,
        eligible: Flags | None = None,
    ) -> None:
        self.X = np.require(X, np.float64, ["C", "W"])  # one layout, so kernels compile once
        self.seeds = seeds
        self._indicators = indicators
        self.eligible = eligible
        self.memo = Memo()
        self._name: Hashable = None
        self._lent: tuple[object, Pool] | None = None

    def __len__(self) -> int:
        return len(self.X)

    @cached_property
    def columns(self) -> Floats:
        """`X` transposed, the layout in which loops over rows vectorise."""
        return np.ascontiguousarray(self.X.T)

    @property
    def indicators(self) -> Flags:
        """Which columns say yes or no: as the encoder knew or, in a bare array, by their values."""
        if self._indicators is None:
            self._indicators = two_valued(self.X)
        return self._indicators

    def by_block(self, compute: "Callable[[Pool], Floats]") -> Floats:
        """Compute a number for each row, in blocks whose temporaries stay in the cache.

        Parameters
        ----------
        compute : callable
            It takes a pool of some of the rows, and gives a number for each.

        Returns
        -------
        ndarray of shape (n_rows,)
            The blocks' numbers, end to end.
        """
        if len(self) <= BLOCK_ROWS:
            return compute(self)
        return np.concatenate([compute(block) for block in self._blocks])

    @cached_property
    def _blocks(self) -> "list[Pool]":
        starts = range(0, len(self), BLOCK_ROWS)
        blocks = [Pool(self.X[start : start + BLOCK_ROWS], self.seeds) for start in starts]
        for block in blocks:
            block.cache_bytes = self.cache_bytes // len(blocks)
        return blocks

    def shared(self, key: Hashable, compute: Callable[[], Value], keep: bool = True) -> Value:
        """Compute a step once for all the methods that reach this call.

        Parameters
        ----------
        key : hashable
            All that the step depends on besides the pool. It is compared only with the keys given
            for the same `def` or `lambda`, so methods share a step by calling one function.
        compute : callable
            It gives the value.
        keep : bool, default=True
            If false, a value that another method has left is used, but none is left for others.

        Returns
        -------
        object
            The value, which callers must not change.
        """
        return self.memo.shared((self._name, key), compute, keep)

    def derived(self, X: Floats, name: Hashable) -> "Pool":
        """Make a pool of a projection or a part of this one.

        Parameters
        ----------
        X : ndarray of shape (n_new_rows, n_new_features)
            Its features.
        name : hashable
            What tells its steps from those of other derived pools.

        Returns
        -------
        Pool
            Its shared steps are timed with this one's.
        """
        pool = Pool(X, self.seeds)
        pool.memo, pool._name = self.memo, (self._name, name)
        return pool

    def restricted_to(self, eligible: Flags) -> "Pool":
        """Let only some of the rows be chosen.

        Parameters
        ----------
        eligible : ndarray of bool, of shape (n_rows,)
            Which ones.

        Returns
        -------
        Pool
            The same rows with the same cache, so no shared step may depend on `eligible`.
        """
        pool = copy(self)
        pool.eligible, pool._lent = eligible, None
        return pool

    def private_to(self, owner: object) -> "Pool":
        """Lend the same rows with a cache of their own.

        Parameters
        ----------
        owner : object
            The only one to see the cached steps.

        Returns
        -------
        Pool
            Its steps last until another owner asks.
        """
        if self._lent is None or self._lent[0] is not owner:
            if self._lent:
                self._lent[1].clear()
            self._lent = owner, Pool(self.X, self.seeds, self._indicators, self.eligible)
        return self._lent[1]

    def clear(self) -> None:
        """Free the shared steps now."""
        self.memo.clear()
        if self._lent:
            self._lent[1].clear()


@dataclass(frozen=True, eq=False)
class Labels:
    """The labelled rows of a pool, as positions in it, and their values.

    Parameters
    ----------
    rows : ndarray of int, of shape (n_labels,)
        The positions.
    values : ndarray of shape (n_labels,)
        The labels.
    sides : ndarray of int, of shape (n_labels,), default=None
        -1 where the true value is below its label, 1 where it is above, and otherwise 0.
    target_range : (low, high), default=None
        The values that the target can have, if the user has stated them.

    Examples
    --------
    >>> Labels.of(np.array([np.nan, 7.0, np.nan])).rows
    array([1])
    """

    rows: Ints
    values: Floats
    sides: Ints | None = None
    target_range: Range | None = None

    def __iter__(self) -> Iterator[NDArray[Any]]:
        """Unpack into the rows and their values."""
        return iter((self.rows, self.values))

    @classmethod
    def of(
        cls, y: Floats, sides: Ints | None = None, target_range: Range | None = None
    ) -> "Labels":
        """Find the labels in a vector.

        Parameters
        ----------
        y : ndarray of shape (n_rows,)
            NaN where a row has no label.
        sides : ndarray of int, of shape (n_rows,), default=None
            Which labels are limits, and on which side.
        target_range : (low, high), default=None
            The values that the target can have.

        Returns
        -------
        Labels
            Those of the other rows.
        """
        rows = np.flatnonzero(~np.isnan(y))
        return cls(rows, y[rows], None if sides is None else sides[rows], target_range)

    def extended(self, rows: Ints, values: Floats) -> "Labels":
        """Add further labels.

        Parameters
        ----------
        rows, values : ndarray of shape (n_new,)
            Their positions and values.

        Returns
        -------
        Labels
            The old ones, then the new.
        """
        sides = None if self.sides is None else np.pad(self.sides, (0, len(rows)))
        rows, values = np.concatenate([self.rows, rows]), np.concatenate([self.values, values])
        return Labels(rows, values, sides, self.target_range)

    def as_vector(self, n_rows: int) -> Floats:
        """Spread the labels over all rows.

        Parameters
        ----------
        n_rows : int
            The size of the pool.

        Returns
        -------
        ndarray of shape (n_rows,)
            NaN where a row has no label.
        """
        y = np.full(n_rows, np.nan)
        y[self.rows] = self.values
        return y


NO_LABELS = Labels(np.empty(0, np.int64), np.empty(0))
