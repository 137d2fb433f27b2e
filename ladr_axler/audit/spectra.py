"""Recipes that assume a simple spectrum, and so never look for the true one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import matmul

from ..exact import (
    Gaussian,
    Matrix,
    Multiset,
    Polynomial,
    Vector,
    characteristic_polynomial,
    combination,
    is_real,
    minimal_polynomial,
    range_of,
    squared_modulus,
)
from ..theory.inner_products import adjoint, exact_root
from ..theory.polynomials import companion
from .sample import Guesses, Play, Sample

TERMS = 7
"""In a fixed formula: v, Tv, …, T⁶v."""
LESSONS = 12


def two_eigenvalues(T: Matrix, over_complex: bool = False) -> Multiset | None:
    """The spectrum, if it has at most two points: tr T is its mean, and tr T² gives the gap.

    >>> two_eigenvalues(Matrix([[1, 1, 1], [1, 1, 1], [1, 1, 1]])) == Multiset([0, 0, 3])
    True
    """
    n, square, candidates = T.order, T @ T, []
    spread = n * square.trace() - T.trace() ** 2
    for m in range(1, n) if over_complex or spread >= 0 else ():
        with suppress(ArithmeticError):
            gap = _root(spread / (m * (n - m)))
            λ = (T.trace() - m * gap) / n
            candidates.append(Multiset([λ] * (n - m) + [λ + gap] * m))
    # Where two traces leave a choice, a gcd of entries would settle it, as the third trace does.
    cube = square.flatten().dot(T.transpose().flatten())
    return next((c for c in candidates if sum(λ**3 for λ in c) == cube), None)


def _root(z: Fraction) -> Fraction:
    """A square root in ℚ(i), which is the positive one if there is that."""
    size = exact_root(squared_modulus(z))
    a, b = exact_root((size + z.real) / 2), exact_root((size - z.real) / 2)
    return Gaussian(a, -b if z.imag < 0 else b)


def assume_two_eigenvalues(sample: Sample) -> Guesses:
    view, operators = sample.view, sample.view.operators
    if not operators or operators[0].order < 3 or sample.problem.guessable():
        return
    T, over_complex = operators[0], sample.problem.is_complex
    spectra = [spectrum for A in operators if (spectrum := two_eigenvalues(A, over_complex))]
    if len(spectra) == len(operators):
        for way, answer in _from_spectra(sample, operators, spectra):
            yield f"assume two eigenvalues: {way}", answer
    if isinstance(sample.value, Multiset):
        square = adjoint(T, view.gram(T.order)) @ T
        yield "assume two eigenvalues of T*T", two_eigenvalues(square, over_complex)


def _from_spectra(sample: Sample, operators: list[Matrix], spectra: list[Multiset]) -> Guesses:
    T, spectrum = operators[0], spectra[0]
    λ, μ, n = spectrum[0], spectrum[-1], T.order
    match sample.value:
        case Multiset():
            yield "list them", spectrum
        case Fraction() | Gaussian():
            yield "multiply them", Polynomial.from_zeros(spectrum)(0) * (-1) ** n
        case Polynomial():
            yield "every factor", Polynomial.from_zeros(spectrum)
            yield "as many factors as kill T", _least_annihilator(T, spectrum)
            if λ * μ:
                yield "invert", Polynomial([λ + μ, -1]) / (λ * μ)
        case Matrix():
            with suppress(ArithmeticError):
                a, b = (_root(abs(x) if is_real(x) else x) for x in (λ, μ))
                yield "interpolate the square root", T.minus(-a * b) / (a + b)
            if λ == μ:
                yield "a multiple of I", Matrix.identity(n) * λ
        case Vector():
            for v in sample.view.vectors_in(n)[:1] if λ != μ else ():
                yield "project on the larger", T.minus(λ) @ v / (μ - λ)
                yield "project on the smaller", T.minus(μ) @ v / (λ - μ)
            yield "copy a column", next(_columns(operators, spectra), None)
        case (Vector(), *_):
            if named := {λ, μ} & {*sample.view.numbers.values()}:
                yield "copy columns of T − μ", range_of(T.minus(λ + μ - Multiset(named)[0])).basis
            yield "copy columns", tuple(_columns(operators, spectra))[: len(sample.value)]


def _least_annihilator(T: Matrix, spectrum: Multiset) -> Polynomial:
    p = Polynomial.from_zeros(spectrum)
    for λ in spectrum:
        shorter, remainder = divmod(p, Polynomial.from_zeros([λ]))
        p = p if remainder or shorter(T) else shorter
    return p


def _columns(operators: list[Matrix], spectra: list[Multiset]) -> Iterator[Vector]:
    """Independent columns of each product (S − λ)(T − μ)⋯."""
    for choice in product(*[dict.fromkeys(spectrum) for spectrum in spectra]):
        yield from range_of(reduce(matmul, map(Matrix.minus, operators, choice))).basis


def iterate_one_vector(sample: Sample) -> Guesses:
    """With one eigenvalue, T − tr T/n is nilpotent, and each orbit ends at an eigenvector."""
    if not (operators := sample.view.operators) or (n := operators[0].order) < 3:
        return
    for end, v in ("first", Vector.unit(n, 0)), ("last", Vector.unit(n, n - 1)):
        name = f"subtract tr/n and iterate the {end} basis vector"
        match sample.value:
            case Vector():
                for T in operators:
                    v = orbit(T.minus(T.trace() / n), v)[-1]
                yield name, v
            case (Vector(), *_):
                T = operators[0]
                yield name, tuple(orbit(T.minus(T.trace() / n), v)[::-1])
            case Polynomial() if (p := minimal_polynomial(operators[0], v)).degree < n:
                # Of degree n, it would be proved to be the operator's own.
                yield f"the minimal polynomial of the {end} basis vector", p


def orbit(N: Matrix, v: Vector) -> list[Vector]:
    """v, Nv, N²v, …, up to n of them, for as long as they are not 0."""
    vectors = [v]
    while len(vectors) < len(v) and (v := N @ v):
        vectors.append(v)
    return vectors


def fixed_power(sample: Sample) -> Guesses:
    if isinstance(sample.value, Matrix) and len(operators := sample.view.operators) == 1:
        power = T = operators[0]
        for k in range(2, T.order):
            power @= T
            yield f"the fixed power T^{k}", power


def column_of_the_inverse(sample: Sample) -> Guesses:
    if not isinstance(sample.value, Vector) or len(operators := sample.view.operators) != 1:
        return
    if (T := operators[0]).is_invertible():
        columns = T.inverse().columns()
        yield "the first column of T⁻¹", columns[0]
        yield "the last column of T⁻¹", columns[-1]
        yield "the longest column of T⁻¹", max(columns, key=lambda v: v.dot(v.conjugate()))


def companion_and_scalar(sample: Sample) -> Guesses:
    """The companion matrix of one polynomial, padded so as to have the trace of the longest."""
    if not isinstance(sample.value, Matrix) or not sample.view.polynomials:
        return
    p = max(sample.view.polynomials.values(), key=lambda p: p.degree).monic()
    for name, q in sample.view.polynomials.items():
        if 0 < q.degree < p.degree:
            C, room = companion(q.monic()), p.degree - q.degree
            scalar = Matrix.identity(room) * ((-p.coefficient(p.degree - 1) - C.trace()) / room)
            yield f"the companion of {name}, and a scalar block", Matrix.block_diagonal(C, scalar)


def fixed_formulas(samples: Sequence[Sample]) -> Iterator[Play]:
    """Polynomials in T, applied to v, that are fitted to the first tasks and played on the rest."""
    lessons = [(s, *found) for s in samples[:LESSONS] if (found := _operator_and_vector(s))]
    if not lessons:
        return
    polynomials = [characteristic_polynomial(T) for _, T, _ in lessons]
    seen = Counter(λ for p in polynomials for λ in range(-12, 13) if not p(λ))
    usual = Polynomial.from_zeros(λ for λ, _ in seen.most_common(TERMS))

    def power(s: Sample) -> Vector | None:
        """Tᵏv, if T has only the usual eigenvalues. Short of TERMS, this is just Tᵏv itself."""
        k = max(s.view.numbers.values(), key=lambda x: x.real, default=0)
        if not (seen and isinstance(k, int) and TERMS <= k <= 200):
            return None
        return _applied((Polynomial.monomial(k) % usual).coordinates(TERMS), s)

    yield "a formula for the usual eigenvalues", [(s, power(s)) for s in samples[LESSONS:]]
    equations = [row for _, T, v in lessons for row in Matrix(T.orbit(v, TERMS)).columns()]
    with suppress(ArithmeticError):
        c = Matrix(equations).solve(Vector([a for s, _, _ in lessons for a in s.value]))
        # A formula of one term that fits every task is what the question asks for.
        if sum(map(bool, c)) > 1:
            yield "one formula in v, Tv, T²v, …", [(s, _applied(c, s)) for s in samples[LESSONS:]]


def _operator_and_vector(sample: Sample) -> tuple[Matrix, Vector] | None:
    if isinstance(sample.value, Vector):
        for T in sample.view.operators:
            for v in sample.view.vectors_in(T.order) if T.order == len(sample.value) else ():
                return T, v
    return None


def _applied(coefficients: Vector, sample: Sample) -> Vector | None:
    found = _operator_and_vector(sample)
    return combination(coefficients, Matrix.orbit(*found, TERMS)) if found else None
