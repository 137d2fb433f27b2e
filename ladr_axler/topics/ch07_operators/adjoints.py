"""7A: adjoints, and self-adjoint and normal operators."""

from itertools import combinations
from typing import Literal, Self

from ...answers import BOOL, MATRIX, VECTOR, latex
from ...exact import Matrix, Vector
from ...givens.inner_products import ByGram, InnerProduct, Weighted, define_map, dot_product
from ...givens.maps import LinearMap
from ...givens.spaces import Euclidean, matrix_convention
from ...planting.draws import Level, Rng
from ...planting.frames import axes, draw_gram
from ...planting.inner_products import draw_inner_product, draw_scalars, draw_weighted, over
from ...planting.maps import present
from ...planting.natural import natural_operator
from ...planting.normality import draw_jacobi, draw_normal, draw_self_adjoint, interleaved
from ...planting.orthogonality import draw_matrix
from ...planting.spaces import draw_space
from ...planting.spectral import draw_target, spectral_dimension
from ...theory.conditions import Conditions
from ...theory.inner_products import adjoint, is_normal, is_self_adjoint
from ...working import maps
from ...working.completion import complete
from ...working.orthogonal import (
    Geometry,
    adjoint_of,
    geometries,
    is_hermitian,
    times,
)
from ...working.steps import Work
from ..base import Topic, Witness, mistake
from ..conjugates import complex_mistake
from ..drawn import Drawn

Property = Literal["self-adjoint", "normal"]
_HOLDS = {"self-adjoint": is_self_adjoint, "normal": is_normal}
_PIECES = [2], [3], *[[2, 2, 2]] * 2, *[[2, 2, 3]] * 2, [2, 3, 3], [2, 2, 2, 3], [2, 2, 3, 3]


class SelfAdjointNormal(Topic[bool]):
    """Whether an operator is self-adjoint, or normal, under a given inner product."""

    name, section, kind = "self_adjoint_normal", "7A", BOOL
    split_by = "inner", "T"
    counterpart = "normal_completion"

    asked: Property
    inner: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, bool]:
        field, level = draw_scalars(rng, level, start=6)
        yes, normal = rng.chance(), rng.chance(level.pick(0, 4, 5, 5, 6, 7, 8), 10)
        asked: Property = "normal" if normal else "self-adjoint"
        # Any one row of TT* − T*T would settle a dense operator. So these are few, and the rest
        # are orthogonal sums, of which only the first piece may be spoiled.
        if field == "R" and rng.chance(level.pick(0, 4, 1, 1, 1, 1, 1, 2), 12):
            return cls(asked, *draw_jacobi(rng, level.between(3, 7), spoiled=not yes)), yes
        sizes = rng.shuffled(level.pick(*_PIECES))
        n, oblique = sum(sizes), level >= 4 and rng.chance(1, 4)
        pieces = [
            draw_gram(rng, k, field=field)
            if oblique
            else draw_weighted(rng, Euclidean(k, field=field), 3)
            for k in sizes
        ]
        first, *others = [dot_product(Euclidean(n))] if level == 1 and rng.chance() else pieces
        blocks = [(draw_normal if normal else draw_self_adjoint)(rng, first, spoiled=not yes)]
        for piece in others:
            blocks += [(draw_normal if normal and rng.chance() else draw_self_adjoint)(rng, piece)]
        order = rng.shuffled(range(n))
        T, G = interleaved(blocks, order), interleaved([U.gram for U in (first, *others)], order)
        V = over(field, Euclidean(n) if oblique else draw_space(rng, level, n))
        inner = ByGram(V, G) if oblique else Weighted(V, G.main_diagonal())
        return cls(asked, inner, present(rng, level, T, V)), yes

    def question(self) -> str:
        equation = "$TT^* = T^*T$" if self.asked == "normal" else "$T^* = T$"
        request = self.worded(
            f"Is $T$ {self.asked}?",
            f"Is it true that {equation}, where $T^*$ is the adjoint of $T$?",
            f"With respect to this inner product, is $T$ a {self.asked} operator?",
        )
        return f"{self.inner.define()} {self.T.define_on('T')} {request}"

    def solve(self) -> bool:
        return _HOLDS[self.asked](self.T.matrix, self.inner.gram)

    def work(self, w: Work) -> bool:
        M, V = maps.matrix_of(w, self.T), Geometry.of(w, self.inner)
        if self.asked == "self-adjoint":
            return is_hermitian(w, V.form(M))
        N = adjoint_of(M, V, V)
        w.say("A normal operator is one that commutes with its adjoint. Multiply both ways:")
        normal = times(w, M, N) == times(w, N, M)
        w.say("These agree, so $T$ is normal." if normal else "These differ, so $T$ is not normal.")
        return bool(normal)

    @complex_mistake
    def forgetting_the_conjugate(self) -> bool:
        T, G = self.T.matrix, self.inner.gram
        S = G.solve(T.transpose() @ G)
        return T @ S == S @ T if self.asked == "normal" else S == T

    @mistake
    def transpose_as_adjoint(self) -> bool | None:
        plain = Matrix.identity(self.inner.space.dim)
        return None if self.inner.is_standard else _HOLDS[self.asked](self.T.matrix, plain)

    @mistake
    def normal_as_self_adjoint(self) -> bool | None:
        return is_self_adjoint(self.T.matrix, self.inner.gram) if self.asked == "normal" else None


class Adjoint(Drawn[Matrix]):
    """The matrix of an adjoint, in bases that are not orthonormal."""

    name, section, kind = "adjoint", "7A", MATRIX
    split_by = "source", "target", "T"

    source: InnerProduct
    target: InnerProduct
    T: LinearMap

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self:
        field, level = draw_scalars(rng, level)
        n = spectral_dimension(level)
        source: InnerProduct
        if field == "R" and rng.chance(2, 5) and (N := natural_operator(rng, level, n)):
            T, V = N.T, N.T.domain
            source = target = draw_inner_product(rng, level, V) if n <= 4 else draw_weighted(rng, V)
        else:
            if level >= 7 or rng.chance(level - 1, 10):
                source = draw_gram(rng, n, level.between(1, 2), field)
            else:
                source = draw_inner_product(rng, level, over(field, draw_space(rng, level, n)))
            target = draw_target(rng, level, source)
            A = draw_matrix(rng, target.space.dim, n, level.pick(6, 4), field)
            T = present(rng, level, A, source.space, target.space)
        return cls(source, target, T)

    def certify(self, level: Level) -> Matrix:
        """T*w = Σ ⟨w, Te⟩ e/⟨e, e⟩, over an orthogonal basis."""
        E = axes(self.source)
        return E.reciprocal @ (self.target.gram @ self.T.matrix @ E.matrix).conjugate_transpose()

    def question(self) -> str:
        V, W = self.source.space, self.target.space
        name, convention = r"$T^* \colon W \to V$", f". {matrix_convention('T^*', W=W, V=V)}"
        if self.source == self.target:
            name, convention = "$T^*$", f" {V.matrix_convention}"
        request = self.worded(
            f"Find the matrix of the adjoint {name}",
            rf"The linear map {name} has $\langle Tv, w \rangle = \langle v, T^*w \rangle$ for all "
            "$v$ and $w$. Find its matrix",
            f"Determine the adjoint {name} of $T$, and give its matrix",
        )
        return f"{define_map(self.T, self.source, self.target)} {request}{convention}"

    def work(self, w: Work) -> Matrix:
        M = maps.matrix_of(w, self.T)
        found: Matrix = adjoint_of(M, *geometries(w, self.source, self.target)).value
        return found

    @complex_mistake
    def forgetting_the_conjugate(self) -> Matrix:
        return adjoint(self.T.matrix.conjugate(), self.source.gram, self.target.gram)

    @mistake
    def transpose(self) -> Matrix:
        return self.T.matrix.conjugate_transpose()

    @mistake
    def inverse_on_the_wrong_side(self) -> Matrix:
        return self.source.gram @ self.T.matrix.conjugate_transpose() @ self.target.gram.inverse()


class NormalCompletion(Witness[Vector]):
    """The missing entries that make an operator self-adjoint, or normal."""

    name, section, kind = "normal_completion", "7A", VECTOR
    split_by = "inner", "known", "blanks"

    asked: Property
    inner: InnerProduct
    known: Matrix
    """With 0 in each blank."""
    blanks: tuple[tuple[int, int], ...]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n = level.pick(3, 3, 4, 4, 5, 5, 6, 7, 8, 9)
        asked: Property = (
            "normal" if rng.chance(level.pick(0, 3, 3, 3, 4, 5, 6), 6) else "self-adjoint"
        )
        inner: InnerProduct = draw_weighted(rng, draw_space(rng, level, n), 3)
        if asked == "normal":
            # With one blank to a row or column, the equations off the diagonal are linear.
            T, cycle = draw_normal(rng, inner), rng.shuffled(range(n))
            blanks = list(zip(cycle, cycle[1:] + cycle))[: n if level > 3 else n - 1]
        else:
            inner = draw_gram(rng, n) if level > 5 or rng.chance(level - 1, 5) else inner
            T = draw_self_adjoint(rng, inner)
            pairs = rng.sample(combinations(range(n), 2), level.pick(2, 3, 3, 4, 5, 6))
            blanks = [(j, k) if rng.chance() else (k, j) for j, k in pairs]
        blanks.sort()
        known = _filled(T, blanks, Vector.zero(len(blanks)))
        return cls(asked, inner, known, tuple(blanks)), Vector(T[blank] for blank in blanks)

    def question(self) -> str:
        unknowns = latex.names("t", len(self.blanks))
        entries = [list(map(str, row)) for row in self.known.numerators]
        for (j, k), t in zip(self.blanks, unknowns):
            entries[j][k] = t
        ts = f"$({latex.abridged(unknowns)})$"
        request = self.worded(
            f"Find rational numbers {ts} for which $T$ is {self.asked}.",
            f"Complete the matrix with rational entries that make $T$ {self.asked}, and give {ts}.",
            f"For some rational {ts}, this operator is {self.asked}. Give such a list.",
        )
        return (
            f"{self.inner.define()} Let $T$ be the operator on $V$ with the matrix "
            f"{latex.display(latex.array(entries), end='')} {self.inner.space.matrix_convention} "
            f"{request}"
        )

    def conditions(self, values: Vector) -> Conditions:
        yield f"there are {len(self.blanks)} numbers", len(values) == len(self.blanks)
        T = _filled(self.known, list(self.blanks), values)
        yield f"T is {self.asked}", _HOLDS[self.asked](T, self.inner.gram)

    def work(self, w: Work) -> Vector:
        V = Geometry.of(w, self.inner)
        return complete(V, self.known, self.blanks, normal=self.asked == "normal")

    @mistake
    def mirror_entries(self) -> Vector:
        return Vector(self.known[k, j] for j, k in self.blanks)


def _filled(A: Matrix, positions: list[tuple[int, int]], values: Vector) -> Matrix:
    """The integer matrix A, with these values in these positions."""
    rows = list(map(list, (A * values.denominator).numerators))
    for (j, k), value in zip(positions, values.numerators):
        rows[j][k] = value
    return Matrix.over(rows, values.denominator)
