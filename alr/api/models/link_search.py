"""Which other targets a target borrows from, and in which form."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import betainc
from sklearn.base import clone

from alr.api.models.detection_limits import met_limits
from alr.api.models.link import Link, Source, log_offset
from alr.data.censoring import Range, has_scale
from alr.data.pool import Pool
from alr.data.replicates import conditions
from alr.data.seeds import Seeds
from alr.numerics.arrays import Flags, Floats, Ints
from alr.regressors.gp import GP

MOST_SOURCES = 3
#: The first source counts as correlated if chance alone gives any source as much this rarely.
SIGNIFICANCE = 0.05
#: Any other source must lower the held-out error by this factor, and so must logarithms.
CLEAR_GAIN = 0.75
#: With few conditions that error says little, so a correlated source may raise it: by the square of
#: this over their number.
LENIENCE = 7


class LinkSearch(NamedTuple):
    """Some rows of the table, with the sources' measurements, and the labels of a few of them."""

    learner: GP
    table: Floats
    indicators: Flags  # of the features
    stated_range: Range | None
    rows: Ints
    y: Floats
    sides: Ints

    def keeping(self, which: Flags) -> "LinkSearch":
        """Forget the other labels. Limits that too few exact ones stand beside become values."""
        y, sides = self.y[which], self.sides[which]
        return self._replace(rows=self.rows[which], y=y, sides=sides * has_scale(y, sides))

    def alone(self) -> GP:
        """Fit on the features only."""
        features = self.table[:, : len(self.indicators)]
        return self._fitted(clone(self.learner), features, self.y, self.stated_range)

    def best(self, alone: GP, sources: Sequence[Source]) -> Link:
        """Add sources one by one, the most correlated first, to the model that has none."""
        search = self.keeping(~np.isin(np.arange(len(self.y)), alone.discounted_))
        best = lone = Link(alone, len(self.indicators), (), None, alone.target_range_)
        error, lenient = search._error(best), 1 + (LENIENCE / (search.condition().max() + 1)) ** 2
        ranked = [(search._chance_of_correlation(one), str(one.name), one) for one in sources]
        for chance, _, source in sorted(ranked, key=lambda entry: entry[:2])[:MOST_SOURCES]:
            link, new_error = search._better_form(replace(lone, sources=(*best.sources, source)))
            is_correlated = not best.sources and chance * len(sources) < SIGNIFICANCE
            if new_error < (lenient if is_correlated else CLEAR_GAIN) * error:
                best, error = link, new_error
        return best

    def condition(self) -> Ints:
        """Number the labels, so that those with equal features share a number."""
        return conditions(self.table[self.rows, : len(self.indicators)])

    def _chance_of_correlation(self, source: Source) -> float:
        """Return the p-value of Pearson's test, in which replicates count once."""
        values, count = source.values(self.table[self.rows])[:, 0], self.condition().max() + 1
        if count < 3 or not (values.std() and self.y.std()):
            return 1.0
        unexplained = max(1 - np.corrcoef(values, self.y)[0, 1] ** 2, 0)
        return float(betainc(count / 2 - 1, 0.5, unexplained))

    def _better_form(self, unfitted: Link) -> tuple[Link, float]:
        plain = self._linked(unfitted)
        error = self._error(plain)
        if None not in (offset := log_offset(self.y), *(one.offset for one in plain.sources)):
            logged = self._linked(replace(unfitted, offset=offset))
            if (logged_error := self._error(logged)) < CLEAR_GAIN * error:
                return logged, logged_error
        return plain, error

    def _linked(self, link: Link) -> Link:
        gp = clone(self.learner).set_params(discount_lone_labels=False)  # `alone` has judged them
        inputs = link.inputs(self.table)
        if link.offset is None:
            self._fitted(gp, inputs, self.y, self.stated_range)
            return replace(link, gp=gp, target_range_=gp.target_range_)
        shifted = np.add(Range.of(self.stated_range), link.offset)
        ends = [np.log(end) if end > 0 else None for end in shifted]
        return replace(link, gp=self._fitted(gp, inputs, np.log(self.y + link.offset), ends))

    def _fitted(self, gp: GP, inputs: Floats, y: Floats, ends: object) -> GP:
        indicators = np.pad(self.indicators, (0, inputs.shape[1] - len(self.indicators)))
        pool = Pool(inputs, Seeds.of(0), indicators)
        return gp.fit(inputs[self.rows], y, pool, censored=self.sides, target_range=ends)

    def _error(self, link: Link) -> float:
        """Return the leave-one-out error under the same hyperparameters, which is quick."""
        condition, posterior = self.condition(), link.gp.posterior_
        if not condition.any():
            return np.inf
        outputs = np.empty(len(self.y))
        for one in range(condition.max() + 1):
            own = np.flatnonzero(condition == one)
            # The estimate is of the first row, and replicates may differ in the sources.
            outputs[own] = [posterior.held_out(np.roll(own, -at)) for at in range(len(own))]
        estimates = link.in_label_units(outputs)
        misses = (estimates - self.y) * ~met_limits(estimates, self.y, self.sides)
        return float(np.sqrt(np.mean(misses**2)))
