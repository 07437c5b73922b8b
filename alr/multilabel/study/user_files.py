"""A multi-label file, as a fully labelled table."""

import logging
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from alr.errors import InputError, unknown_name
from alr.multilabel.study import formats
from alr.multilabel.study.dataset import LabelledTable
from alr.numerics.arrays import Floats
from alr.tables.numbers import read_numbers
from alr.tables.options import TableOptions
from alr.tables.reader import read_table
from alr.tables.study_files import interpret_besides, refuse_options, with_notes
from alr.tables.table import distinct

_WORDS = {"1": 1, "true": 1, "yes": 1, "0": 0, "false": 0, "no": 0, "": np.nan, "?": np.nan}
_ADVICE = 'Name them with --target, as in --target "sport,news" or --target "Class*".'

FileContent = tuple[sparse.csr_array, Floats, list[str], list[str]]

_log = logging.getLogger(__name__)


def read_file(
    name: str, file: Path, target: str | None = None, last: int = 0, **options: Any
) -> LabelledTable:
    """Read an ARFF or MATLAB file, or any table that alr reads. `target` names the labels.

    In an ARFF file they may instead be the `last` so many attributes.

    >>> path = getfixture("tmp_path") / "songs.csv"
    >>> _ = path.write_text("tempo,is_sad,is_calm\\n61.5,1,1\\n140,0,0\\n95,0,1\\n")
    >>> read_file("songs", path, "is_*").Y.sum(axis=0).tolist()
    [1, 2]
    """
    if split := [key for key in ("group", "test_file") if key in options]:
        raise InputError(f"The multi-label study has no setting {split[0]}.")
    name = formats.stem(file) if name == file.stem else name
    table_options = TableOptions(**options)
    kind = Path(file.name.lower().removesuffix(".gz")).suffix
    if kind == ".mat":
        refuse_options(file, vars(table_options) | {"target": target})
        X, Y = formats.read_mat(file)
        features, labels = ([str(j + 1) for j in range(one.shape[1])] for one in (X, Y))
    elif kind == ".arff":
        X, Y, features, labels = _read_arff(file, target, last, table_options)
    else:
        return _read_table(name, file, target, table_options)
    return _checked(name, X, Y, features, labels)


def _read_arff(file: Path, target: str | None, last: int, options: TableOptions) -> FileContent:
    refuse_options(file, vars(replace(options, id=None, ignore=(), encoding=None)))
    columns = formats.read_arff(file, options.encoding)
    names = columns.names
    if last >= len(names):
        raise InputError(f"{file} has {len(names)} attributes, too few for its {last} labels.")
    wanted = (
        [target] if target else names[-last:] if last else formats.declared_labels(file, columns)
    )
    if not wanted:
        raise InputError(f"{file.name} does not say which attributes are labels. {_ADVICE}")
    is_label = np.isin(names, _matching(wanted, names))
    unused = np.isin(names, _matching([*options.ignore, *filter(None, [options.id])], names))
    features, labels = np.flatnonzero(~is_label & ~unused), np.flatnonzero(is_label)
    X, Y = columns.values[:, features], columns.values[:, labels].toarray()
    return X, Y, [names[j] for j in features], [names[j] for j in labels]


def _read_table(name: str, file: Path, target: str | None, options: TableOptions) -> LabelledTable:
    if target is None:
        raise InputError(f"Which columns of {file.name} are labels? {_ADVICE}")
    table = read_table(file, options, [one for one in target.split(",") if "*" not in one])
    names = [column.name for column in table.columns]
    labels = table.named(_matching([target], names, known=table.has))
    Y = np.empty((len(table), len(labels)))
    for position, column in enumerate(labels):
        cells, codes = distinct(column.text)
        words = np.array([_WORDS.get(cell.lower(), np.inf) for cell in cells.to_pylist()])[codes]
        Y[:, position] = np.where(np.isinf(words), read_numbers(column).values, words)
        if (unread := np.isinf(words) & np.isnan(Y[:, position])).any():
            row = int(unread.argmax())
            raise InputError(
                f"The label {column.name} is '{column.cell(row)}' in row {table.row_numbers[row]}. "
                "A label must be 1 or 0, true or false, or yes or no."
            )
    problem = interpret_besides(table, labels, options)
    X, label_names = sparse.csr_array(problem.X), [column.name for column in labels]
    checked = _checked(name, X, Y[problem.rows], problem.names, label_names)
    with_notes(problem)  # only now, as they would promise to fill the gaps that are refused
    return checked


def _matching(wanted: list[str], names: list[str], known: Any = None) -> list[str]:
    """Match entries, each a name or else names and patterns with commas between them."""
    known = known or set(names).__contains__
    found = []
    for entry in wanted:
        for part in [entry] if known(entry) else map(str.strip, entry.split(",")):
            alike = (name for name in names if fnmatchcase(name.lower(), part.lower()))
            if not (matches := [part] if known(part) else list(alike)):
                raise unknown_name("column", part, names if len(names) <= 40 else names[-40:])
            found += matches
    return list(dict.fromkeys(found))


def _checked(
    name: str, X: sparse.csr_array, Y: Floats, features: list[str], labels: list[str]
) -> LabelledTable:
    if len(labels) < 2 or not features:
        raise InputError(
            f"{name} needs at least 2 labels and 1 feature, and has {len(labels)} and "
            f"{len(features)}. {_ADVICE}"
        )
    labelled = np.isnan(Y).sum(axis=1) < len(labels)
    if (wrong := (Y != 0) & (Y != 1) & labelled[:, None]).any():
        row, column = np.argwhere(wrong)[0]
        value = "missing" if np.isnan(Y[row, column]) else f"{Y[row, column]:g}"
        raise InputError(
            f"The label {labels[column]} of {name} is {value} in data row {row + 1}. "
            "A row needs 0 or 1 for every label."
        )
    if not labelled.all():
        _log.info("%s: left out %d rows whose labels are all missing.", name, (~labelled).sum())
    X = X[labelled]
    if (gaps := ~np.isfinite(X.data)).any():
        row = np.flatnonzero(labelled)[np.searchsorted(X.indptr, gaps.argmax(), "right") - 1]
        raise InputError(
            f"The feature {features[X.indices[gaps.argmax()]]} of {name} has no number in data row "
            f"{row + 1}. Fill it in, or leave the column out with --ignore."
        )
    X.eliminate_zeros()
    X.sort_indices()
    return LabelledTable(name, X, Y[labelled] == 1)
