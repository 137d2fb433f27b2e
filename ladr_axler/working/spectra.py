"""Eigenvalues, eigenspaces and the minimal polynomial of a matrix that has been shown."""

from fractions import Fraction

from .. import exact
from ..answers import latex
from ..exact import Matrix, Multiset, Polynomial, Scalar, Vector, independent
from . import rows
from .calculus import times
from .notation import columns, identity, shifted
from .polynomials import zeros
from .powers import applied, characteristic, power
from .steps import Work
from .terms import Name, Style, Term, combined


def is_large(A: Matrix) -> bool:
    """Whether its arithmetic is too long to show."""
    return A.width > (5 if A.is_real() else 3)


def eigenvalues(w: Work, M: Name) -> Multiset:
    if w.silent:
        return exact.eigenvalues(M.value)
    if M.value.is_upper_triangular() or M.value.transpose().is_upper_triangular():
        found = Multiset(M.value.main_diagonal())
        w.say(f"As ${M.text}$ is triangular, its diagonal holds its eigenvalues.")
    else:
        w.say(f"The eigenvalues of ${M.text}$ are the zeros of its characteristic polynomial.")
        found = zeros(w, characteristic(w, M))
    w.say(f"So the eigenvalues, with multiplicity, are ${latex.numbers(found)}$.\n")
    return found


def null_basis(w: Work, x: Term) -> tuple[Vector, ...]:
    """Of a term, such as M − λI."""
    if not w.silent:
        w.say("Row reduce")
        w.equate(x, x.value)
    return rows.null_basis(w, x.value, brief=is_large(x.value))


def eigenspace(w: Work, M: Name, λ: Scalar) -> tuple[Vector, ...]:
    x = shifted(M, λ)
    w.say(f"The eigenspace for ${latex.number(λ)}$ is the null space of ${x.write(Style())}$.")
    return null_basis(w, x)


def eigenspaces(w: Work, M: Name) -> dict[Fraction, tuple[Vector, ...]]:
    """A basis of each, by eigenvalue."""
    found: dict[Fraction, tuple[Vector, ...]] = {}
    for λ in dict.fromkeys(eigenvalues(w, M)):
        if λ.conjugate() in found and M.value.is_real():
            w.say(
                f"As ${M.text}$ is real, conjugating gives the eigenspace for ${latex.number(λ)}$:"
            )
            found[λ] = tuple([v.conjugate() for v in found[λ.conjugate()]])
            for v in found[λ]:
                w.equate(M * v, combined([λ], [v]))
        else:
            found[λ] = eigenspace(w, M, λ)
    return found


def evaluated(w: Work, p: Polynomial, M: Name) -> Term:
    """p(M), as a combination of powers that are worked out here."""
    terms = [(p.coefficient(k), k) for k in range(p.degree + 1) if p.coefficient(k)]
    brief, I = is_large(M.value), identity(M.value.order)
    powers = [power(w, M, k, brief=brief) if k else I for _, k in terms]
    return combined([c for c, _ in terms[::-1]], powers[::-1])


def orbit(w: Work, M: Name, v: Vector) -> tuple[list[Vector], Polynomial]:
    """v, Mv, …, while independent, and the monic p of least degree with p(M)v = 0."""
    w.say(f"Apply ${M.text}$ repeatedly to ${latex.vector(v)}$:")
    found, brief = [v], is_large(M.value)
    while independent(found):
        found.append(applied(w, M, found[-1], brief=brief))
    w.say("To find the first dependence among these vectors, row reduce them as columns.")
    (c,) = rows.null_basis(w, columns(found), brief=brief)
    p = Polynomial.from_coordinates(c).monic()
    w.say(
        f"These are the coefficients, from the constant term up, of a polynomial in ${M.text}$ of "
        f"least degree that sends the vector to $0$. The monic one is "
        f"${latex.polynomial(p, w.variable)}$."
    )
    return found[:-1], p


def minimal(w: Work, M: Name) -> Polynomial:
    """If p divides it, and q is the polynomial of a column of p(M), then so does pq."""
    if w.silent:
        return exact.minimal_polynomial(M.value)
    n = M.value.order
    _, p = orbit(w, M, Vector.unit(n, 0))
    while p.degree < n:
        w.say(f"\nThis divides the minimal polynomial. Evaluate it at ${M.text}$:")
        x = evaluated(w, p, M)
        if not w.compute(x, x.value):
            w.say("This is $0$, so the polynomial is the minimal polynomial.\n")
            return p
        w.say("The missing factor must send each column of this to $0$.")
        _, q = orbit(w, M, next(filter(None, x.value.columns())).primitive())
        w.say("Multiply by it:")
        p = w.compute(times(q, p))
    w.say("It divides the minimal polynomial, whose degree can be no higher, so it is that.\n")
    return p
