"""Choosing a batch by a quadratic programme that weighs uncertainty against diversity."""

from dataclasses import dataclass

import numpy as np

from alr.data.validation import check_count
from alr.errors import InputError
from alr.multiview.methods.base import Method
from alr.multiview.pool import QueryPool
from alr.numerics.arrays import Floats, Ints
from alr.parameters import checked, positive

MAX_CANDIDATES = 10_000  # their kernel matrix takes 800 MB


def check_candidates(name: str, value: int) -> None:
    if check_count(name, value) > MAX_CANDIDATES:
        raise InputError(f"{name} may be at most {MAX_CANDIDATES:,}, not {value:,}.")


@dataclass(kw_only=True)
class ByProgramme(Method):
    """The base of the methods that solve the programme."""

    mu: float | str = positive(1.0, also=["1/m"])

    def _by_programme(self, pool: QueryPool, rows: Ints, m: int) -> Ints:
        """Choose `m` of the candidates `rows` by their solution of the batch programme."""
        if not 0 < m < len(rows):
            return rows[:m]
        p = pool.programme(rows, m, 1 / m if isinstance(self.mu, str) else self.mu)
        return rows[self._preference(p, pool.rng)[:m]]

    def _preference(self, p: Floats, rng: np.random.Generator) -> Ints:
        """Order the candidates, best first, from the solutions `p`, which have a row a view."""
        return np.argsort(-p[0], kind="stable")


@dataclass(kw_only=True)
class A4(ByProgramme):
    """Choose an uncertain and diverse batch by a quadratic programme.

    The programme gives each candidate a p from 0 to 1, with Σp equal to the size of the batch, that
    minimises Σ p |f| + (`mu` / 2) pᵀKp. The items of largest p are taken.

    Parameters
    ----------
    C, sharpness, least_error, most_error, recency : float, optional
        How the hypotheses are fitted, as in `Method`.
    mu : float or "1/m", default=1.0
        The weight of diversity in the programme. "1/m" is 1 over the number of items to take, which
        keeps diversity from swamping uncertainty in a large batch.
    candidates : int, default=500
        How many of the least certain items enter the programme, up to 10,000.

    References
    ----------
    .. [1] S. C. H. Hoi, R. Jin, J. Zhu and M. R. Lyu, "Semi-supervised SVM batch mode active
       learning for image retrieval", CVPR, 2008.

    Examples
    --------
    >>> from alr.multiview import Learner
    >>> line, y = np.arange(9.0)[:, None], [0, *[None] * 7, 1]
    >>> sorted(Learner([line], A4(mu="1/m")).teach(y).query(3).tolist())
    [2, 3, 4]
    """

    candidates: int = checked(500, check_candidates)

    def choose(self, pool: QueryPool, k: int) -> Ints:
        return self._by_programme(pool, pool.least_certain(max(self.candidates, k)), k)
