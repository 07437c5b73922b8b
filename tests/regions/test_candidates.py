"""Tables of candidates, against brute force and exact arithmetic."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import beta, kstest, qmc

import alr
from alr.regions import lattice
from alr.regions.region import read_region
from alr.regions.vertices import find_vertices

LOW = [0.1, 0.05, 0.2, 0.01, 0.3, 0.02, 0.1, 0.003]
HIGH = [0.15, 0.08, 0.3, 0.02, 0.4, 0.05, 0.12, 0.007]


def exact(table):
    """Each cell as the decimal that it prints as."""
    assert not table.duplicated().any()
    return table.map(lambda value: Fraction(str(value)))


def as_set(rows):
    return set(map(tuple, np.asarray(rows, float).round(7).tolist()))


def brute_force_vertices(G, h):
    """Solve every choice of as many of G x <= h as there are factors."""
    chosen = np.array(list(combinations(range(len(G)), G.shape[1])))
    chosen = chosen[np.abs(np.linalg.det(G[chosen])) > 1e-9]
    points = np.linalg.solve(G[chosen], h[chosen][..., None])[..., 0]
    return as_set(points[(points @ G.T <= h + 1e-9).all(axis=1)])


def random_constraints(rng, names, top):
    A = rng.integers(-3, 4, (rng.integers(1, 4), len(names)))
    A[:, 0] += ~A.any(axis=1)
    b = A @ rng.integers(0, top + 1, len(names)) + rng.integers(-1, 3, len(A))
    signs = rng.choice(["<=", "="], len(A), p=[0.7, 0.3])
    sums = (" + ".join(f"{w}*{name}" for w, name in zip(row, names, strict=True)) for row in A)
    where = [f"{left} {sign} {right}" for left, sign, right in zip(sums, signs, b, strict=True)]
    return where, np.r_[A, -A[signs == "="]], np.r_[b, -b[signs == "="]]


@pytest.mark.parametrize("seed", range(20))
def test_vertices_against_brute_force(seed):
    rng = np.random.default_rng(seed)
    names = list("abcde")[: rng.integers(2, 6)]
    where, A, b = random_constraints(rng, names, 2)
    found, are_all = find_vertices(read_region([(x, "0..2") for x in names], where=where), rng)
    box = np.eye(len(names))
    G, h = np.r_[A, box, -box], np.r_[b, 2 * box.diagonal(), 0 * box.diagonal()]
    assert are_all
    assert as_set(found) == brute_force_vertices(G, h)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("can_list", [True, False])
def test_grids_and_samples_against_brute_force(seed, can_list, monkeypatch):
    rng = np.random.default_rng(seed)
    where, A, b = random_constraints(rng, "abcd", 6)
    factors = {"a": (0, 6), "b": (0, 6), "c": (1, 6), "d": [0, 1, 4, 6]}
    options = {"where": where, "step": {"a": 1, "b": 0.5, "c": 2}}
    grid = np.array(list(product(range(7), np.arange(13) / 2, [1, 3, 5], factors["d"])))
    expected = as_set(grid[(grid @ A.T <= b).all(axis=1)])
    if not can_list:
        monkeypatch.setattr(lattice.Lattice, "all_points", lambda *_: None)
    if not expected:
        with pytest.raises(alr.InputError, match="No row can meet the constraint"):
            alr.candidates(factors, **options)
        return
    with pytest.warns(UserWarning, match="gave only|No row has"):
        found = alr.candidates(factors, n=2000, **options)
    assert len(found) == len(expected)
    assert as_set(found) == expected


def test_a_small_grid_is_whole():
    found = alr.candidates({"temp": (60, 120), "time": [5, 10, 20], "c": ["Pd", "Cu"]}, target="y")
    assert found.pop("y").isna().all()
    rows = product(range(60, 121, 5), [5, 10, 20], ["Pd", "Cu"])
    assert list(found.itertuples(index=False)) == list(rows)


def test_a_tight_mixture_of_eight_has_all_its_extreme_vertices():
    factors = dict(zip("abcdefgh", zip(LOW, HIGH, strict=True), strict=True))
    found = alr.candidates(factors, mixture=list(factors), n=600)
    assert len(found) == 600
    assert (exact(found).sum(axis=1) == 1).all()
    assert ((found >= LOW) & (found <= HIGH) & (found == found.round(3))).all(axis=None)
    vertices = set()
    for ends, j in product(product(*factors.values()), range(8)):
        if LOW[j] - 1e-9 <= (rest := 1 - sum(ends) + ends[j]) <= HIGH[j] + 1e-9:
            vertices |= as_set([[*ends[:j], rest, *ends[j + 1 :]]])
    assert len(vertices) > 100
    assert vertices <= as_set(found)


def test_the_corners_of_a_constraint_at_each_level_and_category():
    factors = {"temp": (60, 120), "time": [5, 10, 20], "c": ["Pd", "Cu"]}
    found = alr.candidates(factors, where="temp + 4*time <= 147", n=10)
    corners = [(60, 5), (120, 5), (107, 10), (67, 20), (60, 20)]
    assert set(found.itertuples(index=False)) == {(*x, c) for x in corners for c in ("Pd", "Cu")}


def test_a_corner_that_is_no_round_number_is_rounded_inwards():
    found = alr.candidates(
        dict.fromkeys("ab", (0, 1)), where="3a + 7b <= 1", step={"a,b": 0.01}, n=3
    )
    assert as_set(found) == {(0, 0), (0.33, 0), (0, 0.14)}


def test_a_price_that_must_be_met_exactly():
    prices = [Fraction(x) for x in ("1.37", "2.91", "0.55", "4.2", "3.05", "1.99", "7.13")]
    where = " + ".join(f"{float(price)}*{x}" for price, x in zip(prices, "abcdefg", strict=True))
    found = exact(alr.candidates(mixture=list("abcdefg"), where=f"{where} = 2.1", n=300))
    assert len(found) == 300
    assert (found >= 0).all(axis=None)
    assert set(found.sum(axis=1)) == {1}
    assert set(found.to_numpy() @ prices) == {Fraction("2.1")}


def test_a_thin_slab_is_filled_along_and_across():
    where = "0.4999 <= a + b - c + d - e <= 0.5001"
    found = alr.candidates(dict.fromkeys("abcde", (0, 1)), where=where, n=500)
    sums = set(exact(found).to_numpy() @ [1, 1, -1, 1, -1])
    assert (min(sums), max(sums)) == (Fraction("0.4999"), Fraction("0.5001"))
    assert all(np.histogram(found[x], 5, (0, 1))[0].min() > 50 for x in found)


def test_several_mixtures_with_levels_and_a_strict_constraint():
    factors = {"a": [0, 0.01, 0.05, 0.5], "x": (0.25, 0.6)}
    mixtures = [list("abcdef"), list("xyz")]
    found = exact(alr.candidates(factors, mixture=mixtures, where="b < y", n=800))
    assert all(set(found[names].sum(axis=1)) == {1} for names in mixtures)
    assert (found.b < found.y).all()
    assert sorted(map(float, set(found.a))) == factors["a"]


def test_a_listed_level_gets_its_share_of_the_region():
    levels = np.array([0, 0.01, 0.05, 0.3])
    found = alr.candidates({"a": levels}, mixture=list("abcdef"), n=2000)
    volumes = (1 - levels) ** 4
    shares = found.a.value_counts(normalize=True).sort_index()
    assert shares.tolist() == pytest.approx(volumes / volumes.sum(), abs=0.02)


def test_a_sample_of_a_simplex_is_uniform():
    names = list("abcdefghijkl")
    found = alr.candidates(mixture=names, step=dict.fromkeys(names, 0.0001), n=2000)
    assert as_set(np.eye(12)) <= as_set(found)
    assert max(kstest(found[x], beta(1, 11).cdf).statistic for x in names) < 0.04


def test_a_sample_is_more_even_than_random_ones():
    rng, step = np.random.default_rng(0), {"a,b,c": 0.001}
    box = alr.candidates(dict.fromkeys("abc", (0, 1)), step=step, n=264).to_numpy()
    box = box[(box % 1).any(axis=1)]
    assert qmc.discrepancy(box) < min(qmc.discrepancy(rng.random((256, 3))) for _ in range(20))
    probes = rng.dirichlet([1, 1, 1], 4000)
    samples = [
        alr.candidates(mixture="a,b,c", step=step, n=259),
        *rng.dirichlet([1] * 3, (10, 259)),
    ]
    ours, *others = (np.mean(cdist(probes, sample).min(axis=1) ** 2) for sample in samples)
    assert ours < min(others)


@pytest.mark.parametrize("n", [1, 3, 65, 66, 67, 500])
def test_n_rows_whatever_the_size_of_the_first_grid(n):
    assert len(exact(alr.candidates(mixture="a,b,c", n=n))) == n


def test_more_corners_than_rows_leave_half_for_the_inside():
    found = alr.candidates({f"x{j}": (0, 1) for j in range(70)}, n=100)
    assert found.isin([0, 1]).all(axis=1).sum() == 50


def test_corners_on_a_sparse_lattice_stay_near_the_vertices():
    prices = np.array([1.37, 2.91, 0.55, 4.2, 3.05, 1.99, 7.13])
    where = " + ".join(f"{price}*{x}" for price, x in zip(prices, "abcdefg", strict=True))
    found = alr.candidates(mixture=list("abcdefg"), where=f"{where} = 2.1", n=12)
    sums = np.array([prices, np.ones(7)])
    G, h = np.r_[-np.eye(7), sums, -sums], np.r_[np.zeros(7), 2.1, 1, -2.1, -1]
    assert cdist(list(brute_force_vertices(G, h)), found, "chebyshev").min(axis=1).max() < 0.02


@pytest.mark.filterwarnings("error")
def test_a_frame_keeps_its_labels_and_goes_straight_into_fit():
    factors = {"lot": ["007", "1e3", "=x"], "dose": "5 mg,10 mg", "temp": (60, 120)}
    X = alr.candidates(factors, target="y")
    y = X.pop("y").mask(X.index % 7 == 0, X.temp)
    assert X.lot.unique().tolist() == factors["lot"]
    features = alr.fit(X, y, "ridge").encoder_.features
    assert [set(feature.levels) for feature in features] == [set(factors["lot"]), set(), set()]


def test_the_seed_decides():
    a, b, c = (alr.candidates(mixture=list("abcdefgh"), n=50, random_state=s) for s in (1, 1, 2))
    assert a.equals(b)
    assert not a.equals(c)


@pytest.mark.parametrize(
    ("culprit", "message"),
    [
        ("a+b>=1.2", r"meet the constraint 'a\+b>=1.2' together with the mixture a, b, c, given"),
        ("a>1", "meet the constraint 'a>1' once it is rounded"),
        ("3*a=1", r"meet the constraint '3\*a=1' once it is rounded"),
        ("c>=2", "meet the constraint 'c>=2', given c=0..1"),
    ],
)
def test_an_empty_region_names_only_the_constraints_at_fault(culprit, message):
    with pytest.raises(alr.InputError, match=message):
        alr.candidates(mixture="a,b,c", where=["b<=0.9", culprit, "b+c>=0"])


def test_a_level_that_the_constraints_rule_out_is_named():
    with pytest.warns(UserWarning, match="No row has time = 20"):
        alr.candidates({"temp": (60, 120), "time": [5, 10, 20]}, where="temp + 4*time <= 130")


def test_a_target_may_have_any_name():
    table = alr.candidates({"a": [1, 2]}, target="self")
    assert list(table) == ["a", "self"] and table["self"].isna().all()
