"""The linear system of Nyström LapRLS, applied without being formed, and its preconditioners."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from alr.kernels.gaussian import gaussian, row_blocks
from alr.kernels.matrices import jitter_for, normal_equations, shifted_cholesky, solve_cholesky
from alr.numerics.arrays import Flags, Floats, Ints

EPSILON = 1e-6
_EDGES_PER_CENTRE = 4


@dataclass
class NystromSystem:
    """The system H a = Kᵀy, where H = KᵀJK + λ_A K_ss + λ_I KᵀLK + εI.

    K is the kernel between all rows and the centres, and K_ss that among the centres. The diagonal
    matrix J marks the labelled rows, and L is the graph Laplacian.
    """

    X: Floats
    labelled: Flags
    graph: sparse.csr_array
    centres: Ints
    tau: float
    lam_a: float
    lam_i: float
    keep_kernel: bool  # or else compute it again for each product

    def solve(
        self, y: Floats, preconditioner: str, tol: float, max_iter: int, rng: np.random.Generator
    ) -> tuple[Floats, int, bool]:
        """Return the solution, the steps and whether they converged. `y` is 0 if unlabelled."""
        shape, inverse = self._K_ss.shape, None
        steps: list[Floats] = []
        if preconditioner != "none":
            P = self._preconditioner(preconditioner, rng)
            factor = shifted_cholesky(P, EPSILON + jitter_for(P))
            inverse = LinearOperator(shape, lambda v: solve_cholesky(factor, v), dtype=float)
        H, z = LinearOperator(shape, self._apply, dtype=float), self._transposed_times(y)
        alpha, status = cg(H, z, rtol=tol, maxiter=max_iter, M=inverse, callback=steps.append)
        converged = not status or np.linalg.norm(self._apply(alpha) - z) <= tol * np.linalg.norm(z)
        return alpha, len(steps), bool(converged)

    def _apply(self, v: Floats) -> Floats:
        fitted = np.concatenate([K @ v for _, K in self._blocks()])
        gradient = fitted * self.labelled + self.lam_i * (self.graph @ fitted)
        return self._transposed_times(gradient) + self.lam_a * (self._K_ss @ v) + EPSILON * v

    def _transposed_times(self, values: Floats) -> Floats:
        return np.sum([values[rows] @ K for rows, K in self._blocks()], axis=0)

    def _blocks(self) -> Iterator[tuple[slice, Floats]]:
        if self.keep_kernel:
            yield slice(None), self._K
        else:
            for rows in row_blocks(len(self.X), len(self.centres)):
                yield rows, self._kernel(rows)

    def _kernel(self, rows: slice | Ints) -> Floats:
        if "_K" in vars(self):
            return self._K[rows]
        return gaussian(self.X[rows], self.X[self.centres], self.tau)

    @cached_property
    def _K(self) -> Floats:
        return self._kernel(slice(None))

    @cached_property
    def _K_ss(self) -> Floats:
        centres = self.X[self.centres]
        return gaussian(centres, centres, self.tau)

    def _preconditioner(self, kind: str, rng: np.random.Generator) -> Floats:
        """Return the lower triangle of an approximation to H."""
        K_ss, known = self._K_ss, np.flatnonzero(self.labelled)
        rows, count = len(self.X), len(K_ss)
        if kind == "paper" and len(known) ** 2 > rows:
            P = len(known) / count * (K_ss @ K_ss)
        else:
            parts = (known[block] for block in row_blocks(len(known), count))
            blocks = ((self._kernel(part), np.zeros(len(part))) for part in parts)
            P = normal_equations(blocks, count)[0]
        P += self.lam_a * K_ss
        if kind == "paper":
            local = self.graph[self.centres][:, self.centres]
            P += self.lam_i * (rows / count) ** 2 * (K_ss @ (local @ K_ss))
        elif kind == "edges":
            P += self.lam_i * normal_equations(self._edge_rows(rng), count)[0]
        return P

    def _edge_rows(self, rng: np.random.Generator) -> Iterator[tuple[Floats, Floats]]:
        """Yield blocks of a matrix B, from a sample of the edges, such that BᵀB estimates KᵀLK."""
        edges = sparse.triu(self.graph, 1, format="coo")
        count = min(_EDGES_PER_CENTRE * len(self.centres), edges.nnz)
        sample = rng.choice(edges.nnz, count, replace=False)
        for block in row_blocks(count, len(self.centres)):
            drawn = sample[block]
            scales = np.sqrt(-edges.data[drawn] * edges.nnz / count)[:, None]
            differences = self._kernel(edges.row[drawn]) - self._kernel(edges.col[drawn])
            yield scales * differences, np.zeros(len(drawn))
