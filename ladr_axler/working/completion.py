"""The blanks of a real matrix that make its operator self-adjoint, or normal."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import prod
from typing import NamedTuple

from ..answers import latex
from ..exact import Matrix, Polynomial, Vector, combination, independent, null_space
from ..theory.polynomials import ONE
from . import rows
from .orthogonal import Geometry
from .polynomials import factor
from .terms import Name, Product, Term, Value, combined, total

Position = tuple[int, int]

FARTHEST = 300
"""How large an integer is tried for a free unknown."""


class Monomial(NamedTuple):
    """A number times one or two entries of the matrix."""

    c: Fraction
    entries: tuple[Position, ...]


class Line(NamedTuple):
    """Solutions start + z·direction of the linear equations. The others hold where p(z) = 0."""

    start: Vector
    direction: Vector
    p: Polynomial
    z: Fraction


Sides = tuple[list[Monomial], list[Monomial]]


def complete(V: Geometry, known: Matrix, blanks: Sequence[Position], *, normal: bool) -> Vector:
    """If `normal`, the Gram matrix must be diagonal."""
    w, G, n, count = V.w, V.inner.gram, known.order, len(blanks)
    sides = _commuting if normal else _symmetric
    equations = {(j, k): sides(G, j, k) for j, k in combinations_with_replacement(range(n), 2)}
    linear: dict[Position, Vector] = {}
    for at, pair in equations.items():
        row = _collected(pair, known, blanks)
        if row and independent([*linear.values(), row]):
            linear[at] = row
    system = Matrix(linear.values() or [Vector.zero(count + 1)])
    A, b = Matrix.from_columns(system.columns()[:-1]), -system.columns()[-1]
    t, others = A.solve(b), [p for p in equations.values() if _collected(p, known, blanks) is None]
    line = _settled(t, null_space(A).basis, others, known, blanks) if A.nullity() else None
    t = line.start + line.direction * line.z if line else t
    # The equations are checked at the values that solve them.
    names = dict(zip(blanks, map(Name, latex.names("t", count), t)))

    def shown(at: Position) -> list[Term]:
        return [_written(side, known, names) for side in equations[at]]

    w.say(
        r"With $M$ for the matrix of $T$, that of $T^*$ is $G^{-1} M^{\mathsf T} G$. "
        + (
            r"So $T$ is normal when $M G^{-1} M^{\mathsf T}$ agrees with $G^{-1} M^{\mathsf T} G M "
            "G^{-1}$. Scale each equation to clear its fractions, and use those that are linear."
            if normal
            else "So $T$ is self-adjoint when $GM$ is symmetric."
        )
    )
    for (j, k), row in linear.items():
        w.say(f"Row {j + 1}, column {k + 1} gives")
        w.equate(*shown((j, k)))
        if sum(map(len, equations[j, k])) > 2:
            w.say("that is,")
            w.equate(combined([*row][:-1], names.values()), -row[count])
    if not A.nullity() and all(sum(map(bool, row)) == 1 for row in A.rows()):
        w.say("Each equation gives one unknown:")
        for row, c in zip(A.rows(), b):
            k = next(k for k in range(count) if row[k])
            c, a = (c, row[k]) if row[k] > 0 else (-c, -row[k])
            w.compute(names[blanks[k]], c if a == 1 else Value(c) / a)
        return t
    w.say("Solve these together:")
    rows.solve(w, A, b, brief=count > 4)
    if line:
        w.say(
            "Some freedom is left, and the other equations must settle it. Among the solutions, "
            f"try ${latex.vector(line.start)}$ plus $z$ times ${latex.vector(line.direction)}$."
        )
        if line.p:
            w.say(f"Then they all hold just at the zeros of ${latex.polynomial(line.p, 'z')}$.")
            factor(w, line.p, real=True)
        w.say(f"Taking $z$ as ${latex.number(line.z)}$ gives ${latex.vector(t)}$. To check it:")
        for pair in others:
            w.compute(*[_written(side, known, names) for side in pair])
    return t


def _symmetric(G: Matrix, j: int, k: int) -> Sides:
    """Entries (j, k) and (k, j) of GM."""
    slots = range(G.order)
    left, right = (
        [Monomial(G[a, i], ((i, b),)) for i in slots if G[a, i]] for a, b in ((j, k), (k, j))
    )
    return left, right


def _commuting(G: Matrix, j: int, k: int) -> Sides:
    """Entry (j, k) of MG⁻¹Mᵀ and of G⁻¹MᵀGMG⁻¹, both times one number."""
    g, slots = G.main_diagonal(), range(G.order)
    c = Vector([*[1 / a for a in g], *[a / (g[j] * g[k]) for a in g]]).primitive()
    left = [Monomial(c[i], ((j, i), (k, i))) for i in slots]
    return left, [Monomial(c[G.order + i], ((i, j), (i, k))) for i in slots]


def _collected(sides: Sides, known: Matrix, blanks: Sequence[Position]) -> Vector | None:
    """The coefficients of the unknowns in left − right, and the constant, if that is linear."""
    row = [Fraction(0)] * (len(blanks) + 1)
    for sign, side in zip((1, -1), sides):
        for c, entries in side:
            if len(unknown := [blanks.index(at) for at in entries if at in blanks]) > 1:
                return None
            for at in entries:
                c *= 1 if at in blanks else known[at]
            row[unknown[0] if unknown else -1] += sign * c
    return Vector(row)


def _written(side: list[Monomial], known: Matrix, names: dict[Position, Name]) -> Term:
    products = []
    for c, entries in side:
        numbers = [
            Value(a) for a in [c] * (c != 1) + [known[at] for at in entries if at not in names]
        ]
        products.append(Product((*numbers, *[names[at] for at in entries if at in names])))
    return total(products)


def _settled(
    t: Vector,
    free: Sequence[Vector],
    others: list[Sides],
    known: Matrix,
    blanks: Sequence[Position],
) -> Line:
    """The last free unknown is solved for. Any before it are tried as small integers."""
    *tried, direction = [v / [*filter(None, v)][-1] for v in free]
    for size in range(FARTHEST if tried else 1):
        for choice in product(range(-size, size + 1), repeat=len(tried)):
            if max(map(abs, choice), default=0) < size:
                continue
            start, p = combination([1, *choice], [t, *tried]), 0 * ONE
            entry = {at: Polynomial([a, b]) for at, a, b in zip(blanks, start, direction)}
            for pair in others:
                left, right = (_along(side, known, entry) for side in pair)
                p = p.gcd(left - right) if left != right else p
            with suppress(ArithmeticError, IndexError):
                return Line(start, direction, p, p.rational_zeros()[-1] if p else Fraction(0))
    raise ArithmeticError("no completion was found")


def _along(side: list[Monomial], known: Matrix, blanks: dict[Position, Polynomial]) -> Polynomial:
    found = 0 * ONE
    for c, entries in side:
        found += prod([blanks.get(at, known[at] * ONE) for at in entries], start=c * ONE)
    return found
