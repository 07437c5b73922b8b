"""The chi-square kernel. Features are held transposed, with one column for each item."""

import numpy as np

from alr.numerics.compiled import Floats, Ints, compiled

#: The mean distance is exact up to this many items, and beyond it that of a sample of this size.
MEAN_SAMPLE = 4096
_TILE = 256  # items handled at a time, which stay in the processor's cache
_TINY = 1e-70  # in a denominator, it turns 0/0 into 0; a product of four does not underflow


class ChiSquareKernel:
    """One view's kernel between the training items, called anchors, and some items.

    An anchor's row is computed on first use, and kept if it fits in `max_bytes`. No value
    depends on what was kept.
    """

    def __init__(self, anchors: Floats, items: Floats, mean: float, max_bytes: int) -> None:
        self._anchors, self._items, self._mean = anchors, items, mean
        capacity = min(anchors.shape[1], max(1, max_bytes // (8 * items.shape[1])))
        self._store = np.empty((capacity, items.shape[1]))
        self._slots = np.full(anchors.shape[1], -1)
        self._used = 0
        self._holds_all = capacity == anchors.shape[1]

    def precompute(self) -> None:
        """Compute every row now, if all of them fit."""
        if self._holds_all:
            self._locate(np.arange(len(self._store)))

    def row(self, anchor: int) -> Floats:
        """Return one anchor's kernel values with all items. They are valid until the next call."""
        slot = self._slots[anchor]
        return self._store[slot if slot >= 0 else self._locate(np.array([anchor]))[0]]

    def gram(self, rows: Ints) -> Floats:
        """Return the Gram matrix of some different anchors. The items must be the anchors."""
        if self._holds_all:
            return _gather(self._store, self._locate(rows), rows)
        matrix = np.empty((len(rows), len(rows)))
        self._fill(rows, self._anchors.take(rows, axis=1), matrix)
        return matrix

    def expand(self, rows: Ints, coefficients: Floats) -> Floats:
        """Return `coefficients @ K[rows]`, without computing a row whose coefficients are all 0."""
        sums = np.zeros((len(coefficients), self._items.shape[1]))
        support = np.flatnonzero(coefficients.any(axis=0))
        for start in range(0, len(support), len(self._store)):
            part = support[start : start + len(self._store)]
            _accumulate(self._store, self._locate(rows[part]), coefficients, part, sums)
        return sums

    def _locate(self, rows: Ints) -> Ints:
        missing = rows[self._slots[rows] < 0]
        if self._used + len(missing) > len(self._store):
            self._slots[:], self._used, missing = -1, 0, rows
        if len(missing):
            start, stop = self._used, self._used + len(missing)
            self._fill(missing, self._items, self._store[start:stop])
            self._slots[missing], self._used = np.arange(start, stop), stop
        return self._slots[rows]

    def _fill(self, rows: Ints, items: Floats, out: Floats) -> None:
        _distances(np.ascontiguousarray(self._anchors[:, rows].T), items, out)
        out *= -1 / self._mean
        np.exp(out, out=out)


def mean_distance(items: Floats) -> float:
    """Return the mean chi-square distance over all ordered pairs of items, or 1 if that is 0."""
    if (n := items.shape[1]) > MEAN_SAMPLE:
        sample = np.random.default_rng(0).choice(n, MEAN_SAMPLE, replace=False)
        items, n = items.take(sample, axis=1), MEAN_SAMPLE
    total = 0.0
    for start in range(0, n, 64):  # a band of the upper triangle at a time
        points = np.ascontiguousarray(items[:, start : start + 64].T)
        band = np.empty((len(points), n - start))
        _distances(points, np.ascontiguousarray(items[:, start:]), band)
        total += 2 * band.sum() - band[:, : len(points)].sum()
    return total / n**2 or 1.0


@compiled
def _distances(points: Floats, items: Floats, out: Floats) -> None:
    width, n = items.shape
    padded = (width + 3) // 4 * 4
    tile, point, sums = np.zeros((padded, _TILE)), np.zeros(padded), np.empty(_TILE)
    for start in range(0, n, _TILE):
        # Unsigned positions need no check for negative indices, which would stop vectorisation.
        first, count = np.uint64(start), np.uint64(min(_TILE, n - start))
        for j in range(width):
            for t in range(count):
                tile[j, t] = items[j, first + t]
        for i in range(len(points)):
            for j in range(width):
                point[j] = points[i, j]
            for t in range(count):
                sums[t] = 0.0
            for j in range(0, padded, 4):  # division is slow, so four terms share one
                a, b, c, d = point[j], point[j + 1], point[j + 2], point[j + 3]
                for t in range(count):
                    p, q = _two_terms(tile[j, t], a, tile[j + 1, t], b)
                    r, s = _two_terms(tile[j + 2, t], c, tile[j + 3, t], d)
                    sums[t] += (p * s + r * q) / (q * s)
            for t in range(count):
                out[i, first + t] = sums[t]


@compiled
def _two_terms(x: float, a: float, y: float, b: float) -> tuple[float, float]:
    """Return the numerator and denominator of (x - a)² / (x + a) + (y - b)² / (y + b)."""
    first, second = x + (a + _TINY), y + (b + _TINY)
    return (x - a) ** 2 * second + (y - b) ** 2 * first, first * second


@compiled
def _gather(store: Floats, slots: Ints, columns: Ints) -> Floats:
    matrix = np.empty((len(slots), len(columns)))
    for i in range(len(slots)):
        row = store[slots[i]]
        for j in range(len(columns)):
            matrix[i, j] = row[np.uint64(columns[j])]
    return matrix


@compiled
def _accumulate(store: Floats, slots: Ints, coefficients: Floats, part: Ints, sums: Floats) -> None:
    for i in range(len(slots)):
        row = store[slots[i]]
        for model in range(len(coefficients)):
            coefficient, total = coefficients[model, part[i]], sums[model]
            if coefficient != 0:
                for t in range(len(row)):
                    total[t] += coefficient * row[t]
