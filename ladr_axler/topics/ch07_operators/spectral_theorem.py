"""7B: the real spectral theorem."""

from itertools import pairwise
from typing import Self

from ...answers import VECTOR, VECTORS, Vectors, latex
from ...exact import Matrix, Vector, eigenvalues, null_space
from ...givens.given import Given
from ...givens.inner_products import InnerProduct
from ...givens.maps import LinearMap
from ...planting.draws import Level, Rng
from ...planting.frames import draw_frame
from ...planting.maps import present
from ...planting.spectral import (
    draw_multiplicities,
    draw_setting,
    integral_spectrum,
    spectral_dimension,
)
from ...theory.conditions import Conditions, basis_of_space
from ...theory.eigenspaces import eigenvectors, is_eigenvector
from ...theory.inner_products import is_orthogonal, projection
from ..base import Topic, Witness, mistake


class OrthogonalEigenbasis(Witness[Vectors]):
    """An orthogonal basis of eigenvectors of a self-adjoint operator with repeated eigenvalues."""

    name, section, kind = "orthogonal_eigenbasis", "7B", VECTORS
    split_by = "inner", "T"

    inner: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.dimension
        multiplicities = draw_multiplicities(rng, n)
        while True:
            inner = draw_setting(rng, level, n)
            frame = draw_frame(rng, inner)
            # In a sparse eigenspace, elimination tends to find an orthogonal basis by luck.
            first = Matrix.diagonal([int(k < multiplicities[0]) for k in range(n)])
            if frame.operator(first).flatten().numerators.count(0) <= max(0, n * (n - 4) // 2):
                T = frame.operator(Matrix.diagonal(integral_spectrum(rng, frame, multiplicities)))
                return cls(inner, present(rng, level, T, inner.space)), frame.vectors

    def question(self) -> str:
        return (
            f"{self.inner.define()} {self.T.define_on('T')} This operator is self-adjoint, and its "
            "eigenvalues are integers. Find a basis of $V$ that consists of pairwise orthogonal "
            "eigenvectors of $T$ with rational coordinates. They need not have norm 1. "
            f"{self.inner.space.convention}"
        )

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of_space(self.T.domain.dim, answer)
        yield "each vector is an eigenvector", all(is_eigenvector(self.T.matrix, v) for v in answer)
        yield "the vectors are pairwise orthogonal", is_orthogonal(answer, self.inner.gram)

    @mistake
    def any_eigenbasis(self) -> Vectors | None:
        return eigenvectors(self.T.matrix) if self.inner.space.dim > 2 else None


class SelfAdjointOrbit(Given, tag="SelfAdjointOrbit"):
    """Tv, …, Tᵏ⁻¹v for a self-adjoint T with k distinct eigenvalues, of which one is known."""

    split_by = "eigenvalue", "images"

    eigenvalue: int
    images: Vectors


class SpectralProjection(Topic[Vector]):
    """The orthogonal projection of a vector onto an eigenspace of a self-adjoint operator."""

    name, section, kind = "spectral_projection", "7B", VECTOR
    split_by = "inner", "T", "v"
    theorem = (
        "From level 5, the operator may be known only by one eigenvalue and a few images of the "
        "vector, and the orthogonality of its eigenspaces must supply the rest."
    )

    inner: InnerProduct
    T: LinearMap | SelfAdjointOrbit
    v: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n, k = spectral_dimension(level), level.between(1, 6)
        by_orbit = level >= 5 and rng.chance()
        while True:
            inner = draw_setting(rng, level)
            frame = draw_frame(rng, inner)
            if by_orbit:
                spectrum = (rng.distinct(k, 5) * n)[:n]
            else:
                spectrum = integral_spectrum(rng, frame, draw_multiplicities(rng, n))
            A = frame.operator(Matrix.diagonal(spectrum))
            # It takes 2(n − 1) zeros for the matrix to fall into blocks.
            if A.flatten().numerators.count(0) < 2 * (n - 1):
                break
        c = rng.dense_vector(n, level.pick(4, 3))
        v, λ = frame.matrix @ c, spectrum[0] if by_orbit else max(spectrum)
        T: LinearMap | SelfAdjointOrbit
        if by_orbit:
            images = [A @ v]
            while len(images) < k - 1:
                images.append(A @ images[-1])
            T = SelfAdjointOrbit(λ, tuple(images))
        else:
            T = present(rng, level, A, inner.space)
        return cls(inner, T, v), frame.matrix @ Vector(a * (μ == λ) for a, μ in zip(c, spectrum))

    def question(self) -> str:
        V, T = self.inner.space, self.T
        if isinstance(T, LinearMap):
            facts = (
                f"{T.define_on('T')} This operator is self-adjoint, and its eigenvalues are "
                rf"integers. Let $\lambda$ be the largest of them, and let $v = {V.write(self.v)}$."
            )
        else:
            orbit = enumerate([self.v, *T.images])
            equations = [f"{latex.power('T', j)}v = {V.write(w)}" for j, w in orbit]
            facts = (
                f"A self-adjoint operator $T$ on $V$ has exactly {len(equations)} distinct "
                rf"eigenvalues, one of which is $\lambda = {T.eigenvalue}$. Suppose that "
                f"{latex.display(*equations)}"
            )
        return (
            f"{self.inner.define()} {facts} Find the orthogonal projection of $v$ onto the "
            rf"eigenspace of $T$ for $\lambda$. {V.convention}"
        )

    def solve(self) -> Vector:
        return self._under(self.inner.gram)

    def _under(self, G: Matrix) -> Vector:
        T, v = self.T, self.v
        if isinstance(T, LinearMap):
            return projection(null_space(T.matrix.minus(eigenvalues(T.matrix)[-1])).basis, G) @ v
        # The orbit spans the parts of v in the k eigenspaces, and T − λI removes just one part.
        others = tuple([w - u * T.eigenvalue for u, w in pairwise([v, *T.images])])
        return v - projection(others, G) @ v

    @mistake
    def dot_product_instead(self) -> Vector | None:
        return None if self.inner.is_standard else self._under(Matrix.identity(len(self.v)))
