"""What can be seen in a problem at a glance, for a learner to guess from."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from math import gcd
from operator import add, sub

from ..exact import Matrix, Vector, span
from ..theory.inner_products import adjoint
from .sample import Sample
from .searches import small_kernel
from .spectra import orbit, two_eigenvalues

Clues = Iterator[tuple[str, int]]
Rows = Sequence[Sequence[int]]

MODULI = 2, 3, 5


def residues(sample: Sample) -> Clues:
    """Residues, gcds and sizes, of each object and of all together."""
    view = sample.view.in_real_parts() if sample.problem.is_complex else sample.view
    tables = {name: Matrix(vectors).numerators for name, vectors in view.lists.items()}
    tables |= {name: A.numerators for name, A in view.matrices.items()}
    lines = {f"rows of {name}": rows for name, rows in tables.items()}
    lines |= {f"columns of {name}": tuple(zip(*rows)) for name, rows in tables.items()}
    lines |= {name: (v.numerators,) for name, v in view.vectors.items()}
    lines |= {name: (p.numerators,) for name, p in view.polynomials.items() if p}
    if view.rows:
        lines["all rows"] = tuple(v.numerators for v in view.rows)
    for where, rows in lines.items():
        yield from ((f"{what} ({where})", x) for what, x in _of_lines(rows))
    for name, rows in tables.items():
        yield from ((f"{what} ({name})", x) for what, x in _of_table(rows))
    for name, a in view.numbers.items():
        yield name, a.numerator
        yield from ((f"{name} mod {p}", a.numerator % p) for p in MODULI)


def _of_lines(rows: Rows) -> Clues:
    totals = {
        "sums": list(map(sum, rows)),
        "alternating sums": [sum(row[::2]) - sum(row[1::2]) for row in rows],
        "first entries": [row[0] for row in rows],
        "last entries": [row[-1] for row in rows],
        "gcds": [gcd(*row) for row in rows],
    }
    for what, values in totals.items():
        yield f"gcd of the {what}", min(gcd(*values), 7)
        for p in MODULI:
            count = sum([a % p != 0 for a in values])
            yield f"count of {what} not 0 mod {p}", -1 if count == len(values) else min(count, 3)
    sizes = [sum(map(abs, row)) for row in rows]
    yield "least size", min(sizes)
    yield "largest size", max(sizes)
    gaps = (sum(map(bool, map(op, u, v))) for u, v in combinations(rows, 2) for op in (add, sub))
    yield "fewest places in which two differ", min(gaps, default=0)


def _of_table(rows: Rows) -> Clues:
    entries = list(chain(*rows))
    diagonal = [row[k] for k, row in enumerate(rows[: len(rows[0])])]
    others = [a for j, row in enumerate(rows) for k, a in enumerate(row) if j != k]
    yield "sum of sizes", sum(map(abs, entries))
    yield "count of zeros", entries.count(0)
    yield "count of negative entries", sum([a < 0 for a in entries])
    yield "trace", sum(diagonal)
    yield "least diagonal entry", min(diagonal)
    yield "gcd off the diagonal", min(gcd(*others), 7)
    for p in (*MODULI, 4):
        yield f"sum mod {p}", sum(entries) % p
        yield f"trace mod {p}", sum(diagonal) % p
        yield f"count of entries not 0 mod {p}", sum([a % p != 0 for a in entries])


def spot_checks(sample: Sample) -> Clues:
    """One row, one small minor or one vector of a test that needs them all."""
    view = sample.view
    tables = {"all rows": view.rows}
    tables |= {f"columns of {name}": list(A.columns()) for name, A in view.matrices.items()}
    for name, rows in tables.items():
        if rows:
            found = span(small_kernel(rows), len(rows[0]))
            yield f"how many vectors of 0s and ±1s kill {name}", found.dim
    if not view.operators or (n := view.operators[0].order) < 3:
        return
    T, G = view.operators[0], view.gram(n)
    if isinstance(sample.value, bool):
        yield from _rows_and_minors(T, view.operators[-1], G)
        for vectors in view.lists.values():
            yield from _images("T", T, vectors)
            yield from _images("T*", T.conjugate_transpose(), vectors)
        if spectrum := two_eigenvalues(T, sample.problem.is_complex):
            product = T.minus(spectrum[0]) @ T.minus(spectrum[-1]).columns()[0]
            yield "a column of (T − λ)(T − μ), assuming two eigenvalues", bool(product)
    else:
        for end, k in ("first", 0), ("last", n - 1):
            yield f"the orbit of the {end} basis vector", len(orbit(T, Vector.unit(n, k)))


def _rows_and_minors(T: Matrix, S: Matrix, G: Matrix) -> Clues:
    n, form, star = T.order, G @ T, adjoint(T, G)
    defects = {"GT − T*G": form - form.conjugate_transpose(), "TT* − T*T": T @ star - star @ T}
    for name, D in (defects | ({} if S is T else {"ST − TS": S @ T - T @ S})).items():
        for end, k in ("first", 0), ("last", -1):
            yield f"the {end} row of {name}", any(D.numerators[k])
    for name, A in ("T", T), ("GT", form):
        for k in range(1, min(n, 4)):
            for end, kept in ("first", range(k)), ("last", range(n - k, n)):
                minor = A.submatrix(kept, kept).determinant().real
                yield f"the sign of the {end} {k}×{k} minor of {name}", (minor > 0) - (minor < 0)
        a = A.numerators
        j, k, *_ = sorted(range(n), key=lambda k: a[k][k].real)
        minor_is_negative = a[j][j].real < 0 or (a[j][j] * a[k][k] - a[j][k] * a[k][j]).real < 0
        yield f"the 2×2 minor of {name} at its least diagonal entries", minor_is_negative


def _images(name: str, T: Matrix, vectors: Sequence[Vector]) -> Clues:
    n, m = T.order, len(vectors)
    if len(vectors[0]) != n or not 1 < m < n:
        return
    for end, u in ("first", vectors[0]), ("last", vectors[-1]):
        yield f"{name} on the {end} vector of the list", T @ u in span(vectors)
    if m == 2 and n > 3:
        A = Matrix([*vectors, T @ (vectors[0] + vectors[1])])
        for end, kept in ("first", range(3)), ("last", range(n - 3, n)):
            minor = A.submatrix(range(3), kept)
            yield f"the {end} 3×3 minor of u, w, {name}(u + w)", minor.is_invertible()
