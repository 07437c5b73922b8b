"""The page of `alr predict --report`."""

import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import alr
from alr.api.commands.page.curves import Dependence, learning_curve
from alr.cli.main import main

pytestmark = pytest.mark.heavy

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
AWKWARD = '<script>alert("$\\frac$")</script>'
RANDOM = np.random.default_rng(0)
X = pd.DataFrame(
    {
        f"temp {AWKWARD}": RANDOM.uniform(60, 120, 60).round(),
        "salt": RANDOM.choice(["KCl", "KI", AWKWARD], 60),
        "made": pd.Timestamp("2024-01-01") + pd.to_timedelta(RANDOM.integers(0, 300, 60), "D"),
        "stir": np.r_[RANDOM.uniform(1, 2, 59).round(2), 9],
    }
)
TRUTH = X.iloc[:, 0] / 3 + 8 * (X.salt == "KI") + X.made.dt.day_of_year / 30
Y = (TRUTH + RANDOM.normal(0, 0.5, 60)).round(1).where(X.index < 22)


def report(folder, y, *options, table=X):
    table = table.assign(mix=[f"<i>{i}</i>" for i in table.index], **{"y<b>": y})
    table.to_csv(folder / "t.csv", index=False)
    files = [folder / "t.csv", "-o", folder / "out.csv", "--report", folder / "page.html"]
    assert main(["predict", *map(str, files), "--target", "y<b>", "--id", "mix", *options]) == 0
    return (folder / "page.html").read_text("utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    report(folder, Y.mask(X.index == 3, 4000), "--spec", "y<b>>=40")
    return folder


def section(page, title):
    return re.search(rf"<h2>{title}.*?</section>", page, re.S)[0]


def test_the_page_says_what_the_table_holds(folder):
    page, table = (folder / "page.html").read_text("utf-8"), pd.read_csv(folder / "out.csv")
    opening = section(page, "In short")
    assert "explains most" in opening and "without row 5, which the model leaves out" in opening
    assert f"Expect about {table.chance_in_spec.sum():.0f} of 60 rows" in opening
    assert section(page, "What matters").count("<img") == 2
    assert ">KI</th>" in section(page, "What matters")
    assert ">5</th>" in section(page, "Suspect") and ">61</th>" in section(page, "Rows to distrust")
    listed = np.array(re.findall(r">(\d+)</th>", section(page, "Meeting the spec")), int) - 2
    likeliest = table.chance_in_spec[Y.isna() | (X.index == 3)].nlargest(10)
    np.testing.assert_array_equal(table.chance_in_spec[listed], likeliest)


def test_users_text_stays_text_and_no_other_file_is_named(folder):
    page = (folder / "page.html").read_text("utf-8")
    assert "&lt;script&gt;" in page and "&lt;i&gt;3&lt;/i&gt;" in page
    assert not re.search("<script|<i>|y<b>|figures/[a-z]+[.-]|https?:", page)


@pytest.mark.skipif(not CHROMIUM, reason="no Chromium")
def test_the_page_fits_a_phone(folder):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 360, "height": 740}, offline=True)
        page.goto((folder / "page.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.evaluate("[...document.images].every(i => i.naturalWidth && i.width < 360)")


@pytest.mark.parametrize(
    ("y", "regressor", "sentence"),
    [
        (Y.where(X.index < 2), "gp", "too few measurements to tell"),
        (Y * 0 + 5, "gp", "too alike to learn from"),
        (Y * 0 + RANDOM.normal(size=60), "ridge", "no better than guessing"),
        (Y.astype(object).mask(Y < 30, "<30").where(X.index < 9), "gp", "A triangle is a limit"),
    ],
)
def test_poor_measurements_get_an_honest_page(tmp_path, y, regressor, sentence):
    assert sentence in report(tmp_path, y, "--regressor", regressor)


def test_a_hopeless_campaign_is_not_told_to_go_on(tmp_path, capsys):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.uniform(size=(130, 3)), columns=list("abc"))
    y = pd.Series(random.normal(size=130)).where(table.index < 100)
    page, err = report(tmp_path, y, "--regressor", "ridge", table=table), capsys.readouterr().err
    for text in (section(page, "In short"), err):
        assert "Even with 100 measurements, these columns do not explain y" in text
    assert not re.search("too early|too few|measure more", page + err)


def test_the_page_opens_with_the_warning_if_most_rows_are_far(tmp_path):
    X[:30].assign(stir=[1.5] * 5 + [50] * 25).to_csv(tmp_path / "new.csv", index=False)
    opening = section(report(tmp_path, Y, "--for", str(tmp_path / "new.csv")), "In short")
    assert re.search("<p[^>]*>(.*)", opening)[1].startswith("Do not rely on most of these")
    assert "25 of the 30 rows" in opening
    assert re.search("measurements of y&lt;b&gt; [^.]*: measuring 20 of the new rows", opening)


def test_a_page_for_new_rows(tmp_path):
    X[:5].assign(stir=[1, 1, 50, 1, 1], salt=["new", *X.salt[1:5]]).to_csv(
        tmp_path / "new.csv", index=False
    )
    options = ["--for", str(tmp_path / "new.csv"), "--regressor", "forest", "--spec", ">=30"]
    page = report(tmp_path, Y, *options)
    assert "only guesses for row 2," in page
    assert "On the 5 new rows" in page and ">4</th>" in section(page, "Rows to distrust")


def test_the_page_never_overwrites_a_table(tmp_path, capsys):
    Path(tmp_path / "t.html").write_text("x,y\n1,2\n2,3\n")
    for name, cause in (("t.html", "never overwritten"), ("out.csv", "must end in")):
        command = ["predict", str(tmp_path / "t.html"), "--target", "y"]
        assert main([*command, "--report", str(tmp_path / name)]) == 2
        assert cause in capsys.readouterr().err


def test_the_curves_of_a_known_line():
    (model,) = alr.fit(X, Y, "ridge").targets_.values()
    temp, salt = (Dependence.of(model, name) for name in X.columns[:2])
    np.testing.assert_allclose(np.diff(temp.estimates) / np.diff(temp.values), 1 / 3, rtol=0.05)
    by_salt = dict(zip(salt.feature.levels, salt.estimates, strict=True))
    assert by_salt["KI"] - by_salt["KCl"] == pytest.approx(8, rel=0.1)
    curve = learning_curve(model)
    assert list(curve) == [9, 13, 18] and 0.3 < curve[18] < curve[9]


def test_limits_that_every_estimate_meets_do_not_lower_the_learning_curve():
    random = np.random.default_rng(0)
    x = np.r_[random.uniform(0, 1, 20), random.uniform(-9, -8, 60)]
    y = np.where(x > 0, (10 + 5 * x + random.normal(size=80)).astype(str), "<500").tolist()
    table, y = x[:, None], [cell if cell[0] == "<" else float(cell) for cell in y]
    (model,) = alr.fit(table, y).targets_.values()
    assert learning_curve(model)[64] == pytest.approx(alr.estimate(table, y).error, rel=0.3)
