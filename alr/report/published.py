"""The figures that a study's source has published."""

from functools import cache

import pandas as pd

from alr.files import PUBLISHED


@cache
def published_tables(study: str) -> pd.DataFrame:
    """Return a study's published figures, with a row for each cell of each table."""
    return pd.read_csv(PUBLISHED / f"{study}_tables.csv")
