"""Integrated variance reduction under the posterior of `gp`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from alr.data.censoring import Range, has_scale
from alr.data.pool import Labels, Pool
from alr.gp.wild_cells import WildCells
from alr.numerics.arrays import Flags, Floats, Ints
from alr.parameters import integer, non_negative
from alr.samplers.designs.design import Design, free_rows, shortlist_of
from alr.samplers.designs.sampler import DesignSampler
from alr.samplers.distinct import without_repeats
from alr.samplers.ivr import default_design

if TYPE_CHECKING:
    from alr.gp.linearised import Linearised
    from alr.gp.posterior import Posterior

MOST_FITTED = 1_000  # further labels count by their rows alone, as a fit's time grows with the cube
#: The covariance within gp's draws comes from one in so many, but from about four at least. Few
#: labels leave many draws that stress different columns, and a handful would slight the others.
THINNING, FEWEST_DRAWS = 6, 4
LEAST_NOISE = 1e-6  # as a share of a row's prior variance, so that rounding decides nothing


@dataclass(kw_only=True)
class PosteriorIVR(DesignSampler):
    """The rows whose labels leave `gp` least uncertain about the whole pool. The default sampler.

    It fits `gp` to the labels so far, and so learns which columns matter, how noisy the target is
    and where it is steep. Until then it is `IVR`. No condition is chosen twice while others
    remain, and the most useful row comes first. docs/modern.md states the method.

    Parameters
    ----------
    random_state : int, Generator or None, default=0
        It seeds the fit, the search and the shortlist of a large pool.
    start_size : int, default=10
        With fewer labels, or with labels that are all equal, their values play no part.
    disagreement : float, default=3.0
        The weight of the covariance between the estimates of `gp`'s draws, beside 1 for that within
        them. A label where they disagree also tells which of them are right.

    References
    ----------
    .. [1] Cohn, Ghahramani and Jordan, "Active learning with statistical models", JAIR, 1996.

    Examples
    --------
    The labels show that only the first column matters, so the gap in it is filled.

    >>> X = np.array([[a, b] for b in range(9) for a in range(9)], float)
    >>> y = np.where((X[:, 0] != 4) & (X[:, 1] % 4 == 0), np.sin(X[:, 0]), np.nan)
    >>> float(X[PosteriorIVR().select(X, 1, y)[0], 0])
    4.0
    """

    start_size: int = integer(10)
    disagreement: float = non_negative(3.0)

    uses_labels = True
    reads_limits = True
    avoids_repeats = True

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        design, free = self.design(pool, labels), free_rows(pool, labels.rows)

        def ask(n: int, eligible: Flags) -> Ints:
            return design.choose(pool.restricted_to(eligible), n, labels)

        return without_repeats(ask, pool.X, n, labels.rows, free)

    def design(self, pool: Pool, labels: Labels) -> Design:
        rows, y = labels
        sides = np.zeros(len(y), np.int64) if labels.sides is None else labels.sides
        if len(rows) > MOST_FITTED:
            some = pool.seeds.stream("fitted").choice(len(rows), MOST_FITTED, replace=False)
            rows, y, sides = rows[some], y[some], sides[some]
        if len(rows) < self.start_size or not has_scale(y, sides):
            return _label_free_design(pool)
        posterior = shared_posterior(pool, rows, y, sides, labels.target_range)
        if not posterior.labels_differ:
            return _label_free_design(pool)
        return posterior_design(pool, posterior, rows, self.disagreement)


def shared_posterior(
    pool: Pool,
    rows: Ints,
    y: Floats,
    sides: Ints,
    target_range: Range | None,
    fitted: "Posterior | None" = None,
) -> "Posterior":
    """Return `gp`'s posterior. One that is `fitted` already is left on the pool for later calls."""

    def compute() -> "Posterior":
        from alr.gp.fit import GPFit  # SciPy is slow to import, and a first round needs none of it

        if fitted:
            return fitted
        if target_range or sides.any():
            return GPFit(pool, pool.X[rows], y, sides=sides, target_range=target_range).posterior
        return GPFit.by_default(pool, pool.X[rows], y, keep=True).posterior

    key = rows.tobytes(), y.tobytes(), sides.tobytes(), target_range
    return pool.shared(key, compute, keep=fitted is not None)


def _label_free_design(pool: Pool) -> Design:
    """Return `IVR`'s, but without the wild cells, on which it would spend its first labels."""
    wild = WildCells.of(pool)
    if not wild.columns:
        return default_design(pool)
    tamed = Pool(wild.at_edges(pool.X), pool.seeds, pool.indicators)
    return default_design(tamed)._replace(suits_ridge=False, key=None)  # both go by `pool`


def posterior_design(
    pool: Pool, posterior: "Posterior", labelled: Ints, disagreement: float
) -> Design:
    """Return the design for a posterior that has seen the `labelled` rows of the pool.

    Its unit is the labels' spread, since the search squares covariances.
    """
    unit, sample = posterior.draws.warps.spread, shortlist_of(pool).sample
    draws = max(FEWEST_DRAWS, len(posterior.draws.relevances) // THINNING)

    def linearised(rows: Ints) -> "Linearised":
        found = posterior.linearised(pool.X[rows], draws)
        return found.scaled(1 / unit, np.sqrt(disagreement) / unit)

    of_sample = linearised(sample)

    def at(rows: Ints) -> "Linearised":
        if np.isin(rows, sample).all():
            return of_sample.take(sample.searchsorted(rows))
        return linearised(rows)

    def covariance(these: Ints, those: Ints) -> Floats:
        return at(these).covariance(at(those))

    def noise(rows: Ints) -> Floats:
        # Deep in a bound, a row has neither variance nor noise.
        return at(rows).noise(LEAST_NOISE) + LEAST_NOISE**2

    return Design(covariance, noise, given=labelled, random_starts=0)
