"""Eigenvalues, eigenspaces and the minimal polynomial of a matrix that has been shown."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from .. import exact
from ..answers import latex
from ..exact import Matrix, Multiset, Polynomial, Scalar, Vector, independent
from . import rows
from .calculus import times
from .maps import combine
from .notation import columns, identity, shifted
from .polynomials import factor, zeros
from .powers import applied, characteristic, power
from .steps import Values, Work
from .terms import Name, Style, Term, Value, combined


def is_large(A: Matrix, limit: int = 4) -> bool:
    """Whether its arithmetic is too long to show."""
    return A.height > (limit if A.is_real() else 3)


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


def some_eigenvalues(w: Work, M: Name, *, real: bool) -> list[Fraction]:
    """Those in ℚ, or else in ℚ(i), each once."""
    w.say(f"Look for eigenvalues of ${M.text}$ among the zeros of its characteristic polynomial.")
    return [*dict.fromkeys(factor(w, characteristic(w, M), real=real)[0])]


def multiplicity(w: Work, M: Name, λ: Scalar) -> tuple[Name, int]:
    """M − λI, and the dimension of G(λ, M)."""
    w.say(
        "The dimension of the generalized eigenspace is the multiplicity of $0$ as a zero of the "
        f"characteristic polynomial of{'' if λ else f' ${M.text}$.'}"
    )
    N = w.let("N", x := shifted(M, λ), x.value) if λ else M
    m = next(k for k, c in enumerate(characteristic(w, N).numerators) if c)
    w.say(f"The lowest power that appears has degree {m}, so that is the dimension.")
    return N, m


def tabulated(w: Work, terms: Iterable[Term]) -> list[Fraction]:
    """The values of short terms, within a sentence."""
    shown = tuple(terms)
    w.add(Values(shown, values := tuple([x.value for x in shown])))
    return [*values]


def null_basis(w: Work, x: Term, *, brief: bool = False) -> tuple[Vector, ...]:
    """Of a term, such as M − λI."""
    if not w.silent:
        w.say("Row reduce")
        w.equate(x, x.value)
    return rows.null_basis(w, x.value, brief=brief or is_large(x.value))


def eigenspace(w: Work, M: Name, λ: Scalar, *, brief: bool = False) -> tuple[Vector, ...]:
    x = shifted(M, λ)
    w.say(f"The eigenspace for ${latex.number(λ)}$ is the null space of ${x.write(Style())}$.")
    return null_basis(w, x, brief=brief)


def eigenspaces(w: Work, M: Name, *, brief: bool = False) -> dict[Fraction, tuple[Vector, ...]]:
    """A basis of each, by eigenvalue."""
    found: dict[Fraction, tuple[Vector, ...]] = {}
    for λ in dict.fromkeys(eigenvalues(w, M)):
        if λ.conjugate() in found and M.value.is_real():
            w.say(
                f"As ${M.text}$ is real, conjugating gives the eigenspace for ${latex.number(λ)}$:"
            )
            found[λ] = tuple([v.conjugate() for v in found[λ.conjugate()]])
            for v in found[λ]:
                w.equate(M * v, Value(λ) * v)
        else:
            found[λ] = eigenspace(w, M, λ, brief=brief)
    return found


def common_eigenvectors(w: Work, M: Name, N: Name, *, real: bool) -> Iterator[Vector]:
    """Of commuting matrices. Each is worked out only when it is asked for."""
    w.say(f"As they commute, each eigenspace of ${M.text}$ is invariant under ${N.text}$.")
    for k, λ in enumerate(some_eigenvalues(w, M, real=real), 1):
        w.say("\n")
        if len(basis := eigenspace(w, M, λ)) == 1:
            w.say(f"This line is invariant, so the vector is an eigenvector of ${N.text}$ too.")
            yield basis[0]
            continue
        R = _restricted(w, N, basis, latex.indexed("Q", k))
        if R.value.is_diagonal():
            w.say(f"This is diagonal, so those vectors are eigenvectors of ${N.text}$ too.")
            yield from basis
            continue
        for μ in some_eigenvalues(w, R, real=real):
            for c in eigenspace(w, R, μ, brief=is_large(M.value, 5)):
                w.say("From these coordinates comes a common eigenvector:")
                yield combine(w, c, basis)


def _restricted(w: Work, M: Name, basis: Sequence[Vector], name: str) -> Name:
    brief = is_large(M.value)
    w.say(f"Apply ${M.text}$ to this basis:")
    images = [applied(w, M, v, brief=brief) for v in basis]
    w.say("To write the images in the same basis, row reduce it beside them, all as columns.")
    R = rows.solve(w, columns(basis), columns(images), brief=brief)
    w.say(f"Call this ${name}$. It is the matrix of ${M.text}$ on the eigenspace.")
    return w.name(name, R)


def evaluated(w: Work, p: Polynomial, M: Name) -> Term:
    """p(M), as a combination of powers that are worked out here."""
    terms = [(p.coefficient(k), k) for k in range(p.degree + 1) if p.coefficient(k)]
    brief, I = is_large(M.value), identity(M.value.order)
    powers = [power(w, M, k, brief=brief) if k else I for _, k in terms]
    return combined([c for c, _ in terms[::-1]], powers[::-1])


def images(w: Work, M: Name, v: Vector) -> list[Vector]:
    """v, Mv, …, up to the first that depends on the others."""
    w.say(f"Apply ${M.text}$ repeatedly to ${latex.vector(v)}$:")
    found, brief = [v], is_large(M.value, 5)
    while independent(found):
        found.append(applied(w, M, found[-1], brief=brief))
    return found


def orbit(w: Work, M: Name, v: Vector) -> tuple[list[Vector], Polynomial]:
    """v, Mv, …, while independent, and the monic p of least degree with p(M)v = 0."""
    found = images(w, M, v)
    return found[:-1], dependence(w, found, f"in ${M.text}$ that sends the vector to $0$")


def dependence(w: Work, vectors: Sequence[Vector], described: str) -> Polynomial:
    """The monic polynomial whose coefficients combine the vectors to 0, where there is just one."""
    w.say("To find the first dependence among these, row reduce them as columns.")
    (c,) = rows.null_basis(w, A := columns(vectors), brief=is_large(A, 5))
    p = Polynomial.from_coordinates(c).monic()
    w.say(
        f"These are the coefficients, from the constant term up, of a polynomial of least degree "
        f"{described}. The monic one is ${latex.polynomial(p, w.variable)}$."
    )
    return p


def minimal(w: Work, M: Name) -> Polynomial:
    """If p divides it, and q is the polynomial of a column of p(M), then so does pq."""
    if w.silent:
        return exact.minimal_polynomial(M.value)
    n = M.value.order
    if n == 2 and not M.value.is_diagonal():
        w.say(
            f"As ${M.text}$ is no multiple of $I$, its minimal polynomial has degree 2, and is its "
            "characteristic polynomial."
        )
        return characteristic(w, M)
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
    w.say(f"It divides the minimal polynomial, whose degree is at most {n}, so the two agree.\n")
    return p
