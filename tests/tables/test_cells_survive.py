"""Every row and cell of the input is in the output, from each format to each."""

import csv
import io
import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl.utils.escape import unescape

from alr.cli.main import main

ROWS = 12
IDS = ["1.1", "1.10", "1.100", "007", "7", "1e5", "1E5", "100000", "+3", "1.0", "1", "-0", "2,5"]
TEXTS = [
    *("=1+1", "'=1+1", "''@x", "@home", "-2+3", "+1 day", "'tis", "'", "-5 °C", "\t=x", "#N/A"),
    *('say "hi"', '"', "a,b;c|d\te", "two\nlines", " padded ", "é 水 🧪", "<b>&amp;", "TRUE"),
    *("12", "2024-01-31", "8:00", "NA", "", "\\n"),
]
SPELLED = {
    "id": IDS,
    "=note": TEXTS,
    " two\nwords ": TEXTS,
    "barcode": [str(10**19 + n) for n in range(ROWS)],
    "serial": [str(2**53 + n) for n in range(ROWS)],
    "long": [f"0.1234567890123456789{n}" for n in range(ROWS)],
    "version": ["1.1", "1.10", "1.2"],
    "plate": ["1e5", "2e3", "12"],
    "computed": ["0.30000000000000004", "1e-07", "-2.5", "", "31"],
    "day": ["2024-01-31", "1999-12-01", ""],
}
TYPED = {
    "float": [0.1 + 0.2, 1 / 3, -1e-300, 1e22, 123456789012.0, None],
    "flag": [True, False, None],
    "made": [date(2024, 1, 31), date(1900, 3, 1), None],
    "moment": [datetime(2024, 1, 31, 8, 30, 1, 250_000), datetime(1999, 12, 1, 23, 59), None],
    "clock": [time(8), time(23, 59, 59, 500_000), None],
    "lasted": [timedelta(hours=30, milliseconds=250), timedelta(minutes=-90), None],
}
ONLY_IN_ARROW = {
    "key": [2**53 + n for n in range(ROWS)],
    "money": [Decimal("12345678901234567890.12"), Decimal("12345678901234567890.13"), None],
    "price": [Decimal("1.10"), Decimal("-2.25"), None],
    "old": [date(1850, 1, 1), date(2024, 1, 31)],
    "fine": [datetime(2024, 1, 31, 8, 30, 1, 123_456), None],
    "embedding": [[0.1, 1 / 3], [-2.5, 1e-9], None],
}


def table(source, seed):
    rng = np.random.default_rng(seed)
    pools = dict(SPELLED)
    if source in ("xlsx", "parquet"):
        pools |= TYPED
    if source == "parquet":
        pools |= ONLY_IN_ARROW
    columns = {"x": rng.permutation(ROWS) / 4 + 0.125, "y": rng.normal(size=ROWS).round(2)}
    columns = {name: values.tolist() for name, values in columns.items()}
    columns["y"][ROWS // 2 :] = [None] * (ROWS // 2)
    for name, pool in pools.items():
        columns[name] = [pool[n % len(pool)] for n in rng.permutation(max(ROWS, len(pool)))[:ROWS]]
    return columns


def save(columns, path):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    if path.suffix == ".parquet":
        pq.write_table(pa.table(columns), path)
    elif path.suffix == ".npy":
        arrays = [np.array(v, float if k in "xy" else str) for k, v in columns.items()]
        fields = [(name, array.dtype) for name, array in zip(columns, arrays, strict=True)]
        np.save(path, np.rec.fromarrays(arrays, fields))
    elif path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for number, row in enumerate(rows, 1):
            for position, value in enumerate(row, 1):
                is_float = isinstance(value, float)  # openpyxl would round it
                cell = book.active.cell(number, position, repr(value) if is_float else value)
                if isinstance(cell.value, str):
                    cell.data_type = "n" if is_float else "s"
        book.save(path)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="," if path.suffix == ".csv" else "\t").writerows(rows)


def load(path):
    if path.suffix == ".parquet":
        data = pq.read_table(path)
        return [data.column_names, *(list(row.values()) for row in data.to_pylist())]
    if path.suffix == ".xlsx":
        sheet = openpyxl.load_workbook(path).active
        assert not any(cell.data_type == "f" for row in sheet for cell in row)
        return [[unescape(v) if isinstance(v, str) else v for v in row] for row in sheet.values]
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter="," if path.suffix == ".csv" else "\t"))
    assert not any(re.match(r"\s*[=@]", cell) for row in rows for cell in row)
    return [[re.sub(r"^'(?='*\s*[-+=@].)", "", cell) for cell in row] for row in rows]


def parsed(text, like):
    """Text as a value of the same type as `like`."""
    if isinstance(like, bool):
        return {"true": True, "false": False}[text.lower()]
    if isinstance(like, timedelta):
        hours, minutes, seconds = map(float, text.lstrip("-").split(":"))
        return timedelta(hours=hours, minutes=minutes, seconds=seconds) * (-1) ** ("-" in text)
    if isinstance(like, list):
        return [float(item) for item in text.strip("[]").split(",")]
    return getattr(type(like), "fromisoformat", type(like))(text)


def is_unchanged(given, got, source):
    if given in (None, "") or got in (None, ""):
        return given in (None, "") and got in (None, "")
    if type(given) is not datetime and isinstance(got, datetime) and got.time() == time():
        got = got.date()  # as openpyxl gives a date
    if isinstance(given, str):  # only a text file leaves the type open
        return given == got or (source in ("csv", "tsv") and given == str(got).removesuffix(".0"))
    if isinstance(got, str):
        return parsed(got, given) == given
    if isinstance(given, Decimal):
        return Decimal(str(got)) == given
    return got == given and isinstance(got, bool) == isinstance(given, bool)


def predict(path, columns, *options):
    ignored = [word for name in list(columns)[3:] for word in ("--ignore", name)]
    arguments = ["predict", str(path), "--target", "y", "--id", "id", "--regressor", "ridge"]
    assert main([*arguments, *ignored, *options]) == 0


def check(columns, rows, source):
    header, *rows = rows
    assert header[: len(columns)] == list(columns)
    assert len(rows) == ROWS
    for position, (name, cells) in enumerate(columns.items()):
        for given, row in zip(cells, rows, strict=True):
            assert is_unchanged(given, row[position], source), (name, given, row[position])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("output", ["stdout", "csv", "tsv", "xlsx", "parquet"])
@pytest.mark.parametrize("source", ["csv", "tsv", "xlsx", "parquet", "npy"])
def test_every_cell_is_in_the_output(tmp_path, capsys, source, output, seed):
    columns, path, out = table(source, seed), tmp_path / f"in.{source}", tmp_path / f"out.{output}"
    if source in ("csv", "tsv"):  # in a text file, no column has a type
        columns["x"] = list(map(str, columns["x"]))
    save(columns, path)
    if output == "stdout":
        predict(path, columns)
        rows = list(csv.reader(io.StringIO(capsys.readouterr().out, newline="")))
    else:
        predict(path, columns, "-o", str(out))
        rows = load(out)
        kept_types = TYPED.keys() & columns.keys() if output in ("xlsx", "parquet") else ()
        for name in kept_types:
            assert not any(isinstance(row[rows[0].index(name)], str) for row in rows[1:]), name
    check(columns, rows, source)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("output", ["csv", "tsv", "xlsx", "parquet"])
def test_alr_reads_what_it_wrote_however_often(tmp_path, capsys, output, seed):
    columns, path = table("csv", seed), tmp_path / "in.csv"
    columns["=note"][:5] = ["a\r\nb", "bell\x07\x00", "_x0041_", "  ", "_x005F_x000D\r"]
    save(columns, path)
    for turn in range(3):
        predict(path, columns, "-o", str(path := tmp_path / f"{turn}.{output}"))
    predict(path, columns)
    header, *rows = csv.reader(io.StringIO(capsys.readouterr().out, newline=""))
    computed = header.index("computed")
    for row in rows:
        row[computed] = row[computed] and float(row[computed])  # 1e-07 may be spelled 1e-7
    check(columns, [header, *rows], "csv")
