from .posterior import Posterior as Posterior
from .prior import Prior as Prior
