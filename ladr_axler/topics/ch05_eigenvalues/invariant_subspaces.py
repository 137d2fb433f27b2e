"""5A: invariant subspaces."""

from typing import Literal, Self

from ...answers import BOOL, VECTORS, Vectors, latex
from ...exact import Matrix, Subspace, Vector, combination, null_space, span
from ...givens.maps import LinearMap
from ...planting.draws import Level, Rng
from ...planting.eigenvectors import conceal
from ...planting.lattices import sheared
from ...planting.maps import present
from ...planting.normal_forms import PrimaryForm, draw_quadratics
from ...planting.similarity import disguise
from ...theory.conditions import Conditions
from ...theory.eigenspaces import is_eigenvector
from ...theory.polynomials import linear_factor
from ..base import Topic, Witness, mistake


class InvariantSubspace(Topic[bool]):
    """Whether a 2-dimensional subspace is invariant under an operator."""

    name, section, kind = "invariant_subspace", "5A", BOOL
    split_by = "T", "vectors"
    counterpart = "invariant_subspace_basis"

    T: LinearMap
    given: Literal["span", "equations"]
    vectors: Vectors
    """Those that span U, or the coefficients of its equations."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, bool]:
        """T is drawn alike for both answers, with an invariant plane. U is that, or meets it."""
        n, invariant = max(level.dimension, 3), rng.chance()
        j, ε = rng.integer(0, 1), rng.nonzero(1)
        zeros = [0, 0, 2, *[3] * (n - 3)]
        rows = [[0] * count + rng.integers(n - count, 2) for count in zeros]
        # Neither e₀ nor e₁ is an eigenvector. Where eⱼ + εe₂ replaces eⱼ, its image stays in U.
        rows[0][1], rows[1][0], rows[j][2] = rng.nonzero(2), rng.nonzero(2), rng.integer(-1, 1)
        rows[2][2] = rows[j][j] + ε * rows[j][2]
        # A shear that keeps the plane makes the entries as large as one that tilts it.
        form = _sheared(rows, 2, j, -ε) if invariant else _sheared(rows, j, 2, ε)
        A, basis = disguise(rng, form)
        T = present(rng, level, A)
        if level >= 5 and rng.chance(level.between(0, 9), 10):
            equations = sheared(rng, n - 2).matrix @ Matrix(basis.duals[2:])
            return cls(T, "equations", equations.rows()), invariant
        return cls(T, "span", basis.vectors[:2]), invariant

    def question(self) -> str:
        V = self.T.domain
        if self.given == "span":
            spanning = V.listing("u", self.vectors)
            U = f"Let $U$ be the span of {spanning}"
        else:
            equations = [f"{latex.linear(φ, V.variables)} = 0" for φ in self.vectors]
            U = f"Let $U$ be the set of all ${V.generic}$ in $V$ with {latex.display(*equations)}"
        return f"{self.T.define()} {U} Is $U$ invariant under $T$?"

    @property
    def U(self) -> Subspace:
        return span(self.vectors) if self.given == "span" else null_space(Matrix(self.vectors))

    def solve(self) -> bool:
        return self.U.is_invariant_under(self.T.matrix)

    @mistake
    def demands_eigenvectors(self) -> bool:
        return all(is_eigenvector(self.T.matrix, u) for u in self.U.basis)

    @mistake
    def stops_when_one_vector_passes(self) -> bool | None:
        return True if self.given == "span" and self.T.matrix @ self.vectors[0] in self.U else None


def _sheared(rows: list[list[int]], j: int, k: int, c: int) -> Matrix:
    """The same operator, in the basis that has eⱼ + c·eₖ in the place of eⱼ."""
    rows = [[*row[:j], row[j] + c * row[k], *row[j + 1 :]] for row in rows]
    rows[k] = [a - c * b for a, b in zip(rows[k], rows[j])]
    return Matrix.over(rows)


class InvariantSubspaceBasis(Witness[Vectors]):
    """A basis of an invariant subspace of a given dimension, perhaps through a given vector."""

    name, section, kind = "invariant_subspace_basis", "5A", VECTORS
    split_by = "T", "dim", "member"

    T: LinearMap
    dim: int
    member: Vector | None

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        """With distinct irreducible factors, the only such subspaces are sums of blocks."""
        n = max(level.dimension, 3)
        quadratics = rng.integer(max(n // 4, 1), n // 2)
        # Were 0 an eigenvalue, the range would do.
        zeros = rng.sample([*range(-6, 0), *range(1, 7)], n - 2 * quadratics)
        factors = rng.shuffled([*map(linear_factor, zeros), *draw_quadratics(rng, quadratics)])
        fewest = max(len(factors) // 2, 3 - factors[0].degree if n > 3 else 1)
        count = rng.integer(fewest, len(factors) - 1)
        dim = sum([q.degree for q in factors[:count]])
        (A,), basis = conceal(rng, PrimaryForm(tuple([(q, 1) for q in factors])).matrix)
        member = None
        if level >= 5 and count > 1 and rng.chance():
            # Its images span too little, so a further block has to be found.
            reach = sum([q.degree for q in factors[: count // 2]])
            member = combination(rng.dense_vector(reach, 2), basis.vectors[:reach])
        return cls(present(rng, level, A), dim, member), basis.vectors[:dim]

    def question(self) -> str:
        V = self.T.domain
        through = "" if self.member is None else f" and contains ${V.write(self.member)}$"
        return (
            f"{self.T.define()} Find a subspace of $V$ of dimension {self.dim} that is invariant "
            f"under $T${through}. Give a basis of it with rational coordinates. {V.convention}"
        )

    def conditions(self, answer: Vectors) -> Conditions:
        yield f"there are {self.dim} vectors", len(answer) == self.dim
        U = span(answer, self.T.domain.dim)
        yield "the list is linearly independent", U.dim == self.dim
        yield "its span is invariant under T", U.is_invariant_under(self.T.matrix)
        if self.member is not None:
            yield "its span contains the given vector", self.member in U

    @mistake
    def first_images_of_one_vector(self) -> Vectors:
        orbit = [self.member or Vector.unit(self.T.domain.dim, 0)]
        while len(orbit) < self.dim:
            orbit.append(self.T.matrix @ orbit[-1])
        return tuple(orbit)
