"""Chapter 9 against SymPy, with its theorems, other right answers and near misses."""

from dataclasses import replace

import sympy

from ladr_axler.exact import Matrix, Polynomial, Vector
from ladr_axler.givens.bilinear_forms import FormByDerivatives, FormByMatrix
from ladr_axler.givens.maps import ByEntries, Sandwich
from ladr_axler.theory.inner_products import gram_schmidt
from ladr_axler.topics.ch09_multilinear.determinants import (
    AlternatingFormValue,
    OperatorDeterminant,
)
from ladr_axler.topics.ch09_multilinear.forms import BilinearFormMatrix, DiagonalizeQuadraticForm
from ladr_axler.topics.ch09_multilinear.tensor_products import (
    ShortestTensorSum,
    TensorInnerProduct,
    TensorSum,
)
from tests import oracle
from tests.oracle import columns, rank, sym, x
from tests.topics.integrals import derivative, gram
from tests.topics.support import paid, planted


def determinant(A):
    return A.to_DM().to_field().det()


def coordinates(t):
    return columns(t.vs) * columns(t.ws).T


def test_the_matrix_of_a_form_lists_its_values_on_the_basis():
    for problem, answer in planted(BilinearFormMatrix):
        β, P = problem.β, columns(problem.basis)
        if isinstance(β, FormByDerivatives):
            ps = [sym(Polynomial.from_coordinates(v)) for v in problem.basis]
            φ, ψ = (
                sympy.Matrix([[derivative(p, k, a) for p in ps] for k, a in side])
                for side in (β.first, β.second)
            )
            B = φ.T * sympy.diag(*sym(β.coefficients)) * ψ
        else:
            C = columns(β.basis).inv() * P if isinstance(β, FormByMatrix) else P
            B = C.T * sym(β.entries) * C
        parts = {"whole": B, "symmetric": (B + B.T) / 2, "alternating": (B - B.T) / 2}
        assert sym(answer) == parts[problem.part] and paid(problem, answer)


def test_any_diagonalizing_basis_is_paid_and_nothing_else():
    for problem, answer in planted(DiagonalizeQuadraticForm):
        P, (first, second, *rest) = columns(answer), answer
        diagonals = [P.T * sym(A) * P for A in problem.forms]
        assert rank(P) == P.rows and all(D.is_diagonal() for D in diagonals)
        assert paid(problem, (*rest, second * 5, first / -3))
        a, b = (oracle.number(diagonals[0][k, k]) for k in range(2))
        if len(diagonals) == 1 and a + b:
            assert paid(problem, (first + second, first * b - second * a, *rest))
        if b:
            assert not paid(problem, (first + second, second, *rest))
        assert not paid(problem, (first * 0, second, *rest))
        assert not paid(problem, (second, *rest)) and not paid(problem, (*answer, first * 0))
        assert not paid(problem, Matrix.identity(P.rows).rows())


def test_a_basis_must_diagonalize_both_forms():
    forms = Matrix([[2, 1], [1, 2]]), Matrix([[0, 1], [1, 0]])
    problem = replace(planted(DiagonalizeQuadraticForm)[0][0], forms=forms)
    only_the_first = gram_schmidt(Matrix.identity(2).rows(), forms[0])
    assert paid(replace(problem, forms=forms[:1]), only_the_first)
    assert not paid(problem, only_the_first)
    assert paid(problem, (Vector([1, 1]), Vector([1, -1])))


def test_an_isotropic_vector_cannot_be_repeated():
    problem = replace(planted(DiagonalizeQuadraticForm)[0][0], forms=(Matrix([[0, 1], [1, 0]]),))
    assert not paid(problem, (Vector([1, 0]), Vector([2, 0])))


def test_an_alternating_form_scales_by_a_determinant_and_a_swap_changes_its_sign():
    for problem, answer in planted(AlternatingFormValue):
        V, W = columns(problem.known), columns(problem.asked)
        assert rank(V.row_join(W)) == rank(V) == V.cols
        ratio = determinant(V.T * W) / determinant(V.T * V)
        assert sym(answer) == problem.value * ratio and paid(problem, answer)
        first, second, *rest = problem.asked
        assert replace(problem, asked=(second, first, *rest)).solve() == -answer


def test_the_determinant_is_that_of_the_images_of_a_basis():
    for problem, answer in planted(OperatorDeterminant):
        T, V = problem.T, problem.T.domain
        if isinstance(T, ByEntries):
            images = sym(T.entries).tolist()
        elif isinstance(T, Sandwich):
            terms = [[1 if M is None else sym(M) for M in term] for term in T.terms]
            basis = [sympy.eye(V.dim)[k, :].reshape(V.height, V.width) for k in range(V.dim)]
            images = [list(sum((A * X * B for A, B in terms), 0 * X)) for X in basis]
        else:
            images = []
            for p in (x**k for k in range(V.dim)):
                image = sum(sym(c) * p.diff(x, k) for k, c in enumerate(T.coefficients))
                image += sum(sym(q) * derivative(p, *jet) for q, jet in zip(T.multipliers, T.jets))
                images.append(list(sym(oracle.polynomial(image).coordinates(V.dim))))
        assert sym(answer) == determinant(sympy.Matrix(images)) and paid(problem, answer)


def test_tensor_inner_products_agree_with_the_kronecker_product():
    for problem, answer in planted(TensorInnerProduct):
        G, H, s = gram(problem.on_V), gram(problem.on_W), problem.s
        if not isinstance(s, TensorSum):
            # With uₖ = fₖ/‖fₖ‖ for an orthogonal basis, uₖ ⊗ Tuₖ is rational.
            fs = gram_schmidt(Matrix.identity(G.rows).rows()[::-1], problem.on_V.gram)
            s = TensorSum(fs, tuple(s.matrix @ f / problem.on_V(f, f) for f in fs))
        S, T = coordinates(s).vec(), coordinates(problem.t).vec()
        assert sym(answer) == S.dot(sympy.kronecker_product(H, G) * T) and paid(problem, answer)


def test_any_shortest_sum_is_paid_and_nothing_else():
    for problem, (A, B) in planted(ShortestTensorSum):
        t = problem.t
        C, F = coordinates(t).rank_decomposition()
        assert C.cols == A.width < min(len(t.vs), problem.V.dim, problem.W.dim)
        assert paid(problem, (oracle.matrix(C), oracle.matrix(F.T)))
        assert paid(problem, (A * -3, B / -3))
        assert not paid(problem, (A * 2, B)) and not paid(problem, (A.transpose(), B.transpose()))
        assert not paid(problem, (Matrix.from_columns(t.vs), Matrix.from_columns(t.ws)))
        padded = [Matrix.from_columns([*M.columns(), Vector.zero(M.height)]) for M in (A, B)]
        assert not paid(problem, tuple(padded))
        if A.width > 1:
            assert not paid(problem, tuple(Matrix.from_columns(M.columns()[1:]) for M in (A, B)))
