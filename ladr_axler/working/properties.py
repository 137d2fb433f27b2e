"""That an example has a property: its terms are worked out, and then the property is decided."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, reduce
from itertools import pairwise
from operator import add
from typing import Any

from ..answers import latex
from ..exact import Matrix, Polynomial, characteristic_polynomial, minimal_polynomial
from ..givens import terms
from ..givens.lazy_subspaces import LazySubspace
from ..givens.properties import Property, Quantity, hermite_matrix, restricted
from ..givens.terms import OPERATIONS, Example
from .notation import det, shifted, trace, transpose
from .steps import Work
from .terms import Name, Style, Term, Value, call, combined

SPELLED = 3
"""Up to this dimension, the operands of a sum or a product are shown beside it."""

_ARITHMETIC: dict[str, Callable[..., Term]] = {
    "sum": add,
    "difference": lambda X, Y: X - Y,
    "product": lambda X, Y: X * Y,
    "power": pow,
}
_REASONS = {
    "adjoint": "An adjoint has the transposed matrix.",
    "dual": "A dual map has the transposed matrix, in the dual basis.",
    "flip": "Swapping the slots of a form transposes its matrix.",
    "null": "Solving the equations in a matrix's rows gives its null space.",
    "range": "The columns of a matrix span its range.",
    "image": "The images of a basis span the image of a subspace.",
    "intersection": "An intersection is what meets the equations of both subspaces.",
    "annihilator": "An annihilator is what is $0$ on a basis.",
    "left": "$L(X)$ is what is orthogonal to $Bx$ for each $x$ in a basis of $X$.",
    "right": r"$R(X)$ is what is orthogonal to $B^{\mathsf T}x$ for each $x$ in a basis of $X$.",
}


@dataclass
class Check:
    """Each term, and each reason, is shown once."""

    w: Work
    example: Example
    basis: str = "e"
    shown: set[str] = field(default_factory=set)

    def __getitem__(self, x: terms.Term) -> Name:
        """The term under its own text, worked out from its parts if it is new."""
        name = Name("G" if x.parts == ("G",) else x.text, self.example[x])
        if x.text in self.shown or x.operation in ("space", "identity", "zero", "scalar"):
            return name
        parts = [self[p] if isinstance(p, terms.Term) else p for p in x.parts]
        self.shown.add(x.text)
        if x.operation == "adjoint" and "G" in self.example.parts:
            self._once(r"The adjoint of $X$ has the matrix $G^{-1}X^{\mathsf T}G$.")
        elif x.operation in _REASONS:
            self._once(_REASONS[x.operation])
        members: list[Term] = [name]
        if not isinstance(parts[0], str):
            members = [call(x.text, partial(OPERATIONS[x.operation].value, self.example), *parts)]
        if isinstance(name.value, LazySubspace):
            self.w.equate(*members, Value(name.value, partial(self._span, _is_dual(x))))
            return name
        if x.operation in _ARITHMETIC and self.example.n <= SPELLED:
            members.append(_ARITHMETIC[x.operation](*parts).substituted())
        self.w.equate(*members, name.value or 0)
        return name

    def _once(self, words: str) -> None:
        if words not in self.shown:
            self.shown.add(words)
            self.w.say(words)

    def _span(self, dual: bool, U: LazySubspace) -> str:
        basis = latex.names(r"\varphi" if dual else self.basis, U.n)
        vectors = ", ".join(latex.linear(v, basis) for v in U.basis)
        return rf"\operatorname{{span}}({vectors})" if U.dim else r"\{0\}"

    def verify(self, p: Property) -> None:
        w, q = self.w, p.quantity
        X, *rest = q.parts
        match q.measure:
            case "dimension":
                self._dimension(X)
            case "trace":
                w.compute(trace(self[X]), trace(self[X].value).unfolded())
            case "equation":
                self._compare(X, *rest)
            case "inclusion":
                self._inclusion(X, *rest)
            case "invariant":
                self._inclusion(terms.image(rest[0], X), X)
            case "complements" | "direct sum":
                self._directness(q)
            case "no eigenvalue":
                x = det(shifted(self[X], rest[0]))
                w.say("An eigenvalue is a number at which this determinant is $0$:")
                w.equate(x, det(shifted(self[X], rest[0]).value), x.value)
            case "nilpotent":
                n = self.example.n
                k = next((k for k in range(1, n) if not (self.example[X] ** k)), n)
                self._once(f"An operator on $V$ is nilpotent just if a power up to ${n}$ is $0$.")
                self._compare(X**k, terms.ZERO)
            case "minimal polynomial":
                self._minimal(X)
            case "diagonalizable":
                self._diagonalizable(X)
            case "self-adjoint":
                self._compare(terms.star(X), X)
            case "normal":
                self._compare(terms.star(X) * X, X * terms.star(X))
            case "isometry":
                self._compare(terms.star(X) * X, terms.I)
            case "positive":
                if self._compare(terms.star(X), X):
                    w.say(
                        "So it is self-adjoint, and is positive just if no eigenvalue is negative."
                    )
                    self._signs(self[X], -1)
            case "rank":
                self._rank(self[X])
            case _:
                self._on_a_subspace(q)

    def _dimension(self, U: terms.Term) -> int:
        name = self[U]
        x = call(rf"\dim {U.within(2)}", lambda U: U.dim, name)
        self.w.equate(x, x.value)
        return int(x.value)

    def _rank(self, A: Term) -> None:
        x = call(r"\operatorname{rank} (#1)", Matrix.rank, A)
        self.w.equate(x, x.value)

    def _compare(self, X: terms.Term, Y: terms.Term) -> bool:
        return self._relate(self[X], self[Y])

    def _relate(self, A: Term, B: Term) -> bool:
        if not (equal := A.value == B.value):
            self.w.equate(A, then=(r"\ne", B))
        elif B.write(Style()) != "0":  # What is 0 has been shown as 0.
            self.w.equate(A, B)
        return bool(equal)

    def _inclusion(self, U: terms.Term, W: terms.Term) -> None:
        self[U], self[W]
        self._once("One subspace lies in another just if adding it leaves the other as it is.")
        self._compare(U + W, W)

    def _directness(self, q: Quantity) -> None:
        dimensions = [self._dimension(U) for U in q.parts]
        self._once("A sum is direct just if its dimension is the sum of those of its terms.")
        whole = self._dimension(reduce(add, q.parts))
        self._relate(combined([1] * len(dimensions), dimensions), Value(whole))
        if q.measure == "complements" and whole == sum(dimensions):
            self.w.say(f"The dimension of $V$ is ${self.example.n}$.")

    def _minimal(self, X: terms.Term) -> Polynomial:
        m = minimal_polynomial(self[X].value)
        powers = [self[X**k if k else terms.I] for k in range(m.degree + 1)]
        texts = [Name((X**k).within(2) if k else "I", A.value) for k, A in enumerate(powers)]
        self.w.say("The first power that is a combination of the lower ones, with $I$, gives")
        self.w.equate(combined(m.coefficients[::-1], texts[::-1]), 0)
        self.w.say(f"So the minimal polynomial of ${X.text}$ is ${latex.polynomial(m, 'z')}$.")
        return m

    def _diagonalizable(self, X: terms.Term) -> None:
        m, w = self._minimal(X), self.w
        self._once("An operator is diagonalizable just if the zeros of that are real and distinct.")
        if m.degree == 2:
            w.say("Its discriminant is")
            w.compute(Value(m.coefficient(1)) ** 2 - Value(4) * m.coefficient(0))
        elif m.degree > 2 and (repeated := _repeated(m)).degree:
            w.say("It has a repeated factor:")
            w.equate(m, Value(repeated) ** 2 * (m // repeated**2))
        elif m.degree > 2:
            w.say(
                "By Hermite's test, that is so just if the leading minors are positive in the "
                "matrix of the traces of the powers $j + k$, for $j$ and $k$ below the degree:"
            )
            H = hermite_matrix(self[X].value)
            for k in range(2, H.order + 1):
                w.equate(x := det(H.submatrix(range(k), range(k))), x.value)
                if x.value <= 0:
                    break

    def _signs(self, A: Term, sign: int) -> None:
        """How many eigenvalues of this sign there are, where all are real."""
        p = call(r"\det(zI - (#1))", characteristic_polynomial, A)
        self.w.equate(p, p.value)
        q = p.value(Polynomial([0, sign]))
        signs = [c > 0 for c in q.coefficients if c]
        counted = "count the positive" if sign > 0 else "(with $-z$ for $z$) count the negative"
        self.w.say(
            f"Its zeros are real, so by Descartes' rule the changes of sign in "
            f"${latex.polynomial(q, 'z')}$ {counted} ones. That count is "
            f"${sum(a != b for a, b in pairwise(signs))}$."
        )

    def _on_a_subspace(self, q: Quantity) -> None:
        B, U = self[q.parts[0]], self[q.parts[1]]
        if not U.value.dim:
            self.w.say(r"On $\{0\}$ every form is $0$.")
            return
        self._once(
            r"Write $[\gamma]_X$ for the matrix of a form $\gamma$ in the basis shown for $X$."
        )
        M = call("[#1]_{#2}", restricted, B, U)
        self.w.equate(M, M.value)
        M = Name(M.write(Style()), M.value)
        if q.measure == "restricted rank":
            self._rank(M)
        elif q.measure in ("symmetric", "alternating"):
            self._relate(transpose(M), M if q.measure == "symmetric" else -M)
        else:
            self.w.say("The signs of the eigenvalues of this symmetric matrix are those of $q$:")
            self.w.equate(twice := M + transpose(M), twice.value)
            self._signs(twice, 1 if q.measure == "positive index" else -1)


def _repeated(m: Polynomial) -> Polynomial:
    """The square of this divides m: it is a linear factor with a small zero, or else 1."""
    factors = (Polynomial([-λ, 1]) for λ in range(-2, 3) if not m(λ) and not m.derivative()(λ))
    return next(factors, Polynomial([1]))


def _is_dual(x: Any) -> bool:
    """Whether the term lives in the dual space."""
    return isinstance(x, terms.Term) and (
        x.operation in ("annihilator", "functionals", "dual") or any(map(_is_dual, x.parts))
    )
