"""Views are paired by position, so pandas labels that pair them otherwise are refused."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from alr.data.validation import check_same_order
from alr.errors import InputError


@dataclass(frozen=True)
class FrameLabels:
    """The labels of the columns and rows of those views that are data frames."""

    columns: Sequence[str | None] = ()  # of all views side by side; None if it is not text
    index: Any = None  # of the first data frame
    first: str = ""  # what messages call that one

    @classmethod
    def of(cls, views: Sequence[Any], widths: Sequence[int]) -> "FrameLabels":
        """Return the views' labels, if these agree on the order of the items."""
        columns = [
            name if isinstance(name, str) else None
            for view, width in zip(views, widths, strict=True)
            for name in getattr(view, "columns", [None] * width)
        ]
        frames = {f"views[{i}]": view for i, view in enumerate(views) if hasattr(view, "iloc")}
        if not frames:
            return cls(columns)
        first = next(iter(frames))
        labels = cls(columns, frames[first].index, first)
        for name, frame in frames.items():
            labels.check_rows(frame, name)
        return labels

    def check_rows(self, values: Any, name: str) -> None:
        check_same_order(self, values, name, self.first)

    def check_columns(self, training: "FrameLabels") -> None:
        """Refuse a column that the training items have in another place."""
        known = set(training.columns) - {None}
        for name, expected in zip(self.columns, training.columns, strict=False):
            if name in known and expected not in (name, None):
                raise InputError(
                    f"The new items have the column {name!r} where the training items have "
                    f"{expected!r}. Give the views, and their columns, in the same order."
                )
