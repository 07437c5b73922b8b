"""The six parts' protocols as one study: its settings, and which methods suit which sets."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any

from alr.data.dataset import Dataset
from alr.data.validation import check_count
from alr.engine.plan import Cell
from alr.errors import InputError, check_name, unknown_name
from alr.kernels.study.dataset import LabelledSet
from alr.kernels.study.loaders import from_regression
from alr.kernels.study.method import TunedMethod
from alr.kernels.study.split import PARTS
from alr.kernels.study.trial import Effort, Trial, sizes

LEAST_ROWS = 10
_TASKS = ("classes", "numbers")


class KernelStudy:
    """docs/kernels-study.md explains each setting."""

    axes = ("method",)

    def __init__(
        self,
        parts: Sequence[str] = "ABCDEF",
        folds: dict[str, int] | None = None,
        tuning_rows: dict[str, int] | None = None,
        most_candidates: int | None = None,
        most_repeats: dict[str, int] | None = None,
        task: str | None = None,
    ) -> None:
        self.parts, self.task = _part_names(parts), task
        if task not in (None, *_TASKS):
            raise unknown_name("task", str(task), _TASKS)
        self.effort = Effort(
            _counts_by_part("folds", folds),
            _counts_by_part("tuning_rows", tuning_rows, LEAST_ROWS),
            None if most_candidates is None else check_count("most_candidates", most_candidates),
            _counts_by_part("most_repeats", most_repeats),
        )

    def settings(self) -> dict[str, Any]:
        return self.effort._asdict() | {"task": self.task}  # `parts` only selects cells

    def describe(self, dataset: LabelledSet | Dataset) -> dict[str, Any]:
        own = self._own(dataset)
        if len(own.y) < LEAST_ROWS:
            raise InputError(f"{own.name} has {len(own.y)} rows; the study needs {LEAST_ROWS}.")
        if own.y.min() == own.y.max():
            raise InputError(f"The target of {own.name} has one value only.")
        if 2 * own.class_count > len(own.y):
            raise InputError(f"{own.name} has {own.class_count} classes in only {len(own.y)} rows.")
        return {
            "name": own.name,
            "rows": len(own.y),
            "features": own.X.shape[1],
            "classes": own.class_count,
            "targets": own.y[0].size,
            "published": own.published,
            "fingerprint": own.fingerprint,
            "credit": own.credit,
        }

    def prepare(self, axis: str, configured: Any) -> TunedMethod:
        if not isinstance(configured, TunedMethod):
            raise InputError("A method's _target_ must be alr.kernels.study.method.TunedMethod.")
        return configured

    def objection(self, cell: Cell) -> str | None:
        dataset, method = self._own(cell.dataset), cell.components["method"].value
        if method.part not in self.parts:
            return f"belongs to part {method.part}, which parts= leaves out"
        if not method.suits(dataset.classes):
            return f"needs a target of {'numbers' if dataset.classes else 'classes'}"
        if method.part == "A" and dataset.class_count > 2:
            return "needs exactly two classes"
        if method.part not in dataset.parts:
            return f"belongs to part {method.part}, and {dataset.name} has parts={dataset.parts}"
        if not sizes(method, len(dataset.y)):
            return f"is limited to most_rows={method.most_rows}; parts C, D and F scale further"
        return None

    @contextmanager
    def trial(self, dataset: LabelledSet | Dataset, seed: int, repeat: int) -> Iterator[Trial]:
        with closing(Trial(self._own(dataset), seed, repeat, self.effort)) as trial:
            yield trial

    def _own(self, dataset: Any) -> LabelledSet:
        if isinstance(dataset, Dataset):
            return from_regression(dataset, dataset.name)
        if not isinstance(dataset, LabelledSet):
            raise InputError(f"{dataset.name} is not a data set of this study.")
        if self.task and dataset.guessed:
            return replace(dataset, classes=self.task == "classes")
        return dataset


def _part_names(parts: Any) -> list[str]:
    letters = parts if isinstance(parts, list | tuple) else str(parts)
    names = [str(letter).upper() for letter in letters]
    for name in names or [""]:
        check_name("part", name, PARTS)
    return names


def _counts_by_part(setting: str, counts: Any, least: int = 1) -> dict[str, int]:
    """One number stands for all parts."""
    if not isinstance(counts, dict):
        counts = {} if counts is None else dict.fromkeys(PARTS, counts)
    return {_part_names([part])[0]: check_count(setting, n, least) for part, n in counts.items()}
