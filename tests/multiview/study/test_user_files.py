import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat

from alr import InputError
from alr.multiview.study.user_files import from_file

TABLE = "colour_r,Colour g,kind,edge1,edge2\n0.5,2,Cat,3,7\n0.1,4,dog,5,1\n0.7,3,cat ,4,2\n"


def matlab(folder, views, **labels):
    cells = np.empty(len(views), object)
    for number, view in enumerate(views):
        cells[number] = view
    savemat(folder / "own.mat", {"X": cells, **labels})
    return folder / "own.mat"


def test_a_table_has_the_views_that_its_names_start_with(tmp_path):
    (tmp_path / "own.csv").write_text(TABLE)
    dataset = from_file("own", tmp_path / "own.csv", "kind")
    assert [view[0].tolist() for view in dataset.views] == [[0.5, 2], [3, 7]]
    assert (dataset.classes, dataset.codes.tolist()) == (["cat", "dog"], [0, 1, 0])
    assert dataset.row_numbers.tolist() == [2, 3, 4]


@pytest.mark.parametrize(
    ("text", "target", "message"),
    [
        (TABLE.replace("dog", ""), "kind", "no kind in row 3"),
        (TABLE.replace(",5,", ",,"), "kind", "no edge1 in row 3"),
        (TABLE + "0.2,1,,8,3\n0.3,5,,6,4\n", "kind", r"row 5 \(the first of 2 gaps"),
        (TABLE, None, "--target"),
    ],
)
def test_bad_tables_are_named(text, target, message, tmp_path, caplog):
    caplog.set_level("INFO", "alr")
    (tmp_path / "own.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        from_file("own", tmp_path / "own.csv", target)
    assert "filled" not in caplog.text


def test_a_matlab_file(tmp_path):
    views = [np.arange(6, dtype=np.uint8).reshape(3, 2), sparse.csc_array(np.eye(3))]
    dataset = from_file("own", matlab(tmp_path, views, Y=[2.0, 1.0, 2.0]))
    assert [view[2].tolist() for view in dataset.views] == [[4, 5], [0, 0, 1]]
    assert (dataset.classes, dataset.codes.tolist()) == (["1", "2"], [1, 0, 1])


@pytest.mark.parametrize(
    ("views", "labels", "message"),
    [
        ([np.eye(3), np.eye(2)], {"y": [1, 2, 1]}, "they have 3, 2 rows"),
        ([np.eye(3), np.eye(3)], {"y": [1, 2]}, "has 2 labels"),
        ([np.eye(3), np.eye(3)], {"y": [1, 2, np.nan]}, "a number for each item"),
        ([np.eye(3), np.eye(3)], {"gt": [1, 2, 1]}, "It holds: X, gt"),
    ],
)
def test_bad_matlab_files_are_named(views, labels, message, tmp_path):
    with pytest.raises(InputError, match=message):
        from_file("own", matlab(tmp_path, views, **labels))


def test_a_damaged_matlab_file_is_named(tmp_path):
    (tmp_path / "own.mat").write_text("not MATLAB")
    with pytest.raises(InputError, match="cannot be read as a MATLAB file"):
        from_file("own", tmp_path / "own.mat")


def test_numbered_classes_may_be_declared_as_categories(tmp_path):
    (tmp_path / "own.csv").write_text("a1,b1,kind\n0.5,2.5,7\n0.1,4.5,9\n0.7,3.5,7\n")
    dataset = from_file("own", tmp_path / "own.csv", "kind", category=("kind",))
    assert (dataset.classes, len(dataset.views)) == (["7", "9"], 2)


def test_a_name_that_ends_like_a_whole_number_is_kept(tmp_path):
    (tmp_path / "own.csv").write_text("a1,b1,kind\n0.5,2.5,v2.0\n0.1,4.5,v2\n0.7,3.5,v2\n")
    assert from_file("own", tmp_path / "own.csv", "kind").classes == ["v2", "v2.0"]


def test_a_table_option_is_not_ignored_for_a_matlab_file(tmp_path):
    with pytest.raises(InputError, match="--ignore does not apply"):
        from_file("own", matlab(tmp_path, [np.eye(3)] * 2, y=[1, 2, 1]), ignore=("a",))
