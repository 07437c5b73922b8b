"""A plain reading of the seven methods on scikit-learn and SciPy. It shares no code with alr."""

import numpy as np
from scipy.optimize import minimize
from scipy.spatial.distance import pdist, squareform
from scipy.special import expit
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.metrics.pairwise import additive_chi2_kernel
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC


def kernels(train, test, joined):
    """The scaled training items and, for each view, the training and the test kernel."""
    if joined:
        train, test = [np.hstack(train)], [np.hstack(test)]
    scaled, matrices = [], []
    for own, other in zip(train, test, strict=True):
        varies = np.ptp(own, axis=0) > 0
        scaler = MinMaxScaler(clip=True)
        own, other = scaler.fit_transform(own[:, varies]), scaler.transform(other[:, varies])
        distances = -additive_chi2_kernel(own)
        mean = distances.mean()
        scaled.append(own)
        matrices.append(
            (np.exp(-distances / mean), np.exp(additive_chi2_kernel(other, own) / mean))
        )
    return np.hstack(scaled), matrices


def programme(K, margins, m, mu=1.0, ftol=1e-9):
    n = len(K)
    return minimize(
        lambda p: (p @ margins + mu / 2 * p @ K @ p, margins + mu * K @ p),
        np.full(n, m / n),
        jac=True,
        method="SLSQP",
        bounds=[(0, 1)] * n,
        constraints={"type": "eq", "fun": lambda p: p.sum() - m, "jac": lambda p: np.ones(n)},
        options={"ftol": ftol, "maxiter": 1000},
    ).x


def median_distance(points):
    distances = pdist(points)
    return np.median(distances[distances > 0]) if distances.any() else 1.0


def clusters(points, seed=0):
    means = KMeans(max(len(points) // 20, 5), random_state=seed).fit(points)
    groups, centres = np.arange(means.n_clusters), means.cluster_centers_
    if len(centres) > 5:
        affinity = np.exp(-(squareform(pdist(centres)) ** 2) / (2 * median_distance(centres) ** 2))
        groups = SpectralClustering(5, affinity="precomputed", random_state=seed).fit_predict(
            affinity
        )
    return [np.flatnonzero(groups[means.labels_] == group) for group in np.unique(groups)]


def entropies(points, groups):
    b, values = median_distance(points), []
    for group in groups:
        r = np.exp(-(squareform(pdist(points[group])) ** 2) / (2 * b**2)).sum(axis=1)
        values.append(-np.sum(r / r.sum() * np.log(r / r.sum())))
    return np.array(values)


def quotas(sizes, entropy, k, gamma=0.5):
    shares = k * sizes / sizes.sum()
    if entropy.sum() > 0:
        shares = gamma * shares + (1 - gamma) * k * entropy / entropy.sum()
    given = np.zeros(len(sizes), int)
    for _ in range(k):
        given[np.argmax(np.where(given < sizes, shares - given, -np.inf))] += 1
    return given


class Run:
    """One class against the rest. `teach` fits a round, after which `H` holds the test scores."""

    def __init__(self, name, points, matrices, rule="conservative", mu=1.0, tol=1e-3):
        self.name, self.points, self.matrices = name, points, matrices
        self.rule, self.mu, self.tol = rule, mu, tol
        self.rng, self.clusters = np.random.default_rng(0), clusters
        self.L, self.w, self.total, self.says = np.empty(0, int), np.empty(0), 0.0, 0.0

    def teach(self, new, truth):
        L = self.L = np.r_[self.L, new]
        w = np.r_[self.w, np.full(len(new), self.w.mean() if len(self.w) else 1.0)]
        w, y = w / w.sum(), truth[L].astype(int)
        f, f_test = [], []
        for K, K_test in self.matrices:
            svm = SVC(C=10, kernel="precomputed", tol=self.tol).fit(K[np.ix_(L, L)], y, len(L) * w)
            f.append(svm.decision_function(K[:, L]))
            f_test.append(svm.decision_function(K_test[:, L]))
        self.f = np.array(f)
        error = np.clip(1 / np.maximum(self.f[:, L] @ (2 * y - 1), 1e-9), 1e-6, 0.499)
        omega = np.log((1 - error) / error) / np.log((1 - error) / error).sum()
        self.h, self.H = omega @ expit(2 * self.f), omega @ expit(2 * np.array(f_test))
        if self.name in ("A5", "A7"):
            delta = np.clip(w @ np.abs(self.h[L] - y), 1e-6, 0.499)
            say = np.log((1 - delta) / delta) + 0.01 * len(L)
            self.total, self.says = self.total + say * self.H, self.says + say
            self.H = self.total / self.says
            w = np.where((self.h[L] >= 0.5) == y, w * delta / (1 - delta), w)
        self.w = w

    def query(self, k):
        U = np.setdiff1d(np.arange(len(self.points)), self.L)
        if len(U) <= k:
            return U
        nearest = U[np.argsort(np.abs(self.h[U] - 0.5), kind="stable")]
        if self.name == "A1":
            return self.rng.choice(U, k, replace=False)
        if self.name == "A2":
            return nearest[:k]
        if self.name == "A3":
            chosen, K = [nearest[0]], self.matrices[0][0]
            while len(chosen) < k:
                rest = np.setdiff1d(U, chosen)
                costs = 0.5 * np.abs(self.f[0, rest]) + 0.5 * K[np.ix_(rest, chosen)].max(axis=1)
                chosen.append(rest[costs.argmin()])
            return np.array(chosen)
        if self.name == "A4":
            return self.within(nearest[:500], k)
        signs = self.f[:, U] >= 0
        Q = nearest[: 4 * k] if self.name == "A5" else U[signs.any(axis=0) & ~signs.all(axis=0)]
        if len(Q) <= k:
            return np.r_[Q, nearest[~np.isin(nearest, Q)][: k - len(Q)]]
        if len(Q) <= 100:
            return self.within(Q, k)
        groups = self.clusters(self.points[Q])
        given = quotas(np.array(list(map(len, groups))), entropies(self.points[Q], groups), k)
        return np.concatenate([self.within(Q[g], m) for g, m in zip(groups, given, strict=True)])

    def within(self, rows, m):
        if m == 0 or m >= len(rows):
            return rows[:m]
        mu = 1 / m if self.mu == "1/m" else self.mu
        p = np.array(
            [
                programme(K[np.ix_(rows, rows)], np.abs(f[rows]), m, mu)
                for (K, _), f in zip(self.matrices, self.f, strict=True)
            ]
        )
        lots = self.rng.random(len(rows))
        if len(p) == 1 or self.rule == "agreed":
            keys = zip(-p.min(axis=0).round(6), -p.mean(axis=0).round(6), lots, rows, strict=True)
        else:
            keys = zip(np.ptp(p, axis=0).round(6), lots, rows, strict=True)
        return np.array([row for *_, row in sorted(keys)[:m]])
