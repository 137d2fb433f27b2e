"""Positive operators: completing squares, eigenvalues and square roots."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, isqrt

from .. import exact
from ..answers import latex
from ..exact import Gaussian, Matrix, Multiset, Polynomial, Vector, squared_modulus
from ..theory.inner_products import exact_root
from . import spectra
from .calculus import plugged
from .notation import dot
from .orthogonal import Geometry, adjoint_of, is_long, multiplied, operator_with
from .polynomials import zeros
from .powers import characteristic
from .steps import Work
from .terms import Name, Term, Value, call, sum_of_products

Eigenspaces = Mapping[Fraction, Sequence[Vector]]

NEAR = 12
"""The rational root test soon reaches a zero that is no larger."""


def root(x: object) -> Term:
    return call(r"\sqrt{#1}", exact_root, x)


def unit_vector(V: Geometry, f: Name) -> Vector:
    """Over ℂ, the squared norm need only be a sum of two squares."""
    w, norm = V.w, V.product(f, f)
    size = root(norm)
    if isqrt(N := norm.numerator * norm.denominator) ** 2 != N:
        a = next(a for a in range(isqrt(N), 0, -1) if a * a + isqrt(N - a * a) ** 2 == N)
        z = Gaussian(a, isqrt(N - a * a)) / norm.denominator
        w.say("This is no square, but it is the squared modulus of a number to divide by:")
        w.equate(Value(z.real) ** 2 + Value(z.imag) ** 2, norm)
        size = Value(z)
    return Vector(w.compute(f / size))


def remainder(w: Work, F: Matrix) -> Matrix:
    """The matrix of the form that is left when the square in the first variable is completed."""
    rest = range(1, F.order)
    corner, column, row = F.submatrix(rest, rest), F.submatrix(rest, [0]), F.submatrix([0], rest)
    share = Value(1) / F[0, 0]
    x, left = Value(corner) - share * column * row, corner - column @ row / F[0, 0]
    if is_long(F):
        w.equate(*[x] * (F.order <= 7), left)
    else:
        w.equate(x, Value(corner) - share * (column @ row), left)
    return left


def negative_vector(w: Work, F: Matrix, *, build: bool) -> Vector | None:
    """A v with v*Fv < 0, for F = F*, if there is one. Only if `build` are its steps shown."""
    w.say(
        "Complete the square in one variable after another. A positive first entry splits off a "
        "positive square, and leaves the form of the lower right block minus the rest of the first "
        "column times the rest of the first row, over that entry."
    )
    stages = [F]
    while (v := _evidently_negative(w, F := stages[-1])) is None:
        if F.order == 1 or not F:
            w.say("This is not negative, so the form is a sum of squares, and is never negative.")
            return None
        if F[0, 0]:
            w.say(f"The first entry ${latex.number(F[0, 0])}$ is positive, and leaves")
            stages.append(remainder(w, F))
        else:
            w.say("The first row and column are $0$, so drop them.")
            stages.append(F.submatrix(range(1, F.order), range(1, F.order)))
    w = w if build else Work(silent=True)
    for F in stages[-2::-1]:
        a, *row = F.rows()[0]
        w.say("Go back a step, and put in front the entry that makes its square $0$:")
        v = Vector([w.compute(-sum_of_products(row, v) / (a or 1)), *v])
        if v != v.primitive():
            w.say(f"Rescale the vector to ${latex.vector(v := v.primitive())}$.")
    return v


def _evidently_negative(w: Work, F: Matrix) -> Vector | None:
    n, diagonal = F.order, [*F.main_diagonal()]
    if min(diagonal) < 0:
        v = Vector.unit(n, diagonal.index(min(diagonal)))
        w.say(f"A diagonal entry is negative, so this form is negative at ${latex.vector(v)}$.")
        return v
    if F[0, 0] or not (k := next((k for k in range(n) if F[0, k]), 0)):
        return None
    v = Vector.unit(n, k) - Vector.unit(n, 0) * (F[0, k] * (F[k, k] + 1) / squared_modulus(F[0, k]))
    w.say(
        "The first entry is $0$ and its row is not, so the form is of degree 1 in the first "
        f"variable. That can make it negative, as at ${latex.vector(v)}$:"
    )
    w.compute(dot(v.conjugate(), F @ v), then=("<", 0))
    return v


def eigenvalues(w: Work, M: Name) -> Multiset:
    """Those of a positive operator, which are rational but may be large."""
    found, d = exact.eigenvalues(M.value), M.value.denominator
    # Which route is shorter is all that is taken from this.
    if w.silent or M.value.is_diagonal() or all(λ.numerator <= NEAR for λ in found[:-2]):
        return spectra.eigenvalues(w, M)
    if d > 1:
        w.say("Clear the fractions, so that the eigenvalues are integers:")
        scaled = eigenvalues(w, w.let(M.text + "'", d * M, M.value * d))
        w.say(f"Divide them by ${d}$ to get those of ${M.text}$: ${latex.numbers(found)}$.\n")
        return Multiset(λ / d for λ in scaled)
    w.say(f"The eigenvalues of ${M.text}$ are the zeros of its characteristic polynomial.")
    p, climbed = characteristic(w, M), [Fraction(0)]
    w.say(
        "They are integers, and none is negative. From below them all, a step of Newton's method "
        "never passes the least one, even when it is rounded up."
    )
    while p.degree > 2:
        climbed.append(λ := _climb(w, p, climbed[-1]))
        w.say(f"So ${latex.number(λ)}$ is a zero. Divide it out:")
        w.equate(p, Value(linear := Polynomial([-λ, 1])) * (p := p // linear))
    found = Multiset([*climbed[1:], *zeros(w, p)])
    w.say(f"So the eigenvalues, with multiplicity, are ${latex.numbers(found)}$.\n")
    return found


def _climb(w: Work, p: Polynomial, x: Fraction) -> Fraction:
    """The least zero, from an integer that is no larger."""
    q, path = p.derivative(), [x]
    while p(x):
        path.append(x := Fraction(ceil(x - p(x) / q(x))))
    if p.degree > 4:
        w.say(f"The steps visit ${latex.numbers(path)}$." if path[1:] else "Try the same again.")
        return x
    w.say(f"The derivative is ${latex.polynomial(q, w.variable)}$. Step by step,")
    for a in path[:-1]:
        step = Value(a) - plugged(p, a) / plugged(q, a), Value(a) - Value(p(a)) / q(a)
        rounded = [call(r"\left\lceil #1 \right\rceil", ceil, y) for y in step[p.degree > 3 :]]
        w.equate(*rounded, rounded[0].value)
    w.equate(plugged(p, x), 0)
    return x


def eigenspaces(w: Work, M: Name) -> Eigenspaces:
    """Of a positive operator, from the least eigenvalue up."""
    return {λ: spectra.eigenspace(w, M, λ) for λ in dict.fromkeys(eigenvalues(w, M))}


def square_root(w: Work, spaces: Eigenspaces, scale: Fraction = Fraction(1)) -> Matrix:
    """Of the operator with these eigenspaces, times `scale`."""
    w.say("The positive square root multiplies each eigenvector by the root of its eigenvalue:")
    pairs = [(λ if scale == 1 else Value(scale) * λ, v) for λ, E in spaces.items() for v in E]
    return operator_with(w, [v for _, v in pairs], [w.compute(root(λ) * v) for λ, v in pairs])


def square_of(M: Name, V: Geometry, W: Geometry) -> Name:
    """The matrix of T*T."""
    N = adjoint_of(M, V, W)
    V.w.say("So the positive operator $T^*T$ has the matrix")
    return multiplied(V.w, "K L", N, M)
