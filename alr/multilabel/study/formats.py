"""The files in which multi-label sets are published: ARFF, dense or sparse, and MATLAB's."""

import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import arff
import numpy as np
from scipy import sparse

from alr.errors import InputError
from alr.multilabel.inputs import dense
from alr.numerics.arrays import Floats
from alr.tables.study_files import read_matlab


class Columns(NamedTuple):
    """A file's attributes as numbers: NaN for "?" and free text, and indicators for categories."""

    names: list[str]
    values: sparse.csr_array
    relation: str


def read_arff(path: Path, encoding: str | None = None) -> Columns:
    """Read a plain or gzipped ARFF file."""
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding=encoding or "utf-8-sig") as file:
            lines = [line.strip() for line in file]
        has_sparse_rows = any(line.startswith("{") for line in lines)
        form = arff.LOD_GEN if has_sparse_rows else arff.DENSE_GEN
        unread = iter(lines)
        content = arff.load(unread, encode_nominal=True, return_type=form)
        attributes = content["attributes"]
        values = _as_matrix(content["data"], attributes, has_sparse_rows)
    except UnicodeError:
        raise InputError(
            f"{path.name} is not {encoding or 'UTF-8'} text. Name its encoding with --encoding."
        ) from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None
    except arff.ArffException as error:
        error.line = len(lines) - sum(1 for _ in unread)  # which it does not count in the data
        raise InputError(f"{path.name} cannot be read as ARFF: {str(error)[:200]}") from None
    except (EOFError, LookupError, ValueError, zlib.error) as error:
        raise InputError(f"{path.name} cannot be read as ARFF: {error}") from None
    return Columns(*_decoded(attributes, values), content["relation"])


def _as_matrix(rows: Iterator[Any], attributes: list[Any], are_sparse: bool) -> sparse.csr_array:
    columns, values, ends, width = [], [], [0], len(attributes)
    texts = [index for index, (_, kind) in enumerate(attributes) if kind == "STRING"]
    for row in rows:
        for index in texts:
            row[index] = None
        cells = np.array(list(row.values()) if are_sparse else row, np.float64)  # None becomes NaN
        columns.append(np.fromiter(row, np.int32) if are_sparse else np.arange(width))
        values.append(cells)
        ends.append(ends[-1] + len(cells))
    if not values:
        raise ValueError("it has no rows")
    parts = np.concatenate(values), np.concatenate(columns), ends
    return sparse.csr_array(parts, shape=(len(values), width))


def _decoded(attributes: list[Any], values: sparse.csr_array) -> tuple[list[str], sparse.csr_array]:
    """A nominal value arrives as its position in the declaration, which is right only for {0,1}."""
    if all(isinstance(kind, str) or kind == ["0", "1"] for _, kind in attributes):
        return [name for name, _ in attributes], values
    names, pieces, by_column = [], [], values.tocsc()
    for index, (name, kind) in enumerate(attributes):
        column = by_column[:, [index]].toarray()
        if isinstance(kind, str):
            names.append(name)
        else:
            truth = [level for level in kind if level.lower() in ("1", "true", "yes")]
            levels = (truth or kind)[-1:] if len(kind) <= 2 else kind
            names += [name] if len(levels) == 1 else [f"{name}={level}" for level in levels]
            indicators = column == [kind.index(level) for level in levels]
            column = np.where(np.isnan(column), np.nan, indicators)
        pieces.append(sparse.csc_array(column))
    return names, sparse.hstack(pieces, "csr")


def declared_labels(path: Path, columns: Columns) -> list[str]:
    """Return the labels that Mulan's XML file beside `path` names, or else MEKA's -C option."""
    xml = path.with_name(f"{stem(path)}.xml")
    if not xml.is_file():  # Corel5k-sparse.arff and Corel5k-train.arff go with Corel5k.xml
        xml = path.with_name(re.sub(r"(-(sparse|train|test))*$", "", stem(path)) + ".xml")
    if xml.is_file():
        try:
            return [one.attrib["name"] for one in ElementTree.parse(xml).iterfind(".//{*}label")]
        except (ElementTree.ParseError, KeyError, OSError) as error:
            raise InputError(f"{xml} is not a list of labels: {error}.") from None
    if option := re.search(r"-C\s+(-?\d+)", columns.relation):
        count = int(option[1])
        return columns.names[:count] if count >= 0 else columns.names[count:]
    return []


def stem(path: Path) -> str:
    """Return the name without its ending.

    >>> stem(Path("yeast.arff.gz"))
    'yeast'
    """
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


def read_mat(path: Path) -> tuple[sparse.csr_array, Floats]:
    """Read `data`, with a row for each example, and `target`, with a column and -1 for no."""
    content = read_matlab(path)
    try:
        X = sparse.csr_array(content["data"], dtype=np.float64)
        Y = dense(content["target"]).astype(np.float64)
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{path.name} must hold the matrices 'data' and 'target'.") from None
    if X.shape[0] not in Y.shape:
        raise InputError(f"In {path.name}, data has {X.shape[0]} rows but target is {Y.shape}.")
    Y = Y.T if Y.shape[1] == X.shape[0] else Y
    return X, np.where(Y == -1, 0, Y) if not (Y == 0).any() else Y
