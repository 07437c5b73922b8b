"""The figures that the thesis prints."""

from typing import Any

import pandas as pd

from alr.files import PUBLISHED

#: The thesis's p-values are one-sided, and it rejects below this.
DUNN_LEVEL = 0.025


def improvements() -> list[Any]:
    """Return the cells of Tables 4-2 to 4-5, each with the points by which a run may differ.

    >>> improvements()[8]  # doctest: +NORMALIZE_WHITESPACE +ELLIPSIS
    Row(table='4-2', regressor='ridge(r=0.1)', statistic='mean', metric='rmse', sampler='IRD',
        percent=33.2, tolerance=...)
    """
    return _rows("thesis_improvements.csv")


def decisions() -> list[Any]:
    """Return the cells of Tables 4-6 and 4-7.

    >>> decisions()[0]  # doctest: +NORMALIZE_WHITESPACE
    Row(table='4-6', regressor='ridge(r=0.1)', metric='rmse', sampler='iRDM', against='RS',
        p_one_sided=0.0)
    """
    return _rows("thesis_dunn.csv")


def _rows(name: str) -> list[Any]:
    table = pd.read_csv(PUBLISHED / name)
    return list(table.itertuples(index=False, name="Row"))
