"""Natural maps between spaces, whose rank is chosen first."""

from dataclasses import dataclass, replace

from ...exact import Matrix, Polynomial, Vector
from ...givens.maps import ByProducts, ByTerms, LinearMap, MatrixTerm
from ...givens.polynomial_operators import SubstitutionTerm
from ...givens.spaces import MatrixSpace, PolynomialSpace
from ..draws import Level, Rng
from ..lattices import sheared
from ..spaces import matrix_spaces
from .operators import are_small, is_short, natural_operator
from .polynomials import collected
from .structure import NaturalOperator


@dataclass(frozen=True)
class NaturalMap:
    T: LinearMap
    null_basis: tuple[Vector, ...]
    range_basis: tuple[Vector, ...]


def natural_map(rng: Rng, level: Level, n: int, m: int, rank: int) -> NaturalMap | None:
    """One of this rank, from a space of dimension n to one of dimension m."""
    if level == 1 or not 0 < rank <= min(n, m):
        return None
    shapes = [
        (V, W, r, rank // r)
        for V in matrix_spaces(n)
        for W in matrix_spaces(m)
        for r in range(1, min(V.height, W.height) + 1)
        if V.pattern == W.pattern == "all" and not rank % r and rank // r <= min(V.width, W.width)
    ]
    if shapes and rng.chance(1, 3):
        return _product(rng, *rng.choice(shapes))
    k, nullity = min(n, m), min(n, m) - rank
    found: list[NaturalMap] = []

    def fits(S: NaturalOperator) -> bool:
        if S.nullity() != nullity or S.nullity(1, S.λ) == k or not is_short(S.T):
            return False
        found[:] = _through(rng, S, n, m)
        return any(is_short(M.T) and are_small(M.null_basis + M.range_basis) for M in found)

    space = None if n == m else PolynomialSpace(k)
    λ = 0 if nullity else None
    if natural_operator(rng, level, k, fits, eigenvalue=λ, multiplicity=nullity, space=space):
        return found[0]
    return _product(rng, *rng.choice(shapes)) if shapes else None


def _through(rng: Rng, S: NaturalOperator, n: int, m: int) -> list[NaturalMap]:
    """S itself, or p ↦ qSp into a larger space, or p ↦ S(p⁽ᵈ⁾) into a smaller one, if it can be."""
    # The range of S is spanned by a Jordan basis without the tops of the chains for 0.
    T, d, null = S.T, abs(n - m), S.null_basis()
    chains = [c if λ else c[:-1] for λ in S.spectrum for c in S.chains(λ)]
    image = [v.primitive() for chain in chains for v in chain]
    if n == m:
        return [NaturalMap(T, null, tuple(image))]
    assert isinstance(T, ByTerms)
    V, W, polynomial = PolynomialSpace(n), PolynomialSpace(m), Polynomial.from_coordinates
    if n < m:
        q = Polynomial.monomial(d) + Polynomial.monomial(rng.integer(0, d - 1), rng.integer(-2, 2))
        products = [(q * polynomial(v)).coordinates(m) for v in image]
        return [NaturalMap(ByTerms(V, W, collected([(q, t) for t in T.terms])), null, (*products,))]
    terms = [replace(t, k=t.k + d) for t in T.terms if isinstance(t, SubstitutionTerm)]
    if len(terms) < len(T.terms):
        return []
    kernel = list(map(polynomial, null))
    for _ in range(d):
        kernel = [Polynomial.monomial(0), *[p.antiderivative() for p in kernel]]
    null = tuple([p.coordinates(n).primitive() for p in kernel])
    return [NaturalMap(ByTerms(V, W, tuple(terms)), null, tuple(image))]


def _product(rng: Rng, V: MatrixSpace, W: MatrixSpace, r: int, s: int) -> NaturalMap:
    """X ↦ AXB, where A and Bᵀ have ranks r and s. It acts on uvᵀ as they do on u and on v."""
    while True:
        (A, us, left), (B, vs, right) = (
            _of_rank(rng, *sizes) for sizes in ((W.height, V.height, r), (W.width, V.width, s))
        )
        if is_short(T := ByProducts(V, W, (MatrixTerm(1, A, B.transpose()),))):
            break
    null = [(u, v) for j, u in enumerate(us) for k, v in enumerate(vs) if j >= r or k >= s]
    image = [(u, v) for u in left for v in right]
    return NaturalMap(T, *[tuple([Matrix.outer(*uv).flatten() for uv in x]) for x in (null, image)])


def _of_rank(
    rng: Rng, height: int, width: int, r: int
) -> tuple[Matrix, tuple[Vector, ...], tuple[Vector, ...]]:
    """A matrix, a basis whose vectors after the rth span its null space, and one of its range."""
    source, image = sheared(rng, width), sheared(rng, height).vectors[:r]
    scaled = Matrix.from_columns([w * rng.nonzero(2) for w in image])
    return scaled @ Matrix(source.duals[:r]), source.vectors, image
