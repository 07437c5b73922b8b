"""What every method is: a way to fit hypotheses, and a way to choose a batch."""

from abc import ABC, abstractmethod

from alr.multiview.boosting import HypothesisModel
from alr.multiview.pool import QueryPool
from alr.numerics.arrays import Ints


class Method(HypothesisModel, ABC):
    """The base class of the ways to fit hypotheses and choose batches.

    A subclass is a dataclass that defines `choose`. Its class attribute `joined` says whether one
    SVM sees all views side by side, and `boosted` whether the rounds' hypotheses are blended.

    Parameters
    ----------
    C : float, default=10.0
        The SVM's cost of a margin violation, which each item's weight multiplies.
    sharpness : float, default=2.0
        The slope of the logistic function that takes a decision value to [0, 1].
    least_error, most_error : float, default=1e-6 and 0.499
        The bounds on an error rate before it becomes the weight of a view or a round.
    recency : float, default=0.01
        What each labelled item adds to a round's weight in boosting, so later rounds count more.

    Examples
    --------
    >>> class FirstRows(Method):
    ...     def choose(self, pool, k):
    ...         return pool.unlabelled[:k]
    >>> import numpy as np
    >>> from alr.multiview import Learner
    >>> Learner([np.eye(5)], FirstRows()).teach([0, None, 1, None, None]).query(2).tolist()
    [1, 3]
    """

    @abstractmethod
    def choose(self, pool: QueryPool, k: int) -> Ints:
        """Choose a batch for one class against the rest.

        Parameters
        ----------
        pool : QueryPool
            The items, the class's latest SVMs and the random generator.
        k : int
            The size of the batch: at least 1, and fewer than the unlabelled items.

        Returns
        -------
        ndarray of shape (k,)
            Different items of `pool.unlabelled`.
        """
