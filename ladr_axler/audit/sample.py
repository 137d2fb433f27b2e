"""Tasks as the audit holds them."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..answers import judge
from ..answers.conclusion import reading
from ..answers.verdict import Refusal
from ..tasks.codec import decode
from ..tasks.minting import Address, CertificationError, Task, mint
from ..topics.base import Topic
from .view import View

CHECKED = 12
"""After so many, a pool trusts the certificate that minting gave each task."""


@dataclass(eq=False)
class Sample:
    task: Task
    problem: Topic[Any]
    value: Any
    """The task's own answer, from which strategies take only the shape."""
    _rewards: dict[Hashable, bool] = field(default_factory=dict)

    @staticmethod
    def of(task: Task, *, trusted: bool = False) -> "Sample":
        """Unless it is `trusted`, the task is solved again from what it stores."""
        problem = decode(task.problem)
        if not (trusted or judge(problem.answer_kind, problem.accepts, boxed(task.answer)).reward):
            raise CertificationError(f"{task.id} does not pay its own answer: {task.problem}")
        value = reading(problem.answer_kind.read, task.answer)
        if isinstance(value, Refusal):
            raise CertificationError(f"{task.id} cannot read its own answer: {value.cause}")
        if type(problem).conditions is Topic.conditions:
            vars(problem).setdefault("solution", value)
        return Sample(task, problem, value, {task.answer: True})

    @cached_property
    def view(self) -> View:
        return View.of(self.problem)

    def pays(self, answer: object) -> bool:
        """Whether the grader pays this value, or this text of a box. None is no answer."""
        if answer is None:
            return False
        if not (self.problem.kind.variations or isinstance(answer, str)):
            answer = self.problem.kind.write(answer)  # A proof has no hash.
        if (paid := self._rewards.get(answer)) is None:
            # Nearly every guess is wrong, and is spared the writing and the reading.
            if isinstance(answer, str):
                verdict = judge(self.problem.answer_kind, self.problem.accepts, boxed(answer))
                paid = verdict.reward == 1
            else:
                paid = self.problem.accepts(answer) and self.pays(self.problem.kind.write(answer))
            self._rewards[answer] = paid
        return paid


Guesses = Iterator[tuple[str, Any]]
"""Answers to one task, each under the name of the strategy that gives it."""
Play = tuple[str, Sequence[tuple[Sample, Any]]]
"""A strategy's name, and its answer to each task that it plays."""


@dataclass
class Pool:
    """The different tasks of one topic, level and split, minted as they are needed."""

    start: Address
    limit: int
    _drawn: int = 0
    _samples: dict[str, Sample] = field(default_factory=dict)

    def first(self, count: int) -> list[Sample]:
        """Fewer than `count` at the limit, or once the pool runs dry."""
        while len(self._samples) < min(count, self.limit) and not self._dry:
            task = mint(self.start._replace(place=self._drawn))
            self._drawn += 1
            if task.id not in self._samples:
                self._samples[task.id] = Sample.of(task, trusted=len(self._samples) >= CHECKED)
        return list(self._samples.values())[:count]

    @property
    def _dry(self) -> bool:
        """Whether two draws in three have been repeats."""
        return self._drawn > 3 * len(self._samples) + 20


def boxed(answer: str) -> str:
    return rf"\boxed{{{answer}}}"
