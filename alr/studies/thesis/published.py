"""The figures that the thesis prints."""

import csv
from typing import NamedTuple

from alr.files import ROOT
from alr.stats.curves import Statistic

FOLDER = ROOT / "reports" / "published"
#: The thesis's p-values are one-sided, and it rejects below this.
DUNN_LEVEL = 0.025


class Improvement(NamedTuple):
    """A cell of tables 4-2 to 4-5, and by how many points a run may differ from it."""

    table: str
    regressor: str
    statistic: Statistic
    metric: str
    sampler: str
    percent: float
    tolerance: float


class Decision(NamedTuple):
    """A cell of tables 4-6 and 4-7."""

    table: str
    regressor: str
    metric: str
    sampler: str
    against: str
    p: float


def improvements() -> list[Improvement]:
    """Return Tables 4-2 to 4-5.

    >>> improvements()[8].sampler, improvements()[8].percent
    ('IRD', 33.2)
    """
    return [
        Improvement._make([*keys, float(percent), float(tolerance)])
        for *keys, percent, tolerance in _rows("thesis_improvements.csv")
    ]


def decisions() -> list[Decision]:
    """Return Tables 4-6 and 4-7.

    >>> len(decisions())
    56
    """
    return [Decision._make([*keys, float(p)]) for *keys, p in _rows("thesis_dunn.csv")]


def _rows(name: str) -> list[list[str]]:
    return list(csv.reader((FOLDER / name).read_text("utf-8").splitlines()))[1:]
