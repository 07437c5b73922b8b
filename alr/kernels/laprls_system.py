"""The linear system of Nyström LapRLS, applied without being formed, and its preconditioners."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from alr.kernels.gaussian import gaussian, row_blocks
from alr.kernels.matrices import factorised, moments, rounding_level, solved
from alr.numerics.compiled import Flags, Floats, Ints

EPSILON = 1e-6
PRECONDITIONERS = ("labelled", "edges", "paper", "none")
_EDGES_PER_CENTRE = 4


@dataclass
class System:
    """H = KᵀJK + λ_A K_ss + λ_I KᵀLK + εI, for K between all rows and the centres."""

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
        """The coefficients, the iterations, and whether they sufficed. `y` is 0 if unlabelled."""
        shape, inverse = self._inner.shape, None
        steps: list[Floats] = []
        if preconditioner != "none":
            P = self._preconditioner(preconditioner, rng)
            factor = factorised(P, EPSILON + rounding_level(P))
            inverse = LinearOperator(shape, lambda v: solved(factor, v), dtype=float)
        H, z = LinearOperator(shape, self._apply, dtype=float), self._gather(y)
        alpha, late = cg(H, z, rtol=tol, maxiter=max_iter, M=inverse, callback=steps.append)
        met = not late or np.linalg.norm(self._apply(alpha) - z) <= tol * np.linalg.norm(z)
        return alpha, len(steps), bool(met)

    def _apply(self, v: Floats) -> Floats:
        fitted = np.concatenate([K @ v for _, K in self._blocks()])
        pull = fitted * self.labelled + self.lam_i * (self.graph @ fitted)
        return self._gather(pull) + self.lam_a * (self._inner @ v) + EPSILON * v

    def _gather(self, values: Floats) -> Floats:
        return np.sum([values[rows] @ K for rows, K in self._blocks()], axis=0)

    def _blocks(self) -> Iterator[tuple[slice, Floats]]:
        if self.keep_kernel:
            yield slice(None), self._whole
        else:
            for rows in row_blocks(len(self.X), len(self.centres)):
                yield rows, self._kernel(rows)

    def _kernel(self, rows: slice | Ints) -> Floats:
        if "_whole" in vars(self):
            return self._whole[rows]
        return gaussian(self.X[rows], self.X[self.centres], self.tau)

    @cached_property
    def _whole(self) -> Floats:
        return self._kernel(slice(None))

    @cached_property
    def _inner(self) -> Floats:
        centres = self.X[self.centres]
        return gaussian(centres, centres, self.tau)

    def _preconditioner(self, kind: str, rng: np.random.Generator) -> Floats:
        """Its lower triangle."""
        inner, known = self._inner, np.flatnonzero(self.labelled)
        rows, count = len(self.X), len(inner)
        if kind == "paper" and len(known) ** 2 > rows:
            P = len(known) / count * (inner @ inner)
        else:
            parts = (known[block] for block in row_blocks(len(known), count))
            P = moments(((self._kernel(part), np.zeros(len(part))) for part in parts), count)[0]
        P += self.lam_a * inner
        if kind == "paper":
            local = self.graph[self.centres][:, self.centres]
            P += self.lam_i * (rows / count) ** 2 * (inner @ (local @ inner))
        elif kind == "edges":
            P += self.lam_i * moments(self._edge_rows(rng), count)[0]
        return P

    def _edge_rows(self, rng: np.random.Generator) -> Iterator[tuple[Floats, Floats]]:
        """Blocks of a matrix B, from a sample of the edges, such that BᵀB estimates KᵀLK."""
        edges = sparse.triu(self.graph, 1, format="coo")
        count = min(_EDGES_PER_CENTRE * len(self.centres), edges.nnz)
        sample = rng.choice(edges.nnz, count, replace=False)
        for block in row_blocks(count, len(self.centres)):
            drawn = sample[block]
            scales = np.sqrt(-edges.data[drawn] * edges.nnz / count)[:, None]
            differences = self._kernel(edges.row[drawn]) - self._kernel(edges.col[drawn])
            yield scales * differences, np.zeros(len(drawn))
