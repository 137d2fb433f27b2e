"""A task as the audit holds it."""

from dataclasses import dataclass, field
from typing import Any

from ..answers import judge
from ..tasks.codec import decode
from ..tasks.grading import grade
from ..tasks.minting import CertificationError, Task
from ..topics.base import Topic


@dataclass
class Sample:
    task: Task
    problem: Topic[Any]
    value: Any
    """The task's own answer, from which strategies take only the shape."""
    _rewards: dict[str, bool] = field(default_factory=dict)

    @staticmethod
    def of(task: Task) -> "Sample":
        problem, values = decode(task.problem), []

        def accepts(value: object) -> bool:
            values.append(value)
            return problem.accepts(value)

        if not judge(problem.kind, accepts, boxed(task.answer)).reward:
            raise CertificationError(f"{task.id} does not pay its own answer: {task.problem}")
        return Sample(task, problem, values[0])

    def pays(self, answer: str) -> bool:
        """Whether the grader pays a reply that boxes this text."""
        if answer not in self._rewards:
            self._rewards[answer] = grade(self.task.problem, boxed(answer)).reward == 1
        return self._rewards[answer]


def boxed(answer: str) -> str:
    return rf"\boxed{{{answer}}}"
