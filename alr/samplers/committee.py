"""Samplers that consult a committee of models fitted on bootstrap samples."""

from dataclasses import dataclass, field

import numpy as np

from alr.data.pool import Labels, Pool
from alr.data.validation import check_count
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import first_highest
from alr.regressors.fits import Fits, Learner, TrainingSets
from alr.samplers.base import Sampler
from alr.samplers.clusters import EXACT_ROWS, cluster
from alr.samplers.model_based import ModelBased, Picker
from alr.samplers.rd import RD


@dataclass(kw_only=True)
class _Committee(ModelBased):
    committee_size: int = 4

    def check_parameters(self) -> None:
        super().check_parameters()
        check_count("committee_size", self.committee_size, least=2)

    def _fit(self, pool: Pool, labels: Labels, learner: Learner, with_whole: bool) -> Fits:
        """The committee, followed if asked by the model of all labelled rows."""
        m, size = len(labels.rows), self.committee_size

        def draw() -> tuple[Ints, Ints]:
            picks = pool.seeds.stream("bootstrap", m).integers(m, size=size * m)
            whole = np.arange(m if with_whole else 0)
            return np.concatenate([picks, whole]), m * np.arange(size + with_whole + 1)

        picks, bounds = pool.shared(("bootstrap", m, size, with_whole), draw)
        picks = labels.rows.argsort()[picks]  # so that the order of labelling does not matter
        return learner.fit_many(
            pool, TrainingSets(labels.rows[picks], labels.values[picks], bounds)
        )


@dataclass(kw_only=True)
class QBC(_Committee):
    """Query by committee: the row on whose value the committee disagrees most.

    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> y = np.where(np.arange(100) < 5, X.sum(axis=1), np.nan)
    >>> bool(QBC().select(X, 3, y).min() >= 5)
    True
    """

    def scores(self, pool: Pool, labels: Labels, learner: Learner) -> Floats:
        committee = self._fit(pool, labels, learner, with_whole=False)
        return pool.by_block(lambda block: _variance(committee.predict(block)))


@dataclass(kw_only=True)
class EMCM(_Committee):
    """Expected model change maximisation: the row whose label would move a linear model most.

    Cai, Zhang and Zhou, 2013.

    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> y = np.where(np.arange(100) < 5, X.sum(axis=1), np.nan)
    >>> bool(EMCM().select(X, 3, y).min() >= 5)
    True
    """

    suits = "linear"

    def scores(self, pool: Pool, labels: Labels, learner: Learner) -> Floats:
        return self._changes(pool, labels, learner, pool)

    def _changes(self, pool: Pool, labels: Labels, learner: Learner, candidates: Pool) -> Floats:
        models = self._fit(pool, labels, learner, with_whole=True)

        def change(block: Pool) -> Floats:
            norms = block.shared("norms", lambda: np.linalg.norm(block.X, axis=1))
            return _model_change(models.predict(block), norms)

        return candidates.by_block(change)


@dataclass(kw_only=True)
class RDEMCM(EMCM):
    """RD-EMCM: EMCM within the largest k-means cluster that holds no labelled row.

    Wu, "Pool-based sequential active learning for regression", 2019.

    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> y = np.where(np.arange(100) < 5, X.sum(axis=1), np.nan)
    >>> bool(RDEMCM().select(X, 3, y).min() >= 5)
    True
    """

    start: Sampler = field(default_factory=RD)

    def scores(self, pool: Pool, labels: Labels, learner: Learner) -> Floats:
        clusters = cluster(pool, len(labels.rows) + 1)
        rows = clusters.members(clusters.largest_without(labels.rows, 1)[0])
        scores = np.full(len(pool), -np.inf)
        scores[rows] = super().scores(pool, labels, learner)[rows]
        return scores

    def _picker(self, pool: Pool, n: int, labels: Labels, learner: Learner) -> Picker:
        """A large pool is clustered once for the batch, as RD does it, and not for each pick."""
        if len(pool) <= EXACT_ROWS:
            return super()._picker(pool, n, labels, learner)
        clusters = cluster(pool, len(labels.rows) + n)
        free = map(clusters.members, clusters.largest_without(labels.rows, n))
        largest_first = iter(sorted(free, key=len, reverse=True))

        def best(known: Labels) -> int:
            rows = next(largest_first)
            members = Pool(pool.X[rows], pool.seeds)
            return rows[first_highest(self._changes(pool, known, learner, members))]

        return best


@compiled
def _variance(predictions: Floats) -> Floats:
    members, n = predictions.shape
    mean, variance = np.zeros(n), np.zeros(n)
    for member in range(members):
        for row in range(n):
            mean[row] += predictions[member, row] * (1 / members)
    for member in range(members):
        for row in range(n):
            variance[row] += (predictions[member, row] - mean[row]) ** 2 * (1 / members)
    return variance


@compiled
def _model_change(predictions: Floats, norms: Floats) -> Floats:
    members, change = len(predictions) - 1, np.zeros(len(norms))
    for member in range(members):
        for row in range(len(norms)):
            gap = abs(predictions[member, row] - predictions[members, row])
            change[row] += gap * norms[row] * (1 / members)
    return change
