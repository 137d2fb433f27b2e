"""Jordan chains, from the null spaces of the powers of M − λI."""

from collections import Counter
from itertools import chain

from ..answers import latex
from ..exact import Matrix, Scalar, Vector, independent
from . import rows
from .notation import columns, det, identity, shifted
from .polynomials import factor
from .powers import applied, characteristic, power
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
    null: list[tuple[Vector, ...]] = [()]
    while len(null[-1]) < multiplicity:
        P = power(w, N, len(null), brief=brief)
        w.say(f"Find the null space of ${P.text}$.")
        null.append(rows.null_basis(w, P.value, brief=brief))
    w.say(f"Its dimension has reached the multiplicity, {multiplicity}.")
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
