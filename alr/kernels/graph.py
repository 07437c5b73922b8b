"""The graph that joins each row to its nearest neighbours."""

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from alr.numerics.arrays import Floats


def laplacian(X: Floats, neighbours: int, heat: float | None) -> sparse.csr_array:
    """Return the graph Laplacian of the symmetric nearest-neighbour graph.

    Two rows are joined if either is among the other's `neighbours`, with the weight
    exp(-distance² / heat).

    Without `heat`, it is the square of the mean distance to the last neighbour.

    >>> laplacian(np.array([[0.0], [1.0], [3.0]]), 1, heat=4).toarray().round(2).tolist()
    [[0.78, -0.78, 0.0], [-0.78, 1.15, -0.37], [0.0, -0.37, 0.37]]
    """
    rows, count = len(X), min(neighbours, len(X) - 1)
    if not count:
        return sparse.csr_array((rows, rows))
    # A tree pays only when there are many rows for each dimension.
    algorithm = "kd_tree" if rows > 100 * 2 ** X.shape[1] else "brute"
    search = NearestNeighbors(n_neighbors=count, algorithm=algorithm).fit(X - X.mean(axis=0))
    distances, nearest = search.kneighbors()
    heat = heat or distances[:, -1].mean() ** 2 or 1.0
    parts = np.exp(-(distances.ravel() ** 2) / heat), nearest.ravel(), np.arange(rows + 1) * count
    weights = sparse.csr_array(parts, shape=(rows, rows))
    weights = weights.maximum(weights.T)
    return sparse.csr_array(sparse.diags_array(weights.sum(axis=1)) - weights)
