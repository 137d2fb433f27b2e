"""7A: adjoints, and self-adjoint and normal operators."""

from itertools import combinations
from typing import Literal, Self

from ...answers import BOOL, MATRIX, VECTOR, latex
from ...exact import Matrix, Vector
from ...givens.inner_products import InnerProduct, define_map
from ...givens.maps import LinearMap
from ...givens.spaces import matrix_convention
from ...planting.draws import Level, Rng
from ...planting.frames import axes, draw_gram
from ...planting.inner_products import draw_inner_product, draw_weighted
from ...planting.maps import present
from ...planting.spaces import draw_space
from ...planting.spectral import (
    draw_normal,
    draw_setting,
    draw_symmetric,
    draw_target,
    integral_multiple,
    spectral_dimension,
)
from ...theory.conditions import Conditions
from ...theory.inner_products import adjoint, is_normal, is_self_adjoint
from ..base import Topic, Witness, mistake

Property = Literal["self-adjoint", "normal"]
_HOLDS = {"self-adjoint": is_self_adjoint, "normal": is_normal}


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
        inner, yes = draw_setting(rng, level), rng.chance()
        V, n = inner.space, inner.space.dim
        if n > 2 and rng.chance(level.between(5, 9), 10):
            T = draw_normal(rng, inner, spoiled=not yes)
            return cls("normal", inner, present(rng, level, T, V)), yes
        # MG is self-adjoint just if M is symmetric.
        rows = list(map(list, draw_symmetric(rng, n, level.pick(9, 4)).numerators))
        j, k = rng.sample(range(n), 2)
        while not yes and rows[j][k] == rows[k][j]:
            rows[j][k] = rng.nonzero(level.pick(9, 4))
        T = Matrix.over(rows) @ integral_multiple(inner.gram)
        return cls("self-adjoint", inner, present(rng, level, T, V)), yes

    def question(self) -> str:
        return f"{self.inner.define()} {self.T.define_on('T')} Is $T$ {self.asked}?"

    def solve(self) -> bool:
        return _HOLDS[self.asked](self.T.matrix, self.inner.gram)

    @mistake
    def transpose_as_adjoint(self) -> bool | None:
        plain = Matrix.identity(self.inner.space.dim)
        return None if self.inner.is_standard else _HOLDS[self.asked](self.T.matrix, plain)

    @mistake
    def normal_as_self_adjoint(self) -> bool | None:
        return is_self_adjoint(self.T.matrix, self.inner.gram) if self.asked == "normal" else None


class Adjoint(Topic[Matrix]):
    """The matrix of an adjoint, in bases that are not orthonormal."""

    name, section, kind = "adjoint", "7A", MATRIX
    split_by = "source", "target", "T"

    source: InnerProduct
    target: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = spectral_dimension(level)
        if level >= 7 or rng.chance(level - 1, 10):
            source: InnerProduct = draw_gram(rng, n, level.between(1, 2))
        else:
            source = draw_inner_product(rng, level, draw_space(rng, level, n))
        target = draw_target(rng, level, source)
        A = rng.matrix(target.space.dim, n, level.pick(9, 4))
        # T*w = Σ ⟨w, Te⟩ e/⟨e, e⟩, over an orthogonal basis.
        E = axes(source.gram)
        scaled = Matrix.from_columns(e / ee for e, ee in zip(E.vectors, E.squared_norms))
        answer = scaled @ (target.gram @ A @ E.matrix).transpose()
        return cls(source, target, present(rng, level, A, source.space, target.space)), answer

    def question(self) -> str:
        V, W = self.source.space, self.target.space
        if self.source == self.target:
            request = f"$T^*$ {V.matrix_convention}"
        else:
            request = rf"$T^* \colon W \to V$. {matrix_convention('T^*', W=W, V=V)}"
        given = define_map(self.T, self.source, self.target)
        return f"{given} Find the matrix of the adjoint {request}"

    def solve(self) -> Matrix:
        return adjoint(self.T.matrix, self.source.gram, self.target.gram)

    @mistake
    def transpose(self) -> Matrix:
        return self.T.matrix.transpose()

    @mistake
    def inverse_on_the_wrong_side(self) -> Matrix:
        return self.source.gram @ self.T.matrix.transpose() @ self.target.gram.inverse()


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
        inner: InnerProduct = draw_weighted(rng, draw_space(rng, level, n), 3 if level > 1 else 5)
        if asked == "normal":
            # With one blank to a row or column, the equations off the diagonal are linear.
            T, cycle = draw_normal(rng, inner), rng.shuffled(range(n))
            blanks = list(zip(cycle, cycle[1:] + cycle))[: n if level > 3 else n - 1]
        else:
            inner = draw_gram(rng, n) if level > 5 or rng.chance(level - 1, 5) else inner
            T = draw_symmetric(rng, n, level.pick(6, 4)) @ inner.gram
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
        return (
            f"{self.inner.define()} Let $T$ be the operator on $V$ with the matrix "
            f"{latex.display(latex.array(entries), end='')} {self.inner.space.matrix_convention} "
            f"Find rational numbers $({latex.abridged(unknowns)})$ for which $T$ is {self.asked}."
        )

    def conditions(self, values: Vector) -> Conditions:
        yield f"there are {len(self.blanks)} numbers", len(values) == len(self.blanks)
        T = _filled(self.known, list(self.blanks), values)
        yield f"T is {self.asked}", _HOLDS[self.asked](T, self.inner.gram)

    @mistake
    def mirror_entries(self) -> Vector:
        return Vector(self.known[k, j] for j, k in self.blanks)


def _filled(A: Matrix, positions: list[tuple[int, int]], values: Vector) -> Matrix:
    """The integer matrix A, with these values in these positions."""
    rows = list(map(list, (A * values.denominator).numerators))
    for (j, k), value in zip(positions, values.numerators):
        rows[j][k] = value
    return Matrix.over(rows, values.denominator)
