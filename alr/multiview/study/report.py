"""The report of the multi-view study."""

import math
from collections.abc import Iterator, Sequence

from alr.engine.stored import Run
from alr.multiview.study import claims, figures, tables
from alr.multiview.study.check import verdict, verdicts
from alr.multiview.study.results import LAST, MEANINGS, QUERIED, RetrievalResults
from alr.report.document import Exhibit, Part, Section, attempt
from alr.report.layers import verdict_section
from alr.report.provenance import dataset_table, run_section, run_title, run_warnings

__all__ = ["build", "verdicts"]  # what `alr report` and `alr check` call

_TITLE = "Multi-view active learning"


def build(runs: Sequence[Run]) -> list[Part]:
    """Return a part for each run."""
    return [_part(RetrievalResults(run), run_title(_TITLE, run, runs)) for run in runs]


def _part(results: RetrievalResults, title: str) -> Part:
    sections = [
        verdict_section(verdict(results), _headlines(results)),
        _claims_section(results),
        _tables_section(results),
        _curves_section(results),
        _run_section(results),
    ]
    warnings = run_warnings(results.run)
    if results.run.manifest["failures"]:
        warnings.append("Comparisons use the repeats that both sides have.")
    return Part(title, results.about, sections, [*warnings, *_limits(results)])


def _headlines(results: RetrievalResults) -> list[Exhibit]:
    mean = f"mean of {results.queried}"
    precision = f"Precision at {results.top} with {results.single.title} (%, {mean})"
    leads = f"The default's lead in precision at {results.top} (points, {mean})"
    return [
        Exhibit("precision", precision, tables.single_table(results, 0), headline=True),
        Exhibit("default", leads, attempt(claims.default_table, results), headline=True),
    ]


def _limits(results: RetrievalResults) -> Iterator[str]:
    """Say where a small set keeps the scores of all methods low or alike."""
    ((start, batch),) = results.single.sizes
    for own in results.sets:
        if (highest := own.info.get("highest_precision", 1)) < 1:  # the first release stored none
            yield (
                f"On {own.name} no precision can pass {100 * highest:.2f}%, as some class has "
                f"fewer than {results.top} test items. Lower top."
            )
        if (last := math.ceil((own.info["training"] - start) / batch)) < results.rounds:
            yield (
                f"On {own.name}, with {results.single.title}, every method has labelled all "
                f"{own.info['training']} training items by round {last} of {results.rounds}. "
                "Smaller batches or fewer rounds tell the methods apart better."
            )


def _claims_section(results: RetrievalResults) -> Section:
    names = dict.fromkeys(method for _, method in results.rows())
    known = [f"{name}: {MEANINGS[name]}." for name in names if name in MEANINGS]
    opening = (
        "The features of Yao, An and Song (2017) are not available, so this compares the order of "
        "the methods in their two tables, not the figures. Their main claim is that A7 beats all "
        "six others."
    )
    title = f"The paper's claims, as differences in precision at {results.top}"
    queried, last = (attempt(claims.verdicts_table, results, one) for one in (QUERIED, LAST))
    tests = attempt(claims.claim_tests_table, results)
    mean, alone = f"mean of {results.queried}", f"round {results.rounds} alone"
    exhibits = [
        Exhibit("claims", f"{title} (points, {mean})", queried, headline=True),
        Exhibit("orderings", "The methods, best first", attempt(claims.orderings_table, results)),
        Exhibit("claims-last-round", f"{title} (points, {alone})", last, folded=True),
        Exhibit("paired-tests", f"Paired tests of the claims ({mean})", tests, folded=True),
    ]
    paragraphs = [" ".join([opening, *known]), *claims.summary(results)]
    return Section("Which claims hold", [*paragraphs, *exhibits])


def _tables_section(results: RetrievalResults) -> Section:
    exhibits = []
    for experiment in (results.by_label_size, results.by_batch_size):
        title = f"Precision at {results.top}, averaged over {experiment.title} (%)"
        table, number = attempt(tables.sweep_table, results, experiment), experiment.table
        exhibits.append(Exhibit(f"table-{number}", title, table, f"Table {number}"))
    title = f"Precision at each size (mean of {results.queried})"
    sizes = Exhibit("sizes", title, attempt(figures.sweep_curves, results))
    return Section("The two tables", [*exhibits, sizes])


def _curves_section(results: RetrievalResults) -> Section:
    sizes, curves = results.single.title, "Precision against the number of items returned"
    over = f"with {sizes} (%, mean of {results.queried})"
    plots = {own.name: figures.precision_curves(results, own) for own in results.sets}
    points = tables.curves_table(results)
    average = tables.single_table(results, 1)
    exhibits: list[Exhibit | str] = [
        *(Exhibit(f"curves-{name}", f"{curves}, {name}", plot) for name, plot in plots.items()),
        Exhibit("curve-points", "The curves' points and intervals (%)", points, folded=True),
        Exhibit("rounds", "Precision after each round", figures.learning_curves(results)),
        Exhibit("gains", "Gain over random selection", attempt(figures.gain_chart, results)),
        f"Precision at {results.top} soon nears 100% on easy classes. Average precision, which "
        "takes in the whole ranking, then still tells methods apart.",
        Exhibit("average-precision", f"Average precision {over}", average),
    ]
    return Section(f"With {sizes}", exhibits)


def _run_section(results: RetrievalResults) -> Section:
    counts = {"rows": "Items", "training": "Training", "classes": "Classes"}
    facts = counts | {"views": "Views' columns", "credit": "Credit", "licence": "Licence"}
    infos = [own.info for own in results.sets]
    unknown = not all(info["credit"] and info["licence"] for info in infos)
    sets = dataset_table(
        infos, facts, ["A credit or licence is empty if none was given."] * unknown
    )
    times = Exhibit("time", "Milliseconds for one round", tables.round_times(results), folded=True)
    return run_section(results.run, sets, times)
