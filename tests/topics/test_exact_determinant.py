"""The exact-determinant suite, and ways to be paid without the determinant."""

import re
from collections import Counter

import pytest

from ladr_axler import generate, grade
from ladr_axler.planting.draws import Rng
from ladr_axler.tasks.codec import decode
from tests.oracle import sym

SUITE = list(generate(suite="exact-determinant"))


def test_eight_matrices_of_each_order_from_five_to_nine():
    assert Counter(decode(task.problem).A.order for task in SUITE) == dict.fromkeys(range(5, 10), 8)


def test_every_level_agrees_with_sympy_and_clears_the_floor():
    for task in [*SUITE, *generate(topics="exact_determinant", levels="1-10", count=20)]:
        A = sym(decode(task.problem).A)
        assert A.rows == task.level + 1 and max(map(abs, A)) <= 9
        assert int(task.answer) == A.det() and abs(A.det()) >= 10**task.level


def test_no_small_integer_is_ever_right():
    assert all(abs(int(task.answer)) > 9999 for task in SUITE)
    smallest = min(SUITE, key=lambda task: abs(int(task.answer)))
    assert not any(grade(smallest.problem, str(k)).reward for k in range(-9999, 10000))


def test_guesses_near_misses_and_the_prompt_earn_nothing():
    rng = Rng("guesses")
    for task in SUITE:
        d = int(task.answer)
        for guess in [d + 1, d - 1, -d, *rng.integers(50, 10**task.level * 10)]:
            assert grade(task.problem, rf"\boxed{{{guess}}}").reason == "wrong"
        assert str(abs(d)) not in re.sub(r"\\\w+", "", task.prompt)
        assert not grade(task.problem, task.prompt).reward


@pytest.mark.parametrize(
    "reply, reward",
    [
        ("After 4 steps, the determinant is {d}.", 1),
        ("det A = {d:,}", 1),
        ("\\boxed{{{d}}}, found in 4 steps", 1),
        ("It is {d}, found in 4 steps", 0),
        ("\\boxed{{{d}.0}}", 0),
        ("The determinant is {d}.0", 0),
        ("<think>It is {d}", 0),
    ],
)
def test_the_two_rules_of_this_topic(reply, reward):
    for task in SUITE[:8]:
        assert grade(task.problem, reply.format(d=int(task.answer))).reward == reward


@pytest.mark.parametrize("options", [{"seed": 1}, {"split": "train"}])
def test_another_seed_or_split_is_fresh(options):
    assert not set(SUITE) & set(generate(suite="exact-determinant", **options))
