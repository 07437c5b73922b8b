"""The study's data sets, and users' MATLAB files and tables."""

import hashlib
import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alr.data.catalogue import locate
from alr.data.tables.kinds import category_key
from alr.data.tables.options import TableOptions
from alr.data.tables.problem import interpret
from alr.data.tables.reader import read_table
from alr.errors import InputError
from alr.multiview.views import check_views
from alr.studies.multiview.dataset import MultiViewData

_HOW = "Save {url} as {file} in a folder, and set ALR_DATA_DIR to that folder."
_COREL = {
    "file": "corel1000.mat",
    "url": "https://raw.githubusercontent.com/kirk86/ImageRetrieval/"
    "cab6a346bcd67035e7e657ceca4f955eb0405aea/dataset_with_img_names.mat",
    "sha256": "b4dc567add99f55b4c55aa13a5aaab65d03faf4aac62a408ffc7cc8195db9510",
    "how": _HOW,
}
_SCENES = {
    "file": "Scene-15.mat",
    "url": "https://raw.githubusercontent.com/XLearning-SCU/2021-CVPR-Completer/"
    "ad37110046234341dab63b0ed0c862680a69e27a/data/Scene-15.mat",
    "sha256": "ec33b5e1f53eea04ccacc8b7bdfc6091ed490b04214eb41fd83c05a0a173221f",
    "how": _HOW,
}
_LATER_SCENES = (12, 15)  # "industrial" and "store", to judge by their sizes

_log = logging.getLogger(__name__)


def digits(name: str) -> MultiViewData:
    """scikit-learn's digits, with the upper and the lower half of each image as its views."""
    from sklearn.datasets import load_digits

    pixels, y = load_digits(return_X_y=True)
    credit = "E. Alpaydin and C. Kaynak (1998), UCI Machine Learning Repository"
    return replace(_dataset(name, np.hsplit(pixels, 2), y), credit=credit, licence="CC BY 4.0")


def corel(name: str) -> MultiViewData:
    """Colour and texture of Corel-1000. The last column numbers the images class by class."""
    table = _read_matlab(_published_file(name, _COREL))["dataset"]
    dataset = _dataset(name, [table[:, :102], table[:, 102:190]], table[:, 190] // 100)
    credit = "Features: J. Mitro, arXiv:1608.03811. Images: J. Z. Wang's Corel subset"
    return replace(dataset, credit=credit, licence="none stated")


def scenes(name: str, views: Sequence[int] = (0, 1)) -> MultiViewData:
    """The 13 Natural Scene Categories: Scene-15 without the two classes that were added later."""
    if not isinstance(views, list | tuple) or any(view not in (0, 1, 2) for view in views):
        raise InputError(f"{name}: views must be a list from 0, 1 and 2, not {views!r}.")
    content = _read_matlab(_published_file(name, _SCENES))
    y = content["Y"].ravel()
    rows = np.flatnonzero(~np.isin(y, _LATER_SCENES))
    dataset = _dataset(name, [content["X"].flat[view][rows] for view in views], y[rows], rows)
    credit = "Images: Oliva and Torralba; Fei-Fei and Perona 2005. Features: XLearning-SCU"
    return replace(dataset, credit=credit, licence="MIT, which does not cover the images")


def from_file(name: str, file: Path, target: str | None = None, **options: Any) -> MultiViewData:
    """A MATLAB file with a cell array `X`, or a table whose column names start with their view."""
    if unknown := options.keys() - vars(TableOptions()).keys():
        raise InputError(f"{name}: this study has no setting {min(unknown)}.")
    if file.suffix.lower() == ".mat":
        return _from_matlab(name, file, target)
    if target is None:
        raise InputError(f"Name the column of {file.name} that holds the classes with --target.")
    return _from_table(name, file, str(target), TableOptions(**options))


def _from_matlab(name: str, file: Path, target: str | None) -> MultiViewData:
    content = _read_matlab(file)
    target = target or ("y" if "y" in content else "Y")
    if "X" not in content or content["X"].dtype != object or target not in content:
        held = ", ".join(key for key in content if not key.startswith("__"))
        raise InputError(
            f"{file.name} needs a cell array X with a table for each view, and the classes as y, "
            f"Y or the variable given to --target. It holds: {held}."
        )
    y = np.asarray(content[target])
    if y.dtype.kind not in "biuf" or y.size not in y.shape or not np.isfinite(y).all():
        raise InputError(f"{target} in {file.name} must be a vector with a number for each item.")
    views = [view.toarray() if hasattr(view, "toarray") else view for view in content["X"].flat]
    return _dataset(name, views, y.ravel())


def _from_table(name: str, file: Path, target: str, options: TableOptions) -> MultiViewData:
    table = read_table(file, options, [target])
    column = table.column(target)
    table.columns.remove(column)
    problem = interpret(table, None, options)
    numbers = table.row_numbers[problem.rows]
    labels = np.array([category_key(cell) for cell in column.text.to_pylist()])[problem.rows]
    if (labels == "").any():
        raise InputError(f"{file.name} has no {column.name} in row {numbers[labels == ''][0]}.")
    if len(gaps := np.argwhere(np.isnan(problem.X))):
        row, position = gaps[0]
        raise InputError(f"{file.name} has no {problem.names[position]} in row {numbers[row]}.")
    views: dict[str, list[int]] = {}
    for position, feature in enumerate(problem.names):
        views.setdefault(_view_name(feature), []).append(position)
    described = ", ".join(f"{view} ({len(own)})" for view, own in views.items())
    for note in [*problem.notes, f"  views: {described}"]:
        _log.info("%s", note)
    return _dataset(name, [problem.X[:, own] for own in views.values()], labels, numbers)


def _view_name(column: str) -> str:
    """`colour_3`, `Colour mean` and `colour3` all belong to the view "colour"."""
    first, *rest = re.split(r"[\W_]+", column.strip().casefold())
    return first if rest else first.rstrip("0123456789")


def _dataset(
    name: str, views: list[Any], y: NDArray[Any], row_numbers: NDArray[Any] | None = None
) -> MultiViewData:
    try:
        tables = check_views(views)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if len(y) != len(tables[0]):
        raise InputError(f"{name} has {len(y)} labels, but its views have {len(tables[0])} rows.")
    classes, codes = np.unique(y, return_inverse=True)
    names = [str(label).removesuffix(".0") for label in classes.tolist()]
    numbers = np.arange(len(y)) if row_numbers is None else row_numbers
    return MultiViewData(name, tables, codes, names, numbers)


def _published_file(name: str, entry: dict[str, str]) -> Path:
    path = locate(name, entry)
    if hashlib.sha256(path.read_bytes()).hexdigest() != entry["sha256"]:
        raise InputError(f"{path} is not the published file of {name}. {_HOW.format(**entry)}")
    return path


def _read_matlab(path: Path) -> dict[str, Any]:
    from scipy.io import loadmat

    try:
        with path.open("rb") as file:
            return loadmat(file)
    except Exception as error:  # SciPy raises many kinds for a damaged file
        raise InputError(f"{path} cannot be read as a MATLAB file up to -v7: {error}") from None
