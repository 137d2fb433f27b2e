"""7B and 7E: how far eigenvalues and singular values can move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import ClassVar, Self

from ...answers import VECTOR, latex
from ...exact import Vector
from ...planting.draws import Level, Rng
from ...theory.interlacing import Form, Move, interlacing, orthogonality
from ...theory.programs import Optimum, Program
from ...working.extremes import GIVEN, Inequality, letter, of_interlaced_values
from ...working.steps import Work
from ..base import mistake
from ..structure import Structural, ask_for_extremes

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

    @property
    def gaps(self) -> tuple[int, ...]:
        """A shifted or reflected spectrum makes the same problem."""
        return tuple(a - b for a, b in pairwise(self.spectrum))

    @cached_property
    def sizes(self) -> list[int]:
        lost = [0] * len(self.summand) + [-r * (kind == "compress") for kind, r in self.moves]
        return list(accumulate(lost, initial=len(self.spectrum)))

    def inequalities(self, orthogonal: bool) -> Iterator[Inequality]:
        """The facts come first."""
        n, rank = len(self.spectrum), len(self.summand)
        traces = enumerate(accumulate(self.summand), 1)
        known = [((k, tuple(range(1, n + 1))), sum(self.spectrum) + t) for k, t in traces]
        for reading, value in [*self.facts, *known]:
            for sign in 1, -1:
                form = {x: sign * c for x, c in form_of(reading).items()}
                yield Inequality(form, sign * value, GIVEN)
        for k, move in enumerate([("add", 1)] * rank + list(self.moves)):
            reason = f"the interlacing of ${letter(k)}$ and ${letter(k + 1)}$"
            yield from (Inequality(form, 0, reason) for form in interlacing(k, move, self.sizes[k]))
        for form in orthogonality(rank * orthogonal, n):
            yield Inequality(form, 0, "the Littlewood–Richardson rule")

    def programs(self, orthogonal: bool = True) -> list[tuple[int, Program, Optimum]]:
        """A point of each program is a proof, and its multipliers are the values, negated."""
        forms, limits, _ = zip(*self.inequalities(orthogonal))
        unknowns = [(k, j) for k, n in enumerate(self.sizes) if k for j in range(1, n + 1)]
        A = [[form.get(x, 0) for form in forms] for x in unknowns]
        c = [
            sum(form.get((0, j), 0) * λ for j, λ in enumerate(self.spectrum, 1)) - limit
            for form, limit in zip(forms, limits)
        ]
        asked = form_of(self.asked)
        programs = [(s, Program(A, [s * asked.get(x, 0) for x in unknowns], c)) for s in (-1, 1)]
        return [(sign, p, best) for sign, p in programs if (best := p.optimum())]

    @cached_property
    def optima(self) -> list[tuple[int, Program, Optimum]]:
        return self.programs()

    def solve(self) -> Vector:
        return Vector(-sign * p.value(best.point) for sign, p, best in self.optima)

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
        inequalities, asked = [*self.inequalities(True)], form_of(self.asked)
        return of_interlaced_values(w, self.spectrum, self.sizes, inequalities, asked, self.optima)

    def notes(self) -> Iterator[str]:
        """How the quantities of the prompt are read from the lists."""
        if any(len(places) > 2 for (_, places), _ in self.facts):
            yield "A trace is the sum of a list."

    def certify(self, level: Level) -> Vector | None:
        ends = [-sign * p.bound(best.multipliers) for sign, p, best in self.optima]
        if len(ends) < 2 or ends[0] == ends[1]:
            return None
        weights = [best.point.numerators[: 2 * len(self.facts)] for _, _, best in self.optima]
        used = max(sum(a != b for a, b in zip(y[::2], y[1::2])) for y in weights)
        if not self.summand:
            return Vector(ends) if used == len(self.facts) else None
        # The last inequalities are those that tell the summand from unrelated moves.
        last = (len(self.summand) - 1) * len(self.spectrum)
        if not used or not any(any(best.point.numerators[-last:]) for _, _, best in self.optima):
            return None
        return None if Vector(ends) == self.without_orthogonality() else Vector(ends)

    def without_orthogonality(self) -> Vector:
        return Vector(-sign * p.value(best.point) for sign, p, best in self.programs(False))

    def depth(self) -> int:
        # A known summand is a move and a trace for each value, and one condition between moves.
        return len(self.moves) + len(self.facts) + max(3 * len(self.summand) - 1, 0)

    def named(self, k: int) -> str:
        return f"T_{k - max(len(self.summand) - 1, 0)}" if k else "T"

    def steps(self) -> str:
        lines = [self.first_step()] if self.summand else []
        for k, (kind, r) in enumerate(self.moves, len(self.summand)):
            space = "U" if self.sizes[k + 1] < self.sizes[0] else "V"
            size = self.sizes[k + 1] if kind == "compress" else r
            lines.append(self.step(kind, self.named(k), self.named(k + 1), space, size))
        return "\n".join(["", *lines, ""])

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


class EigenvalueExtremes(Interlaced):
    """The range of an eigenvalue of a self-adjoint operator, after compressions and sums."""

    name, section = "eigenvalue_extremes", "7B"
    theorem = "Eigenvalues interlace, and those of a sum obey further inequalities."

    def first_step(self) -> str:
        values = latex.numbers([*self.summand, *[0] * (self.sizes[0] - len(self.summand))])
        return (
            "Let $T_1 = T + S$, where $S$ is a self-adjoint operator on $V$ with eigenvalues "
            f"${values}$."
        )

    def step(self, kind: str, old: str, new: str, space: str, size: int) -> str:
        if kind == "compress":
            return (
                f"Let $U$ be a subspace of $V$ of dimension {size}, and define ${new}$ on $U$ by "
                f"${new} u = P_U {old} u$, where $P_U$ is the orthogonal projection onto $U$."
            )
        sign, R = ("+", "A") if kind == "add" else ("-", "B")
        return (
            f"Let ${new} = {old} {sign} {R}$, where ${R}$ is a self-adjoint operator on ${space}$ "
            f"with no negative eigenvalue, whose range has dimension at most {size}."
        )

    def write(self, reading: Reading) -> str:
        T, (j, *more) = self.named(reading[0]), reading[1]
        return rf"\operatorname{{tr}} {T}" if more else rf"\lambda_{j}({T})"

    def question(self) -> str:
        facts = [f"{self.write(reading)} = {value}" for reading, value in self.facts]
        return (
            "Let $T$ be a self-adjoint operator on a real inner product space $V$ of dimension "
            f"{self.sizes[0]}, with eigenvalues ${latex.numbers(self.spectrum)}$.{self.steps()}"
            r"Write $\lambda_1(R) \geq \lambda_2(R) \geq \cdots$ for the eigenvalues of a "
            "self-adjoint operator $R$, each repeated according to its multiplicity. "
            + (f"Suppose that {latex.inline(facts)}. " if facts else "")
            + ask_for_extremes(self.write(self.asked))
        )


def power_of_two(k: int) -> str:
    return f"2^{{{k}}}" if k else "1"


class SingularValueExtremes(Interlaced):
    """The range of a singular value of a map that is made by products and restrictions."""

    name, section = "singular_value_extremes", "7E"
    theorem = "Logarithms of singular values behave in products as eigenvalues do in sums."
    listed = "logarithms to base $2$ of the singular values"

    def notes(self) -> Iterator[str]:
        used = "".join(map(self.write, [self.asked, *dict(self.facts)]))
        notes = {
            r"\det": "The root of the determinant is the product of the singular values.",
            r"\dagger": r"The largest singular value of $R^\dagger$ is $1/s_n$.",
            r"\Lambda": r"Those of $\Lambda(R)$ are the products $s_j s_k$ with $j < k$, of which "
            "the largest are $s_1 s_2$ and then $s_1 s_3$.",
            r"\Gamma": r"Those of $\Gamma(R)$ are the ratios $s_j/s_k$, up to $s_1/s_n$.",
        }
        return (note for sign, note in notes.items() if sign in used)

    @classmethod
    def readings(cls, n: int, level: Level) -> list[tuple[int, ...]]:
        derived = [(1, 2), (1, 3), (1, -n), (-n,)] if level > 2 else []
        return [*super().readings(n, level)[: n - bool(derived)], *derived]

    def first_step(self) -> str:
        values = map(power_of_two, [*self.summand, *[0] * (self.sizes[0] - len(self.summand))])
        return (
            "Let $T_1 = T S$, where $S$ is an operator on $V$ with singular values "
            f"${', '.join(values)}$."
        )

    def step(self, kind: str, old: str, new: str, space: str, size: int) -> str:
        if kind == "compress":
            return (
                f"Let $U$ be a subspace of $V$ of dimension {size}, and let "
                rf"${new} \colon U \to V$ be the restriction of ${old}$ to $U$."
            )
        R, side = ("A", "greater") if kind == "add" else ("B", "less")
        return (
            f"Let ${new} = {old} {R}$, where ${R}$ is an invertible operator on ${space}$ whose "
            f"singular values are all 1, except that up to {size} of them may be {side} than 1."
        )

    def write(self, reading: Reading) -> str:
        T, places = self.named(reading[0]), reading[1]
        match places:
            case (j,):
                return f"s_{j}({T})" if j > 0 else rf"s_1({T}^\dagger)"
            case (1, j):
                return rf"s_{j - 1}(\Lambda({T}))" if j > 0 else rf"s_1(\Gamma({T}))"
        return rf"\sqrt{{\det({T}^* {T})}}"

    def question(self) -> str:
        facts = [f"{self.write(reading)} = {power_of_two(k)}" for reading, k in self.facts]
        asked = rf"\log_2 {self.write(self.asked)}"
        terms = {
            r"\dagger|\Gamma": r"Write $R^\dagger$ for the pseudoinverse of $R$.",
            r"\Lambda": r"Write $\Lambda(R)$ for the map $X \mapsto R X R^*$, defined on the "
            "operators $X$ on the domain of $R$ that have $X^* = -X$.",
            r"\Gamma": r"Write $\Gamma(R)$ for the map $X \mapsto R X R^\dagger$, defined on all "
            "operators $X$ on the domain of $R$.",
            r"\Lambda|\Gamma": r"Operators have the inner product $\langle X, Y \rangle = "
            r"\operatorname{tr}(Y^* X)$.",
        }
        n, used = self.sizes[0], "".join([*facts, asked])
        needed = [text for signs, text in terms.items() if any(s in used for s in signs.split("|"))]
        return (
            f"Let $T$ be an operator on a real inner product space $V$ of dimension {n}, "
            f"with singular values ${', '.join(map(power_of_two, self.spectrum))}$.{self.steps()}"
            r"Write $s_1(R) \geq s_2(R) \geq \cdots$ for the singular values of a linear map $R$. "
            + "".join(f"{text} " for text in needed)
            + (f"Suppose that {latex.inline(facts)}. " if facts else "")
            + ask_for_extremes(asked)
        )
