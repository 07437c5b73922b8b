from .ridge import Ridge as Ridge
from .svr import SVR as SVR
