"""The first release saved the models in `format-1/`, and gave these probabilities with them.

Every later release must load them, so never edit them. So that the network's file is small, each
of its large arrays was made to repeat its first 97 weights before that release saved it.
"""

from pathlib import Path

import numpy as np
import pytest

from alr.multilabel import load

ROW = np.sin(np.arange(156.0, 160.0) ** 2)
PROBABILITIES = {
    "Ridge": [0.46344, 0.55627, 0.47851],
    "KernelRidge": [0.76406, 0.55932, 0.95812],
    "MultiLabelClassifier": [0.61134, 0.44746, 0.77289],
}


@pytest.mark.parametrize("name", PROBABILITIES)
def test_a_model_of_format_1_predicts_as_it_did(name):
    if name == "MultiLabelClassifier":
        pytest.importorskip("torch")
    model = load(Path(__file__).with_name("format-1") / f"{name}.npz")
    assert type(model).__name__ == name
    assert model.predict_proba([ROW])[0] == pytest.approx(PROBABILITIES[name], abs=2e-5)
