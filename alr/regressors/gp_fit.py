"""`gp` on one set of labels: which of them it uses, and how well it predicts each."""

import numpy as np

from alr.data.pool import Pool
from alr.data.replicates import conditions
from alr.errors import InputError
from alr.numerics.compiled import Flags, Floats, Ints
from alr.regressors.gp_mixture import Mixture
from alr.regressors.gp_outliers import ABSURD, LEAST_CHANCE, in_new_category, lone_labels
from alr.regressors.gp_prior import Prior

MOST_LABELS = 4_000  # memory grows with their square, and time with their cube


class Fit:
    """The mixture for the labels `y` of the rows `X`, but for those at `discounted`."""

    def __init__(self, pool: Pool, X: Floats, y: Floats) -> None:
        if len(y) > MOST_LABELS:
            raise InputError(
                f"gp takes at most {MOST_LABELS:,} labelled rows, not {len(y):,}. "
                "With so many, use another regressor, such as forest."
            )
        self.X, self.y, self._prior, self._seeds = X, y, Prior.of(pool), pool.seeds
        views = range(len(self._prior.views))
        self._features = np.array([self._prior.features(X, view) for view in views])
        lone, excess = lone_labels(y)
        mistaken = lone & (excess > ABSURD)
        self.mixture = self._mixture(~lone)
        # The other labels cannot judge a category that none of them has.
        new = in_new_category(self._features[0, 0][:, self._prior.indicators], ~lone)
        if (doubtful := lone & ~mistaken & ~new).any():
            chances = self.mixture.tail_chances(X[doubtful], y[doubtful])
            mistaken[doubtful] = chances < LEAST_CHANCE * excess[doubtful]
        if (lone != mistaken).any():
            self.mixture = self._mixture(~mistaken)
        self.discounted, self._used = np.flatnonzero(mistaken), ~mistaken

    def leave_one_out(self) -> Floats:
        """Each row's estimate from the labels of other conditions, under settings drawn alike."""
        condition = conditions(self._features[0, 0])
        count = condition.max() + 1
        cheap = count <= 25 and len(self.y) <= 100 and count * self._features.shape[-1] <= 5_000
        folds = count if cheap else min(count, 5) if len(self.y) <= 500 else 2
        # Shuffled, or a table that cycles through five catalysts would hide each one whole.
        fold_of = self._seeds.stream("folds").permutation(count) % folds
        used, estimates = condition[self._used], np.full(count, np.nan)
        for fold in range(folds):
            hidden = np.flatnonzero(fold_of[used] == fold)
            if len(hidden) == len(used):
                continue
            mixture = self._mixture(self._used, hidden)
            for one in np.flatnonzero(fold_of == fold):
                rows = np.flatnonzero(used == one)
                if len(rows):
                    estimates[one] = mixture.held_out(rows)
                else:
                    estimates[one] = mixture.predict(self.X[condition == one])[0]
        return estimates[condition]

    def _mixture(self, used: Flags, hidden: Ints | None = None) -> Mixture:
        return Mixture(self._prior, self._features[:, :, used], self.y[used], self._seeds, hidden)
