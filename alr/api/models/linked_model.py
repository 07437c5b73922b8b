"""The model of a target that borrows from others, which are measured on further rows."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from alr.api.accuracy.estimates import HeldOut
from alr.api.models.evidence import MOST_LABELS
from alr.api.models.gp_model import GPModel
from alr.api.models.imputation import Gaps
from alr.api.models.inputs import Rows
from alr.api.models.link import Link, Source, log_offset
from alr.api.models.link_search import LinkSearch
from alr.api.models.target_model import Query, TargetModel
from alr.data.pool import Labels, Pool
from alr.data.replicates import assign_folds, conditions
from alr.data.seeds import Seeds
from alr.gp.fit import GPFit
from alr.numerics.arrays import Flags, Floats, Ints
from alr.regressors.gp import GP
from alr.tables.targets import Target

FEWEST_CONDITIONS = 5
#: A source must be measured on further rows: this share of the target's labelled rows, or of its
#: unlabelled ones if those are fewer.
FURTHER_SHARE = 0.25
_SAMPLE_ROWS = 500  # from which the links learn the shape of their inputs
_MOST_SINGLE_FOLDS, _FOLDS = 25, 10


class Offer(NamedTuple):
    """A target that may be borrowed from, and the fit from which its labels can be taken again."""

    source: Source
    fit: GPFit


class LinkedModel(GPModel):
    """A target's lone model, with a `Link` in place of its regressor."""

    def __init__(
        self, alone: TargetModel, link: Link, search: LinkSearch, offered: dict[Hashable, Offer]
    ) -> None:
        vars(self).update(vars(alone))
        self.regressor, self._search, self._offered = link, search, offered
        self.borrows_from = tuple(source.name for source in link.sources)
        self._donors = np.pad(self._donors, ((0, 0), (0, len(offered))))

    def with_measurements(self, rows: Rows, targets: Sequence[Target]) -> Rows:
        return rows._replace(X=_with_measurements(rows.X, self._offered, targets))

    def query(self, rows: Rows) -> Query:
        missing = self._donors.shape[1] - rows.X.shape[1]
        X = np.pad(rows.X, ((0, 0), (0, missing)), constant_values=np.nan) if missing else rows.X
        gaps = Gaps(rows.gaps.rows, np.pad(rows.gaps.cells, ((0, 0), (0, len(self._offered)))))
        return super().query(Rows(X, gaps, rows.novelty))

    def held_out(self, pool: Pool, labels: Labels, condition: Ints, like: Floats) -> HeldOut:
        return self._cross_validated(np.isnan(like[:, self.regressor.width :]).mean(axis=0))

    def uncertainty(self, X: Floats) -> tuple[Floats, Floats]:
        return self.regressor.uncertainty(X)

    def _refitted(self, seen: Flags) -> Link:
        return self._without(self.evidence.X[~seen])

    def _held_out_evidence(self) -> Floats:
        values = self._cross_validated(np.ones(len(self._offered))).values
        return values[np.searchsorted(self._labelled, self.evidence.rows)]

    def _cross_validated(self, hidden: Floats) -> HeldOut:
        """Cross-validate the whole search.

        A labelled row mostly has the sources' measurements. They are hidden with its label, on
        these shares of the rows.
        """
        search, width = self._search, self.regressor.width
        condition, labelled = search.condition(), search.table[search.rows]
        count = int(condition.max()) + 1
        folds = count if count <= _MOST_SINGLE_FOLDS else _FOLDS
        fold_of = assign_folds(count, folds, Seeds.of(0))[condition]
        turns = (Seeds.of(0).stream("hidden").permutation(len(labelled)) + 0.5) / len(labelled)
        labelled[:, width:][turns[:, None] < hidden] = np.nan
        found = np.empty((2, len(labelled)))
        for own in fold_of == np.arange(folds)[:, None]:
            found[:, own] = self._without(labelled[own, :width]).predict(labelled[own], True)
        return HeldOut(folds, found[0], float(np.mean(found[1] ** 2)))

    def _ends(self, X: Floats, levels: Sequence[float], cut: bool) -> Floats:
        return self.regressor.intervals(X, levels, cut)[1:]

    def _interval_of_known_shape(self, X: Floats, level: float) -> Floats:
        return self.regressor.intervals(X, [level], doubt_shape=False)[:, 0]

    def _without(self, hidden: Floats) -> Link:
        """Search again, as if no target had a label on rows with these features."""
        search, sources = self._search, []
        search = search.keeping(~_among(search.table[search.rows, : hidden.shape[1]], hidden))
        for source, fit in self._offered.values():
            sources.append(source._replace(posterior=fit.without(_among(fit.X, hidden))))
        return search.best(search.alone(), sources)


def borrowing(
    learner: GP,
    alone: TargetModel,
    models: Sequence[TargetModel],
    pool: Pool,
    targets: Sequence[Target],
) -> TargetModel:
    """Link a target's lone `gp` to the lone models of the others, if any of them helps."""
    target = next(one for one in targets if one.name == alone.name)
    labels, (size, width) = Labels.of(target.y, target.sides), pool.X.shape
    if len(labels.rows) > MOST_LABELS or not _can_link(alone):
        return alone
    enough = max(FURTHER_SHARE * min(len(labels.rows), size - len(labels.rows)), 1)
    offered: dict[Hashable, Offer] = {}
    for model, other in zip(models, targets, strict=True):
        if np.sum(other.measured & ~target.measured) >= enough and _can_link(model):
            fit, column = model.regressor.fits_.fits[0], width + len(offered)
            y = np.delete(fit.y, fit.discounted)
            source = Source(other.name, column, width, fit.posterior, log_offset(y), y.min())
            offered[other.name] = Offer(source, fit)
    if not offered:
        return alone
    rows = _sample(pool, labels.rows)
    believed = [model.believed(other) for model, other in zip(models, targets, strict=True)]
    table = _with_measurements(pool.X[rows], offered, believed, rows)
    at = np.searchsorted(rows, labels.rows)
    own = at, labels.values, target.sides[labels.rows]
    search = LinkSearch(learner, table, pool.indicators, alone.stated_range, *own)
    link = search.best(alone.regressor, [source for source, _ in offered.values()])
    return LinkedModel(alone, link, search, offered) if link.sources else alone


def _can_link(model: TargetModel) -> bool:
    return model.label_variance > 0 and model.evidence.n_conditions() >= FEWEST_CONDITIONS


def _sample(pool: Pool, labelled: Ints) -> Ints:
    """Draw rows, beside the labelled ones and one of each category, however rare."""
    drawn = pool.seeds.stream("link").choice(len(pool), min(len(pool), _SAMPLE_ROWS), False)
    rare = [pool.X[:, column].argmax() for column in np.flatnonzero(pool.indicators)]
    return np.unique([*labelled, *drawn, *rare])


def _with_measurements(
    X: Floats,
    offered: dict[Hashable, Offer],
    targets: Sequence[Target],
    rows: Ints | slice = slice(None),
) -> Floats:
    """Add the sources' exact labels. A limit is known through its estimate alone."""
    columns = [np.where(t.sides, np.nan, t.y)[rows] for t in targets if t.name in offered]
    return np.column_stack([X, *columns])


def _among(X: Floats, others: Floats) -> Flags:
    numbers = conditions(np.vstack([X, others]))
    return np.isin(numbers[: len(X)], numbers[len(X) :])
