"""What is said of a reply, beside its verdict."""

import pytest

from ladr_axler.answers import BARE_INT, INT, MATRICES, MULTISET, VECTOR, explanation, judge

from .test_boxes import cases
from .test_properties import KINDS


def test_a_value_is_written_back_with_its_fault():
    reply = r"\boxed{\frac12 [2, 4]^T}"
    read = "The answer was read as `(1, 2)`."
    assert explanation(VECTOR, lambda v: None, reply) == f"{read} It is correct."
    assert explanation(VECTOR, lambda v: "It is too long.", reply) == f"{read} It is too long."


@pytest.mark.parametrize(
    ("kind", "reply", "cause"),
    [
        (INT, "3", "has no box"),
        (BARE_INT, "no idea", "no box and no integer"),
        (INT, r"\boxed{}", "is empty"),
        (INT, r"[THINK]\boxed{3}", "reasoning is never closed"),
        (INT, r"\boxed{3", "box is never closed"),
        (INT, r"-\boxed{3}", "outside the box: `-`"),
        (INT, r"4 or \boxed{3}", "offers `4` beside `3`"),
        (INT, r"\boxed{1 + 2}", "`1 + 2`. That leaves arithmetic"),
        (INT, r"\boxed{2 = 3}", "differ"),
        (INT, r"\boxed{k \le 3}", "inequality"),
        (INT, r"\boxed{3 \text{ million}}", "`3 \\text{ million}`. That is no value"),
        (INT, r"\boxed{2^{999}}", "limit of 200 on an exponent"),
        (MULTISET, r"\boxed{2, (3}", "bracket is never closed"),
        (MATRICES.named("Q", "R"), r"\boxed{Q = I_2}", "are 2, and not 1"),
    ],
)
def test_a_refusal_names_its_cause(kind, reply, cause):
    assert cause in explanation(kind, lambda value: None, reply)


def test_it_agrees_with_the_verdict_and_is_one_short_line():
    replies = [rf"\boxed{{{box}}}" for *_, box in cases()][::9]
    replies += ["\\boxed{\x1b[2J\u202e\x00" + "a " * 5000 + "}", r"\boxed{" + "77, " * 199 + "7}"]
    for kind in KINDS:
        for reply in replies:
            said = explanation(kind, lambda value: None, reply)
            assert said.endswith("It is correct.") == judge(kind, lambda value: True, reply).reward
            assert said.isprintable() and said.endswith(".") and len(said) < 400
