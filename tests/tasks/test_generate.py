"""Choosing sets of tasks."""

import os
import subprocess
import sys
from collections import Counter
from hashlib import sha256

import pytest

from ladr_axler import generate
from ladr_axler.answers import RATIONAL
from ladr_axler.exact import Matrix
from ladr_axler.givens.maps import ByFormula, ByMatrix
from ladr_axler.givens.spaces import Euclidean, PolynomialSpace
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.tasks.codec import decode
from ladr_axler.tasks.minting import CertificationError
from ladr_axler.tasks.split import split_of
from ladr_axler.topics.base import Topic


def prompts(*arguments, **options):
    return [task.prompt for task in generate(*arguments, **options)]


def test_the_hash_seed_changes_nothing():
    program = (
        "import ladr_axler, hashlib\n"
        "tasks = ladr_axler.generate(suite='book', split='train', levels='2,7', scale=0.2)\n"
        "print(hashlib.sha256(ascii(list(tasks)).encode()).hexdigest())"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    digest = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    tasks = generate(suite="book", split="train", levels="2,7", scale=0.2)
    assert digest.strip() == sha256(ascii(list(tasks)).encode()).hexdigest()


def test_selecting_topics_changes_no_task():
    chosen = ["eigenvalues", "nilpotency_index"]
    assert list(generate(topics=chosen)) == [task for task in generate() if task.topic in chosen]
    assert prompts(topics=chosen) == prompts(topics=" nilpotency_index, eigenvalues")


def test_a_larger_set_extends_a_smaller_one():
    assert prompts(count=60)[:25] == prompts(count=25)
    assert set(prompts(topics="eigenvalues")) < set(prompts(scale=2, topics="eigenvalues"))


def test_neighbouring_seeds_share_nothing():
    assert not set(prompts(1, topics="eigenvalues")) & set(prompts(2, topics="eigenvalues"))


def test_a_topic_from_another_suite_brings_its_own_levels():
    assert sorted(task.level for task in generate(topics="jordan_basis")) == list(range(1, 11))


@pytest.mark.parametrize(
    "levels, expected", [(4, {4}), ([2, 9], {2, 9}), ("3-5", {3, 4, 5}), ("1, 9-10", {1, 9, 10})]
)
def test_levels(levels, expected):
    assert {task.level for task in generate(topics="eigenvalues", levels=levels)} == expected


def test_a_small_level_has_no_repeat_and_no_problem_in_both_splits():
    sides = [
        list(generate(seed, topics="eigenvalues", levels=1, count=300, split=split))
        for seed, split in [(1, "train"), (2, "eval")]
    ]
    assert all(len({task.prompt for task in side}) == 300 for side in sides)
    train, held_out = ({decode(task.problem).T.matrix for task in side} for side in sides)
    assert not train & held_out


def test_the_split_ignores_topic_and_setting_and_is_frozen():
    first, second = all_topics()["eigenvalues"], all_topics()["nilpotency_index"]
    V, P, held_out = Euclidean(2), PolynomialSpace(2), []
    for k in range(40):
        A = Matrix([[k, 1], [2, 3]])
        side = split_of(first(ByMatrix(V, V, A)))
        assert side == split_of(second(ByFormula(P, P, A)))
        held_out += [k] * (side == "eval")
    assert held_out == [5, 11, 28]


@pytest.mark.parametrize(
    "options, named",
    [
        ({"seed": "7"}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"scale": 0}, "scale"),
        ({"scale": float("nan")}, "scale"),
        ({"scale": 1e6}, "scale"),
        ({"count": 0}, "count"),
        ({"count": True}, "count"),
        ({"count": 10**12}, "count"),
        ({"count": 5, "scale": 2}, "scale or count"),
        ({"suite": "all"}, "suite"),
        ({"split": "test"}, "split"),
        ({"levels": 11}, "levels"),
        ({"levels": "7-3"}, "levels"),
        ({"levels": 2.5}, "levels"),
        ({"levels": []}, "levels"),
        ({"topics": []}, "topics"),
        ({"topics": 3}, "topics"),
        ({"topics": "eigenvalus"}, "topics.*'eigenvalus'.*'eigenvalues'"),
        ({"mix": "no such file.toml"}, "mix"),
    ],
)
def test_a_bad_argument_is_named_before_any_task_is_made(options, named):
    with pytest.raises(ValueError, match=named):
        generate(**options)


class Doubling(Topic):
    name, section, kind = "doubling", "1A", RATIONAL
    split_by = ("a",)

    a: int

    @classmethod
    def plant(cls, rng, level):
        a = rng.integer(1, 50)
        return cls(a), a + a + (level == 2)

    def question(self):
        return f"Double {self.a}."

    def solve(self):
        return 2 * self.a


def test_running_out_of_problems_is_an_error(monkeypatch):
    monkeypatch.setitem(all_topics(), "doubling", Doubling)
    with pytest.raises(ValueError, match="doubling at level 1 ran out"):
        prompts(topics="doubling", levels=1, count=51, split="train")


def test_routes_that_disagree_raise(monkeypatch):
    monkeypatch.setitem(all_topics(), "doubling", Doubling)
    with pytest.raises(CertificationError):
        prompts(topics="doubling", levels=2)


def test_the_first_tasks_are_a_fair_sample():
    tasks = list(generate())
    whole, half = (Counter(task.topic for task in tasks[:n]) for n in (len(tasks), len(tasks) // 2))
    assert all(abs(half[topic] - n / 2) <= 1.5 for topic, n in whole.items())
