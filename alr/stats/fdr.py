"""Control of the false discovery rate (FDR) over a family of tests."""

import numpy as np
from numpy.typing import ArrayLike

from alr.numerics.arrays import Floats


def benjamini_hochberg(p_values: ArrayLike) -> Floats:
    """Adjust a family of p-values by the Benjamini-Hochberg procedure.

    Parameters
    ----------
    p_values : array-like of shape (n_tests,)
        The raw p-values. NaN marks a test that could not be made, and is not counted.

    Returns
    -------
    ndarray of shape (n_tests,)
        The adjusted p-values.

    References
    ----------
    Benjamini and Hochberg (1995), "Controlling the false discovery rate".

    Examples
    --------
    >>> benjamini_hochberg([0.01, np.nan, 0.04])
    array([0.02,  nan, 0.04])
    """
    from statsmodels.stats.multitest import fdrcorrection  # slow to import

    p = np.array(p_values, float)
    tested = ~np.isnan(p)
    _, p[tested] = fdrcorrection(p[tested])
    return p
