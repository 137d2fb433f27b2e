"""Positive operators: completing squares, eigenvalues and square roots."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, isqrt

from .. import exact
from ..answers import latex
from ..exact import Gaussian, Matrix, Multiset, Polynomial, Vector, squared_modulus
from ..givens.maps import Sandwich
from ..theory.inner_products import exact_root
from . import rows, spectra
from .calculus import plugged
from .notation import dot, identity, shifted, star
from .orthogonal import Geometry, adjoint_of, is_long, multiplied, operator_with
from .polynomials import zeros
from .powers import characteristic
from .steps import Work
from .terms import Name, Style, Sum, Term, Value, call, sum_of_products, total

NEAR = 12
"""The rational root test soon reaches a zero that is no larger."""


def root(x: object) -> Term:
    return call(r"\sqrt{#1}", exact_root, x)


def unit_vector(V: Geometry, f: Name) -> Vector:
    """Over ℂ, the squared norm need only be a sum of two squares."""
    w, norm = V.w, V.product(f, f)
    size = root(norm)
    if not _is_square(norm):
        N = norm.numerator * norm.denominator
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
    share = Value(1 / F[0, 0])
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
    while (last := _evidently_negative(w, F := stages[-1])) is None:
        if F.order == 1 or not F:
            w.say("This is not negative, so the form is a sum of squares, and is never negative.")
            return None
        if F[0, 0]:
            w.say(f"The first entry ${latex.number(F[0, 0])}$ is positive, and leaves")
            stages.append(remainder(w, F))
        else:
            w.say("The first row and column are $0$, so drop them.")
            stages.append(F.submatrix(range(1, F.order), range(1, F.order)))
    v, w = Vector(last), w if build else Work(silent=True)
    for F in stages[-2::-1]:
        a, *row = F.rows()[0]
        w.say("Go back a step, and put in front the entry that makes its square $0$:")
        v = Vector([w.compute(-sum_of_products(row, v) / (a or 1)), *v])
        if v != v.primitive():
            v = v.primitive()
            w.say(f"Rescale the vector to ${latex.vector(v)}$.")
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
    return Vector(v)


def eigenvalues(w: Work, M: Name) -> Multiset:
    """Those of a positive operator, which are rational but may be large."""
    found, d = exact.eigenvalues(M.value), M.value.denominator
    lone = [
        k
        for k, row in enumerate(M.value.rows())
        if not any(row[j] for j in range(len(row)) if j != k)
    ]
    if lone and not w.silent and not M.value.is_diagonal():
        rest = [j for j in range(M.value.order) if j != lone[0]]
        λ = M.value[lone[0], lone[0]]
        w.say(
            f"Row {lone[0] + 1} is $0$ off the diagonal, so ${latex.number(λ)}$ is an eigenvalue. "
            "The others are those of"
        )
        return Multiset([λ, *eigenvalues(w, w.let(M.text + "'", M.value.submatrix(rest, rest)))])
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
        "Its zeros are integers, and none is negative. From below them all, a step of Newton's "
        "method never passes the least one, even when it is rounded up."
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
    if p.degree > 3:
        w.say(f"The steps visit ${latex.numbers(path)}$." if path[1:] else "Try the same again.")
        return x
    w.say(f"The derivative is ${latex.polynomial(q, w.variable)}$. Step by step,")
    for a in path[:-1]:
        step = Value(a) - plugged(p, a) / plugged(q, a), Value(a) - Value(p(a)) / q(a)
        rounded = [call(r"\left\lceil #1 \right\rceil", ceil, y) for y in step]
        w.equate(*rounded, rounded[0].value)
    w.equate(plugged(p, x), 0)
    return x


def eigenspace(w: Work, M: Name, λ: Fraction) -> Sequence[Vector]:
    """Large entries make row operations long, so from order 4 only their result is shown."""
    if M.value.order < 4:
        return spectra.eigenspace(w, M, λ)
    w.say(f"For the eigenvalue ${latex.number(λ)}$, row reduce ${shifted(M, λ).write(Style())}$.")
    return rows.null_basis(w, M.value.minus(λ), brief=True)


def square_root(w: Work, M: Name, spectrum: Multiset) -> Matrix:
    """Of a positive operator whose eigenvalues are these squares."""
    w.say("The positive square root multiplies each eigenvector by the root of its eigenvalue:")
    roots = {λ: w.compute(root(λ)) for λ in dict.fromkeys(spectrum)}
    if len(roots) > 3:
        pairs = [(a, v) for λ, a in roots.items() for v in eigenspace(w, M, λ)]
        return operator_with(w, [v for _, v in pairs], [a * v for a, v in pairs])
    w.say(
        f"So it is a polynomial in ${M.text}$ that takes each eigenvalue to its root. Newton's "
        "form of that has the first root as its constant, and then these divided differences:"
    )
    λ, column = list(roots), list(roots.values())
    x, factor = Value(column[0]) * identity(M.value.order), None
    for k in range(1, len(λ)):
        steps = zip(pairwise(column), λ, λ[k:])
        column = [w.compute((Value(b) - a) / (Value(ν) - μ)) for (a, b), μ, ν in steps]
        x += Value(column[0]) * (
            factor := shifted(M, λ[k - 1]) if factor is None else factor * shifted(M, λ[k - 1])
        )
    w.say("The square root is")
    if len(λ) == 2 and not is_long(M.value):
        w.compute(x)
    else:
        w.equate(
            x, total([Value(y.value) for y in x.operands]) if isinstance(x, Sum) else x, x.value
        )
    found: Matrix = x.value
    return found


def roots_of_sides(w: Work, A: Name, B: Name) -> tuple[Name, Name]:
    """Y and Z, where X ↦ YXZ is the positive square root of X ↦ AXB, for definite A and B."""
    w.say(
        "Multiplying on both sides by positive matrices is a positive operator. The positive "
        "square root is unique, so it multiplies by the roots of the two matrices."
    )
    if A.value.trace() < 0:
        w.say("Change both signs, which leaves the operator as it is:")
        A, B = w.let("M", -A), w.let("N", -B)
    left, right = eigenvalues(w, A), eigenvalues(w, B)
    if not _is_square(α := left[0]):
        w.say(f"To make the roots rational, move the factor ${latex.number(α)}$ to the other side:")
        A, B = w.let(r"\tilde A", A / α), w.let(r"\tilde B", α * B)
        left, right = Multiset(λ / α for λ in left), Multiset(λ * α for λ in right)
    w.say(f"\nFirst take ${A.text}$.")
    Y = w.name("Y", square_root(w, A, left))
    w.say(f"Call this $Y$, and take ${B.text}$.")
    Z = w.name("Z", square_root(w, B, right))
    w.say("Call this $Z$.")
    return Y, Z


def squares_of_sides(w: Work, T: Sandwich) -> tuple[Name, Name]:
    """For X ↦ AXB under the standard inner product, A*A and BB*."""
    A, B = map(w.name, "AB", T.terms[0])
    w.say("Under this inner product, $T^*T$ takes $X$ to $KXL$, where")
    return multiplied(w, "K", star(A), A), multiplied(w, "L", B, star(B))


def _is_square(x: Fraction) -> bool:
    return isqrt(n := x.numerator * x.denominator) ** 2 == n


def square_of(M: Name, V: Geometry, W: Geometry) -> Name:
    """The matrix of T*T."""
    N = adjoint_of(M, V, W)
    V.w.say("So the positive operator $T^*T$ has the matrix")
    return multiplied(V.w, "K L", N, M)
