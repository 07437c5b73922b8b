"""A stored run's results, and the published figures beside them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import pandas as pd

from alr.engine.stored import Run
from alr.errors import InputError
from alr.files import ROOT


@contextmanager
def reading_results(run: Run) -> Iterator[pd.DataFrame]:
    """The run's results. If the block misses a column or a key, the run is called damaged."""
    results = run.table("results")
    if results.empty:
        raise InputError(f"The run in {run.folder} has no results: every cell failed.")
    try:
        yield results
    except InputError:
        raise
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"The run in {run.folder} is damaged ({error!r}).") from None


def in_grid_order(run: Run, rows: pd.DataFrame, axis: str = "method") -> list[str]:
    """The names that a column of the run's rows holds."""
    planned, present = (cell[axis] for cell in run.manifest["cells"]), set(rows[axis])
    return [name for name in dict.fromkeys(planned) if name in present]


@cache
def published_tables(study: str) -> pd.DataFrame:
    """A study's published figures, with a row for each cell of each table."""
    return pd.read_csv(ROOT / "reports" / "published" / f"{study}_tables.csv")
