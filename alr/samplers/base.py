"""What all samplers share: parameters, validation and the public `select`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alr.data.pool import Labels, Pool
from alr.data.seeds import RandomState, Seeds
from alr.data.validation import check_count, check_features, check_labels, check_same_order
from alr.errors import InputError, unknown_name


@dataclass(kw_only=True)
class Sampler(ABC):
    """A way to choose rows. Subclasses are dataclasses of their parameters that write `choose`.

    They follow scikit-learn's conventions without importing it, which takes longer than most
    selections do.

    >>> class Last(Sampler):
    ...     def choose(self, pool, n, labels):
    ...         return np.setdiff1d(np.arange(len(pool)), labels.rows)[-n:]
    >>> Last().select([[0], [1], [2], [3]], 2, [np.nan, np.nan, np.nan, 7])
    array([1, 2])
    """

    random_state: RandomState = 0

    #: Whether the choice of n rows is the start of the choice of n + 1.
    nested: ClassVar[bool] = False
    #: The regressors that it makes sense with: "any", "linear" or "nonlinear".
    suits: ClassVar[str] = "any"

    @abstractmethod
    def choose(self, pool: Pool, n: int, labels: Labels) -> NDArray[np.int64]:
        """`n` different unlabelled rows, at least 1 and at most all. Nothing is validated.

        Randomness comes from `pool.seeds`, and work worth keeping from `pool.shared`.
        """

    def ask(self, pool: Pool, n: int, labels: Labels) -> NDArray[np.int64]:
        """Call `choose`. A user's subclass gets a seeded global state and a cache of its own.

        Its keys may leave out its parameters, and it may override what a built-in step calls.
        """
        if type(self).__module__.startswith("alr."):
            return self.choose(pool, n, labels)
        with pool.seeds.as_global_state("choose", len(labels.rows)):
            return self.choose(pool.private_to(self), n, labels)

    def check_parameters(self) -> None:
        """Raise `InputError` for a parameter that cannot be used."""
        return

    def select(self, X: ArrayLike, n: int, y: ArrayLike | None = None) -> NDArray[np.int64]:
        """Choose `n` unlabelled rows of `X`, which is taken as it is, and return their positions.

        `y` is NaN where a row has no label. Labelled rows shape the choice.
        """
        self.check_parameters()
        check_same_order(X, y)
        features = check_features(X)
        labels = Labels.of(check_labels(y, len(features)))
        unlabelled = len(features) - len(labels.rows)
        if check_count("n", n) > unlabelled:
            raise InputError(f"Cannot choose {n} rows: only {unlabelled} have no label.")
        return self.ask(Pool(features, Seeds.of(self.random_state)), int(n), labels).copy()

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, as `sklearn.clone` expects."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        """Change parameters by name."""
        for name, value in params.items():
            if name not in self.get_params():
                raise unknown_name("parameter", name, self.get_params())
            setattr(self, name, value)
        return self
