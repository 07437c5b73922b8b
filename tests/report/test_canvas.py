import matplotlib
import numpy as np
import pytest

from alr.report.canvas import Scale, house_style, render, text_width, wrapped
from alr.report.charts import DotPanel, Dots, Estimates
from alr.report.style import Style


def chart():
    panel = DotPanel("RMSE", "Ratio", {"IRD": Estimates(np.array([0.7]))}, reference=1)
    return Dots("Data set", ["yacht"], [panel], {"IRD": Style("red", "D")})


def test_files_are_reproducible_whatever_the_users_settings():
    first = render(chart().draw)
    with matplotlib.rc_context({"text.usetex": True, "savefig.bbox": "tight", "font.size": 20}):
        assert render(chart().draw) == first
        assert matplotlib.rcParams["font.size"] == 20


def test_the_pdf_is_vector_with_no_type_3_font():
    pdf = render(chart().draw)["pdf"]
    assert b"/CIDFontType2" in pdf
    assert b"/Type3" not in pdf
    assert b"/Subtype /Image" not in pdf


@pytest.mark.parametrize("log", [False, True])
def test_a_scale_holds_its_values_and_labels_its_ticks_truly(log):
    rng = np.random.default_rng(0)
    for _ in range(300):
        values = 10 ** rng.uniform(-14, 14) * (1 + 10 ** rng.uniform(-9, 6) * rng.random(3))
        scale = Scale.of(values, log)
        assert scale.limits[0] < values.min() <= values.max() < scale.limits[1]
        assert 2 <= len(set(scale.labels)) == len(scale.ticks) <= 8
        shown = [float(label.replace("\N{MINUS SIGN}", "-")) for label in scale.labels]
        assert shown == pytest.approx(scale.ticks, rel=1e-7, abs=1e-9 * values.max())


@pytest.mark.parametrize("text", ["W" * 60, "a long name with spaces " * 3, "short"])
def test_wrapped_text_fits_and_loses_no_letter(text):
    with house_style():
        lines = wrapped(text, 1.0)
        assert text_width(lines) <= 1.0
    assert "".join(lines.split()) == "".join(text.split())
