"""Square roots of a matrix whose eigenvalues are squares."""

from fractions import Fraction
from itertools import chain, zip_longest

from ..answers import latex
from ..exact import Matrix, Vector
from . import chains, spectra
from .notation import identity
from .polynomials import square_root
from .steps import Work
from .terms import Name, Term, Value, call


def matrix_root(w: Work, M: Name) -> Matrix:
    if M.value.order == 2:
        return _in_plane(w, M)
    found = chains.jordan_basis(w, M)
    basis: list[Vector] = []
    blocks = []
    for λ, vectors in found:
        if λ:
            basis += vectors
            blocks.append(_on_chain(w, λ, len(vectors)))
    if singular := [vectors for λ, vectors in found if not λ]:
        w.say(
            "\nInterleave the two chains of $0$, beginning with the longer. The map that moves "
            "each vector one place back is a square root there."
        )
        basis += (woven := [*filter(None, chain(*zip_longest(*singular)))])
        blocks.append(_banded([Fraction(k == 1) for k in range(len(woven))]))
    w.say("\nIn the basis of these chains, a square root has the matrix")
    return chains.in_standard_basis(
        w, basis, w.let(w.unused("K L"), Matrix.block_diagonal(*blocks))
    )


def _in_plane(w: Work, M: Name) -> Matrix:
    λs = spectra.eigenvalues(w, M)
    w.say("Their square roots are")
    r, s = spectra.tabulated(w, map(_root, λs))
    w.say(
        "If $R$ has these as its eigenvalues, then by the Cayley–Hamilton theorem their sum times "
        "$R$ is $R^2$ plus their product times $I$. So try"
    )
    R: Matrix = w.compute((M + Value(r * s) * identity(2)) / (r + s))
    w.say("Indeed,")
    w.equate(Value(R) ** 2, M)
    return R


def _on_chain(w: Work, λ: Fraction, length: int) -> Matrix:
    if length == 1:
        w.say(f"On an eigenvector for ${latex.number(λ)}$, multiply by")
        return Matrix([spectra.tabulated(w, [_root(λ)])])
    w.say(
        f"\nOn a chain of length {length} for ${latex.number(λ)}$, the operator is that number "
        "plus a nilpotent shift. The binomial series for the square root then stops, and the "
        "powers of the shift have the coefficients"
    )
    terms = [_root(λ)]
    for k in range(1, length):
        terms.append(Value(terms[-1].value) * ((Value(Fraction(1, 2)) - (k - 1)) / (Value(k) * λ)))
    return _banded(spectra.tabulated(w, terms))


def _banded(c: list[Fraction]) -> Matrix:
    """Σ cₖNᵏ, for the nilpotent Jordan block N."""
    return Matrix([[0] * j + c[: len(c) - j] for j in range(len(c))])


def _root(λ: Fraction) -> Term:
    return call(r"\sqrt{#1}", square_root, λ)
