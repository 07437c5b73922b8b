"""All that the user says of the runs that are possible, checked."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from alr.errors import InputError, check_name
from alr.regions.constraints import Constraint, parse_constraints
from alr.regions.decimals import NUMBER
from alr.regions.factors import Factor, read_factor
from alr.regions.limits import MOST_CONSTRAINTS, MOST_FACTORS, MOST_LINKED, check_limit
from alr.tables.lists import split_list
from alr.tables.wording import listed, quoted

#: Names as a sequence, or as one text with commas between.
Names = str | Sequence[str]


@dataclass(frozen=True)
class Region:
    """Factors, and the constraints among them. A mixture is one of those."""

    factors: tuple[Factor, ...]
    constraints: tuple[Constraint, ...] = ()

    @property
    def names(self) -> list[str]:
        """The factors' names."""
        return [factor.name for factor in self.factors]

    def parts(self) -> Iterator["Region"]:
        """Split it into the smallest regions that no constraint ties together."""
        groups = {name: {name} for name in self.names}
        for constraint in self.constraints:
            linked = set().union(*(groups[name] for name in constraint.weights))
            check_limit(len(linked), MOST_LINKED, "factors that are tied together")
            groups |= dict.fromkeys(linked, linked)
        for group in dict.fromkeys(map(frozenset, groups.values())):
            yield Region(
                tuple(factor for factor in self.factors if factor.name in group),
                tuple(one for one in self.constraints if one.weights.keys() <= group),
            )


def read_region(
    values: Iterable[tuple[str, Any]],
    mixtures: Iterable[Names] = (),
    where: Iterable[str] = (),
    steps: Iterable[tuple[str, Any]] = (),
    categories: Iterable[str] = (),
) -> Region:
    """Build a region. `values` and `steps` pair a name with what is said of it."""
    values = [(str(name).strip(), given) for name, given in values]
    names = [name for name, _ in values]
    components = [split_names(mixture, names) for mixture in mixtures]
    unbounded = dict.fromkeys(name for one in components for name in one if name not in names)
    values += [(name, "0..1") for name in unbounded]
    names += unbounded
    if not names:
        raise InputError("Give at least one factor, as in temp=60..120, or a mixture.")
    check_limit(len(names), MOST_FACTORS, "factors")
    check_column_names(names)
    declared = [name for text in categories for name in _known(text, names)]
    factors = {name: read_factor(name, given, name in declared) for name, given in values}
    for text, size in steps:
        factors |= {name: factors[name].with_step(size) for name in _known(text, names)}
    where = list(where)
    check_limit(len(where) + len(components), MOST_CONSTRAINTS, "constraints and mixtures")
    constraints = [_mixture(one, factors) for one in components]
    constraints += [one for text in where for one in parse_constraints(str(text), names)]
    check_limit(len(constraints), 2 * MOST_CONSTRAINTS, "comparisons")
    for constraint in constraints:
        for name in (name for name in constraint.weights if factors[name].labels):
            raise InputError(f"{quoted(name)} is in {constraint.title}, but it holds no numbers.")
    return Region(tuple(factors.values()), tuple(constraints))


def split_names(names: Names, known: Sequence[str] = ()) -> list[str]:
    """List the names. A known one may hold a comma."""
    if isinstance(names, str):
        return [names.strip()] if names.strip() in known else split_list(names)
    return [str(name).strip() for name in names]


def check_column_names(names: Sequence[str]) -> None:
    """Refuse names that could not head the columns of one table."""
    seen = set()
    for name in names:
        if not name or not name.isprintable() or re.fullmatch(NUMBER, name):
            raise InputError(f"{name!r} cannot name a column. Use a word.")
        if (plain := " ".join(name.split())) in seen:
            raise InputError(f"Two columns are named {quoted(name)}.")
        seen.add(plain)


def _known(text: str, names: Sequence[str]) -> list[str]:
    for name in (found := split_names(text, names) or [""]):
        check_name("factor", name, names)
    return found


def _mixture(components: Sequence[str], factors: dict[str, Factor]) -> Constraint:
    title = f"the mixture {listed(components)}"
    if not 1 < len(set(components)) == len(components):
        raise InputError(f"T{title[1:]} needs two or more different components, as in a,b,c.")
    for factor in (factors[name] for name in components):
        if factor.numbers and not 0 <= factor.low <= factor.high <= 1:
            raise InputError(
                f"{quoted(factor.name)} is a share of {title}, so it must lie from 0 to 1. For "
                f'per cent, give each a range and use --where "{"+".join(components)}=100".'
            )
    return Constraint(title, dict.fromkeys(components, Fraction(1)), "=", Fraction(1))
