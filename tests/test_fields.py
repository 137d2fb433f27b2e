"""A topic may have problems over ℝ and over ℂ. Prompts, verdicts and the audit follow the field."""

from dataclasses import replace

import pytest

from ladr_axler import explain, grade
from ladr_axler.answers import BOOL, INT, MATRIX, MULTISET, POLYNOMIAL, RATIONAL, VECTOR, VECTORS
from ladr_axler.audit import twins
from ladr_axler.audit.sample import Sample
from ladr_axler.audit.trial import run_trial
from ladr_axler.audit.work import work
from ladr_axler.exact import I, Matrix, Vector, eigenvalues, minimal_polynomial, null_space
from ladr_axler.givens.given import Given
from ladr_axler.givens.maps import ByMatrix
from ladr_axler.givens.spaces import Euclidean
from ladr_axler.planting.complex_draws import draw_complex_matrix, draw_complex_vector, draw_nonreal
from ladr_axler.planting.similarity import disguise
from ladr_axler.tasks.codec import encode
from ladr_axler.tasks.minting import Address, mint, prompt_of
from ladr_axler.topics.base import mistake


def two_vectors(rng):
    over_complex = rng.chance()
    return tuple(draw_complex_vector(rng, 5, 9) if over_complex else rng.vector(5, 9) for _ in "uv")


def inner(u, v):
    return u.dot(v.conjugate())


def samples(count):
    return [Sample.of(mint(Address(0, "train", "toy", 3, k))) for k in range(count)]


def findings(count=50):
    scores = run_trial("toy", 3, 1, count).scores.values()
    return "\n".join(s.strategy for group in scores for s in group if s.fails)


def test_the_kind_and_the_format_sentence_follow_the_field(toy):
    toy(RATIONAL, two_vectors, inner)
    seen = {
        (s.problem.objects[0].is_real(), s.task.kind, "a + bi" in s.task.prompt)
        for s in samples(12)
    }
    assert seen == {(True, "rational", False), (False, "complex", True)}


def test_a_real_witness_does_not_pay_i_times_a_right_answer(toy):
    def conditions(self, v):
        yield "T maps v to 0, and v is not 0", v and not self.objects[0].matrix @ v

    Toy = toy(VECTOR, None, None, conditions=conditions)
    real, over_complex = (
        Toy((ByMatrix(V, V, Matrix([[1, -1], [2, -2]])),))
        for V in (Euclidean(2), Euclidean(2, field="C"))
    )
    assert grade(encode(over_complex), r"\boxed{(i, i)}").reward == 1
    assert grade(encode(real), r"\boxed{(i, i)}").reason == "wrong"
    assert "not real" in explain(encode(real), r"\boxed{(i, i)}")
    assert real.unmet(Vector([I, I])) == "the answer is real"
    assert grade(encode(real), r"\boxed{i(i, i)}").reward == 1
    assert Vector([1, -I]) in over_complex.near_misses(Vector([1, I]))
    assert all(v.is_real() for v in real.near_misses(Vector([1, 1])))


def test_a_topic_may_say_that_a_problem_with_real_data_is_complex(toy):
    Toy = toy(MULTISET, None, eigenvalues, is_complex=True)
    problem = Toy((Matrix([[0, -1], [1, 0]]),))
    assert "complex numbers" in prompt_of(problem)
    assert grade(encode(problem), r"\boxed{\pm i}").reward == 1


def test_the_audit_passes_a_forgotten_conjugate_only_if_it_matters(toy):
    @mistake
    def forget_the_conjugate(self):
        u, v = self.objects
        return u.dot(v) if self.is_complex else None

    def often_real(rng):
        return draw_complex_vector(rng, 5, 9), two_vectors(rng)[0]

    for draw, fails in (two_vectors, False), (often_real, True):
        Given.tagged.pop("toy", None)
        toy(RATIONAL, draw, inner, forget_the_conjugate=forget_the_conjugate)
        assert ("forget the conjugate" in findings(100)) == fails


def two_valued(rng):
    λ = draw_nonreal(rng, 9)
    return (disguise(rng, Matrix.diagonal([λ, λ, λ + draw_nonreal(rng, 9)]))[0],)


def killing_units(rng):
    v = Vector([1, I, *[rng.choice([1, -1, I, -I, 0]) for _ in range(4)]])
    A = draw_complex_matrix(rng, 5, 6, 9)
    return (A - Matrix.outer(A @ v, Vector.unit(6, 0)),)


def often_singular(rng):
    A = draw_complex_matrix(rng, 3, 2, 9)
    last = A @ Vector([1, I]) + Vector([rng.chance(), 0, 0])
    return (Matrix.from_columns([*A.columns(), last]),)


def first_entry_1(A):
    v = null_space(A).basis[0]
    return v / v[0]


@pytest.mark.parametrize(
    ("kind", "draw", "answer", "finding"),
    [
        (MULTISET, two_valued, eigenvalues, "assume two eigenvalues: list them (over ℂ)"),
        (POLYNOMIAL, two_valued, minimal_polynomial, "as many factors as kill T (over ℂ)"),
        (MATRIX, two_valued, Matrix.conjugate, "copy the conjugate"),
        (VECTOR, killing_units, first_entry_1, "try vectors of 0s and ±1s (over ℂ)"),
        (VECTORS, killing_units, lambda A: (first_entry_1(A),), "0s and ±1s (over ℂ)"),
        (INT, often_singular, lambda A: A.rank(), "work modulo 3 (over ℂ)"),
        (BOOL, often_singular, Matrix.is_invertible, "0s and ±1s kill"),
    ],
)
def test_the_audit_finds_a_leak_over_ℂ(toy, kind, draw, answer, finding):
    toy(kind, draw, answer)
    assert finding in findings()


def test_complex_arithmetic_is_metered_as_more_work(toy):
    toy(RATIONAL, two_vectors, inner)
    drawn = samples(20)
    real, over_complex = ([s for s in drawn if s.problem.is_complex == c] for c in (False, True))
    assert work(over_complex) > 3 * work(real) > 30


def test_conjugates_and_factors_of_i_make_twins(toy):
    Toy = toy(RATIONAL, lambda rng: (draw_complex_matrix(rng, 3, 3, 9),), Matrix.trace)
    (sample,) = samples(1)
    (A,), D = sample.problem.objects, Matrix.diagonal([1, I, -1])

    def is_twin(B):
        other = replace(sample, problem=Toy((B,)))
        return twins._look(other) == twins._look(sample) and twins._twins(other, sample)

    assert is_twin(A.conjugate()) and is_twin(D @ A @ D.inverse() * (1 + I))
    assert not is_twin(A.transpose())
