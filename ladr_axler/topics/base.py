"""What every topic is: a problem's data, a way to plant one, a question, and a way to judge."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from ..answers import BOOL, COMPLEX, INT, Kind
from ..exact import ShapeError, is_real
from ..givens.given import Given
from ..givens.spaces import Space
from ..planting.draws import Level, Rng
from ..theory.conditions import Conditions
from ..working.steps import Work

A = TypeVar("A")
Method = TypeVar("Method", bound=Callable[[Any], Any])


class Topic(Given, Generic[A]):
    """A subclass is a topic with answers of type A, and an instance is one of its problems.

    `plant` and `solve` (or `conditions`) are two independent routes to the answer, and every task
    is certified by their agreement. The first line of the docstring describes the topic to users.
    """

    name: ClassVar[str]
    section: ClassVar[str]
    kind: ClassVar[Kind[Any]]
    """That of its real problems. Each problem has its own `answer_kind`."""
    witness: ClassVar[bool] = False
    reasoning: ClassVar[bool] = False
    """Whether it is in the suite `reasoning`, where a level adds `depth` and never digits."""
    counterpart: ClassVar[str | None] = None
    """For a topic that can be guessed: the one that needs the same insight and cannot."""
    theorem: ClassVar[str | None] = None
    """What the higher levels call for in place of more arithmetic, if anything."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__(tag=vars(cls).get("name"))

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, A]:
        """A fresh problem, and an answer found without the method that judges it."""
        raise NotImplementedError

    @classmethod
    def plant_if(
        cls, wanted: Callable[[Self], bool], rng: Rng, level: Level
    ) -> tuple[Self, A] | None:
        """A topic that draws its problem before its answer may ask sooner, and save the work."""
        problem, answer = cls.plant(rng, level)
        return (problem, answer) if wanted(problem) else None

    @cached_property
    def is_complex(self) -> bool:
        """Whether the problem is over ℂ. A topic overrides this if no space or number shows it."""
        return self.kind is COMPLEX or _shows_complex(self)

    @property
    def answer_kind(self) -> Kind[Any]:
        """How this problem's answer is asked for, read and varied."""
        return self.kind.over_complex if self.is_complex else self.kind

    def question(self) -> str:
        """The prompt, up to the sentence on the answer's format."""
        raise NotImplementedError

    def depth(self) -> int:
        """How many conditions or steps of argument a problem of `reasoning` has."""
        raise NotImplementedError

    def work(self, w: Work) -> A:
        """Find an answer from what the prompt shows, as a good student would, a step at a time."""
        raise NotImplementedError

    def solve(self) -> A:
        """The one right answer. A topic defines this only where its `work` would be too slow."""
        return self.work(Work(silent=True))

    @cached_property
    def solution(self) -> A:
        return self.solve()

    def conditions(self, answer: A, /) -> Conditions:
        """All that a right answer must meet. Their sentences never show a right answer."""
        yield "the answer has the value that is asked for", answer == self.solution

    def unmet(self, answer: A) -> str | None:
        """The first condition that fails."""
        if not (is_real(answer) or self.is_complex):
            return "the answer is real"
        try:
            return next((text for text, holds in self.conditions(answer) if not holds), None)
        except ShapeError:
            return "the answer has a size that fits the problem"

    def fault(self, answer: A) -> str | None:
        """Why the answer is wrong, if it is."""
        unmet = self.unmet(answer)
        return unmet and f"It fails the condition that {unmet}."

    def accepts(self, answer: A) -> bool:
        return self.unmet(answer) is None

    def near_misses(self, answer: A) -> Iterator[A]:
        """Variations of a right answer. For each condition, some should fail first there."""
        yield from self.answer_kind.near_misses(answer)
        for method in self.mistakes().values():
            if (value := method(self)) is not None:
                yield value

    @classmethod
    def guessable(cls) -> bool:
        """Whether the answer is a yes or no, or a small integer."""
        return cls.kind in (BOOL, INT)

    @classmethod
    def mistakes(cls) -> dict[str, Callable[[Self], A | None]]:
        members = {name: getattr(cls, name, None) for name in dir(cls)}
        return {name: m for name, m in members.items() if m and hasattr(m, "is_mistake")}


class Sieved(Topic[A]):
    """A topic that defines `plant_if`, and has `plant` from that."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, A]:
        while not (drawn := cls.plant_if(lambda problem: True, rng, level)):
            pass
        return drawn


class Witness(Topic[A]):
    """A topic with many right answers. Its `conditions` are the defining property, and no more."""

    witness = True


def _shows_complex(item: object) -> bool:
    if isinstance(item, Space):
        return item.is_complex
    if isinstance(item, Given):
        return any(map(_shows_complex, item.shown().values()))
    return any(map(_shows_complex, item)) if isinstance(item, tuple) else not is_real(item)


def mistake(method: Method) -> Method:
    """Declare a wrong method that a student would try, for the audit to score.

    It returns that student's answer, or None where the method is not a mistake or gives nothing.
    """
    vars(method)["is_mistake"] = True
    return method
