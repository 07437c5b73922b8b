"""The parts of the Gaussian processes behind `gp` and `ivr`."""

import lazy_loader

# The public names are listed in __init__.pyi and imported on first use, for a quick start-up.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
