import gzip

import numpy as np
import pytest

from alr import InputError
from alr.cli.main import main
from alr.kernels.study.loaders import supplied
from alr.kernels.study.user_files import from_file
from tests.runs import run_here, table

X = np.random.default_rng(0).normal(size=(40, 2)).round(3)
CLASSES = (X[:, 0] > 0) + 1 * (X[:, 1] > 0)


def libsvm(y):
    return "".join(f"{label} 1:{a} 2:{b}\n" for label, (a, b) in zip(y, X, strict=True)).encode()


def csv(y):
    rows = (f"{a},{b},{label}\n" for label, (a, b) in zip(y, X, strict=True))
    return "".join(["a,b,kind\n", *rows]).encode()


def written(path, content):
    path.write_bytes(content)
    return path


def test_libsvm_text_and_a_table_give_the_same_set(tmp_path):
    sets = [
        from_file("a", written(tmp_path / "a.txt", libsvm(CLASSES))),
        from_file("a", written(tmp_path / "a.gz", gzip.compress(libsvm(CLASSES)))),
        from_file("a", written(tmp_path / "a.csv", csv(CLASSES)), "kind"),
    ]
    for one in sets:
        np.testing.assert_array_equal(np.c_[one.X, one.y], np.c_[X, CLASSES])
        assert one.classes


@pytest.mark.parametrize(("values", "classes"), [(8, True), (9, False)])
def test_whole_numbers_are_classes_only_with_five_rows_each(tmp_path, values, classes):
    file = written(tmp_path / "a.txt", libsvm(np.arange(40) % values))
    assert from_file("a", file).classes == classes


def test_the_report_on_a_file_says_only_what_applies_to_it(tmp_path):
    options = "--data", written(tmp_path / "a.txt", libsvm(X[:, 0]))
    run_here(tmp_path / "run", "study=kernels", "method=linear", "repeats=2", *options)
    assert main(["report", str(tmp_path / "run")]) == 0
    page = (tmp_path / "run" / "report.html").read_text("utf-8")
    assert "Test RMSE of semi-supervised" in page
    assert "No claim is about these data sets" in page
    assert "Credit" not in page


def test_named_classes_survive_spelling_and_gaps(tmp_path):
    names = ["Oak", "oak ", "", "pine", *["ash"] * 36]
    found = from_file("a", written(tmp_path / "a.csv", csv(names)), "kind")
    assert (len(found.y), found.class_count, found.y[0] == found.y[1]) == (39, 3, True)
    np.testing.assert_array_equal(found.X, np.delete(X, 2, axis=0))


@pytest.mark.parametrize(
    ("y", "task", "parts"),
    [
        (CLASSES % 2, "null", "ABCF"),
        (CLASSES, "null", "BCF"),
        (CLASSES, "numbers", "CDEF"),
        (X[:, 0], "null", "CDEF"),
    ],
)
def test_a_file_runs_in_the_parts_that_suit_its_target(tmp_path, y, task, parts):
    options = "--data", written(tmp_path / "a.txt", libsvm(y))
    settings = "study=kernels", "repeats=1", "most_candidates=1", f"task={task}"
    run_here(tmp_path / "run", *settings, *options)
    assert "".join(sorted(set(table(tmp_path / "run")["part"]))) == parts


@pytest.mark.parametrize(
    ("content", "target", "message"),
    [
        (csv(CLASSES), None, "name a column with --target"),
        (b"", None, "has no features"),
        (libsvm([1] * 40), None, "one class"),
        (libsvm([1, "nan", *[2] * 38]), None, "Row 2 of a.txt has no finite label"),
        (b"1 999999999:1\n2 1:1\n", None, "past the limit"),
        (csv([""] * 40), "kind", "no labelled row"),
    ],
    ids=["table", "empty", "one class", "nan", "too wide", "no labels"],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(tmp_path, content, target, message):
    with pytest.raises(InputError, match=message):
        from_file("a", written(tmp_path / "a.txt", content), target)


def test_a_supplied_file_must_have_the_published_size(tmp_path, monkeypatch):
    monkeypatch.setenv("ALR_DATA_DIR", str(tmp_path))
    written(tmp_path / "heart.libsvm", libsvm(CLASSES))
    with pytest.raises(InputError, match=r"has 40 rows.*Save 270 rows"):
        supplied("heart", "A")


def test_a_supplied_set_may_have_a_setting_overridden(tmp_path, monkeypatch):
    monkeypatch.setenv("ALR_DATA_DIR", str(tmp_path))
    written(tmp_path / "heart.libsvm", b"1 1:0.5\n2 1:0.7\n" * 135)
    assert supplied("heart(parts=AB)", "AB").published == "heart"
