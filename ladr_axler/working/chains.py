"""Jordan chains, from the null spaces of the powers of M − λI."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain

from ..answers import latex
from ..exact import Matrix, Polynomial, Scalar, Vector, independent
from . import rows, spectra
from .notation import columns, det, identity, shifted
from .polynomials import factor
from .powers import applied, characteristic, power, product
from .steps import Work
from .terms import Name, combined


def jordan_chains(
    w: Work, M: Name, λ: Scalar, multiplicity: int, name: str, *, brief: bool = False
) -> list[list[Vector]]:
    """Chains Nᵏv, …, Nv, v, longest first, that together are a basis of G(λ, M).

    N is M − λI, and is given this name.
    """
    x = shifted(M, λ)
    N = w.let(name, x, x.value)
    null = _null_spaces(w, N, multiplicity, brief)
    chains: list[list[Vector]] = []
    for k in range(len(null) - 1, 0, -1):
        if chains:
            w.say(f"Extend each chain, by applying ${name}$ to its newest vector:")
        for vectors in chains:
            vectors.insert(0, applied(w, N, vectors[0], brief=brief))
        known = [*null[k - 1], *[vectors[0] for vectors in chains]]
        if not known:
            w.say("Each of these vectors is a chain.")
            chains = [[v] for v in null[k]]
        elif len(known) < len(null[k]):
            chains += [[v] for v in _tops(w, known, null[k], name, k, brief)]
    return chains


def jordan_basis(w: Work, M: Name) -> list[tuple[Fraction, list[Vector]]]:
    """Each chain, with its eigenvalue."""
    found: list[tuple[Fraction, list[Vector]]] = []
    spectrum, brief = Counter(spectra.eigenvalues(w, M)), spectra.is_large(M.value)
    for k, (λ, m) in enumerate(spectrum.items(), 1):
        if m == 1:
            w.say(f"\nThe chain for ${latex.number(λ)}$ is one eigenvector.")
            found.append((λ, [*spectra.eigenspace(w, M, λ)]))
        else:
            w.say(f"\nFor the chains of ${latex.number(λ)}$, let")
            name = latex.indexed("N", k) if len(spectrum) > 1 else "N"
            found += [(λ, chain) for chain in jordan_chains(w, M, λ, m, name, brief=brief)]
    return found


def flag(w: Work, N: Name, dim: int) -> list[Vector]:
    """A basis of null N, extended to one of null N², and so on up to this dimension."""
    brief = spectra.is_large(N.value)
    _, *null = _null_spaces(w, N, dim, brief)
    if len(null) == 1:
        return [*null[0]]
    w.say("Take all these bases in order, as columns, and keep each vector that adds to the span.")
    return pivotal(w, [*chain(*null)])


def primary_flag(w: Work, M: Name, q: Polynomial, exponent: int) -> list[Vector]:
    """The `flag` of q(M), for an irreducible factor of the characteristic polynomial."""
    w.say(f"\nTake the factor ${latex.polynomial(q, w.variable)}$.")
    x = spectra.evaluated(w, q, M)
    name = w.unused(" ".join(latex.names("N", M.value.order)))
    return flag(w, w.let(name, x, x.value), q.degree * exponent)


def pivotal(w: Work, vectors: Sequence[Vector]) -> list[Vector]:
    """Those that are not combinations of earlier ones."""
    A = columns(vectors)
    return [vectors[k] for k in rows.pivots(w, A, brief=spectra.is_large(A))]


def generalized_basis(w: Work, N: Name, multiplicity: int) -> tuple[Vector, ...]:
    """Of G(λ, M), where N is M − λI."""
    brief, name = spectra.is_large(N.value), latex.power(N.text, multiplicity)
    w.say(f"The generalized eigenspace is the null space of ${name}$.")
    P = power(w, N, multiplicity, brief=brief)
    w.say(f"Row reduce ${name}$.")
    return rows.null_basis(w, P.value, brief=brief)


def in_standard_basis(w: Work, basis: Sequence[Vector], K: Name) -> Matrix:
    """The operator whose matrix in this basis is K."""
    w.say("To return to the standard basis, take the new basis as the columns of")
    P = w.let(w.unused("P Q"), columns(basis))
    return conjugated(w, P, K, rows.inverse(w, P, brief=spectra.is_large(P.value)))


def conjugated(w: Work, P: Name, K: Name, inverse: Matrix) -> Matrix:
    """PKP⁻¹."""
    brief = spectra.is_large(P.value)
    left = product(w, P.text + K.text, P, K, brief=brief)
    x = left * Name(f"{P.text}^{{-1}}", inverse)
    found: Matrix = w.compute(x, x.value) if brief else w.compute(x)
    return found


def matching_bases(w: Work, M: Name, N: Name) -> tuple[Matrix, Matrix]:
    """As columns, a basis for each of two similar matrices, in which they become the same."""
    n = M.value.order
    if n <= 4 and all(starts := [_cyclic_vector(A.value) for A in (M, N)]):
        w.say(
            "Try a vector and its images under the powers. In such a basis, the matrix depends "
            "only on the characteristic polynomial, which similar operators share."
        )
        P, Q = (columns(_orbit(w, A, v, n)) for A, v in zip((M, N), starts) if v)
        for A, B in (M, P), (N, Q):
            w.say(f"The list for ${A.text}$ is a basis:")
            w.compute(det(B), then=(r"\ne", 0))
        return P, Q
    w.say("They are similar, so they have the characteristic polynomial of the first.")
    eigenvalues, rest = factor(w, characteristic(w, M), real=True)
    bases = []
    for A, letter in (M, "A"), (N, "B"):
        basis: list[Vector] = []
        for k, (λ, multiplicity) in enumerate(Counter(eigenvalues).items(), 1):
            w.say(f"\nFind the Jordan chains of ${A.text}$ for ${latex.number(λ)}$.")
            found = jordan_chains(w, A, λ, multiplicity, latex.indexed(letter, k), brief=True)
            basis += chain(*found)
        if rest.degree:
            w.say("For the quadratic factor, take a vector that it annihilates, and its image.")
            x = combined(rest.coefficients[::-1], [A**2, A, identity(n)])
            v, _ = rows.null_basis(w, w.compute(x, x.value), brief=True)
            basis += _orbit(w, A, v, 2)
        bases.append(columns(basis))
    w.say("List the chains in the order found, each from its eigenvector up.")
    return bases[0], bases[1]


def _null_spaces(w: Work, N: Name, dim: int, brief: bool) -> list[tuple[Vector, ...]]:
    """Bases of those of N⁰, N, N², …, until one has this dimension."""
    null: list[tuple[Vector, ...]] = [()]
    while len(null[-1]) < dim:
        P = power(w, N, len(null), brief=brief)
        if not P.value:
            w.say(f"The null space of ${P.text}$ is the whole space. Take its standard basis.")
            return [*null, Matrix.identity(dim).rows()]
        w.say(f"Row reduce ${P.text}$ to find its null space.")
        null.append(rows.null_basis(w, P.value, brief=brief))
    if len(null) > 2 or dim > 1:
        w.say(f"The dimension has reached {dim}, as the multiplicity requires.")
    return null


def _cyclic_vector(A: Matrix) -> Vector | None:
    """A simple one, if the first few tries find any."""
    n = A.order
    tries = [*Matrix.identity(n).rows(), *[Vector([t**k for k in range(n)]) for t in (1, -1, 2)]]
    return next((v for v in tries if independent(_orbit(Work(True), Name("A", A), v, n))), None)


def _orbit(w: Work, A: Name, v: Vector, length: int) -> list[Vector]:
    found = [v]
    while len(found) < length:
        found.append(applied(w, A, found[-1]))
    return found


def _tops(
    w: Work, known: list[Vector], basis: tuple[Vector, ...], name: str, k: int, brief: bool
) -> list[Vector]:
    lower = f"the basis of the null space of ${latex.power(name, k - 1)}$, " * (k > 1)
    w.say(
        f"To start the chains of length {k}, take as columns {lower}the newest vector of any "
        f"chain so far, and then the basis of the null space of ${latex.power(name, k)}$."
    )
    found = rows.pivots(w, columns([*known, *basis]), brief=brief)
    tops = [basis[j - len(known)] for j in found[len(known) :]]
    w.say(f"So a chain starts at {latex.inline(map(latex.vector, tops))}.")
    return tops
