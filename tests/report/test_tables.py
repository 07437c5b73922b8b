import csv
import io

import numpy as np
import pytest
from markdown_it import MarkdownIt
from markupsafe import Markup

from alr.report.document import Exhibit, Part, ReportColumn, ReportTable, Section
from alr.report.tables import to_csv, to_markdown, to_text
from alr.report.writer import report_files

NAMES = ["a_b & <i>$5", "x|y *z* `w` \\", "[a](b) ~~c~~ &amp;", 'comma, "quote"']


def table(names=NAMES):
    values = np.array([1 / 3, -0.001, np.nan, -2.5])
    interval = values - 1, values + 1
    gains = ReportColumn("Gain", values, ".2f", "RMSE", [True, False, False, False], interval)
    return ReportTable([ReportColumn("Sampler", names), gains], ["Averaged over a_b."])


def test_csv_holds_numbers_intervals_and_notes():
    rows = list(csv.DictReader(io.StringIO(to_csv(table()))))
    assert [row["Sampler"] for row in rows] == NAMES
    assert [row["RMSE: Gain"] for row in rows] == ["0.3333333333", "-0.001", "", "-2.5"]
    assert (rows[3]["RMSE: Gain low"], rows[3]["RMSE: Gain high"]) == ("-3.5", "-1.5")
    assert rows[0]["Notes"] == "Averaged over a_b."


def test_a_spreadsheet_runs_no_name():
    rows = list(csv.reader(io.StringIO(to_csv(table(["=1+1", "+a", "-b", "@c"])))))
    assert [row[0] for row in rows[1:]] == ["'=1+1", "'+a", "'-b", "'@c"]


@pytest.mark.parametrize("name", NAMES)
def test_markdown_renders_names_as_typed(name):
    html = MarkdownIt().enable(["table", "strikethrough"]).render(to_markdown(table(), "Gains"))
    assert name in Markup(html).striptags()
    assert "<strong>0.33</strong> [-0.67, 1.33]" in html


def test_text_has_no_negative_zero_and_a_dash_for_a_gap():
    lines = to_text(table(list("abcd")), "Gains").splitlines()
    assert [line.split()[1] for line in lines[-4:]] == ["0.33", "0.00", "-", "-2.50"]


def test_a_wide_table_continues_below():
    columns = [ReportColumn(f"data set {number}", [number], "d") for number in range(20)]
    text = to_text(ReportTable([ReportColumn("Sampler", ["IRD"]), *columns]), "Wide")
    assert max(map(len, text.splitlines())) <= 120
    cells = [word for line in text.splitlines() if "IRD" in line for word in line.split()[1:]]
    assert cells == [str(number) for number in range(20)]


def test_a_continued_table_repeats_all_that_names_a_row():
    names = [ReportColumn("Set", ["glass", "glass"]), ReportColumn("From", ["ours", "published"])]
    note = ReportColumn("Note", ["a", "b"])
    columns = [ReportColumn(f"method {number}", [1, 2], "d") for number in range(20)]
    _, *pieces = to_text(ReportTable([*names, note, *columns]), "Wide").split("\n\n")
    assert len(pieces) > 1 and "".join(pieces).count("Note") == 1
    for piece in pieces:
        starts = [line.split()[:2] for line in piece.splitlines()]
        assert starts == [["Set", "From"], ["glass", "ours"], ["glass", "published"]]


def test_a_table_without_rows_is_written_with_its_notes():
    empty = ReportTable([ReportColumn("Name", []), ReportColumn("Gain", [], ".1f")], ["None."])
    files = report_files([Part("Trial", "", [Section("Gaps", [Exhibit("gaps", "Gaps", empty)])])])
    assert files["tables/gaps.csv"] == b"Name,Gain,Notes\n,,None.\n"
    assert b">Gain</th>" in files["report.html"]
