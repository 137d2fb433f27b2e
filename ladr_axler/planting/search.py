"""A proof or a counterexample from the statement alone, without the matrices that it came from."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from ..exact.words import Expression
from ..theory.proofs import Counterexample, Proof, Statement
from .prover import Method, Prover, lead
from .refutation import counterexample_to, some_models
from .relations import PRIME, Relations
from .write_up import written_up

_RATIOS = (1, -1), (1, 1), (1, -2), (1, 2), (2, -1), (2, 1)


def proof_of(
    statement: Statement, methods: Sequence[Method], budget: int, lemmas: Sequence[Expression] = ()
) -> Proof | None:
    """The first that is found within the budget, for some order of the words."""
    hypotheses, claim = statement
    for reading in 1, -1:
        for step in 1, -1:
            names = dict(zip(statement.letters, statement.letters[::step]))
            given, goal = tuple([E.renamed(names) for E in hypotheses]), claim.renamed(names)
            aims = [E.renamed(names) for E in (claim, *lemmas) if "positivity" in methods]
            if fact := Prover(given, methods, aims, reading).prove(goal, budget):
                return written_up(fact, len(given), names)
    return None


def likely_lemmas(statement: Statement, orders: Sequence[int], each: int) -> list[Expression]:
    """The equations u = 0 and u = cv between short words that hold in some small models."""
    leads = tuple([lead(E) for E in statement.hypotheses if E.degree == 1])
    symbols = [y for x in statement.letters for y in (x, x.lower()) if y not in leads]
    lengths = range(6 if len(symbols) == 2 else 4)
    values = {"".join(word): 0 for k in lengths for word in product(symbols, repeat=k)}
    # One number stands for a word's values in all the models.
    for weight, model in enumerate(some_models(statement, orders, each), 2):
        letters = {x: model[x] if x in model else model[x.upper()].transpose() for x in symbols}
        scale = pow(weight, 1001, PRIME)
        for word, value in Relations(letters, lengths[-1], ()).values.items():
            values[word] = (values[word] + scale * value) % PRIME
    found = [Expression({word: 1}) for word, value in values.items() if word and not value]
    for u, v in combinations(filter(values.get, values), 2):
        ratios = [(a, b) for a, b in _RATIOS if not (a * values[u] + b * values[v]) % PRIME]
        found += [Expression({u: a, v: b}) for a, b in ratios]
    return sorted(found, key=lambda E: sum(map(len, E)))


def argument_for(statement: Statement, methods: Sequence[Method]) -> Proof | Counterexample:
    if found := next(filter(None, _searches(statement, methods)), None):
        return found
    raise ValueError("the search finds neither a proof nor a counterexample")


def _searches(
    statement: Statement, methods: Sequence[Method]
) -> Iterator[Proof | Counterexample | None]:
    """It is not known which kind can succeed, so they take turns, the quickest first."""
    by_trace = "positivity" in methods
    yield proof_of(statement, methods, 300)
    yield counterexample_to(statement, [2])
    yield None if by_trace else proof_of(statement, methods, 1_500)
    yield counterexample_to(statement, [3])
    lemmas = likely_lemmas(statement, [2, 3], 4) if by_trace else []
    yield proof_of(statement, methods, 8_000, lemmas)
    yield counterexample_to(statement, [4, 5, 6])
    # A lemma is missed if its words happen to be 0 in all the models that were tried.
    lemmas = likely_lemmas(statement, [2, 3, 4], 64) if by_trace else []
    yield proof_of(statement, methods, 30_000, lemmas)
    yield proof_of(statement, methods, 300_000, lemmas)
    yield counterexample_to(statement, range(2, 7), thorough=True)
