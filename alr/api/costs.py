"""The `cost` and `budget` of `alr.select`, checked."""

from typing import Any

import numpy as np

from alr.data.validation import LARGEST_VALUE, as_numbers, check_same_order
from alr.errors import InputError
from alr.numerics.arrays import Flags, Floats
from alr.samplers.designs.budget import Budget
from alr.tables.numbers import is_number
from alr.tables.wording import amount, row_list, warn


def apart_from_costs(X: Any, cost: Any) -> tuple[Any, Any]:
    """Return `X` without its cost column, if it is a pandas frame that has one, and the costs."""
    names = [*X.columns] if hasattr(X, "iloc") and hasattr(X, "columns") else []
    if isinstance(cost, str):
        if cost not in names:
            raise InputError(f"cost names {cost!r}, but X is no pandas frame with that column.")
        return X.drop(columns=cost), X[cost]
    check_same_order(X, cost, "cost")
    if (name := getattr(cost, "name", None)) in names and X[name].equals(cost):
        warn(f"Not used as a feature: {name!r} (the cost). To use it, pass cost.to_numpy().")
        return X.drop(columns=name), cost
    return X, cost


def check_costs(cost: Any, eligible: Flags) -> Floats:
    """Return a cost for each row. Only the `eligible` ones need one."""
    costs = as_numbers(cost, "cost")
    if costs.shape != eligible.shape:
        raise InputError(
            f"cost must have one value for each of the {len(eligible)} rows, but its shape is "
            f"{costs.shape}."
        )
    if len(rows := np.flatnonzero(eligible & ~((costs >= 0) & (costs <= LARGEST_VALUE)))):
        raise InputError(
            f"cost is missing, negative or infinite at {row_list(rows)} ({costs[rows[0]]:g}). "
            "Each row that may be chosen needs a cost from 0 up."
        )
    return costs


def check_total(name: str, total: Any) -> float:
    """Return a budget as a finite number from 0 up. One of 0 buys the rows that are free."""
    if not is_number(total) or total != total or not 0 <= total <= LARGEST_VALUE:
        raise InputError(f"{name} must be a number from 0 up, not {total!r}.")
    return float(total)


def budget_for(costs: Floats, total: float, eligible: Flags) -> Budget:
    """Return the budget, if it buys any of the `eligible` rows."""
    budget = Budget(np.where(eligible, costs, np.inf), total)
    if not budget.affordable([]).any():
        raise InputError(
            f"A budget of {amount(total)} buys no row: the cheapest that can be chosen costs "
            f"{amount(budget.costs.min())}."
        )
    return budget
