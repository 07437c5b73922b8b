"""From an encoded table to a model of each target, and what each model says of that table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from alr.api import defaults
from alr.api.accuracy.chances import Shares, shares_of_own
from alr.api.accuracy.estimates import Errors, Estimate, HeldOut, Prediction
from alr.api.accuracy.outlook import Calibration, Outlook
from alr.api.models.gp_model import GPModel
from alr.api.models.inputs import Inputs, Rows
from alr.api.models.linked_model import borrowing
from alr.api.models.novelty import Coverage
from alr.api.models.target_model import Query, TargetModel
from alr.data.censoring import Range, check_scale
from alr.data.pool import Labels, Pool
from alr.data.replicates import conditions
from alr.data.seeds import Seeds
from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats, Ints
from alr.progress import stage
from alr.regressors.adaptor import Wrapped
from alr.regressors.fits import Fitter
from alr.regressors.gp import GP
from alr.tables.encoder import EncodedRows
from alr.tables.problem import Problem
from alr.tables.targets import Target, naming


@dataclass(frozen=True, eq=False)
class TableFit:
    """A target's model beside the table that it was fitted on, which the model does not keep."""

    model: TargetModel
    target: Target
    pool: Pool
    condition: Ints  # of each label
    rows: Rows  # those to estimate: the table's own, or new ones
    available: Flags  # which of those can still be measured
    of_table: "TableFit | None" = None  # with new rows, the same for the table's own
    of_new: Target | None = None  # and their own measurements, which the model has not seen

    @property
    def are_new(self) -> bool:
        """Whether the rows to estimate are not the table's own."""
        return self.of_table is not None

    def for_new(self, rows: Rows, measurements: Sequence[Target]) -> "TableFit":
        """Turn to other rows, with the `measurements` that they have of each target."""
        rows, everywhere = (
            self.model.with_measurements(rows, measurements),
            np.ones(len(rows.X), bool),
        )
        own = next(one for one in measurements if one.name == self.target.name)
        return replace(self, rows=rows, available=everywhere, of_table=self, of_new=own)

    @cached_property
    def query(self) -> Query:
        """The rows to estimate, with the variance that is added to each."""
        return self.model.query(self.rows)

    @cached_property
    def held_out(self) -> HeldOut:
        """Each labelled row's estimate by a model that has no label of its condition."""
        if self.of_table and not self.model.borrows_from:
            return self.of_table.held_out
        like = self.query.X[self._typical]
        return self.model.held_out(self.pool, Labels.of(self.target.y), self.condition, like)

    @cached_property
    def errors(self) -> Errors:
        """How far those estimates are off, on the labels that the model believes."""
        return self._errors(self.believed)

    @property
    def n_conditions(self) -> int:
        """How many different conditions have a label."""
        return int(self.condition.max()) + 1

    @property
    def believed(self) -> Target:
        """The labels, without those that the model took for mistakes."""
        return self.model.believed(self.target)

    @property
    def unmeasured(self) -> Ints:
        """The positions of those rows to estimate that have no label."""
        return (
            np.arange(len(self.rows.X)) if self.are_new else np.flatnonzero(~self.target.measured)
        )

    @stage("Estimating")
    def values(self) -> Floats:
        """Estimate the rows, without the cost of intervals unless a limit needs them."""
        if self.target.sides.any():
            return self.prediction(defaults.INTERVAL_LEVEL).values
        return self.model.predict(self.rows.X)

    def prediction(self, level: float) -> Prediction:
        """Estimate the rows."""
        if self.are_new:
            return self.model.estimate(self.query, level)
        return self.model.beyond_limits(self.query, self.believed, level)

    @stage("Finding the chances")
    def shares(self, limits: Range) -> Shares:
        """Place the limits in each row's distribution."""
        return shares_of_own(self.model, self.query, self.of_new or self.believed, limits)

    @stage("Estimating")
    def estimate(self, level: float) -> Estimate:
        """Estimate the rows, and say how far to trust that."""
        of_gaps = np.where(self.rows.novelty.unseen, 0, self.query.of_gaps)[self.unmeasured]
        added, outlook = of_gaps.sum() / max(np.count_nonzero(of_gaps), 1), self.outlook()
        on_all = self._errors(self.target)
        return Estimate(
            *self.prediction(level),
            error=on_all.rmse,
            error_of_mean=on_all.of_mean,
            folds=self.held_out.folds,
            conditions=self.n_conditions,
            misses=on_all.misses,
            discounted=self.model.discounted,
            error_without_discounted=self.errors.rmse,
            error_of_mean_without_discounted=self.errors.of_mean,
            error_with_gaps=float(np.hypot(self.errors.rmse, np.sqrt(added))),
            far=np.flatnonzero(self.rows.novelty.far),
            expected_error=outlook.errors[0],
            noise=outlook.noise,
            forecast=outlook.forecast,
            target_range=self.model.target_range,
        )

    def outlook(self, chosen: Ints | None = None) -> Outlook:
        """Tell the error on the unmeasured rows, as the `chosen` or else the best are measured."""
        error, rows = self.errors.rmse, self.unmeasured
        if not self.model.label_variance or np.isnan(error):
            return Outlook([np.nan])
        if not len(rows):
            return Outlook([error])
        if (calibration := (self.of_table or self)._calibration) is None:
            return Outlook([float(np.sqrt(error**2 + self.query.added[rows].mean()))])
        return Outlook.of(self.model, calibration, self.query, rows, self.available, chosen)

    def _errors(self, some: Target) -> Errors:
        rows, kept = some.measured, some.measured[self.target.measured]
        estimates = self.held_out.values[kept]
        return Errors.of(estimates, some.y[rows], some.sides[rows], self.condition[kept])

    @property
    def _typical(self) -> Ints:
        """The unmeasured rows, or all if there are none."""
        return self.unmeasured if len(self.unmeasured) else np.arange(len(self.rows.X))

    @cached_property
    def _calibration(self) -> Calibration | None:
        if (variance := self.held_out.variance) is None:
            return None
        return Calibration.of(
            self.model, self.query, self._typical, self.errors, variance, self.n_conditions
        )


@stage("Fitting")
def fit_table(
    table: EncodedRows, learner: Fitter, ranges: Sequence[Range | None], standardise: bool
) -> list[TableFit]:
    """Check the labels and fit a model of each target. The table's matrix is prepared in place."""
    encoder, targets = table.encoder, table.targets
    for target, target_range in zip(targets, ranges, strict=True):
        with naming(target.name, len(targets) > 1):
            _check_labels(target, Range.of(target_range))
    inputs = Inputs(encoder, standardises=standardise)
    if isinstance(learner, Wrapped):
        learner = learner._replace(columns=inputs.names)
    coverages = [Coverage.of(encoder, table.X[target.measured]) for target in targets]
    replicates = [conditions(encoder.scaling.apply(table.X[one.measured])) for one in targets]
    rows = inputs.rows(table.X, np.zeros(len(table.X), bool), coverages)
    pool = Pool(rows[0].X, Seeds.of(0), encoder.indicators)
    models = _fit_targets(learner, inputs, pool, rows[0], targets, ranges, coverages)
    available = table.available if isinstance(table, Problem) else np.ones(len(pool), bool)
    believed = [model.believed(target) for model, target in zip(models, targets, strict=True)]
    return [
        TableFit(model, target, pool, same, model.with_measurements(own, believed), available)
        for model, target, same, own in zip(models, targets, replicates, rows, strict=True)
    ]


def _fit_targets(
    learner: Fitter,
    inputs: Inputs,
    pool: Pool,
    rows: Rows,
    targets: Sequence[Target],
    ranges: Sequence[Range | None],
    coverages: Sequence[Coverage],
) -> list[TargetModel]:
    """Fit each target on its own labels. With `gp`, each may then borrow from those fits."""
    kind = GPModel if isinstance(learner, GP) else TargetModel
    donors = pool.X[rows.gaps.donors(len(pool), pool.seeds.stream("donors"))]
    each = zip(targets, ranges, coverages, strict=True)
    models = [kind(learner, inputs, pool, donors, *own) for own in each]
    if isinstance(learner, GP) and len(models) > 1:
        return [borrowing(learner, model, models, pool, targets) for model in models]
    return models


def _check_labels(target: Target, target_range: Range) -> None:
    if (count := target.measured.sum()) < 2:
        raise InputError(f"Estimates need at least 2 labelled rows, not {count}.")
    target_range.check(target.y)
    check_scale(target.y[target.measured], target.sides[target.measured])
