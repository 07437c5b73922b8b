"""Laplacian-regularised least squares, which learns from unlabelled rows too."""

import math
import warnings
from dataclasses import KW_ONLY, dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg, sparse
from sklearn.exceptions import ConvergenceWarning

from alr.data.memo import Memo
from alr.data.seeds import RandomState, Seeds
from alr.kernels.checks import (
    MAX_GIB,
    check_count_or_share,
    check_memory,
)
from alr.kernels.gaussian import Expansion, gaussian, typical_width
from alr.kernels.graph import laplacian
from alr.kernels.labels import BaseRegressor, read_training
from alr.kernels.laprls_system import NystromSystem
from alr.kernels.ridge import draw_centres, rule_for_size
from alr.numerics.arrays import Flags, Floats
from alr.parameters import checked, choice, integer, non_negative, positive


@dataclass(eq=False, repr=False)
class LapRLS(BaseRegressor):
    """Laplacian-regularised least squares, which learns from unlabelled rows too.

    It minimises the labelled rows' summed squared errors + `lam_a` |f|² + `lam_i` fᵀLf, around the
    mean label. L is the Laplacian of the nearest-neighbour graph of all N rows, labelled or not.

    Parameters
    ----------
    centres : int or float, optional
        How many random rows span the Nyström approximation: a count, or a share up to 1.0. The
        default is N/10 up to 1,000, or 4√N up to 4,096 if that is more.
    sigma : float, optional
        The width of the kernel exp(-|x - x'|² / 2 sigma²). The default is the rows'
        root-mean-square distance from their mean.
    lam_a : float, default=0.03
        The weight of the ambient penalty, which is the squared norm of f.
    lam_i : float, default=1e-3
        The weight of the intrinsic penalty, which is the graph's. With 0, no graph is built.
    neighbours : int, default=8
        How many nearest rows each row is joined to.
    heat : float or None, default=4.0
        An edge weighs exp(-distance² / `heat`). None takes the square of the mean distance to the
        last neighbour.
    solver : {"pcg", "exact"}, default="pcg"
        Preconditioned conjugate gradients on the centres, or a direct solution in time N³.
    preconditioner : {"labelled", "edges", "paper", "none"}, default="labelled"
        "labelled" has the system's terms but the graph's, and "edges" adds a sample of the
        graph's edges. "paper" is the published one, which takes more iterations.
    tol : float, default=1e-6
        The relative residual at which conjugate gradients stop.
    max_iter : int, default=1000
        The limit on their iterations. Running out raises a `ConvergenceWarning`.
    max_gib : float, default=4.0
        A problem whose matrices would take more memory than this, in GiB, is refused.
    random_state : int, Generator or RandomState, optional
        The seed for the centres and the sample of edges.

    Attributes
    ----------
    sigma_ : float
        The kernel's width.
    function_ : Expansion
        The fitted function, with its `centres`, `coefficients` and `intercept`.
    n_iter_ : int
        The iterations that were taken.
    converged_ : bool
        Whether they reached `tol`.

    References
    ----------
    .. [1] Li, Liu, Yin and Wang, "Approximate Manifold Regularization: Scalable Algorithm and
       Generalization Analysis", 2019.

    Examples
    --------
    >>> X = np.linspace(-1, 1, 101)[:, None]
    >>> y = np.where(np.arange(101) % 20 == 0, 3 * X[:, 0], np.nan)  # six labels
    >>> LapRLS(random_state=0).fit(X, y).predict([[0.4]]).round(1).tolist()
    [1.2]
    """

    centres: int | float | None = checked(None, check_count_or_share)
    _: KW_ONLY
    sigma: float | None = positive(None)
    lam_a: float = positive(0.03)
    lam_i: float = non_negative(1e-3)
    neighbours: int = integer(8)
    heat: float | None = positive(4.0, also=[None])
    solver: str = choice("pcg", "exact")
    preconditioner: str = choice("labelled", "edges", "paper", "none")
    tol: float = positive(1e-6)
    max_iter: int = integer(1000)
    max_gib: float = positive(MAX_GIB)
    random_state: RandomState = None

    def fit(
        self, X: ArrayLike, y: ArrayLike, pool: ArrayLike | None = None, memo: Memo | None = None
    ) -> Self:
        """Fit to labelled and unlabelled rows.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features.
        y : array-like of shape (n_rows,)
            The targets, with NaN where a row has none.
        pool : array-like of shape (n_more, n_features), optional
            Further unlabelled rows. Those that `X` holds already are left out.
        memo : Memo, optional
            A cache through which fits on the same rows share their graph.

        Returns
        -------
        Self
            The fitted estimator.
        """
        rows, labelled, labels = read_training(self, X, y, pool)
        size, count = len(rows), self._centre_count(len(rows))
        if self.solver == "exact":
            what = f"Exact LapRLS on {size} rows"
            check_memory(2 * size**2, self.max_gib, what, "Use the Nyström solver='pcg'")
        else:
            check_memory(5 * count**2, self.max_gib, f"LapRLS on {count} centres", "Use fewer")
        graph = sparse.csr_array((size, size))
        if self.lam_i:
            settings = self.neighbours, self.heat
            graph = (memo or Memo()).shared(settings, lambda: laplacian(rows, *settings))
        self.sigma_, intercept = self.sigma or typical_width(rows), float(labels.mean())
        targets = np.zeros(size)
        targets[labelled] = labels - intercept
        solve = self._solve_exactly if self.solver == "exact" else self._iterate
        centres, alpha = solve(rows, labelled, targets, graph)
        self.function_ = Expansion(centres, alpha, self.sigma_**2, intercept)
        return self

    def _centre_count(self, rows: int) -> int:
        wanted = self.centres or max(rule_for_size(rows, 0.5), min(rows // 10, 1000))
        if isinstance(wanted, float):  # a share
            return math.ceil(round(wanted * rows, 6))
        return min(int(wanted), rows)

    def _solve_exactly(
        self, X: Floats, labelled: Flags, y: Floats, graph: sparse.csr_array
    ) -> tuple[Floats, Floats]:
        quadratic = sparse.diags_array(labelled.astype(float)) + self.lam_i * graph
        A = quadratic @ gaussian(X, X, self.sigma_**2)
        A[np.diag_indices_from(A)] += self.lam_a
        factor = linalg.lu_factor(A.T, overwrite_a=True, check_finite=False)
        self.n_iter_, self.converged_ = 1, True
        return X.copy(), linalg.lu_solve(factor, y, trans=1, check_finite=False)

    def _iterate(
        self, X: Floats, labelled: Flags, y: Floats, graph: sparse.csr_array
    ) -> tuple[Floats, Floats]:
        seeds, count = Seeds.of(self.random_state), self._centre_count(len(X))
        centres = draw_centres(seeds, len(X), count)
        keep = 8 * count * (len(X) + 5 * count) <= self.max_gib * 2**30
        system = NystromSystem(
            X, labelled, graph, centres, self.sigma_**2, self.lam_a, self.lam_i, keep
        )
        alpha, self.n_iter_, self.converged_ = system.solve(
            y, self.preconditioner, self.tol, self.max_iter, seeds.stream("edges")
        )
        if not self.converged_:
            advice = "" if self.preconditioner == "edges" else ", or use preconditioner='edges'"
            message = f"LapRLS did not converge in {self.n_iter_} steps. Raise max_iter{advice}."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return X[centres], alpha
