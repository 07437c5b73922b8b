import numpy as np
import pytest

from alr.errors import InputError
from alr.multilabel import evaluate


def by_definition(Y, scores):
    ranks = (scores[:, None, :] >= scores[:, :, None]).sum(axis=2)
    rows = list(zip(Y, scores, ranks, strict=True))
    areas = [
        np.mean((np.sign(s[y][:, None] - s[~y]) + 1) / 2)
        for y, s in zip(Y.T, scores.T, strict=True)
        if 0 < y.sum() < len(y)
    ]
    precisions = [[(r[y] <= k).sum() / k for k in r[y]] for y, _, r in rows if y.any()]
    wrong = [s[y][:, None] <= s[~y] for y, s, _ in rows if 0 < y.sum() < len(y)]
    return {
        "average_precision": np.mean([np.mean(row) for row in precisions]),
        "macro_auc": np.mean(areas),
        "hamming_loss": np.mean((scores > 0.5) != Y),
        "one_error": np.mean([not y[list(s).index(max(s))] for y, s, _ in rows]),
        "coverage": (np.mean([r[y].max(initial=0) for y, _, r in rows]) - 1) / Y.shape[1],
        "ranking_loss": np.mean([pairs.mean() for pairs in wrong]),
    }


@pytest.mark.parametrize("seed", range(4))
def test_the_metrics_follow_their_definitions_with_ties_and_empty_rows(seed):
    random = np.random.default_rng(seed)
    Y, scores = random.random((30, 6)) < 0.3, random.random((30, 6)).round(1)
    Y[0], Y[1] = False, True
    Y[:, 2] &= seed % 2 == 0
    assert evaluate(Y, scores) == pytest.approx(by_definition(Y, scores))


def test_one_label_with_both_classes_is_enough_for_the_area():
    assert evaluate([[1, 0], [0, 0]], [[0.9, 0.1], [0.2, 0.3]])["macro_auc"] == 1


def test_a_metric_that_nothing_defines_is_nan():
    found = evaluate(np.zeros((3, 2)), np.full((3, 2), 0.1))
    undefined = [name for name, value in found.items() if np.isnan(value)]
    assert undefined == ["average_precision", "macro_auc", "ranking_loss"]


@pytest.mark.parametrize(
    ("Y", "scores"), [([[1, 0]], [[1, 0, 0]]), ([[1, np.nan]], [[1, 0]]), ([[1, 0]], [[np.inf, 0]])]
)
def test_bad_input_is_refused(Y, scores):
    with pytest.raises(InputError):
        evaluate(Y, scores)
