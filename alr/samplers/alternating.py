"""The alternating optimiser behind iRDM, IRD, iDM and ID."""

from collections.abc import Iterator

import numpy as np

from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import distances_to_nearest, first_highest
from alr.numerics.subspace import distances_to_flat, empty_flats, leave_out
from alr.samplers.clusters import Clusters


def sweeps(
    clusters: Clusters,
    visited: Ints,
    fixed: Floats,
    hyperplane: bool,
    representative: bool,
    max_sweeps: int,
) -> Iterator[Ints]:
    """Yield one row from each visited cluster: first RD's, then those after each sweep.

    A sweep gives each cluster in turn its row of highest score, while the other chosen rows and
    the points `fixed` stay. The score is the distance to the nearest of those (D) or to the
    `hyperplane` through them (H). If `representative`, it is divided by the row's mean distance to
    the other rows of its cluster (R).
    """
    places = clusters.central_places[visited]
    yield clusters.order[places]
    divisors = clusters.mean_distances(visited) if representative else np.ones(len(clusters.order))
    points = np.concatenate([clusters.columns.T[places], fixed])
    seen: set[bytes] = set()
    while len(seen) < max_sweeps and places.tobytes() not in seen:
        seen.add(places.tobytes())
        _sweep(clusters.columns, clusters.bounds, visited, divisors, hyperplane, places, points)
        yield clusters.order[places]


@compiled
def _sweep(
    columns: Floats,
    bounds: Ints,
    visited: Ints,
    divisors: Floats,
    hyperplane: bool,
    places: Ints,
    points: Floats,
) -> None:
    flats = empty_flats(len(visited), len(columns) if hyperplane else 0)
    for turn in range(len(visited)):
        negligible = leave_out(flats, points, turn, len(visited)) if hyperplane else 0.0
        start, stop = bounds[visited[turn]], bounds[visited[turn] + 1]
        if stop - start == 1:
            continue
        if len(points) == 1:  # nothing to differ from
            scores = np.ones(stop - start)
        elif hyperplane:
            scores = distances_to_flat(columns, start, stop, flats, points, negligible)
        else:
            scores = distances_to_nearest(columns, start, stop, points, turn)
        for t in range(stop - start):
            scores[t] /= divisors[start + t]
        places[turn] = start + first_highest(scores)
        for j in range(len(columns)):
            points[turn, j] = columns[j, places[turn]]
