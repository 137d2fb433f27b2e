"""An operator that is made from a known one by a chain of constructions."""

from collections.abc import Callable
from functools import cached_property, reduce
from itertools import product

from ..answers import latex
from ..exact import Polynomial
from ..theory.jordan_types import Block, Blocks, collected
from .constructions import Construction, Names
from .given import Given
from .known_operators import KnownOperator

Steps = tuple[Construction, ...]
Rule = Callable[[Blocks, Construction], Blocks]


def by_theorem(T: Blocks, step: Construction) -> Blocks:
    return step.blocks(T)


def depth_of(steps: Steps) -> int:
    return sum(step.depth for step in steps)


def narrated(steps: Steps) -> str:
    """A paragraph for each step, which makes T₁ from T, T₂ from T₁, and so on."""
    lines = [step.words(Names.after(k), Names.after(k + 1)) for k, step in enumerate(steps)]
    return "\n".join(["", *lines, ""])


class Chain(Given, tag="Chain"):
    """An operator T, and constructions that are applied to it in turn."""

    split_by = ("start",)

    start: KnownOperator
    steps: Steps

    @property
    def last(self) -> Names:
        return Names.after(len(self.steps))

    def define(self) -> str:
        return self.start.define("T", "V") + narrated(self.steps)

    @cached_property
    def blocks(self) -> Blocks:
        return reduce(by_theorem, self.steps, self.start.blocks)

    @cached_property
    def characteristic(self) -> Polynomial:
        return reduce(lambda p, step: step.characteristic(p), self.steps, self.start.characteristic)


class Intertwiners(Given, tag="Intertwiners"):
    """X ↦ SX + cXT, on the maps with SᵏX = XTˡ. It ends a chain: only its top blocks are known."""

    split_by = ()

    S: KnownOperator
    powers: tuple[int, int]
    c: int

    def define(self, old: Names) -> str:
        (k, l), (T, V) = self.powers, old
        return (
            f"{self.S.define('S', 'W')} Let $E$ be the space of all linear maps "
            rf"$X \colon {V} \to W$ with $S^{k} X = X {T}^{l}$, and define $R$ on $E$ by "
            f"$R(X) = {latex.linear([1, self.c], ['S X', f'X {T}'])}$."
        )

    def tops(
        self, T: dict[int, int], exponent: Callable[[Block, Block, int, int, int], int]
    ) -> Blocks:
        """From those of T, and a rule for two blocks."""
        pairs = product(self.S.blocks, T.items())
        return collected(
            (s[0] + self.c * t[0], exponent(s, t, *self.powers, self.c), 1) for s, t in pairs
        )
