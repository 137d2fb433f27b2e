"""The grader on trial with no model: each task's right answer, and a near miss."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..audit.near_misses import idle_conditions, near_miss
from ..audit.sample import boxed
from ..tasks.grading import grade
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
    for (_, topic), tally in tallies.items():
        tally.faults += [f"{topic}: no near miss fails at: {c}" for c in idle_conditions(topic)]
    return dict(sorted(tallies.items()))


def _reply(answer: str) -> str:
    return f"Working through the problem gives the following.\n\n$${boxed(answer)}$$"
