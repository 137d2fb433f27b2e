"""7E: the singular value decomposition."""

from typing import Self

from ...answers import MATRICES, MULTISET, Matrices, latex
from ...exact import Matrix, Multiset, Vector, eigenvalues, rational_eigenvalues
from ...givens.inner_products import InnerProduct, define_map, dot_product, standard_words
from ...givens.maps import LinearMap, Sandwich
from ...givens.spaces import Field
from ...planting.draws import Level, Rng
from ...planting.inner_products import draw_scalars
from ...planting.maps import present
from ...planting.similarity import largest_entry
from ...planting.spectral import (
    draw_decomposed,
    draw_matrices,
    draw_setting,
    draw_target,
    sides,
)
from ...planting.turns import draw_orthonormal
from ...theory.conditions import Conditions
from ...theory.inner_products import (
    adjoint,
    has_orthonormal_columns,
    has_positive_diagonal,
)
from ...working import maps, positivity
from ...working.notation import columns, star
from ...working.orthogonal import Geometry, geometries, multiplied, terms_of_product
from ...working.steps import Work
from ...working.terms import Name, Value
from ..base import Topic, Witness, mistake
from ..conjugates import complex_mistake


class SquaredSingularValues(Topic[Multiset]):
    """The squares of the singular values of a map between inner product spaces."""

    name, section, kind = "squared_singular_values", "7E", MULTISET
    split_by = "source", "target", "T"
    theorem = (
        "From level 6, the operator may be X ↦ AXB on a large space of matrices, whose singular "
        "values are the products of those of A and B."
    )

    source: InnerProduct
    target: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Multiset]:
        field, level = draw_scalars(rng, level, start=6)
        while True:
            problem, squares = cls.plant_any(rng, level, field)
            # Were there only two values, two traces would give them.
            if len(set(squares)) >= min(len(squares), 3):
                return problem, squares

    @classmethod
    def plant_any(cls, rng: Rng, level: Level, field: Field) -> tuple[Self, Multiset]:
        if V := draw_matrices(rng, level, field, large=True):
            (A, left), (B, right) = (draw_decomposed(rng, U, U, U.space.dim) for U in sides(V))
            T = Sandwich(V, V, ((A, B),))
            products = Multiset(a.s_squared * b.s_squared for a in left for b in right)
            return cls(dot_product(V), dot_product(V), T), products
        source = draw_setting(rng, level, field)
        target = draw_target(rng, level, source)
        V_dim, full = source.space.dim, min(source.space.dim, target.space.dim)
        rank = full - (full > 2 and rng.chance(1, 3))
        A, terms = draw_decomposed(rng, source, target, rank, easy=level == 1 and rng.chance())
        squares = [term.s_squared for term in terms] + [0] * (V_dim - len(terms))
        A_map = present(rng, level, A, source.space, target.space)
        return cls(source, target, A_map), Multiset(squares)

    def question(self) -> str:
        request = self.worded(
            "Find the squares of the singular values of $T$, which are rational.",
            "Each singular value $s$ of $T$ has a rational square. List the numbers $s^2$.",
            "What are the squares of the singular values of $T$? They are all rational.",
        )
        return (
            f"{define_map(self.T, self.source, self.target)} {request} "
            r"There are $\dim V$ of them, counting any zeros."
        )

    def solve(self) -> Multiset:
        if isinstance(self.T, Sandwich):
            ((A, B),) = self.T.terms
            assert A is not None and B is not None
            left, right = (
                eigenvalues(A.conjugate_transpose() @ A),
                eigenvalues(B @ B.conjugate_transpose()),
            )
            return Multiset(α * β for α in left for β in right)
        T = self.T.matrix
        return eigenvalues(adjoint(T, self.source.gram, self.target.gram) @ T)

    def work(self, w: Work) -> Multiset:
        w.say("The squares of the singular values are the eigenvalues of $T^*T$.")
        if not isinstance(self.T, Sandwich):
            M = maps.matrix_of(w, self.T)
            return positivity.eigenvalues(
                w, positivity.square_of(M, *geometries(w, self.source, self.target))
            )
        K, L = positivity.squares_of_sides(w, self.T)
        left, right = positivity.eigenvalues(w, K), positivity.eigenvalues(w, L)
        w.say(
            "A column eigenvector of $K$ times a row eigenvector of $L$ is an eigenvector of "
            "$T^*T$, and these give a basis. So each eigenvalue of $K$ multiplies all those of $L$:"
        )
        return Multiset(s for α in left for s in w.compute(Value(α) * Vector(right)))

    @complex_mistake
    def forgetting_the_conjugate(self) -> Multiset:
        """The eigenvalues are then seldom in ℚ(i), so the diagonal stands for them."""
        T = self.T.matrix
        return Multiset(
            (adjoint(T.conjugate(), self.source.gram, self.target.gram) @ T).main_diagonal()
        )

    @mistake
    def squared_lengths_of_the_columns(self) -> Multiset:
        return Multiset(a.dot(a.conjugate()) for a in self.T.matrix.columns())

    @mistake
    def transpose_as_adjoint(self) -> Multiset | None:
        if self.source.is_standard and self.target.is_standard:
            return None
        square = self.T.matrix.conjugate_transpose() @ self.T.matrix
        try:
            return rational_eigenvalues(square)
        except ArithmeticError:
            return Multiset(square.main_diagonal())


class SingularValueDecomposition(Witness[Matrices]):
    """A singular value decomposition of a matrix."""

    name, section, kind = "singular_value_decomposition", "7E", MATRICES.named("U", "D", "V")
    split_by = ("A",)

    A: Matrix

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrices]:
        field, level = draw_scalars(rng, level)
        rank = level.pick(2, 2, 2, 3, 3, 4, 4, 5, 5, 6)
        spare = level.pick((0, 1), (0, 1), (1, 1), (0, 0), (0, 1), (0, 0), (1, 1), (0, 1), (1, 1))
        if level == 1 and rng.chance():
            rank, spare = 1, (rng.integer(1, 2), 2)
        turns = rng.shuffled([level.pick(1, 1, 1, 1, 1, 1, 2), level.pick(*[1] * 8, 2)])
        shapes = [(rank + s, rank, t) for s, t in zip(rng.shuffled(spare), turns)]
        while True:
            U, V = (draw_orthonormal(rng, *shape, field) for shape in shapes)
            # Distinct singular values fix each column up to a phase, so exact unit ones exist.
            D = Matrix.diagonal(sorted(rng.sample(range(1, rank + 5), rank), reverse=True))
            A = U @ D @ V.conjugate_transpose()
            if level > 2 or largest_entry(A) <= level.pick(50, 90):
                return cls(A * A.denominator), (U, D * A.denominator, V)

    def question(self) -> str:
        m, n = self.A.shape
        equation, numbers = r"$A = U D V^{\mathsf T}$", "of rational numbers"
        _, product, entries = standard_words(self.is_complex)
        if self.is_complex:
            equation = "$A = U D V^*$"
            numbers = f"whose entries {entries} (a star denotes the conjugate transpose)"
        request = self.worded(
            f"Write {equation}",
            f"Find a singular value decomposition {equation}",
            f"Choose $U$, $D$ and $V$ so that {equation} holds",
        )
        return (
            f"Let {latex.display(f'A = {latex.matrix(self.A)}')} {request} "
            rf"with matrices {numbers}, where $D$ is an $r \times r$ diagonal matrix with "
            rf"positive diagonal entries, $r$ is the rank of $A$, and the ${m} \times r$ matrix "
            rf"$U$ and the ${n} \times r$ matrix $V$ each have orthonormal columns "
            f"(under {product})."
        )

    def conditions(self, factors: Matrices) -> Conditions:
        (m, n), r, shapes = self.A.shape, self.A.rank(), [M.shape for M in factors]
        yield "the sizes are those that the rank calls for", shapes == [(m, r), (r, r), (n, r)]
        U, D, V = factors
        yield "D is diagonal", D.is_diagonal()
        yield "the diagonal entries of D are positive", has_positive_diagonal(D)
        yield "U has orthonormal columns", has_orthonormal_columns(U)
        yield "V has orthonormal columns", has_orthonormal_columns(V)
        equation = "UDV* = A" if self.is_complex else "UDVᵀ = A"
        yield equation, U @ D @ V.conjugate_transpose() == self.A

    def work(self, w: Work) -> Matrices:
        A = w.name("A", self.A)
        if self.A.width <= self.A.height:
            return _decomposition(w, A, "U", "V")
        w.say("Work with a matrix that has fewer columns, for which $U$ and $V$ change places:")
        return _decomposition(w, w.let("B", star(A)), "V", "U")[::-1]

    @complex_mistake
    def forgetting_the_conjugate(self) -> Matrices:
        U, D, V = self.work(Work(silent=True))
        return U, D, V.conjugate()

    @mistake
    def standard_vectors_as_singular_vectors(self) -> Matrices:
        r = self.A.rank()
        U, V = (Matrix.identity(n).submatrix(range(n), range(r)) for n in self.A.shape)
        return U, Matrix.diagonal(map(abs, (U.transpose() @ self.A @ V).main_diagonal().real)), V


def _decomposition(w: Work, A: Name, left: str, right: str) -> Matrices:
    if A.value.rank() == 1:
        w.say(
            f"Each row is a multiple of one row, so the rank is 1, and ${right}$ has one column, "
            "along"
        )
        found = [next(filter(None, A.value.rows())).conjugate().primitive()]
    else:
        w.say("The squares of the singular values are the eigenvalues of")
        K = multiplied(w, "K", star(A), A)
        squares = dict.fromkeys(filter(None, positivity.eigenvalues(w, K)[::-1]))
        found = [v for λ in squares for v in positivity.eigenspace(w, K, λ)]
        w.say(f"The columns of ${right}$ lie along the eigenvectors for the positive eigenvalues:")
    space = Geometry.standard(w, A.value.width)
    directions = space.named("f", found)
    w.say("Normalize:")
    V = w.let(right, columns([positivity.unit_vector(space, f) for f in directions]))
    w.say("The singular values are the norms of the columns of")
    images = multiplied(w, "N", A, V)
    w.say("Their squares are the eigenvalues, so they are" if found[1:] else "Its norm is")
    squared = [terms_of_product(a, a) for a in images.value.columns()]
    sizes = [positivity.root(x if len(found) == 1 else x.value) for x in squared]
    D = w.let("D", Matrix.diagonal(map(w.compute, sizes)))
    w.say("Divide each of those columns by its norm:")
    return w.let(left, images * D**-1, (images * D**-1).value).value, D.value, V.value
