"""What `gp` believes once it has labels: an equal mixture of warped Gaussian processes."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property, partial

import numpy as np
from scipy.special import ndtr, stdtr

from alr.data.censoring import Range
from alr.gp.caution import cautious_mean
from alr.gp.censoring import widened_past_limits
from alr.gp.inference import Draws
from alr.gp.intervals import inside, margins_within_draws, mixture_ends, nominal_ends
from alr.gp.kernels import Rows
from alr.gp.linearised import Linearised, ScaledDraws
from alr.gp.mixture import MixtureComponent, condition_draws
from alr.gp.space import InputSpace
from alr.numerics.compiled import Floats, Ints
from alr.numerics.threads import map_blocks

CELLS = 500_000  # covariances at a time, to stay in the processor's cache
#: Variances cost far more than means and differ less between draws, so they use every fourth.
THINNED = slice(None, None, 4)
#: Deviations grow by this over the number of labels plus 1. Real noise is less even than the
#: model's, and without it 90% intervals from 10 labels held about 84% of new ones.
WIDENING = 2.0


class Posterior:
    """The distribution of the target at any rows, in the labels' unit.

    A fitted `alr.regressors.GP` holds one as `posterior_`. Its methods take finite float arrays
    with the columns that the model was fitted on, and validate nothing.

    Parameters
    ----------
    space : InputSpace
        The input transforms.
    draws : Draws
        The hyperparameters, of which each draw gives one Gaussian process.
    rows : sequence of dict
        The labelled rows, under each of the transforms.
    y : ndarray of shape (n_labels,)
        Their labels.
    sides : ndarray of int, of shape (n_labels,)
        -1 where the true value is below the label, 1 where it is above, and otherwise 0.
    target_range : Range
        The processes' values are clipped to it.

    Attributes
    ----------
    labels_differ : bool
        If all labels are equal, nothing tells how far other rows may lie from them, and variances
        and intervals rest on a nominal spread: that one value's size, or 100 for zeros.

    Examples
    --------
    >>> from alr.regressors import GP
    >>> X = np.arange(10.0)[:, None]
    >>> posterior = GP().fit(X[:5], [1.1, 2.9, 5.2, 6.8, 9.1], pool=X).posterior_
    >>> posterior.mean(X[2:3]).round()
    array([5.])
    >>> bool(posterior.variance(X)[9] > posterior.variance(X)[2])
    True
    >>> posterior.covariance(X[:2], X).shape
    (2, 10)
    """

    def __init__(
        self,
        space: InputSpace,
        draws: Draws,
        rows: Sequence[Rows],
        y: Floats,
        sides: Ints,
        target_range: Range,
    ) -> None:
        self.space, self.draws, self.target_range = space, draws, target_range
        self.components = list(condition_draws(draws, rows, y, sides, target_range))
        self.labels_differ = bool(draws.warps.spread)
        self.widening = 1 + WIDENING / (len(y) + 1)
        self._y, self._sides = y, sides
        self._block_rows = max(256, CELLS // (len(draws.relevances) * len(y)))
        # Labels that equal most others say nothing of how far the rest can stray.
        self._untied = max(len(y) - np.unique(y, return_counts=True)[1].max(), 1)

    def within(self, target_range: Range) -> "Posterior":
        """Clip the same processes to another range.

        Parameters
        ----------
        target_range : Range
            The values that the target can have.

        Returns
        -------
        Posterior
            A copy, which takes the same labels for limits.
        """
        other = copy(self)
        vars(other).pop("_thinned", None)
        other.target_range = target_range
        other.components = [part._replace(target_range=target_range) for part in self.components]
        return other

    def mean(self, X: Floats) -> Floats:
        """Estimate the target.

        Parameters
        ----------
        X : ndarray of shape (n_rows, n_features)
            The rows.

        Returns
        -------
        ndarray of shape (n_rows,)
            The mean of the draws' estimates, held back far beyond the labels.
        """
        return self._by_block(X, self._mean)

    def variance(self, X: Floats, noise: bool = False) -> Floats:
        """Give the variance of the target, which is the diagonal of `covariance`.

        Parameters
        ----------
        X : ndarray of shape (n_rows, n_features)
            The rows.
        noise : bool, default=False
            Whether to add the noise of a new measurement.

        Returns
        -------
        ndarray of shape (n_rows,)
            The variance within the draws, plus that between their estimates, times the square of
            `widening`. Unlike `interval`, it allows neither for holding back nor for wild cells.
        """

        def compute(by_component: list[Rows]) -> Floats:
            found = self._linearised(by_component, self._thinned)
            return found.variance() + noise * found.noise()

        return self._by_block(X, compute)

    def covariance(self, X: Floats, other: Floats) -> Floats:
        """Give the covariance of the target between two sets of rows, without the noise.

        Parameters
        ----------
        X : ndarray of shape (n_rows, n_features)
            The first rows.
        other : ndarray of shape (n_others, n_features)
            The second rows.

        Returns
        -------
        ndarray of shape (n_rows, n_others)
            The covariance within the draws, plus that between their estimates, widened likewise.
        """
        those = self.linearised(other)
        return self._by_block(
            X, lambda these: those.covariance(self._linearised(these, self._thinned))
        ).T

    def linearised(self, X: Floats, draws: int | None = None) -> Linearised:
        """Give the posterior at some rows, in the form from which its covariances are computed.

        Parameters
        ----------
        X : ndarray of shape (n_rows, n_features)
            The rows.
        draws : int, default=None
            About how many draws give the covariance within the draws. By default, every fourth.

        Returns
        -------
        Linearised
            It has the methods `variance`, `noise` and `covariance`.
        """
        if draws is None:
            return self._linearised(self._rows(X), self._thinned)
        some = slice(None, None, -(-len(self.draws.relevances) // draws))
        return self._linearised(self._rows(X), [part.keeping(some) for part in self.components])

    def interval(self, X: Floats, level: float, doubt_shape: bool = True) -> Floats:
        """Estimate the target, with an interval for a new measurement that follows any skew.

        Parameters
        ----------
        X : ndarray of shape (n_rows, n_features)
            The rows.
        level : float
            The share of measurements that the interval is to hold.
        doubt_shape : bool, default=True
            Whether to allow for another shape where limits hide the target. `variance` does not.

        Returns
        -------
        ndarray of shape (3, n_rows)
            The means, the lower bounds and the upper bounds. If all labels are equal, the bounds
            are the ends of the range or, where it is open, a nominal spread away.
        """
        return self.intervals(X, [level], doubt_shape)[:, 0]

    def intervals(self, X: Floats, levels: Sequence[float], doubt_shape: bool = True) -> Floats:
        """Do as `interval` for several levels, at little more than the cost of one.

        Parameters
        ----------
        X : ndarray of shape (n_rows, n_features)
            The rows.
        levels : sequence of float
            The share of measurements that each interval is to hold.
        doubt_shape : bool, default=True
            As for `interval`.

        Returns
        -------
        ndarray of shape (3, n_levels, n_rows)
            The means, the lower bounds and the upper bounds.
        """
        if not self.labels_differ:
            value, ones = self.draws.warps.median, np.ones((len(levels), len(X)))
            return np.multiply.outer([value, *nominal_ends(value, self.target_range)], ones)
        compute = partial(self._intervals, levels=np.array(levels), doubt_shape=doubt_shape)
        found = self._by_block(X, compute)
        # What a wild cell stands for is a guess, so the interval holds the other readings too.
        if len(moved := np.unique((wild := self.space.wild).moved(X)[0])):
            trusting = copy(self)
            trusting.space = self.space._replace(wild=wild._replace(along_trend=True))
            as_typo = self._by_block(wild.at_far_edges(X[moved]), compute)
            ends = np.vstack([found[..., moved], as_typo, trusting._by_block(X[moved], compute)])
            found[1:, :, moved] = ends.min(axis=0), ends.max(axis=0)
        return found

    def chances_below(self, X: Floats, value: float) -> Floats:
        """Give the rough chance of a measurement below some value, were there no range.

        Parameters
        ----------
        X : ndarray of shape (n_rows, n_features)
            The rows.
        value : float
            In the labels' unit.

        Returns
        -------
        ndarray of shape (n_rows,)
            The chances under some of the draws, with normal in place of Student's distributions.
        """

        def compute(by_component: list[Rows]) -> Floats:
            pairs, y = zip(self._thinned, by_component, strict=True), np.array([value])
            chances = [part.share * ndtr(part.scores(rows, y)).mean(axis=0) for part, rows in pairs]
            return np.sum(chances, axis=0)

        return self._by_block(X, compute)

    def tail_probability(self, X: Floats, y: Floats) -> Floats:
        """Judge how surprising some new labels are.

        Parameters
        ----------
        X : ndarray of shape (n_rows, n_features)
            The rows.
        y : ndarray of shape (n_rows,)
            Their labels.

        Returns
        -------
        ndarray of shape (n_rows,)
            The probability of a label at least as far out, on that side.
        """
        pairs = zip(self.components, self._rows(X), strict=True)
        below = [stdtr(part.kriging.degrees_of_freedom, part.scores(at, y)) for part, at in pairs]
        share = np.vstack(below).mean(axis=0)
        return np.minimum(share, 1 - share)

    def held_out(self, replicates: Ints) -> float:
        """Estimate one labelled condition from all the others, under the same hyperparameters.

        Parameters
        ----------
        replicates : ndarray of int
            The positions among the labels of all the rows with those features.

        Returns
        -------
        float
            The mean of the draws' estimates.
        """
        found = [part.held_out(replicates) for part in self.components]
        estimates = np.vstack([part.estimates(means) for means, part in found])
        return float(self._combined(estimates, [part for _, part in found], replicates)[0])

    @cached_property
    def _thinned(self) -> list[MixtureComponent]:
        return [part.keeping(THINNED) for part in self.components]

    def _linearised(self, by_component: list[Rows], some: list[MixtureComponent]) -> Linearised:
        parts, estimates = [], self._estimates(by_component)
        for part, rows in zip(some, by_component, strict=True):
            factors = part.to_label_units(rows)
            parts.append(
                ScaledDraws.of(part.kriging, rows, factors * np.sqrt(part.share / len(factors)))
            )
        departures = (estimates - estimates.mean(axis=0)) / np.sqrt(len(estimates))
        return Linearised(parts, departures).scaled(self.widening, self.widening)

    def _intervals(self, by_component: list[Rows], levels: Floats, doubt_shape: bool) -> Floats:
        unclipped, clipped, margins = [], [], []
        for part, few, rows in zip(self.components, self._thinned, by_component, strict=True):
            means = part.kriging.mean(rows)
            unclipped.append(part.unclipped(means))
            clipped.append(part.clipped(unclipped[-1], means))
            own = margins_within_draws(few, rows, means[THINNED], levels, self._untied)
            margins.append(part.share * own)
        ends = mixture_ends(np.vstack(unclipped), np.sum(margins, axis=0), levels, self.widening)
        if doubt_shape:
            ends = widened_past_limits(ends, self._y, self._sides)
        estimates = np.vstack(clipped)
        mean = self._combined(estimates, self.components)
        held_back = estimates.mean(axis=0) - mean  # the near end moves back as far
        low, high = ends[0] - held_back.clip(0), ends[1] - held_back.clip(max=0)
        low, high = inside(self.target_range, low, high, self._y, self._sides)
        # Where nearly all measurements lie at an end, their mean is just outside the quantiles.
        return np.array(np.broadcast_arrays(mean, np.minimum(low, mean), np.maximum(high, mean)))

    def _rows(self, X: Floats) -> list[Rows]:
        return [self.space.rows(X, part.transform) for part in self.components]

    def _mean(self, by_component: list[Rows]) -> Floats:
        return self._combined(self._estimates(by_component), self.components)

    def _combined(
        self, estimates: Floats, parts: list[MixtureComponent], unseen: Ints | slice = slice(0)
    ) -> Floats:
        """Make one estimate of the draws', without a look at the `unseen` labels."""
        if not self.labels_differ:
            return np.full_like(estimates[0], self.draws.warps.median)
        y, sides = np.delete(self._y, unseen), np.delete(self._sides, unseen)
        extremes = np.array([y.min(), y.max()])
        noise = np.vstack([part.noise_at(part.warp(extremes)) for part in parts]).mean(axis=0)
        return cautious_mean(estimates, y, sides, noise).clip(*self.target_range)  # for rounding

    def _estimates(self, by_component: list[Rows]) -> Floats:
        pairs = zip(self.components, by_component, strict=True)
        return np.vstack([part.estimates(part.kriging.mean(rows)) for part, rows in pairs])

    def _by_block(self, X: Floats, compute: Callable[[list[Rows]], Floats]) -> Floats:
        blocks = [X[at : at + self._block_rows] for at in range(0, len(X), self._block_rows)]
        return np.concatenate(map_blocks(lambda block: compute(self._rows(block)), blocks), axis=-1)
