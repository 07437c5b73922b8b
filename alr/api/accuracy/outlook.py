"""Can I stop? The error to expect on rows without a label, now and after more measurements."""

from typing import NamedTuple

import numpy as np

from alr.api.accuracy.estimates import Errors
from alr.api.models.target_model import Query, TargetModel
from alr.data.sampling import at_most
from alr.gp.posterior import WIDENING
from alr.numerics.arrays import Flags, Floats, Ints

MORE_ROWS = (5, 10, 20)
#: With fewer conditions, the figures are only a hint.
SETTLED = 30
_SAMPLE_ROWS = 500
_FEWEST_LEFT = 5  # the error on fewer rows is luck, so there is no forecast for them
_LEAST_SHARE = 1 / 3  # of the held-out error; tied labels can make the model far too sure
_MOST_UNSEEN = 0.1  # of the variance, beyond which there is no forecast
#: A normal variable's standard deviation over its mean size, and its kurtosis.
_NORMAL_RATIO, _NORMAL_KURTOSIS = np.sqrt(np.pi / 2), 3
#: Heavy tails foretell a few large misses, so the error grows by this power of the kurtosis.
_TAIL_POWER = 0.1
#: Rows with less than this share of the held-out labels' variance are no guide to the scale.
_LEAST_VARIANCE = 0.25


class Calibration(NamedTuple):
    """How a model's variances become squared errors. It depends on the fitted table alone."""

    scale: float
    noise: float  # a standard deviation, in the target's unit
    conditions: int

    @classmethod
    def of(
        cls,
        model: TargetModel,
        query: Query,
        rows: Ints,
        errors: Errors,
        variance: float,
        conditions: int,
    ) -> "Calibration":
        """Compare the held-out `errors` with the `variance` that the model gives those labels.

        The misses are few, and the model's deviation rests on its assumptions, so it is corrected
        by only the root of their ratio. Chosen rows are harder than the table's other `rows`, and
        the ratio is taken midway between the two. It says nothing of rows that are harder still.
        """
        covariance, noise = model.uncertainty(query.X[at_most(_SAMPLE_ROWS, rows)])
        own, variance = np.mean(covariance.diagonal() + noise), max(variance, 1e-300)
        usual = np.clip(own, _LEAST_VARIANCE * variance, variance)
        ratio = _NORMAL_RATIO * errors.mean_absolute / (usual**0.25 * variance**0.25)
        tails = (_kurtosis(model.evidence.y) / _NORMAL_KURTOSIS) ** (2 * _TAIL_POWER)
        unwidened = conditions / (conditions + WIDENING)  # only intervals need the widening
        scale = max(unwidened * tails * ratio, (_LEAST_SHARE * errors.rmse) ** 2 / usual)
        return cls(float(scale), float(np.sqrt(scale * noise.mean().clip(0))), conditions)


class Outlook(NamedTuple):
    """The errors (RMSE) after 0, 1, 2 ... more labels, and the noise, in the target's unit."""

    errors: list[float]
    noise: float = np.nan

    @classmethod
    def of(
        cls,
        model: TargetModel,
        calibration: Calibration,
        query: Query,
        rows: Ints,
        available: Flags,
        chosen: Ints | None = None,
    ) -> "Outlook":
        """Judge the unlabelled `rows` of a query, as the `chosen` ones among them are measured.

        Without a choice, the most informative of the `available` rows stand in for it.
        """
        sample = at_most(_SAMPLE_ROWS, rows)
        some = sample if chosen is None else np.union1d(sample, chosen)
        order = None if chosen is None else np.searchsorted(some, chosen)
        covariance, noise = model.uncertainty(query.X[some])
        variances = _variances_in_turn(
            covariance, noise, np.isin(some, sample), available[some], order
        )
        # Real errors hardly ever fall faster than one over the number of labels.
        fastest = calibration.conditions / (calibration.conditions + np.arange(len(variances)))
        variances = np.maximum(variances, variances[0] * fastest**2)
        added = query.added[rows].mean()
        errors = np.sqrt(calibration.scale * variances + added).tolist()
        if added - query.of_gaps[rows].mean() > _MOST_UNSEEN * errors[0] ** 2:
            errors = errors[:1]  # the model cannot tell what a label of an unseen category teaches
        return cls(errors, min(calibration.noise, errors[-1]))

    @property
    def forecast(self) -> dict[int, float]:
        """The errors after some round numbers of labels."""
        return {more: self.errors[more] for more in MORE_ROWS if more < len(self.errors)}


def likely_factor(conditions: int) -> float:
    """Return the factor within which the true error mostly lies, on the tuning sets."""
    return 2 if conditions < SETTLED else 1.5


def _kurtosis(y: Floats) -> float:
    return float(np.mean(((y - y.mean()) / y.std()) ** 4)) if y.std() else _NORMAL_KURTOSIS


def _variances_in_turn(
    covariance: Floats, noise: Floats, judged: Flags, available: Flags, order: Ints | None
) -> Floats:
    """Return a measurement's mean variance on the `judged` rows left by 0, 1, 2 ... labels.

    Each row keeps its own noise in the mean, so that choosing a noisy row is no gain by itself.
    """
    left, floor = judged.copy(), noise[judged].mean().clip(0)
    # Without noise, a row that others have settled would divide rounding by rounding.
    noise = np.maximum(noise, 1e-6 * covariance.diagonal()).clip(1e-150)
    means = [covariance.diagonal()[left].mean()]
    for turn in range(min(max(MORE_ROWS), available.sum()) if order is None else len(order)):
        totals = covariance.diagonal().clip(0) + noise
        if order is None:
            gains = np.sum(covariance * (covariance / totals), axis=0)
            row = np.argmax(np.where(left & available, gains, -1))
        else:
            row = order[turn]
        left[row] = False
        if left.sum() < _FEWEST_LEFT:
            break
        covariance = covariance - np.outer(covariance[row], covariance[row] / totals[row])
        means.append(covariance.diagonal()[left].mean())
    return np.minimum.accumulate(means).clip(0) + floor
