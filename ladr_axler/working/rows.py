"""Row reduction as a student does it, and what is read off its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, cast

from ..answers import latex
from ..exact import Matrix, Vector, null_space, span, squared_modulus
from .notation import det
from .steps import Equation, Remark, Step, Work
from .terms import Name, Product, Style, Term, Value, call, combined, term

SPELLED, LISTED = 6, 8
"""Up to so many rows, the arithmetic of each operation is shown, or else the operations alone."""


class Replace(NamedTuple):
    """Row `target` becomes a times itself plus b times row `source`."""

    target: int
    a: Any
    source: int = 0
    b: Any = 0


class Swap(NamedTuple):
    target: int
    source: int


@dataclass(frozen=True)
class RowOperations(Step):
    before: Matrix
    operations: tuple[Replace | Swap, ...]
    after: Matrix
    bar: int = 0

    def _lines(self) -> tuple[list[tuple[Replace | Swap, Equation | None]], list[Vector]]:
        rows, lines = list(self.before.rows()), []
        for op in self.operations:
            line = None
            if isinstance(op, Swap):
                rows[op.target], rows[op.source] = rows[op.source], rows[op.target]
            else:
                x = combined([op.a, op.b], [Name(_row(k), rows[k]) for k in (op.target, op.source)])
                rows[op.target] = x.value
                line = Equation((x, x.substituted(), Value(x.value)), "z")
            lines.append((op, line))
        return lines, rows

    def holds(self) -> bool:
        replacements = [op for op in self.operations if isinstance(op, Replace)]
        reversible = all(op.a and (op.source != op.target or not op.b) for op in replacements)
        return reversible and Matrix(self._lines()[1]) == self.after

    def write(self) -> str:
        parts = []
        for op, line in self._lines()[0]:
            if line is None:
                parts.append(f"swap ${_row(op.target)}$ and ${_row(op.source)}$")
            else:
                shown = line.members if self.before.height <= SPELLED else line.members[:1]
                new = " = ".join(x.write(Style()) for x in shown)
                parts.append(f"replace ${_row(op.target)}$ by ${new}$")
        sentence = "; ".join(parts)
        return f"{sentence[0].upper()}{sentence[1:]}:{_display(self.after, self.bar)}"


@dataclass(frozen=True)
class RowEquivalent(Step):
    """Many operations at once, or none: the matrix that a reduction starts from."""

    before: Matrix
    after: Matrix
    bar: int = 0

    def holds(self) -> bool:
        return self.before == self.after or span(self.before.rows()) == span(self.after.rows())

    def write(self) -> str:
        words = "" if self.before == self.after else "Clearing one column after another gives"
        return words + _display(self.after, self.bar)


@dataclass(frozen=True)
class Pivots(Step):
    R: Matrix
    columns: tuple[int, ...]

    def holds(self) -> bool:
        return _pivots(self.R) == self.columns == tuple(sorted(set(self.columns)))

    def write(self) -> str:
        count = len(self.columns)
        where = latex.inline(str(k + 1) for k in self.columns).replace("$", "") if count else ""
        found = {0: "is no pivot", 1: f"is one pivot, in column {where}"}
        return f"There {found.get(count, f'are {count} pivots, in columns {where}')}."


@dataclass(frozen=True)
class FreeVariables(Step):
    """A basis of the null space of a reduced matrix."""

    R: Matrix
    basis: tuple[Vector, ...]
    brief: bool = False

    def holds(self) -> bool:
        pivots = _pivots(self.R)
        free = [k for k in range(self.R.width) if k not in pivots]
        # The equations are read off the rows, which is sound only if these are reduced.
        reduced = all(sum(bool(row[k]) for row in self.R.numerators) == 1 for k in pivots)
        one_each = [[k for k in free if v[k]] for v in self.basis] == [[k] for k in free]
        return reduced and one_each and not any(self.R @ v for v in self.basis)

    def write(self) -> str:
        pivots = _pivots(self.R)
        free = [k for k in range(self.R.width) if k not in pivots]
        if not free:
            return "Every column has a pivot, so the only solution is $0$."
        if self.brief:
            return (
                f"The free unknowns give the basis {latex.inline(map(latex.vector, self.basis))}.\n"
            )
        c = latex.names("c", self.R.width)
        equations = [
            f"{c[j]} = {latex.linear([-row[k] / row[j] for k in free], [c[k] for k in free])}"
            for j, row in zip(pivots, self.R.rows())
        ]
        rows = f", and the rows say that {latex.inline(equations)}" if equations else ""
        others = " and the other free unknowns as $0$" if len(free) > 1 else ""
        choices = " ".join(
            f"Taking ${c[k]}$ as ${latex.number(v[k])}${others} gives ${latex.vector(v)}$."
            for k, v in zip(free, self.basis)
        )
        verb = "is" if len(free) == 1 else "are"
        unknowns = f"Call the unknowns ${latex.abridged(c)}$."
        return f"{unknowns} Then {latex.inline(c[k] for k in free)} {verb} free{rows}. {choices}\n"


@dataclass(frozen=True)
class ReadOff(Step):
    """The solution of a reduced system, with its free unknowns 0."""

    R: Matrix
    X: Matrix

    def holds(self) -> bool:
        left, right = _parts(self.R, self.X.height)
        return left @ self.X == right

    def write(self) -> str:
        free = len(_pivots(self.R)) < self.X.height
        opening = "With each free unknown taken as $0$, the" if free else "The"
        if self.X.width == 1:
            return f"{opening} last column gives the solution ${latex.vector(self.X.flatten())}$.\n"
        return f"{opening} right side gives the solution {latex.display(latex.matrix(self.X))}"


def reduce_rows(
    w: Work, A: Matrix, *, fully: bool = True, bar: int = 0, brief: bool = False
) -> tuple[Matrix, Term]:
    """An echelon form, reduced if `fully`, and the factor by which a determinant has grown.

    Fractions are put off until the end. A bar is drawn before column `bar`. If `brief`,
    only the result is shown, and the words before must say what is reduced.
    """
    listed = A.height <= LISTED and not brief
    if not brief and (bar or not _just_shown(w, A)):
        w.add(RowEquivalent(A, A, bar))
    rows, factors, start = list(A.rows()), list[Any](), A

    def apply(operations: Sequence[Replace | Swap]) -> None:
        nonlocal A
        for op in operations:
            if isinstance(op, Swap):
                rows[op.target], rows[op.source] = rows[op.source], rows[op.target]
            else:
                rows[op.target] = rows[op.target] * op.a + rows[op.source] * op.b
            factors.append(-1 if isinstance(op, Swap) else op.a)
        if operations:
            before, A = A, Matrix(rows)
            if listed:
                w.add(RowOperations(before, tuple(operations), A, bar))

    r = 0
    for k in range(A.width):
        if not (candidates := [j for j in range(r, A.height) if rows[j].numerators[k]]):
            continue
        if len(candidates) > 1 or (fully and any(row[k] for row in rows[:r])):
            apply([Replace(j, c) for j, row in enumerate(rows) if (c := _to_integers(row)) != 1])
        best = min(candidates, key=lambda j: (squared_modulus(rows[j][k]), j))
        swap = [Swap(r, best)] if best != r else []
        column = [rows[{r: best, best: r}.get(j, j)][k] for j in range(A.height)]
        others = [j for j in range(0 if fully else r, A.height) if j != r and column[j]]
        apply([*swap, *[_clearing(j, column[j], r, column[r]) for j in others]])
        r += 1
    if fully:
        leads = [row[k] for row, k in zip(rows, _pivots(A))]
        apply([Replace(j, 1 / lead) for j, lead in enumerate(leads) if lead != 1])
    if brief or (not listed and start != A):
        w.add(RowEquivalent(start, A, bar))
    return A, Product(tuple(map(Value, [c for c in factors if c != 1] or [1])))


def pivots(w: Work, A: Matrix, *, brief: bool = False) -> tuple[int, ...]:
    """The columns that are not combinations of earlier ones. There are as many as the rank."""
    R, _ = reduce_rows(w, A, fully=brief, brief=brief)
    w.add(Pivots(R, _pivots(R)))
    return _pivots(R)


def rank(w: Work, A: Matrix) -> int:
    return A.rank() if w.silent else len(pivots(w, A))


def null_basis(w: Work, A: Matrix, *, brief: bool = False) -> tuple[Vector, ...]:
    if w.silent:
        return null_space(A).basis
    R, _ = reduce_rows(w, A, brief=brief)
    basis = null_space(R).basis
    w.add(FreeVariables(R, basis, brief))
    return basis


def solve(w: Work, A: Matrix, B: Any, *, brief: bool = False) -> Any:
    """An X with AX = B, where B is a vector or a matrix."""
    if w.silent:
        return A.solve(B)
    right = [B] if isinstance(B, Vector) else B.columns()
    R, _ = reduce_rows(w, Matrix.from_columns([*A.columns(), *right]), bar=A.width, brief=brief)
    rows = dict(zip(_pivots(R), _parts(R, A.width)[1].rows()))
    X = Matrix([rows.get(k, Vector.zero(len(right))) for k in range(A.width)])
    w.add(ReadOff(R, X))
    return X.flatten() if isinstance(B, Vector) else X


def factorization(w: Work, A: Matrix) -> tuple[Matrix, Matrix]:
    """The pivot columns, and the nonzero rows of the reduced matrix. Their product is A."""
    reduced, _ = reduce_rows(w, A)
    w.add(Pivots(reduced, found := _pivots(reduced)))
    w.say("Those columns of the first matrix, times the nonzero rows of the last, give the first:")
    C, R = A.submatrix(range(A.height), found), Matrix(reduced.rows()[: len(found)])
    w.equate(Value(C) * R, A)
    return C, R


def is_injective(w: Work, A: Matrix) -> bool:
    """Whether the columns are independent. The words before need not mention a method."""
    if A.height == A.width <= 3:
        w.say("The columns are independent exactly when the determinant is not $0$:")
        return bool(determinant(w, A))
    w.say("The columns are independent exactly when each has a pivot. Row reduce:")
    return rank(w, A) == A.width


def unknowns(w: Work, A: Matrix, b: Vector, count: int | None = None) -> Vector:
    """The first `count` of the c₁, c₂, … with Ac = b. It follows words that end in a colon."""
    if w.silent or A.shape != (2, 2) or not A.determinant():
        c = solve(w, A, b)
        return Vector([*c][:count]) if count else c
    names = [Name(f"c_{k}", c) for k, c in enumerate(A.solve(b), 1)]
    for row, entry in zip(A.rows(), b):
        w.equate(combined(row, names), entry)
    w.say("The determinant of the coefficients is")
    (p, q), (r, s) = A.rows()
    d = w.compute(Value(p) * s - Value(q) * r)
    w.say("By Cramer's rule,")
    numerators = Value(b[0]) * s - Value(q) * b[1], Value(p) * b[1] - Value(b[0]) * r
    return Vector([w.compute(c, x / d) for c, x in zip(names[:count], numerators)])


def inverse(w: Work, A: Any, *, brief: bool = False) -> Matrix:
    """Of a matrix, or of a term."""
    A = term(A)
    M: Matrix = A.value
    if M.order == 2 and not w.silent:
        d = w.compute(det(A))
        w.say("To invert it, swap the diagonal entries, negate the others and divide by this:")
        adjugate = Matrix([[M[1, 1], -M[0, 1]], [-M[1, 0], M[0, 0]]])
        w.compute(A**-1, call(r"\frac{1}{#1}#2", lambda d, B: B / d, d, adjugate))
    elif not w.silent:
        w.say("To invert it, row reduce it beside the identity:")
        solve(w, M, Matrix.identity(M.order), brief=brief)
    return M.inverse()


def determinant(w: Work, A: Any) -> Fraction:
    """Of a matrix, or of a term."""
    A = term(A)
    if w.silent or A.value.order <= 3:
        return cast(Fraction, w.compute(det(A)))
    w.say("Row reduce to a triangular matrix:")
    R, factor = reduce_rows(w, A.value, fully=False)
    w.say(
        "A swap multiplies the determinant by $-1$, and scaling the row that is replaced scales "
        "it alike. So divide the product of the diagonal by all those factors:"
    )
    diagonal = Product(tuple(map(Value, R.main_diagonal())))
    x = Value(diagonal.value) / factor.value
    return cast(Fraction, w.compute(det(A), diagonal / factor, x))


def _just_shown(w: Work, A: Matrix) -> bool:
    last = next((step for step in reversed(w.steps) if not isinstance(step, Remark)), None)
    return isinstance(last, Equation) and last.members[-1] == Value(A)


def _clearing(target: int, entry: Any, source: int, pivot: Any) -> Replace:
    """With the smallest whole multipliers."""
    ratio = entry / pivot
    return Replace(target, ratio.denominator, source, -ratio.numerator)


def _to_integers(row: Vector) -> Any:
    """The factor that makes the entries coprime integers."""
    return next((b / a for a, b in zip(row, row.primitive()) if a), 1)


def _pivots(R: Matrix) -> tuple[int, ...]:
    return tuple(next(k for k, a in enumerate(row) if a) for row in R.numerators if any(row))


def _parts(R: Matrix, bar: int) -> tuple[Matrix, Matrix]:
    rows = range(R.height)
    return R.submatrix(rows, range(bar)), R.submatrix(rows, range(bar, R.width))


def _row(k: int) -> str:
    return latex.indexed("R", k + 1)


def _display(A: Matrix, bar: int) -> str:
    text = latex.matrix(A)
    if bar:
        layout = "c" * bar + "|" + "c" * (A.width - bar)
        text = text.replace(r"\begin{pmatrix}", rf"\left(\begin{{array}}{{{layout}}}")
        text = text.replace(r"\end{pmatrix}", r"\end{array}\right)")
    return latex.display(text, end="")
