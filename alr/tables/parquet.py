"""Parquet files, and the index of the pandas frame that one may hold."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from alr.errors import InputError
from alr.tables.asides import set_summaries_aside
from alr.tables.cell_text import stored_order
from alr.tables.cell_types import with_one_type
from alr.tables.limits import check_size
from alr.tables.names import name_columns
from alr.tables.table import Column, Table

_UNNAMED = "__index_level_"  # how pandas starts the name of an index that has none


def read_parquet(path: Path) -> Table:
    """The columns with their types, after those of a pandas index."""
    try:
        with path.open("rb") as source, pq.ParquetFile(source) as file:
            rows, width = file.metadata.num_rows, file.metadata.num_columns
            check_size(rows, width, cells=_cells_with_lists(file))
            data = file.read()
        frame = data.schema.pandas_metadata or {}
    except (pa.ArrowException, json.JSONDecodeError) as error:
        raise InputError(f"{path.name} cannot be read as Parquet: {error}") from None
    kinds = {column.get("field_name"): column["numpy_type"] for column in frame.get("columns", [])}
    columns = [
        Column(_with_periods_named(cells, str(kinds.get(name))), name, order=stored_order(cells))
        for name, cells in zip(data.column_names, data.columns, strict=True)
    ]
    columns = name_columns(_index_first(columns, frame.get("index_columns", []), len(data)))
    table = Table(path, columns, np.arange(1, len(data) + 1))
    set_summaries_aside(table)  # which alr's own output keeps
    return table


def write_parquet(columns: Sequence[Column], path: Path, decimal: str | None) -> None:
    """Write typed columns under their headers, or their names where a header will not do."""
    uses = Counter(column.header for column in columns)
    names = [c.header if c.header and uses[c.header] == 1 else c.name for c in columns]
    levels = [position for position, column in enumerate(columns) if column.is_index]
    for level, position in enumerate(levels):
        names[position] = columns[position].header or f"{_UNNAMED}{level}__"
    data = pa.table([with_one_type(column, decimal) for column in columns], names)
    if levels:
        frame = data[:0].select(levels).to_pandas().set_index([names[j] for j in levels])
        data = data.replace_schema_metadata(pa.Schema.from_pandas(frame, True).metadata)
    with path.open("wb") as file:
        pq.write_table(data, file)


def _cells_with_lists(file: pq.ParquetFile) -> int:
    """Each item of a list counts. 0 for a file without lists, which needs no count."""
    if not any(pa.types.is_nested(kind) for kind in file.schema_arrow.types):
        return 0
    groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
    return sum(group.column(j).num_values for group in groups for j in range(group.num_columns))


def _with_periods_named(cells: pa.ChunkedArray, pandas_type: str) -> pa.ChunkedArray:
    """pandas stores a period such as 2024-03 as a count from 1970, which tells a reader nothing."""
    if not pandas_type.startswith("period["):
        return cells
    from pandas import PeriodDtype

    periods = PeriodDtype(pandas_type).__from_arrow__(cells)
    return pa.chunked_array([pa.array(list(map(str, periods)), pa.string(), periods.isna())])


def _index_first(columns: list[Column], levels: list[Any], rows: int) -> list[Column]:
    """An index without a name, or of different texts, names the rows. Any other may be data."""
    index = [c for c in columns if c.header in levels or c.header.startswith(_UNNAMED)]
    others = [column for column in columns if column not in index]
    for level in (level for level in levels if isinstance(level, dict)):  # a range, by its ends
        labels, name = np.arange(level["start"], level["stop"], level["step"]), level["name"]
        if len(labels) == rows and (name is not None or (labels != np.arange(rows)).any()):
            header = _UNNAMED if name is None else str(name)
            index.append(Column(pa.chunked_array([labels]), header))
    for position, column in enumerate(index):
        if column.header.startswith(_UNNAMED):
            index[position] = replace(column, header="", is_index=True)
        elif len(index) == 1 and "string" in str(column.cells.type):
            index[position] = replace(column, is_index=len(column.cells.unique()) == rows)
    return index + others
