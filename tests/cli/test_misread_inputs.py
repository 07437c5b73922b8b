"""Costs, units, limits and columns that could be taken for something else."""

import io
import shlex
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import alr
from alr.cli.main import main
from alr.cli.target_options import parse_spec
from alr.tables.frames import read_frame

RANDOM = np.random.default_rng(0)
X = pd.DataFrame({"temp": RANDOM.integers(60, 121, 60), "resin": RANDOM.integers(10, 26, 60)})
X["cat"] = ["Pd", "Cu", "Ni"] * 20
Y = (0.3 * X.temp + X.resin + 5 * (X.cat == "Pd") + RANDOM.normal(size=60)).round()[:20]
PREDICT = "predict t.csv --target y --regressor ridge"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command, table=None, new=None, status=0):
        if table is not None:
            table.to_csv("t.csv", index=False)
        if new is not None:
            new.to_csv("new.csv", index=False)
        assert main(shlex.split(command) + ["--for", "new.csv"] * (new is not None)) == status
        out, err = capsys.readouterr()
        return pd.read_csv(io.StringIO(out)) if out else None, err

    return run


def test_a_price_that_follows_from_the_recipe_is_no_feature(run):
    expected = run(PREDICT, X.assign(y=Y))[0].y_estimate
    priced = X.assign(price=(X.temp * X.resin / 9 + 150 * (X.cat == "Pd")).round(), y=Y)
    table, err = run(PREDICT, priced)
    assert table.y_estimate.equals(expected) and "left out: price (a cost that follows" in err
    assert "numbers: temp, resin, price" in run(f"{PREDICT} --keep price")[1]
    _, err = run("select t.csv --target y --cost price --budget 400 --sampler rs")
    assert "Give alr predict --cost price too" in err


def test_any_other_price_is_a_feature_unless_it_is_called_a_cost_or_the_new_file_lacks_it(run):
    expected = run(PREDICT, X.assign(y=Y))[0].y_estimate
    _, err = run(PREDICT, X.assign(price=RANDOM.integers(1, 99, 60), y=Y))
    assert "numbers: temp, resin, price" in err and "give it to --cost" in err
    assert run(f"{PREDICT} --cost price")[0].y_estimate.equals(expected)
    table, err = run(PREDICT, new=X)
    assert table.y_estimate.equals(expected) and "price is taken for the cost" in err
    assert "give it to --ignore" in run(f"{PREDICT} --keep price", new=X, status=2)[1]


@pytest.mark.parametrize("change", [{"resin": X.resin / 100}, {"temp": 0.4 * X.temp + 110}])
def test_a_column_in_another_unit_is_named(run, change):
    _, err = run(PREDICT, X.assign(y=Y), X.assign(**change))
    assert f"measured rows in {next(iter(change))}," in err and "60 of 60 rows" in err
    assert "Is it in another unit?" in err


def test_one_fraction_among_percentages_is_far_but_ordinary_rows_are_not(run):
    _, err = run(PREDICT, X.assign(y=Y), X.assign(resin=[0.15, 8, 0, *X.resin[3:]]))
    assert "1 of 60 rows (row 2)" in err and "another unit" not in err
    assert "Far outside" not in run(PREDICT, new=X[:3].assign(temp=[121, 122, 125]))[1]
    shares = np.random.default_rng(1).uniform(size=(300, 5))
    assert not len(alr.estimate(shares, np.r_[shares[:15, 0], [np.nan] * 285], "ridge").far)


def test_a_new_category_is_no_empty_cell(run):
    _, err = run("predict t.csv --target y", X.assign(y=Y), X[:6].assign(cat="Pt"))
    assert "'Pt' in cat is a new category" in err and "empty cells" not in err


@pytest.mark.parametrize("labels", [0, 20])
def test_a_cheap_target_costs_no_feature(run, labels):
    resin = X.resin.mask(X.index % 10 == 9)
    targets = pd.DataFrame({"y": Y[:labels], "cheap": resin + X.temp})
    table = X.assign(resin=resin).join(targets)
    _, err = run("select t.csv -n 2 --target y,cheap --sampler rs", table)
    assert "numbers: temp, resin\n" in err
    np.testing.assert_array_equal(read_frame(table[["temp", "resin"]], targets).X[:, 1], resin)


def test_a_second_response_is_still_left_out_beside_an_unmeasured_target(run):
    table = X.assign(y=Y, z=np.nan, twin=(Y + X.temp / 7).fillna(0))
    assert "twin (another response" in run("select t.csv -n 2 --target y,z --sampler rs", table)[1]


def test_a_users_own_chances_survive_any_number_of_runs(run):
    table = X.assign(y=Y, chance_in_spec=(X.temp / 200).round(3))
    own = table.chance_in_spec
    for options in ("", "--spec y>=45", "", "--spec y>=50"):
        table, _ = run(f"predict t.csv --target y {options}", table)
        assert table.chance_in_spec.equals(own)
    assert list(table)[-4:] == ["y_estimate", "y_low", "y_high", "alr_chance_in_spec"]


def write_workbook(values, number_format):
    book = openpyxl.Workbook()
    book.active.append(["temp", "y"])
    for row, (temp, value) in enumerate(zip(X.temp, values, strict=False), 2):
        book.active.append([temp, value])
        book.active.cell(row, 2).number_format = number_format
    book.save("t.xlsx")


def test_a_limit_in_per_cent(run):
    def in_spec(file, spec):
        table, err = run(f"predict {file} --target y --spec {spec}")
        assert "Check the unit" not in err
        return table.chance_in_spec[:20].tolist()

    write_workbook(Y / 100, "0%")
    assert in_spec("t.xlsx", "y>=47%") == (Y >= 47).tolist()
    assert in_spec("t.xlsx", "y=45..50%") == Y.between(45, 50).tolist()
    assert "Check the unit of the limit 70" in run("predict t.xlsx --target y --spec y<=70")[1]
    X.assign(y=Y.map("{:g}%".format)).to_csv("t.csv", index=False)
    assert in_spec("t.csv", "47%<y") == (Y > 47).tolist()
    assert "Check the unit of the limit 0.7" in run("predict t.csv --target y --spec y>=.7")[1]
    write_workbook(Y / 100, '0.00"%"')
    assert "cannot tell" in run("predict t.xlsx --target y --spec y>=47%", status=2)[1]


def test_a_range_in_per_cent(run):
    def ends(file, stated):
        table, err = run(f"predict {file} --target y --regressor ridge --range {stated}")
        return table.y_estimate.max(), "stores 70% as 0.7" in err

    y = Y.clip(42, 50)
    write_workbook(y / 100, "0%")
    assert ends("t.xlsx", "y=42..50%") == ends("t.xlsx", "0.42..0.5") == (0.5, False)
    largest, is_noted = ends("t.xlsx", "0..100")
    assert largest > 0.5 and is_noted and not ends("t.xlsx", "0..200%")[1]
    X.assign(y=y.map("{:g}%".format)).to_csv("t.csv", index=False)
    assert ends("t.csv", "y=42%..50%") == ends("t.csv", "y=42..50") == (50, False)
    select = "select t.csv -n 2 --sampler rs --target y --range y=0..100%"
    assert len(run(select, X.assign(y=np.nan))[0]) == 2
    assert "--range has a %, but alr cannot tell" in run(select, X.assign(y=y), status=2)[1]


@pytest.mark.parametrize("text", ["y>=.5", ".5<=y", "y=>0.5", "0.5 =< y", "y=.5.."])
def test_ways_to_write_a_limit(text):
    assert parse_spec(text) == ("y", 0.5, np.inf)


def test_a_spec_on_another_column_suggests_it_as_a_target(run):
    _, err = run(f"{PREDICT} --spec voc<=5", X.assign(y=Y, voc=Y / 9), status=2)
    assert "add --target voc" in err


def test_a_spec_without_intervals_is_refused_before_the_fit(run, monkeypatch):
    monkeypatch.setattr(alr.Model, "fit_encoded", lambda *_: pytest.fail("It was fitted."))
    _, err = run(f"{PREDICT} --spec y>=40", X.assign(y=Y), status=2)
    assert "needs intervals, which Ridge does not give" in err


@pytest.mark.parametrize("sampler", ["d_optimal", "i_optimal"])
def test_a_linear_design_with_too_few_rows_says_so_in_python_too(sampler):
    with pytest.warns(UserWarning, match="cannot fit the linear model: it needs at least 5"):
        alr.select(X, 4, sampler)  # an intercept, two slopes and two contrasts


@pytest.mark.parametrize(
    ("region", "terms"), [("a=0..4 b=0..4 c=0..4", 10), ("--mixture a,b,c", 6)]
)
def test_a_design_with_too_few_rows_says_how_many_it_needs(run, region, terms):
    run(f"candidates {region} -o runs.csv")
    select = "select runs.csv --sampler d_optimal_quadratic -n"
    assert f"it needs at least {terms}." in run(f"{select} {terms - 1}")[1]
    assert "cannot fit" not in run(f"{select} {terms}")[1]
    with pytest.warns(UserWarning, match=f"at least {terms}"):
        alr.select(pd.read_csv(Path("runs.csv")), 4, "i_optimal_quadratic")
