"""The report of the multi-label study."""

from collections.abc import Sequence

from alr.engine.results import median_times
from alr.engine.stored import Run
from alr.multilabel.study import exhibits
from alr.multilabel.study.check import verdict, verdicts
from alr.multilabel.study.claims import claims_table
from alr.multilabel.study.results import (
    DEFAULT,
    PRECISION,
    PROPOSED,
    SWEEPS,
    TITLES,
    MultiLabelResults,
)
from alr.report.document import Exhibit, Part, Section, attempt
from alr.report.layers import verdict_section
from alr.report.provenance import dataset_table, run_section, run_title, run_warnings, time_table
from alr.report.wording import prose_list

__all__ = ["build", "verdicts"]

_TITLE = "Semi-supervised learning for multi-label tables"
_PANELS = 3  # in one chart; with more, the ticks collide
#: What to say of a run that has a method whose name starts so.
_METHODS: dict[str | tuple[str, ...], str] = {
    PROPOSED: "Proposed is the method of Ge and Huang (2026). The paper leaves its batch sizes and "
    "its number of passes open: ours were chosen for Proposed on the paper's sets, outside the "
    "first three splits' test rows, and its rivals share them.",
    DEFAULT: "Default is the MultiLabelClassifier of the alr that made the run.",
    "Kernel ridge": "Kernel ridge fits a Gaussian kernel to the labelled rows.",
    ("Prior", "Ridge", "Logistic"): "Prior, Ridge and Logistic use the labelled rows alone.",
}
_TIES = (
    "Coverage and ranking loss count tied labels at their worst rank. Prior, Ridge, Logistic and "
    "Kernel ridge give one score to all labels that no labelled row has. Default and the networks "
    "put those in an arbitrary order, which scores better without knowing more."
)
_DOUBTS = (
    "The paper's figures appear to come from one split. Its Hamming losses for SDAT and Proposed "
    "are mostly those of predicting no label at all, and its coverage for VIME on Corel16k-s1 "
    "repeats the macro AUC. Its tmc2007 has 981 features, and ours 500."
)


def build(runs: Sequence[Run]) -> list[Part]:
    """Return a part for each run."""
    return [_part(MultiLabelResults(run), run_title(_TITLE, run, runs)) for run in runs]


def _part(results: MultiLabelResults, study_title: str) -> Part:
    tables = []
    for index, (metric, title) in enumerate(TITLES.items()):
        number, letter = 2 + index // 3, "abc"[index % 3]
        name, label = f"table-{number}-{metric.replace('_', '-')}", f"Table {number}{letter}"
        table = attempt(exhibits.metric_table, results, metric)
        tables.append(Exhibit(name, title, table, label, headline=metric == PRECISION))
    charts = []
    for number, start in enumerate(range(0, len(results.sets), _PANELS), 1):
        sets = results.sets[start : start + _PANELS]
        title = f"Average precision on {prose_list(sets)}"
        chart = attempt(exhibits.precision_chart, results, sets)
        charts.append(Exhibit(f"precision-{number}", title, chart))
    claims = Exhibit("claims", "The paper's claims", attempt(claims_table, results))
    about = " ".join(
        text
        for start, text in _METHODS.items()
        if any(method.startswith(start) for method in results.methods)
    )
    sections = [
        verdict_section(verdict(results), tables[:1]),
        Section("The methods compared", [*[about] * bool(about), *charts, claims]),
        Section("The other metrics", [_TIES, *[_DOUBTS] * bool(results.paper_names), *tables[1:]]),
        _ablations(results),
        _provenance(results),
    ]
    return Part(study_title, results.about, sections, _warnings(results))


def _ablations(results: MultiLabelResults) -> Section:
    about = (
        "DA is the latent noise with its consistency loss, and NA the neighbour attention. With "
        "the default of one pass, temporal ensembling has no earlier predictions to average, and "
        "differs from Proposed only in predicting with the student."
    )
    title = "Average precision with a part removed or changed"
    items = [Exhibit("table-4", title, attempt(exhibits.ablation_table, results), "Table 4")]
    for parameter, (symbol, _) in SWEEPS.items():
        chart = attempt(exhibits.sweep_chart, results, parameter)
        items.append(Exhibit(f"sweep-{parameter}", f"Average precision against {symbol}", chart))
    return Section("Ablations", [about, *items])


def _provenance(results: MultiLabelResults) -> Section:
    counts = {key: key.capitalize() for key in ("rows", "labelled", "features", "labels")}
    facts = counts | {"labels_per_row": "Labels a row"}
    if any(info["credit"] for info in results.infos.values()):
        facts["credit"] = "Credit"
    sets = dataset_table(list(results.infos.values()), facts)
    note = "A warm-up that several methods share counts for each of them."
    medians = median_times(results.run, "fit_seconds")
    if medians.isna().any(axis=None):
        note += " A cell is empty where the method was not run, or failed."
    seconds = time_table(medians, [note])
    times = Exhibit("time", "Seconds for one fit", seconds, folded=True)
    return run_section(results.run, sets, times)


def _warnings(results: MultiLabelResults) -> list[str]:
    found = run_warnings(results.run, "split")
    if generated := [name for name, info in results.infos.items() if info["generated"]]:
        found.append(
            f"Generated data: {prose_list(generated)}. These scores show that the study runs, and "
            "say nothing about the paper or about real tables."
        )
    if results.manifest["protocol"]["avoid_test_rows"]:
        found.append("These scores are for choosing settings: they come from training rows.")
    return found
