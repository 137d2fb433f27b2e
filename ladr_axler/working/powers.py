"""Powers of a matrix, their traces, and the characteristic polynomial."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, takewhile

from ..answers import latex
from ..exact import Polynomial, Scalar, Vector, characteristic_polynomial
from ..theory.power_sums import with_power_sums
from .calculus import product_of
from .notation import det, dot, trace
from .steps import Work
from .terms import Name, Term, Value, call, total

SPELLED = 5
"""Up to this order, the factors of a product are shown beside it."""


def product(w: Work, name: str, A: Term, B: Term, *, brief: bool = False) -> Name:
    """AB, under a name. It is worked out only the first time."""
    if w.silent or name in w.names:
        return w.name(name, (A * B).value)
    if A.value.height <= SPELLED and not brief:
        return w.let(name, A * B)
    return w.let(name, A * B, (A * B).value)


def applied(w: Work, A: Name, v: Vector, *, brief: bool = False) -> Vector:
    """Av, for a matrix that has been shown."""
    x = A * Value(v)
    found: Vector = w.compute(
        x, x.value if brief or len(v) > SPELLED else x.substituted().unfolded()
    )
    return found


def power(w: Work, M: Name, k: int, *, brief: bool = False) -> Name:
    """Mᵏ, for k ≥ 1, from the powers of about half the exponent."""
    if k == 1:
        return M
    if (name := latex.power(M.text, k)) in w.names:
        return Name(name, w.names[name])
    A, B = (power(w, M, j, brief=brief) for j in ((k + 1) // 2, k // 2))
    return product(w, name, A, B, brief=brief)


def trace_of_product(w: Work, A: Term, B: Term, *names: Term) -> Fraction:
    """Only the diagonal of AB is worked out."""
    entries = [dot(row, column) for row, column in zip(A.value.rows(), B.value.columns())]
    shown = entries if len(entries) < SPELLED else [x.value for x in entries]
    found: Fraction = w.compute(*names, trace(A * B), total(shown))
    return found


def trace_of_power(w: Work, M: Name, k: int, *names: Term) -> Fraction:
    if k == 1:
        found: Fraction = w.compute(*names, trace(M), total(M.value.main_diagonal()))
        return found
    A, B = (power(w, M, j, brief=M.value.order >= SPELLED) for j in ((k + 1) // 2, k // 2))
    return trace_of_product(w, A, B, *names, trace(M**k))


def characteristic(w: Work, M: Name) -> Polynomial:
    """det(zI − M)."""
    A, n = M.value, M.value.order
    if w.silent:
        return characteristic_polynomial(A)
    whole = call(rf"\det({w.variable}I - #1)", characteristic_polynomial, M)
    if A.is_upper_triangular() or A.transpose().is_upper_triangular():
        w.say("The matrix is triangular, so its diagonal gives the factors:")
        factors = [Polynomial([-a, 1]) for a in A.main_diagonal()]
        found: Polynomial = w.compute(whole, product_of(factors))
        return found
    terms = _alternating(w, _by_minors(w, M) if n <= 3 else _by_traces(w, M))
    w.equate(whole, terms, terms.value)
    return characteristic_polynomial(A)


def from_power_sums(w: Work, sums: Sequence[Scalar]) -> Polynomial:
    """The monic polynomial whose zeros are the eigenvalues with these sums of powers."""
    if w.silent:
        return with_power_sums(sums)
    terms = _alternating(w, _newton(w, sums, "the sum of their $j$th powers"))
    w.equate(terms, terms.value)
    found: Polynomial = terms.value
    return found


def nonzero_powers(w: Work, N: Name) -> list[Name]:
    """N, N², …, for a nilpotent N."""
    w.say("Work out the powers until one is $0$:")
    powers = (power(w, N, k) for k in range(1, N.value.order + 1))
    return [*takewhile(lambda P: P.value, powers)]


def _alternating(w: Work, e: list[Fraction]) -> Term:
    w.say("With alternating signs, these are the coefficients:")
    terms: Term = Value(Polynomial.monomial(n := len(e)))
    for k, c in enumerate(e, 1):
        x = Value(c) * Polynomial.monomial(n - k) if k < n else Value(c)
        terms = terms - x if k % 2 else terms + x
    return terms


def _by_minors(w: Work, M: Name) -> list[Fraction]:
    A = M.value
    if A.order == 2:
        w.say("Find its trace and its determinant:")
        return [trace_of_power(w, M, 1), w.compute(det(M))]
    w.say(r"Find its trace, the sum of its principal $2 \times 2$ minors, and its determinant:")
    minors = total(det(A.submatrix(pair, pair)) for pair in combinations(range(3), 2))
    return [trace_of_power(w, M, 1), w.compute(minors), w.compute(det(M))]


def _by_traces(w: Work, M: Name) -> list[Fraction]:
    n = M.value.order
    w.say(
        "The trace of each power is the sum of those powers of the eigenvalues. The diagonal of "
        "a product holds each row of the first factor times that column of the second:"
    )
    traces = [trace_of_power(w, M, k) for k in range(1, n + 1)]
    return _newton(w, traces, rf"$\operatorname{{tr}} {M.text}^j$")


def _newton(w: Work, traces: Sequence[Scalar], described: str) -> list[Fraction]:
    w.say(
        "Let $s_k$ be the sum of the products of $k$ eigenvalues. By Newton's identities, $k s_k$ "
        f"is the alternating sum of $s_{{k-j}}$ times {described}, for $j$ from $1$ to $k$, where "
        "$s_0$ is $1$:"
    )
    e, p, n = [Fraction(1)], with_power_sums(traces), len(traces)
    for k in range(1, n + 1):
        x = Value(e[-1]) * traces[0]
        for j in range(1, k):
            x = x - Value(e[-1 - j]) * traces[j] if j % 2 else x + Value(e[-1 - j]) * traces[j]
        e.append(w.compute(Name(latex.indexed("s", k), (-1) ** k * p.coefficient(n - k)), x / k))
    return e[1:]
