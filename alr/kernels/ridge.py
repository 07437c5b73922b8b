"""Kernel ridge regression: exact, on centres or on random features, each in one block or many."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import ArrayLike

from alr.data.seeds import RandomState, Seeds
from alr.errors import InputError
from alr.kernels.checks import MAX_GIB, check_memory
from alr.kernels.fourier import FourierMap
from alr.kernels.gaussian import Expansion, row_blocks, typical_width
from alr.kernels.labels import BaseRegressor, read_training
from alr.kernels.ridge_blocks import solve_exact, solve_features, solve_nystrom
from alr.numerics.arrays import Flags, Floats, Ints
from alr.parameters import integer, positive

#: No rule asks for more centres or features than this, so that the defaults always fit.
MAX_DEFAULT_SIZE = 4096


@dataclass(kw_only=True, eq=False, repr=False)
class _BlockRidge(BaseRegressor):
    """Splits the rows into blocks, solves each through joblib, and averages.

    The default sizes keep the exact method's rate if the smoothness is 3/4 and the capacity 1/2.
    """

    sigma: float | None = positive(None)
    lam: float | None = positive(None)
    blocks: int | str = integer(1, also=["auto"])
    n_jobs: int | None = None
    max_gib: float = positive(MAX_GIB)
    random_state: RandomState = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit each block of rows, and average the models.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.
        y : array-like of shape (n_rows,)
            The targets. A row with NaN only improves its block's estimate of the covariance.

        Returns
        -------
        Self
            The fitted estimator.
        """
        rows, labelled, labels = read_training(self, X, y)
        seeds, n = Seeds.of(self.random_state), len(labels)
        self.sigma_ = self.sigma or typical_width(rows)
        self.lam_ = self.lam or 0.01 / math.sqrt(n)
        self.blocks_ = rule_for_blocks(n, len(rows)) if self.blocks == "auto" else int(self.blocks)
        if self.blocks_ > n:
            raise InputError(f"There are more blocks ({self.blocks_}) than labelled rows ({n}).")
        self.intercept_ = float(labels.mean())
        blocks = _random_blocks(labelled, self.blocks_, seeds.stream("blocks"))
        targets = np.zeros(len(rows))
        targets[labelled] = labels - self.intercept_
        for block in blocks:
            targets[block] /= labelled[block].mean()

        def solve(solver: Callable[..., Floats], *shared: Any) -> list[Floats]:
            if len(blocks) == 1:  # which spares a copy of the rows
                return [solver(rows, targets, self.lam_, *shared)]
            jobs = (delayed(solver)(rows[one], targets[one], self.lam_, *shared) for one in blocks)
            return Parallel(self.n_jobs)(jobs)

        self._fit(rows, n, blocks, solve, seeds)
        return self

    def _fit(self, X: Floats, n: int, blocks: list[Ints], solve: Any, seeds: Seeds) -> None:
        raise NotImplementedError


class KRR(_BlockRidge):
    """Exact kernel ridge regression or, with several blocks, divide and conquer.

    It minimises mean squared error + `lam` |f|² around the mean of the n labels.

    Parameters
    ----------
    sigma : float, optional
        The width of the kernel exp(-|x - x'|² / 2 sigma²). The default is the rows'
        root-mean-square distance from their mean.
    lam : float, optional
        The weight of the squared norm. The default is 0.01/√n.
    blocks : int or "auto", default=1
        The number of random blocks of rows, whose models are averaged. "auto" takes as many as the
        theory allows: the fourth root of n, or more if there are unlabelled rows.
    n_jobs : int, optional
        How many blocks joblib solves at a time.
    max_gib : float, default=4.0
        A problem whose matrices would take more memory than this, in GiB, is refused.
    random_state : int, Generator or RandomState, optional
        The seed for the blocks.

    Attributes
    ----------
    sigma_, lam_ : float
        The width and the penalty that were used.
    blocks_ : int
        The number of blocks.
    intercept_ : float
        The mean label.
    function_ : Expansion
        The fitted function, with its `centres`, `coefficients` and `intercept`.

    References
    ----------
    .. [1] Li, Liu and Wang, "Distributed Learning with Random Features", 2019.

    Examples
    --------
    >>> X = np.linspace(-1, 1, 200)[:, None]
    >>> KRR(blocks=4, random_state=0).fit(X, X[:, 0] ** 2).predict([[0.5]]).round(1).tolist()
    [0.3]
    """

    def _fit(self, X: Floats, n: int, blocks: list[Ints], solve: Any, seeds: Seeds) -> None:
        size, tau = max(map(len, blocks)), self.sigma_**2
        instead = "Use NystromKRR, RandomFeatureKRR or more blocks"
        check_memory(size**2, self.max_gib, f"Exact KRR on {size} rows", instead)
        alpha = np.concatenate(solve(solve_exact, tau)) / len(blocks)
        self.function_ = Expansion(X[np.concatenate(blocks)], alpha, tau, self.intercept_)


@dataclass(eq=False, repr=False)
class NystromKRR(_BlockRidge):
    """Kernel ridge regression within the span of some randomly drawn rows, its centres.

    The objective is that of `KRR`, for n labels.

    Parameters
    ----------
    centres : int, optional
        The number of centres, which all blocks share. The default is 4√n, up to 4,096.
    sigma : float, optional
        The width of the kernel exp(-|x - x'|² / 2 sigma²). The default is the rows'
        root-mean-square distance from their mean.
    lam : float, optional
        The weight of the squared norm. The default is 0.01/√n.
    blocks : int or "auto", default=1
        The number of random blocks of rows, whose models are averaged. "auto" takes as many as the
        theory allows: the fourth root of n, or more if there are unlabelled rows.
    n_jobs : int, optional
        How many blocks joblib solves at a time.
    max_gib : float, default=4.0
        A problem whose matrices would take more memory than this, in GiB, is refused.
    random_state : int, Generator or RandomState, optional
        The seed for the centres and the blocks.

    Attributes
    ----------
    sigma_, lam_ : float
        The width and the penalty that were used.
    blocks_ : int
        The number of blocks.
    intercept_ : float
        The mean label.
    function_ : Expansion
        The fitted function, with its `centres`, `coefficients` and `intercept`.

    References
    ----------
    .. [1] Li, Liu and Wang, "Distributed Learning with Random Features", 2019.

    Examples
    --------
    >>> X = np.linspace(-1, 1, 200)[:, None]
    >>> NystromKRR(20, random_state=0).fit(X, X[:, 0] ** 2).predict([[0.5]]).round(1).tolist()
    [0.3]
    """

    centres: int | None = integer(None)

    def _fit(self, X: Floats, n: int, blocks: list[Ints], solve: Any, seeds: Seeds) -> None:
        count, tau = min(self.centres or rule_for_size(n, 0.5), len(X)), self.sigma_**2
        check_memory(5 * count**2, self.max_gib, f"KRR on {count} centres", "Use fewer centres")
        centres = X[draw_centres(seeds, len(X), count)]
        alpha = np.mean(solve(solve_nystrom, tau, centres), axis=0)
        self.function_ = Expansion(centres, alpha, tau, self.intercept_)


@dataclass(eq=False, repr=False)
class RandomFeatureKRR(_BlockRidge):
    """Kernel ridge regression on random Fourier features.

    The objective is that of `KRR`, for n labels.

    Parameters
    ----------
    features : int, optional
        The number of features, which all blocks share. The default is 4n^0.625, up to 4,096.
    sigma : float, optional
        The width of the kernel exp(-|x - x'|² / 2 sigma²). The default is the rows'
        root-mean-square distance from their mean.
    lam : float, optional
        The weight of the squared norm. The default is 0.01/√n.
    blocks : int or "auto", default=1
        The number of random blocks of rows, whose models are averaged. "auto" takes as many as the
        theory allows: the fourth root of n, or more if there are unlabelled rows.
    n_jobs : int, optional
        How many blocks joblib solves at a time.
    max_gib : float, default=4.0
        A problem whose matrices would take more memory than this, in GiB, is refused.
    random_state : int, Generator or RandomState, optional
        The seed for the features and the blocks.

    Attributes
    ----------
    sigma_, lam_ : float
        The width and the penalty that were used.
    blocks_ : int
        The number of blocks.
    intercept_ : float
        The mean label.
    map_ : FourierMap
        The features' `frequencies` and `phases`.
    coef_ : ndarray of shape (features,)
        The features' weights.

    References
    ----------
    .. [1] Li, Liu and Wang, "Distributed Learning with Random Features", 2019.

    Examples
    --------
    >>> X = np.linspace(-1, 1, 200)[:, None]
    >>> model = RandomFeatureKRR(blocks="auto", random_state=0).fit(X, X[:, 0] ** 2)
    >>> model.blocks_, model.predict([[0.5]]).round(1).tolist()
    (3, [0.3])
    """

    features: int | None = integer(None)

    def _fit(self, X: Floats, n: int, blocks: list[Ints], solve: Any, seeds: Seeds) -> None:
        count = self.features or rule_for_size(n, 0.625)
        check_memory(2 * count**2, self.max_gib, f"KRR on {count} features", "Use fewer features")
        self.map_ = FourierMap.draw(seeds.stream("features"), X.shape[1], count, self.sigma_)
        self.coef_ = np.mean(solve(solve_features, self.map_), axis=0)

    def _estimate(self, X: Floats) -> Floats:
        parts = [self.map_(X[rows]) @ self.coef_ for rows in row_blocks(len(X), len(self.coef_))]
        return np.concatenate(parts) + self.intercept_


def rule_for_blocks(labelled: int, rows: int) -> int:
    """Return the most blocks that keep the exact learning rate. Unlabelled rows allow more.

    >>> rule_for_blocks(10_000, 10_000), rule_for_blocks(10_000, 50_000)
    (10, 50)
    """
    return max(1, math.floor(min(labelled**0.75, rows / labelled**0.75) + 1e-9))


def rule_for_size(rows: int, exponent: float) -> int:
    """Return four times the fewest centres or features that keep the exact learning rate."""
    return min(math.ceil(4 * rows**exponent), MAX_DEFAULT_SIZE)


def draw_centres(seeds: Seeds, rows: int, count: int) -> Ints:
    """Return the positions of rows drawn uniformly without replacement."""
    return seeds.stream("centres").choice(rows, count, replace=False)


def _random_blocks(labelled: Flags, count: int, rng: np.random.Generator) -> list[Ints]:
    """Return random blocks, each with an even share of the labelled rows and of the others."""
    order = np.concatenate([rng.permutation(np.flatnonzero(one)) for one in (labelled, ~labelled)])
    return [np.sort(order[start::count]) for start in range(count)]
