import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from alr import InputError
from alr.config.plans import load_request
from alr.config.sources import Sources
from alr.data import catalogue
from alr.data.catalogue import MissingDataError, load_builtin
from alr.data.dataset import Dataset

ARFF = b"% made up\n@relation no2\n@attribute y REAL\n@attribute x REAL\n\n@data\n1,2\n3,4\n"


@pytest.mark.parametrize(
    ("name", "rows", "features", "encoded"),
    [
        ("concrete_cs", 103, 7, 7),
        ("yacht", 308, 6, 6),
        ("auto_mpg", 392, 7, 9),
        ("housing", 506, 13, 13),
        ("cps", 534, 10, 19),
        ("ee_cooling", 768, 8, 8),
        ("concrete", 1030, 8, 8),
        ("airfoil", 1503, 5, 5),
        ("wine_red", 1599, 11, 11),
        ("wine_white", 4898, 11, 11),
    ],
)
def test_embedded_sets_have_the_thesis_s_shapes(name, rows, features, encoded):
    dataset = load_builtin(name)
    assert (*dataset.X.shape, dataset.features) == (rows, encoded, features)
    assert dataset.credit
    assert dataset.licence


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A made-up no2 on loopback, with an empty cache. Yields the served file."""
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "no2.arff").write_bytes(ARFF)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        values = Dataset("no2", np.array([[2.0], [4.0]]), np.array([1.0, 3.0]), 1)
        entry = catalogue.catalogue()["no2"] | {
            "url": f"http://127.0.0.1:{server.server_port}/no2.arff",
            "sha256": hashlib.sha256(ARFF).hexdigest(),
            "fingerprint": values.fingerprint,
        }
        monkeypatch.setitem(catalogue.catalogue(), "no2", entry)
        monkeypatch.setattr(catalogue, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.delenv("ALR_DATA_DIR", raising=False)
        yield tmp_path / "site" / "no2.arff"
        server.shutdown()


def test_no2_is_downloaded_once(served):
    assert load_builtin("no2").y.tolist() == [1, 3]
    served.unlink()
    assert load_builtin("no2").y.tolist() == [1, 3]


def test_a_download_with_other_bytes_is_refused(served):
    served.write_bytes(ARFF + b"5,6\n")
    with pytest.raises(MissingDataError, match="hash is wrong"):
        load_builtin("no2")


def test_a_default_run_goes_on_without_the_missing_sets(served):
    served.unlink()
    (plan,) = load_request(["sampler=rs"], Sources()).plans
    assert len(plan.by_dataset) == 10
    assert list(plan.missing_datasets) == ["no2", "vam_arousal"]
    with pytest.raises(MissingDataError, match="set ALR_DATA_DIR"):
        load_request(["dataset=[yacht,no2]"], Sources())


def test_a_supplied_file_comes_first_and_is_checked_by_its_values(served, tmp_path, monkeypatch):
    monkeypatch.setenv("ALR_DATA_DIR", str(tmp_path))
    served.write_bytes(ARFF.replace(b"\n", b"\r\n").replace(b"3,", b"3.0,"))
    assert load_builtin("no2").y.tolist() == [1, 3]
    served.write_bytes(ARFF.replace(b"3,", b"5,"))
    with pytest.raises(InputError, match="does not hold the published values"):
        load_builtin("no2")


@pytest.mark.parametrize("separator", [",", ";"])
def test_vam_arousal_runs_from_the_documented_form(tmp_path, monkeypatch, separator):
    monkeypatch.setenv("ALR_DATA_DIR", str(tmp_path))
    values, path = np.random.default_rng(0).normal(size=(947, 47)), tmp_path / "vam_arousal.csv"
    header = separator.join(f"c{j}" for j in range(47))
    np.savetxt(path, values, delimiter=separator, header=header, comments="")
    if separator == ",":
        assert load_builtin("vam_arousal").y.tolist() == values[:, -1].tolist()
        np.savetxt(path, values[:, 1:], delimiter=separator, header=header, comments="")
    with pytest.raises(InputError, match="947 rows of 46"):
        load_builtin("vam_arousal")
