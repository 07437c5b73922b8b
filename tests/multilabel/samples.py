import numpy as np


def sample(rows=60, labelled=24, features=12, labels=5, density=1.0, seed=0):
    """Features, labels with NaN after the first rows, and all the true labels."""
    random = np.random.default_rng(seed)
    X = random.random((rows, features)) * (random.random((rows, features)) < density)
    signal = X @ random.normal(size=(features, labels))
    truth = (signal > np.quantile(signal, 0.7, axis=0)).astype(float)
    return X, np.where(np.arange(rows)[:, None] < labelled, truth, np.nan), truth
