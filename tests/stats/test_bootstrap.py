import numpy as np
import pytest
from scipy import stats
from scipy.integrate import trapezoid

from alr.stats.bootstrap import mean_ratio, paired_ratio

BUDGETS = [5, 6, 8]


def pair(rng, repeats):
    """Skewed errors that share their splits. Both true ratios are 0.8."""
    split = rng.normal(size=(repeats, 1))
    ours, theirs = np.exp(0.25 * split + 0.2 * rng.normal(size=(2, repeats, len(BUDGETS))))
    return 0.8 * ours, theirs


@pytest.mark.parametrize("statistic", ["mean", "std"])
def test_estimate_and_interval_agree_with_scipy(statistic):
    ours, theirs = pair(np.random.default_rng(0), 200)

    def ratio(rows):
        curves = [
            one.mean(0) if statistic == "mean" else one.std(0, ddof=1)
            for one in (ours[rows], theirs[rows])
        ]
        return trapezoid(curves[0], BUDGETS) / trapezoid(curves[1], BUDGETS)

    rows = np.arange(200)
    expected = stats.bootstrap(
        (rows,), ratio, n_resamples=4000, method="percentile", random_state=1
    )
    found = paired_ratio(ours, theirs, BUDGETS, statistic)
    assert found.estimate == pytest.approx(ratio(rows), rel=1e-12)
    half = np.quantile(np.abs(expected.bootstrap_distribution - ratio(rows)), 0.95)
    assert np.subtract(found.interval, found.estimate) == pytest.approx([-half, half], rel=0.08)


@pytest.mark.parametrize(
    ("statistic", "repeats", "sets"),
    [("mean", 5, 1), ("mean", 20, 1), ("mean", 100, 4), ("std", 20, 1), ("std", 100, 2)],
)
def test_intervals_cover_at_about_their_stated_rate(statistic, repeats, sets):
    rng, covered = np.random.default_rng(1), []
    for _ in range(500):
        ratios = [paired_ratio(*pair(rng, repeats), BUDGETS, statistic) for _ in range(sets)]
        low, high = mean_ratio(ratios).interval
        covered.append(low <= 0.8 <= high)
    assert 0.91 <= np.mean(covered) <= 0.98


def test_what_the_split_does_to_both_sides_does_not_widen_the_interval():
    baseline = np.exp(np.random.default_rng(0).normal(size=(30, 3)))
    assert paired_ratio(baseline / 2, baseline, BUDGETS).interval == pytest.approx((0.5, 0.5))


def test_only_shared_repeats_are_paired():
    ours, theirs = pair(np.random.default_rng(0), 12)
    ours[0, 1] = theirs[1, 2] = np.nan
    found, expected = (
        paired_ratio(ours, theirs, BUDGETS),
        paired_ratio(ours[2:], theirs[2:], BUDGETS),
    )
    assert (found.estimate, found.interval, found.repeats) == (
        expected.estimate,
        expected.interval,
        10,
    )


@pytest.mark.parametrize("level", [-0.3, 0.0, 0.04])
def test_there_is_no_ratio_to_a_baseline_near_zero_or_below(level):
    ones = np.ones((10, 3))
    assert np.isnan(paired_ratio(ones, level * ones, BUDGETS, floor=0.05).estimate)


def test_few_repeats_give_an_estimate_and_no_interval():
    found = paired_ratio(*pair(np.random.default_rng(0), 4), BUDGETS)
    assert np.isfinite(found.estimate)
    assert np.isnan(found.interval).all()


def test_a_large_offset_does_not_disturb_the_spread():
    ours, theirs = pair(np.random.default_rng(0), 20)
    shifted = paired_ratio(ours + 1e7, theirs + 1e7, BUDGETS, "std")
    assert shifted.estimate == pytest.approx(paired_ratio(ours, theirs, BUDGETS, "std").estimate)
