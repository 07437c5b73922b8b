"""Which character separates the cells of a text file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from alr.tables.limits import check_size
from alr.tables.numbers import looks_numeric

DELIMITERS = "\t;|,"  # where two fit equally, the one that is rarer inside cells comes first
_SAMPLE_CHARACTERS = 50_000
_LONG_ROW = 4_500  # no row counts for more of the sample, so that it has over ten
_LONG_CELL = 200
_ONE_DELIMITER = str.maketrans(dict.fromkeys(DELIMITERS, ","))


class Dialect(NamedTuple):
    """How a text file is written."""

    encoding: str
    delimiter: str
    spaced: bool  # a space follows each delimiter
    hidden_lines: int  # 1 for a "sep=" line, which a spreadsheet does not count as a row
    width: int
    quotes_first_cell: bool


def find_dialect(lines: Iterator[str], encoding: str) -> Dialect:
    """The dialect that the first rows of a file fit best."""
    records = _first_records(lines)
    sample = "".join(records)
    if sample.count("\0") > len(sample) / 4:  # UTF-16 or no text at all, although it decodes
        raise UnicodeError
    declared = re.match(r'"?sep=([^"\r\n])"?[,;\t ]*[\r\n]', sample, re.IGNORECASE)
    if declared:
        delimiter, sample = declared[1], "".join(records[1:])
    elif re.match(r'"[^"\r\n]*"( "[^"\r\n]*")+[\r\n]', sample):  # as R's write.table has it
        delimiter = " "
    else:
        bare = "".join(re.sub(r'"[^"]*"', _without_long_text, record) for record in records)
        delimiter = max(DELIMITERS, key=lambda delimiter: _fit(bare, delimiter))
    rows = _rows(sample, delimiter)
    cells = [cell for row in rows for cell in row[1:]]
    spaced = sum(cell.startswith(" ") for cell in cells) > 0.8 * len(cells)
    width = max(map(len, rows), default=1)
    check_size(0, width)
    quotes_first_cell = all(record.startswith('"') for record in records if record.strip())
    return Dialect(encoding, delimiter, spaced, int(bool(declared)), width, quotes_first_cell)


def _first_records(lines: Iterator[str]) -> list[str]:
    """Whole rows, whichever the delimiter is, although a quoted cell may have many lines."""
    records: list[str] = []
    waiting: list[str] = []

    def passed_on() -> Iterator[str]:
        for line in lines:
            waiting.append(line)
            yield line.translate(_ONE_DELIMITER)

    size = 0
    with suppress(csv.Error):  # a quotation mark that never closes, which the reader will name
        for _ in csv.reader(passed_on(), skipinitialspace=True):
            records.append("".join(waiting))
            waiting.clear()
            size += min(len(records[-1]), _LONG_ROW)
            if size > _SAMPLE_CHARACTERS:
                break
    return records + waiting[:100]


def _without_long_text(quoted: re.Match[str]) -> str:
    """A log or a list inside a cell must not pass for the table."""
    is_short = len(quoted[0]) < _LONG_CELL and "\n" not in quoted[0] and "\r" not in quoted[0]
    return quoted[0] if is_short else '""'


def _rows(sample: str, delimiter: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter)
        return [row for row in rows if row]
    except csv.Error:
        return []


def _fit(sample: str, delimiter: str) -> tuple[bool, int, int]:
    """Whether a delimiter splits a header, the numbers that it sets free, and its equal rows."""
    rows = [row for row in _rows(sample, delimiter) if len(row) > 1]
    numbers = [sum(map(looks_numeric, row[:50])) for row in rows[:100]]
    alike = max(Counter(map(len, rows)).values(), default=0)
    in_first_line = delimiter in sample.partition("\n")[0].partition("\r")[0]
    splits_header = len(rows) > 1 and (in_first_line or 0 in numbers)
    return splits_header, sum(numbers), alike
