"""A proof of a statement from the statement alone, without the matrices that it came from."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from ..exact.words import Expression
from ..theory.proofs import Proof, Statement
from .hypotheses import lead
from .prover import ORDERS, Method, Prover
from .write_up import written_up


def proof_of(statement: Statement, methods: Sequence[Method], budget: int) -> Proof | None:
    """The first that is found within the budget, for some order of the words."""
    hypotheses, claim = statement
    for order in ORDERS:
        for step in 1, -1:
            names = dict(zip(statement.letters, statement.letters[::step]))
            given, goal = tuple([E.renamed(names) for E in hypotheses]), claim.renamed(names)
            lemmas = [goal, *_binomials(Statement(given, goal))] if "positivity" in methods else []
            if fact := Prover(given, methods, lemmas, order).prove(goal, budget):
                return written_up(fact, len(given), names)
    return None


def _binomials(statement: Statement) -> Iterator[Expression]:
    """Every equation u = 0 or u = ±v between short words that no hypothesis rewrites."""
    leads, words = tuple(map(lead, statement.hypotheses)), [""]
    symbols = [x for letter in statement.letters for x in (letter, letter.lower())]
    for word in islice(words, 24):
        words += [word + x for x in symbols if not (word + x).endswith(leads)]
    yield from (Expression({word: 1}) for word in words[1:])
    for u, v in sorted(combinations(words, 2), key=lambda pair: len("".join(pair))):
        yield from (Expression({u: 1, v: sign}) for sign in (-1, 1))
