"""What holds for every topic at every level."""

import re
import sys
from functools import cache, partial
from pathlib import Path

import pytest

from ladr_axler import generate, grade
from ladr_axler.planting.draws import Level, Rng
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


def test_the_grader_and_the_conditions_agree_on_near_misses_of_any_shape(name):
    for problem, answer in planted(all_topics()[name], (1, 4, 8), 1):
        misses = list(problem.near_misses(answer))
        assert not all(map(problem.accepts, misses))
        assert all(paid(problem, m) == problem.accepts(m) for m in misses[:2] + misses[-6:])


def files_and_functions(action):
    called = set()
    sys.setprofile(lambda frame, *_: called.add((frame.f_code.co_filename, frame.f_code.co_name)))
    try:
        action()
    finally:
        sys.setprofile(None)
    return called


def test_planting_never_judges_and_judging_never_plants(name):
    topic = all_topics()[name]
    for problem, answer in planted(topic, (1, 4, 8), 1):
        fresh = decode(encode(problem))
        called = files_and_functions(partial(fresh.accepts, answer))
        assert not [file for file, _ in called if Path(file).parent.name == "planting"]
        assert not {f for file, f in called if "topics" in Path(file).parts} & {
            "plant",
            *topic.mistakes(),
        }
    if not topic.reasoning:
        called = files_and_functions(lambda: topic.plant(Rng(name), Level(4)))
        judging = {"solve", "conditions"}
        assert not [f for file, f in called if f in judging and "topics" in Path(file).parts]
