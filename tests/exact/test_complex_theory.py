"""The theorems of chapters 5 to 8 hold over ℂ, with the conjugates in their places."""

from hypothesis import given, settings

from ladr_axler.exact import I, Matrix, Vector, null_space, range_of, span
from ladr_axler.givens.inner_products import ByGram
from ladr_axler.givens.spaces import Euclidean
from ladr_axler.theory.eigenspaces import (
    eigenvectors,
    function_of,
    generalized_eigenspace,
    is_eigenvector,
    is_jordan_form,
)
from ladr_axler.theory.inner_products import (
    adjoint,
    gram_matrix,
    gram_schmidt,
    has_orthonormal_columns,
    is_isometry,
    is_normal,
    is_orthogonal,
    is_positive,
    is_self_adjoint,
    projection,
)
from tests import oracle
from tests.exact.test_complex import shaped
from tests.oracle import sym

few = settings(max_examples=25)


def grams(n):
    return shaped(n, n).map(lambda R: (R.conjugate_transpose() @ R).minus(-1))


def inner_product(u, v, G):
    return ByGram(Euclidean(len(u), field="C"), G)(u, v)


@few
@given(shaped(2, 3), grams(3))
def test_an_inner_product_is_linear_in_its_first_slot(A, G):
    u, v = A.rows()
    value = inner_product(u, v, G)
    assert value == oracle.number((sym(v).H * sym(G) * sym(u))[0])
    assert inner_product(I * u, v, G) == I * value == -inner_product(u, I * v, G)
    assert inner_product(v, u, G) == value.conjugate()
    assert gram_matrix([u, v], G)[1, 0] == value


@few
@given(shaped(2, 3), grams(3), grams(2))
def test_the_adjoint_meets_its_definition(T, G, H):
    S = adjoint(T, G, H)
    for v in Matrix.identity(3).rows():
        for w in Matrix.identity(2).rows():
            assert inner_product(T @ v, w, H) == inner_product(v, S @ w, G)
    assert null_space(S) == range_of(H @ T).conjugate().annihilator()


@few
@given(shaped(3, 3).filter(bool), grams(3))
def test_operators_made_from_an_adjoint(T, G):
    P = adjoint(T, G) @ T
    assert is_positive(P, G) and not is_positive(-P, G) and not is_positive(I * P, G)
    assert is_self_adjoint(P, G) and not is_self_adjoint(I * P, G) and is_normal(I * P, G)
    cayley = P.minus(I) @ P.minus(-I).inverse()
    assert is_isometry(cayley, G) and not is_isometry((1 + I) * cayley, G)


@few
@given(shaped(3, 3).filter(Matrix.is_invertible), grams(3))
def test_gram_schmidt_and_projections(A, G):
    v = A.rows()
    f = gram_schmidt(v, G)
    assert is_orthogonal(f, G) and not is_orthogonal([f[0], f[1] + I * f[0]], G)
    assert not any(inner_product(f[j], f[k], G) for k in range(3) for j in range(k))
    P = projection(v[:2], G)
    assert P @ P == P and is_self_adjoint(P, G) and range_of(P) == span(v[:2]) == span(f[:2])
    assert v[2] - P @ v[2] == f[2]


def test_a_transpose_is_not_an_adjoint():
    E, symmetric = Matrix.identity(2), Matrix([[1, I], [I, -1]])
    assert not is_self_adjoint(symmetric, E) and not is_normal(symmetric, E)
    assert is_orthogonal([Vector([1, I]), Vector([1, -I])], E)
    assert has_orthonormal_columns(Matrix([[3, 4 * I], [4 * I, 3]]) / 5)
    assert not has_orthonormal_columns(Matrix([[5], [4 * I]]) / 3)


@few
@given(shaped(3, 3).filter(Matrix.is_invertible))
def test_eigenvectors_and_jordan_forms(P):
    T = P @ Matrix.diagonal([I, I, 2 - I]) @ P.inverse()
    assert span(eigenvectors(T)).dim == 3 and all(is_eigenvector(T, v) for v in eigenvectors(T))
    assert function_of(T, lambda λ: 1 / λ) == T.inverse()
    J = Matrix([[I, 1, 0], [0, I, 0], [0, 0, -I]])
    assert generalized_eigenspace(I, P @ J @ P.inverse()) == span(P.columns()[:2])
    assert is_jordan_form(J) and not is_jordan_form(I * J)
    assert not is_jordan_form(Matrix([[I, 1], [0, -I]]))
