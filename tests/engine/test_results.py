"""A run is called damaged for what is wrong with it, and never for a fault of ours."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from alr import InputError
from alr.engine.stored import Run
from alr.kernels.study import results as kernels
from alr.multilabel.study import results as multilabel
from alr.multiview.study import results as multiview
from tests.synthetic import write_run

READERS = {
    kernels: kernels.load_parts,
    multilabel: multilabel.MultiLabelResults,
    multiview: multiview.RetrievalResults,
}
ROW = {"dataset": "a", "method": "m", "repeat": 0, "part": "A", "rows": 9, "round": 0, "curve": [1]}
ROW |= dict.fromkeys(["error", "precision", "label_size", "batch_size", *multilabel.TITLES], 1)
SETTINGS = dict.fromkeys(["label_size", "batch_size", "rounds", "top"], 1)
SETTINGS |= {"label_sizes": [], "batch_sizes": []}

each_study = pytest.mark.parametrize("study", READERS, ids=lambda module: module.__name__)


def stored(folder, row=ROW, **changes):
    """A run with all that any of the three studies reads."""
    manifest = json.loads((write_run(folder) / "run.json").read_bytes())
    manifest |= {"datasets": [{"name": "a", "paper": ""}], "protocol": SETTINGS}
    manifest |= {"cells": [{"dataset": "a", "method": "m"}]} | changes
    for name, own in [("results", row), ("timings", {"dataset": "a"})]:
        table = pa.Table.from_pylist([own], metadata={"alr_run": manifest["id"]})
        pq.write_table(table, folder / f"{name}.parquet")
    return Run(folder, manifest)


@each_study
@pytest.mark.parametrize("kind", [KeyError, TypeError, ValueError])
def test_an_error_of_ours_stays_what_it_is(tmp_path, monkeypatch, study, kind):
    def faulty(*arguments):
        raise kind("ours")

    monkeypatch.setattr(study, "in_grid_order", faulty)
    with pytest.raises(kind, match="ours") as caught:
        READERS[study](stored(tmp_path))
    assert type(caught.value) is kind


@each_study
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"row": {"dataset": "a", "method": "m", "repeat": 0}}, "the column '.*' is missing"),
        ({"row": ROW | {"method": "other"}}, "rows that run.json does not describe"),
        ({"cells": [{"dataset": "a"}]}, "an entry of 'cells' is malformed"),
        ({"datasets": [3]}, "an entry of 'datasets' is malformed"),
    ],
)
def test_real_damage_is_named(tmp_path, study, damage, message):
    with pytest.raises(InputError, match=f"is damaged .*{message}"):
        READERS[study](stored(tmp_path, **damage))


def test_a_missing_setting_is_named(tmp_path):
    with pytest.raises(InputError, match="the protocol has no 'label_size'"):
        multiview.RetrievalResults(stored(tmp_path, protocol={}))
