from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from alr import InputError, multiview
from alr.data.seeds import Seeds
from alr.engine.plan import Component
from alr.multiview.study import loaders
from alr.multiview.study.protocol import RelevanceFeedback
from alr.multiview.study.trial import precisions
from tests.multiview.supplied import needs_images

METHODS = [getattr(multiview, f"A{number}")() for number in range(1, 8)] + [multiview.AlignedSVM()]
SMALL = {"label_size": 10, "batch_size": 30, "label_sizes": [], "batch_sizes": [], "rounds": 3}


@pytest.fixture(scope="module")
def digits():
    whole = loaders.digits("digits")
    rows = np.flatnonzero(np.isin(whole.codes, [3, 8, 9]))
    codes = np.unique(whole.codes[rows], return_inverse=True)[1]
    views = [view[rows] for view in whole.views]
    return replace(
        whole, views=views, codes=codes, classes=list("389"), row_numbers=np.arange(len(rows))
    )


def records(dataset, methods, repeat=0, **settings):
    with RelevanceFeedback(**SMALL | settings).trial(dataset, 0, repeat) as score:
        return [score(Component("", method)) for method in methods]


def split(dataset):
    return RelevanceFeedback().split(dataset.codes, Seeds((0, 0, len(dataset.codes))))


def test_the_split_is_stratified(digits):
    train, test = split(digits)
    assert sorted([*train, *test]) == list(range(len(digits.codes)))
    assert np.abs(np.bincount(digits.codes[train]) - 0.7 * np.bincount(digits.codes)).max() <= 0.5


def test_test_items_influence_no_choice(digits):
    test, rng = split(digits)[1], np.random.default_rng(0)
    views = [view.copy() for view in digits.views]
    for view in views:
        view[test] = rng.normal(0, 1e3, view[test].shape)
    changed = records(replace(digits, views=views), METHODS)
    for before, after in zip(records(digits, METHODS), changed, strict=True):
        assert before["selections"]["rows"] == after["selections"]["rows"]
        assert not np.isin(before["selections"]["rows"].flatten(), test).any()
        assert before["results"]["precision"].mean() > after["results"]["precision"].mean()


@pytest.mark.parametrize("count", [7, 8])
def test_a_result_depends_on_no_other_method_or_size(count, digits):
    (alone,) = records(digits, METHODS[count - 1 : count])
    *others, among = records(digits, METHODS[:count], batch_sizes=[5])
    same = among["results"]["batch_size"] == 30
    assert among["results"]["curve"].filter(same) == alone["results"]["curve"]
    assert among["selections"]["rows"].filter(same) == alone["selections"]["rows"]
    first = among["selections"]["round"] == 0
    for other in others:
        assert other["selections"]["rows"].filter(first) == among["selections"]["rows"].filter(
            first
        )


def test_a_user_with_the_stored_labels_gets_the_stored_precision(digits):
    (record,) = records(digits, METHODS[-1:])
    train, test = split(digits)
    learner = multiview.Learner([view[train] for view in digits.views])
    y = np.full(len(digits.codes), np.nan)
    for number, rows in enumerate(record["selections"]["rows"][:4].to_pylist()):
        y[rows] = digits.codes[rows] == 0
        top = learner.teach(y[train]).rank(1, [view[test] for view in digits.views])[:20]
        assert (digits.codes[test[top]] == 0).mean() == record["results"]["precision"][number]


def test_the_last_hypothesis_stands_once_the_pool_is_used_up(digits):
    results = records(digits, METHODS[-1:], batch_size=200)[0]["results"]
    assert results["labelled"][:4].tolist() == [10, 210, *[len(split(digits)[0])] * 2]
    assert results["curve"][2] == results["curve"][3]


def test_precisions():
    rng = np.random.default_rng(0)
    scores, relevant = rng.random((1, 50)), rng.random(50) < 0.3
    curve, area = precisions(scores, relevant)
    assert area[0] == pytest.approx(average_precision_score(relevant, scores[0]))
    assert curve[0, 19] == relevant[scores[0] >= np.sort(scores[0])[-20]].mean()


@needs_images
@pytest.mark.parametrize(("load", "repeats"), [(loaders.corel, 5), (loaders.scenes, 2)])
def test_a7_beats_random_selection(load, repeats):
    dataset, gains = load("set"), []
    for repeat in range(repeats):
        pair = records(dataset, METHODS[::6], repeat, label_size=50, batch_size=50, rounds=8)
        a1, a7 = (record["results"]["precision"].reshape(-1, 9)[:, 1:].mean() for record in pair)
        gains.append(a7 - a1)
    assert min(gains) > 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"label_sizes": [1]}, "label_sizes must be a whole number from 2"),
        ({"train_share": 1}, "below 1"),
        ({"rounds": 1000}, "past the limits"),
        ({"label_size": 500}, "leave none to ask for"),
        ({"top": 500}, "too few for top=500"),
    ],
)
def test_bad_settings_are_named(settings, message, digits):
    with pytest.raises(InputError, match=message):
        RelevanceFeedback(**settings).describe(digits)
