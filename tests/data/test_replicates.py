import numpy as np
import pandas as pd
import pytest

from alr.data.replicates import conditions


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (50, 1), (200_000, 6), (300, 700)])
def test_conditions_are_those_of_the_rows_before_rounding_errors(rows, columns):
    random = np.random.default_rng(0)
    kinds = random.integers(-5, 5, size=(1 + rows // 3, columns))
    exact = kinds[random.integers(len(kinds), size=rows)]
    expected = pd.factorize(np.unique(exact, axis=0, return_inverse=True)[1].ravel())[0]
    noisy = exact / 7 + 1e-15 * random.normal(size=exact.shape)
    np.testing.assert_array_equal(conditions(noisy), expected)


def test_the_small_end_of_a_dilution_series_stays_apart():
    assert conditions(10.0 ** -np.arange(10)[:, None]).tolist() == list(range(10))
