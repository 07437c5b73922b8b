"""One whole report with awkward names, read as its readers do: by LaTeX, a browser and the eye."""

import re
import shutil
import subprocess
from itertools import combinations

import pytest
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from alr.api.reports import write_report
from alr.engine.stored import open_runs
from alr.report.document import Plot, ReportColumn, ReportTable
from alr.report.latex import to_latex
from alr.report.plotting import house_style
from alr.studies.modern import report as modern
from alr.studies.thesis import report as thesis
from alr.studies.thesis.layout import EMBEDDED_SETS, RIDGE, SAMPLERS
from tests.synthetic import with_references, without, write_run

pytestmark = pytest.mark.heavy

AWKWARD = "a_b & <i>$5"
WORSE = "_[x]* ~^\\{#%} $1$ -- \N{GREEK SMALL LETTER ALPHA}\N{MICRO SIGN}"
LONG = "a very long name such as people give the final version of their own table (2)"
CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    failure = {"dataset": AWKWARD, "sampler": WORSE, "regressor": RIDGE, "repeats": [0]}
    folder = write_run(
        tmp_path_factory.mktemp("report"),
        datasets=[AWKWARD, LONG],
        samplers=["RS", "IRD", AWKWARD, WORSE],
        edit=without(dataset=[AWKWARD], sampler=[WORSE], repeat=[0]),
        failures=[failure | {"error": "<script>alert(1)</script>", "traceback": "failures/1.txt"}],
    )
    write_report(folder, jobs=1)
    return folder


def text_of(pdf):
    return subprocess.run(
        ["pdftotext", "-enc", "UTF-8", pdf, "-"], capture_output=True, encoding="utf-8", check=True
    ).stdout


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="no LaTeX")
def test_every_table_compiles_within_the_margins(folder):
    tall = ReportTable([ReportColumn("Row", range(99), "d")], ["A note."])
    (folder / "tables/tall.tex").write_text(to_latex(tall, "Tall", "tall"), "utf-8")
    tables = "".join(
        rf"\input{{tables/{path.name}}}\clearpage" for path in folder.glob("tables/*.tex")
    )
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}"
    source = rf"{preamble}\begin{{document}}{tables}\end{{document}}"
    (folder / "paper.tex").write_text(source, "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "paper.tex"]
    status = subprocess.run(command, cwd=folder, capture_output=True).returncode
    log = (folder / "paper.log").read_text("latin-1")
    assert status == 0, log
    assert not re.search("Overfull|Missing character|too large", log)
    assert "b & <i>$5" in text_of(folder / "paper.pdf")  # LaTeX draws the underscore as a rule


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="no Poppler")
def test_figures_show_names_as_typed(folder):
    text = text_of(folder / "figures/ratios-ridge-r-0-1.pdf")
    assert AWKWARD in text
    assert WORSE[:-2] in text


@pytest.mark.skipif(not CHROMIUM, reason="no Chromium")
def test_the_page_works_offline_at_phone_width(folder, tmp_path):
    from playwright.sync_api import sync_playwright

    address = shutil.copy(folder / "report.html", tmp_path / "alone.html").as_uri()
    requests, errors = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(
            viewport={"width": 360, "height": 740}, is_mobile=True, offline=True
        )
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", errors.append)
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        assert page.evaluate("[...document.links].every(link => document.querySelector(link.hash))")
        sizes = "all => all.map(one => parseFloat(getComputedStyle(one).fontSize))"
        assert min(page.locator("main *").evaluate_all(sizes)) >= 12
        assert page.locator("img").count() == len(list(folder.glob("figures/*.png")))
        assert page.locator("script, i").count() == 0
        for text in (AWKWARD, WORSE, "<script>alert(1)</script>"):
            assert text in page.inner_text("main")
    assert [url for url in requests if not url.startswith("data:")] == [address]
    assert errors == []


@pytest.mark.parametrize(
    ("study", "run"),
    [
        (thesis, {"datasets": EMBEDDED_SETS, "samplers": SAMPLERS[RIDGE], "edit": with_references}),
        (
            thesis,
            {
                "datasets": [LONG, AWKWARD],
                "samplers": ["RS", LONG, WORSE],
                "budgets": [1000, 20000],
            },
        ),
        (
            thesis,
            {
                "datasets": [f"{'W' * 30}{number}" for number in range(4)],
                "samplers": ["RS", LONG, *(f"my sampler {number}" for number in range(16))],
                "edit": lambda frame: frame.assign(rmse=1e9 + frame.rmse * 1e6),
            },
        ),
        (thesis, {"datasets": ["one"], "edit": lambda frame: frame.assign(rmse=frame.rmse * 1e9)}),
        (modern, {"datasets": ["one"], "regressors": [RIDGE, LONG], "budgets": [5, 20, 100]}),
        (
            thesis,
            {
                "study": "mine",
                "regressors": [RIDGE, "ridge(r=1)"],
                "budgets": {"yacht": [10, 15, 20], "cps": [10, 15, 20, 80]},
                "edit": with_references,
            },
        ),
    ],
    ids=["thesis", "long names", "many methods", "one set", "modern", "own study"],
)
def test_no_text_of_a_figure_overlaps_or_is_clipped(tmp_path, study, run):
    (part,) = study.build(open_runs(write_run(tmp_path, **run)))
    for exhibit in part.exhibits:
        if isinstance(exhibit.body, Plot):
            with house_style():
                assert_legible(exhibit.body.draw())


def assert_legible(figure):
    renderer = FigureCanvasAgg(figure).get_renderer()
    figure.draw_without_rendering()
    hidden = set()
    for axis in figure.findobj(Axis):
        low, high = sorted(axis.get_view_interval())
        # Matplotlib keeps ticks beyond the ends of an axis, but does not draw them.
        drawn = [tick for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high]
        for tick in axis.majorTicks:
            if tick not in drawn or not axis.get_visible():
                hidden |= {tick.label1, tick.label2}
    texts = [
        text
        for text in figure.findobj(Text)
        if text.get_visible() and text.get_text() and text not in hidden
    ]
    boxes = [(text.get_text(), text.get_window_extent(renderer).padded(-0.5)) for text in texts]
    for text, box in boxes:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), text
    for (first, one), (second, other) in combinations(boxes, 2):
        assert not one.overlaps(other), (first, second)
