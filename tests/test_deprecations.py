"""The filters in pyproject.toml make a call that a library is about to drop fail its test."""

import warnings

import numpy as np
import pytest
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
