r"""The properties that an example may be asked to have: each a sentence, with its exact test.

>>> from ladr_axler.givens.terms import operator
>>> T = operator("T")
>>> wanted = Property(nilpotent(T**2 - 1), False)
>>> wanted.sentence, wanted.holds(Example(2, {"T": Matrix([[0, 1], [1, 0]])}))
('$T^2 - I$ is not nilpotent', False)
"""

from collections.abc import Callable, Iterable
from functools import cached_property, reduce
from itertools import accumulate, pairwise
from operator import add, matmul
from typing import Any, NamedTuple
from zlib import crc32

from ..exact import Matrix, Polynomial, characteristic_polynomial, minimal_polynomial
from ..theory.inner_products import is_isometry, is_positive, is_self_adjoint
from .given import Given
from .lazy_subspaces import LazySubspace
from .polynomials import ProductOfPowers
from .terms import Example, Term


class Measure(NamedTuple):
    """On a direct sum, a number adds, a polynomial is the least common multiple, and a yes or no
    is yes just if it is yes for every summand. Those of the last sort have a `denial`."""

    value: Callable[..., Any]
    sentence: str
    denial: str | None = None
    needs: int = 0


def _is(adjective: str, test: Callable[..., bool]) -> Measure:
    return Measure(test, f"${{0}}$ is {adjective}", f"${{0}}$ is not {adjective}")


def is_positive_definite(A: Matrix) -> bool:
    corners = (A.submatrix(range(k + 1), range(k + 1)) for k in range(A.order))
    return A.is_symmetric() and all(corner.determinant() > 0 for corner in corners)


def hermite_matrix(T: Matrix) -> Matrix:
    """That of tr X² on the polynomials X in T: positive definite just if T diagonalizes over ℝ.

    On large entries this is ten times as quick as counting the minimal polynomial's real zeros.
    """
    m, T = minimal_polynomial(T).degree, T * T.denominator
    traces = [X.trace() for X in accumulate([T] * (2 * m - 2), matmul, initial=T**0)]
    return Matrix([traces[k : k + m] for k in range(m)])


def _is_direct(*summands: LazySubspace) -> bool:
    return sum(U.dim for U in summands) == reduce(add, summands).dim


def restricted(B: Matrix, U: LazySubspace) -> Matrix:
    """The matrix of a form in a basis of U. For U = {0}, it is that of the zero form on a line."""
    basis = Matrix(U.basis) if U.basis else Matrix.zero(1, U.n)
    return basis @ B @ basis.transpose()


def _positive_index(B: Matrix) -> int:
    """A symmetric matrix has real eigenvalues, so Descartes' rule counts the positive ones."""
    signs = [a > 0 for a in characteristic_polynomial(B + B.transpose()).numerators if a]
    return sum(a != b for a, b in pairwise(signs))


_LARGEST = r"the largest dimension of a subspace of ${1}$ on which $q$ is %s definite is ${value}$"
MEASURES = {
    "dimension": Measure(lambda e, U: U.dim, r"$\dim {0} = {value}$", needs=2),
    "trace": Measure(lambda e, T: T.trace(), r"$\operatorname{{tr}} {0} = {value}$", needs=4),
    "rank": Measure(lambda e, B: B.rank(), "${0}$ has rank ${value}$"),
    "restricted rank": Measure(
        lambda e, B, U: restricted(B, U).rank(),
        "the restriction of ${0}$ to ${1}$ has rank ${value}$",
    ),
    "positive index": Measure(
        lambda e, B, U: _positive_index(restricted(B, U)), _LARGEST % "positive"
    ),
    "negative index": Measure(
        lambda e, B, U: _positive_index(-restricted(B, U)), _LARGEST % "negative"
    ),
    "minimal polynomial": Measure(
        lambda e, T: minimal_polynomial(T), "the minimal polynomial of ${0}$ is ${value}$"
    ),
    "equation": Measure(lambda e, X, Y: X == Y, "${0} = {1}$", r"${0} \ne {1}$"),
    "inclusion": Measure(lambda e, U, W: U <= W, r"${0} \subseteq {1}$", r"${0} \nsubseteq {1}$"),
    "complements": Measure(
        lambda e, U, W: U.dim + W.dim == e.n and _is_direct(U, W),
        r"$V = {0} \oplus {1}$",
        "$V$ is not the direct sum of ${0}$ and ${1}$",
        needs=2,
    ),
    "direct sum": Measure(
        lambda e, *summands: _is_direct(*summands),
        "${0} + {1} + {2}$ is a direct sum",
        "${0} + {1} + {2}$ is not a direct sum",
        needs=2,
    ),
    "invariant": _is("invariant under ${1}$", lambda e, U, T: U.image(T) <= U),
    "no eigenvalue": Measure(
        lambda e, T, λ: T.minus(λ).is_invertible(),
        "${1}$ is not an eigenvalue of ${0}$",
        "${1}$ is an eigenvalue of ${0}$",
    ),
    "diagonalizable": _is(
        r"diagonalizable over $\mathbb{{R}}$", lambda e, T: is_positive_definite(hermite_matrix(T))
    ),
    "nilpotent": _is("nilpotent", lambda e, T: not (T**e.n)),
    "self-adjoint": _is("self-adjoint", lambda e, T: is_self_adjoint(T, e.gram)),
    "normal": _is("normal", lambda e, T: T @ (R := e.adjoint(T)) == R @ T),
    "positive": _is("a positive operator", lambda e, T: is_positive(T, e.gram)),
    "isometry": _is("an isometry", lambda e, T: is_isometry(T, e.gram)),
    "symmetric": _is("symmetric on ${1}$", lambda e, B, U: restricted(B, U).is_symmetric()),
    "alternating": _is(
        "alternating on ${1}$", lambda e, B, U: not restricted(B + B.transpose(), U)
    ),
}
OF_THE_ADJOINT = "self-adjoint", "normal", "positive", "isometry"


class Quantity(Given, tag="Quantity"):
    """One of the `MEASURES`, taken of these terms and integers."""

    split_by = ()

    measure: str
    parts: tuple[Any, ...]

    @cached_property
    def key(self) -> str:
        return ";".join([self.measure, *self.texts])

    @cached_property
    def texts(self) -> list[str]:
        needs = MEASURES[self.measure].needs
        return [p.within(needs) if isinstance(p, Term) else str(p) for p in self.parts]

    @cached_property
    def letters(self) -> list[str]:
        return [x for part in self.parts if isinstance(part, Term) for x in part.letters]

    @cached_property
    def size(self) -> int:
        """The number of letters in its longest term."""
        return max(len(part.letters) for part in self.parts if isinstance(part, Term))

    @cached_property
    def is_nullity(self) -> bool:
        return self.measure == "dimension" and self.parts[0].operation == "null"

    @cached_property
    def outlines(self) -> dict[str, str]:
        """For `fingerprint`: with each of its names marked in turn, and under "" with none."""
        q = dimension(Term("range", self.parts[0].parts)) if self.is_nullity else self
        return {marked: _outline(q, marked) for marked in {"", *self.letters}}

    def of(self, example: Example) -> Any:
        if (value := example.known.get(self.key)) is None:
            parts = [example[p] if isinstance(p, Term) else p for p in self.parts]
            value = example.known[self.key] = MEASURES[self.measure].value(example, *parts)
        return value


class Property(Given, tag="Property"):
    """That a quantity has a value. False denies what the quantity says."""

    split_by = ()

    quantity: Quantity
    value: bool | int | ProductOfPowers

    @cached_property
    def sentence(self) -> str:
        measure, value = MEASURES[self.quantity.measure], self.value
        text = measure.denial if measure.denial and not value else measure.sentence
        shown = value.write() if isinstance(value, ProductOfPowers) else value
        return text.format(*self.quantity.texts, value=shown)

    @property
    def wanted(self) -> int | Polynomial:
        return self.value.value if isinstance(self.value, ProductOfPowers) else self.value

    def holds(self, example: Example) -> bool:
        return bool(self.quantity.of(example) == self.wanted)


def fingerprint(n: int, properties: Iterable[Property], names: Iterable[str]) -> int:
    """It decides the split, so it never changes. Nor does it depend on the order of properties or
    of summands, on which unknown has which name, or on whether a rank is stated as a nullity."""
    views: dict[str, list[str]] = {name: [] for name in names}
    for p in properties:
        q, value = p.quantity, p.wanted
        number = value.numerators if isinstance(value, Polynomial) else value
        shown = n - number if isinstance(number, int) and q.is_nullity else number
        for name, view in views.items():
            view.append(f"{q.outlines.get(name) or q.outlines['']}={shown}")
    lines = sorted(["&".join(sorted(view)) for view in views.values()])
    return crc32(";".join([str(n), *lines]).encode())


def _outline(x: Any, marked: str) -> str:
    if not isinstance(x, Term | Quantity):
        return str(x == marked if isinstance(x, str) else x)
    head = x.operation if isinstance(x, Term) else x.measure
    parts = [_outline(part, marked) for part in x.parts]
    return f"{head}({','.join(parts if head in ('product', 'inclusion') else sorted(parts))})"


def _maker(measure: str) -> Callable[..., Quantity]:
    return lambda *parts: Quantity(measure, parts)


dimension, trace, minimal = map(_maker, ["dimension", "trace", "minimal polynomial"])
equation, inclusion, invariant = map(_maker, ["equation", "inclusion", "invariant"])
complements, direct_sum = map(_maker, ["complements", "direct sum"])
no_eigenvalue, nilpotent = map(_maker, ["no eigenvalue", "nilpotent"])
diagonalizable, self_adjoint = map(_maker, ["diagonalizable", "self-adjoint"])
normal, positive, isometry = map(_maker, ["normal", "positive", "isometry"])
rank, restricted_rank = map(_maker, ["rank", "restricted rank"])
positive_index, negative_index = map(_maker, ["positive index", "negative index"])
symmetric, alternating = map(_maker, ["symmetric", "alternating"])
