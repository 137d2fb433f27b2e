"""Any value in any notation is read as itself, and no text makes the reader raise."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladr_axler import answers
from ladr_axler.answers import REASONS, judge
from ladr_axler.exact import is_real

from .notations import DRAWS, OverC
from .test_boxes import cases

KINDS = [kind for kind in vars(answers).values() if isinstance(kind, answers.Kind)]
KINDS += [answers.MATRICES.named("Q", "R"), answers.POLYNOMIALS.named("q", "r")]
KINDS += [answers.MULTISET.over_complex, answers.VECTORS.over_complex]


def reason(kind, value, text):
    return judge(kind, lambda read: read == value, rf"Hence $\boxed{{{text}}}$.").reason


@pytest.mark.parametrize("draw", DRAWS)
def test_a_value_is_read_as_itself_and_as_no_other(draw):
    for seed in range(120):
        kind, value, text, other = draw(Random(seed))
        assert reason(kind, value, text) == "correct", text
        assert reason(kind, other, text) == "wrong", text
        assert reason(kind, value, kind.write(value)) == "correct"
        assert reason(kind, value, kind.write(other)) == "wrong"


@pytest.mark.parametrize("draw", DRAWS[2:])
def test_a_complex_value_is_read_as_itself_and_is_wrong_for_a_real_kind(draw):
    for seed in range(60):
        real, value, text, other = draw(OverC(seed))
        kind = real.over_complex
        assert reason(kind, value, text) == "correct", text
        assert reason(kind, other, text) == "wrong", text
        assert reason(kind, value, kind.write(value)) == "correct", kind.write(value)
        assert reason(kind, value, rf"{text} \text{{ or }} {kind.write(other)}") != "correct", text
        assert reason(real, value, text) == ("correct" if is_real(value) else "wrong"), text


@pytest.mark.parametrize("draw", DRAWS)
def test_two_candidates_earn_nothing_in_either_order(draw):
    for seed in range(40):
        kind, value, text, other = draw(Random(seed))
        for a, b in [(text, kind.write(other)), (kind.write(other), text)]:
            assert reason(kind, value, rf"{a} \text{{ or }} {b}") == "hedged", (a, b)
            assert reason(kind, value, rf"{a}}}$ or $\boxed{{{b}") == "hedged", (a, b)


@given(st.text())
def test_arbitrary_text_gets_a_verdict(text):
    for kind in KINDS:
        for reply in (text, rf"\boxed{{{text}}}"):
            assert judge(kind, lambda value: False, reply).reason in set(REASONS) - {"correct"}


def test_spliced_answers_get_a_verdict():
    lexeme = re.compile(r"\\(?:begin|end)\{\w+\}|\\?[A-Za-z]+|\\.|.", re.DOTALL)
    boxes = [lexeme.findall(box) for *_, box in (*cases(), *cases("complex.txt"))]
    rng = Random(0)
    for _ in range(600):
        box, donor = list(rng.choice(boxes)), rng.choice(boxes)
        j, k = rng.randrange(len(box)), rng.randrange(len(donor))
        box[j : j + rng.randint(0, 2)] = donor[k : k + rng.choice([0, 1, 2, 5, 50])]
        for kind in KINDS:
            assert reason(kind, None, "".join(box)) in set(REASONS) - {"correct"}
