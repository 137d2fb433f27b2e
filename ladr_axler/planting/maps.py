"""Ways to give a planted map that suit its spaces and the level."""

from ..exact import Matrix, Polynomial
from ..givens.maps import ByAction, ByFormula, ByMatrix, Differential, LinearMap
from ..givens.polynomial_operators import IntegralTerm, OperatorTerm, ProductTerm, SubstitutionTerm
from ..givens.spaces import AbstractSpace, Euclidean, PolynomialSpace, Space
from ..theory.calculus import differential_matrix, hermite_basis
from .draws import Level, Rng
from .functionals import draw_jets
from .lattices import sheared
from .spaces import draw_codomain, draw_space


def present(
    rng: Rng, level: Level, A: Matrix, domain: Space | None = None, codomain: Space | None = None
) -> LinearMap:
    """The map with standard matrix A, given in a way that suits its spaces and the level.

    Spaces that are left out are drawn; a square matrix then gives an operator.
    """
    height, width = A.shape
    V = domain or draw_space(rng, level, width)
    W = codomain or (V if height == width else draw_codomain(rng, level, height))
    if level >= 6 and rng.chance(1, 5):
        basis = sheared(rng, width).vectors
        return ByAction(V, W, basis, tuple([A @ v for v in basis]))
    if isinstance(V, AbstractSpace):
        return ByAction(V, W, Matrix.identity(width).rows(), A.columns())
    if isinstance(V, PolynomialSpace) and isinstance(W, PolynomialSpace) and level > 1:
        return _as_differential(rng, level, A, V, W)
    if isinstance(V, Euclidean) and isinstance(W, Euclidean) and (level > 5 or rng.chance()):
        return ByMatrix(V, W, A)
    return ByFormula(V, W, A)


def _as_differential(rng: Rng, level: Level, A: Matrix, V: Space, W: Space) -> Differential:
    """Any map is a differential expression of our choice, plus evaluations for the rest."""
    coefficients = [Polynomial.over([])]
    for k in range(1, min(level.pick(1, 1, 1, 2, 2, 2, 3), V.dim - 1) + 1):
        room = min(k, k + W.dim - V.dim)
        c = Polynomial.monomial(rng.integer(0, room), rng.nonzero(2)) if room >= 0 else None
        coefficients.append(c or coefficients[0])
    jets = draw_jets(rng, V.dim, min(level.pick(0, 0, 1, 1, 1, 2), V.dim // 2))
    rest = A - differential_matrix(coefficients, W.dim, V.dim)
    multipliers = map(Polynomial.from_coordinates, (rest @ hermite_basis(jets)).columns())
    return Differential(V, W, tuple(coefficients), jets, tuple(multipliers))


def draw_terms(rng: Rng, level: Level, m: int) -> tuple[OperatorTerm, ...]:
    """Terms whose sum is an operator on Pₘ(ℝ). Each level may bring a new sort."""

    def multiplier(degree: int) -> Polynomial:
        return rng.polynomial(rng.integer(0, degree), level.pick(4, 3))

    k = rng.integer(1, min(level.pick(1, 2, 2, 2, 3), m))
    terms: list[OperatorTerm] = [SubstitutionTerm(rng.polynomial(min(k, 2), 3), k, 1, 0)]
    if level >= 4 and rng.chance():
        terms = [ProductTerm(Polynomial.over([1]), k, rng.polynomial(k, 3))]
    a = rng.choice(level.pick((1,), (1,), (1,), (1, -1), (1, -1, 2)))
    b = 0 if level == 1 else rng.integer(-1, 1) if level == 2 else rng.nonzero(2)
    terms.append(SubstitutionTerm(multiplier(0), 0, a, b))
    if level >= 7:
        terms.append(SubstitutionTerm(multiplier(1), 1, rng.nonzero(1), rng.nonzero(2)))
    if level >= 5 and rng.chance(level.between(0, 4), 4):
        a, (low, high) = rng.integer(0, 1), sorted(rng.distinct(2, 1))
        terms.append(IntegralTerm(multiplier(0 if a else 1), a, low, high))
    terms.append(SubstitutionTerm(multiplier(2), rng.integer(0, 1), 0, rng.integer(-2, 2)))
    return tuple(terms)
