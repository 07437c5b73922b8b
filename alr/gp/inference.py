"""Draws of the hyperparameters from their posterior, by a Metropolis chain.

The chain's state is a vector of latent variables with a standard normal prior: one for each
hyperparameter, one for the input transform, and one for the relevance of each column and of each
category. The proposals keep that prior, so only the likelihood decides on them. Warps are summed
over, and drawn last.
A censored label adds a uniform variable, the quantile at which its value is imputed.

Cotter, Roberts, Stuart and White, "MCMC methods for functions", 2013, call such proposals
preconditioned Crank-Nicolson.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from alr.data.censoring import FEWEST_EXACT
from alr.data.replicates import conditions
from alr.gp.augmentation import Censoring, accept_quantiles, propose_quantiles
from alr.gp.distributions import Link, Normal, apply_links
from alr.gp.kernels import Rows
from alr.gp.likelihood import add_log_likelihoods, weighted_products
from alr.gp.prior import DETECTION_LOG_ODDS, HYPERPARAMETERS, LEVEL_CORRELATION, Hyperprior
from alr.gp.space import FORMS, TRANSFORMS, InputSpace
from alr.gp.warps import Warp, candidate_warps
from alr.numerics.compiled import Flags, Floats, Ints, compiled

FEW_LABELS = 30  # so few leave the hyperparameters in more doubt, and get twice the steps and draws
BLOCK = 128  # more labels than this are judged in independent blocks, at a linear cost
MOST_WORK = 3e10  # multiplications; a larger problem gets down to a quarter of the steps
MOST_RELEVANCES = 120_000  # in all draws together, so thousands of columns get fewer draws
FEWEST_WIDE_DRAWS = 16  # however many columns there are
DRAW = np.dtype([(name, np.float64) for name in (*HYPERPARAMETERS, "transform")])


class Draws(NamedTuple):
    """A sample from the posterior, with an entry for each draw."""

    hyperparameters: np.ndarray  # of type `DRAW`
    relevances: Floats  # of the columns, summing to 1
    warps: Warp


class _Target(NamedTuple):
    """The distribution that the chain samples, as plain arrays."""

    locations: Floats  # these three are the terms of each field of `DRAW`
    scales: Floats
    links: Ints
    free: Ints  # the fields that are not fixed
    indicators: Flags
    categories: Ints  # for each column, from 0, or -1 if it is no level of one
    forms: Floats  # by transform, form, block, row and column
    labels: Floats  # by block, row and warp
    log_weights: Floats  # by transform and warp: the prior odds, and the warp's Jacobian


def sample_posterior(
    prior: Hyperprior,
    space: InputSpace,
    rows: Sequence[Rows],
    y: Floats,
    sides: Ints,
    steps: int,
    random: np.random.Generator,
) -> Draws:
    """Run the chain for the labels `y`, whose `rows` are given under each of the transforms."""
    names, warps = candidate_warps(y, rows[0]["transformed"][:, space.indicators])
    blocks = _blocks(sides, random)
    size, width = blocks.shape[1], len(space.indicators)
    degrees_of_freedom = np.count_nonzero(sides[blocks] == 0) - len(blocks)

    if conditions(rows[0]["transformed"]).max() + 1 == len(y):
        prior = replace(prior, lack_of_fit=Normal(0.0, 0.0))
    terms = [
        getattr(prior, name).terms(space.log_width, space.redundancy) for name in HYPERPARAMETERS
    ]
    locations, scales, links = np.array(
        [*terms, (0, len(TRANSFORMS), Link.DISCRETE)], float
    ).T.copy()
    log_odds = np.array([[prior.log_odds[kind][name] for name in names] for kind in TRANSFORMS])
    if "shifted_log" in names and np.any((sides < 0) & (y > 0)):
        log_odds = log_odds + DETECTION_LOG_ODDS * np.equal(names, "shifted_log")
    target = _Target(
        locations,
        scales,
        links.astype(np.int64),
        np.flatnonzero(scales),
        space.indicators,
        _categories(space.sources),
        np.array([[forms[name][blocks] for name in FORMS] for forms in rows]),
        np.ascontiguousarray(warps(y).T[blocks]),
        log_odds + degrees_of_freedom * warps.log_jacobian(y[sides == 0]),
    )

    effort = 2 if len(y) <= FEW_LABELS else 1
    # More labels leave less doubt about the hyperparameters, and make each draw dearer.
    count = effort * int(np.clip(steps // len(y), 2, 60))
    count = min(count, max(MOST_RELEVANCES // width, FEWEST_WIDE_DRAWS))
    steps = int(np.clip(MOST_WORK / (len(y) * size * (4 * width + size)), steps // 4, steps))
    thinning = max(1, 3 * effort * steps // (4 * count))
    draws = np.zeros(count + 1, DRAW)
    values = draws.view(np.float64).reshape(len(draws), -1)
    # Numba compiles the chain apart for None, so that it pays nothing for what it does not use.
    censoring = Censoring.of(sides[blocks]) if sides.any() else None
    relevances, log_densities = _run_chain(target, censoring, draws, values, thinning, random)
    chosen = np.argmax(log_densities + random.gumbel(size=log_densities.shape), axis=1)
    return Draws(draws[:-1], relevances, warps[chosen])


def _categories(sources: Ints) -> Ints:
    has_levels = np.bincount(sources) > 1
    return np.where(has_levels, np.cumsum(has_levels) - 1, -1)[sources]


def _blocks(sides: Ints, random: np.random.Generator) -> Ints:
    """Deal the labels into equal blocks, in each of which enough exact ones come first."""
    count = -(-len(sides) // BLOCK)
    size = len(sides) // count
    # Shuffled, or a column that cycles through its values could be constant within each block.
    order = random.permutation(len(sides)) if count > 1 else np.arange(len(sides))
    if not sides.any():
        return order[: count * size].reshape(count, size)
    count = min(count, int(np.sum(sides == 0)) // FEWEST_EXACT)
    order = order[np.argsort(sides[order] != 0, kind="stable")]
    return order[: count * size].reshape(size, count).T.copy()


@compiled
def _run_chain(
    target: _Target,
    censoring: Censoring | None,
    draws: np.ndarray,
    values: Floats,
    thinning: int,
    random: np.random.Generator,
) -> tuple[Floats, Floats]:
    """Fill `draws`, and return their relevances and their log densities under each warp.

    `values` is the same memory as a matrix, so that it can be written by position and read by name.
    The last entry is no draw, but holds each proposal in turn.
    """
    count, n_fields = len(draws) - 1, values.shape[1]
    n_forms, n_blocks, size, width = target.forms.shape[1:]
    relevances, proposed_relevances = np.empty((count, width)), np.empty(width)
    log_densities = np.empty((count, target.labels.shape[2]))
    state = np.zeros(n_fields + width + target.categories.max() + 1)
    by_warp, log_density = target.log_weights[0], -np.inf
    # The products cost as much as the rest of a step. So one slot keeps the state's, which last
    # until a proposal changes a column's latent variable or anything in their key.
    products = np.empty((2, n_blocks, n_forms, size, size))
    slot, key = 0, (np.nan, np.nan, np.nan)
    for step in range(-(count * thinning) // 3, count * thinning):
        of_columns, draw = step % 2 == 1, draws[count]
        proposal = _propose(state, target.free, n_fields, of_columns, random)
        if censoring is not None:
            propose_quantiles(censoring, random)
        _decode(target, proposal, draw, values[count], proposed_relevances)
        transform = int(draw["transform"])
        new_slot, new_key = slot, (draw["transform"], draw["sparsity"], draw["indicator_shift"])
        forms, new_by_warp = target.forms[transform], target.log_weights[transform].copy()
        if of_columns or new_key != key:
            new_slot = 1 - slot
            weighted_products(forms, proposed_relevances, products[new_slot])
        add_log_likelihoods(
            draw,
            proposed_relevances,
            forms,
            products[new_slot],
            target.labels,
            new_by_warp,
            censoring,
        )
        new_log_density = new_by_warp[0]
        for warp in range(1, len(by_warp)):
            new_log_density = np.logaddexp(new_log_density, new_by_warp[warp])
        if np.log(random.random()) < new_log_density - log_density:
            state, by_warp, log_density = proposal, new_by_warp, new_log_density
            slot, key = new_slot, new_key
            if censoring is not None:
                accept_quantiles(censoring)
        if step >= 0 and step % thinning == thinning - 1:
            at = step // thinning
            _decode(target, state, draws[at], values[at], relevances[at])
            for warp in range(len(by_warp)):  # a slice assignment takes seconds to compile
                log_densities[at, warp] = by_warp[warp]
    return relevances, log_densities


@compiled
def _propose(
    state: Floats, free: Ints, n_fields: int, of_columns: bool, random: np.random.Generator
) -> Floats:
    """Move two of the `free` hyperparameters, or else the relevances of some columns."""
    proposal, choices, moves = state.copy(), len(free), 2
    if of_columns:
        choices = len(state) - n_fields
        moves = 1 + int(0.6 * choices * random.random() ** 2)
    step_size = min(1.0, 2 * random.random())
    for _ in range(moves):
        choice = int(random.random() * choices)
        i = n_fields + choice if of_columns else free[choice]
        proposal[i] = np.sqrt(1 - step_size**2) * proposal[i] + step_size * random.standard_normal()
    return proposal


@compiled
def _decode(
    target: _Target, state: Floats, draw: np.void, values: Floats, relevances: Floats
) -> None:
    """Fill `values`, which is a view of `draw`, and `relevances` with what a state stands for."""
    apply_links(state, target.locations, target.scales, target.links, values)
    total = 0.0
    for j in range(len(relevances)):
        latent, shift = state[len(values) + j], draw["indicator_shift"] * target.indicators[j]
        if target.categories[j] >= 0:
            shared = state[len(values) + len(relevances) + target.categories[j]]
            latent = np.sqrt(1 - LEVEL_CORRELATION) * latent + np.sqrt(LEVEL_CORRELATION) * shared
        relevances[j] = np.exp(abs(draw["sparsity"]) * latent + shift)
        total += relevances[j]
    for j in range(len(relevances)):
        relevances[j] /= total
