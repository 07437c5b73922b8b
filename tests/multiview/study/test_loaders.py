import numpy as np
import pytest
from scipy.io import savemat

from alr import InputError
from alr.multiview.study import loaders
from tests.multiview.supplied import needs_images


@needs_images
def test_the_published_sets():
    corel, scenes = loaders.corel("corel"), loaders.scenes("scene13")
    assert [view.shape for view in corel.views] == [(1000, 102), (1000, 88)]
    assert np.bincount(corel.codes).tolist() == [100] * 10
    assert [view.shape for view in scenes.views] == [(3859, 20), (3859, 59)]
    assert len(scenes.classes) == 13


def test_another_file_of_a_published_name_is_refused(tmp_path, monkeypatch):
    savemat(tmp_path / "corel1000.mat", {"dataset": np.ones((1000, 191))})
    monkeypatch.setenv("ALR_DATA_DIR", str(tmp_path))
    with pytest.raises(InputError, match="is not the published file"):
        loaders.corel("corel")
