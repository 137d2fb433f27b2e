"""Each property's test says what its sentence says, as SymPy reads it, both true and false."""

from dataclasses import replace

import pytest

from ladr_axler.exact import Matrix, Polynomial, Subspace, null_space, range_of, span
from ladr_axler.givens import properties
from ladr_axler.givens.polynomials import ProductOfPowers
from ladr_axler.givens.properties import MEASURES, Property, dimension, fingerprint
from ladr_axler.givens.terms import (
    OPERATIONS,
    Example,
    Term,
    annihilator,
    image,
    null,
    operator,
    ran,
    subspace,
)
from ladr_axler.planting.draws import Rng
from ladr_axler.theory.polynomials import companion
from tests.topics.examples import CATALOGUES, in_another_basis, property_of

from .sentences import is_true

S, T, U, W = operator("S"), operator("T"), subspace("U"), subspace("W")
z = Polynomial([0, 1])
READ = [T, dimension(U), Property(dimension(U), 1)]


def denied(p):
    if isinstance(p.value, ProductOfPowers):
        return replace(p, value=ProductOfPowers((*p.value.powers, (z - 1, 1))))
    return replace(p, value=not p.value if isinstance(p.value, bool) else p.value + 1)


@pytest.mark.parametrize("catalogue", CATALOGUES.values(), ids=CATALOGUES)
def test_every_sentence_of_a_vocabulary_means_what_is_tested(catalogue):
    rng = Rng("sentences")
    blocks = [block for block in catalogue.blocks(len(catalogue.tiers[:3]) - 1) if block.n <= 4]
    for quantity in catalogue.vocabulary:
        # The last block with each value, so that a statement is met both true and false.
        by_value = {quantity.of(block): block for block in blocks}
        for block in list(by_value.values())[-2:]:
            if p := property_of(quantity, [block]):
                example = in_another_basis(rng, catalogue.objects, block)
                assert p.holds(example) and is_true(p.sentence, example), p.sentence
                assert not denied(p).holds(example)
        assert not p or not is_true(denied(p).sentence, example), p.sentence


def test_the_vocabularies_use_the_whole_language():
    def operations(x):
        terms = [part for part in x.parts if isinstance(part, Term)]
        return {t.operation for t in terms}.union(*map(operations, terms))

    quantities = [q for catalogue in CATALOGUES.values() for q in catalogue.vocabulary]
    assert {q.measure for q in quantities} == set(MEASURES)
    assert set().union(*map(operations, quantities)) == set(OPERATIONS)


def doubled(A):
    return Matrix.block_diagonal(A, A)


@pytest.mark.parametrize(
    ("A", "true"),
    [
        (companion(z**2 - 2), "diagonalizable"),
        (doubled(companion(z**3 - 3 * z + 1)) / 7, "diagonalizable"),
        (companion((z**2 - 2) ** 2), ""),
        (companion(z**3 - 2), ""),
        (companion((z**2 + 1) * (z**2 + 4)), ""),
        (Matrix([[3, -4], [4, 3]]) / 5, "normal isometry"),
        (Matrix([[2, 1], [1, 1]]), "diagonalizable self_adjoint normal positive"),
        (Matrix([[1, 1], [1, 1]]), "diagonalizable self_adjoint normal positive"),
        (Matrix.diagonal([0, 0, -1]), "diagonalizable self_adjoint normal"),
        (Matrix([[2, 1], [0, 1]]), "diagonalizable"),
        (Matrix([[2, -4], [1, -2]]) / 3, "nilpotent"),
        (Matrix.zero(2, 2), "diagonalizable self_adjoint normal positive nilpotent"),
    ],
)
def test_irrational_and_non_real_eigenvalues(A, true):
    example = Example(A.order, {"T": A})
    for name in "diagonalizable", "self_adjoint", "normal", "positive", "isometry", "nilpotent":
        p = Property(getattr(properties, name)(T), True)
        assert p.holds(example) == is_true(p.sentence, example) == (name in true.split())


def test_lazy_subspaces_agree_with_those_that_have_a_basis():
    rng = Rng("lazy")
    for _ in range(200):
        A, B = [rng.matrix(4, k := rng.integer(1, 4), 1) @ rng.matrix(k, 4, 1) for _ in "AB"]
        example, X, Y = Example(4, {"S": A, "T": B}), null_space(A), range_of(B)
        images = span([A @ y for y in Y.basis], 4)
        for term, expected in [
            (null(S) + ran(T), X + Y),
            (null(S) & ran(T), X & Y),
            (annihilator(null(S) & ran(T)), X.annihilator() + Y.annihilator()),
            (image(S, ran(T)), images),
            (image(S, null(S)), span([], 4)),
        ]:
            lazy = example[term]
            assert lazy.dim == expected.dim and Subspace(4, lazy.basis) == expected
            assert (example[null(S)] <= lazy, lazy <= example[ran(T)]) == (
                X <= expected,
                expected <= Y,
            )


def test_the_fingerprint_ignores_order_names_and_wording_but_not_values():
    def of(*facts):
        return fingerprint(5, [Property(dimension(X), k) for X, k in facts], "STUW")

    first = of((null(S * T), 2), (U + W, 3), (U & ran(S), 1))
    assert first == of((ran(T) & W, 1), (U + W, 3), (ran(T * S), 3))
    assert first != of((null(T * S), 2), (U + W, 3), (U & ran(S), 1))
    assert first != of((null(S * T), 2), (U + W, 4), (U & ran(S), 1))
