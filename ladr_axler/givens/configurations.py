"""Configurations that are known only by some dimensions, and those of subspaces and of forms.

Each configuration is a direct sum of small pieces from a finite list, any number of each, and
every dimension adds over the pieces. A subspace of a piece is held as a set of bits.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import Any

from ..answers import latex
from ..exact import Vector, span
from .given import Given

Term = tuple[Any, ...]
"""A subspace: ("+", A, B), ("&", A, B), or an atom of the configuration, such as ("U", 1)."""
Quantity = tuple[str, Term]
"""A measure, such as "dim", and the subspace that it measures."""
Piece = tuple[int, ...]


class Configuration(Given):
    split_by = ()

    def define(self) -> str:
        raise NotImplementedError

    def pieces(self) -> list[Piece]:
        raise NotImplementedError

    def basics(self) -> list[Quantity]:
        """The quantities that every prompt gives."""
        raise NotImplementedError

    def objects(self) -> int:
        """How many things a solver must keep in play."""
        return len(self.basics())

    def others(self) -> Iterator[Quantity]:
        """Those that it may give, or ask about. Of two that are equal, the first is used."""
        raise NotImplementedError

    def atom(self, term: Term, piece: Piece) -> int:
        raise NotImplementedError

    def name(self, atom: Term) -> str:
        raise NotImplementedError

    def subspace(self, term: Term, piece: Piece) -> int:
        if term[0] not in "+&":
            return self.atom(term, piece)
        A, B = self.subspace(term[1], piece), self.subspace(term[2], piece)
        return A | B if term[0] == "+" else A & B

    def measure(self, quantity: Quantity, piece: Piece) -> int:
        return self.subspace(quantity[1], piece).bit_count()

    def write_subspace(self, term: Term, within: str | None = None) -> str:
        if term[0] not in "+&":
            return self.name(term)
        sign = " + " if term[0] == "+" else r" \cap "
        text = sign.join(self.write_subspace(part, term[0]) for part in term[1:])
        return text if within in (None, term[0]) else f"({text})"

    def write(self, quantity: Quantity) -> str:
        return rf"\dim {self.write_subspace(quantity[1], 'dim')}"


@cache
def row(configuration: Configuration, quantity: Quantity) -> tuple[int, ...]:
    """The quantity's value on each piece."""
    return tuple(configuration.measure(quantity, piece) for piece in configuration.pieces())


@cache
def open_quantities(configuration: Configuration) -> list[list[Quantity]]:
    """Those that the basic ones leave open. Those that then determine each other are grouped."""
    basics = span(Vector.over(row(configuration, q)) for q in configuration.basics())
    tests = basics.annihilator().basis
    distinct: dict[tuple[int, ...], Quantity] = {}
    for quantity in configuration.others():
        distinct.setdefault(row(configuration, quantity), quantity)
    groups: dict[Vector, list[Quantity]] = {}
    for values, quantity in distinct.items():
        if v := Vector([test.dot(Vector.over(values)) for test in tests]):
            groups.setdefault(v / next(filter(None, v)), []).append(quantity)
    return list(groups.values())


class Subspaces(Configuration, tag="Subspaces"):
    """A chain of `nested` subspaces, and one or two that are `free`.

    A piece lists the whole space and then each subspace. It is a line, 1, or a plane, 7, in which
    the subspaces include three different lines: 1, 2 and 4.
    """

    nested: int
    free: int

    def atoms(self) -> list[Term]:
        return [("U", k) for k in range(1, self.nested + self.free + 1)]

    def pairs(self) -> list[Term]:
        return [(sign, *pair) for pair in combinations(self.atoms(), 2) for sign in "&+"]

    def define(self) -> str:
        names = [self.name(U) for U in self.atoms()]
        chain = r" \subseteq ".join(names[: self.nested])
        return (
            f"Let {latex.inline(names)} be subspaces of a finite-dimensional real vector space $V$"
            + (f", with ${chain}$." if self.nested > 1 else ".")
        )

    def pieces(self) -> list[Piece]:
        lines = product(
            combinations_with_replacement((0, 1), self.nested), product((0, 1), repeat=self.free)
        )
        chains = combinations_with_replacement((0, 1, 7), self.nested) if self.free == 2 else ()
        planes = [(7, *chain, 2, 4) for chain in chains if 1 in chain]
        return [(1, *chain, *rest) for chain, rest in lines] + planes

    def basics(self) -> list[Quantity]:
        return [("dim", U) for U in [("U", 0), *self.atoms()]]

    def others(self) -> Iterator[Quantity]:
        atoms, pairs = self.atoms(), self.pairs()
        yield from (("dim", term) for term in pairs)
        for A, B in [*product(pairs, atoms), *combinations(pairs, 2)]:
            yield from (("dim", (sign, A, B)) for sign in "&+")

    def atom(self, term: Term, piece: Piece) -> int:
        return piece[int(term[1])]

    def name(self, atom: Term) -> str:
        return f"U_{atom[1]}" if atom[1] else "V"

    def subspace(self, term: Term, piece: Piece) -> int:
        lines = super().subspace(term, piece)
        return 7 if lines.bit_count() > 1 else lines

    def measure(self, quantity: Quantity, piece: Piece) -> int:
        return min(super().measure(quantity, piece), 2)


class FormWithFlag(Configuration, tag="FormWithFlag"):
    """A real symmetric bilinear form, and a chain of `nested` subspaces.

    A piece is a line (sign, j), whose vector has that sign and is first in the jth subspace; or a
    plane (2, j, k), spanned by two such vectors of length 0 that pair to 1.
    """

    nested: int

    def define(self) -> str:
        chain = r" \subseteq ".join(self.name(("U", j)) for j in range(1, self.nested + 1))
        return (
            r"Let $\rho$ be a symmetric bilinear form on a finite-dimensional real vector space "
            f"$V$, and let ${chain}$ be {'subspaces' if self.nested > 1 else 'a subspace'} of $V$. "
            r"For any subspace $W$, write $n_+(W)$ for the greatest dimension of a subspace of $W$ "
            r"in which $\rho(w, w) > 0$ for all $w \neq 0$, and $n_-(W)$ for the same with "
            r"$\rho(w, w) < 0$. Write $W^\perp$ for the set of $v \in V$ with $\rho(v, w) = 0$ for "
            r"all $w \in W$."
        )

    def pieces(self) -> list[Piece]:
        levels = range(1, self.nested + 2)
        return [*product((1, -1, 0), levels), *[(2, j, k) for j, k in combinations(levels, 2)]]

    def basics(self) -> list[Quantity]:
        V, *flag = [("U", j) for j in [self.nested + 1, *range(1, self.nested + 1)]]
        return [("dim", V), ("n_+", V), ("n_-", V), *[("dim", U) for U in flag]]

    def others(self) -> Iterator[Quantity]:
        flag, perps = ([(kind, j) for j in range(1, self.nested + 2)] for kind in ("U", "perp"))
        mixed = [(sign, U, W) for sign in "&+" for U, W in product(flag[:-1], perps)]
        return ((m, U) for U in [*flag, *perps, *mixed] for m in ("n_+", "n_-", "dim"))

    def atom(self, term: Term, piece: Piece) -> int:
        (kind, j), (sign, *levels) = term, piece
        if kind == "U":
            return sum(1 << k for k, level in enumerate(levels) if level <= j)
        return sum(1 << k for k, partner in enumerate(levels[::-1]) if partner > j or not sign)

    def name(self, atom: Term) -> str:
        kind, j = atom
        U = "V" if j > self.nested else "U" if self.nested == 1 else f"U_{j}"
        return U if kind == "U" else rf"{U}^\perp"

    def measure(self, quantity: Quantity, piece: Piece) -> int:
        measure, dim = quantity[0], super().measure(quantity, piece)
        if measure == "dim":
            return dim
        return dim // 2 if piece[0] == 2 else dim * (piece[0] == (1 if measure == "n_+" else -1))

    def write(self, quantity: Quantity) -> str:
        measure, U = quantity
        return (
            super().write(quantity) if measure == "dim" else f"{measure}({self.write_subspace(U)})"
        )
