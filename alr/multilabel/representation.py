"""What all the rows, unlabelled ones too, tell of the features: weights, and shared directions."""

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from alr.multilabel.inputs import Matrix, column_moments
from alr.numerics.arrays import Floats

#: A component keeps half its length if its variance is this multiple of the most that noise gives.
HALF_KEPT_AT = 2.5
_MOST_FOR_COVARIANCE = 1500  # features; with more, only products with the rows are computed


def inverse_frequencies(X: sparse.csr_array) -> Floats:
    """Return each column's smoothed inverse document frequency."""
    return 1 + np.log((1 + X.shape[0]) / (1 + np.bincount(X.indices, minlength=X.shape[1])))


def tf_idf(X: sparse.csr_array, weights: Floats) -> sparse.csr_array:
    """Weight the square roots of counts, and scale each row to length 1.

    >>> tf_idf(sparse.csr_array([[9, 0, 4]]), np.array([1, 5, 2])).toarray().tolist()
    [[0.6, 0.0, 0.8]]
    """
    rows = X.astype(np.float64)
    rows.data = np.sign(rows.data) * np.sqrt(abs(rows.data)) * weights[rows.indices]
    return normalize(rows)


def denoising_projection(rows: Matrix, components: int, seed: int) -> tuple[Floats, Floats]:
    """Return P and c, such that `rows @ P - c` keeps what several features have in common.

    These are the leading principal components, each shrunk the more, the less its variance stands
    above the Marchenko-Pastur edge, which is the most that independent features give.
    """
    means, variances = column_moments(rows)
    if not variances.any():
        return np.zeros((len(means), 1)), np.zeros(1)
    # Halfway to standardising: common features would hide the rest, and rare ones are noisy.
    scales = (variances + 0.01 * variances.mean()) ** -0.25
    count, width = rows.shape
    solver = "covariance_eigh" if width <= _MOST_FOR_COVARIANCE else "arpack"
    pca = PCA(min(components, count - 1, width - (solver == "arpack")), svd_solver=solver)
    pca.set_params(random_state=seed).fit(rows @ sparse.diags_array(scales))
    edge = (variances * scales**2).mean() * (1 + np.sqrt(width / count)) ** 2
    strengths = (pca.explained_variance_ / (HALF_KEPT_AT * edge)) ** 2
    projection = scales[:, None] * pca.components_.T * (strengths / (1 + strengths))
    return projection, means @ projection
