"""Topics that draw a problem first, so that only those which are wanted cost an answer."""

from collections.abc import Callable, Iterator
from typing import Self, TypeVar

from ..planting.draws import Level, Rng
from .base import Sieved

A = TypeVar("A")

DRAWS = 20
"""These many count as one of minting's own, since most may not suit the level."""


class Drawn(Sieved[A]):
    """In place of `plant`, it has `draw` and `certify`, which argues otherwise than the judge."""

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self | None:
        raise NotImplementedError

    def variants(self, rng: Rng, level: Level) -> Iterator[Self]:
        """Problems to try in turn. They have its `data`, so they are in its split."""
        yield self

    def certify(self, level: Level) -> A | None:
        """The answer by the second route, or None if the problem does not suit the level."""
        raise NotImplementedError

    @classmethod
    def plant_if(
        cls, wanted: Callable[[Self], bool], rng: Rng, level: Level
    ) -> tuple[Self, A] | None:
        for _ in range(DRAWS):
            if (drawn := cls.draw(rng, level)) and wanted(drawn):
                for problem in drawn.variants(rng, level):
                    if (answer := problem.certify(level)) is not None:
                        return problem, answer
        return None
