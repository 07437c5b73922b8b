from . import regressors as regressors
from . import samplers as samplers
from .errors import InputError as InputError
