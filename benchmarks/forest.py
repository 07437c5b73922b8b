"""`forest` against scikit-learn's: CPU time to fit and predict, and the test RMSE.

python -m benchmarks.forest
"""

import numpy as np
from sklearn.ensemble import RandomForestRegressor

from alr.regressors import Forest
from benchmarks.timer import timed

#: Labelled rows, columns and rows to predict.
SHAPES = [(20, 12, 500), (100, 12, 2_500), (20, 2_000, 500), (5_000, 20, 50_000)]


def measure(model, X, y, labelled):
    seconds, estimates = timed(lambda: model.fit(X[:labelled], y[:labelled]).predict(X[labelled:]))
    return seconds, np.sqrt(np.mean((estimates - y[labelled:]) ** 2))


def main():
    rng = np.random.default_rng(0)
    measure(Forest(), np.eye(4), np.arange(4.0), 3)  # loads the compiled code
    for labelled, columns, others in SHAPES:
        X = rng.normal(size=(labelled + others, columns))
        y = X[:, 0] + np.sin(2 * X[:, 1]) + rng.normal(size=len(X)) / 5
        models = Forest(), RandomForestRegressor(random_state=0)
        ours, theirs = (measure(model, X, y, labelled) for model in models)
        print(
            f"{labelled} x {columns}: {theirs[0] / ours[0]:.1f} times as fast (target 2),", end=""
        )
        print(f" RMSE {ours[1]:.3f} against {theirs[1]:.3f}")


if __name__ == "__main__":
    main()
