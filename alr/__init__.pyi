from . import regressors as regressors
from . import samplers as samplers
from .api.plot import plot_choice as plot_choice
from .api.prediction import estimate as estimate
from .api.prediction import predict as predict
from .api.selection import select as select
from .errors import InputError as InputError
from .samplers.check import check_sampler as check_sampler
