import random

import numpy as np
import pytest

import alr


def selecting(function):
    return type("Mine", (), {"random_state": None, "select": function})()


def scoring(function):
    return type("Mine", (), {"score": lambda self, X, y, regressor: function(X, y, regressor)})()


def test_sound_samplers_pass():
    seeded = selecting(
        lambda self, X, n: np.random.default_rng(self.random_state).permutation(len(X))[:n]
    )
    assert alr.check_sampler(seeded) is None
    assert alr.check_sampler(scoring(lambda X, y, model: np.abs(model.predict(X)))) is None


def test_the_global_state_is_no_fault_and_is_left_alone():
    before = random.getstate()
    alr.check_sampler(selecting(lambda self, X, n: random.sample(range(len(X)), n)))
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("sampler", "fault"),
    [
        (selecting(lambda self, X, n: np.arange(n + 1)), "asked for 8 rows"),
        (selecting(lambda self, X, n: np.arange(n) * 1.0), "not integer positions"),
        (selecting(lambda self, X, n: np.arange(n) + 1), "every row of the pool: .* out of range"),
        (selecting(lambda self, X, n, y=None: np.arange(n)), "labelled already"),
        (
            selecting(lambda self, X, n: np.random.default_rng().permutation(len(X))[:n]),
            "same seed",
        ),
        (selecting(lambda self, X, n: X.sort(axis=0) or np.arange(n)), "changes X"),
        (selecting(lambda self, X, n: X[:, 1].argsort()[:n]), "one column: It raised IndexError"),
        (scoring(lambda X, y, model: X[np.isnan(y), 0]), "one number for each of the 40 rows"),
        (scoring(lambda X, y, model: y), "NaN"),
    ],
)
def test_each_fault_is_named(sampler, fault):
    with pytest.raises(AssertionError, match=fault):
        alr.check_sampler(sampler)


@pytest.mark.parametrize(
    ("thing", "message"), [(object(), "not a sampler"), (dict, "not its class")]
)
def test_what_is_no_sampler(thing, message):
    with pytest.raises(alr.InputError, match=message):
        alr.check_sampler(thing)
