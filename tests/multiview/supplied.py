import pytest

from alr.data.catalogue import find_supplied

needs_images = pytest.mark.skipif(
    not all(map(find_supplied, ["corel1000.mat", "Scene-15.mat"])),
    reason="corel1000.mat and Scene-15.mat are not under ALR_DATA_DIR",
)
