"""Configurations of linear maps: paths, cycles and pencils."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product

from ..answers import latex
from .configurations import Configuration, Piece, Quantity, Term


class Maps(Configuration):
    """Maps that each start where the last one ends.

    A piece is a string of basis vectors, each mapped to the next and the last to 0, and lists the
    space of each. The atoms are ("V", j), and ("null", j, k) and ("range", j, k) for the product
    of k maps that starts, or ends, at space j.
    """

    def spaces(self) -> range:
        raise NotImplementedError

    def product(self, start: int, count: int) -> str:
        raise NotImplementedError

    def space(self, j: int) -> str:
        raise NotImplementedError

    def basics(self) -> list[Quantity]:
        return [("dim", ("V", j)) for j in self.spaces()]

    def others(self) -> Iterator[Quantity]:
        for j in self.spaces():
            places = [
                (k, len(p) - 1 - k) for p in self.pieces() for k in range(len(p)) if p[k] == j
            ]
            before, beyond = map(max, zip(*places))
            ranges = [("range", j, k) for k in range(1, before + 1)]
            nulls = [("null", j, k) for k in range(1, beyond + 1)]
            mixed = [(sign, R, N) for R, N in product(ranges, nulls) for sign in "&+"]
            yield from (("dim", term) for term in [*ranges, *nulls, *mixed])

    def atom(self, term: Term, piece: Piece) -> int:
        kind, j, *count = term
        first = count[0] if kind == "range" else len(piece) - count[0] if kind == "null" else 0
        return sum(1 << k for k, space in enumerate(piece) if space == j and k >= first)

    def name(self, atom: Term) -> str:
        if atom[0] == "V":
            return self.space(atom[1])
        kind, j, k = atom
        return rf"\operatorname{{{kind}}} {self.product(j if kind == 'null' else j - k, k)}"


class PathOfMaps(Maps, tag="PathOfMaps"):
    count: int

    def define(self) -> str:
        maps = [rf"T_{j} \colon V_{j} \to V_{j + 1}" for j in range(1, self.count + 1)]
        return (
            f"Let {latex.inline(maps)} be linear maps between finite-dimensional real vector "
            "spaces."
        )

    def spaces(self) -> range:
        return range(1, self.count + 2)

    def pieces(self) -> list[Piece]:
        ends = combinations_with_replacement(self.spaces(), 2)
        return [tuple(range(first, last + 1)) for first, last in ends]

    def product(self, start: int, count: int) -> str:
        return " ".join(latex.names("T", count, start)[::-1])

    def space(self, j: int) -> str:
        return f"V_{j}"


class CycleOfMaps(Maps, tag="CycleOfMaps"):
    """One operator T, or S from V to W and T back. The operator on V has its `power` 0."""

    count: int
    power: int

    def define(self) -> str:
        zero = f"${self.product(0, self.count * self.power)} = 0$"
        if self.count == 1:
            space = "a finite-dimensional real vector space $V$"
            return f"Let $T$ be an operator on {space}, with {zero}."
        return (
            r"Let $S \colon V \to W$ and $T \colon W \to V$ be linear maps between "
            f"finite-dimensional real vector spaces, with {zero}."
        )

    def spaces(self) -> range:
        return range(self.count)

    def pieces(self) -> list[Piece]:
        return [
            tuple((start + k) % self.count for k in range(length))
            for start in self.spaces()
            for length in range(1, self.count * self.power + start + 1)
        ]

    def product(self, start: int, count: int) -> str:
        if self.count == 1:
            return latex.power("T", count)
        twice = "ST" if start % 2 else "TS"
        return twice[1] * (count % 2) + latex.power(
            f"({twice})" if count > 3 else twice, count // 2
        )

    def space(self, j: int) -> str:
        return "VW"[j]


PENCIL = "", "S", "T", "(S + T)", "(S - T)", "(S + 2T)"


class Pencil(Configuration, tag="Pencil"):
    """Some combinations of two maps from V to W, with sums of null spaces and meets of ranges.

    By Kronecker's theorem a piece (v, w, j) maps dimension v to dimension w, and these differ by at
    most 1. If they differ, every combination has full rank. If not, the piece may be taken to be a
    line, on which only the jth combination vanishes. The quantities cannot tell a longer piece from
    one of those listed and lines on which nothing vanishes.
    """

    count: int

    def define(self) -> str:
        return (
            "Let $S$ and $T$ be linear maps from $V$ to $W$, which are finite-dimensional real "
            "vector spaces."
        )

    def objects(self) -> int:
        return 2 + self.count

    def pieces(self) -> list[Piece]:
        uneven = [(k + d, k + 1 - d, 0) for k in range(self.count) for d in (0, 1)]
        return [*uneven, *[(1, 1, j) for j in range(self.count + 1)]]

    def basics(self) -> list[Quantity]:
        return [("dim", ("V",)), ("dim", ("W",))]

    def others(self) -> Iterator[Quantity]:
        members = range(1, self.count + 1)
        for size, kind in product(members, ("null", "range")):
            yield from (("dim", (kind, *chosen)) for chosen in combinations(members, size))

    def measure(self, quantity: Quantity, piece: Piece) -> int:
        (kind, *chosen), (v, w, j) = quantity[1], piece
        if kind == "null":
            return min(len(chosen), v) if v > w else int(j in chosen)
        if kind == "range":
            return max(w - len(chosen), 0) if v < w else w - (j in chosen)
        return v if kind == "V" else w

    def write(self, quantity: Quantity) -> str:
        kind, *chosen = quantity[1]
        parts = [rf"\operatorname{{{kind}}} {PENCIL[j]}" for j in chosen]
        text = (" + " if kind == "null" else r" \cap ").join(parts) or kind
        return rf"\dim ({text})" if len(parts) > 1 else rf"\dim {text}"
