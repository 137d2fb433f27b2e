"""From the prover's record to a proof in the checker's form."""

from collections.abc import Iterable, Mapping
from itertools import product

from ..answers.equations import sides
from ..exact.words import IDENTITY, Expression, Word
from ..theory.proofs import MAX_TERMS, Line, Proof, Rule, Statement, Term
from .prover import Fact, Method

_RULES: dict[Method | None, Rule] = {"inverse": "inverse", "positivity": "trace", "trace": "trace"}


def written_up(conclusion: Fact, hypotheses: int, names: Mapping[str, str]) -> Proof:
    """The conclusion's ancestors in order. A fact that is only another's adjoint takes no line."""
    lines: list[Line] = []
    places: dict[Fact, tuple[int, bool]] = {}

    def named(word: Word) -> Expression:
        return Expression({word: 1}).renamed(names)

    def add(
        E: Expression, rule: Rule, terms: list[Term], factors: tuple[Expression, ...] = ()
    ) -> int:
        E, factors = E.renamed(names), tuple([factor.renamed(names) for factor in factors])
        left, right = sides(E)
        if factors:
            left, right = factors[0] * factors[1], factors[0] * factors[1] - E
        number = hypotheses + len(lines) + 1
        lines.append(Line(number, factors or (left,), right, rule, tuple(terms)))
        return number

    def place(fact: Fact) -> tuple[int, bool]:
        if fact not in places:
            if not fact.steps:
                (number,) = fact.grounds
                places[fact] = int(number), False
            elif fact.method == "adjoint" and fact is not conclusion:
                number, starred = place(fact.steps[0][2])
                places[fact] = number, not starred
            else:
                places[fact] = derive(fact), False
        return places[fact]

    def derive(fact: Fact) -> int:
        terms: list[Term] = []
        total = Expression()
        for c, a, parent, b in fact.steps:
            number, starred = place(parent)
            if len(terms) == MAX_TERMS:
                terms = [Term(IDENTITY, add(total, "algebra", terms), False, IDENTITY)]
            starred ^= fact.method == "adjoint"
            terms.append(Term(named(a), number, starred, named(b)))
            total += Expression({a + word + b: c * d for word, d in parent.terms.items()})
        E = Expression(fact.terms)
        return add(E, _RULES.get(fact.method, "algebra"), terms, fact.factors)

    place(conclusion)
    return Proof(tuple(lines))


def at_a_stroke(
    statement: Statement, rule: Rule, multipliers: Iterable[tuple[Word, Word]]
) -> Proof:
    """A try at the claim in one line, which cites aEb for each hypothesis E and each (a, b)."""
    terms = [
        Term(Expression({a: 1}), number, False, Expression({b: 1}))
        for number, (a, b) in product(range(len(statement.hypotheses), 0, -1), multipliers)
    ]
    left, right = sides(statement.claim)
    return Proof((Line(None, (left,), right, rule, tuple(terms[:MAX_TERMS])),))


def one_letter_at_most(letters: Iterable[str]) -> list[tuple[Word, Word]]:
    return [("", ""), *[pair for x in letters for pair in ((x, ""), ("", x))]]
