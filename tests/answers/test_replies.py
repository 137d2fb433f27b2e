"""Whole replies: where the answer stands, the limits, and the interface."""

import gc
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from ladr_axler.answers import (
    BARE_INT,
    INT,
    MATRICES,
    MATRIX,
    MULTISET,
    POLYNOMIAL,
    VECTORS,
    check,
    judge,
    limits,
)
from ladr_axler.exact import Matrix, Multiset, Polynomial, Vector

from .test_cases import CASES
from .test_properties import KINDS

MEGABYTE = 10**6
PRIMES = [n for n in range(1000, 3000) if all(n % k for k in range(2, 55))]


def anything(value):
    return True


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (r"\boxed 3", "correct"),
        (r"\framebox{3}", "correct"),
        (r"\boxed{3}, as \boxed asks", "correct"),
        (r"\boxed{ is never closed, but then \boxed{3}", "correct"),
        (r"\boxed{5 - 2} = \boxed{3}", "correct"),
        (r"\boxed{\text{Answer}} \boxed{3}", "correct"),
        (r"\boxed{} \boxed{3}", "correct"),
        (r"\boxed{4}. Wait, or rather \boxed{3}", "correct"),
        (r"rank $\boxed{2}$ and nullity $\boxed{3}$", "correct"),
        (r"$\boxed{2} \implies \boxed{3}$", "correct"),
        ("\\[\\boxed{2}\\]\n\nIf we subtract this from 5, we find\n\\[\\boxed{3}\\]", "correct"),
        ("\\boxed{4}\n\n**Final Answer**\n\n\\boxed{3}", "correct"),
        (r"\boxed{2 + 2} = \boxed{3}", "hedged"),
        (r"\boxed{n} or \boxed{3}", "hedged"),
        (r"\boxed{4}, \boxed{3}, \boxed{3}", "hedged"),
        (r"$k = \boxed{4}$ or $k = \boxed{3}$", "hedged"),
        (r"\boxed{4} (or possibly \boxed{3})", "hedged"),
        (r"\boxed{4} if T is invertible, and otherwise \boxed{3}", "hedged"),
        (r"It is \boxed{4}. Alternatively, the answer is \boxed{3}.", "hedged"),
        (r"It is \boxed{4}. If not, \boxed{3}.", "hedged"),
        (r"Option A: \boxed{4} Option B: \boxed{3}", "hedged"),
        ("- $\\boxed{4}$\n- $\\boxed{3}$", "hedged"),
        (r"\boxed{3} and then \boxed{", "malformed"),
        (r"\boxed{3}, and I was to use \boxed{}", "correct"),
        (r"<think>\boxed{3}</think>", "no_answer"),
        (r"\boxed{3} <think>", "no_answer"),
        ("3", "no_answer"),
    ],
)
def test_which_box_is_the_answer(reply, reason):
    assert check("int", "3", reply).reason == reason


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("After 3 swaps the determinant is -1234567.", "correct"),
        ("det A = −1,234,567", "correct"),
        (r"$\det A = - 1{,}234{,}567$", "correct"),
        ("**-1 234 567**", "correct"),
        (r"Step 2 gives \boxed{-1,234,567}. That took 3 steps.", "correct"),
        ("<think>Is it 5?</think> -1234567", "correct"),
        ("It is -1234567, after 3 swaps.", "wrong"),
        ("The result:\n- 1234567", "wrong"),
        (r"\boxed{5}, or -1234567", "hedged"),
        ("-1234567.0", "malformed"),
        ("-0.1234567", "malformed"),
        ("10^{-1234567}", "malformed"),
        (r"\boxed{-1234567.0}", "malformed"),
        ("<think>-1234567</think> I give up.", "no_answer"),
        ("<think>-1234567", "no_answer"),
        ("9" * MEGABYTE, "too_large"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bare_integer_needs_no_box_and_has_no_decimal_point(reply, reason):
    assert judge(BARE_INT, lambda n: n == -1234567, reply).reason == reason


@pytest.mark.parametrize("kind", KINDS)
def test_echoing_the_prompt_earns_nothing(kind):
    assert judge(kind, anything, f"Find det [[3]]. {kind.instruction}").reason == "no_answer"
    form = kind.instruction.partition(":")[2]
    assert judge(kind, anything, rf"\boxed{{{form}}}").reward == 0


@pytest.mark.parametrize("unit", [r"\boxed{", "{", "}", "7", "\\", r"\boxed{1} so ", "x + "])
def test_a_right_answer_after_a_megabyte_is_paid(unit):
    working = unit * (MEGABYTE // len(unit))
    assert check("int", "3", working + r" Therefore \boxed{3}").reason == "correct"


@pytest.mark.parametrize(
    ("kind", "box"),
    [
        (INT, "3" + " " * limits.BOX_LENGTH),
        (INT, "{" * MEGABYTE),
        (INT, "(" * (limits.NESTING + 1) + "3" + ")" * (limits.NESTING + 1)),
        (INT, r"\sqrt" * 2000 + "1"),
        (INT, (r"\sqrt" * 20 + "{") * 20 + "1" + "}" * 20),
        (INT, "1^" * 2000 + "1"),
        (INT, "1" * (limits.DIGITS + 1)),
        (INT, "(99^{99})^{99} = 3"),
        (INT, "3 = " * 3000 + "3"),
        (MULTISET, "1, " * limits.LENGTH + "1"),
        (MULTISET, r"\lambda_1 = \cdots = \lambda_{999} = 1"),
        (POLYNOMIAL, f"x^{{{limits.DEGREE + 1}}}"),
        (POLYNOMIAL, "(x + 1)" * (limits.DEGREE + 1)),
        (POLYNOMIAL, "(x + 99999)^{100}"),
        (MATRIX, "I_{40}"),
        (MATRIX, "[" + ", ".join(f"1/{p}" for p in PRIMES[:100]) + "]"),
        (VECTORS, ", ".join(f"(1/{p}, 1)" for p in PRIMES[:100])),
        (VECTORS, ", ".join([f"({10**299}, 1)"] + ["(1, 1)"] * 100)),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else value.name,
)
def test_past_a_limit_an_answer_is_too_large(kind, box):
    assert judge(kind, anything, rf"\boxed{{{box}}}").reason == "too_large"


def test_the_largest_real_answers_are_within_the_limits():
    A = Matrix([[Fraction(j * 97 - k * 89, 7 + j) for k in range(10)] for j in range(10)])
    chain = rf"\frac{{1}}{{{A.denominator}}}{MATRIX.write(A * A.denominator)} = {MATRIX.write(A)}"
    chain = chain.replace(r"\frac", r"\phantom{-}\dfrac")
    reply = rf"\boxed{{U = {chain},\quad D = {chain},\quad V = {chain}}}"
    assert judge(MATRICES.named("U", "D", "V"), (A, A, A).__eq__, reply).reward == 1

    zeros = [Fraction(k, 3) for k in range(1, 41)]
    p = Polynomial.from_zeros(zeros)
    factored = "".join(f"(x - {zero})" for zero in zeros)
    assert judge(POLYNOMIAL, p.__eq__, rf"\boxed{{{factored} = {POLYNOMIAL.write(p)}}}").reward == 1

    labelled = ", ".join(rf"\lambda_{{{k}}} = {z} \text{{ (simple)}}" for k, z in enumerate(zeros))
    assert judge(MULTISET, Multiset(zeros).__eq__, rf"\boxed{{{labelled}}}").reward == 1


def test_a_list_of_vectors_with_one_entry_each_is_read_back():
    vectors = (Vector([3]), Vector([2]))
    assert judge(VECTORS, vectors.__eq__, rf"\boxed{{{VECTORS.write(vectors)}}}").reward == 1


def test_long_boxes_are_not_kept():
    def read(k):
        judge(INT, anything, rf"\boxed{{{k} \text{{ {'a' * (15_000 + k)} }}}}")

    read(0)
    tracemalloc.start()
    for k in range(1, 100):
        read(k)
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 100_000


def test_threads_agree():
    def reward(case):
        return check(case["kind"], case["expected"], case["reply"]).reward

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(reward, CASES)) == [case["reward"] for case in CASES]


def test_an_error_in_the_predicate_is_not_taken_for_a_wrong_answer():
    with pytest.raises(ZeroDivisionError):
        judge(INT, lambda n: 1 / n > 0, r"\boxed{0}")


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="'integer'"):
        check("integer", "3", "")
    with pytest.raises(ValueError, match=r"1 \+ 2.*unfinished"):
        check("int", "1 + 2", "")
    with pytest.raises(ValueError, match="distinct names"):
        MATRICES.named("Q", r"\mathbf{Q}")
