"""The outcome of checking a run, as the page and the terminal show it."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):  # numpydoc ignore=PR01
    """The outcome of a check or of one of its findings. `MISSED` is a failure that is tolerated.

    Examples
    --------
    >>> print(Status.of(2 > 1))
    passed
    """

    PASSED = "passed"
    FAILED = "failed"
    MISSED = "missed"
    NOT_APPLIED = "not applied"

    @classmethod
    def of(cls, holds: bool) -> "Status":
        """Return `PASSED` if a claim holds, and otherwise `FAILED`.

        Parameters
        ----------
        holds : bool
            Whether the claim holds.

        Returns
        -------
        Status
            The outcome.
        """
        return cls.PASSED if holds else cls.FAILED

    @classmethod
    def overall(cls, statuses: Iterable["Status"]) -> "Status":
        """Combine statuses: any failure fails, and a pass needs something to have passed.

        Parameters
        ----------
        statuses : iterable of Status
            The outcomes of the parts.

        Returns
        -------
        Status
            The outcome of the whole.

        Examples
        --------
        >>> print(Status.overall([Status.NOT_APPLIED]))
        not applied
        """
        seen = set(statuses)
        return next((one for one in (cls.FAILED, cls.PASSED) if one in seen), cls.NOT_APPLIED)


@dataclass(frozen=True)
class Finding:
    """The outcome for one claim, count or cell.

    Parameters
    ----------
    status : Status
        How it came out.
    text : str
        What was checked.
    evidence : str, default=""
        The figures behind the status.
    required : bool, default=True
        False if it is only shown, and has no say in the status of its layer.
    """

    status: Status
    text: str
    evidence: str = ""
    required: bool = True


@dataclass(frozen=True)
class Check:
    """One layer of a verdict, such as the comparison with the published numbers.

    Parameters
    ----------
    title : str
        The layer's name.
    status : Status
        How it came out.
    summary : str
        A sentence that says why.
    findings : sequence of Finding, default=()
        The details.

    Examples
    --------
    >>> print(Check("Claims", Status.PASSED, "All 3 hold.").status)
    passed
    """

    title: str
    status: Status
    summary: str
    findings: Sequence[Finding] = ()


@dataclass(frozen=True)
class Verdict:
    """All the checks of one analysis.

    Parameters
    ----------
    about : str
        What was run.
    checks : sequence of Check
        The layers of the verdict.

    Examples
    --------
    >>> print(Verdict("1 data set", [Check("Claims", Status.PASSED, "All 3 hold.")]).text())
    1 data set
    <BLANKLINE>
    Claims: passed. All 3 hold.
    <BLANKLINE>
    The check passed.
    """

    about: str
    checks: Sequence[Check]

    @property
    def status(self) -> Status:
        """The status of the whole."""
        return Status.overall(check.status for check in self.checks)

    @property
    def conclusion(self) -> str:
        """One sentence, which never says more than was checked."""
        if self.status is Status.NOT_APPLIED:
            return "Not checked: no layer of the check applies to this run."
        applied = sum(check.status is not Status.NOT_APPLIED for check in self.checks)
        if self.status is Status.PASSED and applied < len(self.checks):
            return f"The check passed in part: only {applied} of {len(self.checks)} layers applied."
        return f"The check {self.status}."

    def text(self) -> str:
        """Lay the verdict out for a terminal.

        Returns
        -------
        str
            The checks with their findings, and the conclusion.
        """
        blocks = [textwrap.fill(self.about, 100, break_on_hyphens=False)]
        for check in self.checks:
            lines = [_wrapped(f"{check.title}: {check.status}. {check.summary}", 2)]
            for one in check.findings:
                lines.append(_wrapped(f"  {one.status:<12}{one.text}", 14))
                lines += [_wrapped(" " * 16 + one.evidence, 16)] if one.evidence else []
            blocks.append("\n".join(lines))
        return "\n\n".join([*blocks, self.conclusion])


def _wrapped(text: str, indent: int) -> str:
    return textwrap.fill(text, 100, subsequent_indent=" " * indent, break_on_hyphens=False)
