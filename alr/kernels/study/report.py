"""The report of the kernel study."""

from collections.abc import Sequence
from typing import NamedTuple

from alr.engine.stored import Run
from alr.kernels.study import figures, tables
from alr.kernels.study.check import verdict, verdicts
from alr.kernels.study.results import SOURCES, PartResults, Source, load_parts, run_summary
from alr.report.document import Exhibit, Part, Section, attempt
from alr.report.layers import verdict_section
from alr.report.provenance import dataset_table, run_section, run_title, run_warnings
from alr.report.wording import counted, prose_list

__all__ = ["build", "verdicts"]

_TITLE = "Kernel selection and large-scale kernel learners"
_FACTS = ("rows", "features", "classes", "targets", "credit")
_GAPS = {"classes": "A target of numbers has no classes.", "credit": "Your own file has no credit."}


class _Layout(NamedTuple):
    heading: str
    about: str
    subject: str  # what follows the measure in the title of its table


_LAYOUTS = {
    "A": _Layout(
        "Choosing the kernel",
        "Each criterion chooses one Gaussian kernel for a least-squares SVM, on 70% of the rows.",
        "by criterion",
    ),
    "B": _Layout(
        "Multiple kernel learning",
        "80% of the rows are for training. The published code of Conv-MKL and SMSD-MKL tunes on "
        "all rows and keeps the checkpoint that does best on the test rows; ours sees no test row.",
        "of multi-class learners",
    ),
    "C": _Layout(
        "Spectral kernel learning",
        "80% of the rows are for training, and regression targets run from 0 to 100. The "
        "published RMSE on space_ga and cadata is worse than that of predicting the mean.",
        "of spectral learners",
    ),
    "D": _Layout(
        "Kernel ridge regression at scale",
        "Up to 40% of the rows are labelled, and 20% are for testing. The table leaves out a "
        "method that stops at fewer rows than the others.",
        "of kernel ridge regression, with the most rows",
    ),
    "E": _Layout(
        "Laplacian least squares",
        "70% of the rows are for training, and a tenth of those are labelled. PCG is conjugate "
        "gradients with the preconditioner in brackets, and CG has none.",
        "of Laplacian least squares",
    ),
    "F": _Layout(
        "Graph and tail penalties",
        "70% of the rows are for training, and 30% of those are labelled. PS3VT has both terms.",
        "of semi-supervised linear models",
    ),
}


def build(runs: Sequence[Run]) -> list[Part]:
    """Return a part of the report for each run."""
    return [_report(run, run_title(_TITLE, run, runs)) for run in runs]


def _report(run: Run, title: str) -> Part:
    parts, manifest = load_parts(run), run.manifest
    used = [one for one in manifest["datasets"] if any(one in own.sets for own in parts.values())]
    about = f"{run_summary(run, parts)} Parameters are chosen on training rows."
    if parts.keys() & SOURCES.keys():
        about += (
            " Published figures are from Jian Li's work, on 30 or 50 splits with the grids of "
            "study=kernels_full."
        )
    sections = [verdict_section(verdict(run))]
    sections += [_section(letter, own) for letter, own in parts.items()]
    facts = {key: key.capitalize() for key in _FACTS if any(info[key] for info in used)}
    notes = [note for key, note in _GAPS.items() if key in facts and not all(i[key] for i in used)]
    sections.append(run_section(run, dataset_table(used, facts, notes)))
    return Part(title, about, sections, run_warnings(run, "split") + _unconverged(parts))


def _section(letter: str, part: PartResults) -> Section:
    heading, about, subject = _LAYOUTS[letter]
    number, _, accuracy = SOURCES.get(letter, Source())
    stem, label = (f"table-{number}", f"Table {number}") if number.isdecimal() else (letter, "")
    of_classes = "accuracy (%)" if accuracy else "error (%)"
    measures = {of_classes if info["classes"] else "RMSE" for info in part.sets}
    title = f"Test {' or '.join(sorted(measures, key=str.lower))} {subject}"
    errors = tables.error_table(part, number, accuracy)
    items = [Exhibit(stem if label else f"{letter}-errors", title, errors, label, headline=True)]
    if letter == "A":
        times = attempt(tables.relative_time_table, part)
        items.append(Exhibit("table-6", "Time as a multiple of SM's", times, "Table 6"))
    elif letter == "D":
        scaling = attempt(figures.scaling_plot, part)
        items.append(Exhibit("d-scaling", "Error and time against rows", scaling))
    elif letter == "E":
        steps = attempt(figures.iterations_plot, part)
        items.append(Exhibit("e-iterations", "Iterations by preconditioner", steps))
    tests = attempt(tables.tests_table, part)
    folded = {
        "tests": (f"Paired t of {part.methods[0]} against the others", tests),
        "seconds": ("Median seconds for the final fit", tables.seconds_table(part)),
    }
    if number:
        folded["published"] = "The published table in full", tables.published_table(number)
    items += [Exhibit(f"{stem}-{key}", *content, folded=True) for key, content in folded.items()]
    return Section(f"{letter}. {heading}", [about, *items])


def _unconverged(parts: dict[str, PartResults]) -> list[str]:
    warnings = []
    for part in parts.values():
        for method, rows in part.frame[~part.frame["converged"]].groupby("method"):
            fits, where = counted(len(rows), "fit"), prose_list(dict.fromkeys(rows["dataset"]))
            warnings.append(f"{method} did not converge in {fits}, on {where}.")
    return warnings
