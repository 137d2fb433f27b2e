"""7B: the real spectral theorem."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from ...answers import VECTOR, VECTORS, latex
from ...constructions.draws import Level, Rng
from ...constructions.frames import draw_frame
from ...constructions.given import Given
from ...constructions.inner_products import InnerProduct, dot_product
from ...constructions.maps import LinearMap, present
from ...constructions.spectral import (
    draw_multiplicities,
    draw_setting,
    draw_spectrum,
    projection,
    spectral_dimension,
)
from ...exact import Matrix, Vector, eigenvalues, independent, null_space
from ..base import Topic, Witness, mistake


@dataclass(frozen=True)
class OrthogonalEigenbasis(Witness[tuple[Vector, ...]]):
    """An orthogonal basis of eigenvectors of a self-adjoint operator with repeated eigenvalues."""

    name, section, kind = "orthogonal_eigenbasis", "7B", VECTORS

    inner: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, tuple[Vector, ...]]:
        n = level.dimension
        multiplicities = draw_multiplicities(rng, n)
        while True:
            inner = draw_setting(rng, level, n)
            frame = draw_frame(rng, inner)
            # In a sparse eigenspace, elimination tends to find an orthogonal basis by luck.
            first = Matrix.diagonal([int(k < multiplicities[0]) for k in range(n)])
            if frame.operator(first).flatten().numerators.count(0) <= max(0, n * (n - 4) // 2):
                T = frame.operator(Matrix.diagonal(draw_spectrum(rng, frame, multiplicities)))
                return cls(inner, present(rng, level, T, inner.space)), frame.vectors

    def question(self) -> str:
        return (
            f"{self.inner.define()} {self.T.define_on('T')} This operator is self-adjoint, and its "
            "eigenvalues are integers. Find a basis of $V$ that consists of pairwise orthogonal "
            "eigenvectors of $T$ with rational coordinates. They need not have norm 1. "
            f"{self.inner.space.convention}"
        )

    def accepts(self, vectors: tuple[Vector, ...]) -> bool:
        if len(vectors) != self.inner.space.dim or not all(vectors):
            return False
        if any(independent([v, self.T.matrix @ v]) for v in vectors):
            return False
        rows = Matrix(v.primitive() for v in vectors)
        return (rows @ self.inner.gram @ rows.transpose()).is_diagonal()

    @mistake
    def any_eigenbasis(self) -> tuple[Vector, ...] | None:
        T = self.T.matrix
        spectrum = dict.fromkeys(eigenvalues(T))
        basis = tuple(v for λ in spectrum for v in null_space(T.minus(λ)).basis)
        return basis if len(spectrum) < T.order else None


@dataclass(frozen=True)
class SelfAdjointOrbit(Given):
    """Tv, …, Tᵏ⁻¹v for a self-adjoint T with k distinct eigenvalues, of which one is known."""

    eigenvalue: int
    images: tuple[Vector, ...]


@dataclass(frozen=True)
class SpectralProjection(Topic[Vector]):
    """The orthogonal projection of a vector onto an eigenspace of a self-adjoint operator."""

    name, section, kind = "spectral_projection", "7B", VECTOR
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
                spectrum = draw_spectrum(rng, frame, draw_multiplicities(rng, n))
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
        return self._under(self.inner)

    def _under(self, inner: InnerProduct) -> Vector:
        T, v = self.T, self.v
        if isinstance(T, LinearMap):
            return (
                projection(null_space(T.matrix.minus(eigenvalues(T.matrix)[-1])).basis, inner) @ v
            )
        # The orbit spans the parts of v in the k eigenspaces, and T − λI removes just one part.
        others = tuple([w - u * T.eigenvalue for u, w in pairwise([v, *T.images])])
        return v - projection(others, inner) @ v

    @mistake
    def dot_product_instead(self) -> Vector | None:
        return None if self.inner.is_standard else self._under(dot_product(self.inner.space))
