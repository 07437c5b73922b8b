"""Draws of a Gaussian process's settings, by Metropolis sampling on the labels' evidence.

A step moves the state in a way that keeps its standard normal prior. The mean and the overall
scale of the labels are integrated out.
"""

from typing import NamedTuple

import numpy as np

from alr.numerics.compiled import Flags, Floats, Ints, compiled
from alr.regressors.gp_prior import (
    COLUMNS,
    LENGTH,
    LOG_ODDS,
    NOISE,
    PLAIN,
    ROUGH,
    ROUGH_ABOVE,
    SMOOTH,
    SPARSITY,
    WHITENED,
    Prior,
    settings,
)
from alr.regressors.gp_targets import Targets

JITTER = 1e-7  # the least noise, as a share of a row's variance

STEPS = 1200
FEW_LABELS = 30  # so few leave the settings in more doubt, and get twice the steps and draws
BLOCK = 128  # more labels than this are judged in independent blocks, at a linear cost


class Draws(NamedTuple):
    """Settings, a row for each draw."""

    sizes: Floats  # the variances of the three kernels and the noise, and the length
    relevances: Floats  # of the columns, summing to 1
    views: Ints
    rough: Flags
    scales: Ints  # of the labels


def effort(labels: int) -> int:
    """The factor on the numbers of steps and draws."""
    return 2 if labels <= FEW_LABELS else 1


def draw(
    prior: Prior, features: Floats, targets: Targets, count: int, random: np.random.Generator
) -> Draws:
    """`features` is indexed by view, whitened or not, labelled row and column."""
    labels, width = features.shape[2:]
    blocks = -(-labels // BLOCK)
    rows = np.arange(labels - labels % blocks).reshape(-1, blocks).T.copy()
    size = rows.shape[1]
    steps = int(np.clip(3e10 / (labels * size * (4 * width + size)), STEPS // 4, STEPS))
    bent = targets.bent(targets.median + targets.spread * targets.deviations)
    states, evidence = _walk(
        prior.means,
        prior.indicators,
        np.ascontiguousarray(features[:, :, rows]),
        np.ascontiguousarray(bent.T[rows]),
        LOG_ODDS[:, : len(bent)] + blocks * (size - 1) * targets.log_slopes(),
        count,
        max(1, 3 * effort(labels) * steps // (4 * count)),
        random,
    )
    drawn = [settings(state, prior.means, prior.indicators) for state in states]
    sizes, relevances, views = map(np.array, zip(*drawn, strict=True))
    scales = np.argmax(evidence + random.gumbel(size=evidence.shape), axis=1)
    return Draws(sizes, relevances, views, states[:, ROUGH] > ROUGH_ABOVE, scales)


@compiled
def _walk(
    means: Floats,
    indicators: Flags,
    features: Floats,
    bent: Floats,
    offsets: Floats,
    count: int,
    stride: int,
    random: np.random.Generator,
) -> tuple[Floats, Floats]:
    """Every `stride`-th state after a warm-up, and each scale's evidence in that state."""
    blocks, size, width = features.shape[2:]
    state, states = np.zeros(COLUMNS + width), np.empty((count, COLUMNS + width))
    evidences, evidence, current = np.empty((count, offsets.shape[1])), offsets[0], -np.inf
    # The products cost as much as the rest of a step, and last until a column's weight changes.
    products = np.empty((2, blocks, 2, size, size))
    kept = 0
    for step in range(-(count * stride) // 3, count * stride):
        proposal, reweighted = state.copy(), current == -np.inf
        first, choices, moves = 0, COLUMNS, 2
        if step % 2:
            first, choices, moves = COLUMNS, width, 1 + int(0.6 * width * random.random() ** 2)
        reach = min(1.0, 2 * random.random())
        for _ in range(moves):
            i = first + int(random.random() * choices)
            proposal[i] = np.sqrt(1 - reach**2) * proposal[i] + reach * random.standard_normal()
            reweighted |= i >= SPARSITY
        sizes, relevances, view = settings(proposal, means, indicators)
        used, found = 1 - kept if reweighted else kept, offsets[view].copy()
        if reweighted:
            _multiply(features[view], relevances, products[used])
        _add_evidence(sizes, proposal[ROUGH] > ROUGH_ABOVE, products[used], bent, found)
        total = found[0]
        for scale in range(1, len(found)):
            total = np.logaddexp(total, found[scale])
        if np.log(random.random()) < total - current:
            state, evidence, current, kept = proposal, found, total, used
        if step >= 0 and step % stride == stride - 1:
            _store(state, states[step // stride])
            _store(evidence, evidences[step // stride])
    return states, evidences


@compiled
def _store(values: Floats, place: Floats) -> None:
    for i in range(len(values)):  # a slice assignment takes seconds to compile
        place[i] = values[i]


@compiled
def _add_evidence(
    sizes: Floats, rough: bool, products: Floats, bent: Floats, evidence: Floats
) -> None:
    """Add the log marginal likelihood of the labels on each scale."""
    blocks, size, scales = bent.shape
    decay = sizes[LENGTH] ** -2
    for block in range(blocks):
        plain, whitened = products[block, 0], products[block, 1]
        # To the right of the covariance stand the labels on each scale, and ones for the mean.
        system = np.ones((size, size + scales + 1))
        for i in range(size):
            for j in range(i, size):
                square = decay * max(plain[i, i] + plain[j, j] - 2 * plain[i, j], 0.0)
                linear = sizes[WHITENED] * whitened[i, j] + sizes[PLAIN] * plain[i, j]
                system[i, j] = linear + sizes[SMOOTH] / (1 + (np.sqrt(square) if rough else square))
            system[i, i] += JITTER * system[i, i] + sizes[NOISE]
            for scale in range(scales):
                system[i, size + scale] = bent[block, i, scale]
        log_root, ones = _eliminate(system), 0.0
        for i in range(size):
            ones += system[i, -1] ** 2
        for scale in range(scales):
            squares, overlap = 0.0, 0.0
            for i in range(size):
                squares += system[i, size + scale] ** 2
                overlap += system[i, size + scale] * system[i, -1]
            misfit = max(squares - overlap**2 / ones, 1e-300)
            evidence[scale] -= log_root + 0.5 * (np.log(ones) + (size - 1) * np.log(misfit))


@compiled
def _multiply(features: Floats, weights: Floats, products: Floats) -> None:
    """The weighted products of each block's rows, plain and whitened."""
    weighted = np.empty(features.shape[2:])
    for block in range(len(products)):
        for form in range(2):
            Z = features[form, block]
            for i in range(len(Z)):
                for j in range(len(weights)):
                    weighted[i, j] = Z[i, j] * weights[j]
            np.dot(weighted, Z.T, products[block, form])


@compiled
def _eliminate(system: Floats) -> float:
    """Turn [K, B] into [R, solve(R', B)], where R'R = K, and return log det R.

    It goes along rows, four at a time, so that it vectorises without reordering any sum.
    """
    log_root, end = 0.0, np.uint64(system.shape[1])
    for i in range(len(system)):
        line, start = system[i], np.uint64(i)  # unsigned, to need no check for negative indices
        for k in range(0, i - 3, 4):
            a, b, c, d = system[k], system[k + 1], system[k + 2], system[k + 3]
            p, q, r, s = a[i], b[i], c[i], d[i]
            for j in range(start, end):
                line[j] -= p * a[j] + q * b[j] + r * c[j] + s * d[j]
        for k in range(i - i % 4, i):
            a, p = system[k], system[k, i]
            for j in range(start, end):
                line[j] -= p * a[j]
        shrink = 1 / np.sqrt(line[i])
        log_root -= np.log(shrink)
        for j in range(start, end):
            line[j] *= shrink
    return log_root
