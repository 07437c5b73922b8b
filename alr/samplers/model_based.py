"""Samplers that consult a regressor, and the one loop in which those that score rows choose."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from alr.data.pool import Labels, Pool
from alr.data.seeds import Seeds
from alr.data.validation import check_features, check_labels, check_same_order
from alr.errors import InputError
from alr.numerics.compiled import Floats, Ints
from alr.numerics.distances import first_highest
from alr.parameters import integer
from alr.regressors.adaptor import as_learner
from alr.regressors.fits import Fitter, TrainingSets
from alr.samplers.base import Sampler
from alr.samplers.rs import RS

#: Gives the next row of a batch, or the next few, from the labels so far.
Picker = Callable[[Labels], list[int]]

START_SIZE = 5


@dataclass(kw_only=True)
class UsesModel(Sampler):
    """A sampler that takes a regressor: in a run, the cell's. See `ModelBased` for its fields."""

    regressor: Any = None
    start: Sampler = field(default_factory=RS)
    start_size: int = integer(START_SIZE)

    uses_labels = True

    @abstractmethod
    def choose_with(self, pool: Pool, n: int, labels: Labels, learner: Fitter) -> Ints:
        """Do `choose` once there are `start_size` labels.

        Parameters
        ----------
        pool : Pool
            The candidate rows.
        n : int
            How many rows to choose.
        labels : Labels
            The labelled rows and their values.
        learner : Fitter
            The regressor, whose `fit_many` fits it to rows of the pool.

        Returns
        -------
        ndarray of shape (n,)
            The positions of `n` different unlabelled rows.
        """

    def check_parameters(self) -> None:
        super().check_parameters()
        if not isinstance(self.start, Sampler) or isinstance(self.start, UsesModel):
            raise InputError(f"start must be a label-free sampler of alr's, not {self.start!r}.")
        self.start.check_parameters()

    def choose(self, pool: Pool, n: int, labels: Labels) -> Ints:
        if len(labels.rows) < self.start_size:
            return self.start.ask(pool, n, labels)
        return self.choose_with(pool, n, labels, self._learner(self.regressor))

    def _learner(self, regressor: Any) -> Fitter:
        if regressor is None:
            # Label-free samplers import this module too, and scikit-learn is slow to import.
            from alr.regressors.ridge import Ridge
            from alr.regressors.svr import SVR

            regressor = SVR() if self.suits == "nonlinear" else Ridge()
        return as_learner(regressor)


@dataclass(kw_only=True)
class ModelBased(UsesModel):
    """The base class of samplers that add the unlabelled row of highest score, one at a time.

    A subclass defines `scores`. Within a batch, each chosen row takes its predicted value as its
    label.

    Parameters
    ----------
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws. None gives other draws each time.
    regressor : scikit-learn regressor, optional
        The model that scores the rows. The default is ridge or, where a subclass says that a
        linear model does not suit, SVR.
    start : Sampler, default=RS()
        The label-free sampler that chooses while there are too few labels.
    start_size : int, default=5
        The number of labels from which the model takes over from `start`.

    Examples
    --------
    >>> class Highest(ModelBased):
    ...     def scores(self, pool, labels, learner):
    ...         return learner.fit_many(pool, TrainingSets.single(*labels)).predict(pool)[0]
    >>> Highest(start_size=2).select([[0], [1], [5], [3]], 1, [0, 2, np.nan, np.nan])
    array([2])
    """

    @abstractmethod
    def scores(self, pool: Pool, labels: Labels, learner: Fitter) -> Floats:
        """Score every row of a validated pool. This is the method that a subclass defines.

        Parameters
        ----------
        pool : Pool
            The rows to score, labelled ones included.
        labels : Labels
            The labelled rows and their values.
        learner : Fitter
            The regressor, whose `fit_many` fits it to rows of the pool.

        Returns
        -------
        ndarray of shape (n_rows,)
            A new array, which the caller may change. The highest score is chosen.
        """

    def choose_with(self, pool: Pool, n: int, labels: Labels, learner: Fitter) -> Ints:
        best = self._picker(pool, n, labels, learner)
        chosen = latest = best(labels)
        while len(chosen) < n:
            model, rows = learner.fit_many(pool, TrainingSets.single(*labels)), np.array(latest)
            labels = labels.extended(rows, model.predict(Pool(pool.X[rows], pool.seeds))[0])
            latest = best(labels)
            chosen = chosen + latest
        return np.array(chosen[:n], np.int64)

    def score(self, X: ArrayLike, y: ArrayLike, regressor: Any = None) -> Floats:
        """Score how much each row is worth labelling.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features, as finite numbers.
        y : array-like of shape (n_rows,)
            The labels, with NaN where a row has none. There must be rows of both kinds.
        regressor : scikit-learn regressor, optional
            A model to use in place of the sampler's own. It is fitted to the labelled rows.

        Returns
        -------
        ndarray of shape (n_rows,)
            A score for each row, labelled ones included. Higher is better.
        """
        self.check_parameters()
        check_same_order(X, y)
        pool = Pool(check_features(X), Seeds.of(self.random_state))
        labels = Labels.of(check_labels(y, len(pool)))
        if not 0 < len(labels.rows) < len(pool):
            raise InputError("Scoring needs both labelled and unlabelled rows.")
        learner = self._learner(self.regressor if regressor is None else regressor)
        return self.scores(pool, labels, learner)

    def _picker(self, pool: Pool, n: int, labels: Labels, learner: Fitter) -> Picker:
        """Return the function that picks a batch's next rows. A subclass may score fewer rows."""
        count = self._picks_per_fit(pool, labels)

        def best(known: Labels) -> list[int]:
            scores, rows = self.scores(pool, known, learner), []
            scores[known.rows] = np.nan
            for _ in range(count):
                rows.append(first_highest(scores))
                scores[rows[-1]] = np.nan
            return rows

        return best

    def _picks_per_fit(self, pool: Pool, labels: Labels) -> int:
        return 1
