"""Regression trees, grown until each leaf is pure or its rows are alike.

A tree is a row of nodes, each with a column, a value and its left child, which the right one
follows. The value is an inner node's threshold and a leaf's mean. A leaf's child is 0.
"""

import numpy as np

from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import TIE

NODE = np.dtype([("value", np.float64), ("column", np.uint32), ("child", np.uint32)])
Nodes = np.ndarray


def grow(X: Floats, y: Floats, counts: Ints, random: np.random.Generator) -> Nodes:
    """Grow a tree for each row of `counts`, which says how often its sample has each row of `X`."""
    columns = np.ascontiguousarray(X.T)
    trees = np.zeros((len(counts), 2 * np.count_nonzero(counts, axis=1).max()), NODE)
    _grow(columns, np.argsort(columns, kind="stable"), y, counts, random, trees)
    return trees


@compiled
def add_estimates(trees: Nodes, X: Floats, totals: Floats) -> None:
    """Add every tree's estimate for each row.

    All rows go down a level together, so that the processor need not wait for each step.
    """
    nodes, moving = np.empty(len(X), np.uint32), np.empty(len(X), np.uint32)
    for tree in trees:
        for row in range(len(X)):
            nodes[row], moving[row] = 0, row
        count = len(X) if tree[0]["child"] else 0
        while count:
            before, count = count, 0
            for row in moving[:before]:
                node = tree[nodes[row]]
                nodes[row] = node["child"] + np.uint32(X[row, node["column"]] > node["value"])
                moving[np.uint32(count)] = row
                count += tree[nodes[row]]["child"] > 0
        for row in range(len(X)):
            totals[row] += tree[nodes[row]]["value"]


@compiled
def _grow(
    columns: Floats, order: Ints, y: Floats, counts: Ints, random: np.random.Generator, trees: Nodes
) -> None:
    """Fill `trees`, breadth first.

    `rows` has a line for each column, with the sample sorted by that column. A node owns the same
    span of every line.
    """
    rows, buffer = np.empty(order.shape, np.int64), np.empty(len(y), np.int64)
    starts, stops = np.zeros(trees.shape[1], np.int64), np.zeros(trees.shape[1], np.int64)
    for index in range(len(trees)):
        tree, weights, size = trees[index], counts[index], 0
        for j in range(len(order)):
            size = 0
            for row in order[j]:
                rows[j, size] = row
                size += weights[row] > 0
        stops[0], n_nodes = size, 1
        for at in range(len(tree)):
            if at == n_nodes:
                break
            start, stop = starts[at], stops[at]
            column, split, value = _best_split(columns, rows, start, stop, y, weights, random)
            tree[at]["value"] = value
            if column >= 0:
                tree[at]["column"], tree[at]["child"] = column, n_nodes
                _partition(rows, start, stop, columns[column], value, buffer)
                starts[n_nodes], stops[n_nodes] = start, split
                starts[n_nodes + 1], stops[n_nodes + 1] = split, stop
                n_nodes += 2


@compiled
def _best_split(
    columns: Floats,
    rows: Ints,
    start: int,
    stop: int,
    y: Floats,
    weights: Ints,
    random: np.random.Generator,
) -> tuple[int, int, float]:
    """Return the column, position and threshold of least squared error, or else -1 and the mean.

    Small nodes have many equally good splits, and each of those is as likely to be taken.
    """
    first, n_rows, offset, pure = y[rows[0, start]], 0, 0.0, True
    for row in rows[0, start:stop]:
        n_rows += weights[row]
        offset += weights[row] * (y[row] - first)
        pure &= y[row] == first
    mean = first + offset / n_rows
    column, split, best_gain, ties = -1, 0, -1.0, 0
    for j in range(0 if pure else len(columns)):
        n_left, left_sum = 0, 0.0
        for place in range(start + 1, stop):
            row = rows[j, place - 1]
            n_left += weights[row]
            left_sum += weights[row] * (y[row] - mean)
            gain = left_sum * left_sum / (n_left * (n_rows - n_left))
            if gain >= best_gain * (1 - TIE) and columns[j, row] < columns[j, rows[j, place]]:
                ties = 1 if gain > best_gain * (1 + TIE) else ties + 1
                if ties == 1 or random.random() * ties < 1:
                    column, split, best_gain = j, place, gain
    if column < 0:
        return column, split, mean
    below, above = columns[column, rows[column, split - 1]], columns[column, rows[column, split]]
    middle = below / 2 + above / 2
    return column, split, middle if middle < above else below


@compiled
def _partition(
    rows: Ints, start: int, stop: int, values: Floats, threshold: float, buffer: Ints
) -> None:
    """In every line, move the rows up to the threshold to the front, and keep their order."""
    for line in rows:
        front, behind = start, 0
        for row in line[start:stop]:
            line[front] = buffer[behind] = row
            goes_right = values[row] > threshold
            front += not goes_right
            behind += goes_right
        for i in range(behind):
            line[front + i] = buffer[i]
