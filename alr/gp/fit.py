"""`gp` on one set of labels: which of them it uses, and how well it predicts each."""

import numpy as np

from alr.data.censoring import Range, check_scale, has_scale
from alr.data.pool import Pool
from alr.data.replicates import assign_folds, conditions
from alr.errors import InputError
from alr.gp.bounds import Bounds
from alr.gp.inference import Draws, sample_posterior
from alr.gp.kernels import Rows, rows_at
from alr.gp.outliers import ABSURD, LEAST_CHANCE, in_new_category, lone_labels
from alr.gp.posterior import Posterior
from alr.gp.prior import HYPERPARAMETERS, Hyperprior
from alr.gp.space import InputSpace
from alr.numerics.compiled import Flags, Floats, Ints

MOST_LABELS = 4_000  # memory grows with their square, and time with their cube
STEPS = 1200  # of the Markov chain
MOST_KEPT = 20_000  # cells in the rows, or in their covariance, of a fit that is kept for reuse
#: With so many conditions for each hyperparameter, no single label has a say in their draws.
SETTLING_LABELS = 50
MANY_LABELS = 500  # past these, leave-one-out can afford two new chains at most
PROBES = 250  # rows of the pool, and labelled ones, at which a guessed range is put to the test


class GPFit:
    """The posterior given the labels `y` of the rows `X`, but for the labels at `discounted`.

    `sides` marks the labels that are limits, as `alr.data.censoring` describes. A label at an
    end of `target_range` is one too, for a latent value that the range has clipped. Without
    a range, one is guessed from the labels, and `posterior.target_range` tells which.
    """

    def __init__(
        self,
        pool: Pool,
        X: Floats,
        y: Floats,
        prior: Hyperprior | None = None,
        steps: int = STEPS,
        discount: bool = True,
        sides: Ints | None = None,
        target_range: Range | None = None,
    ) -> None:
        if len(y) > MOST_LABELS:
            raise InputError(
                f"gp takes at most {MOST_LABELS:,} labelled rows, not {len(y):,}. "
                "With so many, use another regressor, such as forest."
            )
        self.X, self.y, self._prior, self._steps = X, y, prior or Hyperprior(), steps
        stated = np.zeros(len(y), np.int64) if sides is None else sides
        self._stated_sides, self._stated_range = stated, target_range
        check_scale(y, stated)
        self._space, self._seeds = InputSpace.of(pool).given_labelled(X), pool.seeds
        self._probes = pool.X
        if len(pool) > PROBES:
            self._probes = pool.X[pool.seeds.stream("probes").choice(len(pool), PROBES, False)]
        self._forms = self._space.all_rows(X)
        self._standardised = self._forms[0]["transformed"]

        lone, excess = lone_labels(y)
        lone &= discount
        if stated.any():  # <1000 agrees with values near 10, and limits need their exact labels
            lone &= stated * (y - np.median(y)) >= 0
            lone &= has_scale(y[~lone], stated[~lone])
        mistaken = lone & (np.abs(y) > ABSURD * np.abs(y[~lone]).max())
        everything = np.ones(len(y), bool)
        self.posterior = self._posterior(~lone, self._bounds(everything, lone))
        # The other labels cannot judge a category that none of them has.
        new = in_new_category(self._standardised[:, self._space.indicators], ~lone)
        if (doubtful := lone & ~mistaken & ~new).any():
            chances = self.posterior.tail_probability(X[doubtful], y[doubtful])
            mistaken[doubtful] = chances < LEAST_CHANCE * excess[doubtful]
        if (lone != mistaken).any():
            self.posterior = self._posterior(~mistaken, self._bounds(everything, mistaken))
        self.discounted, self._used = np.flatnonzero(mistaken), ~mistaken

    @classmethod
    def by_default(cls, pool: Pool, X: Floats, y: Floats, keep: bool = False) -> "GPFit":
        """Fit with the default settings. With `keep`, a later call on this pool reuses the fit."""
        if X.size > MOST_KEPT or len(y) ** 2 > MOST_KEPT:
            return cls(pool, X, y)
        return pool.shared((X.tobytes(), y.tobytes()), lambda: cls(pool, X, y), keep)

    def leave_one_out(self) -> Floats:
        """Estimate each row by a model that has seen no label of its condition."""
        condition = conditions(self._standardised)
        count = condition.max() + 1
        hyperparameters = self._standardised.shape[1] + len(HYPERPARAMETERS)
        if count > max(MANY_LABELS, SETTLING_LABELS * hyperparameters):
            each = [condition == one for one in range(count)]
            return np.array(self._held_out_from(self.posterior, each))[condition]
        cheap = count <= 25 and len(self.y) <= 100 and count * self._standardised.shape[1] <= 5_000
        folds = count if cheap else min(count, 5) if len(self.y) <= MANY_LABELS else 2
        fold_of = assign_folds(count, folds, self._seeds)
        estimates = np.full(count, np.nan)
        for fold in range(folds):
            if ((shown := fold_of[condition] != fold) & self._used).any():
                members = np.flatnonzero(fold_of == fold)
                estimates[members] = self._held_out(shown, [condition == one for one in members])
        return estimates[condition]

    def without(self, hidden: Flags) -> Posterior:
        """Forget some labels, unless none would be left, but keep the hyperparameters."""
        if not (hidden.any() and (used := self._used & ~hidden).any()):
            return self.posterior
        bounds = self._bounds(np.ones(len(self.y), bool), ~self._used)
        bounds = bounds._replace(ends=self.posterior.target_range)
        return self._conditioned(self.posterior.draws, used, bounds)

    def _held_out(self, shown: Flags, members: list[Flags]) -> list[float]:
        """Estimate each condition of a fold from all others, with settings from those `shown`."""
        used = self._used
        bounds = self._bounds(shown, ~used)
        posterior = self._posterior(shown & used, bounds)
        if len(members) == 1:
            return [posterior.mean(self.X[members[0]])[0]]
        draws, bounds = posterior.draws, bounds._replace(ends=posterior.target_range)
        # The values that stand in for limits depend a little on every label, and more so if few.
        if len(self.y) <= 100 and bounds.sides(self.y[used], self._stated_sides[used]).any():
            refits = (self._conditioned(draws, used & ~own, bounds) for own in members)
            return [refit.mean(self.X[own])[0] for refit, own in zip(refits, members, strict=True)]
        return self._held_out_from(self._conditioned(draws, used, bounds), members)

    def _held_out_from(self, whole: Posterior, members: list[Flags]) -> list[float]:
        """Estimate each condition from all others, by a posterior that has every used label."""
        used = self._used
        return [
            whole.held_out(np.flatnonzero(own[used]))
            if own[used].any()
            else whole.mean(self.X[own])[0]
            for own in members
        ]

    def _posterior(self, seen: Flags, bounds: Bounds) -> Posterior:
        """Learn from the `seen` labels, and give up the ends that their trend crosses."""
        random = self._seeds.stream("gp", int(seen.sum()))
        space, rows, y, sides = self._labelled(seen, bounds)
        draws = sample_posterior(self._prior, space, rows, y, sides, self._steps, random)
        posterior = Posterior(space, draws, rows, y, sides, bounds.ends)
        measured = self.X[seen & (self._stated_sides == 0) if sides.any() else seen]
        ends = bounds.uncrossed(posterior, self._probes, measured[:: 1 + len(measured) // PROBES])
        return posterior if ends == bounds.ends else posterior.within(ends)

    def _conditioned(self, draws: Draws, used: Flags, bounds: Bounds) -> Posterior:
        space, rows, y, sides = self._labelled(used, bounds)
        return Posterior(space, draws, rows, y, sides, bounds.ends)

    def _bounds(self, shown: Flags, left_out: Flags) -> Bounds:
        seen = shown & ~left_out
        X, y, sides = self._standardised[seen], self.y[seen], self._stated_sides[seen]
        return Bounds.of(self._stated_range, X, y, sides).allowing(self.y[shown])

    def _labelled(
        self, which: Flags, bounds: Bounds
    ) -> tuple[InputSpace, list[Rows], Floats, Ints]:
        """Return the space for some of the labels, their rows in it, and their values and sides."""
        space, rows, y = self._space, self._forms, self.y[which]
        if space.wild.columns:  # a knot needs a label beyond it
            space = space.given_labelled(self.X[which])
            rows = space.all_rows(self.X[which])
        elif not which.all():
            rows = [rows_at(forms, which) for forms in rows]
        return space, rows, y, bounds.sides(y, self._stated_sides[which])
