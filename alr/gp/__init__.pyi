from .posterior import Posterior as Posterior
from .prior import Hyperprior as Hyperprior
