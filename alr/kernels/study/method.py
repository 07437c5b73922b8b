"""A method of the study: its estimators, and the parameters that validation chooses from."""

import re
from typing import Any

from sklearn.base import clone

from alr.data.validation import check_count
from alr.errors import InputError, check_name
from alr.kernels.study.split import PARTS
from alr.parameters import (
    check_parameters,
)

_POWERS = re.compile(r"(\d+)\^(-?\d{1,2})\.\.\1\^(-?\d{1,2})")


class TunedMethod:
    """Each further keyword is a parameter of the `classifier` or `regressor`.

    A list, or powers such as "2^-2..2^12", gives the values to choose from. `tuned_as` holds
    parameters that differ while choosing. With `unlabelled`, part D gives it unlabelled rows too.
    It is not run on more than `most_rows` rows.

    >>> from sklearn.svm import SVC
    >>> TunedMethod("B", SVC(), C="2^-1..2^1", gamma=[0, "10^1..10^2"], tol=0.1).grid
    {'C': [0.5, 1.0, 2.0], 'gamma': [0, 10.0, 100.0]}
    """

    def __init__(
        self,
        part: str,
        classifier: Any = None,
        regressor: Any = None,
        unlabelled: bool = False,
        most_rows: int | None = None,
        tuned_as: dict[str, Any] | None = None,
        **parameters: Any,
    ) -> None:
        check_name("part", part, PARTS)
        self.part, self.unlabelled, self.tuned_as = part, unlabelled, tuned_as or {}
        self.most_rows = None if most_rows is None else check_count("most_rows", most_rows)
        choices = {name: _expanded(value) for name, value in parameters.items()}
        self.grid = {name: values for name, values in choices.items() if len(values) > 1}
        self._models = {True: classifier, False: regressor}
        for model in (one for one in self._models.values() if one is not None):
            for name, values in choices.items():
                check_name("parameter", name, model.get_params())
                if not values:
                    raise InputError(f"{name} needs at least one value.")
                for value in values:
                    check_parameters(model.set_params(**{name: value}))

    def suits(self, classes: bool) -> bool:
        """Say whether it has an estimator for classes, or for numbers."""
        return self._models[classes] is not None

    def model(self, classes: bool, seed: int) -> Any:
        """Return a fresh estimator, with the fixed parameters set."""
        model = clone(self._models[classes])
        seeded = [name for name in model.get_params() if name.endswith("random_state")]
        return model.set_params(**dict.fromkeys(seeded, seed))


def _expanded(value: Any) -> list[Any]:
    if isinstance(value, list):
        return [one for item in value for one in _expanded(item)]
    if isinstance(value, str) and (powers := _POWERS.fullmatch(value)):
        base, first, last = map(int, powers.groups())
        return [float(base) ** exponent for exponent in range(first, last + 1)]
    return [value]
