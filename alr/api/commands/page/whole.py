"""The page from top to bottom."""

from typing import Any

import numpy as np

from alr.api.accuracy.importance import Importance
from alr.api.commands.file_prediction import FilePrediction
from alr.api.commands.page import rows, summary, target
from alr.api.commands.page.figures import png_of
from alr.api.commands.trust import cautions
from alr.errors import InputError
from alr.progress import stage
from alr.report.document import Facts, Part, Plot, Section
from alr.report.page import to_html
from alr.report.writer import with_file_names
from alr.tables.problem import Problem
from alr.tables.wording import listed, row_list


@stage("Drawing the page")
def page_of(prediction: FilePrediction, id_: str | None = None) -> str:
    """Write the page, which needs no other file. `id_` is the column that names the rows."""
    measured, estimated = prediction.measured, prediction.estimated
    opening = [warning := summary.mostly_far(prediction.fits)]
    sections = []
    for fit, result in zip(prediction.fits, prediction.estimates, strict=True):
        name = fit.target.name
        opening += [summary.how_good(fit, result, measured), summary.whether_to_go_on(fit, result)]
        if np.isnan(result.expected_error):
            continue
        try:
            importance = Importance.of(fit.model)
            opening.append(summary.what_matters(name, importance))
            inputs: list[Any] = target.inputs(fit, importance)
        except InputError as too_many:
            inputs = [str(too_many)]
        accuracy = [*cautions(fit, result, estimated), *target.accuracy(fit, result)]
        sections += [
            _section(f"How well {name} is estimated", accuracy),
            _section(f"What matters for {name}", inputs),
            _section(f"Suspect values of {name}", target.suspects(fit, result, measured, id_)),
        ]
    if prediction.spec is not None:
        opening.append(f"The spec is {prediction.spec.text}. {prediction.expected_in_spec()}")
        sections.append(_section("Meeting the spec", rows.in_spec(prediction, id_)))
    if len(unseen := estimated.row_numbers[prediction.fits[0].rows.novelty.unseen]):
        opening.append(
            f"The estimates are only guesses for {row_list(unseen)}, with a category or setting "
            "that the measured file lacks. Add such rows to it, and measure some."
        )
    if far := rows.far_out(prediction, id_):
        if not warning:
            opening.append("Some rows lie far outside the measured ones. Distrust their estimates.")
        sections.append(_section("Rows to distrust", far))
    files = dict.fromkeys([measured, estimated])
    sections.append(_section("How the data was read", [*map(_how_read, files)]))
    title = f"Estimates of {listed([fit.target.name for fit in prediction.fits], 4)}"
    about = ". ".join(problem.notes[0] for problem in files) + "."
    (part,) = with_file_names([Part(title, about, [_section("In short", opening), *sections])])
    plots = {one.name: one.body for one in part.exhibits if isinstance(one.body, Plot)}
    pictures = {f"figures/{name}.png": png_of(plot.draw) for name, plot in plots.items()}
    return to_html([part], pictures)


def _section(title: str, items: list[Any]) -> Section:
    return Section(title, [item for item in items if item], is_prose=True)


def _how_read(problem: Problem) -> Facts:
    notes = [note.strip().partition(": ") for note in problem.notes[1:]]
    entries = [(title, text) if text else ("note", title) for title, _, text in notes]
    return Facts([("file", problem.notes[0]), *entries])
