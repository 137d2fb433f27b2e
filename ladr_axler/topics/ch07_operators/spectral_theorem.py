"""7B: the real and complex spectral theorems."""

from collections.abc import Callable
from itertools import pairwise
from typing import Self

from ...answers import VECTOR, VECTORS, Vectors, latex
from ...exact import Matrix, Vector, combination, eigenvalues, null_space
from ...givens.given import Given
from ...givens.inner_products import InnerProduct
from ...givens.maps import LinearMap
from ...givens.requests import rational
from ...givens.spaces import Field
from ...planting.draws import Level, Rng
from ...planting.frames import Frame, draw_frame
from ...planting.inner_products import draw_entries, draw_scalars
from ...planting.maps import present
from ...planting.natural import natural_self_adjoint
from ...planting.spectral import (
    draw_matrices,
    draw_multiplicities,
    draw_setting,
    draw_sum_of_sides,
    integral_spectrum,
    normal_spectrum,
    spectral_dimension,
)
from ...theory.conditions import Conditions, basis_of_space
from ...theory.eigenspaces import eigenvectors, is_eigenvector
from ...theory.inner_products import is_orthogonal, projection
from ...working import maps, spectra
from ...working.orthogonal import Geometry
from ...working.steps import Work
from ...working.terms import Name, Value
from ..base import Topic, Witness, mistake
from ..conjugates import bilinear_gram_schmidt, bilinear_projection, complex_mistake


class OrthogonalEigenbasis(Witness[Vectors]):
    """An orthogonal basis of eigenvectors of a self-adjoint operator."""

    name, section, kind = "orthogonal_eigenbasis", "7B", VECTORS
    split_by = "inner", "T"

    inner: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        field, level = draw_scalars(rng, level)
        if V := draw_matrices(rng, level, field):
            inner, sum_of_sides, vectors = draw_sum_of_sides(rng, level, V, rng.integer(-12, 3))
            return cls(inner, sum_of_sides), vectors
        multiplicities = draw_multiplicities(rng, level, level.dimension)
        inner, frame = _draw_eigenvectors(rng, level, field, multiplicities)
        T = frame.operator(integral_spectrum(rng, frame, multiplicities))
        return cls(inner, present(rng, level, T, inner.space)), frame.vectors

    def facts(self) -> str:
        return "This operator is self-adjoint, and its eigenvalues are integers."

    def question(self) -> str:
        request = self.worded(
            "Find a basis of $V$ that consists of pairwise orthogonal eigenvectors of $T$.",
            "Give an orthogonal basis of $V$ with respect to which $T$ has a diagonal matrix.",
            "The spectral theorem promises an orthogonal basis of eigenvectors. Exhibit one.",
        )
        return (
            f"{self.inner.define()} {self.T.define_on('T')} {self.facts()} {request} The vectors "
            f"must have {rational(self.inner.space)}, and need not have norm 1. "
            f"{self.inner.space.convention}"
        )

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of_space(self.T.domain.dim, answer)
        yield "each vector is an eigenvector", all(is_eigenvector(self.T.matrix, v) for v in answer)
        yield "the vectors are pairwise orthogonal", is_orthogonal(answer, self.inner.gram)

    def eigenspaces(self, w: Work, M: Name) -> list[Vectors]:
        return list(spectra.eigenspaces(w, M).values())

    def work(self, w: Work) -> Vectors:
        spaces = self.eigenspaces(w, maps.matrix_of(w, self.T))
        w.say("By the spectral theorem, different eigenspaces are orthogonal to each other.")
        found = [v for basis in spaces if len(basis) == 1 for v in basis]
        if larger := [basis for basis in spaces if len(basis) > 1]:
            V = Geometry.of(w, self.inner)
            for basis in larger:
                w.say("It remains to make this basis of an eigenspace orthogonal:")
                found += [f.value for f in V.orthogonalize(V.named("u", basis), rescale=True)]
        return tuple(found)

    @complex_mistake
    def forgetting_the_conjugate(self) -> Vectors | None:
        T = self.T.matrix
        spaces = [null_space(T.minus(λ)).basis for λ in dict.fromkeys(eigenvalues(T))]
        found = [v for basis in spaces for v in bilinear_gram_schmidt(basis, self.inner.gram)]
        return tuple(found) if len(spaces) < T.order else None

    @mistake
    def any_eigenbasis(self) -> Vectors | None:
        T = self.T.matrix
        return eigenvectors(T) if len(set(eigenvalues(T))) < T.order else None


class NormalEigenbasis(OrthogonalEigenbasis):
    """An orthogonal basis of eigenvectors of a normal operator that is not self-adjoint."""

    name, section, kind = "normal_eigenbasis", "7B", VECTORS

    spectrum: Vector | None
    """The distinct eigenvalues, where they are given."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        multiplicities = draw_multiplicities(rng, level, level.pick(2, 2, 3, 4, 4, 5, 5, 6, 6, 7))
        inner, frame = _draw_eigenvectors(rng, level, "C", multiplicities)
        spectrum = normal_spectrum(rng, frame, multiplicities)
        T = present(rng, level, frame.operator(spectrum), inner.space)
        # Beyond a cubic, finding zeros that are not real is only a long search.
        given = None if level in (2, 3) else Vector(rng.shuffled(list(dict.fromkeys(spectrum))))
        return cls(inner, T, given), frame.vectors

    def facts(self) -> str:
        if self.spectrum is None:
            parts = "integer real and imaginary parts"
            return f"This operator is normal, and its eigenvalues have {parts}."
        eigenvalues = latex.inline(map(latex.number, self.spectrum))
        return f"This operator is normal, and its distinct eigenvalues are {eigenvalues}."

    def eigenspaces(self, w: Work, M: Name) -> list[Vectors]:
        if self.spectrum is None:
            return super().eigenspaces(w, M)
        return [spectra.eigenspace(w, M, λ) for λ in self.spectrum]

    @mistake
    def eigenvectors_of_the_transpose(self) -> Vectors:
        return eigenvectors(self.T.matrix.transpose())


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
        field, level = draw_scalars(rng, level)
        n, k = spectral_dimension(level), level.between(1, 6)
        if (
            field == "R"
            and rng.chance(1, 3)
            and (natural := natural_self_adjoint(rng, level, n, lambda N: N.distinct >= 3))
        ):
            inner, N = natural
            c, λ = rng.dense_vector(n, 7), max(N.eigenvalues)
            # The vectors of N come in the order of its spectrum.
            kept = [μ == λ for μ in N.spectrum for _ in range(N.multiplicity(μ))]
            part = combination([a * k for a, k in zip(c, kept)], N.vectors)
            return cls(inner, N.T, combination(c, N.vectors)), part
        by_orbit = level >= 5 and rng.chance()
        while True:
            inner = draw_setting(rng, level, field)
            frame = draw_frame(rng, inner)
            if by_orbit:
                spectrum = (rng.distinct(k, 5) * n)[:n]
            else:
                spectrum = integral_spectrum(rng, frame, draw_multiplicities(rng, level, n))
            A = frame.operator(spectrum)
            # It takes 2(n − 1) zeros for the matrix to fall into blocks.
            if A.flatten().numerators.count(0) < 2 * (n - 1):
                break
        c = draw_entries(rng, n, level.pick(3, 4, 5), field)
        v, λ = frame.matrix @ c, spectrum[0] if by_orbit else max(spectrum)
        T: LinearMap | SelfAdjointOrbit
        if by_orbit:
            T = SelfAdjointOrbit(λ, tuple(A.orbit(A @ v, k - 1)))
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
        E = r"the eigenspace of $T$ for $\lambda$"
        request = self.worded(
            f"Find the orthogonal projection of $v$ onto {E}.",
            f"Which vector in {E} is closest to $v$?",
            f"Write $v = u + w$, where $u$ is in {E} and $w$ is orthogonal to it. Find $u$.",
        )
        return f"{self.inner.define()} {facts} {request} {V.convention}"

    def solve(self) -> Vector:
        return self._under(self.inner.gram)

    def _under(self, G: Matrix, onto: Callable[[Vectors, Matrix], Matrix] = projection) -> Vector:
        T, v = self.T, self.v
        if isinstance(T, LinearMap):
            return onto(null_space(T.matrix.minus(eigenvalues(T.matrix)[-1])).basis, G) @ v
        # The orbit spans the parts of v in the k eigenspaces, and T − λI removes just one part.
        others = tuple([w - u * T.eigenvalue for u, w in pairwise([v, *T.images])])
        return v - onto(others, G) @ v

    def work(self, w: Work) -> Vector:
        T = self.T
        if isinstance(T, LinearMap):
            M = maps.matrix_of(w, T)
            basis = spectra.eigenspace(w, M, spectra.eigenvalues(w, M)[-1])
            V = Geometry.of(w, self.inner)
            (v,) = V.given(["v"], [self.v])
            w.say("Project onto the span of that basis:")
            return V.project(v, V.named("e", basis))
        V = Geometry.of(w, self.inner)
        names = [f"{latex.power('T', j)}v" for j in range(len(T.images) + 1)]
        orbit = V.given(names, [self.v, *T.images])
        w.say(
            r"Split $v$ into its parts in the eigenspaces, which are orthogonal. Then $T - \lambda "
            "I$ removes the wanted part, and only rescales the others. So the others span the same "
            "space as"
        )
        others = [
            w.let(f"e_{k}", image - Value(T.eigenvalue) * u)
            for k, (u, image) in enumerate(pairwise(orbit), 1)
        ]
        rest = V.project(orbit[0], others)
        w.say("That is the sum of the other parts, so the wanted one is")
        return Vector(w.compute(orbit[0] - rest))

    @mistake
    def dot_product_instead(self) -> Vector | None:
        return None if self.inner.is_standard else self._under(Matrix.identity(len(self.v)))

    @complex_mistake
    def forgetting_the_conjugate(self) -> Vector:
        return self._under(self.inner.gram, bilinear_projection)


def _draw_eigenvectors(
    rng: Rng, level: Level, field: Field, multiplicities: list[int]
) -> tuple[InnerProduct, Frame]:
    n = sum(multiplicities)
    first = [int(k < multiplicities[0]) for k in range(n)]
    while True:
        inner = draw_setting(rng, level, field, n)
        frame = draw_frame(rng, inner, steep=True)
        # In a sparse eigenspace, elimination tends to find an orthogonal basis by luck.
        if frame.operator(first).flatten().numerators.count(0) <= max(0, n * (n - 4) // 2):
            return inner, frame
