"""Typed cells as text that loses nothing."""

import datetime

import pyarrow as pa
import pyarrow.compute as pc

_LIST_BATCH = 1_000  # rows; one piece of Arrow's text holds at most 2 GiB


def as_text(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Cells of any type as text, which is null where they are.

    >>> as_text(pa.chunked_array([[[0.1, 2.0], None]], pa.list_(pa.float32()))).to_pylist()
    ['[0.1, 2]', None]
    """
    if pa.types.is_duration(cells.type):  # Arrow would give a count, without its unit
        texts = (None if cell is None else duration_text(cell) for cell in cells.to_pylist())
        return pa.chunked_array([list(texts)], pa.string())
    if holds_lists_of_numbers(cells.type):
        starts = range(0, len(cells), _LIST_BATCH)
        parts = (part for start in starts for part in cells.slice(start, _LIST_BATCH).chunks)
        return pa.chunked_array(list(map(_list_text, parts)), pa.string())
    try:
        text = cells.cast(pa.string())
    except pa.ArrowException:
        texts = (None if cell is None else str(cell) for cell in cells.to_pylist())
        return pa.chunked_array([list(texts)], pa.string())
    if pa.types.is_timestamp(cells.type) or pa.types.is_time(cells.type):
        return pc.replace_substring_regex(text, r"\.0+($|[-+Z])", r"\1")
    return text


def duration_text(duration: datetime.timedelta) -> str:
    """Hours, minutes and seconds, as a spreadsheet shows them.

    >>> duration_text(datetime.timedelta(hours=-25.5))
    '-25:30:00'
    """
    sign, size = "-" * (duration.days < 0), abs(duration)
    minutes, seconds = divmod(size.days * 86_400 + size.seconds, 60)
    nanoseconds = size.microseconds * 1000 + getattr(size, "nanoseconds", 0)  # as pandas has
    fraction = f".{nanoseconds:09}".rstrip(".0")
    return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}{fraction}"


def stored_order(cells: pa.ChunkedArray) -> tuple[str, ...]:
    """Return the levels, as text, if the cells' type is an ordered category, and else nothing."""
    if not (pa.types.is_dictionary(cells.type) and cells.type.ordered):
        return ()
    levels = cells.combine_chunks().dictionary
    each_once = pa.DictionaryArray.from_arrays(pa.array(range(len(levels)), pa.int32()), levels)
    return tuple(as_text(pa.chunked_array([each_once])).drop_null().to_pylist())


def holds_lists_of_numbers(kind: pa.DataType) -> bool:
    """Whether a type is that of lists of numbers."""
    return isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType) and (
        pa.types.is_floating(kind.value_type) or pa.types.is_integer(kind.value_type)
    )


def _list_text(lists: pa.Array) -> pa.Array:
    ends = pc.cumulative_sum(pc.list_value_length(lists).fill_null(0).cast(pa.int32()))
    offsets = pa.concat_arrays([pa.array([0], pa.int32()), ends])
    items = lists.flatten().cast(pa.string()).fill_null("null")
    inside = pc.binary_join(pa.ListArray.from_arrays(offsets, items, mask=lists.is_null()), ", ")
    return pc.binary_join_element_wise("[", inside, "]", "")
