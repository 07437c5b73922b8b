"""A picture of the pool and the choice."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from alr.api.choice import fully_measured
from alr.data.scaling import Scaling
from alr.errors import InputError
from alr.numerics.arrays import Floats, Ints
from alr.tables.frames import read_frame

_MOST_DOTS = 5_000
_MOST_CAPTIONS = 40


def plot_choice(X: Any, rows: ArrayLike, y: ArrayLike | None = None) -> Figure:
    """Draw the rows of `X`, with the labelled and the chosen ones marked.

    With more than two features, the axes are the two directions in which the rows differ most.

    Parameters
    ----------
    X : data frame or array-like of shape (n_rows, n_columns)
        The features, as for `select`. At most 5,000 of the rows are drawn.
    rows : array-like of int, of shape (n_chosen,)
        The positions of the chosen rows.
    y : array-like of shape (n_rows,) or (n_rows, n_targets), optional
        The labels, with NaN where a row has none. A row counts as measured if it has them all.

    Returns
    -------
    matplotlib.figure.Figure
        A figure that is not yet saved or shown.

    Examples
    --------
    >>> import alr
    >>> X = np.random.default_rng(0).normal(size=(50, 4))
    >>> figure = alr.plot_choice(X, alr.select(X, 5, sampler="gsx"))
    >>> figure.savefig(getfixture("tmp_path") / "choice.png")
    """
    encoded = read_frame(X, y)
    given, count = np.asarray(rows), len(encoded.X)
    if given.ndim != 1 or given.dtype == bool or not np.isin(given, np.arange(count)).all():
        raise InputError(f"rows must be positions in X, from 0 to {count - 1}.")
    chosen, labelled = given.astype(np.int64), np.flatnonzero(fully_measured(encoded.targets))
    return draw_choice(encoded.X, encoded.names, chosen, labelled, captions=chosen)


def draw_choice(
    X: Floats, names: Sequence[str], chosen: Ints, labelled: Ints, captions: Ints
) -> Figure:
    """`plot_choice` for encoded, unscaled features, with a number beside each chosen row."""
    sample = np.random.default_rng(0).permutation(len(X))[:_MOST_DOTS]
    (pool, known, new), titles = _projected([X[sample], X[labelled[:_MOST_DOTS]], X[chosen]], names)
    figure = Figure(figsize=(7, 5), dpi=150, layout="constrained")
    axes = figure.subplots()
    shown = f"{len(X):,}" if len(X) == len(sample) else f"{len(sample):,} of {len(X):,}"
    axes.scatter(pool[:, 0], pool[:, 1], s=10, c="#bdbdbd", linewidths=0, label=f"rows ({shown})")
    if len(known):
        label = f"measured ({len(labelled):,})"
        axes.scatter(known[:, 0], known[:, 1], s=30, c="#0072b2", marker="s", label=label)
    label = f"chosen ({len(new):,})"
    axes.scatter(new[:, 0], new[:, 1], s=60, c="#d55e00", edgecolors="white", label=label)
    if len(new) <= _MOST_CAPTIONS:
        for caption, point in zip(captions, new, strict=True):
            axes.annotate(str(caption), point, (4, 4), textcoords="offset points", fontsize=8)
    axes.set_xlabel(titles[0], parse_math=False)
    axes.set_ylabel(titles[1], parse_math=False)
    if not titles[1]:
        axes.set_yticks([])
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def _projected(groups: list[Floats], names: Sequence[str]) -> tuple[list[Floats], list[str]]:
    """Each group's points in the plane that suits the first group, and the axes' titles."""
    scaling = Scaling.of(groups[0])
    if len(names) <= 2:
        filled = [np.where(np.isnan(group), scaling.mean, group) for group in groups]
        return [np.pad(group, ((0, 0), (0, 2 - len(names)))) for group in filled], [*names, ""]
    from sklearn.utils.extmath import randomized_svd

    scaled = [scaling.apply(group) for group in groups]
    _, lengths, axes = randomized_svd(np.pad(scaled[0], ((0, 1), (0, 0))), 2, random_state=0)
    shares = lengths**2 / max(np.sum(scaled[0] ** 2), 1e-300)
    titles = [
        f"Component {index + 1} ({share:.0%}), led by {names[np.abs(axis).argmax()][:30]}"
        for index, (axis, share) in enumerate(zip(axes, shares, strict=True))
    ]
    return [group @ axes.T for group in scaled], titles
