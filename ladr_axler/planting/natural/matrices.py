"""Natural operators on matrices: a formula in triangular A and B, after a change X = PYQ⁻¹."""

from functools import cache, cached_property
from typing import Literal, NamedTuple

from ...exact import Matrix, Vector
from ...givens.maps import ByProducts, MatrixTerm
from ...givens.spaces import MatrixSpace
from ..draws import Rng
from ..lattices import Basis, sheared
from .structure import NaturalOperator, Request, draw_eigenvalue

Change = Literal["independent", "similar", "congruent"]
"""Whether Q is any matrix, is P, or is P⁻ᵀ."""


class Term(NamedTuple):
    """A `MatrixTerm` in I and the letters A to D. B changes basis with Q, and the rest with P.

    Under a congruence, the letter on the right stands for its transpose.
    """

    c: int
    left: str
    right: str = "I"
    of: Literal["X", "transpose", "trace"] = "X"


class Formula(NamedTuple):
    """One that keeps its shape under the `change`, and is triangular if its matrices are."""

    V: MatrixSpace
    change: Change
    terms: tuple[Term, ...]
    letters: list[str]
    order: list[int]
    """That of the basis in which it is triangular."""
    places: list[tuple[int, int]]
    """The position for which each vector stands, in that order."""
    adapted: Basis | None
    """That basis before it is ordered, unless it is the standard one."""

    def eigenvalues(self, diagonals: dict[str, list[int]]) -> list[int]:
        """Its diagonal in that basis, from those of its matrices."""
        twice, ones = [0] * self.V.dim, [1] * self.V.dim
        for c, A, B, of in self.terms:
            α, β, places = diagonals.get(A, ones), diagonals.get(B, ones), enumerate(self.places)
            if of == "trace":
                twice[self.places.index((0, 0))] += 2 * c * sum(α[: self.V.height])
            elif self.change == "congruent":
                skew = -c if of == "transpose" else c
                for i, (j, k) in places:
                    twice[i] += (skew if j > k else c) * (α[j] * β[k] + α[k] * β[j])
            else:
                for i, (j, k) in places:
                    twice[i] += 2 * c * α[j] * β[k]
        return [λ // 2 for λ in twice]

    def at(self, matrices: dict[str, Matrix], shift: int = 0) -> ByProducts:
        right = matrices
        if self.change == "congruent":
            right = {k: M.transpose() for k, M in matrices.items()}
        terms = [MatrixTerm(c, matrices.get(A), right.get(B), of) for c, A, B, of in self.terms]
        return ByProducts(self.V, self.V, tuple(terms + [MatrixTerm(shift)] * bool(shift)))


class OnMatrices(NaturalOperator):
    """A formula in matrices whose diagonals are given. The rest of them is yet to be drawn."""

    def __init__(
        self,
        spectrum: tuple[list[int], int, int],
        rng: Rng,
        formula: Formula,
        diagonals: dict[str, list[int]],
    ) -> None:
        super().__init__(*spectrum)
        self._rng, self._formula, self._diagonals = rng, formula, diagonals

    @cached_property
    def links(self) -> Matrix:
        M, adapted = self._formula.at(self._triangular).matrix, self._formula.adapted
        M = adapted.inverse @ M @ adapted.matrix if adapted else M
        return M.submatrix(self._formula.order, self._formula.order)

    @cached_property
    def T(self) -> ByProducts:
        P, Q = self._bases
        changed = {k: (Q if k == "B" else P).operator(M) for k, M in self._triangular.items()}
        return self._formula.at(changed, self.shift)

    @cached_property
    def flag(self) -> Matrix:
        (P, Q), V, adapted = self._bases, self._formula.V, self._formula.adapted
        M = ByProducts(V, V, (MatrixTerm(1, P.matrix, Q.inverse),)).matrix
        return (M @ adapted.matrix if adapted else M).submatrix(range(V.dim), self._formula.order)

    @cached_property
    def _triangular(self) -> dict[str, Matrix]:
        shown = self._formula.V.pattern == "upper-triangular"
        return {k: _triangular(self._rng, λs, shown) for k, λs in self._diagonals.items()}

    @cached_property
    def _bases(self) -> tuple[Basis, Basis]:
        V, change = self._formula.V, self._formula.change
        if V.pattern == "upper-triangular":  # A matrix stays so only in the standard basis.
            P = Basis(Matrix.identity(V.height), Matrix.identity(V.height))
            return P, P
        P = sheared(self._rng, V.height)
        if change == "congruent":
            return P, Basis(P.inverse.transpose(), P.matrix.transpose())
        return P, P if change == "similar" else sheared(self._rng, V.width)


def on_matrices(rng: Rng, V: MatrixSpace, request: Request) -> NaturalOperator | None:
    """One try."""
    square, full, single = V.height == V.width, V.pattern == "all", request.distinct[-1] == 1
    change: Change = "similar" if square and rng.chance() else "independent"
    if V.pattern == "symmetric" or (full and square and rng.chance(1, 3)):
        change = "congruent"
    formula = rng.choice(_formulas(V, change))
    diagonals = {k: _diagonal(rng, V, k, single) for k in formula.letters}
    values = formula.eigenvalues(diagonals)
    if (λ := draw_eigenvalue(rng, values, request)) is None:
        return None
    shift = 0 if request.eigenvalue is None else request.eigenvalue - λ
    return OnMatrices((values, λ, shift), rng, formula, diagonals)


@cache
def _formulas(V: MatrixSpace, change: Change) -> list[Formula]:
    sums = [terms for c in (1, -1, 2, -2, 3, -3) for terms in _sums(c, change, V.pattern == "all")]
    formulas = {terms: _formula(V, change, terms) for terms in dict.fromkeys(sums)}
    return [formulas[terms] for terms in sums]


def _sums(c: int, change: Change, full: bool) -> list[tuple[Term, ...]]:
    sign = c // abs(c)
    AX, XA, XB = Term(1, "A"), Term(1, "I", "A"), Term(sign, "I", "B")
    AXA, AXB, commutator = Term(sign, "A", "A"), Term(1, "A", "B"), (AX, Term(-1, "I", "A"))
    if change == "independent":
        return [(AX, XB), (AX, XB), (AXB,), (AXB, Term(sign, "C")), (AXB, XB)]
    if change == "similar":
        return [
            (AX, Term(sign, "I", "A")),
            (*commutator, Term(sign, "C", of="trace")),
            (*commutator, Term(c, "I", of="trace")),
            (AX, XB, Term(1, "D", of="trace")),
        ]
    if full:
        return [
            (AX, Term(sign, "I", "A", "transpose")),
            (AX, XA, Term(c, "I", of="transpose")),
            (Term(sign, "A", "A", "transpose"),),
            (AXA, Term(c, "I", of="transpose")),
        ]
    mixed = Term(1, "A", "C"), Term(1, "C", "A")
    return [(AX, XA), (AXA,), mixed, (AXA, Term(1, "C"), Term(1, "I", "C"))]


def _formula(V: MatrixSpace, change: Change, terms: tuple[Term, ...]) -> Formula:
    letters = [k for k in "ABCD" if any(k in (t.left, t.right) for t in terms)]
    positions, traceless = V.positions, terms[-1].of == "trace" and "D" not in letters
    if change == "congruent":
        # AX ± (AX)ᵀ maps into the symmetric matrices or the skew ones, which then come first.
        places = sorted(positions, key=lambda p: ((p[0] > p[1]) == (terms[-1].c > 0), sum(p)))
    else:
        places = sorted(positions, key=lambda p: (p[0] - p[1], traceless and p == (0, 0)))
    adapts = traceless or (change == "congruent" and V.pattern == "all")
    adapted = _adapted_basis(V, change) if adapts else None
    return Formula(V, change, terms, letters, list(map(positions.index, places)), places, adapted)


@cache
def _adapted_basis(V: MatrixSpace, change: Change) -> Basis:
    """A basis through the matrices of trace 0, or through the symmetric and the skew ones."""
    E = {position: Vector.unit(V.dim, i) for i, position in enumerate(V.positions)}
    if change == "similar":
        vectors = [e - E[j - 1, k - 1] if j == k > 0 else e for (j, k), e in E.items()]
    else:
        vectors = [e if j == k else e + E[k, j] * (1 if j < k else -1) for (j, k), e in E.items()]
    P = Matrix.from_columns(vectors)
    return Basis(P, P.inverse())


def _diagonal(rng: Rng, V: MatrixSpace, letter: str, single: bool) -> list[int]:
    n = V.width if letter == "B" else V.height
    if letter == "D":  # Otherwise (tr X)D would lead from Eⱼⱼ to Eₖₖ and back.
        return [0 if single else rng.integer(-3, 3)] + [0] * (n - 1)
    return [rng.integer(-1, 1) * rng.chance()] * n if single else rng.integers(n, 2 + (n == 2))


def _triangular(rng: Rng, diagonal: list[int], shown: bool) -> Matrix:
    """No multiple of I. Seldom diagonal, if it will be `shown` as it is."""
    n, scalar = len(diagonal), len(set(diagonal)) == 1
    while True:
        bound = rng.integer(scalar or shown, 3 if n == 2 else 1)
        above = [rng.integers(n - 1 - j, bound) for j in range(n)]
        if not scalar or any(map(any, above)):
            return Matrix.over([[0] * j + [λ, *above[j]] for j, λ in enumerate(diagonal)])


def sum_of_sides(rng: Rng, V: MatrixSpace) -> NaturalOperator:
    """X ↦ AX ± XB for symmetric A and B, which is diagonal in products of their eigenvectors."""
    (A, P, first), (B, Q, second) = (_symmetric(rng, n) for n in (V.height, V.width))
    sign = rng.nonzero(1)
    values = [α + sign * β for α in first for β in second]
    N = NaturalOperator(values, rng.choice(values), 0)
    N.T = ByProducts(V, V, (MatrixTerm(1, A), MatrixTerm(sign, None, B)))
    N.flag, N.links = P.kronecker(Q), Matrix.diagonal(values)
    return N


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
