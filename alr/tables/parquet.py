"""Parquet files, and the index of the pandas frame that one may hold."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from alr.errors import InputError
from alr.tables.cell_text import stored_order
from alr.tables.layout import name_columns
from alr.tables.limits import check_size
from alr.tables.table import Column, Table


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
    columns = [
        Column(_with_periods_named(cells, field), field.name, order=stored_order(cells))
        for field, cells in zip(data.schema, data.columns, strict=True)
    ]
    columns = name_columns(_index_first(columns, frame, len(data)))
    return Table(path, columns, np.arange(1, len(data) + 1))


def write_parquet(columns: Sequence[Column], path: Path) -> None:
    """Write typed columns under their headers, or their names where a header will not do."""
    uses = Counter(column.header for column in columns)
    names = [c.header if c.header and uses[c.header] == 1 else c.name for c in columns]
    levels: dict[str, str | None] = {}
    for position, column in enumerate(columns):
        if column.is_index:
            if not column.header:
                names[position] = f"__index_level_{len(levels)}__"
            levels[names[position]] = column.header or None
    data = pa.table([column.cells for column in columns], names)
    with path.open("wb") as file:
        pq.write_table(data.replace_schema_metadata(_index_metadata(levels)), file)


def _cells_with_lists(file: pq.ParquetFile) -> int:
    """Each item of a list counts. 0 for a file without lists, which needs no count."""
    if not any(pa.types.is_nested(kind) for kind in file.schema_arrow.types):
        return 0
    groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
    return sum(group.column(j).num_values for group in groups for j in range(group.num_columns))


def _with_periods_named(cells: pa.ChunkedArray, field: pa.Field) -> pa.ChunkedArray:
    """pandas stores a period such as 2024-03 as a count from 1970, which tells a reader nothing."""
    if isinstance(field.type, pa.ExtensionType) and field.type.extension_name == "pandas.period":
        frequency, cells = field.type.freq, cells.cast(pa.int64())
    elif (field.metadata or {}).get(b"ARROW:extension:name") == b"pandas.period":
        frequency = json.loads(field.metadata[b"ARROW:extension:metadata"])["freq"]
    else:
        return cells
    import pandas as pd

    periods = (n if n is None else pd.Period(ordinal=n, freq=frequency) for n in cells.to_pylist())
    return pa.chunked_array([[p if p is None else str(p) for p in periods]], pa.string())


def _index_first(columns: list[Column], frame: dict[str, Any], rows: int) -> list[Column]:
    """An index without a name, or of different texts, names the rows. Any other may be data."""
    levels = frame.get("index_columns", [])
    index = [column for column in columns if column.header in levels or _is_unnamed(column)]
    others = [column for column in columns if column not in index]
    for level in levels:
        if isinstance(level, dict) and level.get("kind") == "range":  # stored as its ends alone
            labels, name = range(level["start"], level["stop"], level["step"]), level["name"]
            if len(labels) == rows and (name is not None or labels != range(rows)):
                cells = pa.chunked_array([np.arange(labels.start, labels.stop, labels.step)])
                index.append(Column(cells, "__index_level_0__" if name is None else str(name)))
    for position, column in enumerate(index):
        if _is_unnamed(column):
            index[position] = replace(column, header="", is_index=True)
        elif len(index) == 1 and _holds_different_texts(column.cells):
            index[position] = replace(column, is_index=True)
    return index + others


def _is_unnamed(column: Column) -> bool:
    return column.header.startswith("__index_level_")


def _holds_different_texts(cells: pa.ChunkedArray) -> bool:
    kind = cells.type.value_type if pa.types.is_dictionary(cells.type) else cells.type
    return kind in (pa.string(), pa.large_string()) and len(pc.unique(cells)) == len(cells)


def _index_metadata(levels: dict[str, str | None]) -> dict[str, str] | None:
    """The least that pandas needs to make these columns its index again."""
    if not levels:
        return None
    unknown = {"pandas_type": "object", "numpy_type": "object", "metadata": None}
    columns = [{"name": name, "field_name": field, **unknown} for field, name in levels.items()]
    return {"pandas": json.dumps({"index_columns": list(levels), "columns": columns})}
