"""Parameters as configs give them."""

from typing import Any


def as_list(value: Any) -> list[Any]:
    """Where a list is wanted, a single value stands for the list of it.

    >>> as_list("rmse"), as_list(("rmse", "cc"))
    (['rmse'], ['rmse', 'cc'])
    """
    return list(value) if isinstance(value, list | tuple) else [value]


def check_parameters(model: Any) -> None:
    """Raise now for a parameter that cannot be used. scikit-learn would wait until `fit`."""
    if hasattr(model, "check_parameters"):
        model.check_parameters()
    elif hasattr(model, "_parameter_constraints"):
        model._validate_params()
