"""From a command line to the plans that the engine runs. All bad input is refused here."""

import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from alr.config.components import Entry
from alr.config.compose import compose_points
from alr.config.datasets import DatasetLoader
from alr.config.grid import Grid
from alr.config.hydra_settings import hydra_settings
from alr.config.launchers import build_runner
from alr.config.reports import built_in_reports, import_report
from alr.config.sources import Sources
from alr.config.unread import check_all_read
from alr.data.catalogue import notes_on_missing
from alr.data.validation import check_count, check_positive
from alr.engine.edits import take_up_edits
from alr.engine.plan import Plan
from alr.engine.runners.base import Runner
from alr.engine.supervisor import Limits
from alr.errors import InputError

MAX_SECONDS = 10**7
_RUN_SETTINGS = ("runner", "time_limit", "max_crashes", "report", "auc")
_CODE_KEYS = ("_target_", "path", "loader", "report")

_log = logging.getLogger(__name__)


class Request(NamedTuple):
    """All that a command asks for."""

    plans: list[Plan]
    runner: Runner
    limits: Limits
    report: bool
    folder: Path


def load_request(
    overrides: Sequence[str],
    sources: Sources,
    multirun: bool = False,
    table: Entry | None = None,
    *,
    out: Path | None = None,
    usual_folder: Path | None = None,
) -> Request:
    """Turn overrides into plans. A user's `table` takes the place of the study's data sets.

    The points of a sweep that share a protocol and a seed become one plan, so that no cell is
    computed twice and cells share their splits' work. The folder is `out`, or else the one that
    the user's Hydra settings name, or else `usual_folder`, or else the one in conf/config.yaml.
    """
    points = compose_points(overrides, sources, multirun)
    config = points[0].config
    for key in _RUN_SETTINGS:
        if any(point.config.get(key) != config.get(key) for point in points):
            raise InputError(f"A sweep has one {key}; it cannot be swept.")
    if not isinstance(config["report"], bool):
        raise InputError(f"report must be true or false, not {config['report']!r}.")
    time_limit = min(check_positive("time_limit", config["time_limit"]), MAX_SECONDS)
    limits = Limits(time_limit, check_count("max_crashes", config["max_crashes"]))
    sources.make_code_importable()
    take_up_edits({path for point in points for path in _named_code(point.config)})
    settings = hydra_settings(points, out, usual_folder)
    runner = build_runner(points[0], settings)

    loader = DatasetLoader(sources)
    grids: dict[tuple[Any, ...], Grid] = {}
    for point in points:
        report = str(point.config["study"]["report"])
        if config["report"] and report not in built_in_reports():
            import_report(report)  # now, so that a fault in it costs no work
        grid = Grid.of(point)
        check_all_read(point, grid.protocol.value.axes)
        grids.setdefault(grid.identity, grid).add(point, loader, table)
    plans = [grid.plan() for grid in grids.values()]
    notes = [note for grid in grids.values() for note in grid.notes]
    notes += notes_on_missing({k: v for p in plans for k, v in p.missing_datasets.items()})
    for note in dict.fromkeys(notes):
        _log.info("%s", note)
    return Request(plans, runner, limits, config["report"], settings.folder)


def _named_code(node: Any) -> Iterator[str]:
    """Yield the dotted name of each class, function or module that a config may import."""
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(value, dict | list):
            yield from _named_code(value)
        elif key in _CODE_KEYS and re.fullmatch(r"\w+([.:]\w+)*", str(value)):
            yield str(value).replace(":", ".")
