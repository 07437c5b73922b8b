import os
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, pdist
from scipy.special import expit, logit
from scipy.stats import spearmanr
from sklearn.datasets import make_multilabel_classification
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss

from alr.errors import InputError
from alr.multilabel import KernelRidge, MultiLabelClassifier, Prior, load, nystrom, representation
from alr.multilabel.copies import first_copies
from alr.multilabel.stacking import LabelSmoother, calibrated, fit_calibration
from alr.multilabel.study.paper_sets import load_paper_set
from alr.multilabel.study.protocol import FewLabels
from tests.multilabel.samples import sample

X, Y, TRUTH = sample()


def hidden(truth, labelled):
    return np.where(np.arange(len(truth))[:, None] < labelled, truth, np.nan)


@pytest.mark.parametrize(("centres", "copies"), [(40, 1), (15, 1), (15, 2)])
def test_left_out_estimates_are_those_of_refitting_without_the_row(centres, copies, monkeypatch):
    monkeypatch.setattr(nystrom, "PENALTIES", np.array([0.5]))
    monkeypatch.setattr(nystrom, "_BLOCK_ROWS", 16)
    source, kept = np.arange(40) % (40 // copies), np.arange(40)[-centres:]
    rows, labels = X[source], TRUTH[source]
    fit = nystrom.fit_kernel_ridge(rows, labels, kept, sharpness=2, copies=copies)
    squares = cdist(rows, rows[kept], "sqeuclidean")
    kernel = np.exp(-2 * squares / squares[kept].mean())
    features = np.linalg.solve(np.linalg.cholesky(kernel[kept]), kernel.T).T
    ridge = Ridge(0.5 * features.var(axis=0).sum())
    expected = ridge.fit(features, labels).predict(features)
    assert kernel @ fit.coef + fit.intercept == pytest.approx(expected)
    for place, row in enumerate(kept):
        ridge.fit(features[source != source[row]], labels[source != source[row]])
        assert fit.left_out[place] == pytest.approx(ridge.predict(features)[row])


def test_denoising_keeps_what_features_share_whichever_solver_finds_it(monkeypatch):
    random = np.random.default_rng(0)
    topic = random.normal(size=2000)
    rows = random.normal(size=(2000, 40)) + np.outer(topic, np.arange(40) < 15)
    projection, origin = representation.denoising_projection(rows, 10, seed=0)
    codes = rows @ projection - origin
    assert abs(np.corrcoef(codes[:, 0], topic)[0, 1]) > 0.95
    assert codes[:, 0].var() > 0.9 * (codes**2).sum(axis=1).mean()  # it has 0.3 of the rows'
    monkeypatch.setattr(representation, "_MOST_FOR_COVARIANCE", 0)
    by_products, _ = representation.denoising_projection(sparse.csr_array(rows), 10, seed=0)
    assert pdist(rows[:20] @ by_products) == pytest.approx(pdist(codes[:20]))


def test_smoothing_multiplies_by_the_correlations_and_can_leave_each_row_out():
    deviations = np.random.default_rng(0).normal(size=TRUTH.shape)
    spreads, centred = np.sqrt(TRUTH.var(axis=0) + 1 / 60), TRUTH - TRUTH.mean(axis=0)
    expected = deviations / spreads**2 @ np.cov(TRUTH.T, bias=True)
    assert LabelSmoother(TRUTH)(deviations) == pytest.approx(expected)
    expected = deviations[0] / spreads**2 @ centred[1:].T @ centred[1:] / 59
    assert LabelSmoother(TRUTH)(deviations, np.arange(60))[0] == pytest.approx(expected)
    expected = deviations[0] / spreads**2 @ centred[3:].T @ centred[3:] / 57
    assert LabelSmoother(TRUTH)(deviations, np.arange(60) // 3)[0] == pytest.approx(expected)


def test_calibration_finds_the_true_curve_from_a_sample_of_the_negatives():
    random = np.random.default_rng(0)
    frequencies = np.tile(np.geomspace(0.005, 0.4, 100), (3000, 1))
    deviations = random.normal(size=frequencies.shape) * np.sqrt(frequencies) / 3
    chances = expit(logit(frequencies) - 0.5 + 8 * deviations)
    labels = 1.0 * (random.random(chances.shape) < chances)
    curve = fit_calibration(frequencies, deviations, labels, random)
    assert calibrated(frequencies, deviations, curve) == pytest.approx(chances, abs=0.025)
    backwards = fit_calibration(frequencies, -deviations, labels, random)
    assert backwards[2:].tolist() == [0, 0]


def test_unlabelled_rows_raise_the_precision_and_the_scores_are_probabilities():
    X, truth = make_multilabel_classification(3000, 300, n_classes=20, random_state=0)
    Y = hidden(truth[:2400], 150)
    model = MultiLabelClassifier().fit(X[:2400], Y)
    alone = MultiLabelClassifier().fit(X[:150], Y[:150])
    assert model.score(X[2400:], truth[2400:]) > alone.score(X[2400:], truth[2400:]) + 0.03
    scores = model.predict_proba(X[2400:])
    for band in (scores < 0.05, (scores > 0.05) & (scores < 0.2), scores > 0.2):
        assert scores[band].mean() == pytest.approx(truth[2400:][band].mean(), abs=0.04)


def awkward_tables():
    random = np.random.default_rng(0)
    words, numbers = random.random((900, 100)) < 0.1, random.normal(size=(900, 3))
    levels = np.eye(30)[random.integers(30, size=900)]
    rings = np.c_[(numbers**2).sum(axis=1) < 2, numbers[:, 0] * numbers[:, 1] > 0]
    yield pytest.param(words, words[:, :4] | words[:, 4:8], id="single words")
    yield pytest.param(np.c_[levels, expit(numbers)], numbers > 0.3, id="levels and numbers")
    yield pytest.param(numbers * [1, 1e6, 1e-6], rings, id="curved, in any unit")


@pytest.mark.parametrize(("features", "truth"), list(awkward_tables()))
def test_labels_that_no_shared_direction_explains_are_learnt(features, truth):
    model = MultiLabelClassifier().fit(features[:600], hidden(truth[:600], 200))
    assert (model.predict(features[600:]) == truth[600:]).mean() > 0.85


def test_labels_that_are_noise_get_about_their_frequencies():
    random = np.random.default_rng(0)
    X, truth = random.normal(size=(300, 20)), random.random((300, 6)) < np.linspace(0.1, 0.6, 6)
    Y = hidden(truth, 60)
    scores = MultiLabelClassifier().fit(X, Y).predict_proba(X[60:])
    assert abs(scores - Prior().fit(X, Y).frequencies_).mean() < 0.04


@pytest.mark.parametrize("density", [1, 0.25])
def test_rows_entered_four_times_do_not_make_noise_look_learnt(density):
    X, _, _ = sample(rows=400, features=30, density=density)
    truth = np.random.default_rng(1).random((400, 4)) < 0.3
    rows = np.r_[np.tile(np.arange(80), 4), 80:400]
    scores = MultiLabelClassifier().fit(X[rows], hidden(truth[rows], 320)).predict_proba(X[80:])
    assert log_loss(truth[80:].ravel(), scores.ravel()) < 0.64  # the frequency gives 0.61


def test_rows_that_are_equal_because_they_have_few_values_are_not_copies():
    bits = np.random.default_rng(0).random((200, 3)) < 0.5
    truth = np.c_[bits[:, 0] ^ bits[:, 1], bits.all(axis=1)]
    assert (MultiLabelClassifier().fit(bits, truth).predict(bits) == truth).all()


def test_equal_rows_with_other_labels_are_not_copies():
    labels = np.array([[1], [1], [0], [1], [1], [0]])
    assert first_copies(X[[0, 0, 0, 1, 1, 2]], labels).tolist() == [0, 1, 2, 3, 3, 5]


def test_a_coin_toss_among_easy_labels_gets_about_its_frequency():
    random = np.random.default_rng(0)
    X = random.normal(size=(900, 5))
    truth = np.c_[X > 0.5, X < -0.5, random.random(900) < 0.3]
    scores = MultiLabelClassifier().fit(X, hidden(truth, 300)).predict_proba(X[300:])
    assert log_loss(truth[300:, -1], scores[:, -1]) < 0.64  # the frequency gives 0.61
    assert ((scores > 0.5) == truth[300:])[:, :-1].mean() > 0.9


@pytest.mark.parametrize("cls", [MultiLabelClassifier, KernelRidge])
def test_one_wild_labelled_row_does_not_flatten_the_kernel(cls):
    X, Y, truth = sample(rows=400, labelled=100, features=6)
    X[3] = -9999
    assert (cls().fit(X, Y).predict(X[100:]) == truth[100:]).mean() > 0.88


def test_rounding_between_equal_rows_does_not_set_the_kernels_width():
    rows = 1000 + X[np.r_[np.zeros(50, int), 1:6]]
    fit = nystrom.fit_kernel_ridge(rows, TRUTH[:55], np.arange(55))
    assert 1 / fit.gamma == pytest.approx(cdist(rows, rows, "sqeuclidean").mean())


def test_it_learns_from_more_labelled_rows_than_it_has_centres():
    X, Y, truth = sample(rows=600, labelled=400, features=6)
    model = MultiLabelClassifier(centres=40).fit(X, Y)
    assert len(model.centres_) == 40
    assert (model.predict(X[400:]) == truth[400:]).mean() > 0.9


def test_labels_that_never_and_always_occur_stay_so():
    labels = np.column_stack([Y, 0 * Y[:, 0], 0 * Y[:, 0] + 1])
    scores = MultiLabelClassifier().fit(X, labels).predict_proba(X)
    assert scores[:, -2].max() < 0.05 and scores[:, -1].min() > 0.95


def test_labels_that_no_row_has_get_a_strict_order_that_only_the_seed_decides():
    labels = np.column_stack([Y, np.zeros((60, 500)) * Y[:, :1]])
    first, again, other = (
        MultiLabelClassifier(random_state=seed).fit(X, labels).predict_proba(X)[:, 5:]
        for seed in (0, 0, 1)
    )
    assert (np.diff(np.sort(first)) > 0).all()
    assert first == pytest.approx(np.full_like(first, first.max()), rel=2e-4)
    assert np.array_equal(first, again)
    assert abs(spearmanr(first[0], np.arange(500)).statistic) < 0.15
    assert abs(spearmanr(first[0], other[0]).statistic) < 0.15


def test_the_seed_moves_no_score_of_a_label_that_some_row_has():
    labels = np.column_stack([Y, 0 * Y])
    one, other = (MultiLabelClassifier(random_state=seed).fit(X, labels) for seed in (0, 1))
    assert np.array_equal(one.predict_proba(X)[:, :5], other.predict_proba(X)[:, :5])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("features", "labels"),
    [
        pytest.param(X[:24], Y[:24], id="all labelled"),
        pytest.param(X[22:], Y[22:], id="two labelled"),
        pytest.param(X[22:24], Y[22:24], id="two rows"),
        pytest.param(0 * X, Y, id="constant"),
        pytest.param(np.where(np.isnan(Y[:, :1]), X, 0.5), Y, id="labelled rows alike"),
        pytest.param(X, 0 * Y, id="no label at all"),
        pytest.param(X[:, :1], Y[:, :1], id="one column each"),
        pytest.param(sparse.eye_array(60, 2000), Y, id="wide"),
    ],
)
def test_extreme_tables_get_scores(features, labels):
    scores = MultiLabelClassifier().fit(features, labels).predict_proba(features)
    assert scores.shape == labels.shape
    assert ((scores >= 0) & (scores <= 1)).all()


@pytest.mark.parametrize("cls", [MultiLabelClassifier, KernelRidge])
@pytest.mark.parametrize("density", [1, 0.2])
def test_a_row_that_overflows_is_named(cls, density):
    X, Y, _ = sample(density=density)
    with pytest.raises(InputError, match="row 600 overflow"):
        cls().fit(X, Y).predict(np.vstack([*[X] * 10, np.full(12, 1e300)]))


@pytest.mark.parametrize("density", [1, 0.2])
def test_scores_depend_on_no_other_row_nor_on_the_form_nor_on_saving(density, tmp_path):
    X, Y, _ = sample(density=density)
    Y = np.column_stack([Y, 0 * Y])
    model = MultiLabelClassifier().fit(X, Y)
    scores = model.predict_proba(X)
    assert model.predict_proba(np.vstack([100 * X, X]))[60:] == pytest.approx(scores, abs=1e-6)
    from_sparse = MultiLabelClassifier().fit(sparse.coo_array(X), Y)
    assert np.array_equal(from_sparse.predict_proba(X), scores)
    model.save(tmp_path / "model")
    assert np.array_equal(load(tmp_path / "model", device="cpu").predict_proba(X), scores)


def test_a_saved_centre_outside_the_table_is_refused(tmp_path):
    MultiLabelClassifier().fit(*sample(density=0.2)[:2]).save(tmp_path / "model.npz")
    with np.load(tmp_path / "model.npz") as file:
        state = dict(file)
    state["centres_.indices"][-1] = 10**6
    np.savez(tmp_path / "model.npz", **state)
    with pytest.raises(InputError, match="damaged"):
        load(tmp_path / "model.npz")


def test_it_needs_no_pytorch():
    program = (
        "import sys; from alr.multilabel import MultiLabelClassifier as M;"
        "M().fit([[0], [1]], [[1, 0], [0, 1]]).predict([[0]]); assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.skipif(not os.environ.get("ALR_DATA_DIR"), reason="needs ALR_DATA_DIR")
def test_on_real_text_it_is_well_above_kernel_ridge():
    table = load_paper_set("rcv1-s1")
    held_out, labelled, unlabelled = FewLabels(avoid_test_rows=3).split(table, 0, 0)
    rows = np.r_[labelled, unlabelled]
    default, kernel = (
        cls()
        .fit(table.X[rows], hidden(table.Y[rows], len(labelled)))
        .score(table.X[held_out], table.Y[held_out])
        for cls in (MultiLabelClassifier, KernelRidge)
    )
    assert default > kernel + 0.03
