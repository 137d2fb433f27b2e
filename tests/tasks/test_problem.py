"""The stored `problem` string."""

import json

import pytest

from ladr_axler import ProblemError, generate, grade

(TASK,) = generate(topics="eigenvalues", levels=3, count=1)
RIGHT = rf"\boxed{{{TASK.answer}}}"


def test_rewriting_the_json_changes_nothing():
    rewritten = json.dumps(json.loads(TASK.problem), indent=2, sort_keys=True)
    assert grade(rewritten, RIGHT).reward == 1


def test_a_cut_off_or_empty_reply_earns_nothing():
    assert grade(TASK.problem, RIGHT, truncated=True).reason == "truncated"
    assert grade(TASK.problem, None).reason == grade(TASK.problem, "").reason == "no_answer"


def test_damage_to_any_character_raises():
    for k, character in enumerate(TASK.problem):
        other = "7" if character != "7" else "8"
        for damaged in TASK.problem[:k] + other + TASK.problem[k + 1 :], TASK.problem[:k]:
            with pytest.raises(ProblemError):
                grade(damaged, RIGHT)


@pytest.mark.parametrize(
    "problem", [None, {}, "", "[]", "3", "null", '{"format": "1"}', "[" * 9999]
)
def test_what_is_no_problem_raises_even_for_a_cut_off_reply(problem):
    with pytest.raises(ProblemError):
        grade(problem, RIGHT, truncated=True)


def test_a_newer_format_asks_for_an_upgrade():
    with pytest.raises(ProblemError, match=r"format 2.*upgrade"):
        grade('{"format": 2}', RIGHT)
