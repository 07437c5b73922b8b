"""The fitted model of one target, which works on rows that are encoded and prepared."""

from collections.abc import Hashable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from alr.api.accuracy.estimates import HeldOut, Prediction
from alr.api.models.detection_limits import widen, within_limits
from alr.api.models.evidence import Evidence
from alr.api.models.inputs import Inputs, Rows
from alr.api.models.novelty import Coverage, Novelty
from alr.data.censoring import Range, has_scale
from alr.data.pool import Labels, Pool
from alr.data.seeds import Seeds
from alr.data.validation import check_level
from alr.errors import InputError
from alr.gp.wild_cells import WildCells
from alr.numerics.arrays import Flags, Floats, Ints
from alr.regressors.adaptor import final_estimator, fitted_estimator, interval_of, source_of_std
from alr.regressors.base import Regressor
from alr.regressors.fits import Fitter
from alr.tables.targets import Target

_PROBES = 10  # of the lowest estimates, and of the highest
#: With this many conditions for each encoded column, within these ends, labels are not too few.
_MANY_PER_COLUMN, _MANY = 10, (60, 500)


class Query(NamedTuple):
    """Prepared rows, and the variance that each has beyond what the regressor knows of."""

    X: Floats
    added: Floats
    of_gaps: Floats  # the part of it that comes from empty cells

    def rows(self, which: Ints) -> "Query":
        """Return some of the rows."""
        return Query(*(part[which] for part in self))


class TargetModel:
    """Any regressor, fitted on the rows of a pool that have a label of one target.

    Attributes
    ----------
    name : hashable
        That of the target.
    regressor : estimator
        The fitted regressor, which takes prepared rows.
    discounted : ndarray of int
        The rows whose label the regressor took for a mistake, and left out.
    limits_as_values : ndarray of int
        The rows whose limit the regressor took for the value.
    borrows_from : tuple
        The names of the other targets that its estimates draw on.
    """

    borrows_from: tuple[Hashable, ...] = ()

    def __init__(
        self,
        learner: Fitter,
        inputs: Inputs,
        pool: Pool,
        donors: Floats,
        target: Target,
        stated_range: Range | None,
        coverage: Coverage,
    ) -> None:
        self.learner, self.inputs, self.name = learner, inputs, target.name
        self.stated_range, self.coverage, self._donors = stated_range, coverage, donors
        labels = Labels.of(target.y)
        sides = target.sides[labels.rows]
        self.regressor, self._labelled = self.fitted(pool, labels, sides), labels.rows
        self.wild_cells = self._wild_cells()
        self.limits_as_values = labels.rows[self._takes_for_values(sides)]
        discounted = getattr(final_estimator(self.regressor), "discounted_", [])
        self.discounted = labels.rows[discounted]
        self.label_variance = float(np.var(np.delete(labels.values, discounted), ddof=1))
        self.evidence = Evidence.of(pool, target, self.discounted)

    @property
    def target_range(self) -> Range:
        """The range that the estimates keep to."""
        return Range.of(self.stated_range)

    @property
    def unlabelled_categories(self) -> list[str]:
        """Those that the table has, but no labelled row."""
        return [level.name for level in self.coverage.unlabelled_levels]

    def fitted(self, pool: Pool, labels: Labels, sides: Ints) -> Any:
        """Return a fresh regressor that is fitted on these labels."""
        return fitted_estimator(self.learner, pool, *labels)

    def refitted(self, seen: Flags) -> Any:
        """Return a regressor fitted on some labels of the evidence, or None if they cannot do."""
        y, sides = self.evidence.y[seen], self.evidence.sides[seen]
        if sides.any() and not has_scale(y, sides):
            return None
        return self._refitted(seen)

    def has_many(self, conditions: int) -> bool:
        """Tell whether so many labelled conditions should show what the columns can explain."""
        return bool(conditions >= np.clip(_MANY_PER_COLUMN * len(self.inputs.encoder.low), *_MANY))

    def held_out(self, pool: Pool, labels: Labels, condition: Ints, like: Floats) -> HeldOut:
        """Estimate each labelled row without its condition, as one of the rows `like` would be."""
        found = HeldOut.of(self.learner, pool, labels, condition)
        return found._replace(values=found.values.clip(*Range.of(self.stated_range)))

    @cached_property
    def misses(self) -> tuple[Ints, Floats]:
        """The rows of the evidence's exact labels, and how far a held-out estimate misses each."""
        misses = self._held_out_evidence() - self.evidence.y
        known = (self.evidence.sides == 0) & ~np.isnan(misses)
        return self.evidence.rows[known], misses[known]

    def predict(self, X: Floats, regressor: Any = None) -> Floats:
        """Estimate prepared rows, by the model's own regressor or by another from `fitted`."""
        regressor = self.regressor if regressor is None else regressor
        return self.inputs.call(regressor.predict, X)[0].clip(*self.target_range)

    def believed(self, target: Target) -> Target:
        """Return the fitted labels, without those that the regressor took for mistakes."""
        y, sides = target.y.copy(), target.sides.copy()
        y[self.discounted], sides[self.discounted] = np.nan, 0
        return Target(target.name, y, sides)

    def with_measurements(self, rows: Rows, targets: Sequence[Target]) -> Rows:
        """Give rows their own measurements of the targets that this one borrows from."""
        return rows

    def query(self, rows: Rows) -> Query:
        """Find the variance that empty cells and unknown categories add to each row."""
        of_gaps = rows.gaps.variances(rows.X, self._donors, self.predict)
        return Query(rows.X, of_gaps + self.label_variance * self._unknown(rows.novelty), of_gaps)

    def predict_with_std(self, query: Query) -> tuple[Floats, Floats]:
        """Return the estimates, and the standard deviations of new measurements."""
        if (source := source_of_std(self.regressor)) is None:
            raise InputError(f"The predict of {type(self.regressor).__name__} has no return_std.")
        values, deviations = self.inputs.call(source.predict, query.X, return_std=True)
        return values.clip(*self.target_range), np.sqrt(deviations**2 + query.added)

    def estimate(self, query: Query, level: float) -> Prediction:
        """Return the estimates, with intervals for new measurements if the regressor has any."""
        if (found := self._interval(query.X, check_level(level))) is None:
            return Prediction(self.predict(query.X), None, None)
        values, *ends = found
        return Prediction(values, *_widened(values, ends, query, level)).within(self.target_range)

    def quantiles(self, query: Query, values: Floats, levels: Sequence[float]) -> Floats:
        """Return the intervals' ends around these estimates, before the range cuts them.

        The result has the shape (2, n_levels, n_rows).
        """
        if (ends := self._ends(query.X, levels, cut=False)) is None:
            raise _no_chance_from(self.regressor)
        # An interval that the range cuts may reach farther inward than its uncut self.
        least, most = self.target_range
        is_cut = (ends[0] < least) | (ends[1] > most)
        rows = np.flatnonzero(is_cut.any(axis=0))
        if len(rows) and (shown := self._ends(query.X[rows], levels, cut=True)) is not None:
            inside = (least < shown) & (shown < most) & ~np.isclose(shown, values[rows], 1e-9, 0)
            ends[..., rows] = np.where(is_cut[:, rows] & inside, shown, ends[..., rows])
        for at, level in enumerate(levels):
            _widened(values, list(ends[:, at]), query, level)
        return ends

    def is_cut_by_guess(self, X: Floats, values: Floats) -> bool:
        """Tell whether a guessed range holds back any of these estimates of prepared rows."""
        if self.stated_range is not None or not self.target_range.is_bounded:
            return False
        order = np.argsort(values)
        ends = self._ends(X[np.union1d(order[:_PROBES], order[-_PROBES:])], [0.01], cut=False)
        return bool(ends is not None and self.target_range.excludes(np.mean(ends, axis=0)).any())

    def is_settled_by_guess(self, limits: Range) -> bool:
        """Tell whether a limit lies at or beyond a guessed end, so that the guess alone decides."""
        least, most = self.target_range
        beyond = any(np.isfinite(end) and not least < end < most for end in limits)
        return self.stated_range is None and beyond

    def beyond_limits(self, query: Query, target: Target, level: float) -> Prediction:
        """Estimate fitted rows, of which those with a limit are known to lie beyond it."""
        found = self.estimate(query, level)
        if target.sides.any():
            within_limits(*found, target.y, target.sides, level)
            self._allow_for_limits(found, query.X, target, level)
        return found.within(self.target_range)

    def uncertainty(self, X: Floats) -> tuple[Floats, Floats]:
        """Return these rows' covariance and each one's noise, if `held_out` gives a variance."""
        raise NotImplementedError

    def _evidence_pool(self) -> Pool:
        X = np.vstack([self.evidence.X, self.evidence.typical])
        return Pool(X, Seeds.of(0), self.inputs.encoder.indicators)

    def _refitted(self, seen: Flags) -> Any:
        labels, sides = self.evidence.labels(seen), self.evidence.sides[seen]
        return self.fitted(self._evidence_pool(), labels, sides)

    def _held_out_evidence(self) -> Floats:
        labels, condition = Labels.of(self.evidence.y), self.evidence.conditions()
        return self.held_out(self._evidence_pool(), labels, condition, self.evidence.X).values

    def _interval(self, X: Floats, level: float) -> list[Floats] | None:
        return interval_of(self.regressor, partial(self.inputs.call, X=X), level)

    def _ends(self, X: Floats, levels: Sequence[float], cut: bool) -> Floats | None:
        """Return the regressor's own intervals. Only `gp` knows a range that may `cut` them."""
        found = [one[1:] for level in levels if (one := self._interval(X, level))]
        return np.stack(found, axis=1) if found else None

    def _wild_cells(self) -> WildCells:
        return WildCells([])

    def _takes_for_values(self, sides: Ints) -> Flags:
        return sides != 0

    def _unknown(self, novelty: Novelty) -> Flags:
        """Mark the rows that the labels say nothing about, though the regressor cannot tell."""
        return novelty.unseen | novelty.unlabelled

    def _allow_for_limits(self, found: Prediction, X: Floats, target: Target, level: float) -> None:
        """A model that takes a limit for the value knows nothing of how far past it that is."""
        for side, ends in ((-1, found.low), (1, found.high)):
            if ends is not None:
                widen(found.values, ends, side, self.label_variance * (target.sides == side), level)


def check_gives_chances(unfitted: Any) -> None:
    """Refuse one of ours that has no intervals. Others, such as a search, show it once fitted."""
    if isinstance(unfitted, Regressor) and not (
        hasattr(unfitted, "predict_with_interval") or source_of_std(unfitted) is not None
    ):
        raise _no_chance_from(unfitted)


def _no_chance_from(regressor: Any) -> InputError:
    name = type(regressor).__name__
    return InputError(f"A chance needs intervals, which {name} does not give. gp and forest do.")


def _widened(values: Floats, ends: list[Floats], query: Query, level: float) -> list[Floats]:
    for sign, end in zip((-1, 1), ends, strict=True):  # each apart, as an interval may be skewed
        widen(values, end, sign, query.added, level)
    return ends
