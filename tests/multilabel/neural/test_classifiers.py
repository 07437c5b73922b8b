import zipfile

import numpy as np
import pytest
import torch
from scipy import sparse
from sklearn.base import clone
from sklearn.preprocessing import MinMaxScaler

from alr.data.memo import Memo
from alr.errors import InputError
from alr.multilabel import (
    DNN,
    SCARF,
    SDAT,
    VIME,
    CutMix,
    GeHuang,
    HiddenMix,
    NetworkBlend,
    load,
)
from alr.multilabel.neural.network import Attention
from tests.multilabel.neural import reference
from tests.multilabel.samples import sample

X, Y, TRUTH = sample()
QUICK = {
    "warm_up_epochs": 1,
    "warm_up_batch": 8,
    "passes": 2,
    "unlabelled_batch": 20,
    "device": "cpu",
}
METHODS = [
    *(cls(**QUICK) for cls in (DNN, VIME, CutMix, HiddenMix, GeHuang, NetworkBlend)),
    SDAT(vae_epochs=2, **QUICK),
    SCARF(pretraining_epochs=2, **QUICK),
    GeHuang(neighbours=0, **QUICK),
    GeHuang(noise_rate=0, **QUICK),
    GeHuang(beta=3, **QUICK),
    GeHuang(skip=False, **QUICK),
    GeHuang(pseudo_labels="none", **QUICK),
    GeHuang(pseudo_labels="temporal", **QUICK),
    GeHuang(positive_share=0.5, negative_share=0.5, **QUICK),
]


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    usual = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(usual)


@pytest.fixture(scope="module")
def fitted(one_thread):
    return [clone(method).fit(X, Y) for method in METHODS]


@pytest.mark.parametrize(("density", "refresh_every"), [(1, 1), (0.2, 1), (0.2, 5)])
def test_training_follows_the_plain_reading(density, refresh_every):
    X, Y, _ = sample(rows=180, features=30, density=density)
    unit = MinMaxScaler().fit_transform(X)
    settings = {"warm_up_epochs": 3, "warm_up_batch": 8, "passes": 4, "random_state": 3}
    settings["refresh_every"] = refresh_every
    teacher = reference.fit(unit[:24], Y[:24], unit[24:], **settings)
    model = GeHuang(**settings, device="cpu").fit(X, Y)
    expected = teacher.predict(torch.tensor(unit).float()).numpy()
    assert model.predict_proba(X) == pytest.approx(expected, abs=1e-4)
    warmed_up = clone(model).set_params(passes=0).fit(X, Y)
    assert abs(warmed_up.predict_proba(X) - expected).max() > 2e-3  # so both phases were compared


def test_no_labelled_row_is_its_own_neighbour_at_any_step(monkeypatch):
    nearest, checked = Attention.nearest, []

    def watched(attention, z, own=None):
        neighbours, vacant = nearest(attention, z, own)
        if z.requires_grad:  # rows are recognised by their codes, not by what `own` claims
            rows, selves = ((z[:, None] - attention.codes).norm(dim=2) < 1e-4).nonzero().T
            assert not (neighbours[rows] == selves[:, None]).any()
            checked.append(len(rows))
        return neighbours, vacant

    monkeypatch.setattr(Attention, "nearest", watched)
    order = np.random.default_rng(0).permutation(len(X))
    GeHuang(refresh_every=1, **QUICK).fit(X[order], Y[order])
    assert checked == [8] * 3 + [32] * 4


def test_a_reloaded_model_predicts_the_same(fitted, tmp_path):
    for model in fitted:
        model.save(tmp_path / "model")
        again = load(tmp_path / "model", device="cpu")
        assert (type(again), again.get_params()) == (type(model), model.get_params())
        assert np.array_equal(again.predict_proba(X), model.predict_proba(X))
        with zipfile.ZipFile(tmp_path / "model") as archive:
            assert all(name.endswith(".npy") for name in archive.namelist())


def test_each_method_and_ablation_changes_the_result(fitted):
    assert len({model.predict_proba(X).tobytes() for model in fitted}) == len(fitted)


def test_sharing_a_warm_up_changes_nothing_and_nor_does_sparse_input(fitted):
    memo = Memo()
    for model in reversed(fitted):
        shared = clone(model).fit_sharing(sparse.coo_array(X), Y, memo)
        assert np.array_equal(shared.predict_proba(X), model.predict_proba(X)), model
    assert len(memo._steps) == len(fitted) - 7


def test_a_prediction_depends_on_no_other_row_that_is_predicted(fitted):
    for model in fitted:
        among_others = model.predict_proba(np.vstack([100 * X, X[:5]]))[-5:]
        assert among_others == pytest.approx(model.predict_proba(X[:5]), abs=1e-5)


def test_the_blend_learns_and_its_network_is_calibrated():
    X, Y, truth = sample(rows=500, labelled=150, features=6)
    model = NetworkBlend(network_share=1, passes=1, device="cpu").fit(X, Y)
    assert model.score(X[150:], truth[150:]) > 0.9
    assert model.predict_proba(X).mean() == pytest.approx(0.3, abs=0.04)


@pytest.mark.parametrize("cls", [GeHuang, NetworkBlend])
def test_an_unseen_label_is_not_predicted(cls):
    labels = np.column_stack([Y, 0 * Y[:, 0]])
    model = cls(**QUICK | {"warm_up_epochs": 10}).fit(X, labels)
    assert not model.predict(X)[:, -1].any()


@pytest.mark.parametrize(
    ("features", "labels"),
    [(X[:24], Y[:24]), (X[22:], Y[22:]), (0 * X, Y), (X, 0 * Y), (X[:, :1], Y[:, :1])],
    ids=["all labelled", "two labelled", "constant", "no label at all", "one column each"],
)
def test_extreme_tables_get_scores(features, labels):
    scores = NetworkBlend(**QUICK).fit(features, labels).predict_proba(features)
    assert scores.shape == labels.shape
    assert ((scores >= 0) & (scores <= 1)).all()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"learning_rate": 1e8, "warm_up_epochs": 3}, "diverged in the warm-up"),
        ({"learning_rate": 1e8, "warm_up_epochs": 0}, "diverged in the training"),
        ({"learning_rate": 0}, "learning_rate must be a number above 0"),
        ({"noise_rate": 2}, "noise_rate must be a number from 0 to 1"),
        ({"pseudo_labels": "cap"}, "one of 'teacher'"),
        ({"device": "abacus"}, "device 'abacus'"),
    ],
)
def test_bad_settings_name_their_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        NetworkBlend(**QUICK | settings).fit(X, Y)


@pytest.mark.parametrize(("steps", "batch"), [(12, 4), (2500, 1)])
def test_the_warm_up_steps_set_the_batch_unless_it_is_given(steps, batch):
    by_steps = DNN(warm_up_epochs=2, warm_up_steps=steps, device="cpu")
    by_batch = clone(by_steps).set_params(warm_up_steps=1, warm_up_batch=batch)
    assert np.array_equal(by_steps.fit(X, Y).predict_proba(X), by_batch.fit(X, Y).predict_proba(X))


def test_progress_goes_to_standard_error(capsys):
    DNN(progress=True, **QUICK).fit(X, Y)
    output, errors = capsys.readouterr()
    assert (output, "warm-up: 100%" in errors, "training: 100%" in errors) == ("", True, True)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_is_used_and_agrees_with_the_cpu(fitted):
    for model in fitted:
        on_gpu = clone(model).set_params(device="auto").fit(X, Y)
        assert on_gpu.network_.decoder.bias.is_cuda
        assert on_gpu.predict_proba(X) == pytest.approx(model.predict_proba(X), abs=0.01)
