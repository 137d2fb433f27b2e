"""What the tests of every chapter share."""

from functools import cache

from ladr_axler import grade
from ladr_axler.planting.draws import LEVELS, Level, Rng
from ladr_axler.tasks.codec import decode, encode


@cache
def planted(topic, levels=LEVELS, each=2):
    """Pairs (problem, planted answer), each problem as it comes back from its stored string."""
    pairs = [
        topic.plant(Rng(f"test/{topic.name}/{level}/{k}"), Level(level))
        for level in levels
        for k in range(each)
    ]
    return [(decode(encode(problem)), answer) for problem, answer in pairs]


def paid(problem, answer):
    """Whether the real grader pays for this value, written out and boxed."""
    return grade(encode(problem), rf"\boxed{{{problem.answer_kind.write(answer)}}}").reward == 1
