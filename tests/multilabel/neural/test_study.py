from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from alr.config.plans import load_request
from alr.config.sources import Sources
from alr.engine.plan import Component
from alr.multilabel import SCARF, VIME, GeHuang, MultiLabelClassifier
from alr.multilabel.base import Classifier
from alr.multilabel.study.paper_sets import generate
from alr.multilabel.study.protocol import FewLabels

QUICK = {"warm_up_epochs": 1, "device": "cpu"}


@pytest.mark.parametrize(
    "method",
    [MultiLabelClassifier(), GeHuang(**QUICK), VIME(**QUICK), SCARF(pretraining_epochs=1, **QUICK)],
    ids=lambda method: type(method).__name__,
)
def test_hidden_labels_and_test_rows_influence_nothing(method, monkeypatch):
    table, protocol = generate("table", 100, 20, 4), FewLabels(labelled_share=0.2)
    test, labelled, unlabelled = protocol.split(table, 0, 0)
    predict, models = Classifier.predict_proba, []
    monkeypatch.setattr(
        Classifier, "predict_proba", lambda model, X: models.append(model) or predict(model, X)
    )

    def predictions(flipped, moved):
        X, Y = table.X.toarray(), table.Y.copy()
        X[moved], Y[flipped] = 50 - X[moved], ~Y[flipped]
        with protocol.trial(replace(table, X=sparse.csr_array(X), Y=Y), 0, 0) as score:
            score(Component("method", method))
        return predict(models[-1], table.X).tobytes()

    usual = predictions([], [])
    assert predictions(np.r_[test, unlabelled], test) == usual
    assert predictions(labelled[:1], []) != usual
    assert predictions([], unlabelled[:1]) != usual


def test_with_no_real_set_the_study_has_every_method_on_generated_data(monkeypatch):
    monkeypatch.delenv("ALR_DATA_DIR", raising=False)
    (plan,) = load_request(["study=multilabel"], Sources()).plans
    assert [(one.name, one.generated) for one in plan.by_dataset] == [
        ("generated-1", True),
        ("generated-2", True),
    ]
    methods = {cell.names["method"] for cell in plan.cells}
    assert {"Prior", "Ridge(alpha=10)", "Logistic", "SDAT", "Proposed sweep(beta=0)"} < methods
