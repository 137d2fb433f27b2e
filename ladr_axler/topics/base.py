"""What every topic is: a problem's data, a way to plant one, a question, and a way to judge."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from ..answers import BOOL, INT, Kind
from ..constructions.draws import Level, Rng
from ..constructions.given import Given

A = TypeVar("A")
Method = TypeVar("Method", bound=Callable[[Any], Any])


@dataclass(frozen=True)
class Topic(Given, Generic[A]):
    """A subclass is a topic with answers of type A, and an instance is one of its problems.

    `plant` and `solve` (or `accepts`) are two independent routes to the answer, and every task
    is certified by their agreement. The first line of the docstring describes the topic to users.
    """

    name: ClassVar[str]
    section: ClassVar[str]
    kind: ClassVar[Kind[Any]]
    witness: ClassVar[bool] = False
    counterpart: ClassVar[str | None] = None
    """For a topic that can be guessed: the one that needs the same insight and cannot."""
    theorem: ClassVar[str | None] = None
    """What the higher levels call for in place of more arithmetic, if anything."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, A]:
        """A fresh problem, and an answer found without the method of `solve` or `accepts`."""
        raise NotImplementedError

    @classmethod
    def plant_if(
        cls, wanted: Callable[[Self], bool], rng: Rng, level: Level
    ) -> tuple[Self, A] | None:
        """A topic that draws its problem before its answer may ask sooner, and save the work."""
        problem, answer = cls.plant(rng, level)
        return (problem, answer) if wanted(problem) else None

    def question(self) -> str:
        """The prompt, up to the sentence on the answer's format."""
        raise NotImplementedError

    def solve(self) -> A:
        """The one right answer, from the problem's data."""
        raise NotImplementedError

    def accepts(self, answer: A) -> bool:
        """Whether the answer is right. A `ShapeError` that escapes counts as no."""
        return answer == self.solution

    @cached_property
    def solution(self) -> A:
        return self.solve()

    @classmethod
    def guessable(cls) -> bool:
        """Whether the answer is a yes or no, or a small integer."""
        return cls.kind in (BOOL, INT)

    @classmethod
    def mistakes(cls) -> dict[str, Callable[[Self], A | None]]:
        members = {name: getattr(cls, name, None) for name in dir(cls)}
        return {name: m for name, m in members.items() if m and hasattr(m, "is_mistake")}


@dataclass(frozen=True)
class Witness(Topic[A]):
    """A topic with many right answers. `accepts` tests the defining property and nothing else."""

    witness = True


def mistake(method: Method) -> Method:
    """Declare a wrong method that a student would try, for the audit to score.

    It returns that student's answer, or None where the method is not a mistake or gives nothing.
    """
    vars(method)["is_mistake"] = True
    return method
