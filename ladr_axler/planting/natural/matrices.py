"""Natural operators on matrices: a formula in triangular A and B, after a change X = PYQ⁻¹."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from ...exact import Matrix, Vector
from ...givens.maps import ByProducts, MatrixTerm
from ...givens.spaces import MatrixSpace
from ..draws import Rng
from ..lattices import Basis, sheared
from .structure import NaturalOperator, diagonal, triangular_order

Formula = Callable[[Matrix, Matrix, Matrix], list[MatrixTerm]]
"""From A, B and C. Of these, A and C change basis with the columns of X, and B with its rows."""


def on_matrices(
    rng: Rng, V: MatrixSpace, eigenvalue: int | None, *, single: bool
) -> NaturalOperator | None:
    """With a `single` eigenvalue, most often, if so asked."""
    A, B, C = (
        _triangular(rng, n, single, V.pattern == "upper-triangular")
        for n in (V.height, V.width, V.height)
    )
    change = "independent" if V.height != V.width or rng.chance() else "similar"
    if V.pattern == "symmetric" or (
        V.pattern == "all" and V.height == V.width and rng.chance(1, 3)
    ):
        change = "congruent"
    formula = rng.choice(_formulas(rng.nonzero(1), rng.nonzero(3), change, V.pattern == "all"))
    model = ByProducts(V, V, tuple(formula(A, B, C)))
    adapted = _adapted_basis(V, change)
    M = adapted.inverse @ model.matrix @ adapted.matrix if adapted else model.matrix
    if (order := triangular_order(M)) is None:
        return None
    λ = rng.choice(diagonal(M))
    shift = 0 if eigenvalue is None else eigenvalue - λ

    def realize() -> tuple[ByProducts, Matrix]:
        P, Q = (_basis(rng, V, n) for n in (V.height, V.width))
        if change != "independent":
            Q = P if change == "similar" else Basis(P.inverse.transpose(), P.matrix.transpose())
        terms = formula(P.operator(A), Q.operator(B), P.operator(C))
        basis = ByProducts(V, V, (MatrixTerm(1, P.matrix, Q.inverse),)).matrix
        basis = basis @ adapted.matrix if adapted else basis
        T = replace(model, terms=tuple(terms + [MatrixTerm(shift)] * bool(shift)))
        return T, basis.submatrix(range(V.dim), order)

    return NaturalOperator(M.submatrix(order, order).minus(-shift), λ + shift, realize)


def _formulas(sign: int, c: int, change: str, full: bool) -> list[Formula]:
    """Those that keep their shape when Q is P (similar), is P⁻ᵀ (congruent), or is any matrix."""
    term = MatrixTerm
    if change == "independent":
        return [
            lambda A, B, C: [term(1, A), term(sign, None, B)],
            lambda A, B, C: [term(1, A), term(sign, None, B)],
            lambda A, B, C: [term(1, A, B)],
            lambda A, B, C: [term(1, A, B), term(sign, C)],
            lambda A, B, C: [term(1, A, B), term(sign, None, B)],
        ]
    if change == "similar":
        return [
            lambda A, B, C: [term(1, A), term(sign, None, A)],
            lambda A, B, C: [term(1, A), term(-1, None, A), term(sign, C, of="trace")],
            lambda A, B, C: [term(1, A), term(-1, None, A), term(c, of="trace")],
            lambda A, B, C: [term(1, A), term(sign, None, B), term(1, C, of="trace")],
        ]
    symmetric: list[Formula] = [
        lambda A, B, C: [term(1, A), term(1, None, A.transpose())],
        lambda A, B, C: [term(sign, A, A.transpose())],
        lambda A, B, C: [term(1, A, C.transpose()), term(1, C, A.transpose())],
        lambda A, B, C: [term(sign, A, A.transpose()), term(1, C), term(1, None, C.transpose())],
    ]
    transposing: list[Formula] = [
        lambda A, B, C: [term(1, A), term(sign, None, A.transpose(), "transpose")],
        lambda A, B, C: [term(1, A), term(1, None, A.transpose()), term(c, of="transpose")],
        lambda A, B, C: [term(sign, A, A.transpose(), "transpose")],
        lambda A, B, C: [term(sign, A, A.transpose()), term(c, of="transpose")],
    ]
    return transposing if full else symmetric


def _triangular(rng: Rng, n: int, single: bool, shown: bool) -> Matrix:
    """Upper triangular, and no multiple of I. Seldom diagonal, if it will be `shown` as it is."""
    while True:
        values = (
            [rng.integer(-1, 1) * rng.chance()] * n if single else rng.integers(n, 2 + (n == 2))
        )
        bound = rng.integer(single or shown, 3 if n == 2 else 1)
        rows = [[0] * j + [λ, *rng.integers(n - 1 - j, bound)] for j, λ in enumerate(values)]
        if (A := Matrix.over(rows)).minus(values[0]):
            return A


def _basis(rng: Rng, V: MatrixSpace, n: int) -> Basis:
    """A triangular matrix stays so only in the standard basis."""
    if V.pattern == "upper-triangular":
        return Basis(Matrix.identity(n), Matrix.identity(n))
    return sheared(rng, n)


@cache
def _adapted_basis(V: MatrixSpace, change: str) -> Basis | None:
    """A basis through the matrices of trace 0, or through the symmetric and the skew ones."""
    if change == "independent" or V.pattern == "symmetric":
        return None
    E = {position: Vector.unit(V.dim, i) for i, position in enumerate(V.positions)}
    if change == "similar":
        vectors = [e - E[j - 1, k - 1] if j == k > 0 else e for (j, k), e in E.items()]
    else:
        vectors = [e if j == k else e + E[k, j] * (1 if j < k else -1) for (j, k), e in E.items()]
    P = Matrix.from_columns(vectors)
    return Basis(P, P.inverse())


def sum_of_sides(rng: Rng, V: MatrixSpace) -> NaturalOperator:
    """X ↦ AX ± XB for symmetric A and B, which is diagonal in products of their eigenvectors."""
    (A, P, first), (B, Q, second) = (_symmetric(rng, n) for n in (V.height, V.width))
    sign = rng.nonzero(1)
    values = [α + sign * β for α in first for β in second]
    T = ByProducts(V, V, (MatrixTerm(1, A), MatrixTerm(sign, None, B)))
    return NaturalOperator(Matrix.diagonal(values), rng.choice(values), lambda: (T, P.kronecker(Q)))


def _symmetric(rng: Rng, n: int) -> tuple[Matrix, Matrix, list[int]]:
    """bI + Σ cvvᵀ over an orthogonal basis of short vectors v, that basis, and the eigenvalues."""
    vectors = list(Matrix.identity(n).rows())
    for _ in range(n - 1):
        j, k = rng.sample(range(n), 2)
        u, v, c = vectors[j], vectors[k], rng.nonzero(2 if n == 2 else 1)
        vectors[j], vectors[k] = (
            (u + c * v).primitive(),
            (c * v.dot(v) * u - u.dot(u) * v).primitive(),
        )
    P, b = Matrix.from_columns(vectors), rng.integer(-3, 3)
    weights = rng.shuffled([0, rng.nonzero(2), *rng.integers(n - 2, 1)])
    A = (P @ Matrix.diagonal(weights) @ P.transpose()).minus(-b)
    return A, P, [b + c * int(v.dot(v)) for c, v in zip(weights, vectors)]
