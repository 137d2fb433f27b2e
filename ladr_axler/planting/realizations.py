"""Real matrices for operators known by invariants, and for what is constructed from them."""

from functools import cache, reduce
from itertools import combinations, combinations_with_replacement, product

from ..exact import Matrix, Vector, null_space, range_of, span
from ..givens import constructions as made
from ..givens import known_operators as known
from ..givens.chains import Chain
from ..theory.jordan_types import Block, Blocks
from ..theory.polynomials import companion, linear_factor
from .normal_forms import PrimaryForm


def jordan_matrix(T: Blocks) -> Matrix:
    blocks = [(linear_factor(λ), m) for (λ, m), count in T.items() for _ in range(count)]
    return PrimaryForm(tuple(blocks)).matrix


def matrix_of(T: known.KnownOperator) -> Matrix:
    match T:
        case known.ByCharacteristicPolynomial(p):
            return companion(p)
        case known.OfTwoIdempotents(_, _, (e, *rest)):
            P, Q = idempotents(T)
            words = P, Q, P @ Q, Q @ P, P @ Q @ P
            return reduce(Matrix.__add__, [c * A for c, A in zip(rest, words)]).minus(-e)
    return jordan_matrix(T.blocks)


def idempotents(T: known.OfTwoIdempotents) -> tuple[Matrix, Matrix]:
    C = companion(T.angles)
    I, O = C**0, 0 * C
    pairs = [(_blocks(I, O, O, O), _blocks(C, I, C @ (I - C), I - C))]
    for (p, q), count in zip([(0, 0), (1, 0), (0, 1), (1, 1)], T.lines):
        pairs += [(Matrix.over([[p]]), Matrix.over([[q]]))] * count
    P, Q = (Matrix.block_diagonal(*parts) for parts in zip(*pairs))
    return P, Q


def realized(chain: Chain) -> Matrix:
    return reduce(constructed, chain.steps, matrix_of(chain.start))


def constructed(T: Matrix, step: made.Construction) -> Matrix:
    I = T**0
    match step:
        case made.PolynomialOf(q):
            return q(T)
        case made.Inverse(scale):
            return scale * T.inverse()
        case made.Dual():
            return T.transpose()
        case made.Part(subspace, quotient, λ, k):
            U = (null_space if subspace == "null" else range_of)(T.minus(λ) ** k)
            basis = Matrix.from_columns(span(U.basis + I.rows()).basis)
            kept = range(U.dim, T.order) if quotient else range(U.dim)
            return basis.solve(T @ basis).submatrix(kept, kept)
        case made.DirectSum(other):
            return Matrix.block_diagonal(T, matrix_of(other) if other else T)
        case made.Product(other, coefficients, on):
            S = matrix_of(other) if other else T
            return _tensor(S, T.transpose() if on == "maps" else T, *coefficients)
        case made.OnForms(forms, (a, b)):
            A = _tensor(T.transpose(), T.transpose(), a, b, b)
            return A if forms == "all" else _on_forms(A, T.order, forms == "symmetric")
        case made.Coupling(q):
            return _blocks(T, q(T), 0 * T, T)
        case made.OnCommutant():
            basis = Matrix.from_columns(null_space(_tensor(T, T.transpose(), 0, 1, -1)).basis)
            return basis.solve(T.kronecker(I) @ basis)
        case made.Twist(on):
            n = T.order
            swap = Matrix([Vector.unit(n * n, k * n + j) for j, k in product(range(n), repeat=2)])
            A = swap @ T.kronecker(I)
            return A.transpose() if on == "forms" else A
        case made.Binomial(other, (p, q), (r, s), on):
            S, T = matrix_of(other) if other else T.transpose(), T.transpose()
            A = (S**p).kronecker(T**q) @ _tensor(S**r, T**s, 0, 1, 1)
            return A if on == "maps" else _on_forms(A, T.order, on == "symmetric")
    raise TypeError(f"no matrix for {step}")


def _blocks(A: Matrix, B: Matrix, C: Matrix, D: Matrix) -> Matrix:
    halves = [zip(A.rows(), B.rows()), zip(C.rows(), D.rows())]
    return Matrix([[*left, *right] for half in halves for left, right in half])


def _tensor(S: Matrix, T: Matrix, a: int, b: int, c: int) -> Matrix:
    return S.kronecker((a * T).minus(-b)) + (S**0).kronecker(c * T)


def _on_forms(A: Matrix, n: int, symmetric: bool) -> Matrix:
    """Such a form is known by the entries of its matrix on and above the diagonal."""
    pairs = list((combinations_with_replacement if symmetric else combinations)(range(n), 2))
    sign, rows = 1 if symmetric else -1, [A.numerators[j * n + k] for j, k in pairs]
    entries = [[r[j * n + k] + (j != k) * sign * r[k * n + j] for j, k in pairs] for r in rows]
    return Matrix.over(entries, A.denominator)


@cache
def intertwiners(m: int, n: int, powers: tuple[int, ...]) -> int:
    """The dimension of the m-by-n matrices X with NᵖX = XNᵖ for each of these powers p."""
    total = 0
    # The equations keep the diagonals of X apart.
    for d in range(1 - m, n):
        unknowns = [(j, j + d) for j in range(m) if 0 <= j + d < n]
        equations = [
            [((j + p, k) == x) - ((j, k - p) == x) for x in unknowns]
            for p in powers
            for j in range(m)
            if 0 <= (k := j + d + p) < n
        ]
        total += Matrix.over(equations or [[0] * len(unknowns)]).nullity()
    return total


@cache
def exponent_on_intertwiners(s: Block, t: Block, k: int, l: int, c: int) -> int:
    """How often X ↦ SX + cXT, less its eigenvalue, must act to end every X with SᵏX = XTˡ."""
    (λ, m), (μ, n), steps = s, t, 0
    if λ**k != μ**l:
        # X ↦ SᵏX − XTˡ is triangular, with this difference all along its diagonal.
        return 0
    if λ:
        S, T = jordan_matrix({s: 1}), jordan_matrix({t: 1}).transpose()
        solutions = null_space(_tensor(S**k, T**l, 0, 1, -1)).basis
        R = _tensor(S, T, 0, 1, c).minus(λ + c * μ)
        while any(solutions):
            solutions, steps = tuple(R @ X for X in solutions), steps + 1
        return steps
    # A solution is constant along lines of entries, and 0 on those that leave by the wrong edge.
    # Weights that are far apart let one matrix stand for them all.
    X = [[0] * n for _ in range(m)]
    for count, (i, j) in enumerate(product(range(min(k, m)), range(n))):
        line = list(zip(range(i, m, k), range(j, n, l)))
        for row, column in line if line[-1][1] + l >= n else ():
            X[row][column] = (2 + abs(c)) ** ((m + n) * count)
    while any(map(any, X)):
        below = [*X[1:], [0] * n]
        X, steps = [[a + c * b for a, b in zip(u, [0, *v])] for u, v in zip(below, X)], steps + 1
    return steps
