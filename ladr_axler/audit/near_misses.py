"""Answers that are nearly right, and the conditions that none of them fails."""

import re

from ..tasks.catalogue import topic_named
from ..tasks.minting import Task
from ..tasks.stream import generate
from .sample import Sample

PROBES = 40


def near_miss(task: Task) -> str:
    """The right answer with one slip in it.

    Where many answers are right, a slip can land on another. So this is the first that breaks a
    condition, or else the last. One that is too weak is left to `idle_conditions`.
    """
    sample = Sample.of(task)
    for slip in sample.problem.near_misses(sample.value):
        if not sample.problem.accepts(slip):
            break
    return sample.problem.kind.write(slip)


def idle_conditions(topic: str) -> list[str]:
    """Those at which no near miss of the topic's probes fails first, so that they test nothing.

    A `reasoning` topic draws its conditions afresh for each task, and so has no fixed list.
    """
    stated: set[str] = set()
    broken: set[str] = set()
    for sample in [] if topic_named(topic).reasoning else probes(topic):
        problem, answer = sample.problem, sample.value
        stated.update(without_numbers(text) for text, _ in problem.conditions(answer))
        if stated - broken:
            unmet = map(problem.unmet, problem.near_misses(answer))
            broken.update(map(without_numbers, filter(None, unmet)))
    return sorted(stated - broken)


def probes(topic: str) -> list[Sample]:
    tasks = generate(topics=topic, levels="1-10", count=PROBES, split="train")
    return list(map(Sample.of, tasks))


def without_numbers(sentence: str) -> str:
    return re.sub(r"(?<![\w-])-?\d+", "N", sentence)
