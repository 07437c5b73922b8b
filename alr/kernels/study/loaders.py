"""The study's own data sets: shipped, generated, or supplied by the user."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from sklearn import datasets

from alr.data.catalogue import MissingDataError, find_supplied, load_builtin
from alr.data.dataset import Dataset
from alr.data.validation import check_count
from alr.errors import InputError, check_name
from alr.kernels.study.dataset import LabelledSet
from alr.kernels.study.user_files import read_libsvm

_SHIPPED = {
    "iris": (datasets.load_iris, "UCI; Fisher"),
    "wine": (datasets.load_wine, "UCI; Aeberhard, Forina"),
    "wdbc": (datasets.load_breast_cancer, "UCI; Wolberg, Street, Mangasarian"),
    "digits": (datasets.load_digits, "UCI; Alpaydin, Kaynak"),
}


def shipped(name: str, parts: str, source: str) -> LabelledSet:
    """Return a set of classes that comes with scikit-learn."""
    check_name("set of scikit-learn called", source, _SHIPPED)
    load, credit = _SHIPPED[source]
    X, y = load(return_X_y=True)
    return LabelledSet(name, X, y.astype(float), True, parts, published=source, credit=credit)


def digit_halves(name: str, parts: str) -> LabelledSet:
    """Return scikit-learn's digits, with the lower half of each as the targets of the upper."""
    digits = shipped(name, parts, "digits")
    upper, lower = np.hsplit(digits.X, 2)
    return LabelledSet(name, upper, lower, False, parts, credit=digits.credit)


def friedman(name: str, parts: str, rows: int) -> LabelledSet:
    """Generate Friedman's first function of ten inputs, with noise of standard deviation 1."""
    X, y = datasets.make_friedman1(check_count("rows", rows), noise=1.0, random_state=0)
    return LabelledSet(name, X, y, False, parts, credit="Generated; Friedman (1991)")


def embedded(name: str, parts: str, catalogue: str) -> LabelledSet:
    """Return one of the active learning benchmark's sets."""
    return from_regression(load_builtin(catalogue), name, parts)


def from_regression(table: Dataset, name: str, parts: str = "CDEF") -> LabelledSet:
    """Return a regression table of the active learning benchmark, as this study takes it."""
    if table.groups is not None or table.is_test is not None:
        raise InputError(f"{name}: this study splits at random, without group or test_file.")
    return LabelledSet(name, table.X, table.y, False, parts, credit=table.credit)


def supplied(
    name: str, parts: str, source: str | None = None, keep: Sequence[float] | None = None
) -> LabelledSet:
    """Load a published set from `ALR_DATA_DIR`: all its rows, or the classes to `keep`."""
    source = source or name.partition("(")[0]  # the printed name shows overridden settings
    check_name("published set", source, _published_sets())
    entry, file = _published_sets()[source], f"{source}.libsvm"
    how = f"Save {entry['rows']} rows of it ({entry['source']}) as {file} in ALR_DATA_DIR."
    path = find_supplied(f"{file}.gz") or find_supplied(file)
    if path is None:
        raise MissingDataError(f"The data set {source} was not found. {how}")
    X, y = read_libsvm(path)
    if len(X) != entry["rows"] or X.shape[1] > entry["features"]:
        raise InputError(f"{path} has {len(X)} rows and {X.shape[1]} features. {how}")
    rows = slice(None) if keep is None else np.isin(y, keep)
    facts = {"scaled": "scaled" in entry, "published": source, "credit": entry["credit"]}
    return LabelledSet(name, X[rows], y[rows], "numbers" not in entry, parts, **facts)


@cache
def _published_sets() -> dict[str, dict[str, Any]]:
    return yaml.safe_load(Path(__file__).with_name("sets.yaml").read_bytes())
