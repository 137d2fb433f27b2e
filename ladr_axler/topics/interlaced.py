"""What the topics share in which eigenvalues, or singular values, move and interlace."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from typing import ClassVar, Self

from ..answers import VECTOR, latex
from ..exact import Vector
from ..planting.draws import Level, Rng
from ..theory.interlacing import Form, Move, Tower, tower, unmoved
from ..theory.programs import Optimum, Program
from ..working.extremes import GIVEN, Extreme, Inequality, letter, of_interlaced_values
from ..working.steps import Work
from .base import mistake
from .structure import Structural, ask_for_extremes

Reading = tuple[int, tuple[int, ...]]
"""An operator, and the places of some of its values, to be added; or subtracted, where negative."""


def moved(rng: Rng, λ: list[int], move: Move) -> list[int]:
    kind, r = move
    for _ in range(r):
        ends = {"add": [λ[0] + 8, *λ], "subtract": [*λ, λ[-1] - 8], "compress": λ}[kind]
        λ = [rng.integer(low, high) for high, low in pairwise(ends)]
    return λ


def moved_orthogonally(rng: Rng, earlier: list[int], λ: list[int]) -> list[int]:
    """The next list in the rule for a sum, after these two."""
    room, result = 0, λ[:1]
    for j in range(1, len(λ)):
        room += λ[j - 1] - earlier[j - 1]
        rise = max(rng.integer(0, min(room, λ[j - 1] - λ[j])) for _ in range(3))
        room -= rise
        result.append(λ[j] + rise)
    return result


def form_of(reading: Reading) -> Form:
    k, places = reading
    return {(k, abs(j)): 1 if j > 0 else -1 for j in places}


class Interlaced(Structural[Vector]):
    """The range of a combination of values, after moves under which they interlace.

    The answer is a pair of bounds, each a combination of the inequalities; the second route gives
    lists of values that attain each.
    """

    kind = VECTOR
    split_by = "gaps", "summand"
    levels: ClassVar[Sequence[tuple[int, int, int, int, int]]] = (
        *((5, 0, 1, 0, 0), (5, 0, 1, 1, 0), (5, 0, 1, 1, 1), (5, 0, 2, 1, 0), (5, 0, 2, 1, 1)),
        *((4, 0, 2, 2, 1), (3, 2, 0, 0, 1), (4, 2, 0, 0, 1), (4, 3, 0, 0, 1), (5, 3, 0, 0, 2)),
    )
    """The dimension, the rank of the summand, and how many moves, traces and other facts."""

    listed: ClassVar[str] = "eigenvalues"

    spectrum: tuple[int, ...]
    summand: tuple[int, ...]
    """The positive values of an operator that is added first, as that many moves of rank 1."""
    moves: tuple[Move, ...]
    facts: tuple[tuple[Reading, int], ...]
    asked: Reading

    @classmethod
    def readings(cls, n: int, level: Level) -> list[tuple[int, ...]]:
        return [(j,) for j in range(1, n + 1)]

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self | None:
        n, rank, steps, traces, values = level.pick(*cls.levels)
        spectra = [sorted(rng.distinct(n, 12), reverse=True)]
        for k in range(rank):
            spectra.append(
                moved_orthogonally(rng, *spectra[-2:]) if k else moved(rng, spectra[0], ("add", 1))
            )
        summand = [sum(b) - sum(a) for a, b in pairwise(spectra)]
        # The further inequalities bite when the summand's values are close.
        if summand and not 2 * summand[-1] > summand[0] > 3:
            return None
        moves: list[Move] = []
        for kind in rng.sample(["add", "subtract", "compress"], steps):
            moves.append((kind, 2 if len(spectra[-1]) > 4 and rng.chance(1, 3) else 1))
            spectra.append(moved(rng, spectra[-1], moves[-1]))
        shown = range(max(rank, 1), len(spectra))
        readings = [(k, places) for k in shown for places in cls.readings(len(spectra[k]), level)]
        asked, *told = rng.sample(readings, values + 1)
        told += [(k, tuple(range(1, len(spectra[k]) + 1))) for k in rng.sample(shown, traces)]
        if shown[-1] not in [k for k, _ in [asked, *told]]:
            return None
        facts = [
            (x, sum(c * spectra[k][j - 1] for (k, j), c in form_of(x).items()))
            for x in sorted(told)
        ]
        return cls(tuple(spectra[0]), tuple(summand), tuple(moves), tuple(facts), asked)

    def variants(self, rng: Rng, level: Level) -> Iterator[Self]:
        """Most questions leave some facts idle. Another on the same facts takes few new pivots."""
        yield self
        last, taken = len(self.sizes) - 1, [self.asked, *dict(self.facts)]
        # Something that is told or asked must concern the last operator.
        first = max(len(self.summand), 1) if any(k == last for k, _ in taken[1:]) else last
        others = [
            (k, places)
            for k in range(first, last + 1)
            for places in self.readings(self.sizes[k], level)
            if (k, places) not in taken
        ]
        yield from (replace(self, asked=asked) for asked in rng.shuffled(others)[:3])

    @property
    def gaps(self) -> tuple[int, ...]:
        """A shifted or reflected spectrum makes the same problem."""
        return tuple(a - b for a, b in pairwise(self.spectrum))

    @cached_property
    def tower(self) -> Tower:
        return tower(len(self.spectrum), len(self.summand), self.moves)

    @property
    def sizes(self) -> list[int]:
        return self.tower.sizes

    @cached_property
    def known(self) -> list[tuple[Form, int]]:
        """The facts, and then the traces that the summand gives."""
        places, traces = tuple(range(1, len(self.spectrum) + 1)), accumulate(self.summand)
        sums = [((k, places), sum(self.spectrum) + t) for k, t in enumerate(traces, 1)]
        return [(form_of(reading), value) for reading, value in [*self.facts, *sums]]

    def programs(self, orthogonal: bool = True) -> Iterator[tuple[int, Program, Optimum]]:
        """Their values are how far the moves take what is asked for, down and then up."""
        A, b = self.tower.equations(self.spectrum, self.known)
        kept = len(b) if orthogonal else len(b) - len(self.tower.laws[-1])
        change = self.tower.change(form_of(self.asked))
        for sign in -1, 1:
            program = Program(A[:kept], b[:kept], [sign * c for c in change])
            if best := program.optimum():
                yield sign, program, best

    @cached_property
    def optima(self) -> list[tuple[int, Program, Optimum]]:
        return list(self.programs())

    def ends(self, changes: Iterable[Fraction]) -> Vector:
        start = unmoved(form_of(self.asked), self.spectrum)
        return Vector(start + change for change in changes)

    def solve(self) -> Vector:
        return self.ends(sign * p.bound(best.multipliers) for sign, p, best in self.optima)

    def inequalities(self) -> Iterator[Inequality]:
        for form, value in self.known:
            for sign in 1, -1:
                yield Inequality({x: sign * c for x, c in form.items()}, sign * value, GIVEN)
        *moves, last = self.tower.laws
        for k, law in enumerate(moves):
            reason = f"the interlacing of ${letter(k)}$ and ${letter(k + 1)}$"
            yield from (Inequality(form, 0, reason) for form in law)
        yield from (Inequality(form, 0, "the Littlewood–Richardson rule") for form in last)

    def extremes(self) -> Iterator[Extreme]:
        for end, (sign, p, (point, y)) in zip(self.solution, self.optima):
            weights = [max(s * y[k], Fraction(0)) for k in range(len(self.known)) for s in (1, -1)]
            values = {
                (k, j): λ + Vector(self.tower.change({(k, j): 1})).dot(point)
                for k, n in enumerate(self.sizes)
                for j, λ in enumerate(self.spectrum[:n], 1)
            }
            yield Extreme(sign, end, Vector([*weights, *p.excess(y)]), values)

    def work(self, w: Work) -> Vector:
        rank, last = len(self.summand), len(self.sizes)
        shown = [0, *range(max(rank, 1), last)]
        w.say(
            f"Let {latex.inline(map(letter, shown))} list the {self.listed} of "
            f"{latex.inline(map(self.named, shown))}, from the largest down."
        )
        for note in self.notes():
            w.say(note)
        if rank:
            w.say(
                f"By the Littlewood–Richardson rule, ${letter(rank)}$ is possible exactly when it "
                f"is reached from $a$ by {rank} moves, through "
                f"{latex.inline(map(letter, range(1, rank)))}, as follows. The moves raise the sum "
                f"by ${latex.numbers(self.summand)}$ in turn. Each raises every value, at most to "
                "the old value before it. And each raises the first $j$ values by no more in all "
                "than the move before raised the first $j - 1$."
            )
        for k, (kind, r) in enumerate(self.moves, rank):
            high, low = map(letter, (k + 1, k) if kind == "add" else (k, k + 1))
            w.say(
                f"By the min-max principle, the step to ${self.named(k + 1)}$ interlaces them: "
                rf"${high}_j \ge {low}_j \ge {high}_{{j+{r}}}$ wherever these exist."
            )
        w.say("Any decreasing lists that obey this are attained.")
        rules, asked = [*self.inequalities()], form_of(self.asked)
        return of_interlaced_values(w, self.spectrum, self.sizes, rules, asked, self.extremes())

    def notes(self) -> Iterator[str]:
        """How the quantities of the prompt are read from the lists."""
        if any(len(places) > 2 for (_, places), _ in self.facts):
            yield "A trace is the sum of a list."

    def certify(self, level: Level) -> Vector | None:
        weights = [best.multipliers.numerators for _, _, best in self.optima]
        used = max([sum(map(bool, y[: len(self.facts)])) for y in weights])
        if len(weights) < 2 or used < (1 if self.summand else len(self.facts)):
            return None
        # The last inequalities are those that tell the summand from unrelated moves.
        if self.summand and not any(any(y[-len(self.tower.laws[-1]) :]) for y in weights):
            return None
        ends = self.ends(sign * p.value(best.point) for sign, p, best in self.optima)
        if ends[0] == ends[1] or (self.summand and ends == self.without_orthogonality()):
            return None
        return ends

    def without_orthogonality(self) -> Vector:
        return self.ends(sign * p.value(best.point) for sign, p, best in self.programs(False))

    def depth(self) -> int:
        # A known summand is a move and a trace for each value, and one condition between moves.
        return len(self.moves) + len(self.facts) + max(3 * len(self.summand) - 1, 0)

    def named(self, k: int) -> str:
        return f"T_{k - max(len(self.summand) - 1, 0)}" if k else "T"

    def prompt(self, start: str, notation: str, facts: list[str], asked: str) -> str:
        lines = [self.first_step()] if self.summand else []
        for k, (kind, r) in enumerate(self.moves, len(self.summand)):
            space = "U" if self.sizes[k + 1] < self.sizes[0] else "V"
            size = self.sizes[k + 1] if kind == "compress" else r
            lines.append(self.step(kind, self.named(k), self.named(k + 1), space, size))
        told = f"Suppose that {latex.inline(facts)}. " if facts else ""
        return "\n".join([start, *lines, notation + told + ask_for_extremes(asked)])

    def first_step(self) -> str:
        raise NotImplementedError

    def step(self, kind: str, old: str, new: str, space: str, size: int) -> str:
        raise NotImplementedError

    @mistake
    def the_facts_left_unused(self) -> Vector | None:
        ends = replace(self, facts=()).solve()
        return ends if self.facts and len(ends) == 2 else None

    @mistake
    def the_summand_as_unrelated_moves_of_rank_one(self) -> Vector | None:
        return self.without_orthogonality() if self.summand else None

    @mistake
    def anywhere_in_the_spectrum(self) -> Vector:
        return Vector([min(self.spectrum), max(self.spectrum)])
