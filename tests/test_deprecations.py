"""The filters in pyproject.toml make a call that a library is about to drop fail its test."""

import warnings

import numpy as np
import pytest
from joblib.externals.loky import ProcessPoolExecutor
from matplotlib import MatplotlibDeprecationWarning


@pytest.mark.parametrize("module", ["alr.multilabel.linear", "sklearn.linear_model._logistic"])
@pytest.mark.parametrize(
    "category",
    [
        DeprecationWarning,
        PendingDeprecationWarning,
        FutureWarning,
        np.exceptions.VisibleDeprecationWarning,
        MatplotlibDeprecationWarning,
    ],
)
def test_a_deprecation_is_an_error_whichever_side_of_the_call_it_names(category, module):
    with pytest.raises(category):
        warnings.warn_explicit("'C' was deprecated", category, "file.py", 1, module)


def test_a_worker_fails_on_scikit_learn_s_kind_of_deprecation_too():
    with ProcessPoolExecutor(1) as worker, pytest.raises(FutureWarning):
        worker.submit(warnings.warn, "'C' was deprecated", FutureWarning).result()
