"""Samplers that consult a committee of models fitted on bootstrap samples."""

from dataclasses import dataclass, field

import numpy as np

from alr.data.pool import Labels, Pool
from alr.numerics.compiled import Floats, Ints, compiled
from alr.numerics.distances import first_highest
from alr.parameters import integer
from alr.regressors.fits import Fits, Fitter, TrainingSets
from alr.samplers.base import Sampler
from alr.samplers.clusters import EXACT_ROWS, cluster
from alr.samplers.model_based import ModelBased, Picker
from alr.samplers.rd import RD

#: Up to these, RD-EMCM can afford k-means for each pick of a batch. Cells are rows times columns.
EXACT_CELLS, EXACT_CLUSTERS = 200_000, 200


@dataclass(kw_only=True)
class _Committee(ModelBased):
    committee_size: int = integer(4, least=2)

    def _fit(self, pool: Pool, labels: Labels, learner: Fitter, with_full_model: bool) -> Fits:
        """Fit the committee and, if asked, one last model on all labelled rows."""
        m, size = len(labels.rows), self.committee_size

        def draw() -> tuple[Ints, Ints]:
            picks = pool.seeds.stream("bootstrap", m).integers(m, size=size * m)
            return np.concatenate([picks, np.arange(m)]), m * np.arange(size + 2)

        picks, bounds = pool.shared(("bootstrap", m, size), draw)
        if not with_full_model:
            picks, bounds = picks[:-m], bounds[:-1]
        picks = labels.rows.argsort()[picks]  # so that the order of labelling does not matter
        sets = TrainingSets(labels.rows[picks], labels.values[picks], bounds)
        return learner.fit_many(pool, sets)


class QBC(_Committee):
    """Query by committee: choose the row on whose value the committee disagrees most.

    The score is the variance of the committee's predictions.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.
    regressor : scikit-learn regressor, optional
        The model that scores the rows. The default is ridge.
    start : Sampler, default=RS()
        The label-free sampler that chooses while there are too few labels.
    start_size : int, default=5
        The number of labels from which the model takes over from `start`.
    committee_size : int, default=4
        The number of models, each fitted to a bootstrap sample of the labelled rows. At least 2.

    References
    ----------
    .. [1] T. RayChaudhuri and L. G. Hamey, "Minimisation of data collection by active learning",
       IEEE International Conference on Neural Networks, 1995.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> y = np.where(np.arange(100) < 5, X.sum(axis=1), np.nan)
    >>> bool(QBC().select(X, 3, y).min() >= 5)
    True
    """

    def scores(self, pool: Pool, labels: Labels, learner: Fitter) -> Floats:
        committee = self._fit(pool, labels, learner, with_full_model=False)
        return pool.by_block(lambda block: _variance(committee.predict(block)))


class EMCM(_Committee):
    """Expected model change maximisation: choose the row that would move a linear model most.

    The score is the mean of |f_b(x) - f(x)| ‖x‖ over the committee's members f_b, where f is the
    model of all labelled rows.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.
    regressor : scikit-learn regressor, optional
        The model that scores the rows. The default is ridge.
    start : Sampler, default=RS()
        The label-free sampler that chooses while there are too few labels.
    start_size : int, default=5
        The number of labels from which the model takes over from `start`.
    committee_size : int, default=4
        The number of models, each fitted to a bootstrap sample of the labelled rows. At least 2.

    References
    ----------
    .. [1] W. Cai, Y. Zhang and J. Zhou, "Maximizing expected model change for active learning in
       regression", IEEE International Conference on Data Mining, 2013.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> y = np.where(np.arange(100) < 5, X.sum(axis=1), np.nan)
    >>> bool(EMCM().select(X, 3, y).min() >= 5)
    True
    """

    suits = "linear"

    def scores(self, pool: Pool, labels: Labels, learner: Fitter) -> Floats:
        return self._expected_changes(pool, labels, learner, pool)

    def _expected_changes(
        self, pool: Pool, labels: Labels, learner: Fitter, candidates: Pool
    ) -> Floats:
        models = self._fit(pool, labels, learner, with_full_model=True)

        def change(block: Pool) -> Floats:
            norms = block.shared("norms", lambda: np.linalg.norm(block.X, axis=1))
            return _model_change(models.predict(block), norms)

        return candidates.by_block(change)


@dataclass(kw_only=True)
class RDEMCM(EMCM):
    """RD-EMCM: apply `EMCM` within the largest k-means cluster that holds no labelled row.

    With m labelled rows there are m + 1 clusters, so at least one has no label.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.
    regressor : scikit-learn regressor, optional
        The model that scores the rows. The default is ridge.
    start : Sampler, default=RD()
        The label-free sampler that chooses while there are too few labels.
    start_size : int, default=5
        The number of labels from which the model takes over from `start`.
    committee_size : int, default=4
        The number of models, each fitted to a bootstrap sample of the labelled rows. At least 2.

    References
    ----------
    .. [1] D. Wu, "Pool-based sequential active learning for regression", IEEE Transactions on
       Neural Networks and Learning Systems 30(5), 2019.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> y = np.where(np.arange(100) < 5, X.sum(axis=1), np.nan)
    >>> bool(RDEMCM().select(X, 3, y).min() >= 5)
    True
    """

    start: Sampler = field(default_factory=RD)

    def scores(self, pool: Pool, labels: Labels, learner: Fitter) -> Floats:
        clusters = cluster(pool, len(labels.rows) + 1)
        rows = clusters.members(clusters.largest_without(labels.rows, 1)[0])
        scores = np.full(len(pool), -np.inf)
        scores[rows] = super().scores(pool, labels, learner)[rows]
        return scores

    def _picker(self, pool: Pool, n: int, labels: Labels, learner: Fitter) -> Picker:
        """Where k-means is slow, cluster once for the batch, as RD does, and not for each pick."""
        k = len(labels.rows) + n
        if len(pool) <= EXACT_ROWS and pool.X.size <= EXACT_CELLS and k <= EXACT_CLUSTERS:
            return super()._picker(pool, n, labels, learner)
        clusters = cluster(pool, k)
        free = map(clusters.members, clusters.largest_without(labels.rows, n))
        largest_first = iter(sorted(free, key=len, reverse=True))

        def best(known: Labels) -> list[int]:
            rows = next(largest_first)
            members = Pool(pool.X[rows], pool.seeds)
            return [rows[first_highest(self._expected_changes(pool, known, learner, members))]]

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
