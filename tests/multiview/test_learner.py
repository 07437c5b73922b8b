import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from alr import InputError
from alr.multiview import A2, A7, AlignedSVM, Learner, Method, Views

both_models = pytest.mark.parametrize("method", [AlignedSVM(), A7()], ids=["default", "A7"])


def first(truth, count):
    return np.where(np.arange(len(truth)) < count, truth, np.nan)


def taught(views, truth, counts=(12, 30, 50), method=None):
    learner = Learner(views, method)
    for count in counts:
        learner.teach(first(truth, count))
    return learner


@both_models
def test_many_classes_are_one_against_all(method, blobs):
    views, truth = blobs(classes=4)
    learner = taught(views, truth, method=method)
    each = np.column_stack(
        [taught(views, truth == c, method=method).scores()[:, 1] for c in range(4)]
    )
    assert (learner.scores() == each).all()
    assert (learner.predict() == each.argmax(axis=1)).all()
    assert (learner.predict() == truth).mean() > 0.85
    assert (learner.rank(2) == np.argsort(-each[:, 2])).all()


def test_each_class_has_its_part_of_a_batch(blobs):
    views, truth = blobs(classes=3)
    batch = set(taught(views, truth, method=A2()).query(15))
    for c in range(3):
        assert batch >= set(taught(views, truth == c, method=A2()).query(5))


def test_two_classes_have_complementary_scores(blobs):
    views, truth = blobs()
    learner = taught(views, 2 * truth - 1)
    np.testing.assert_allclose(learner.scores().sum(axis=1), 1)
    assert (learner.predict() == 2 * truth - 1).mean() > 0.9
    assert not truth[learner.rank(-1)[:20]].any() and truth[learner.rank(1)[:20]].all()


@pytest.mark.parametrize(
    "held",
    [
        lambda names: names,
        lambda names: [name or np.nan for name in names],
        lambda names: np.array([name or " " for name in names]),
        lambda names: pd.Series(names, dtype="string"),
        lambda names: pd.Series(names, dtype="category"),
        lambda names: pd.DataFrame({"class": names}),
        lambda names: pd.Series([name and ord(name) for name in names], dtype="Int64"),
        lambda names: np.ma.masked_equal([ord(name or "z") for name in names], ord("z")),
    ],
)
def test_labels_in_any_form_give_one_result(held, blobs):
    views, truth = blobs(60, classes=3)
    names = ["abc"[code] if row < 12 else None for row, code in enumerate(truth)]
    learner = Learner([pd.DataFrame(view) for view in views]).teach(held(names))
    assert (learner.scores() == taught(views, truth, [12]).scores()).all()


def test_the_same_labels_again_change_nothing(blobs):
    views, truth = blobs()
    once, twice = taught(views, truth, [12, 30]), taught(views, truth, [12, 12, 30, 30])
    assert np.array_equal(once.staged_scores(), twice.staged_scores())
    assert (once.query(9) == twice.query(9)).all() and (once.query(9) == once.query(9)).all()


@pytest.mark.parametrize("correction", [0, 2, np.nan])
@pytest.mark.parametrize("row", [1, 21])
@both_models
def test_a_corrected_label_leaves_no_trace(method, row, correction, blobs):
    views, truth = blobs()
    right = truth.astype(float)
    right[row] = correction
    learner = taught(views, truth, [12, 30], method).teach(first(right, 50))
    assert np.array_equal(
        learner.staged_scores(), taught(views, right, method=method).staged_scores()
    )


@both_models
def test_a_class_may_turn_up_late(method, blobs):
    views, truth = blobs(classes=3, gap=2)
    y = first(truth, 12)
    learner = Learner(views, method).teach(np.where(y == 0, np.nan, y)).teach(first(truth, 30))
    assert not learner.staged_scores()[0, :, 0].any()
    assert (learner.predict() == truth).mean() > 0.95


@both_models
def test_a_pickled_learner_goes_on_as_before(method, blobs):
    views, truth = blobs()
    learner = taught(views, truth, method=method)
    saved = pickle.dumps(learner)
    assert len(saved) < 3 * sum(view.nbytes for view in views)
    for one in (learner, restored := pickle.loads(saved)):
        one.teach(first(truth, 70))
    assert (restored.query(9) == learner.query(9)).all()
    assert (restored.scores() == learner.scores()).all()


def test_a_learner_pickled_with_the_first_release_s_names_opens(blobs):
    learner = taught(*blobs(), method=A7())
    del learner.views._frames
    saved = pickle.dumps(learner, protocol=2)  # which writes names as lines of text
    older = saved.replace(b"\nClassLabels\n", b"\nLabels\n")
    older = older.replace(b".methods.hierarchical\n", b".methods\n")
    assert len(older) == len(saved) - len("Class.hierarchical")
    views, truth = blobs()
    restored, learner = (one.teach(first(truth, 60)) for one in (pickle.loads(older), learner))
    assert (restored.query(9) == learner.query(9)).all()
    assert (restored.predict(views) == learner.predict()).all()


def test_new_items_influence_nothing(blobs):
    views, truth = blobs()
    learner, untouched = taught(views, truth), taught(views, truth)
    together = learner.scores([np.vstack([view[:3], 1e9 * view[3:9]]) for view in views])
    np.testing.assert_allclose(together[:3], untouched.scores()[:3], rtol=1e-12)
    assert (learner.query(20) == untouched.query(20)).all()


@pytest.mark.parametrize(
    ("views", "message"),
    [
        ([np.ones((4, 2)), np.ones((5, 2))], "they have 4, 5 rows"),
        ([np.ones((2, 2)), [[1, 2], [np.nan, 4]]], "View 1 holds nan at row 1, column 0"),
        ([np.ones((2, 2)), [["a"], ["b"]]], "View 1 must hold numbers"),
        ([np.ones(4), np.ones(4)], "View 0 must have rows and columns"),
        ([sparse.eye_array(2)], "View 0 is sparse"),
        (np.ones((4, 2)), "must be a list"),
        ([], "from 1 to 64 views"),
    ],
)
def test_bad_views_are_named(views, message):
    with pytest.raises(InputError, match=message):
        Learner(views)


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([1, 1, None, np.nan], "only the class 1"),
        ([np.nan] * 4, "no label"),
        ([0, 1], "each of the 4 items"),
        ([0, 1, "a", None], "mixes numbers and names"),
        (np.array(["a", "b", np.nan, np.nan]), "the text 'nan'"),
        ([0, 1, 0.5, 1], "holds 0.5"),
        ([0, 1, np.inf, 1], "holds inf"),
    ],
)
def test_bad_labels_are_named_and_lose_nothing(y, message, blobs):
    learner = Learner(blobs(4)[0]).teach([0, 1, None, None])
    before = learner.scores()
    with pytest.raises(InputError, match=message):
        learner.teach(y)
    assert (learner.scores() == before).all() and learner.query(9).tolist() == [2, 3]


def test_data_frames_in_another_order_are_refused(blobs):
    views, truth = blobs()
    a, b = (pd.DataFrame(view[:, :5]).add_prefix(n) for view, n in zip(views, "ab", strict=True))
    y = pd.Series(first(truth, 30))
    learner = pickle.loads(pickle.dumps(Learner([a, b]).teach(y)))
    for call, message in [
        (lambda: learner.predict([b, a]), "column 'b0' where the training items have 'a0'"),
        (lambda: learner.predict([a.to_numpy(), b.iloc[:, ::-1]]), "column 'b4' where"),
        (lambda: learner.teach(y[::-1]), r"views\[0\] and y have the same index"),
        (lambda: Learner([a.to_numpy(), a, b[::-1]]), r"views\[1\] and views\[2\] have"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
    for same in ([a.to_numpy(), b], [a.add_prefix("new_"), pd.DataFrame(b.to_numpy())]):
        assert (learner.scores(same) == learner.scores()).all()
    assert (learner.predict([a[::-1], b[::-1]]) == learner.predict()[::-1]).all()


def test_misuse_is_named(blobs):
    class Repeats(Method):
        def choose(self, pool, k):
            return pool.unlabelled[:1].repeat(k)

    views, truth = blobs()
    learner, (many, classes) = taught(views, truth), blobs(10_001)
    for call, message in [
        (lambda: Learner(views).query(3), "no labels yet"),
        (lambda: Learner(views[:1], A7()), "A7 needs at least two views"),
        (lambda: Learner(views).teach([0, 1, *[-1] * 238]).query(3), "-1 is a class"),
        (lambda: learner.query(0), "k must be"),
        (lambda: learner.rank("cat"), "No item has the label 'cat'"),
        (lambda: learner.predict(views[::-1]), r"have \[7, 5\] columns"),
        (lambda: learner.predict(Views(views)), "training=learner.views"),
        (lambda: taught(views, truth, method=Repeats()).query(2), "2 different unlabelled"),
        (lambda: Learner(many, A7()).teach(classes), "At most 10,000"),
        (lambda: taught(many, classes, [4]).query(3000), "at most 2,500"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
