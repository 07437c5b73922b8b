import numpy as np
import pytest

from alr.multilabel.pseudo_labels import UNSURE, class_aware_labels


def test_a_count_of_zero_gives_no_positives():
    Y = np.zeros((50, 3))
    Y[0, 1], Y[:, 2] = 1, 1  # never seen, too rare for one of 40 rows, and always there
    scores = np.random.default_rng(0).uniform(0.9, 1, (40, 3))
    assert class_aware_labels(scores, Y).sum(axis=0).tolist() == [0, 0, 40]


@pytest.mark.parametrize("tenths", [(10, 10), (5, 10), (10, 3), (0, 0), (7, 7)])
def test_rows_are_taken_by_rank_with_ties_going_to_the_first(tenths):
    random = np.random.default_rng(1)
    scores, Y = random.random((37, 8)).round(1), random.random((10, 8)) < np.linspace(0, 1, 8)
    found = class_aware_labels(scores, Y, tenths[0] / 10, tenths[1] / 10)
    for label, seen in enumerate(Y.sum(axis=0)):
        order = sorted(range(37), key=lambda row: (-scores[row, label], row))
        ones = tenths[0] * seen * 37 // 100
        zeros = 37 - ones if tenths == (10, 10) else tenths[1] * (10 - seen) * 37 // 100
        assert found[order, label].tolist() == (
            [1] * ones + [UNSURE] * (37 - ones - zeros) + [0] * zeros
        )
