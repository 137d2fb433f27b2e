"""Chapter 7 against SymPy, and its predicates against other answers and near misses."""

from fractions import Fraction
from itertools import combinations

import pytest
import sympy

from ladr_axler.exact import I, Matrix, Vector
from ladr_axler.givens.inner_products import Weighted, dot_product
from ladr_axler.givens.maps import ByEntries, ByMatrix, LinearMap, Sandwich
from ladr_axler.givens.spaces import Euclidean
from ladr_axler.topics.ch07_operators.adjoints import Adjoint, NormalCompletion, SelfAdjointNormal
from ladr_axler.topics.ch07_operators.consequences import (
    BestLowRankApproximation,
    PolarDecomposition,
)
from ladr_axler.topics.ch07_operators.isometries import (
    CholeskyFactorization,
    IsometryBetween,
    QRFactorization,
)
from ladr_axler.topics.ch07_operators.positive_operators import (
    NegativeDirection,
    PositiveOperator,
    PositiveSquareRoot,
)
from ladr_axler.topics.ch07_operators.quadratic_values import OperatorFromValues
from ladr_axler.topics.ch07_operators.singular_values import (
    SingularValueDecomposition,
    SquaredSingularValues,
)
from ladr_axler.topics.ch07_operators.spectral_theorem import (
    NormalEigenbasis,
    OrthogonalEigenbasis,
    SpectralProjection,
)
from tests import oracle
from tests.oracle import sym
from tests.topics.integrals import dagger, dm
from tests.topics.support import paid, planted

PLANE = Euclidean(2)


def star(A, source, target=None):
    """The adjoint of a `DomainMatrix`."""
    return dm(source.gram).inv() * dagger(A) * dm((target or source).gram)


def characteristic(A):
    return sympy.Poly([A.domain.to_sympy(c) for c in A.charpoly()], oracle.x)


def spectrum(A):
    """Of a `DomainMatrix`, with multiplicities."""
    return characteristic(A).ground_roots()


def eigenvectors(A, λ):
    """As the columns of a `DomainMatrix`."""
    return (
        (A - A.eye(A.shape[0], A.domain).to_dense() * A.domain.from_sympy(λ))
        .nullspace()
        .transpose()
    )


def projection(B, inner):
    """The orthogonal projection onto the span of the columns."""
    products = dagger(B) * dm(inner.gram)
    return B * (products * B).inv() * products


def positive(A, inner):
    if star(A, inner) != A:
        return False
    p = characteristic(A)
    return p.count_roots(sup=0) == int(p.eval(0) == 0)


def holds(asked, T, inner):
    S = star(T, inner)
    return T * S == S * T if asked == "normal" else T == S


def test_self_adjoint_and_normal():
    cases = planted(SelfAdjointNormal, each=4)
    for problem, answer in cases:
        assert holds(problem.asked, dm(problem.T.matrix), problem.inner) == answer
    assert len({(problem.asked, answer) for problem, answer in cases}) == 4


def test_the_adjoint_moves_across_the_inner_product():
    for problem, answer in planted(Adjoint):
        V, W = problem.source, problem.target
        assert dagger(dm(problem.T.matrix)) * dm(W.gram) == dm(V.gram) * dm(answer)


def test_a_completion_has_the_property_and_a_changed_one_does_not():
    for problem, answer in planted(NormalCompletion):
        for shift in (0, Fraction(1, 7)):
            values, T = answer + Vector.unit(len(answer), 0) * shift, sym(problem.known)
            for blank, value in zip(problem.blanks, values):
                T[blank] = sym(value)
            works = holds(problem.asked, dm(oracle.matrix(T)), problem.inner)
            assert works == paid(problem, values) == (not shift)


@pytest.mark.parametrize(("asked", "right"), [("normal", {-6, 6}), ("self-adjoint", {6})])
def test_every_completion_that_works_is_paid(asked, right):
    inner, known = Weighted(PLANE, Vector([2, 1])), Matrix([[0, 3], [0, 0]])
    problem = NormalCompletion(asked, inner, known, ((1, 0), (1, 1)))
    assert {t for t in range(-9, 10) if paid(problem, Vector([t, 0]))} == right


def test_gram_schmidt_in_each_eigenspace_gives_an_orthogonal_eigenbasis():
    for problem, answer in planted(OrthogonalEigenbasis):
        T, inner, basis = dm(problem.T.matrix), problem.inner, []
        assert star(T, inner) == T
        for λ in spectrum(T):
            for v in oracle.matrix(eigenvectors(T, λ).to_Matrix()).columns():
                for u in basis:
                    v -= u * (inner(v, u) / inner(u, u))
                basis.append(v.primitive() / -3)
        assert paid(problem, tuple(basis))
        u, v, *rest = answer
        assert not paid(problem, (v, *rest))
        assert not paid(problem, (u, u, *rest))
        assert not paid(problem, (u * 0, v, *rest))
        assert not paid(problem, (u, u + v, *rest))
        u, *rest, v = sorted(answer, key=lambda e: inner(problem.T.matrix @ e, e) / inner(e, e))
        turned = (u + v, u * inner(v, v) - v * inner(u, u), *rest)
        assert inner(*turned[:2]) == 0 and not paid(problem, turned)


def test_a_normal_operator_has_an_orthogonal_eigenbasis_though_it_is_not_self_adjoint():
    for problem, answer in planted(NormalEigenbasis):
        T, P, inner = dm(problem.T.matrix), dm(Matrix.from_columns(answer)), problem.inner
        assert holds("normal", T, inner) and not holds("self-adjoint", T, inner)
        D = P.inv() * T * P
        assert D.is_diagonal and (dagger(P) * dm(inner.gram) * P).is_diagonal
        found = set(oracle.vector(D.to_Matrix().diagonal()))
        assert all(λ.denominator == 1 for λ in found) and found == set(problem.spectrum or found)
        u, v, *rest = answer
        assert paid(problem, (v * (1 + I), u / 2, *rest)) and not paid(problem, (u, u + v, *rest))


def test_the_values_of_the_quadratic_function_leave_just_one_operator():
    for problem, T in planted(OperatorFromValues):
        P, G = dm(Matrix.from_columns(problem.basis)), dm(problem.inner.gram)
        vectors = [P * dm(c) for c in problem.probes]
        values = [(dagger(v) * G * dm(T) * v).to_Matrix()[0] for v in vectors]
        assert oracle.vector(values) == problem.values and paid(problem, T)
        equations = sympy.Matrix([[*(v * dagger(v)).to_Matrix()] for v in vectors])
        assert oracle.rank(equations) == T.order**2


def test_spectral_projection():
    kinds = set()
    for problem, answer in planted(SpectralProjection, each=3):
        kinds.add(isinstance(problem.T, LinearMap))
        if isinstance(problem.T, LinearMap):
            T = dm(problem.T.matrix)
            P = projection(eigenvectors(T, max(spectrum(T))), problem.inner)
            assert star(T, problem.inner) == T and P * dm(problem.v) == dm(answer)
            continue
        # The vector w = p(T)v has Tw = λw just if ⟨Tʲv, w⟩ = λʲ⟨v, w⟩, and ⟨v, w⟩ = ⟨w, w⟩.
        orbit, inner = [problem.v, *problem.T.images], problem.inner
        assert oracle.rank(oracle.columns([*orbit, answer])) == len(orbit)
        assert answer and inner(problem.v, answer) == inner(answer, answer)
        for j, u in enumerate(orbit):
            assert inner(u, answer) == problem.T.eigenvalue**j * inner(answer, answer)
    assert kinds == {True, False}


def test_positive_operators_are_self_adjoint_with_no_negative_eigenvalue():
    for problem, answer in planted(PositiveOperator, each=4):
        assert positive(dm(problem.T.matrix), problem.inner) == answer


def test_the_negative_cone_is_open_and_holds_no_standard_vector():
    for problem, v in planted(NegativeDirection):
        form, n = dm(problem.inner.gram) * dm(problem.T.matrix), len(v)
        nearby = v * -10_000 + Vector.unit(n, 0) - Vector.unit(n, 1)
        assert dagger(form) == form
        for w in (v, v / -7, nearby):
            assert (dagger(dm(w)) * form * dm(w)).to_Matrix()[0] < 0 and paid(problem, w)
        assert not any(paid(problem, w) for w in (v * 0, *Matrix.identity(n).rows()))


def test_a_vector_on_the_edge_of_the_cone_is_not_paid():
    T = ByMatrix(PLANE, PLANE, Matrix.diagonal([1, -1]))
    assert not paid(NegativeDirection(dot_product(PLANE), T), Vector([1, 1]))


def test_the_positive_square_root_is_positive_and_no_other_root_is_paid():
    for problem, answer in planted(PositiveSquareRoot):
        T = dm(problem.T.matrix)
        if problem.C is None:
            assert dm(answer) ** 2 == T and positive(dm(answer), problem.inner)
        else:
            C, value = dm(problem.C.flatten()), dm(answer.flatten() * 0)
            for λ in spectrum(T):
                root = T.domain(int(sympy.sqrt(λ)))
                value += projection(eigenvectors(T, λ), problem.inner) * C * root
            assert star(T, problem.inner) == T and value == dm(answer.flatten())
        assert not paid(problem, -answer)


def reflection(r, u, inner):
    """It takes u to u − r."""
    return Matrix.identity(len(r)) - Matrix.outer(r, (inner.gram @ r).conjugate()) / inner(u, r)


def test_reflections_one_after_another_give_an_isometry_between_the_lists():
    for problem, answer in planted(IsometryBetween):
        inner, n = problem.inner, answer.order
        S = Matrix.identity(n)
        for u, w in zip(problem.vectors, problem.images):
            S = S if S @ u == w else reflection(S @ u - w, S @ u, inner) @ S
        assert star(dm(answer), inner) == dm(answer).inv() and paid(problem, S)
        r = oracle.vector(
            (dagger(dm(Matrix.from_columns(problem.vectors))) * dm(inner.gram))
            .nullspace()
            .to_Matrix()[0, :]
        )
        assert paid(problem, answer @ reflection(r, r / 2, inner))
        stretched = answer + Matrix.outer(answer @ r, (inner.gram @ r).conjugate())
        assert all(stretched @ u == w for u, w in zip(problem.vectors, problem.images))
        assert not any(paid(problem, M) for M in (stretched, -answer, Matrix.identity(n)))


def first_negated(n):
    return Matrix.diagonal([-1] + [1] * (n - 1))


def reversal(n):
    return Matrix(Matrix.identity(n).rows()[::-1])


def test_qr():
    for problem, (Q, R) in planted(QRFactorization):
        assert dm(Q) * dm(R) == dm(problem.A) and dagger(dm(Q)) * dm(Q) == dm(
            Matrix.identity(R.order)
        )
        assert sym(R).is_upper and all(a.is_positive for a in sym(R).diagonal())
        assert not paid(problem, (Q * I, R / I))
        for M in (first_negated(R.order), reversal(R.order), Matrix.identity(R.order) * 2):
            assert not paid(problem, (Q @ M.inverse(), M @ R))
        assert not paid(problem, (Q, R * 2)) and not problem.accepts((Q,))


def test_cholesky():
    for problem, R in planted(CholeskyFactorization):
        assert dagger(dm(R)) * dm(R) == dm(problem.B) and not paid(problem, R * I)
        assert sym(R).is_upper and all(a.is_positive for a in sym(R).diagonal())
        misses = (R.transpose(), first_negated(R.order) @ R, reversal(R.order) @ R, R * 2)
        assert not any(paid(problem, M) for M in misses)


def test_squared_singular_values_are_the_eigenvalues_of_t_star_t():
    cases = planted(SquaredSingularValues)
    for problem, answer in cases:
        T = dm(problem.T.matrix)
        assert oracle.multiset(spectrum(star(T, problem.source, problem.target) * T)) == answer
    assert any(isinstance(problem.T, Sandwich) for problem, _ in cases)


def test_unit_eigenvectors_give_a_singular_value_decomposition():
    for problem, (U, D, V) in planted(SingularValueDecomposition):
        square = dagger(dm(problem.A)) * dm(problem.A)
        squares = sorted(λ for λ in spectrum(square) if λ)
        s = Matrix.diagonal([oracle.number(sympy.sqrt(λ)) for λ in squares])
        E = V @ reversal(D.order)
        assert square * dm(E) == dm(E) * dm(s) ** 2 and dagger(dm(E)) * dm(E) == dm(s**0)
        assert paid(problem, (problem.A @ E @ s.inverse(), s, E))
        assert paid(problem, (U * I, D, V * I)) == problem.is_complex
        assert not paid(problem, (U * I, D / I, V))
        N, J = first_negated(D.order), reversal(D.order)
        assert paid(problem, (U @ N, D, V @ N))
        misses = [(U @ N, N @ D, V), (U * 2, D / 2, V), (U, D / 2, V * 2)]
        assert paid(problem, (U @ J, J @ D, V)) == (D.order == 1)
        assert not any(paid(problem, miss) for miss in [*misses, (U @ N, D, V)])
        assert not problem.accepts((U, D))


def test_the_positive_factor_is_the_square_root_of_t_star_t():
    for problem, (S, R) in planted(PolarDecomposition):
        T, inner = dm(problem.T.matrix), problem.inner
        assert dm(R) ** 2 == star(T, inner) * T and positive(dm(R), inner)
        assert dm(S) == T * dm(R).inv() and all(λ.is_integer for λ in spectrum(dm(R)))
        misses = [(-S, -R), (S * 2, R / 2), (S, R * 2), (R, S)]
        assert not any(paid(problem, miss) for miss in misses)


def test_the_best_approximation_leaves_the_small_singular_values():
    for problem, S in planted(BestLowRankApproximation):
        spaces = problem.source, problem.target
        T, error = dm(problem.T.matrix), dm(problem.T.matrix - S)
        squares = oracle.multiset(spectrum(star(T, *spaces) * T))
        assert dm(S).rank() == problem.rank and squares[-problem.rank - 1] < squares[-problem.rank]
        assert oracle.number((star(error, *spaces) * error).to_Matrix().trace()) == sum(
            squares[: -problem.rank]
        )


def test_the_matrix_of_a_large_spectral_projection_falls_into_no_blocks():
    for problem, _ in planted(SpectralProjection, each=3):
        if isinstance(problem.T, ByEntries) and problem.inner.gram.is_diagonal():
            assert len(sym(problem.T.matrix).connected_components()) == 1


def test_two_by_two_minors_do_not_show_that_a_large_operator_is_not_positive():
    for problem, _ in planted(PositiveOperator, each=6):
        form = sym(problem.inner.gram @ problem.T.matrix)
        plain = isinstance(problem.T, ByEntries) and problem.inner.gram.is_diagonal()
        if plain and form.rows >= 4 and form.is_hermitian:
            pairs = map(list, combinations(range(form.rows), 2))
            assert all(form[pair, pair].det().expand() > 0 for pair in pairs)


def test_from_level_3_two_traces_never_give_the_spectrum():
    for topic in OrthogonalEigenbasis, SpectralProjection, PositiveSquareRoot:
        for problem, _ in planted(topic, (3, 4, 5), 4):
            if isinstance(problem.T, ByEntries):
                assert len(spectrum(dm(problem.T.matrix))) >= 3


def test_no_column_of_the_inverse_is_a_negative_direction():
    for problem, _ in planted(NegativeDirection, (3, 4, 6, 10), 4):
        assert not any(map(problem.accepts, problem.T.matrix.inverse().columns()))


def test_most_rows_of_the_commutator_with_the_adjoint_are_zero():
    for problem, _ in planted(SelfAdjointNormal, (3, 6, 10), 6):
        if isinstance(problem.T, ByEntries):
            T = dm(problem.T.matrix)
            defect = T * star(T, problem.inner) - star(T, problem.inner) * T
            assert 2 * sum(map(any, defect.to_list())) < T.shape[0]
