"""The active learner that users and the study both drive."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alr.data.seeds import RandomState, Seeds
from alr.data.validation import check_count
from alr.errors import InputError
from alr.multiview.boosting import Booster
from alr.multiview.labels import ClassLabels, read_labels
from alr.multiview.methods import AlignedSVM, Method
from alr.multiview.pool import QueryPool
from alr.multiview.views import Views
from alr.numerics.arrays import Floats, Ints

MAX_BATCH = 2_500

Items = Views | Sequence[ArrayLike]


class Learner:
    """A multi-view active learner, which asks for labels in batches and classifies or ranks items.

    It handles two classes or many. Call `teach` and `query` in turn.

    Parameters
    ----------
    views : Views or list of array-like of shape (n_items, n_features_of_the_view)
        One table for each feature set. Columns are scaled to [0, 1] on these items.
    method : Method, optional
        How hypotheses are fitted and batches chosen. The default is `AlignedSVM()`.
    random_state : int, Generator, RandomState or None, default=0
        The seed of all random draws.

    Attributes
    ----------
    views : Views
        The scaled items.
    classes : ndarray of shape (n_classes,)
        The classes seen so far, sorted.

    References
    ----------
    .. [1] T. Yao, P. An and J. Song, Acta Electronica Sinica, 2017,
       doi:10.3969/j.issn.0372-2112.2017.01.007.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> truth = np.arange(300) % 3
    >>> colour, texture = rng.normal(4 * truth[:, None], 1, (2, 300, 5))
    >>> y = np.where(np.arange(300) < 6, truth, np.nan)
    >>> learner = Learner([colour, texture]).teach(y)
    >>> batch = learner.query(12)
    >>> y[batch] = truth[batch]
    >>> learner.teach(y).predict([colour[-3:], texture[-3:]])
    array([0., 1., 2.])
    >>> truth[learner.rank(2)[:4]]
    array([2, 2, 2, 2])
    """

    def __init__(
        self, views: Items, method: Method | None = None, random_state: RandomState = 0
    ) -> None:
        self.method = copy(check_method(AlignedSVM() if method is None else method))
        self.views = views if isinstance(views, Views) else Views(views)
        if self.views.training is not self.views:
            raise InputError("A learner needs views of its own, made without training=.")
        if len(self.views.widths) < 2 and not self.method.joined:
            name = type(self.method).__name__
            raise InputError(f"{name} needs at least two views. With one, use AlignedSVM.")
        self._seeds = Seeds.of(random_state)
        self._labels = ClassLabels(np.empty(0), np.full(len(self.views), -1))
        self._rows = np.empty(0, np.int64)  # the labelled items, in the order of labelling
        self._ends: list[int] = []  # how many of them each round had
        self._boosters: list[Booster] = []  # for each class, or for the second of two

    @property
    def classes(self) -> NDArray[Any]:
        """The classes seen so far, sorted."""
        return self._labels.classes

    def teach(self, y: ArrayLike) -> Self:
        """Take all the labels so far. Those that are new make a round.

        If a label was corrected or withdrawn, or a class is new, the earlier rounds are refitted.

        Parameters
        ----------
        y : array-like of shape (n_items,)
            Each item's class, as a whole number or a name, with NaN or None where it has none. At
            least two classes must occur.

        Returns
        -------
        Learner
            This learner.
        """
        labels = read_labels(y, len(self.views))
        self.views.check_order(y)
        codes = labels.codes[self._rows]
        same_classes = labels.classes.tolist() == self.classes.tolist()
        if same_classes and np.array_equal(codes, self._labels.codes[self._rows]):
            rows, ends, boosters = self._rows, self._ends, list(map(copy, self._boosters))
            fitted = len(ends)
        else:
            kept = np.cumsum(codes >= 0)
            rows, ends = self._rows[codes >= 0], sorted({int(kept[end - 1]) for end in self._ends})
            count = len(labels.classes) if len(labels.classes) > 2 else 1
            boosters, fitted = [self.method.new_booster() for _ in range(count)], 0
        new = np.flatnonzero((labels.codes >= 0) & (self._labels.codes < 0))
        rows = np.concatenate([rows, new])
        ends = sorted({*ends, len(rows)} - {0})
        for end in ends[fitted:]:
            self._fit_round(boosters, rows[:end], labels.codes)
        self._labels, self._rows, self._ends, self._boosters = labels, rows, ends, boosters
        return self

    def query(self, k: int) -> Ints:
        """Choose the next batch of items to label.

        Three or more classes share the batch equally, and each chooses against all the others.

        Parameters
        ----------
        k : int
            The size of the batch, up to 2,500.

        Returns
        -------
        ndarray of shape (k,)
            The positions of different unlabelled items, or of all that are left if they are fewer.
        """
        self._check_taught()
        free = self._labels.codes < 0
        if not free.any() and len(self._ends) == 1 and -1 in self.classes.tolist():
            raise InputError("Every item has a label, as -1 is a class. Use NaN for no label.")
        if check_count("k", k) >= np.count_nonzero(free):
            return np.flatnonzero(free)
        if k > MAX_BATCH:
            raise InputError(f"A batch may have at most {MAX_BATCH:,} items, not {k:,}.")
        rng, parts = self._seeds.stream("query", len(self._ends)), []
        turns = rng.permutation(len(self._boosters))[:k]
        for turn, index in enumerate(turns):
            booster = self._boosters[index]
            pool = QueryPool(self.views, booster, self._rows, np.flatnonzero(free), rng)
            parts.append(self.method.choose(pool, k // len(turns) + (turn < k % len(turns))))
            free[parts[-1]] = False
        batch = np.concatenate(parts)
        if not len(batch) == k == len(free) - len(self._rows) - np.count_nonzero(free):
            name = type(self.method).__name__
            raise InputError(f"{name} did not choose {k} different unlabelled items.")
        return batch

    def scores(self, items: Items | None = None) -> Floats:
        """Score each item for each class.

        Parameters
        ----------
        items : Views or list of array-like, optional
            New items, with one table for each view. The default is the learner's own.

        Returns
        -------
        ndarray of shape (n_items, n_classes)
            Scores from 0 to 1, in the order of `classes`.
        """
        return self._scores(items, staged=False)[0]

    def staged_scores(self, items: Items | None = None) -> Floats:
        """Return the `scores` as they stood after each round.

        Parameters
        ----------
        items : Views or list of array-like, optional
            New items, with one table for each view. The default is the learner's own.

        Returns
        -------
        ndarray of shape (n_rounds, n_items, n_classes)
            Scores from 0 to 1. A class has 0 until it has been seen beside another.
        """
        return self._scores(items, staged=True)

    def predict(self, items: Items | None = None) -> NDArray[Any]:
        """Predict each item's class.

        Parameters
        ----------
        items : Views or list of array-like, optional
            New items, with one table for each view. The default is the learner's own.

        Returns
        -------
        ndarray of shape (n_items,)
            The class of highest score. Of two classes, the second wins a tie.
        """
        scores = self.scores(items)
        two = len(self.classes) == 2
        return self.classes[(scores[:, 1] >= 0.5).astype(int) if two else scores.argmax(axis=1)]

    def rank(self, label: Any, items: Items | None = None) -> Ints:
        """Sort the items from the most to the least like a class.

        Parameters
        ----------
        label : int or str
            One of `classes`.
        items : Views or list of array-like, optional
            New items, with one table for each view. The default is the learner's own.

        Returns
        -------
        ndarray of shape (n_items,)
            The items' positions, best first.
        """
        self._check_taught()
        if label not in (classes := self.classes.tolist()):
            raise InputError(f"No item has the label {label!r}. The classes are {classes}.")
        code, two = classes.index(label), len(classes) == 2
        kernels = self.method.kernels(self._as_views(items))
        (scores,) = self._boosters[0 if two else code].scores(kernels, self._rows, staged=False)
        return np.argsort(scores if two and code == 0 else -scores, kind="stable")

    def _fit_round(self, boosters: list[Booster], rows: Ints, codes: Ints) -> None:
        matrices = [kernel.gram(rows) for kernel in self.method.kernels(self.views)]
        for code, booster in enumerate(boosters, start=int(len(boosters) == 1)):
            positive = codes[rows] == code
            if 0 < np.count_nonzero(positive) < len(rows):
                booster.add_round(matrices, positive)

    def _scores(self, items: Items | None, staged: bool) -> Floats:
        self._check_taught()
        items = self._as_views(items)
        kernels = self.method.kernels(items)
        scores = np.zeros((len(self._ends) if staged else 1, len(items), len(self.classes)))
        for code, booster in enumerate(self._boosters, start=int(len(self._boosters) == 1)):
            own = booster.scores(kernels, self._rows, staged)
            scores[-len(own) :, :, code] = own
            if len(self._boosters) == 1:
                scores[-len(own) :, :, 0] = 1 - own
        return scores

    def _as_views(self, items: Items | None) -> Views:
        if not isinstance(items, Views):
            items = self.views if items is None else Views(items, self.views)
        if items.training is not self.views:
            raise InputError(
                "New items must be plain tables, or Views with training=learner.views."
            )
        return items

    def _check_taught(self) -> None:
        if not self._boosters:
            raise InputError("The learner has no labels yet. Label some items, and call teach(y).")


def check_method(method: Any) -> Method:
    """Return `method`, if it is a `Method` and its parameters can be used."""
    if not isinstance(method, Method):
        raise InputError(f"The method must be an object such as A3(), not {method!r}.")
    method.check_parameters()
    return method
