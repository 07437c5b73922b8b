"""The error for anything that the user can put right."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """An error in the input, which the user can put right.

    The command line prints the message alone and exits with status 2.

    Examples
    --------
    >>> import alr
    >>> try:
    ...     alr.select([[0.0], [1.0]], 1, sampler="irm")
    ... except alr.InputError as error:
    ...     print(str(error).partition(" Choose")[0])
    There is no sampler 'irm'. Did you mean 'irdm'?
    """


def check_name(kind: str, name: object, choices: Iterable[str]) -> None:
    """Raise `unknown_name` unless a name is among the choices."""
    if name not in (choices := list(choices)):
        raise unknown_name(kind, str(name), choices)


def unknown_name(kind: str, name: str, choices: Iterable[str]) -> InputError:
    """Return the error for a name that is not among the choices, with the nearest as a hint."""
    choices = list(choices)
    hint = suggestion(name, choices)
    return InputError(f"There is no {kind} '{name}'.{hint} Choose from: {', '.join(choices)}.")


def suggestion(name: str, choices: Iterable[str]) -> str:
    """Return a sentence, with a space before it, that offers the nearest choice if one is near."""
    nearest = difflib.get_close_matches(name.lower().replace("-", "_"), choices, n=1)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""
