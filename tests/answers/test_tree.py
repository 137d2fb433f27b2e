"""Tokens, the tree, and its value with a kind's letters."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from ladr_axler.answers import MATRIX, MULTISET, POLYNOMIAL, RATIONAL, VECTOR
from ladr_axler.answers.grammar import parse
from ladr_axler.answers.letters import Letters
from ladr_axler.answers.limits import Budget
from ladr_axler.answers.literals import literal
from ladr_axler.answers.tokens import tokenize
from ladr_axler.answers.tree import Letter, Sort, apply
from ladr_axler.answers.verdict import Refusal
from ladr_axler.exact import Matrix, Multiset, Polynomial, Vector
from ladr_axler.exact.gaussian import Gaussian

from .notations import DRAWS

i = Gaussian(0, 1)


def test_a_product_of_operators_is_no_word():
    tokens = [token[:2] for token in tokenize("ST NO Yes")[:-1]]
    assert tokens == [("letter", "S"), ("letter", "T"), ("hedge", "no"), ("word", "yes")]


def test_parsing_works_nothing_out():
    x = Letter("x", Sort.POLYNOMIAL)
    tree = parse(tokenize("2x^{999} + 1/0"), Letters("x"), Budget())
    assert tree == apply("sum", apply("*", 2, apply("power", x, 999)), apply("/", 1, 0))


@pytest.mark.parametrize("draw", DRAWS[1:])
def test_the_shortcut_reads_what_the_grammar_reads(draw):
    for seed in range(100):
        kind, value, *_ = draw(Random(seed))
        text = kind.write(value)
        assert kind.read(text) == kind.read.interpret(kind.read.value(text)) == value


@pytest.mark.parametrize("text", ["x + x", "x^2 + z", "1 + 2", "x^0 + 1", r"\frac{1}{0}x + 1"])
def test_the_shortcut_leaves_what_is_unfinished_to_the_grammar(text):
    assert literal(text, polynomial=True) is None


def with_i(kind):
    return replace(kind.read, constants={"i": i})


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        (RATIONAL, "3 + 2i", 3 + 2 * i),
        (RATIONAL, r"\frac{1 - i}{2}", (1 - i) / 2),
        (RATIONAL, r"\frac12 - \frac{3i}{4}", Fraction(1, 2) - 3 * i / 4),
        (RATIONAL, "(1 + i)(1 - i) = 2", 2),
        (RATIONAL, "|3 + 4i| = 5", 5),
        (MULTISET, "i, -i, 2 + i (twice)", Multiset([i, -i, 2 + i, 2 + i])),
        (VECTOR, r"\frac12 (2i, 1 - i)", Vector([i, (1 - i) / 2])),
        (MATRIX, "[[1, i], [-i, 1]]", Matrix([[1, i], [-i, 1]])),
        (POLYNOMIAL, "(z - i)(z + i)", Polynomial([1, 0, 1])),
        (POLYNOMIAL, "z^2 + (1 + i)z - 2i", Polynomial([-2 * i, 1 + i, 1])),
    ],
)
def test_i_is_a_matter_of_letters(kind, text, value):
    assert with_i(kind)(text) == value


@pytest.mark.parametrize("text", ["i^2", r"i \cdot i", "i + i", "(1 + i)(2 + i)", "1/i", "2(3i)"])
def test_arithmetic_with_i_is_unfinished(text):
    with pytest.raises(Refusal) as refused:
        with_i(RATIONAL)(text)
    assert refused.value.reason == "unfinished"
