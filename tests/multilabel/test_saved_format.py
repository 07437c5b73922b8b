"""Files that earlier code wrote. Every later release must open them, so never edit them.

The first release wrote `format-1/`, and gave these probabilities. So that the network's file is
small, each of its large arrays was made to repeat its first 97 weights before it was saved.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from alr.cli.main import main
from alr.errors import InputError
from alr.multilabel import load

HERE = Path(__file__).parent
ROW = np.sin(np.arange(156.0, 160.0) ** 2)
MODELS = {
    "format-1/Ridge.npz": ("Ridge", [0.46344, 0.55627, 0.47851]),
    "format-1/KernelRidge.npz": ("KernelRidge", [0.76406, 0.55932, 0.95812]),
    "format-1/MultiLabelClassifier.npz": ("NetworkBlend", [0.61134, 0.44746, 0.77289]),
    "format-2/dense.npz": ("MultiLabelClassifier", [0.95786, 0.7867, 0.9678]),
    "format-2/sparse.npz": ("MultiLabelClassifier", [0.42169, 0.33418, 0.5513]),
}


@pytest.mark.parametrize("file", MODELS)
def test_a_saved_model_opens_whole_and_predicts_as_it_did(file, tmp_path):
    name, probabilities = MODELS[file]
    if name == "NetworkBlend":
        pytest.importorskip("torch")
    with np.load(HERE / file) as arrays:
        parameters = json.loads(str(arrays["header"]))["parameters"]
    load(HERE / file).save(tmp_path / "again")
    for model in (load(HERE / file, device="cpu"), load(tmp_path / "again")):
        assert type(model).__name__ == name
        assert parameters.items() <= model.get_params().items()
        assert model.predict_proba([ROW])[0] == pytest.approx(probabilities, abs=2e-5)


def test_a_misspelt_change_is_not_blamed_on_the_file():
    with pytest.raises(InputError, match=r"no parameter .*alpa.*alpha") as error:
        load(HERE / "format-1" / "Ridge.npz", alpa=1)
    assert "damaged" not in str(error.value)


def test_a_run_with_a_method_that_is_gone_gives_the_table_that_it_gave(tmp_path):
    folder = shutil.copytree(HERE / "format-1" / "first-reading", tmp_path / "run")
    assert main(["report", str(folder), "--jobs", "1"]) == 0
    name = "table-2-average-precision.csv"
    then, now = (pd.read_csv(path) for path in (folder / name, folder / "tables" / name))
    assert list(now["Method"]) == ["Prior", "First reading", "Default"]
    pd.testing.assert_frame_equal(then.drop(columns="Notes"), now.drop(columns="Notes"))
