"""Inner products, Gram–Schmidt, projections and adjoints, in standard coordinates."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import combinations_with_replacement
from operator import sub
from typing import Any

from ..answers import latex
from ..exact import Matrix, Vector
from ..givens.inner_products import ByGram, InnerProduct, dot_product
from ..givens.spaces import Euclidean
from ..theory.inner_products import adjoint, gram_schmidt
from . import maps, rows
from .gram import gram_of
from .notation import columns, star
from .steps import Remark, Work
from .terms import Name, Product, Style, Term, Value, call, combined, total

SPELLED = 6
"""Up to this dimension, the terms of an inner product are shown."""


def is_long(*values: Matrix) -> bool:
    """Whether arithmetic on these is too long to show entry by entry."""
    return max(max(A.shape) + (not A.is_real()) for A in values) > 4


def times(w: Work, A: Term, B: Term, *names: Term) -> Any:
    """A matrix times a matrix or a vector. A small product is worked out entry by entry."""
    long = is_long(*[x.value for x in (A, B) if isinstance(x.value, Matrix)])
    return w.compute(*names, A * B, *[(A * B).value] * long)


def multiplied(w: Work, letters: str, A: Term, B: Term) -> Name:
    """AB, under the first of these names that is free."""
    name = w.name(w.unused(letters), (A * B).value)
    times(w, A, B, name)
    return name


def unknowns(w: Work, A: Matrix, b: Vector) -> Vector:
    """The c with Ac = b. It follows words that end in a colon."""
    if not is_long(A):
        return rows.unknowns(w, A, b)
    w.add(rows.RowEquivalent(system := columns([*A.columns(), b]), system, A.width))
    return Vector(rows.solve(w, A, b, brief=True))


def conjugated(w: Work, x: Any) -> Any:
    """Of a number, vector or matrix. Nothing is written for a real one."""
    if x != x.conjugate():
        w.equate(call(r"\overline{#1}", lambda z: z.conjugate(), x), x.conjugate())
    return x.conjugate()


def terms_of_product(u: Vector, v: Vector, weights: Vector | None = None) -> Term:
    """Σ wₖuₖv̄ₖ."""
    factors = zip(weights or [1] * len(u), u, v.conjugate())
    return total(Product(tuple(map(Value, f[f[0] == 1 :]))) for f in factors)


@dataclass(frozen=True)
class Geometry:
    """An inner product whose Gram matrix has been shown, unless that is I."""

    w: Work
    inner: InnerProduct
    G: Name

    @staticmethod
    def of(w: Work, inner: InnerProduct, letter: str = "G", space: str = "V") -> "Geometry":
        if w.silent or inner.is_standard:
            if not isinstance(inner.space, Euclidean):
                w.say(f"The inner product of ${space}$ is the standard one on coordinates.")
            return Geometry(w, inner, Name(letter, inner.gram))
        if isinstance(inner, ByGram):
            return Geometry(w, inner, w.let(letter, inner.gram))
        G, v = gram_of(w, inner, letter), _row_v(inner)
        w.say(rf"In coordinates, $\langle u, v \rangle$ on ${space}$ is then ${v} {letter} u$.")
        return Geometry(w, inner, G)

    @staticmethod
    def standard(w: Work, n: int) -> "Geometry":
        return Geometry.of(w, dot_product(Euclidean(n)))

    def given(self, names: Sequence[str], vectors: Sequence[Vector]) -> list[Name]:
        """Vectors that the prompt has named. From here on, a name stands for the coordinates."""
        maps.coordinates(self.w, self.inner.space, vectors, names)
        return [self.w.name(text, v) for text, v in zip(names, vectors)]

    def named(self, letter: str, vectors: Sequence[Vector]) -> list[Name]:
        """With subscripts that go on from those already used."""
        return [self.w.let(self._next(letter), v) for v in vectors]

    def _next(self, letter: str) -> str:
        return self.w.unused(" ".join(latex.names(letter, len(self.w.names) + 1)))

    def lowered(self, u: Name) -> Vector:
        """Gu."""
        if self.inner.is_standard:
            return Vector(u.value)
        if (text := self.G.text + u.text) not in self.w.names:
            self.w.name(text, times(self.w, self.G, u))
        return Vector(self.w.names[text])

    def product(self, u: Name, v: Name) -> Fraction:
        """⟨u, v⟩. It is worked out only the first time."""
        w, G = self.w, self.inner.gram
        x = call(r"\langle #1, #2 \rangle", self.inner, u, v)
        mirror = rf"\langle {v.text}, {u.text} \rangle"
        if (text := x.write(Style())) not in w.names and mirror in w.names:
            bar = call(
                r"\overline{#1}", lambda z: z.conjugate(), known := Name(mirror, w.names[mirror])
            )
            w.equate(x, bar if self.inner.space.is_complex else known, x.value)
        elif text not in w.names:
            if len(u.value) > SPELLED:
                w.equate(x, x.value)
            elif G.is_diagonal():
                w.compute(x, terms_of_product(u.value, v.value, G.main_diagonal()))
            else:
                w.compute(x, terms_of_product(self.lowered(u), v.value))
        found: Fraction = w.name(text, x.value).value
        return found

    def recall_conjugates(self, *vectors: Name) -> None:
        note = Remark(
            "Each inner product takes the conjugates of the entries of its second vector."
        )
        if note not in self.w.steps and not all(v.value.is_real() for v in vectors):
            self.w.add(note)

    def orthogonalize(self, vectors: Sequence[Name], *, rescale: bool = False) -> list[Name]:
        """The Gram–Schmidt procedure. If `rescale`, each vector is cleared of fractions."""
        w = self.w
        if w.silent and not rescale:
            return [Name("f", f) for f in gram_schmidt([v.value for v in vectors], self.G.value)]
        w.say(
            "The Gram–Schmidt procedure keeps the first vector, and takes from each later one its "
            "projections onto the orthogonal vectors found so far."
        )
        self.recall_conjugates(*vectors)
        done: list[Name] = []
        for v in vectors:
            ratios = [Value(self.product(v, f)) / self.product(f, f) for f in done]
            first = reduce(sub, [c * f for c, f in zip(ratios, done)], v)
            x = combined([1, *[-c.value for c in ratios]], [v, *done])
            last = [x.value] * (len(done) > 2 or len(x.value) > SPELLED)
            if rescale and done and (short := x.value.primitive()) != x.value:
                w.compute(first, x, *last)
                w.say("A positive multiple serves as well:")
                c = next(b / a for a, b in zip(x.value, short) if a)
                done.append(w.let(self._next("f"), Value(c) * x.value))
            else:
                done.append(w.let(self._next("f"), first, x, *last))
        return done

    def project(self, v: Name, spanning: Sequence[Name]) -> Vector:
        """Onto their span."""
        w, m = self.w, len(spanning)
        self.recall_conjugates(*spanning)
        if m == 1:
            (u,) = spanning
            w.say(f"The projection of ${v.text}$ onto the line through ${u.text}$ uses")
            top, bottom = self.product(v, u), self.product(u, u)
            w.say("It is")
            return Vector(w.compute(Value(top) / bottom * u))
        names = latex.abridged([u.text for u in spanning])
        w.say(
            f"The projection of ${v.text}$ is the combination of ${names}$ that has the same inner "
            f"product as ${v.text}$ with each of them."
        )
        if m <= 3:
            A = Matrix([[self.product(u, z) for u in spanning] for z in spanning])
            b = Vector([self.product(v, z) for z in spanning])
        else:
            w.say("With those vectors as columns, the inner products come from")
            B = w.let(w.unused("B E"), columns(spanning))
            left = self.paired(B)
            A, b = multiplied(w, "K L", left, B).value, times(w, left, v)
        w.say("So its coefficients solve an equation for each of those vectors:")
        c = unknowns(w, A, b)
        w.say("The projection is")
        return Vector(maps.combine(w, c, spanning))

    def projection(self, basis: Sequence[Vector]) -> Name:
        """The matrix of the orthogonal projection onto their span."""
        w = self.w
        w.say("To project onto the span of these vectors, take them as columns:")
        E = w.let("E", columns(basis))
        w.say("This takes a vector to its inner products with them:")
        Y = self.paired(E)
        w.say(
            f"The projection of $v$ is the $Ec$ with the same inner products, so ${Y.text}Ec$ "
            f"agrees with ${Y.text}v$."
        )
        J = multiplied(w, "J", Y, E)
        w.say(f"Row reduce $J$ beside ${Y.text}$, to get the matrix $X$ that takes $v$ to $c$:")
        X = w.name("X", rows.solve(w, J.value, Y.value, brief=is_long(J.value)))
        w.say("The projection has the matrix")
        return multiplied(w, "P", E, X)

    def paired(self, B: Name) -> Name:
        """B*G, which takes a vector to its inner products with the columns of B."""
        if self.inner.is_standard:
            return self.w.let(self.w.unused("Y Z X"), star(B), star(B).value)
        return multiplied(self.w, "Y Z X", star(B), self.G)

    def form(self, M: Name) -> Name:
        """The F with ⟨Tu, v⟩ = v*Fu."""
        lead = rf"In coordinates, $\langle Tu, v \rangle$ is ${_row_v(self.inner)}"
        if self.inner.is_standard:
            self.w.say(f"{lead} {M.text} u$.")
            return M
        self.w.say(f"{lead} F u$, where")
        return multiplied(self.w, "F", self.G, M)

    def raised(self, X: Any) -> Any:
        """G⁻¹X, for a vector or a matrix."""
        w, G = self.w, self.G
        if w.silent or self.inner.is_standard:
            return G.value.solve(X)
        if G.value.is_diagonal():
            w.say(f"To apply ${G.text}^{{-1}}$, divide each row by its weight:")
            w.equate(G**-1 * Value(X), G.value.solve(X))
            return G.value.solve(X)
        w.say(f"To apply ${G.text}^{{-1}}$, row reduce ${G.text}$ beside this:")
        return rows.solve(w, G.value, X, brief=is_long(G.value))


def geometries(w: Work, source: InnerProduct, target: InnerProduct) -> tuple[Geometry, Geometry]:
    """Those of V and W. The prompt may have given the name G to either matrix."""
    if source == target:
        return (both := Geometry.of(w, source)), both
    first, second = "HG" if isinstance(target, ByGram) else "GH"
    return Geometry.of(w, source, first), Geometry.of(w, target, second, "W")


def adjoint_of(M: Name, V: Geometry, W: Geometry) -> Name:
    """The matrix of T*, from that of T."""
    w, letter = V.w, V.w.unused("N K L")
    if w.silent:
        return w.name(letter, adjoint(M.value, V.G.value, W.G.value))
    if V.inner.is_standard and W.inner.is_standard:
        mirror = "transpose" if M.value.is_real() else "conjugate transpose"
        w.say(f"In orthonormal bases, the matrix of the adjoint is the {mirror}:")
        return w.let(letter, star(M), star(M).value)
    left = "" if V.inner.is_standard else f"{V.G.text}^{{-1}}"
    right = "" if W.inner.is_standard else W.G.text
    formula = f"{left} {star(M).write(Style())} {right}".strip()
    w.say(
        r"Written in coordinates, the agreement of $\langle Tv, w \rangle$ with $\langle v, T^*w "
        rf"\rangle$ says that $T^*$ has the matrix ${formula}$. "
        f"Call it ${letter}$."
    )
    return w.let(letter, V.raised(W.paired(M).value))


def is_hermitian(w: Work, F: Name) -> bool:
    A, n = F.value, F.value.order
    mirror = "transpose" if A.is_real() else "conjugate transpose"
    w.say(f"So $T$ is self-adjoint exactly when ${F.text}$ is its own {mirror}.")
    for j, k in combinations_with_replacement(range(n), 2):
        if A[j, k] != A[k, j].conjugate():
            w.say(f"It is not, as row {j + 1}, column {k + 1} of the two shows:")
            w.equate(A[j, k], then=(r"\ne", A[k, j].conjugate()))
            return False
    w.say("It is:")
    w.equate(star(F), F)
    return True


def operator_with(w: Work, basis: Sequence[Vector], images: Sequence[Vector]) -> Matrix:
    """The matrix of the map that takes this basis to these vectors."""
    w.say("Put the basis vectors in the columns of one matrix, and their images in another:")
    P = w.let(w.unused("P E U"), columns(basis))
    Q = w.let(w.unused("Q F W"), columns(images))
    w.say(f"The map has the matrix ${Q.text}{P.text}^{{-1}}$. Start with ${P.text}$.")
    inverse = w.name(f"{P.text}^{{-1}}", rows.inverse(w, P, brief=is_long(P.value)))
    found: Matrix = times(w, Q, inverse)
    return found


def _row_v(inner: InnerProduct) -> str:
    return "v^*" if inner.space.is_complex else r"v^{\mathsf T}"
