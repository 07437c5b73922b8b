import argparse

import pandas as pd
import pytest

from alr.cli import table_options
from alr.regions.factors import read_factor
from alr.tables.frames import read_frame

ROWS = "1.5,7.1,3.2\n2.5,4.3,9.9\n0.5,6.6,1.4\n"


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("a,,column 2", ["a", "column 2 (2)", "column 2"]),
        ("a,,Column 2", ["a", "column 2 (2)", "Column 2"]),
        ("column 2 (2),,column 2", ["column 2 (2)", "column 2 (3)", "column 2"]),
        ("a,a,a (column 2)", ["a (column 1)", "a (column 2) (2)", "a (column 2)"]),
    ],
)
def test_a_made_up_name_is_no_other_columns(read, header, names):
    assert read(f"{header}\n{ROWS}").names == names
    assert read(f"{header}\n{ROWS}", ignore=(names[1],)).X[0].tolist() == [1.5, 3.2]


def test_nor_is_it_in_a_frame():
    X = pd.DataFrame([[1.5, 7.1, 3.2], [2.5, 4.3, 9.9]], columns=["a", "a", "a (column 1)"])
    rows = read_frame(X)
    assert rows.names == ["a (column 0)", "a (column 1) (2)", "a (column 1)"]
    assert rows.encoder.encode(X)[0].tolist() == X.to_numpy().tolist()


def test_a_counter_without_a_header_is_known_under_such_a_name(read):
    assert read(",column 1,b\n0,2.5,7\n1,0.5,3\n2,1.5,8\n").names == ["column 1", "b"]


@pytest.mark.parametrize("typed", [r"S\, M,L", "'S, M',L", '"S, M", L'])
def test_an_order_and_a_factor_take_a_comma_in_the_same_ways(typed):
    parser = argparse.ArgumentParser()
    table_options.add_table_options(parser)
    options = table_options.table_options(parser.parse_args(["--order", f"size={typed}"]))
    assert options.order["size"] == tuple(read_factor("size", typed).labels) == ("S, M", "L")
