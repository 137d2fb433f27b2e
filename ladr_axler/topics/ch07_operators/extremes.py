"""7B: how far the eigenvalues of a self-adjoint operator can move."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Self

from ...answers import VECTOR, latex
from ...exact import Vector
from ...planting.draws import Level, Rng
from ...theory.programs import Optimum, Program
from ..base import mistake
from ..structure import Structural, ask_for_extremes

Move = tuple[str, int]
"""("add", r) or ("subtract", r) a positive operator of rank at most r, or ("compress", r)."""
Reading = tuple[int, int]
"""(k, j) is the jth largest eigenvalue of the kth operator, and (k, 0) is its trace."""


def interlacing(move: Move, n: int) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Pairs (greater, less), each (0, j) before the move or (1, j) after it, in dimension n.

    These hold by the min–max principle, and any sorted list that meets them is attained.
    """
    kind, r = move
    upper, lower = (1, 0) if kind == "add" else (0, 1)
    size = n - r if kind == "compress" else n
    yield from (((upper, j), (lower, j)) for j in range(1, size + 1))
    yield from (((lower, j), (upper, j + r)) for j in range(1, n - r + 1))
    if r > 1:
        yield from (((1, j), (1, j + 1)) for j in range(1, size))


def moved(rng: Rng, λ: list[int], move: Move) -> list[int]:
    kind, r = move
    for _ in range(r):
        ends = {"add": [λ[0] + 8, *λ], "subtract": [*λ, λ[-1] - 8], "compress": λ}[kind]
        λ = [rng.integer(low, high) for high, low in pairwise(ends)]
    return λ


class EigenvalueExtremes(Structural[Vector]):
    """The range of an eigenvalue, after compressions and changes of low rank.

    The answer is a pair of bounds, each a combination of the interlacing inequalities; the second
    route gives lists of eigenvalues that attain each.
    """

    name, section, kind = "eigenvalue_extremes", "7B", VECTOR
    theorem = "The eigenvalues before and after each step interlace."
    split_by = ("gaps",)

    spectrum: tuple[int, ...]
    moves: tuple[Move, ...]
    facts: tuple[tuple[Reading, int], ...]
    asked: Reading

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self | None:
        steps, traces, values = level.pick(
            *((1, 0, 0), (1, 1, 0), (2, 1, 0), (1, 1, 1), (2, 1, 1)),
            *((2, 2, 0), (2, 2, 1), (2, 2, 2), (3, 2, 1), (3, 3, 2)),
        )
        spectra = [sorted(rng.distinct(5 if steps < 3 else 4, 15), reverse=True)]
        moves: list[Move] = []
        for kind in rng.sample(["add", "subtract", "compress"], steps):
            moves.append((kind, 2 if len(spectra[-1]) > 4 and rng.chance(1, 3) else 1))
            spectra.append(moved(rng, spectra[-1], moves[-1]))
        places = [(k, j) for k in range(1, steps + 1) for j in range(1, len(spectra[k]) + 1)]
        asked, *told = rng.sample(places, values + 1)
        told += [(k, 0) for k in rng.sample(range(1, steps + 1), traces)]
        facts = [((k, j), spectra[k][j - 1] if j else sum(spectra[k])) for k, j in sorted(told)]
        return cls(tuple(spectra[0]), tuple(moves), tuple(facts), asked)

    @property
    def gaps(self) -> tuple[int, ...]:
        """A shifted or reflected spectrum makes the same problem."""
        return tuple(a - b for a, b in pairwise(self.spectrum))

    @cached_property
    def sizes(self) -> list[int]:
        lost = [-r * (kind == "compress") for kind, r in self.moves]
        return list(accumulate(lost, initial=len(self.spectrum)))

    def inequalities(self) -> Iterator[tuple[dict[Reading, int], int]]:
        """Each says that a combination of the unknown eigenvalues is at most a number."""
        for (k, j), value in self.facts:
            for sign in 1, -1:
                summed = [j] if j else range(1, self.sizes[k] + 1)
                yield {(k, i): sign for i in summed}, sign * value
        for k, move in enumerate(self.moves):
            for (a, i), (b, j) in interlacing(move, self.sizes[k]):
                terms = {(k + a, i): -1, (k + b, j): 1}
                known = sum(c * self.spectrum[at - 1] for (of, at), c in terms.items() if not of)
                yield terms, -known

    @cached_property
    def optima(self) -> list[tuple[int, Program, Optimum]]:
        """A point of each program is a proof, and its multipliers are eigenvalues, negated."""
        terms, limits = zip(*self.inequalities())
        unknowns = [(k, j) for k, n in enumerate(self.sizes) if k for j in range(1, n + 1)]
        A, c = [[t.get(x, 0) for t in terms] for x in unknowns], [-limit for limit in limits]
        programs = [(s, Program(A, [s * (x == self.asked) for x in unknowns], c)) for s in (-1, 1)]
        return [(sign, p, best) for sign, p in programs if (best := p.optimum())]

    def solve(self) -> Vector:
        return Vector(-sign * p.value(best.point) for sign, p, best in self.optima)

    def certify(self, level: Level) -> Vector | None:
        ends = [-sign * p.bound(best.multipliers) for sign, p, best in self.optima]
        if len(ends) < 2 or ends[0] == ends[1]:
            return None
        weights = [best.point.numerators[: 2 * len(self.facts)] for _, _, best in self.optima]
        used = max(sum(a != b for a, b in zip(y[::2], y[1::2])) for y in weights)
        return Vector(ends) if used >= level.pick(0, 1, 1, 2, 2, 2, 2, 3, 3, 3) else None

    def depth(self) -> int:
        return len(self.moves) + len(self.facts)

    def question(self) -> str:
        def write(reading: Reading) -> str:
            k, j = reading
            return rf"\lambda_{j}(T_{k})" if j else rf"\operatorname{{tr}} T_{k}"

        steps = "\n".join(self._move(k) for k in range(len(self.moves)))
        facts = [f"{write(reading)} = {value}" for reading, value in self.facts]
        return (
            f"Let $T$ be a self-adjoint operator on a real inner product space $V$ of dimension "
            f"{len(self.spectrum)}, with eigenvalues ${latex.numbers(self.spectrum)}$.\n{steps}\n"
            r"Write $\lambda_1(S) \geq \lambda_2(S) \geq \cdots$ for the eigenvalues of a "
            "self-adjoint operator $S$, each repeated according to its multiplicity. "
            + (f"Suppose that {latex.inline(facts)}. " if facts else "")
            + ask_for_extremes(write(self.asked))
        )

    def _move(self, k: int) -> str:
        (kind, r), T = self.moves[k], f"T_{k}" if k else "T"
        space = "U" if self.sizes[k] < self.sizes[0] else "V"
        if kind == "compress":
            return (
                f"Let $U$ be a subspace of $V$ of dimension {self.sizes[k + 1]}, and define "
                f"$T_{k + 1}$ on $U$ by $T_{k + 1} u = P_U {T} u$, where $P_U$ is the orthogonal "
                "projection onto $U$."
            )
        sign, R = ("+", "A") if kind == "add" else ("-", "B")
        return (
            f"Let $T_{k + 1} = {T} {sign} {R}$, where ${R}$ is a self-adjoint operator on "
            f"${space}$ with no negative eigenvalue, whose range has dimension at most {r}."
        )

    @mistake
    def interlacing_without_the_traces(self) -> Vector | None:
        facts = tuple(fact for fact in self.facts if fact[0][1])
        ends = type(self)(self.spectrum, self.moves, facts, self.asked).solve()
        return ends if facts != self.facts and len(ends) == 2 else None

    @mistake
    def anywhere_in_the_spectrum(self) -> Vector:
        return Vector([min(self.spectrum), max(self.spectrum)])
