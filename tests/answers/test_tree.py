"""Tokens, the tree, and its value with a kind's letters."""

from random import Random

import pytest

from ladr_axler.answers.brackets import parse
from ladr_axler.answers.limits import Budget
from ladr_axler.answers.literals import literal
from ladr_axler.answers.tokens import tokenize
from ladr_axler.answers.tree import POLYNOMIAL, Letter, apply

from .notations import DRAWS


def test_a_product_of_operators_is_no_word():
    tokens = [(token.type, token.value) for token in tokenize("ST NO Yes")[:-1]]
    assert tokens == [("letter", "S"), ("letter", "T"), ("hedge", "no"), ("word", "yes")]


def test_parsing_works_nothing_out():
    x = Letter(POLYNOMIAL, "x")
    tree = parse(tokenize("2x^{999} + 1/0"), "x", False, Budget())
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
