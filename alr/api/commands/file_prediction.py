"""What `alr predict` does with the files that it has read."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from alr.api import defaults
from alr.api.accuracy.chances import chance_of_all
from alr.api.accuracy.estimates import Estimate
from alr.api.by_target import for_each_target
from alr.api.commands.trust import cautions, errors, on_wild_cells
from alr.api.model import Model
from alr.api.models.fitting import TableFit
from alr.api.models.novelty import tiny_beside
from alr.api.models.target_model import check_gives_chances
from alr.api.new_measurements import own_measurements
from alr.config.methods import build_method
from alr.data.censoring import Range
from alr.errors import InputError
from alr.numerics.arrays import Floats
from alr.tables.new_rows import NewRows
from alr.tables.problem import Problem, check_range
from alr.tables.results import TargetResults, with_estimates
from alr.tables.table import Column
from alr.tables.targets import Target
from alr.tables.wording import counted, listed

_FAR_LIMIT = 3  # times the measurements' span, beyond them


class Spec(NamedTuple):
    """The limits that a row is to meet, by target, and the user's words for them."""

    limits: dict[Hashable, Range]
    text: str


@dataclass(frozen=True, eq=False)
class FilePrediction:
    """The models of a measured file's targets, and their estimates of it or of new rows."""

    measured: Problem
    estimated: Problem
    fits: list[TableFit]
    spec: Spec | None = None
    notes: Sequence[str] = ()  # on the new rows' own measurements

    @classmethod
    def of(
        cls, measured: Problem, model: Model, new: NewRows | None = None, spec: Spec | None = None
    ) -> "FilePrediction":
        """Fit the model. The matrices of both files are prepared in place."""
        names = [target.name for target in measured.targets]
        ranges = for_each_target("target_range", model.target_range, names)
        for target, ends in zip(measured.targets, ranges, strict=True):
            _check_labels(measured, target, Range.of(ends))
        if spec is not None:
            check_gives_chances(build_method("regressor", model.regressor, model.config_dir))
        fits, notes = model.fit_encoded(measured), []
        if new is not None:
            rows = fits[0].model.inputs.rows(new.X, new.unseen, [f.model.coverage for f in fits])
            rows = [own._replace(novelty=own.novelty.with_far(new.apart)) for own in rows]
            measurements = list(new.targets)
            for at, fit in enumerate(fits):
                if any(fit.target.name in other.model.borrows_from for other in fits):
                    measurements[at], lines = own_measurements(new, measured, fit.believed)
                    notes += lines
            fits = [f.for_new(own, measurements) for f, own in zip(fits, rows, strict=True)]
        return cls(measured, new or measured, fits, spec, notes)

    @cached_property
    def estimates(self) -> list[Estimate]:
        """The estimates of each target, with their errors."""
        return [fit.estimate(defaults.INTERVAL_LEVEL) for fit in self.fits]

    @cached_property
    def chances(self) -> Floats | None:
        """Each row's chance of meeting the spec, if there is one."""
        if self.spec is None:
            return None
        limits = self.spec.limits
        fits = [fit for fit in self.fits if fit.target.name in limits]
        shares = [fit.shares(limits[fit.target.name]) for fit in fits]
        return chance_of_all([fit.model for fit in fits], shares)

    def output(self) -> tuple[list[Column], list[str]]:
        """Return the table with its estimates, and lines on how good they are."""
        chances, results, said = self.chances, [], [*self.notes]
        for fit, result, own in zip(self.fits, self.estimates, self.estimated.targets, strict=True):
            own = own if fit.are_new else fit.believed
            labels = fit.target.y[fit.target.measured]
            results.append(TargetResults(own, result[:3], labels, fit.model.target_range))
            lines = errors(fit, result, self.measured) + cautions(fit, result, self.estimated)
            if fit.are_new:
                lines += on_wild_cells(fit, fit.pool.X, self.measured, " of the measured table")
            said += lines if len(self.fits) == 1 else [f"{own.name}:", *map("  {}".format, lines)]
        columns, names, notes = with_estimates(self.estimated, results, chances)
        if self.estimates[0].low is not None:
            spans = listed([f"{low} to {high}" for _, low, high in names], most=3)
            verb = "is a {:.0%} interval" if len(names) == 1 else "are {:.0%} intervals"
            said.append(f"{spans} {verb.format(defaults.INTERVAL_LEVEL)}.")
        if self.spec is not None:
            said.append(
                f"{columns[-1].name} is the chance of {self.spec.text}. {self.expected_in_spec()}"
            )
        return columns, notes + said

    def expected_in_spec(self) -> str:
        """Say how many rows should meet the spec."""
        assert self.spec is not None and self.chances is not None
        fits = [fit for fit in self.fits if fit.target.name in self.spec.limits]
        if unknown := [fit.target.name for fit in fits if not fit.model.label_variance]:
            return f"It is only a guess, since all values of {listed(unknown)} are equal."
        rows = counted(len(self.chances), "row")
        text = f"Expect about {self.chances.sum():,.0f} of {rows} in spec"
        text += "." if fits[0].are_new else "; where there is a measurement, it decides."
        for model in (fit.model for fit in fits):
            if model.is_settled_by_guess(self.spec.limits[model.name]):
                text += f" That rests on the guess that {model.name} is {model.target_range}."
        return text + "".join(
            _on_far_limits(f.target, self.spec.limits[f.target.name]) for f in fits
        )


def _on_far_limits(target: Target, limits: Range) -> str:
    """Name a limit that looks as if it were in another unit than the measurements."""
    low, high = np.nanmin(target.y), np.nanmax(target.y)
    margin, tiny = _FAR_LIMIT * (high - low), tiny_beside(low, high)
    ends = [end for end in limits if np.isfinite(end) and abs(end) > 1e-300]  # 0 has no unit
    far = [f"{end:g}" for end in ends if not low - margin <= end <= high + margin or 0 < end < tiny]
    if not far:
        return ""
    return (
        f" Check the unit of the limit {' and '.join(far)}: every measurement of {target.name} is "
        f"far from it, at {low:g} to {high:g}."
    )


def _check_labels(problem: Problem, target: Target, target_range: Range) -> None:
    """Refuse what the model would, but in the file's terms."""
    if np.count_nonzero(target.measured) < 2:
        raise InputError(
            f"Estimates need at least 2 rows with a value of {target.name}, and better 10. "
            "'alr select' says which rows to measure."
        )
    check_range(problem, target, target_range)
