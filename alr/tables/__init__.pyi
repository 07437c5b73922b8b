from .datasets import read_dataset as read_dataset
from .options import TableOptions as TableOptions
from .problem import Problem as Problem
from .problem import read_problem as read_problem
