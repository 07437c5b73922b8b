import json
from unittest import mock

import pytest

from alr.report.ledger import LEDGER, PAGE, Ledger, replace_report

FIRST = {PAGE: b"1", "tables/old.csv": b"a", "figures/old.png": b"b"}


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")} - {LEDGER}


def test_a_new_report_leaves_nothing_of_the_old(tmp_path):
    replace_report(tmp_path, FIRST, "", "")
    replace_report(tmp_path, {PAGE: b"2", "tables/new.csv": b"c"}, "", "")
    assert files_in(tmp_path) == {PAGE, "tables", "tables/new.csv"}


def test_files_that_the_user_added_or_edited_stay(tmp_path):
    replace_report(tmp_path, FIRST, "", "")
    (tmp_path / "figures/mine.png").write_bytes(b"mine")
    (tmp_path / "tables/old.csv").write_bytes(b"edited")
    replace_report(tmp_path, {PAGE: b"2"}, "", "")
    assert files_in(tmp_path) == {PAGE, "figures", "figures/mine.png", "tables", "tables/old.csv"}


@pytest.mark.parametrize("name", ["results.parquet", "tables/../results.parquet"])
def test_a_ledger_cannot_name_other_files(tmp_path, name):
    replace_report(tmp_path, FIRST, "", "")
    (tmp_path / "results.parquet").write_bytes(FIRST[PAGE])
    stored = json.loads((tmp_path / LEDGER).read_bytes())
    stored["files"][name] = stored["files"][PAGE]
    (tmp_path / LEDGER).write_bytes(json.dumps(stored).encode())
    replace_report(tmp_path, FIRST, "", "")
    assert (tmp_path / "results.parquet").exists()


@pytest.mark.parametrize("content", [b"", b"[]", b'{"files": 3}', b'{"files": [1]}', b"\xff"])
def test_a_damaged_ledger_is_an_empty_one(tmp_path, content):
    (tmp_path / LEDGER).write_bytes(content)
    assert not Ledger.read(tmp_path).is_whole(tmp_path)


@pytest.mark.parametrize("name", [PAGE, "tables/old.csv", LEDGER])
def test_a_file_that_no_report_wrote_is_kept(tmp_path, name):
    replace_report(tmp_path, {"tables/other.csv": b"c"}, "", "")
    (tmp_path / name).write_bytes(b"mine")
    replace_report(tmp_path, FIRST, "", "")
    assert (tmp_path / name.replace(".", ".edited-1.")).read_bytes() == b"mine"
    assert Ledger.read(tmp_path).is_whole(tmp_path)


def test_an_edited_file_is_kept_though_a_report_in_between_lacked_it(tmp_path):
    replace_report(tmp_path, FIRST, "", "")
    (tmp_path / "tables/old.csv").write_bytes(b"edited")
    replace_report(tmp_path, {PAGE: b"2"}, "", "")
    replace_report(tmp_path, FIRST, "", "")
    assert (tmp_path / "tables/old.edited-1.csv").read_bytes() == b"edited"
    assert Ledger.read(tmp_path).is_whole(tmp_path)


def test_an_interrupted_report_leaves_nothing_that_passes_for_an_edit(tmp_path):
    replace_report(tmp_path, FIRST, "", "")
    second = dict.fromkeys(FIRST, b"second")
    with mock.patch("os.fsync", side_effect=[None, None, OSError]), pytest.raises(OSError):
        replace_report(tmp_path, second, "", "")
    replace_report(tmp_path, FIRST, "", "")
    assert files_in(tmp_path) == {*FIRST, "tables", "figures"}


def test_each_edit_is_kept_beside_the_new_file(tmp_path, caplog):
    replace_report(tmp_path, FIRST, "", "")
    for edit in (b"first edit", b"second edit"):
        (tmp_path / "tables/old.csv").write_bytes(edit)
        replace_report(tmp_path, FIRST, "", "")
    assert {path.name: path.read_bytes() for path in tmp_path.glob("tables/*")} == {
        "old.csv": b"a",
        "old.edited-1.csv": b"first edit",
        "old.edited-2.csv": b"second edit",
    }
    assert "kept as old.edited-2.csv" in caplog.text


@pytest.mark.parametrize("victim", [PAGE, LEDGER])
@pytest.mark.parametrize("length", [0, 20])
def test_a_shortened_file_is_kept_and_mended(tmp_path, victim, length):
    files = {PAGE: b"<p>" * 20}
    replace_report(tmp_path, files, "", "")
    shortened, kept = (tmp_path / victim).read_bytes()[:length], victim.replace(".", ".edited-1.")
    (tmp_path / victim).write_bytes(shortened)
    replace_report(tmp_path, files, "", "")
    assert Ledger.read(tmp_path).is_whole(tmp_path)
    assert files_in(tmp_path) == {PAGE, kept}
    assert (tmp_path / kept).read_bytes() == shortened
