"""Constructions that make one operator from another.

Each has its words, and the theorem for its Jordan blocks. Those whose characteristic polynomial
depends only on that of the operator have the theorem for that too.
"""

from fractions import Fraction
from typing import ClassVar, Literal, NamedTuple

from ..answers import latex
from ..exact import Polynomial
from ..theory import jordan_types
from ..theory.jordan_types import Blocks, collected, triples
from ..theory.power_sums import tensor_traces, traces, with_power_sums
from .given import Given
from .known_operators import KnownOperator, shifted_power
from .polynomials import in_operator


class Names(NamedTuple):
    """An operator and its space."""

    T: str
    V: str

    @staticmethod
    def after(steps: int) -> "Names":
        return Names(f"T_{steps}", f"V_{steps}") if steps else Names("T", "V")


class Construction(Given):
    split_by = ()
    depth: ClassVar[int] = 1
    """How many steps of argument it takes."""

    def words(self, old: Names, new: Names) -> str:
        raise NotImplementedError

    def blocks(self, T: Blocks) -> Blocks:
        raise NotImplementedError

    def characteristic(self, p: Polynomial) -> Polynomial:
        raise NotImplementedError


class PolynomialOf(Construction, tag="PolynomialOf"):
    q: Polynomial

    def words(self, old: Names, new: Names) -> str:
        return f"Let ${new.T} = {in_operator(self.q, old.T)}$, on ${new.V} = {old.V}$."

    def blocks(self, T: Blocks) -> Blocks:
        return jordan_types.polynomial_of(self.q, T)

    def characteristic(self, p: Polynomial) -> Polynomial:
        return with_power_sums(traces(self.q, p, p.degree)[1:])


class Inverse(Construction, tag="Inverse"):
    """The inverse times `scale`, which keeps integer eigenvalues integers."""

    scale: int

    def words(self, old: Names, new: Names) -> str:
        inverse = latex.linear([self.scale], [old.T + "^{-1}"])
        return f"Let ${new.T} = {inverse}$, on ${new.V} = {old.V}$."

    def blocks(self, T: Blocks) -> Blocks:
        return {(self.scale // λ, m): count for (λ, m), count in T.items()}

    def characteristic(self, p: Polynomial) -> Polynomial:
        return Polynomial.over(
            [a * self.scale**k for k, a in enumerate(p.numerators)][::-1]
        ).monic()


class Dual(Construction, tag="Dual"):
    """The dual map or the adjoint. Conjugation changes nothing, as the invariants are real."""

    adjoint: bool

    def words(self, old: Names, new: Names) -> str:
        if self.adjoint:
            return (
                f"Let ${new.T}$ be the adjoint of ${old.T}$ with respect to some inner product on "
                f"${new.V} = {old.V}$."
            )
        return (
            f"Let ${new.T}$ be the dual map of ${old.T}$, on the dual space ${new.V} = {old.V}'$."
        )

    def blocks(self, T: Blocks) -> Blocks:
        return T

    def characteristic(self, p: Polynomial) -> Polynomial:
        return p


class Part(Construction, tag="Part"):
    """The restriction to, or the quotient by, the null space or the range of (T − λI)ᵏ."""

    subspace: Literal["null", "range"]
    quotient: bool
    eigenvalue: int
    power: int

    def words(self, old: Names, new: Names) -> str:
        U = rf"\operatorname{{{self.subspace}}} {shifted_power(old.T, self.eigenvalue, self.power)}"
        if self.quotient:
            return (
                f"Let ${new.T}$ be the operator that ${old.T}$ induces on the quotient space "
                f"${new.V} = {old.V} / {U}$."
            )
        return f"Let ${new.T}$ be the restriction of ${old.T}$ to ${new.V} = {U}$."

    def blocks(self, T: Blocks) -> Blocks:
        cut_off = (self.subspace == "null") != self.quotient
        rule = jordan_types.on_null_space if cut_off else jordan_types.on_range
        return rule(T, self.eigenvalue, self.power)


def _on_forms(forms: str, image: str, old: Names, new: Names) -> str:
    return (
        f"Let ${new.V}$ be the space of {forms} bilinear forms on ${old.V}$, and define "
        rf"${new.T}$ on it by $({new.T} \beta)(u, v) = {image}$."
    )


def _on_maps(image: str, second: Names, old: Names, new: Names) -> str:
    spaces = old.V if second == old else f"{old.V}, {second.V}"
    return rf"Define ${new.T}$ on ${new.V} = \mathcal{{L}}({spaces})$ by ${new.T}(X) = {image}$."


class OfTwo(Construction):
    """It takes a second operator, which is the first again if `other` is None."""

    other: KnownOperator | None

    def words(self, old: Names, new: Names) -> str:
        if self.other is None:
            return self.formula(old, old, new)
        return f"{self.other.define('S', 'W')} {self.formula(Names('S', 'W'), old, new)}"

    def formula(self, second: Names, old: Names, new: Names) -> str:
        raise NotImplementedError


class DirectSum(OfTwo, tag="DirectSum"):
    def formula(self, second: Names, old: Names, new: Names) -> str:
        return (
            rf"Define ${new.T}$ on ${new.V} = {old.V} \times {second.V}$ by "
            f"${new.T}(v, w) = ({old.T} v, {second.T} w)$."
        )

    def blocks(self, T: Blocks) -> Blocks:
        return collected(triples(T) + triples(self.other.blocks if self.other else T))

    def characteristic(self, p: Polynomial) -> Polynomial:
        return p * (self.other.characteristic if self.other else p)


class Product(OfTwo, tag="Product"):
    """a S⊗T + b S⊗I + c I⊗T, or X ↦ aSXT + bSX + cXT, which is similar to it."""

    coefficients: tuple[int, int, int]
    on: Literal["tensors", "maps"]

    def image(self, S: str, T: str) -> str:
        return latex.linear(self.coefficients, [f"{S} X {T}", f"{S} X", f"X {T}"])

    def formula(self, second: Names, old: Names, new: Names) -> str:
        (S, W), (T, V) = second, old
        if self.on == "maps":
            return _on_maps(self.image(S, T), second, old, new)
        terms = [rf"{S} w \otimes {T} v", rf"{S} w \otimes v", rf"w \otimes {T} v"]
        return (
            rf"Let ${new.T}$ be the operator on ${new.V} = {W} \otimes {V}$ with "
            rf"${new.T}(w \otimes v) = {latex.linear(self.coefficients, terms)}$."
        )

    def blocks(self, T: Blocks) -> Blocks:
        return jordan_types.tensor(self.other.blocks if self.other else T, T, *self.coefficients)

    def characteristic(self, p: Polynomial) -> Polynomial:
        q = self.other.characteristic if self.other else p
        return with_power_sums(tensor_traces(q, p, *self.coefficients, p.degree * q.degree)[1:])


class OnForms(Construction, tag="OnForms"):
    """β ↦ aβ(Tu, Tv) + bβ(Tu, v) + bβ(u, Tv), on the bilinear forms of one symmetry, or on all."""

    depth = 2

    forms: Literal["symmetric", "alternating", "all"]
    coefficients: tuple[int, int]

    def image(self, T: str) -> str:
        a, b = self.coefficients
        terms = [rf"\beta({T} u, {T} v)", rf"\beta({T} u, v)", rf"\beta(u, {T} v)"]
        return latex.linear([a, b, b], terms)

    def words(self, old: Names, new: Names) -> str:
        return _on_forms(self.forms, self.image(old.T), old, new)

    def blocks(self, T: Blocks) -> Blocks:
        a, b = self.coefficients
        if self.forms == "all":
            return jordan_types.tensor(T, T, a, b, b)
        return jordan_types.square(T, a, b, self.forms == "symmetric")

    def characteristic(self, p: Polynomial) -> Polynomial:
        (a, b), n = self.coefficients, p.degree
        if self.forms == "all":
            return with_power_sums(tensor_traces(p, p, a, b, b, n * n)[1:])
        sign = 1 if self.forms == "symmetric" else -1
        last = n * (n + sign) // 2
        pairs = tensor_traces(p, p, a, b, b, last)
        twins = traces(Polynomial([0, 2 * b, a]), p, last)
        return with_power_sums([Fraction(s + sign * t, 2) for s, t in zip(pairs, twins)][1:])


class Coupling(Construction, tag="Coupling"):
    """Two copies of T, joined by q(T)."""

    q: Polynomial

    def words(self, old: Names, new: Names) -> str:
        T = old.T
        terms = [f"{latex.power(T, k)} v".strip() for k in range(self.q.degree + 1)]
        first = latex.linear([1, *self.q.coefficients[::-1]], [f"{T} u", *terms[::-1]])
        return (
            rf"Define ${new.T}$ on ${new.V} = {old.V} \times {old.V}$ by "
            f"${new.T}(u, v) = ({first}, {T} v)$."
        )

    def blocks(self, T: Blocks) -> Blocks:
        return jordan_types.coupled(T, self.q)


class OnCommutant(Construction, tag="OnCommutant"):
    def words(self, old: Names, new: Names) -> str:
        return (
            f"Let ${new.V}$ be the space of operators on ${old.V}$ that commute with ${old.T}$, "
            f"and define ${new.T}$ on it by ${new.T}(X) = {old.T} X$."
        )

    def blocks(self, T: Blocks) -> Blocks:
        return jordan_types.on_commutant(T, T)


class Twist(Construction, tag="Twist"):
    """Of a nilpotent operator only: the eigenvalues of others would need square roots."""

    on: Literal["tensors", "forms"]

    def words(self, old: Names, new: Names) -> str:
        if self.on == "forms":
            return _on_forms("all", rf"\beta(v, {old.T} u)", old, new)
        return (
            rf"Let ${new.T}$ be the operator on ${new.V} = {old.V} \otimes {old.V}$ with "
            rf"${new.T}(u \otimes v) = v \otimes {old.T} u$."
        )

    def blocks(self, T: Blocks) -> Blocks:
        return jordan_types.twisted(T, T)


class Binomial(OfTwo, tag="Binomial"):
    """X ↦ Sᵃ(SʳX + XTˢ)Tᵇ, for nilpotent S and T; or its like on forms.

    Its kth power has the rank of that of the `inner` sum, on the kth ranges of the `outer` powers.
    """

    depth = 3

    outer: tuple[int, int]
    inner: tuple[int, int]
    on: Literal["maps", "symmetric", "alternating"]

    def formula(self, second: Names, old: Names, new: Names) -> str:
        (p, q), (r, s) = self.outer, self.inner
        pairs = [
            (latex.power(second.T, j), latex.power(old.T, k)) for j, k in [(p + r, q), (p, q + s)]
        ]
        if self.on == "maps":
            return _on_maps(" + ".join(f"{S} X {T}".strip() for S, T in pairs), second, old, new)
        return _on_forms(self.on, " + ".join(rf"\beta({S} u, {T} v)" for S, T in pairs), old, new)

    def blocks(self, T: Blocks) -> Blocks:
        return jordan_types.with_ranks(
            lambda k: jordan_types.rank(self.inner_sum(*self.on_ranges(T, k)), k)
        )

    def on_ranges(self, T: Blocks, k: int) -> list[Blocks]:
        """Sʳ and Tˢ, each on the kth range of its outer power."""
        operators = self.other.blocks if self.other else T, T
        return [
            jordan_types.polynomial_of(Polynomial.monomial(r), jordan_types.on_range(N, 0, p * k))
            for N, p, r in zip(operators, self.outer, self.inner)
        ]

    def inner_sum(self, S: Blocks, T: Blocks) -> Blocks:
        if self.on == "maps":
            return jordan_types.tensor(S, T, 0, 1, 1)
        return jordan_types.square(T, 0, 1, self.on == "symmetric")
