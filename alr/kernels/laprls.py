"""Laplacian-regularised least squares, which learns from unlabelled rows too."""

import math
import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg, sparse
from sklearn.exceptions import ConvergenceWarning

from alr.data.memo import Memo
from alr.data.seeds import RandomState, Seeds
from alr.kernels.checks import MAX_GIB, check_choice, check_memory, check_numbers
from alr.kernels.gaussian import Expansion, gaussian, typical_width
from alr.kernels.graph import laplacian
from alr.kernels.labels import Regressor, read_training
from alr.kernels.laprls_system import PRECONDITIONERS, System
from alr.kernels.ridge import draw_centres, rule_for_size
from alr.numerics.compiled import Flags, Floats


class LapRLS(Regressor):
    """Minimise the labelled rows' squared errors + `lam_a` |f|² + `lam_i` fᵀLf.

    L is the Laplacian of the graph that joins each of the N rows, labelled or not, to its
    `neighbours`, with weights exp(-distance² / `heat`). The kernel and `sigma` are `KRR`'s.

    The `solver` "pcg" works on `centres` random rows (a count or a share; by default N/10 up to
    1,000, but at least 4√N), by conjugate gradients to the relative residual `tol`. Its
    `preconditioner` is "labelled", "edges", "paper" or "none". After `fit`, see `n_iter_` and
    `converged_`. The solver "exact" takes time N³.

    Li, Liu, Yin and Wang (2019), "Approximate Manifold Regularization".

    >>> X = np.linspace(-1, 1, 101)[:, None]
    >>> y = np.where(np.arange(101) % 20 == 0, 3 * X[:, 0], np.nan)  # six labels
    >>> LapRLS(random_state=0).fit(X, y).predict([[0.4]]).round(1).tolist()
    [1.2]
    """

    def __init__(
        self,
        centres: int | float | None = None,
        *,
        sigma: float | None = None,
        lam_a: float = 0.03,
        lam_i: float = 1e-3,
        neighbours: int = 8,
        heat: float | None = 4.0,
        solver: str = "pcg",
        preconditioner: str = "labelled",
        tol: float = 1e-6,
        max_iter: int = 1000,
        max_gib: float = MAX_GIB,
        random_state: RandomState = None,
    ) -> None:
        self.centres = centres
        self.sigma = sigma
        self.lam_a = lam_a
        self.lam_i = lam_i
        self.neighbours = neighbours
        self.heat = heat
        self.solver = solver
        self.preconditioner = preconditioner
        self.tol = tol
        self.max_iter = max_iter
        self.max_gib = max_gib
        self.random_state = random_state

    def check_parameters(self) -> None:
        """Raise `InputError` for a parameter that cannot be used."""
        check_choice("solver", self.solver, ("pcg", "exact"))
        check_choice("preconditioner", self.preconditioner, PRECONDITIONERS)
        counts = "neighbours max_iter" if self._by_share else "neighbours max_iter centres"
        check_numbers(self, "sigma lam_a heat tol max_gib", "lam_i", counts, "sigma heat centres")

    def fit(
        self, X: ArrayLike, y: ArrayLike, pool: ArrayLike | None = None, memo: Memo | None = None
    ) -> Self:
        """Fit. Unlabelled rows have NaN in `y`, or stand in `pool`, which may repeat `X`'s rows.

        Fits on the same rows can share their graph through one `memo`.
        """
        self.check_parameters()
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
        self.function_ = Expansion(
            *solve(rows, labelled, targets, graph), self.sigma_**2, intercept
        )
        return self

    def _estimate(self, X: Floats) -> Floats:
        return self.function_(X)

    @property
    def _by_share(self) -> bool:
        return isinstance(self.centres, float) and 0 < self.centres <= 1

    def _centre_count(self, rows: int) -> int:
        wanted = self.centres or max(rule_for_size(rows, 0.5), min(rows // 10, 1000))
        return min(math.ceil(round(wanted * rows, 6) if self._by_share else wanted), rows)

    def _solve_exactly(
        self, X: Floats, labelled: Flags, y: Floats, graph: sparse.csr_array
    ) -> tuple[Floats, Floats]:
        pull = sparse.diags_array(labelled.astype(float)) + self.lam_i * graph
        A = pull @ gaussian(X, X, self.sigma_**2)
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
        system = System(X, labelled, graph, centres, self.sigma_**2, self.lam_a, self.lam_i, keep)
        alpha, self.n_iter_, self.converged_ = system.solve(
            y, self.preconditioner, self.tol, self.max_iter, seeds.stream("edges")
        )
        if not self.converged_:
            advice = "" if self.preconditioner == "edges" else ", or use preconditioner='edges'"
            message = f"LapRLS did not converge in {self.n_iter_} steps. Raise max_iter{advice}."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return X[centres], alpha
