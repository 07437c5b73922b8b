import gzip
import os

import numpy as np
import pytest
from scipy import io

from alr.data.catalogue import MissingDataError
from alr.errors import InputError
from alr.multilabel.study import paper_sets
from alr.multilabel.study.user_files import read_file

HEADER = """% A comment
@relation songs
@attribute tempo numeric
@attribute 'is sad' {0,1}
@attribute key {major,minor,modal}
@attribute calm {1,0}
@data
"""
DENSE = HEADER + "61.5,1,major,1\n0,0,minor,0\n\n95,0,modal,1\n0,0,major,1\n"
SPARSE = HEADER + "{0 61.5,1 1}\n{2 minor,3 0}\n{0 95, 2 modal}\n{}\n"
X = [[61.5, 1, 0, 0], [0, 0, 1, 0], [95, 0, 0, 1], [0, 1, 0, 0]]
Y = [[1, 1], [0, 0], [0, 1], [0, 1]]


@pytest.fixture
def read(tmp_path):
    def read(text, name="songs.arff", **options):
        content = text.encode()
        (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
        table = read_file("songs", tmp_path / name, **options)
        return table.X.toarray().tolist(), table.Y.tolist()

    return read


@pytest.mark.parametrize("name", ["songs.arff", "songs.ARFF.gz"])
@pytest.mark.parametrize("text", [DENSE, SPARSE, "\ufeff" + SPARSE.replace("\n", "\r\n")])
def test_dense_and_sparse_arff_give_the_same_table(read, name, text):
    assert read(text, name, target="is sad, cal*") == (X, Y)


def test_mulans_list_of_labels_is_matched_by_name(read, tmp_path):
    labels = '<label name="calm"></label><label name="is sad"></label>'
    (tmp_path / "songs.xml").write_text(f'<labels xmlns="urn:mulan">{labels}</labels>')
    assert read(SPARSE, "songs-sparse.arff") == (X, Y)


def test_mekas_count_of_labels_is_read_from_the_relation(read):
    attributes = "@attribute a {0,1}\n@attribute b {0,1}\n@attribute x real"
    assert read(f"@relation 'songs: -C 2'\n{attributes}\n@data\n1,0,7\n") == ([[7]], [[1, 0]])


def test_free_text_is_refused_unless_it_is_left_out(read):
    attributes = "@attribute title string\n@attribute x real\n@attribute a real\n@attribute b real"
    text = f"@relation songs\n{attributes}\n@data\n'Blue, again',7,1,0\n"
    assert read(text, target="a,b", id="title") == ([[7]], [[1, 0]])
    with pytest.raises(InputError, match=r"title of songs has no number.*--ignore"):
        read(text, target="a,b")


def test_a_spreadsheets_labels_may_be_words_and_unlabelled_rows_are_left_out(read):
    text = "tempo;sad;calm\n61,5;TRUE;yes\n70,5;;\n0,5;false;No\n95;0;1\n"
    assert read(text, "songs.csv", target="sad,calm") == ([[61.5], [0.5], [95]], Y[:3])


def test_a_gap_that_is_refused_is_not_said_to_be_filled(read, caplog):
    caplog.set_level("INFO", "alr")
    text = "tempo,key,sad,calm\n61.5,major,1,1\n{},minor,0,0\n95,major,0,1\n80,minor,1,0\n"
    with pytest.raises(InputError, match="tempo of songs has no number in data row 2"):
        read(text.format(""), "songs.csv", target="sad,calm")
    assert not caplog.text
    read(text.format(70), "songs.csv", target="sad,calm")
    assert "key" in caplog.text


def test_matlab_labels_are_transposed_and_signed(tmp_path):
    io.savemat(tmp_path / "songs.mat", {"data": np.array(X), "target": 2 * np.array(Y).T - 1})
    table = read_file("songs", tmp_path / "songs.mat")
    assert (table.X.toarray().tolist(), table.Y.tolist()) == (X, Y)


@pytest.mark.parametrize(
    ("text", "target", "cause"),
    [
        (DENSE, None, "does not say which attributes are labels"),
        (DENSE, "calm", "at least 2 labels"),
        (DENSE, "calm,sda", "no column 'sda'"),
        (DENSE, "calm,tempo", "tempo of songs is 61.5 in data row 1"),
        (DENSE + "?,0,major,1", "calm,is*", "tempo of songs has no number in data row 5"),
        (DENSE + "1,?,major,1", "calm,is*", "is sad of songs is missing in data row 5"),
        (DENSE + "1,0", "calm,is*", "cannot be read as ARFF.*line 13"),
        (SPARSE + "{9 1}", "calm,is*", "cannot be read as ARFF"),
        (HEADER, "calm,is*", "no rows"),
        ("", "calm,is*", "cannot be read as ARFF"),
    ],
)
def test_a_bad_file_names_its_cause(read, text, target, cause):
    with pytest.raises(InputError, match=cause):
        read(text, target=target)


def test_a_set_that_is_missing_or_of_another_shape_says_what_to_supply(tmp_path, monkeypatch):
    monkeypatch.setenv("ALR_DATA_DIR", str(tmp_path))
    with pytest.raises(MissingDataError, match=r"Put mediamill\.arff under ALR_DATA_DIR"):
        paper_sets.load_paper_set("mediamill")
    (tmp_path / "mediamill.arff").write_text(DENSE)
    with pytest.raises(InputError, match="too few for its 101 labels"):
        paper_sets.load_paper_set("mediamill")
    io.savemat(tmp_path / "Corel16k001.mat", {"data": np.array(X), "target": np.array(Y).T})
    with pytest.raises(InputError, match=r"shape \[4, 4, 2\].*13766 rows"):
        paper_sets.load_paper_set("Corel16k-s1")


def test_a_set_with_no_known_hash_gives_its_address_and_is_not_fetched(tmp_path, monkeypatch):
    monkeypatch.setenv("ALR_DATA_DIR", str(tmp_path))
    monkeypatch.setattr("alr.data.catalogue.download", lambda *_: pytest.fail("It was fetched."))
    address = r"https://\S+/mulan/43f6389\w+/data/multi-label/bookmarks/bookmarks\.arff"
    with pytest.raises(MissingDataError, match=address):
        paper_sets.load_paper_set("bookmarks", "download")


@pytest.mark.skipif(not os.environ.get("ALR_DATA_DIR"), reason="needs ALR_DATA_DIR")
@pytest.mark.parametrize(
    ("name", "labels_per_row"), [("corel5k", 3.522), ("rcv1-s1", 2.880), ("Corel16k-s1", 2.859)]
)
def test_the_papers_sets_have_its_label_counts(name, labels_per_row):
    assert paper_sets.load_paper_set(name).Y.sum(axis=1).mean() == pytest.approx(
        labels_per_row, abs=5e-4
    )
