"""The slowest `grade` of a witness whose entries are as long as a box admits, at level 10."""

from random import Random

from ladr_axler import catalogue, generate, grade
from ladr_axler.audit.sample import Sample, boxed
from ladr_axler.exact import I

from .timing import duration, print_table, seconds


def hostile(sample: Sample, rng: Random):
    """Random entries of 150 digits, and a right basis mixed with such coefficients."""
    kind, value = sample.problem.answer_kind, sample.value

    def long():
        if sample.problem.is_complex:
            return rng.randrange(10**70) + I * rng.randrange(10**70)
        return rng.randrange(10**150)

    yield from map(kind.write, list(kind.stock(value, long).values())[-1:])
    if kind.name == "vectors":
        yield kind.write(
            tuple(v * long() + u * long() for u, v in zip([0 * value[0], *value], value))
        )


def print_slowest(seed: int) -> None:
    rng, slowest = Random(seed), {}
    for topic in [t.name for t in catalogue() if t.witness and t.kind != "proof"]:
        for task in generate(seed, topics=topic, levels=10, count=4, split="train"):
            times = [seconds(grade, task.problem, boxed(x)) for x in hostile(Sample.of(task), rng)]
            slowest[topic] = max(slowest.get(topic, 0), *times)
    worst = sorted(slowest, key=slowest.get, reverse=True)[:3]
    print_table(
        ["Hostile witness", "Slowest `grade`"], ([f"`{t}`", duration(slowest[t])] for t in worst)
    )
