"""Columns that keep the books, and are known by name: counters, replicates and estimates."""

import re
from collections.abc import Collection, Mapping
from itertools import compress

import numpy as np

from alr.numerics.arrays import Floats
from alr.tables.blocks import any_matching, blocks
from alr.tables.encoding import Feature
from alr.tables.table import Column, Table, distinct, matching
from alr.tables.wording import folded

#: `alr predict` adds columns with the target's name and these endings.
ESTIMATE_ENDINGS = ("_estimate", "_low", "_high")
CHANCE = "chance_in_spec"
_CHANCE = re.compile(f"(alr_)*{CHANCE}")
_ESTIMATE = re.compile(r"(?P<stem>(alr_)*(?P<target>.+))_estimate")
_REPLICATE = re.compile(
    r"((bio|tech)[a-z]*[ _.-]*)?(rep|repl|replicate|replication|repeat|repetition)"
    r"[ _.-]*(no|nr|num|number|id|#)?\.?"
)
_SAMPLE_CELLS = 2_000
_ROW_WORD = (
    "#|id|idx|index|no|nr|num|number|order|std|code|name|row|run|sample|serial|entry|exp|expt|"
    "experiment|trial|test|specimen|subject|patient|obs|observation|record|case|item"
)
_ROW_NAME = re.compile(rf"(({_ROW_WORD})[ _.-]*){{1,3}}|.*([ _.-]id|#)")
_NO_NAME = re.compile(r"column \d+( \(\d+\))?|unnamed: \d+(\.\d+)?|\.\.\.\d+")
_OUR_ROW = re.compile("(alr_)+row")
_INDEX = re.compile(".*[ _.-]index")


def named_like_estimates(names: Collection[str]) -> set[str]:
    """Return the folded names that are those of another column's estimates, interval or chance.

    >>> sorted(named_like_estimates(["Y", "alr_y_estimate", "alr_y_low", "cost_estimate"]))
    ['alr_y_estimate', 'alr_y_low']
    """
    present = set(map(folded, names))
    found = set(filter(_CHANCE.fullmatch, present))
    for match in filter(None, map(_ESTIMATE.fullmatch, present)):
        group = {match["stem"] + ending for ending in ESTIMATE_ENDINGS}
        if match["target"] in present or group <= present:
            found |= group & present
    return found


def estimates_and_replicates(table: Table, targets: Collection[str] = ()) -> dict[str, str]:
    """Name the columns that hold estimates or number the replicates, each with that reason."""
    names = [column.name for column in table.columns]
    estimates = named_like_estimates([*targets, *names])
    reasons = {name: "named like an estimate" for name in names if folded(name) in estimates}
    for column in (c for c in table.columns if _REPLICATE.fullmatch(folded(c.name))):
        if matching(distinct(column.text)[0], r"^(1?\d(\.0)?|\pL|[IVX]+|NA|)$").all():
            reasons[column.name] = "it numbers the replicates"
    return reasons


def numbers_the_rows(table: Table, column: Column, values: Floats) -> bool:
    """Whether a column's name, or its lack of one, says that its whole numbers name the rows.

    Values alone never do: a table may be sorted by a pressure that runs from 1 to 30.
    """
    head = values[:_SAMPLE_CELLS]
    if any(value % 1 > 0 for value in head) or np.isnan(values).all():
        return False
    name = folded(column.name)
    unnamed = _NO_NAME.fullmatch(name) is not None
    restarts = unnamed and 2 * np.sum(np.diff(head) == 1) >= len(head)  # as joined frames have it
    if restarts or _OUR_ROW.fullmatch(name):
        return True
    if column.header == "row" and column is table.columns[0]:  # as `alr select` writes it
        return not any(map(table.has, ("col", "column", "range"))) or _all_but_unique(values)
    if column.name == "NO":  # may be the gas
        return _counts_up(values)
    if _INDEX.fullmatch(name) and _counts_up(values):
        return True
    return bool(unnamed or _ROW_NAME.fullmatch(name)) and _all_but_unique(values)


def like_counters(features: Mapping[Column, Feature]) -> set[Column]:
    """Find the features whose values are 1, 2, 3 and so on, or different and padded as 007 is."""
    numbers = {column: feature.values for column, feature in features.items() if not feature.levels}
    padded: set[Column] = set()
    for columns, joined in blocks([c for c in numbers if not c.is_numeric], slice(_SAMPLE_CELLS)):
        padded.update(compress(columns, any_matching(joined.text, len(columns), r"^\s*0\d+\s*$")))
    return {
        column
        for column, values in numbers.items()
        if (_all_but_unique(values) if column in padded else _counts_up(values))
    }


def _counts_up(values: Floats) -> bool:
    """Whether the values are 1, 2, 3 and so on, or start at 0."""
    return len(values) > 2 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _all_but_unique(values: Floats) -> bool:
    known = values[~np.isnan(values)]
    return len(np.unique(known)) >= 0.9 * len(known)
