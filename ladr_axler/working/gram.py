"""From each way of giving an inner product to its Gram matrix."""

from ..answers import latex
from ..exact import Matrix, Polynomial
from ..givens.inner_products import InnerProduct, Integral, Sampled, Weighted
from . import calculus
from .notation import transpose
from .steps import Work
from .terms import Name, Value


def gram_of(w: Work, inner: InnerProduct, letter: str = "G") -> Name:
    """The G for which ⟨u, v⟩ is v*Gu, in the standard coordinates."""
    G, n = w.name(letter, inner.gram), inner.space.dim
    if w.silent:
        return G
    w.say(f"Let ${letter}$ hold the inner products of the vectors in {inner.space.standard_basis}.")
    match inner:
        case Integral():
            w.say("That of $x^j$ and $x^k$ depends only on $j + k$:")
            variable, w.variable = w.variable, "x"
            integrands = [Polynomial.monomial(k) * inner.weight for k in range(2 * n - 1)]
            moments = [calculus.integral(w, p, inner.a, inner.b) for p in integrands]
            w.variable = variable
            w.equate(G, Matrix([moments[j : j + n] for j in range(n)]))
        case Sampled():
            w.say(
                f"Put the values of the powers of $x$ at ${latex.numbers(inner.points)}$ in "
                "columns:"
            )
            values = Value(Matrix([[a**k for k in range(n)] for a in inner.points]))
            w.compute(G, transpose(values) * values)
        case Weighted():
            w.say("They are orthogonal, so it is diagonal:")
            w.equate(G, Matrix.diagonal(inner.weights))
        case _:
            w.equate(G, inner.gram)
    return G
