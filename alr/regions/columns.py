"""Candidates as the columns of a file or a data frame, in a form that alr reads as was meant."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from alr.numerics.arrays import Floats
from alr.regions.candidates import Candidates
from alr.regions.factors import Factor
from alr.tables.apostrophes import protected, remove_protection
from alr.tables.kinds import read_quantities
from alr.tables.output import number_column
from alr.tables.table import Column, Table
from alr.tables.wording import quoted


def as_frame(found: Candidates, targets: list[str]) -> pd.DataFrame:
    """Return a frame, whose category type keeps any label from being misread."""
    columns = {}
    for factor in found.region.factors:
        values = found.values[factor.name]
        if not factor.labels:
            columns[factor.name] = values
        elif unit_of(factor, column := _labelled(factor, values)):
            columns[factor.name] = column.text.to_pylist()
        else:
            columns[factor.name] = pd.Categorical.from_codes(values.astype(int), factor.labels)
    return pd.DataFrame(columns | dict.fromkeys(targets, np.nan))


def as_columns(
    found: Candidates, targets: list[str], is_text_file: bool
) -> tuple[list[Column], list[str]]:
    """Return a file's columns, and notes on how labels were made safe.

    A file cannot say that 007 is a name, and a spreadsheet would save it as 7. So labels that
    would be taken for numbers, dates or formulas get their factor's name in front.
    """
    columns, notes = [], []
    for factor in found.region.factors:
        name, values = factor.name, found.values[factor.name]
        if not factor.labels:
            are_whole = (values % 1 == 0).all() and np.abs(values).max() < 2**53
            columns.append(number_column(name, values.astype(np.int64) if are_whole else values))
            continue
        column = _labelled(factor, values)
        if unit := unit_of(factor, column):
            notes.append(
                f"{name} holds numbers in {unit}. If they are names, give it to --category."
            )
        elif read_quantities(column) or (is_text_file and _keeps_an_apostrophe(column)):
            plain = column.cell(0)
            column = _labelled(factor, values, f"{name if name[0].isalpha() else 'level'} ")
            notes.append(
                f"The levels of {name} are written like {quoted(column.cell(0))} for "
                f"{quoted(plain)}, so that none is read as a number, a date or a formula."
            )
        columns.append(column)
    return [
        *columns,
        *(number_column(name, np.full(len(found), np.nan)) for name in targets),
    ], notes


def unit_of(factor: Factor, column: Column) -> str:
    """Return the unit if the labels are different amounts of one, such as 5 mg and 10 mg."""
    numbers = None if factor.is_declared else read_quantities(column)
    if not numbers or numbers.notation.time_format or np.isnan(numbers.values).any():
        return ""
    are_different = len(np.unique(numbers.values)) == len(column.cells.unique())
    return numbers.notation.unit if are_different else ""


def _labelled(factor: Factor, positions: Floats, prefix: str = "") -> Column:
    cells = pa.array([prefix + label for label in factor.labels]).take(positions.astype(np.int64))
    return Column(pa.chunked_array([cells]), factor.name, factor.name)


def _keeps_an_apostrophe(column: Column) -> bool:
    """Whether the guard against formulas would stay on a label when the file is read."""
    cells = pa.chunked_array([["name", *column.cells.unique().to_pylist()]])
    table = Table(Path(), [Column(protected(cells))], np.arange(len(cells)))
    remove_protection(table)
    return not table.columns[0].cells.equals(cells)
