from .forest import Forest as Forest
from .gp import GP as GP
from .ridge import Ridge as Ridge
from .svr import SVR as SVR
