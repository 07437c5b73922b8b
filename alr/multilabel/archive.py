"""A fitted classifier as a file: NumPy's .npz, with the parameters as JSON and no pickle."""

import json
import zlib
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

import alr.multilabel
from alr.errors import InputError, check_name
from alr.files import written_whole

MODEL_FORMAT = 2
#: By format and the name in the file, the classes that have another name today.
_RENAMED = {(1, "MultiLabelClassifier"): "NetworkBlend"}
_DAMAGE = (AttributeError, LookupError, RuntimeError, TypeError, ValueError, BadZipFile, zlib.error)


def save(
    path: str | PathLike[str], cls: type, parameters: dict[str, Any], state: dict[str, Any]
) -> None:
    """Write the file whole or not at all. The device is left to the machine that loads it."""
    if cls.__name__ not in _classifiers():
        raise InputError(f"Only alr's own classifiers can be saved, and {cls.__name__} is not one.")
    kept = {name: value for name, value in parameters.items() if name != "device"}
    header = {"format": MODEL_FORMAT, "class": cls.__name__, "parameters": kept}
    text = json.dumps(header, default=_plain)
    try:
        with written_whole(Path(path)) as draft, draft.open("wb") as file:
            np.savez_compressed(file, header=np.array(text), **state)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror or error}.") from None


def load(path: str | PathLike[str], **changes: Any) -> Any:
    """Read a classifier that its `save` method wrote.

    Parameters
    ----------
    path : str or path-like
        The file.
    **changes
        Parameters to set, such as `device="cpu"`. Only a network has a device, and the other
        classifiers ignore it, so that one call loads any file.

    Returns
    -------
    Classifier
        The fitted classifier, of the class that was saved.

    Raises
    ------
    InputError
        If the file cannot be read, is damaged or needs a newer alr, or if a change cannot be made.

    Examples
    --------
    >>> path = getfixture("tmp_path") / "model.npz"
    >>> alr.multilabel.Prior().fit([[0], [1]], [[1, 0], [1, 1]]).save(path)
    >>> load(path).predict_proba([[5]]).tolist()
    [[1.0, 0.5]]
    """
    try:
        with Path(path).open("rb") as file:
            state = dict(np.lib.npyio.NpzFile(file, allow_pickle=False))
        header = json.loads(str(state.pop("header")))
        if header["format"] > MODEL_FORMAT:
            raise InputError(f"{path} has format {header['format']}, which needs a newer alr.")
        if header["class"] not in _classifiers():
            raise KeyError(header["class"])
        name = _RENAMED.get((header["format"], header["class"]), header["class"])
        model = getattr(alr.multilabel, name)(**header["parameters"])
        if "device" not in model.get_params():
            changes.pop("device", None)
        for parameter in changes:
            check_name("parameter", parameter, model.get_params())
        model.set_params(**changes).check_parameters()
        model._restore(state)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{path} is not a saved classifier, or is damaged: {error}") from None
    return model


def _classifiers() -> list[str]:
    """Return the only names that a file can make us call."""
    return [name for name in dir(alr.multilabel) if name[0].isupper()]


def _plain(value: Any) -> Any:
    """Turn NumPy's numbers into Python's. A generator given as `random_state` becomes None."""
    return value.item() if isinstance(value, np.generic) else None
