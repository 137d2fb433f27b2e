"""The checker: all that must be trusted for a proof or a counterexample to be paid.

The operators act on a nonzero finite-dimensional real inner product space. An equation is held as
its left side minus its right side.
"""

from collections.abc import Iterator
from itertools import accumulate, combinations
from typing import Literal, NamedTuple

from ..exact import Matrix
from ..exact.bounded import Calculator, TooLarge
from ..exact.words import IDENTITY, Expression

MAX_TERMS, MAX_SQUARES, MAX_ORDER = 12, 6, 8

Rule = Literal["algebra", "inverse", "trace"]


class Statement(NamedTuple):
    hypotheses: tuple[Expression, ...]
    claim: Expression

    @property
    def letters(self) -> list[str]:
        return sorted(self.claim.letters.union(*[E.letters for E in self.hypotheses]))


class Term(NamedTuple):
    """a·E·b or a·E*·b, where E is the equation with this number."""

    a: Expression
    number: int
    starred: bool
    b: Expression


class Line(NamedTuple):
    """The product of `factors` equals `right`. With no number, it takes the next."""

    number: int | None
    factors: tuple[Expression, ...]
    right: Expression
    rule: Rule
    terms: tuple[Term, ...]
    squares: tuple[Expression, ...] = ()


class Abbreviation(NamedTuple):
    letter: str
    meaning: Expression


class Proof(NamedTuple):
    rows: tuple[Line | Abbreviation, ...]


class Counterexample(NamedTuple):
    operators: dict[str, Matrix]


class Flaw(NamedTuple):
    """Why an argument fails, and for a line that does not follow, what is left over."""

    cause: str
    remainder: Expression | None = None


def flaw(statement: Statement, argument: Proof | Counterexample) -> Flaw | None:
    """The first thing wrong with the argument, if anything is. Raises TooLarge past the limits."""
    if isinstance(argument, Proof):
        return next(_Reasoning(statement).flaws(argument), None)
    return next(_flaws_of_counterexample(statement, argument.operators), None)


def _flaws_of_counterexample(statement: Statement, operators: dict[str, Matrix]) -> Iterator[Flaw]:
    for letter in statement.letters:
        if letter not in operators:
            yield Flaw(f"there is no matrix for {letter}")
    n = max(M.height for M in operators.values())
    if any(M.shape != (n, n) for M in operators.values()):
        yield Flaw("the matrices are not all square and of one size")
    if n > MAX_ORDER:
        raise TooLarge(f"a matrix has more than {MAX_ORDER} rows")
    calculator = Calculator()
    for number, hypothesis in enumerate(statement.hypotheses, 1):
        if calculator.value(hypothesis, operators):
            yield Flaw(f"hypothesis ({number}) fails for these matrices")
    if not calculator.value(statement.claim, operators):
        yield Flaw("the claim holds for these matrices")


class _Reasoning:
    """What is known so far in a proof. Each equation in `known` follows from the hypotheses."""

    def __init__(self, statement: Statement) -> None:
        self.claim, self.used = statement.claim, {"E", "I", *statement.letters}
        self.known = dict(enumerate(statement.hypotheses, 1))
        self.meanings: dict[str, Expression] = {}
        self.calculator = Calculator()
        self.product, self.trace = self.calculator.product, self.calculator.trace

    def flaws(self, proof: Proof) -> Iterator[Flaw]:
        number, D = len(self.known), Expression()
        for row in proof.rows:
            if isinstance(row, Abbreviation):
                meaning = self.expanded(row.meaning)
                if row.letter in self.used:
                    yield Flaw(f"the letter {row.letter} is already in use")
                self.used.add(row.letter)
                self.meanings |= {row.letter: meaning, row.letter.lower(): meaning.adjoint()}
                continue
            number = number + 1 if row.number is None else row.number
            if number in self.known:
                yield Flaw(f"two equations are numbered ({number})")
            if len(row.terms) > MAX_TERMS or len(row.squares) > MAX_SQUARES:
                raise TooLarge(f"({number}) has over {MAX_TERMS} terms or {MAX_SQUARES} squares")
            for term in row.terms:
                if term.number not in self.known:
                    yield Flaw(f"line ({number}) cites ({term.number}), which is not before it")
            factors, right = [*map(self.expanded, row.factors)], self.expanded(row.right)
            D, zeros = self.product(factors) - right, [*map(self.value, row.terms)]
            if row.rule == "algebra":
                remainder = self.by_algebra(D, zeros)
            elif row.rule == "trace":
                remainder = self.by_trace(D, zeros, [*map(self.expanded, row.squares)])
            elif list(right) == [""]:
                remainder = self.by_inverse(factors, right, zeros)
            else:
                remainder = D
                yield Flaw(f"line ({number}) does not read BA = cI with c ≠ 0")
            if remainder:
                yield Flaw(f"line ({number}) does not follow from the terms it cites", remainder)
            self.known[number] = D
        if self.by_algebra(self.claim, [D]):
            yield Flaw("the last line is not the claim")

    # Each rule returns what is left over, which is nothing exactly when the line is valid.

    def by_algebra(self, D: Expression, zeros: list[Expression]) -> Expression:
        """A linear combination of operators that are 0 is 0."""
        return self.calculator.solve(D, zeros)[1]

    def by_inverse(
        self, factors: list[Expression], cI: Expression, zeros: list[Expression]
    ) -> Expression:
        """In finite dimension, AB = cI with c ≠ 0 implies BA = cI."""
        factors = [piece for factor in factors for piece in factor.letter_by_letter()]
        Bs = accumulate(factors, lambda B, x: self.product([B, x]), initial=IDENTITY)
        As = [*accumulate(factors[::-1], lambda A, x: self.product([x, A]))][::-1]
        least = None
        for A, B in zip(As, Bs):
            if not (remainder := self.by_algebra(self.product([A, B]) - cI, zeros)):
                return remainder
            least = min(least or remainder, remainder, key=len)
        return least or cI

    def by_trace(
        self, D: Expression, zeros: list[Expression], others: list[Expression]
    ) -> Expression:
        """tr B*B ≥ 0, with equality only if B = 0. So tr(D*D + βB*B + …) = 0 forces D = 0.

        If any weights β ≥ 0 will do, then so will some on independent squares (Carathéodory).
        """
        DD, *squares = [self.trace(self.product([B.adjoint(), B])) for B in (D, *others)]
        zeros = [*map(self.trace, zeros)]
        for count in range(1, len(squares) + 1):
            for chosen in combinations(squares, count):
                signs, remainder = self.calculator.solve(DD, [*zeros, *chosen])
                if not remainder and all(sign <= 0 for sign in signs[len(zeros) :]):
                    return remainder
        return self.by_algebra(DD, zeros)

    def value(self, term: Term) -> Expression:
        E = self.known[term.number].adjoint() if term.starred else self.known[term.number]
        return self.product([self.expanded(term.a), E, self.expanded(term.b)])

    def expanded(self, A: Expression) -> Expression:
        """With each abbreviation replaced by its meaning. A letter once seen cannot become one."""
        self.used.update("".join(A).upper())
        return self.calculator.substituted(A, self.meanings) if self.meanings else A
