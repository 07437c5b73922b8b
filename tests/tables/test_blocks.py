"""Columns that are handled together must come out as each would alone."""

import csv
import io
import random
import re

import numpy as np
import pyarrow as pa
import pytest

from alr.errors import InputError
from alr.tables import blocks, output
from alr.tables.apostrophes import protected
from alr.tables.kinds import read_columns, read_quantities
from alr.tables.results import chosen_rows
from alr.tables.table import Column

KINDS = [
    ["1.5", "-2.25", "3", "4e-3"],
    ["1,5", "-2,25", "3"],
    ["1.234", "5.678", "9"],
    ["1,234", "5,678"],
    ["1.234"] * 9 + ["0.5"],
    ["1", "20", "", "NA", "nan"],
    ["1.5"] * 9 + ["<0.05", "inf", "1e999", ".5", "+1.234", " 5"],
    ["5 mg", "7 mg"],
    ["ash", "slag", "", "a,b"],
    ["Jan 13 2024", "Feb 14 2024"],
    ["8:00", "9:30"],
    ["", "NA"],
]


def described(numbers):
    if numbers is None:
        return None
    arrays = numbers.values, numbers.bad, numbers.doubtful, numbers.alternatives
    return [str(array.tolist()) for array in arrays], numbers.marks, numbers.notation


@pytest.mark.parametrize("seed", range(30))
def test_a_column_is_read_alike_whatever_its_neighbours(seed):
    draw = random.Random(seed)
    kinds = draw.choices(draw.sample(KINDS, 3), k=6)
    columns = [Column(pa.chunked_array([draw.choices(kind, k=12)])) for kind in kinds]
    together = [described(numbers) for numbers in read_columns(columns, ()).values()]
    assert together == [described(read_quantities(column)) for column in columns]


def test_a_wide_table_in_several_blocks_and_batches(read, monkeypatch, tmp_path):
    monkeypatch.setattr(blocks, "_BLOCK_CELLS", 100)
    monkeypatch.setattr(output, "_BATCH_BYTES", 1_000)
    X = np.random.default_rng(0).normal(size=(20, 30)).round(4)
    rows = [[f"x{j}" for j in range(30)], *X.astype(str).tolist()]
    rows[3][7], rows[5][21] = "NA", "-999"
    X[2, 7] = X[4, 21] = np.nan
    rows = [[*row, "a,b" if i % 2 else 'c"d'] for i, row in enumerate(rows)]
    problem = read(rows)
    np.testing.assert_array_equal(problem.X[:, :30], X)

    output.write_table(problem.table.columns, tmp_path / "out.csv")
    assert list(csv.reader((tmp_path / "out.csv").read_text().splitlines())) == rows
    printed = io.BytesIO()
    output.print_table(chosen_rows(problem, np.array([9, 2, 4])), printed)
    _, *chosen = csv.reader(printed.getvalue().decode().splitlines())
    assert chosen == [[str(number), *rows[number - 1]] for number in (11, 4, 6)]


def test_only_signed_numbers_go_without_an_apostrophe():
    draw = random.Random(0)
    cells = ["".join(draw.choices("--12./+=", k=draw.randrange(5))) for _ in range(2_000)]
    expected = ["'" * bool(re.match(r"(?![-+][\d.]*$)[-+=]", cell)) + cell for cell in cells]
    text = pa.chunked_array([cells[:700], [], cells[700:]], pa.string())
    assert protected(text[3:]).to_pylist() == expected[3:]


@pytest.mark.parametrize("content", ["", "\n", "\n\n\n", " \n", ",,\n,\n"])
def test_a_file_without_cells_is_empty(read, content):
    with pytest.raises(InputError, match="is empty"):
        read(content)
