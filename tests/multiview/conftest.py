import numpy as np
import pytest


@pytest.fixture
def blobs():
    """Makes two views of overlapping classes, and the classes."""

    def make(n=240, classes=2, gap=0.9, seed=0):
        rng = np.random.default_rng(seed)
        truth = np.arange(n) % classes
        centres = [gap * rng.normal(size=(classes, width)) for width in (5, 7)]
        return [rng.normal(own[truth]) for own in centres], truth

    return make
