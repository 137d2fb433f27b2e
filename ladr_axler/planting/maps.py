"""Ways to give a planted map that suit its spaces and the level."""

from ..exact import Matrix, Polynomial
from ..givens.maps import ByAction, ByFormula, ByMatrix, LinearMap
from ..givens.polynomial_operators import IntegralTerm, OperatorTerm, ProductTerm, SubstitutionTerm
from ..givens.spaces import AbstractSpace, Space, complexified
from .draws import Level, Rng
from .spaces import draw_codomain, draw_space

SHORT = 12
"""The most entries that a matrix may have, and still be written out as a formula."""


def present(
    rng: Rng, level: Level, A: Matrix, domain: Space | None = None, codomain: Space | None = None
) -> LinearMap:
    """The map with standard matrix A: by that matrix or, if it is small, perhaps by a formula.

    Spaces that are left out are drawn; a square matrix then gives an operator. They are complex if
    A or the other space is.
    """
    height, width = A.shape
    V = domain or draw_space(rng, level, width)
    W = codomain or (V if height == width else draw_codomain(rng, level, height))
    if V.is_complex or W.is_complex or not A.is_real():
        if not all(U.is_complex for U in (domain, codomain) if U):
            raise ValueError("a complex map needs complex spaces")
        V, W = complexified((V, W))
    if height * width > SHORT or rng.chance():
        return ByMatrix(V, W, A)
    if isinstance(V, AbstractSpace):
        return ByAction(V, W, Matrix.identity(width).rows(), A.columns())
    return ByFormula(V, W, A)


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
    terms.append(SubstitutionTerm(multiplier(min(m, 2)), rng.integer(0, 1), 0, rng.integer(-2, 2)))
    return tuple(terms)
