import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure

from alr.report.charts import DotPanel, Dots, Estimates
from alr.report.plotting import add_legend, fit_axis, house_style, render, text_width, wrap_text
from alr.report.style import Style

pytestmark = pytest.mark.heavy


def chart():
    panel = DotPanel("RMSE", "Ratio", {"IRD": Estimates(np.array([0.7]))}, reference=1)
    return Dots("Data set", ["yacht"], [panel], {"IRD": Style("red", "D")})


def test_files_are_reproducible_whatever_the_users_settings():
    first = render(chart().draw)
    with matplotlib.rc_context({"text.usetex": True, "savefig.bbox": "tight", "font.size": 20}):
        assert render(chart().draw) == first
        assert matplotlib.rcParams["font.size"] == 20


def test_the_legend_shows_names_that_matplotlib_would_hide_or_typeset():
    styles = dict.fromkeys(["_mine", "$\\unknown$"], Style("red", "D"))
    with house_style():
        figure = Figure(layout="constrained")
        add_legend(figure, styles)
        figure.draw_without_rendering()
    assert [text.get_text() for text in figure.legends[0].texts] == list(styles)


def test_the_pdf_is_vector_with_no_type_3_font():
    pdf = render(chart().draw)["pdf"]
    assert b"/CIDFontType2" in pdf
    assert b"/Type3" not in pdf
    assert b"/Subtype /Image" not in pdf


@pytest.mark.parametrize("log", [False, True])
def test_an_axis_holds_its_values_and_labels_its_ticks_truly(log):
    rng = np.random.default_rng(0)
    for _ in range(300):
        values = 10 ** rng.uniform(-14, 14) * (1 + 10 ** rng.uniform(-9, 6) * rng.random(3))
        with house_style():
            axes = Figure().add_subplot()
            axes.plot(values)
            fit_axis(axes.yaxis, values, log)
            low, high = axes.get_ylim()
            drawn = zip(axes.get_yticks(), axes.get_yticklabels(), strict=True)
            ticks = {tick: label.get_text() for tick, label in drawn if low <= tick <= high}
        assert low < values.min() <= values.max() < high
        assert 2 <= len(set(ticks.values())) == len(ticks) <= 8
        shown = [float(label.replace("\N{MINUS SIGN}", "-")) for label in ticks.values()]
        assert shown == pytest.approx(list(ticks), rel=1e-7, abs=1e-9 * values.max())


@pytest.mark.parametrize("text", ["W" * 60, "a long name with spaces " * 3, "short"])
def test_wrapped_text_fits_and_loses_no_letter(text):
    with house_style():
        lines = wrap_text(text, 1.0)
        assert text_width(lines) <= 1.0
    assert "".join(lines.split()) == "".join(text.split())
