"""Each recipe, learner and check of the audit catches a toy topic that is made to leak."""

from fractions import Fraction

import pytest

from ladr_axler.answers import BOOL, INT, MATRIX, MULTISET, POLYNOMIAL, RATIONAL, VECTOR, VECTORS
from ladr_axler.audit import report
from ladr_axler.audit.trial import run_trial
from ladr_axler.exact import (
    Matrix,
    Multiset,
    Polynomial,
    Vector,
    characteristic_polynomial,
    independent,
    minimal_polynomial,
    null_space,
)
from ladr_axler.givens.given import Given
from ladr_axler.tasks import minting
from ladr_axler.tasks.split import split_of
from ladr_axler.theory.inner_products import is_positive
from ladr_axler.theory.polynomials import companion


@pytest.fixture
def audit(toy):
    """The findings on a toy topic."""

    def findings(kind, draw, answer, *, levels=(3,), count=100, **members):
        toy(kind, draw, answer, **members)
        return "\n".join(report.failures([run_trial("toy", k, 1, count) for k in levels]))

    return findings


def invertible(rng, n):
    while not (P := rng.matrix(n, n, 3)).is_invertible():
        pass
    return P


def similar(rng, *forms):
    P = invertible(rng, forms[0].order)
    return tuple(P @ A @ P.inverse() for A in forms)


def sheared(rng, A, count):
    for _ in range(count):
        u, v = (Vector.unit(A.order, k) for k in rng.sample(range(A.order), 2))
        E = Matrix.outer(u, v).minus(-1)
        A = E @ A @ E.inverse()
    return A


def shift(n):
    return companion(Polynomial.monomial(n))


def two_valued(rng):
    λ, μ = (a * a for a in rng.sample(range(1, 30), 2))
    return similar(rng, Matrix.diagonal([λ, λ, μ, μ]))


def spectrum(T):
    return characteristic_polynomial(T).zeros()


def root(T):
    λ, *_, μ = spectrum(T)
    a, b = round(λ**0.5), round(μ**0.5)
    return T.minus(λ) * Fraction(b, μ - λ) + T.minus(μ) * Fraction(a, λ - μ)


def eigenbasis(T):
    return tuple(v for λ in sorted(set(spectrum(T))) for v in null_space(T.minus(λ)).basis)


def rank_survives_reduction(rng):
    return (sheared(rng, Matrix.diagonal([k < rng.integer(1, 5) for k in range(5)]), 14),)


def odd_step(rng):
    rows = [[*row, sum(row)] for row in rng.matrix(4, 3, 9).numerators]
    rows[0][0] += rng.chance()
    return (Matrix(rows),)


def planted_in_a_plain_hyperplane(rng):
    rows = [Vector([*row, sum(row)]) for row in invertible(rng, 4).numerators]
    w = rows[0] + Vector.unit(5, 0) * rng.nonzero(9)
    return tuple(rows), rng.vector(5, 99), w


def positive_or_plainly_not(rng):
    A = invertible(rng, 4)
    return (A.transpose() @ A - Matrix.diagonal([99 * rng.chance(), 0, 0, 0]),)


def symmetric_or_plainly_not(rng):
    A = rng.matrix(5, 5, 20)
    return (
        A + A.transpose() + Matrix.outer(Vector.unit(5, 0), Vector.unit(5, 2)) * 6 * rng.chance(),
    )


def derogatory(rng):
    zeros = rng.distinct(3, 40)
    return Polynomial.from_zeros(zeros), Polynomial.from_zeros([*zeros, zeros[0]]), 0


def small_null_vector(rng):
    v, A = rng.dense_vector(6, 1), rng.matrix(6, 6, 9)
    return (A * 6 - Matrix.outer(A @ v, v),)


def on_one_line(self, v):
    return bool(v) and Matrix([v, self.solution]).rank() == 1


LEAKS = {
    "work modulo 2": (INT, rank_survives_reduction, Matrix.rank),
    "work modulo 3": (INT, rank_survives_reduction, Matrix.rank),
    "a rule on": (BOOL, odd_step, Matrix.is_invertible),
    "solve on the first 2 coordinates": (
        BOOL,
        positive_or_plainly_not,
        lambda T: is_positive(T, Matrix.identity(T.order)),
    ),
    "check only the first row of": (BOOL, symmetric_or_plainly_not, Matrix.is_symmetric),
    "try small functionals": (
        RATIONAL,
        planted_in_a_plain_hyperplane,
        lambda rows, v, w: -Matrix.from_columns([*rows, w]).solve(v)[4],
    ),
    "try vectors of 0s and ±1s": (VECTOR, small_null_vector, lambda T: null_space(T).basis[0]),
    "unscramble by near-twin rows": (
        POLYNOMIAL,
        lambda rng: (sheared(rng, Matrix.diagonal(rng.distinct(6, 20)), 12),),
        characteristic_polynomial,
    ),
    "assume two eigenvalues: list them": (MULTISET, two_valued, spectrum),
    "assume two eigenvalues: interpolate the square root": (MATRIX, two_valued, root),
    "assume two eigenvalues: as many factors": (POLYNOMIAL, two_valued, minimal_polynomial),
    "the minimal polynomial of the first basis vector": (
        POLYNOMIAL,
        two_valued,
        minimal_polynomial,
    ),
    "a formula for the usual eigenvalues": (
        VECTOR,
        lambda rng: (
            *similar(rng, Matrix.diagonal(rng.distinct(3, 2))),
            rng.vector(3, 9),
            rng.integer(9, 20),
        ),
        lambda T, v, k: T**k @ v,
    ),
    "one formula in v, Tv": (
        VECTOR,
        lambda rng: (*similar(rng, Matrix.diagonal([1, 2, 3])), rng.vector(3, 9)),
        Matrix.solve,
    ),
    "the fixed power T^3": (MATRIX, lambda rng: similar(rng, shift(4)), lambda T: T**3),
    "the first column of T⁻¹": (
        VECTOR,
        lambda rng: (invertible(rng, 3),),
        lambda T: T.solve(Vector.unit(3, 0)),
    ),
    "and a scalar block": (
        MATRIX,
        derogatory,
        lambda m, p, _: Matrix.block_diagonal(companion(m), companion(p // m)),
    ),
}


@pytest.mark.parametrize("finding", LEAKS)
def test_a_shortcut_fails_the_audit(finding, audit):
    assert finding in audit(*LEAKS[finding])


def test_one_orbit_finds_the_only_eigenvector(audit):
    def draw(rng):
        return similar(rng, shift(4).minus(rng.nonzero(9)))

    found = audit(VECTOR, draw, lambda T: eigenbasis(T)[0], accepts=on_one_line)
    assert "subtract tr/n and iterate the first basis vector earns" in found


def test_columns_are_an_eigenbasis_where_there_are_two_eigenvalues(audit):
    def accepts(self, basis):
        return independent(basis) and self.objects[0].in_basis(basis).is_diagonal()

    assert "copy columns earns" in audit(VECTORS, two_valued, eigenbasis, accepts=accepts)


@pytest.mark.parametrize(
    "topic",
    [
        (MULTISET, lambda rng: similar(rng, Matrix.diagonal(rng.distinct(2, 99))), spectrum),
        (POLYNOMIAL, lambda rng: (rng.matrix(4, 4, 9),), minimal_polynomial),
        (VECTOR, lambda rng: (rng.matrix(3, 3, 9), rng.vector(3, 9)), Matrix.__matmul__),
    ],
    ids=["two traces in the plane", "a cyclic vector", "Tv itself"],
)
def test_a_sound_route_is_no_shortcut(topic, audit):
    assert not audit(*topic)


def test_recipes_are_allowed_at_the_first_levels(audit):
    assert "assume two" not in audit(MULTISET, two_valued, spectrum, levels=[2])


@pytest.mark.parametrize(
    "draw, answer, finding",
    [
        (
            lambda rng: (Polynomial.from_zeros(rng.distinct(2, 6)) * rng.nonzero(9), 0),
            lambda p, _: p.zeros(),
            "the answer of a train task that looks the same",
        ),
        (
            lambda rng: (rng.vector(3, 5), 0),
            lambda v, _: Multiset([v[0] * 99 + v[1] * 11 + v[2]]),
            "a twin in train",
        ),
    ],
)
def test_twins_across_the_splits_fail_the_audit(draw, answer, finding, audit, monkeypatch):
    assert finding not in audit(MULTISET, draw, answer, levels=[2], count=200)
    monkeypatch.setattr(minting, "sieve", lambda split: lambda p: split_of(p) == split)
    del Given.tagged["toy"]
    assert finding in audit(MULTISET, draw, answer, levels=[2], count=200)


@pytest.mark.parametrize("bound, fails", [(50, False), (60, True)])
def test_level_1_has_small_numbers(bound, fails, audit):
    found = audit(RATIONAL, lambda rng: (rng.matrix(2, 2, bound),), Matrix.determinant, levels=[1])
    assert ("a number over 50" in found) == fails


def test_a_pool_that_runs_dry_is_audited_on_what_it_has(audit):
    found = audit(RATIONAL, lambda rng: (rng.integer(1, 40),), lambda a: a, levels=[1], count=800)
    assert "copy objects[0] earns" in found


@pytest.mark.parametrize(
    "depth, fails", [(lambda self: 3, True), (lambda self: self.objects[0], False)]
)
def test_a_reasoning_topic_grows_by_depth(depth, fails, audit):
    def plant(cls, rng, level):
        return cls((int(level), str(a := rng.integer(1, 10**9)), a % 97)), a

    members = {"reasoning": True, "depth": depth, "plant": classmethod(plant)}
    found = audit(RATIONAL, None, lambda _, a, __: int(a), levels=[1, 9], count=20, **members)
    assert ("the work does not grow" in found) == fails


@pytest.mark.parametrize(
    "depths, fails",
    [([1, 1, 2, 2, 9, 5, 5, 5, 6, 9], False), ([1, 1, 9, 9, 9, 5, 5, 5, 6, 9], True)],
)
def test_a_band_is_judged_whole_whichever_of_its_levels_are_audited(depths, fails, audit):
    def plant(cls, rng, level):
        return cls((depths[level - 1], str(a := rng.integer(1, 10**9)), a % 97)), a

    members = {"reasoning": True, "depth": lambda p: p.objects[0], "plant": classmethod(plant)}
    found = audit(RATIONAL, None, lambda _, a, __: int(a), levels=[1, 5, 9], count=20, **members)
    assert ("the work does not grow" in found) == fails
