"""A plain NumPy and scikit-learn reading of the thesis, which shares no code with alr.

It is the oracle of the tests and the baseline of the speed benchmark. All chance comes from a
`Chance`, so that a test can hand it alr's partitions and draws. As a careful person would, it does
no step twice on a split: those that recur are marked `@shared`.
"""

from functools import wraps

import numpy as np
from scipy.linalg import null_space
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge
from sklearn.svm import SVR

BUDGETS = range(5, 21)
EXPONENTS = [0, 0.1, 0.2, 0.3, *np.arange(40, 60) / 100, 0.6, 0.7, 0.8, 0.9, 1]

_done = {}


def shared(step):
    """Keep a step's results by its arguments' values. Callers must not change them."""

    @wraps(step)
    def remembering(*arguments, **options):
        values = [*arguments, *options.values()]
        key = step, *((a.shape, a.tobytes()) if isinstance(a, np.ndarray) else a for a in values)
        if key not in _done:
            _done[key] = step(*arguments, **options)
        return _done[key]

    return remembering


class Chance:
    def __init__(self, seed):
        self.seed = seed
        self.rng = np.random.default_rng(seed)

    def order(self, n):
        return np.random.default_rng(self.seed).permutation(n)

    @shared
    def partition(self, X, k):
        return KMeans(k, n_init=5, max_iter=200, random_state=self.seed).fit(X).labels_

    def bootstraps(self, m):
        return self.rng.integers(m, size=(4, m))

    def uniforms(self, n):
        return self.rng.random((len(EXPONENTS), n))


def best(scores):
    top = np.max(scores)
    return int(np.flatnonzero(scores >= top - 1e-9 * abs(top))[0])


def prepare(pool, test, components=None):
    mean, spread = pool.mean(axis=0), pool.std(axis=0, ddof=1)
    spread[np.ptp(pool, axis=0) == 0] = np.inf
    pool, test = (pool - mean) / spread, (test - mean) / spread
    if components:
        pca = PCA(components, svd_solver="full").fit(pool)
        pool, test = pca.transform(pool), pca.transform(test)
    return pool, test


def scores(estimates, y):
    constant = np.ptp(estimates) <= 1e-12 * np.abs(estimates).max() or np.ptp(y) == 0
    return np.sqrt(np.mean((estimates - y) ** 2)), 0.0 if constant else np.corrcoef(estimates, y)[
        0, 1
    ]


# A regressor is a function from labelled rows to a predicting function.


def ridge(r):
    @shared
    def fit(X, y):
        mean, spread = X.mean(axis=0), X.std(axis=0, ddof=min(1, len(X) - 1))
        spread[spread <= 1e-13] = np.inf
        model = Ridge(alpha=r).fit((X - mean) / spread, y)
        return lambda rows: model.predict((rows - mean) / spread)

    return fit


def svr(C, tol=1e-3):
    @shared
    def fit(X, y, tube_labels=None):
        epsilon = 0.1 * np.std(y if tube_labels is None else tube_labels, ddof=1)
        return SVR(C=C, gamma=0.01, epsilon=epsilon, tol=tol).fit(X, y).predict

    return fit


# Label-free samplers. `fixed` lists the rows that are labelled already.


def rs(X, n, chance, fixed=()):
    return [row for row in chance.order(len(X))[: n + len(fixed)] if row not in fixed][:n]


def gsx(X, n, chance, fixed=()):
    rows = list(fixed) or [best(-np.linalg.norm(X - X.mean(axis=0), axis=1))]
    while len(rows) < len(fixed) + n:
        distances = cdist(X, X[rows]).min(axis=1)
        distances[rows] = -1
        rows.append(best(distances))
    return rows[len(fixed) :]


def free_clusters(labels, n, fixed):
    clusters = [np.flatnonzero(labels == c) for c in range(len(fixed) + n)]
    free = [c for c in range(len(clusters)) if c not in labels[list(fixed)]]
    return [clusters[c] for c in sorted(sorted(free, key=lambda c: -len(clusters[c]))[:n])]


def central(X, clusters):
    return [c[best(-np.linalg.norm(X[c] - X[c].mean(axis=0), axis=1))] for c in clusters]


def rd(X, n, chance, fixed=()):
    return central(X, free_clusters(chance.partition(X, len(fixed) + n), n, fixed))


def to_nearest(rows, others):
    return cdist(rows, others).min(axis=1)


def to_hyperplane(rows, others):
    """Where several hyperplanes pass through `others`, to the farthest of them."""
    normals = null_space(np.c_[others, np.ones(len(others))], rcond=1e-10)
    directions = np.linalg.qr(normals[:-1])[0]
    distances = np.linalg.norm((rows - others[0]) @ directions, axis=1)
    return np.where(distances > 1e-9, distances, 0)


def alternate(X, clusters, fixed_points, distance, representative):
    rows = central(X, clusters)
    spreads = [
        np.maximum(cdist(X[c], X[c]).sum(axis=1) / max(len(c) - 1, 1), 1e-12)
        if representative
        else 1
        for c in clusters
    ]
    seen = [set(rows)]
    for _ in range(5):
        for i, members in enumerate(clusters):
            others = np.vstack([X[rows[:i] + rows[i + 1 :]], fixed_points])
            rows[i] = members[best(distance(X[members], others) / spreads[i])]
        if set(rows) in seen:
            break
        seen.append(set(rows))
    return rows


def irdm(X, n, chance, fixed=(), representative=True):
    clusters = free_clusters(chance.partition(X, len(fixed) + n), n, fixed)
    return alternate(X, clusters, X[list(fixed)], to_nearest, representative)


@shared
def principal_components(X):
    rank = np.linalg.matrix_rank(X - X.mean(axis=0), rtol=1e-7)
    return PCA(rank, svd_solver="full").fit_transform(X)


@shared
def simplex(X, n, chance, fixed, representative):
    components, total = principal_components(X), len(fixed) + n
    Z = components[:, : total - 1]
    clustered = X if Z.shape == components.shape else Z
    clusters = free_clusters(chance.partition(clustered, total), n, fixed)
    return alternate(Z, clusters, Z[list(fixed)], to_hyperplane, representative)


def ird(X, n, chance, fixed=(), representative=True):
    d = principal_components(X).shape[1]
    if len(fixed) + n <= d + 1:
        return simplex(X, n, chance, tuple(fixed), representative)
    if len(fixed):
        return irdm(X, n, chance, fixed, representative)
    first = simplex(X, d + 1, chance, (), representative)
    rest = np.setdiff1d(np.arange(len(X)), first)
    clusters = free_clusters(chance.partition(X[rest], n - d - 1), n - d - 1, ())
    return first + list(rest[alternate(X[rest], clusters, X[first], to_nearest, representative)])


def idm(X, n, chance, fixed=()):
    return irdm(X, n, chance, fixed, representative=False)


def id_(X, n, chance, fixed=()):
    return ird(X, n, chance, fixed, representative=False)


@shared
def leverages(X):
    design = np.c_[np.ones(len(X)), X]
    jitter = 1e-6 * np.eye(design.shape[1])
    U = design.T @ design / len(X) + jitter
    leverage = (design * np.linalg.solve(U, design.T).T).sum(axis=1)
    return design, jitter, U, [leverage**exponent for exponent in EXPONENTS]


def palice(X, n, chance, fixed=()):
    design, jitter, U, powers = leverages(X)
    candidates, variances = [], []
    for b, uniforms in zip(powers, chance.uniforms(n), strict=True):
        rows, left = list(fixed), b.copy()
        left[rows] = 0
        for uniform in uniforms:
            running = left.cumsum()
            rows.append(int(running.searchsorted(uniform * running[-1], side="right")))
            left[rows[-1]] = 0
        weighted = design[rows].T / b[rows]
        L = np.linalg.solve(weighted @ design[rows] + jitter, weighted)
        candidates.append(rows[len(fixed) :])
        variances.append(np.trace(U @ L @ L.T))
    return candidates[best(-np.array(variances))]


# Model-based samplers, as scores for every row from the labelled `rows` and their values `y`.


def committee(X, rows, y, fit, chance):
    samples = np.argsort(rows)[chance.bootstraps(len(rows))]
    return np.array([fit(X[rows][picks], y[picks])(X) for picks in samples])


def qbc(X, rows, y, fit, chance):
    return committee(X, rows, y, fit, chance).var(axis=0)


def emcm(X, rows, y, fit, chance):
    gaps = np.abs(committee(X, rows, y, fit, chance) - fit(X[rows], y)(X))
    return gaps.mean(axis=0) * np.linalg.norm(X, axis=1)


def rd_emcm(X, rows, y, fit, chance):
    (members,) = free_clusters(chance.partition(X, len(rows) + 1), 1, rows)
    return np.where(np.isin(np.arange(len(X)), members), emcm(X, rows, y, fit, chance), -np.inf)


def igs(X, rows, y, fit, chance):
    return (cdist(X, X[rows]) * np.abs(fit(X[rows], y)(X)[:, None] - y)).min(axis=1)


def igs_separate(X, rows, y, fit, chance):
    return to_nearest(X, X[rows]) * np.abs(fit(X[rows], y)(X)[:, None] - y).min(axis=1)


def rsal(X, rows, y, fit, chance):
    errors = np.abs(fit(X[rows], y - fit(X[rows], y)(X[rows]), tube_labels=y)(X))
    return errors if np.ptp(errors) > 1e-7 * np.ptp(y) else np.full(len(X), errors.max())


def label_in_turn(score, X, y, first, n, fit, chance):
    rows = list(first)
    while len(rows) < n:
        values = score(X, rows, y[rows], fit, chance)
        values[rows] = -np.inf
        rows.append(best(values))
    return rows


LABEL_FREE = {
    "RS": rs,
    "P-ALICE": palice,
    "GSx": gsx,
    "RD": rd,
    "iRDM": irdm,
    "IRD": ird,
    "iDM": idm,
    "ID": id_,
}
MODEL_BASED = {
    "QBC": (qbc, "RS"),
    "EMCM": (emcm, "RS"),
    "RD-EMCM": (rd_emcm, "RD"),
    "iGS": (igs, "GSx"),
    "RSAL": (rsal, "RS"),
} | {f"{start}+RD-EMCM": (rd_emcm, start) for start in ("RS", "P-ALICE", "GSx", "iRDM", "IRD")}


def grid():
    """The thesis's 68 cells: a sampler's name, a regressor's name, and the regressor."""
    both = ["RS", "QBC", "GSx", "RD", "iRDM", "IRD", "iDM", "ID"]
    starts = [name for name in MODEL_BASED if "+" in name]
    for r in (0.01, 0.1, 1):
        fit = ridge(r)
        for sampler in [*both, "EMCM", "RD-EMCM", "iGS", "P-ALICE", *(starts if r == 0.1 else [])]:
            yield sampler, f"ridge(r={r})", fit
    for C in (500, 50, 5):
        fit = svr(C)
        for sampler in [*both, "RSAL"]:
            yield sampler, f"svr(C={C})", fit


def run_split(pool, pool_y, test, test_y, chance):
    """The rows and scores of every cell at every budget. Label-free choices are made once."""
    _done.clear()
    chosen = {}
    for name, sampler in LABEL_FREE.items():
        if name in ("RS", "GSx"):
            rows = sampler(pool, BUDGETS[-1], chance)
            chosen[name] = [rows[:m] for m in BUDGETS]
        else:
            chosen[name] = [sampler(pool, m, chance) for m in BUDGETS]
    results = {}
    for sampler, regressor, fit in grid():
        sets = chosen.get(sampler)
        if sets is None:
            score, start = MODEL_BASED[sampler]
            rows = label_in_turn(score, pool, pool_y, chosen[start][0], BUDGETS[-1], fit, chance)
            sets = [rows[:m] for m in BUDGETS]
        curve = [scores(fit(pool[rows], pool_y[rows])(test), test_y) for rows in sets]
        results[sampler, regressor] = sets, np.array(curve)
    return results
