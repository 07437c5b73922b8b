"""Classifiers for tables with many labels a row, of which only a few rows are labelled."""

import lazy_loader

# The public names are listed in __init__.pyi and imported on first use, as most need PyTorch.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
