"""A fitted encoder and regressor in one scikit-learn estimator."""

from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from alr.api import defaults
from alr.api.accuracy.chances import chance_of_all, check_spec, shares_of_new
from alr.api.accuracy.estimates import Prediction
from alr.api.accuracy.importance import Importance
from alr.api.accuracy.scoring import score_of
from alr.api.alerts import warn_of_guess, warn_of_labels, warned_of_cuts
from alr.api.by_target import for_each_target, in_columns
from alr.api.models.fitting import TableFit, fit_table
from alr.api.models.target_model import Query, TargetModel
from alr.config.methods import build_method
from alr.data.censoring import Range
from alr.errors import InputError
from alr.numerics.arrays import Floats
from alr.parameters import check_parameters
from alr.progress import stage
from alr.regressors.adaptor import Wrapped, as_learner, holds_pipeline
from alr.tables.encoder import EncodedRows
from alr.tables.frames import read_frame
from alr.tables.targets import called
from alr.tables.wording import warn


def _of_only_target(attribute: str) -> property:
    def get(model: "Model") -> Any:
        if len(model.targets_) > 1:
            raise AttributeError(f"With several targets, see targets_[name].{attribute}.")
        return getattr(next(iter(model.targets_.values())), attribute)

    return property(get)


class Model(RegressorMixin, BaseEstimator):
    """A regressor together with the encoder of its table, so that it can estimate new rows.

    Unlabelled rows help to learn the encoding, but the model does not keep the table: only a
    sample of its rows, for `importance` and for empty cells. A row's
    estimate never depends on the other rows that come with it. With several targets, results have
    a column for each, and with `gp` a target borrows from related ones that have further labels.

    Parameters
    ----------
    regressor : str or scikit-learn regressor, default="gp"
        A name from `alr list`, or an object, which is cloned. A pipeline object is given the
        encoded and filled columns unscaled. All others get them standardised, as in a run.
    config_dir : path-like, optional
        The folder with your own configs, in place of `./conf`.
    target_range : (low, high), or a dict of those by target, optional
        The values that the target can have, with None for an open end. Estimates and intervals
        stay inside. By default `gp` guesses them from the labels, and `(None, None)` stops it.

    Attributes
    ----------
    encoder_ : alr.tables.Encoder
        The kind, levels, fill value and scaling of each column.
    targets_ : dict
        Each target's own model, by its name in `y` or its position. With several targets, the
        attributes below that describe a target are theirs, without the final underscore.
    regressor_ : estimator
        The fitted clone of `regressor`, which takes the encoded columns.
    target_range_ : (low, high)
        The range that the estimates keep to, as stated or guessed. An open end is infinite.
    discounted_ : ndarray of int
        The rows whose label the regressor took for a mistake, and left out.
    limits_as_values_ : ndarray of int
        The rows whose limit the regressor took for the value, as all but `gp` do.
    unlabelled_categories_ : list of str
        Those that the table has, but no labelled row. Their estimates rest on other categories.
    n_features_in_ : int
        The number of columns in `X`, before encoding.

    Examples
    --------
    >>> import alr
    >>> from sklearn.model_selection import cross_val_score
    >>> X = [[dose, "salt" if dose % 2 else "sugar"] for dose in range(20)]
    >>> y = [2.0 * dose + 5 * (dose % 2) for dose in range(20)]
    >>> bool(cross_val_score(alr.Model("ridge"), X, y).min() > 0.9)
    True
    """

    regressor_ = _of_only_target("regressor")
    target_range_ = _of_only_target("target_range")
    discounted_ = _of_only_target("discounted")
    limits_as_values_ = _of_only_target("limits_as_values")
    unlabelled_categories_ = _of_only_target("unlabelled_categories")

    def __init__(
        self,
        regressor: Any = defaults.REGRESSOR,
        config_dir: Path | str | None = None,
        target_range: Any = None,
    ) -> None:
        self.regressor = regressor
        self.config_dir = config_dir
        self.target_range = target_range

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        """The names of the columns of `X`, if it had any."""
        if not self.encoder_.has_names:
            raise AttributeError("The model was fitted on columns without names.")
        return np.array(self.encoder_.columns, object)

    def fit(self, X: Any, y: ArrayLike, censored: ArrayLike | None = None) -> Self:
        """Fit the encoder on all rows, and the regressor on those that have a label.

        Parameters
        ----------
        X : data frame or array-like of shape (n_rows, n_columns)
            Numbers, categories, dates or embeddings, with empty cells if need be.
        y : array-like of shape (n_rows,) or (n_rows, n_targets)
            The labels, with NaN where a row has none. At least two are needed. Text such as "<20"
            is a limit, which any other regressor than `gp` takes for the value, with a warning.
        censored : array-like of the shape of y, optional
            The limits in numbers: -1 where the true value is below `y`, 1 where above, else 0.

        Returns
        -------
        Model
            The fitted model. A warning names any label that it takes for a mistake.
        """
        if y is None:
            raise InputError("A model requires y to be passed, but the target y is None.")
        self.fit_encoded(read_frame(X, y, censored))
        warn_of_labels(self.targets_)
        return self

    def fit_predict(self, X: Any, y: ArrayLike, censored: ArrayLike | None = None) -> Floats:
        """Fit, and estimate the same rows without encoding them again.

        Parameters
        ----------
        X : data frame or array-like of shape (n_rows, n_columns)
            The rows, as for `fit`.
        y : array-like of shape (n_rows,) or (n_rows, n_targets)
            The labels, with NaN where a row has none.
        censored : array-like of the shape of y, optional
            The limits in numbers: -1 where the true value is below `y`, 1 where above, else 0.

        Returns
        -------
        ndarray of the shape of y
            An estimate for each row, labelled or not. That of a row with a limit respects it.
        """
        fits = self.fit_encoded(read_frame(X, y, censored))
        warn_of_labels(self.targets_)
        return in_columns([warned_of_cuts(fit.model, fit.rows.X, fit.values()) for fit in fits])

    def fit_encoded(self, rows: EncodedRows) -> list[TableFit]:
        """Fit on a table that is encoded already, as the functions and commands do.

        Parameters
        ----------
        rows : EncodedRows
            A file or a frame as `alr.tables` has read it. Its matrix is scaled in place.

        Returns
        -------
        list of TableFit
            Each target's model beside that table, whose rows it can estimate and cross-validate.
        """
        names = [target.name for target in rows.targets]
        stated = for_each_target("target_range", self.target_range, names)
        ranges = [None if ends is None else Range.of(ends) for ends in stated]
        learner = as_learner(build_method("regressor", self.regressor, self.config_dir))
        check_parameters(learner)
        self.__dict__.pop("targets_", None)  # the old ones must not outlive a failed fit
        # Only a pipeline object scales for itself. A named one is treated as in a run.
        is_pipeline = isinstance(learner, Wrapped) and holds_pipeline(self.regressor)
        fits = fit_table(rows, learner, ranges, standardise=not is_pipeline)
        self.encoder_, self.n_features_in_ = rows.encoder, len(rows.encoder.columns)
        self._inputs = fits[0].model.inputs
        self.targets_ = {fit.model.name: fit.model for fit in fits}
        return fits

    @stage("Estimating")
    def predict(self, X: Any, return_std: bool = False) -> Any:
        """Estimate the target for each row.

        Parameters
        ----------
        X : data frame or array-like of shape (n_rows, n_columns)
            Columns are matched by name, and further ones are ignored. Without names on both
            tables, they are matched by position.
        return_std : bool, default=False
            Whether to return standard deviations too, which the regressor must be able to give.

        Returns
        -------
        estimates : ndarray of shape (n_rows,) or (n_rows, n_targets)
            One for each row. A category that the model has not seen counts as an empty cell.
        deviations : ndarray of the same shape
            With `return_std`, the regressor's standard deviations, which are larger for a row with
            an empty cell or an unseen category.
        """
        if return_std:
            pairs = []
            for model, query in self._queries(X):
                values, deviations = model.predict_with_std(query)
                pairs.append((warned_of_cuts(model, query.X, values), deviations))
            return tuple(map(in_columns, zip(*pairs, strict=True)))
        check_is_fitted(self)
        rows = self._inputs.prepare(self.encoder_.encode(X)[0])
        return in_columns(
            [warned_of_cuts(m, rows, m.predict(rows)) for m in self.targets_.values()]
        )

    @stage("Estimating")
    def estimate(self, X: Any, level: float = defaults.INTERVAL_LEVEL) -> Prediction:
        """Estimate the target for each row, with an interval.

        A regressor with a method `predict_with_interval(X, level)`, such as `gp`, gives its own
        intervals. One whose `predict` takes `return_std` gets normal intervals.

        Parameters
        ----------
        X : data frame or array-like of shape (n_rows, n_columns)
            The rows, as for `predict`. An empty cell or an unseen category widens its row's
            interval.
        level : float, default=0.9
            The probability that an interval is meant to hold.

        Returns
        -------
        Prediction
            A named tuple of `values`, `low` and `high`, shaped as by `predict`. The last two
            are None if the regressor gives no uncertainty.
        """
        found = []
        for model, query in self._queries(X):
            found.append(model.estimate(query, level))
            warned_of_cuts(model, query.X, found[-1].values)
        return Prediction(*map(in_columns, zip(*found, strict=True)))

    @stage("Finding the chances")
    def probability(self, X: Any, low: Any = None, high: Any = None) -> Floats:
        """Give the chance that a new measurement of each row is at least `low` and at most `high`.

        It comes from the same distribution as the intervals of `estimate`.

        Parameters
        ----------
        X : data frame or array-like of shape (n_rows, n_columns)
            The rows, as for `predict`.
        low, high : float, or dict of float by target, optional
            The limits, of which at least one is needed. Several targets need dicts.

        Returns
        -------
        ndarray of shape (n_rows,)
            The chance of meeting all the limits. Targets go together as their held-out misses do.
        """
        check_is_fitted(self)
        spec = check_spec(low, high, list(self.targets_))
        for model, limits in zip(self.targets_.values(), spec, strict=True):
            if model.is_settled_by_guess(limits):
                warn_of_guess(model, "which alone decides the chance of passing that limit")
        pairs = zip(self._queries(X), spec, strict=True)
        limited = [(model, query, limits) for (model, query), limits in pairs if limits.is_bounded]
        return chance_of_all([own[0] for own in limited], [shares_of_new(*own) for own in limited])

    @stage("Ranking the inputs")
    def importance(self, intervals: bool = False) -> Any:
        """Tell how much the estimates depend on each column of `X`.

        A column's effect is the standard deviation of the estimate as that column alone varies
        over the table, in the target's unit. If none clearly matters, a warning says why.

        Parameters
        ----------
        intervals : bool, default=False
            Whether to say how sure each effect is.

        Returns
        -------
        pandas.Series or pandas.DataFrame
            The effects by column, the largest first, and with several targets by target and
            column. With `intervals`, a frame of `effect`, and `low` and `high` for a 95% interval.
            A column clearly matters if `low` is above 0.
        """
        import pandas as pd

        check_is_fitted(self)
        frames = {}
        for name, model in self.targets_.items():
            found = Importance.of(model)
            frames[name] = pd.DataFrame(
                {"effect": found.effects, "low": found.low, "high": found.high},
                pd.Index(found.columns, name="column"),
            )
            if not found.is_telling:
                warn(f"{called(name, len(self.targets_) > 1)}: {found.why_none}")
        frame = pd.concat(frames, names=["target"]) if len(frames) > 1 else frames[name]
        return frame if intervals else frame.effect

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the coefficient of determination on the rows that have a label.

        Parameters
        ----------
        X : data frame or array-like of shape (n_rows, n_columns)
            The rows, as for `predict`.
        y : array-like of shape (n_rows,) or (n_rows, n_targets)
            The labels, with NaN where a row has none. A limit such as "<20" counts only if its
            estimate is on the wrong side.
        sample_weight : array-like of shape (n_rows,), optional
            A weight for each row.

        Returns
        -------
        float
            R², which is 1 for exact estimates and 0 for those no better than the labels' mean.
            With several targets, it is the mean of theirs.
        """
        return score_of(self.predict(X), list(self.targets_), X, y, sample_weight)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "targets_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.string = True
        tags.target_tags.multi_output = True
        return tags

    def _queries(self, X: Any) -> list[tuple[TargetModel, Query]]:
        check_is_fitted(self)
        models = list(self.targets_.values())
        rows = self._inputs.rows(*self.encoder_.encode(X), [model.coverage for model in models])
        return [(model, model.query(own)) for model, own in zip(models, rows, strict=True)]
