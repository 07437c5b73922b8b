"""The study's own data sets."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from alr.data.catalogue import HOW_TO_SUPPLY, locate
from alr.errors import InputError
from alr.multiview.study.dataset import MultiViewData, from_views
from alr.tables.study_files import read_matlab

_COREL = {
    "file": "corel1000.mat",
    "url": "https://raw.githubusercontent.com/kirk86/ImageRetrieval/"
    "cab6a346bcd67035e7e657ceca4f955eb0405aea/dataset_with_img_names.mat",
    "sha256": "b4dc567add99f55b4c55aa13a5aaab65d03faf4aac62a408ffc7cc8195db9510",
    "how": HOW_TO_SUPPLY,
}
_SCENES = {
    "file": "Scene-15.mat",
    "url": "https://raw.githubusercontent.com/XLearning-SCU/2021-CVPR-Completer/"
    "ad37110046234341dab63b0ed0c862680a69e27a/data/Scene-15.mat",
    "sha256": "ec33b5e1f53eea04ccacc8b7bdfc6091ed490b04214eb41fd83c05a0a173221f",
    "how": HOW_TO_SUPPLY,
}
_FULL_INK = 16  # a digit's pixels run from 0 to this
_LATER_SCENES = (12, 15)  # "industrial" and "store", to judge by their sizes


def digits(name: str) -> MultiViewData:
    """Load scikit-learn's digits, with the upper and the lower half of each as its views."""
    from sklearn.datasets import load_digits

    pixels, y = load_digits(return_X_y=True)
    credit = "E. Alpaydin and C. Kaynak (1998), UCI Machine Learning Repository"
    return replace(from_views(name, np.hsplit(pixels, 2), y), credit=credit, licence="CC BY 4.0")


def noisy_digits(name: str) -> MultiViewData:
    """Load the digits' halves with Gaussian noise on each pixel, which leaves much to learn."""
    clean = digits(name)
    pixels = np.hstack(clean.views)
    # Unlike a Generator's, RandomState's stream is the same in every release of NumPy.
    noise = np.random.RandomState(0).normal(0, _FULL_INK / 2, pixels.shape)
    views = np.hsplit(np.clip(np.rint(pixels + noise), 0, _FULL_INK), 2)
    credit = f"{clean.credit}. The noise is ours"
    return replace(from_views(name, views, clean.codes), credit=credit, licence=clean.licence)


def corel(name: str) -> MultiViewData:
    """Load the colour and texture of Corel-1000, whose last column numbers the images by class."""
    table = read_matlab(_published_file(name, _COREL))["dataset"]
    dataset = from_views(name, [table[:, :102], table[:, 102:190]], table[:, 190] // 100)
    credit = "Features: J. Mitro, arXiv:1608.03811. Images: J. Z. Wang's Corel subset"
    return replace(dataset, credit=credit, licence="none stated")


def scenes(name: str, views: Sequence[int] = (0, 1)) -> MultiViewData:
    """Load the 13 Natural Scene Categories: Scene-15 without the two classes added later."""
    if not isinstance(views, list | tuple) or any(view not in (0, 1, 2) for view in views):
        raise InputError(f"{name}: views must be a list from 0, 1 and 2, not {views!r}.")
    content = read_matlab(_published_file(name, _SCENES))
    y = content["Y"].ravel()
    rows = np.flatnonzero(~np.isin(y, _LATER_SCENES))
    dataset = from_views(name, [content["X"].flat[view][rows] for view in views], y[rows], rows)
    credit = "Images: Oliva and Torralba; Fei-Fei and Perona 2005. Features: XLearning-SCU"
    return replace(dataset, credit=credit, licence="MIT, which does not cover the images")


def _published_file(name: str, entry: dict[str, str]) -> Path:
    path = locate(name, entry)
    if hashlib.sha256(path.read_bytes()).hexdigest() != entry["sha256"]:
        how = HOW_TO_SUPPLY.format(**entry)
        raise InputError(f"{path} is not the published file of {name}. {how}")
    return path
