"""What holds for every topic at every level."""

import re
from functools import cache

import pytest

from ladr_axler import generate, grade
from ladr_axler.exact import Matrix, Multiset, Polynomial, Vector
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.tasks.codec import decode, encode
from ladr_axler.tasks.minting import prompt_of
from ladr_axler.tasks.sections import SECTIONS
from tests.topics.support import paid, planted

pytestmark = pytest.mark.parametrize("name", all_topics())


@cache
def tasks(name):
    return list(generate(1, topics=name, levels="1-10", count=30, split="train"))


def test_its_own_answer_is_paid_and_its_prompt_is_not(name):
    for task in tasks(name):
        assert grade(task.problem, rf"So the answer is $\boxed{{{task.answer}}}$.").reward == 1
        assert grade(task.problem, task.prompt).reward == 0


def test_the_stored_problem_is_the_whole_task(name):
    for task in tasks(name):
        problem = decode(task.problem)
        assert encode(problem) == task.problem and prompt_of(problem) == task.prompt


def test_prompts_are_well_formed(name):
    for task in tasks(name):
        question = task.prompt.rpartition("\n\n")[0]
        assert question.count("$") % 2 == 0 and question.count("{") == question.count("}")
        assert len(re.findall(r"\\left\b", question)) == len(re.findall(r"\\right\b", question))
        assert not re.search(r"\d\.\d|  |\+ -|- -|None|Fraction|Vector\(|[\x00-\x09]", question)


def test_it_is_described(name):
    topic = all_topics()[name]
    assert topic.section in SECTIONS and not topic.__doc__.startswith(topic.__name__ + "(")
    assert topic.mistakes(), "declare a wrong method with @mistake"
    assert (topic.counterpart is not None) == topic.guessable()


def misshapen(value):
    """Wrong values of the same kind: zero, and too long or too short in each direction."""
    if isinstance(value, Vector):
        return [Vector([*value, 1]), Vector([*value][1:] or [1, 1])]
    if isinstance(value, Matrix):
        rows, columns = value.rows(), value.columns()
        return [Matrix([*rows, rows[0]]), Matrix.from_columns([*columns, columns[0]])]
    if isinstance(value, Polynomial):
        return [value + Polynomial.monomial(value.degree + 7)]
    if isinstance(value, Multiset):
        return [Multiset([*value, value[0]])]
    if isinstance(value, tuple):
        changed = [(*value[:-1], item) for item in misshapen(value[-1])]
        return [*changed, *zip(*map(misshapen, value)), tuple(item * 0 for item in value)]
    return [not value if isinstance(value, bool) else value + 1]


def test_an_answer_of_the_wrong_shape_is_refused_without_an_error(name):
    for problem, answer in planted(all_topics()[name], (1, 4, 8), 1):
        assert not any(paid(problem, wrong) for wrong in misshapen(answer) if wrong != answer)
