"""The classifier to use: kernel ridge on three views of the rows, blended and calibrated."""

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import normalize
from tqdm.auto import tqdm

from alr.data.memo import Memo
from alr.data.seeds import RandomState, Seeds
from alr.multilabel.base import Classifier, estimator
from alr.multilabel.copies import first_copies
from alr.multilabel.inputs import Matrix, column_moments
from alr.multilabel.nystrom import KernelFit, fit_kernel_ridge
from alr.multilabel.representation import denoising_projection, inverse_frequencies, tf_idf
from alr.multilabel.stacking import (
    LabelSmoother,
    blend_weights,
    calibrated,
    fit_calibration,
    label_curves,
)
from alr.numerics.arrays import Floats, Ints, Singles
from alr.parameters import choice, integer

#: The kernel's sharpness in each view: the plain rows, the weighted ones and the denoised ones.
SHARPNESS = (1, 1, 2)
_TIE_STEP = 2.0**-22  # a relative difference that single precision always keeps


@estimator
class MultiLabelClassifier(Classifier):
    """The default classifier, which learns from unlabelled rows too and needs no PyTorch.

    It fits kernel ridge regression to three views of the rows: as they are; weighted, by tf-idf
    if they are mostly zero and else by standardising; and denoised, on the principal components of
    all rows. Leave-one-out estimates then choose the penalties, the views' shares, how much each
    label borrows from those that it occurs with, and its curve from scores to probabilities.

    Parameters
    ----------
    centres : int, default=2000
        The most labelled rows that the kernels keep. With more, they are Nyström approximations.
    components : int, default=128
        The most principal components in the denoised view.
    random_state : int, Generator, RandomState or None, default=0
        The seed of the samples that large tables need, such as the centres, and of `tie_breakers_`.
    progress : bool, optional
        Whether to show a progress bar. By default it shows on a terminal.

    Attributes
    ----------
    view_shares_ : ndarray of shape (3,)
        The shares of the plain, the weighted and the denoised view in the blend.
    smoothing_share_ : ndarray of shape ()
        The share of each estimate that comes through the labels' correlations.
    frequencies_ : ndarray of shape (n_labels,)
        Each label's smoothed frequency in the labelled rows.
    centres_ : ndarray or sparse array of shape (n_centres, n_features)
        The rows that were kept, scaled.
    tie_breakers_ : ndarray of shape (n_labels,)
        A factor on each label's scores. It is 1 if some labelled row has the label. The other
        labels would tie, and factors just below 1 put them in a random order, which means nothing.

    Examples
    --------
    >>> X = [[0.0], [0.1], [0.9], [1.0], [0.3], [0.7]]
    >>> Y = [[1, 0], [1, 0], [0, 1], [0, 1], [np.nan, np.nan], [np.nan, np.nan]]
    >>> MultiLabelClassifier().fit(X, Y).predict([[0.2], [0.8]]).tolist()
    [[1, 0], [0, 1]]
    """

    centres: int = integer(2000, least=2)
    components: int = integer(128)
    random_state: RandomState = 0
    progress: bool | None = choice(None, True, False)

    def _learn(self, X: Matrix, Y: Singles, memo: Memo) -> None:
        seeds = Seeds.of(self.random_state)
        if self.sparse_:
            self.feature_weights_ = inverse_frequencies(X)
        else:
            variances = column_moments(X)[1]
            self.feature_weights_ = np.where(variances > 0, variances, 1) ** -0.5
        self.projection_, self.origin_ = denoising_projection(
            self._weighted(X), self.components, seeds.integer("components")
        )
        kept = np.sort(seeds.stream("centres").permutation(len(Y))[: self.centres])
        self.centres_ = X[kept]
        groups = first_copies(X, Y)
        copies = np.bincount(groups)[groups[kept]]
        views = zip(self._views(X[: len(Y)]), SHARPNESS, strict=True)
        hidden = None if self.progress is None else not self.progress
        bar = tqdm(views, "kernels", len(SHARPNESS), disable=hidden)
        fits = [fit_kernel_ridge(rows, Y, kept, sharpness, copies) for rows, sharpness in bar]
        self._stack(fits, Y, kept, groups[kept], copies[:, None], seeds)
        # Ranking metrics put all tied labels last. Not by column, whose order may follow frequency.
        unseen = seeds.stream("ties").permutation(np.flatnonzero(~Y.any(axis=0)))
        self.tie_breakers_ = np.ones(Y.shape[1])
        self.tie_breakers_[unseen] -= _TIE_STEP * np.arange(len(unseen))

    def _stack(
        self,
        fits: list[KernelFit],
        labels: Singles,
        kept: Ints,
        groups: Ints,
        copies: Ints,
        seeds: Seeds,
    ) -> None:
        """Blend, smooth and calibrate. Each centre is left out with its group of `copies` rows."""
        Y, counts, labelled = labels[kept].astype(float), labels.sum(0, np.float64), len(labels)
        others, remaining = counts - copies * Y, labelled - copies  # without the rows left out
        means = others / remaining
        self.view_shares_ = blend_weights([fit.left_out - means for fit in fits], Y - means)
        shares = list(zip(self.view_shares_, fits, strict=True))
        blend = sum(share * fit.left_out for share, fit in shares) - means

        smoother = LabelSmoother(Y)
        smoothed = smoother(blend, groups)
        gain = np.linalg.norm(blend) / max(float(np.linalg.norm(smoothed)), 1e-12)
        own, borrowed = blend_weights([blend, gain * smoothed], Y - means)
        self.smoothing_share_ = np.array(borrowed)

        def smooth(deviations: Floats) -> Floats:  # which is linear, and so goes into the weights
            return own * deviations + borrowed * gain * smoother(deviations)

        intercept = sum(share * fit.intercept for share, fit in shares) - counts / labelled
        self.intercept_ = smooth(intercept[None])[0]
        self.coef_ = np.array([smooth(share * fit.coef) for share, fit in shares])
        self.gammas_ = np.array([fit.gamma for fit in fits])
        self.frequencies_ = (counts + 0.5) / (labelled + 1)
        left_out = (others + 0.5) / (remaining + 1), own * blend + borrowed * gain * smoothed, Y
        shared = fit_calibration(*left_out, seeds.stream("calibration"))
        self.calibration_ = label_curves(*left_out, shared)

    def _probabilities(self, X: Matrix) -> NDArray[np.floating]:
        views = zip(self._views(X), self._views(self.centres_), self.gammas_, strict=True)
        kernels = (rbf_kernel(rows, centres, gamma=gamma) for rows, centres, gamma in views)
        deviations = sum(map(np.matmul, kernels, self.coef_)) + self.intercept_
        return calibrated(self.frequencies_, deviations, self.calibration_) * self.tie_breakers_

    def _views(self, X: Matrix) -> list[Matrix]:
        weighted = self._weighted(X)
        return [X.astype(float), weighted, normalize(weighted @ self.projection_ - self.origin_)]

    def _weighted(self, X: Matrix) -> Matrix:
        return tf_idf(X, self.feature_weights_) if self.sparse_ else X * self.feature_weights_
