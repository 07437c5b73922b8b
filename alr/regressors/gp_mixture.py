"""Estimates and intervals from the Gaussian processes that were drawn for some labels."""

from collections.abc import Callable

import numpy as np
from scipy.special import ndtri, stdtr, stdtrit

from alr.data.seeds import Seeds
from alr.numerics.compiled import Floats, Ints
from alr.regressors.gp_chain import JITTER, Draws, draw, effort
from alr.regressors.gp_prior import LENGTH, NOISE, PLAIN, SMOOTH, WHITENED, Prior
from alr.regressors.gp_targets import Targets

CELLS = 500_000  # covariances at a time, to stay in the processor's cache
#: Margins grow by this over the number of labels plus 1. Real noise is less even than the
#: model's, and without it 90% intervals from 10 labels held about 84% of new ones.
WIDENING = 2.0


class Processes:
    """Draws that share a view, conditioned on the labels. Arrays have a row for each draw."""

    def __init__(self, draws: Draws, Z: Floats, U: Floats, targets: Targets, y: Floats) -> None:
        self.draws, self.Z, self.U, self.targets = draws, Z, U, targets
        self.sizes = draws.sizes.T[:, :, None]
        # A product with `_pull` gives all of 1 + (distance / length)^2 but the other row's square.
        self._decays = draws.relevances / self.sizes[LENGTH] ** 2
        squares = 1 + (self._decays @ Z.T**2)[:, :, None]
        self._pull = np.concatenate([-2 * self._decays[:, None] * Z, squares], axis=2)

        self.precision = self._covariance(Z, U, slice(None))
        for K, noise in zip(self.precision, self.sizes[NOISE], strict=True):
            np.fill_diagonal(K, K.diagonal() * (1 + JITTER) + noise)
            K[:] = np.linalg.inv(K)
        self.bent = targets.bent(y)[draws.scales]
        self.pulls = self.precision.sum(axis=2)  # of each label on the mean
        self.certainty = self.pulls.sum(axis=1, keepdims=True)
        self.level = np.sum(self.pulls * self.bent, axis=1, keepdims=True) / self.certainty
        self.weights = np.einsum("kij,kj->ki", self.precision, self.bent - self.level)
        self.misfit = np.sum(self.weights * (self.bent - self.level), axis=1, keepdims=True).clip(0)
        self.freedom = max(len(y) - 1, 1)
        self._plain = self.sizes[PLAIN] * draws.relevances * (self.weights @ Z)
        self._whitened = self.sizes[WHITENED] * draws.relevances * (self.weights @ U)

    def means(self, Z: Floats, U: Floats) -> Floats:
        """Each draw's mean for these rows, on its own scale."""
        smooth = (self.weights[:, None] @ self._closeness(Z, slice(None)))[:, 0]
        return self.level + self._plain @ Z.T + self._whitened @ U.T + self.sizes[SMOOTH] * smooth

    def deviations(self, Z: Floats, U: Floats, some: slice) -> Floats:
        """The standard deviation of a new label, for some of the draws."""
        sizes, relevances = self.sizes[:, some], self.draws.relevances[some]
        K = self._covariance(Z, U, some)
        variance = sizes[SMOOTH] + sizes[PLAIN] * (relevances @ Z.T**2)
        variance += sizes[WHITENED] * (relevances @ U.T**2)
        variance -= np.einsum("kin,kin->kn", K, self.precision[some] @ K)
        variance += (1 - (self.pulls[some, None] @ K)[:, 0]) ** 2 / self.certainty[some]
        return np.sqrt((variance.clip(0) + sizes[NOISE]) * self.misfit[some] / self.freedom)

    def estimates(self, means: Floats, misfit: Floats, freedom: int) -> Floats:
        """Means in the labels' unit, where the noise of a bent scale pulls to the long side."""
        bends = self.targets.bends[self.draws.scales, None]
        lift = np.minimum(bends**2 * self.sizes[NOISE] * misfit / freedom, 1.0) / (2 * bends)
        return self.targets.straightened(means + lift, self.draws.scales)

    def held_out(self, rows: Ints) -> Floats:
        """The estimate for these labelled rows, which have equal features, from all the others."""
        pulls, weights = self.pulls[:, rows, None], self.weights[:, rows, None]
        own = self.precision[:, rows[:, None], rows] - pulls * pulls.mT / self.certainty[:, None]
        misses = np.linalg.solve(own, weights)
        misfit = (self.misfit - np.sum(misses * weights, axis=1)).clip(0)
        means = self.bent[:, rows[:1]] - misses[:, 0]
        return self.estimates(means, misfit, max(self.freedom - len(rows), 1))[:, 0]

    def _closeness(self, Z: Floats, some: slice) -> Floats:
        pull = self._pull[some]
        spans = pull.reshape(-1, pull.shape[2]) @ np.vstack([Z.T, np.ones(len(Z))])
        spans = spans.reshape(len(pull), -1, len(Z))
        spans += (self._decays[some] @ Z.T**2)[:, None]
        rough = self.draws.rough[some]
        spans[rough] = 1 + np.sqrt((spans[rough] - 1).clip(0))
        return np.reciprocal(spans, out=spans)

    def _covariance(self, Z: Floats, U: Floats, some: slice) -> Floats:
        """Indexed by draw, labelled row and given row."""
        sizes, relevances = self.sizes[:, some], self.draws.relevances[some]
        K = self._closeness(Z, some)
        K *= sizes[SMOOTH, :, None]
        K += ((sizes[PLAIN] * relevances)[:, None] * self.Z) @ Z.T
        K += ((sizes[WHITENED] * relevances)[:, None] * self.U) @ U.T
        return K


class Mixture:
    """Equally weighted Gaussian processes. The labels at `hidden` have no say in their settings.

    `features` are those of the labelled rows, as the prior gives them.
    """

    def __init__(
        self, prior: Prior, features: Floats, y: Floats, seeds: Seeds, hidden: Ints | None = None
    ) -> None:
        self.prior, self.y = prior, y
        seen = np.arange(len(y)) if hidden is None else np.delete(np.arange(len(y)), hidden)
        # More labels leave less doubt about the settings, and make each draw dearer.
        self.count = effort(len(seen)) * int(np.clip(1200 // len(seen), 2, 60))
        targets = Targets.of(y[seen], features[0, 0][np.ix_(seen, prior.indicators)])
        random = seeds.stream("gp", len(seen))
        draws = draw(prior, features[:, :, seen], targets, self.count, random)
        self.groups = {}
        for view in np.unique(draws.views).tolist():
            alike = Draws(*(part[draws.views == view] for part in draws))
            Z, U = features[view]
            self.groups[view] = Processes(alike, Z, U, targets, y)

    def predict(self, X: Floats) -> Floats:
        """The mean of the draws' estimates."""
        return self._by_block(X, self._estimates)

    def bounded(self, X: Floats, level: float) -> Floats:
        """Estimates, lower bounds and upper bounds, as three rows."""
        return self._by_block(X, lambda block: self._bounds(block, 0.5 + level / 2))

    def held_out(self, rows: Ints) -> float:
        """The estimate for these labelled rows, which have equal features, from all the others."""
        return float(np.hstack([group.held_out(rows) for group in self.groups.values()]).mean())

    def tail_chances(self, X: Floats, y: Floats) -> Floats:
        """For each new row, the chance of a label at least as far out as `y`, on that side."""
        below = []
        for view, group in self.groups.items():
            features = self.prior.features(X, view)
            misses = group.targets.bent(y)[group.draws.scales] - group.means(*features)
            spreads = group.deviations(*features, slice(None)).clip(1e-150)
            below.append(stdtr(group.freedom, misses / spreads))
        share = np.vstack(below).mean(axis=0)
        return np.minimum(share, 1 - share)

    def _by_block(self, X: Floats, compute: Callable[[Floats], Floats]) -> Floats:
        size = max(256, CELLS // (self.count * len(self.y)))
        return np.concatenate([compute(X[at : at + size]) for at in range(0, len(X), size)], -1)

    def _estimates(self, X: Floats) -> Floats:
        parts = [
            group.estimates(group.means(*self.prior.features(X, view)), group.misfit, group.freedom)
            for view, group in self.groups.items()
        ]
        return np.vstack(parts).mean(axis=0)

    def _bounds(self, X: Floats, share: float) -> Floats:
        """The draws' mean margins, widened by how much their estimates differ."""
        some = slice(None, None, 4)  # margins cost far more than estimates, and vary less
        estimates, margins = [], []
        for view, group in self.groups.items():
            features = self.prior.features(X, view)
            means = group.means(*features)
            estimates.append(group.estimates(means, group.misfit, group.freedom))
            reach = stdtrit(group.freedom, share) * group.deviations(*features, some)
            ends = means[some] + np.array([-reach, reach])
            ends = group.targets.straightened(ends, group.draws.scales[some])
            margins.append(len(means) * np.abs(ends - estimates[-1][some]).mean(axis=1))
        pooled = np.vstack(estimates)
        below, above = np.hypot(sum(margins) / self.count, ndtri(share) * pooled.std(axis=0))
        widening = 1 + WIDENING / (len(self.y) + 1)
        return pooled.mean(axis=0) + widening * np.array([np.zeros(len(X)), -below, above])
