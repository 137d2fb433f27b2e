"""The grader on trial with no model: each task's right answer, and a near miss."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..audit.sample import Sample, boxed
from ..exact import Matrix, Multiset, Polynomial, Vector
from ..tasks.grading import grade, is_right
from ..tasks.minting import Task


@dataclass
class Tally:
    tasks: int = 0
    right_paid: int = 0
    misses: int = 0
    misses_paid: int = 0
    faults: list[str] = field(default_factory=list)


def dry_run(tasks: Iterable[Task]) -> dict[tuple[str, str], Tally]:
    """By section and topic."""
    tallies: dict[tuple[str, str], Tally] = {}
    for task in tasks:
        tally = tallies.setdefault((task.section, task.topic), Tally())
        tally.tasks += 1
        if not (verdict := grade(task.problem, _reply(task.answer))).reward:
            tally.faults.append(f"{task.id}: refused as {verdict.reason}: {task.answer}")
            continue
        tally.right_paid += 1
        miss = near_miss(task)
        tally.misses += 1
        if grade(task.problem, _reply(miss)).reward:
            tally.misses_paid += 1
            tally.faults.append(f"{task.id}: paid for the near miss {miss}")
    return dict(sorted(tallies.items()))


def near_miss(task: Task) -> str:
    """The right answer with one slip in it.

    Where many answers are right, a slip can land on another. So the slip is the first that breaks
    the defining property, tested on exact values. A property that none breaks is taken to be at
    fault: it gets the last slip, which is the grossest.
    """
    sample = Sample.of(task)
    problem = sample.problem
    for slip in _slips(sample.value):
        if not (problem.witness and is_right(problem, slip)):
            break
    return problem.kind.write(slip)


def _slips(value: Any) -> Iterator[Any]:
    """Values that differ from this one: first in one entry, and last by being zero or too long."""
    match value:
        case bool():
            yield not value
        case int() | Fraction():
            yield from (value + 1, value - 1, 0 if value else 2)
        case Multiset():
            yield from map(Multiset, _slips(tuple(value)) if value else [[0]])
        case Vector():
            yield from (value + Vector.unit(len(value), k) for k in reversed(range(len(value))))
            yield from [value * 0] if value else []
            yield Vector([*value, 1])
        case Matrix():
            *entries, _ = _slips(value.flatten())
            yield from (Matrix.unflatten(v, value.width) for v in entries)
            yield Matrix.block_diagonal(value, Matrix.identity(1))
        case Polynomial():
            yield from (value + Polynomial.monomial(k) for k in range(value.degree + 2))
            yield from [value * 0] if value else []
        case _:
            for k in reversed(range(len(value))):
                yield from ((*value[:k], x, *value[k + 1 :]) for x in _slips(value[k]))


def _reply(answer: str) -> str:
    return f"Working through the problem gives the following.\n\n$${boxed(answer)}$$"
