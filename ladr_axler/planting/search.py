"""A proof or a counterexample from the statement alone, without the matrices that it came from."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from ..exact import Scalar, Vector
from ..exact.words import Expression, Word
from ..theory.proofs import Counterexample, Proof, Statement
from .hypotheses import lead
from .prover import ORDERS, Method, Prover
from .refutation import counterexample_to, some_models
from .write_up import written_up

BUDGETS = 300, 8_000, 100_000


def proof_of(
    statement: Statement, methods: Sequence[Method], budget: int, lemmas: Sequence[Expression] = ()
) -> Proof | None:
    """The first that is found within the budget, for some order of the words."""
    hypotheses, claim = statement
    for order in ORDERS:
        for step in 1, -1:
            names = dict(zip(statement.letters, statement.letters[::step]))
            given, goal = tuple([E.renamed(names) for E in hypotheses]), claim.renamed(names)
            aims = [E.renamed(names) for E in (claim, *lemmas) if "positivity" in methods]
            if fact := Prover(given, methods, aims, order).prove(goal, budget):
                return written_up(fact, len(given), names)
    return None


def likely_lemmas(statement: Statement) -> list[Expression]:
    """The equations u = 0 and u = cv between short words that hold in some small models."""
    models, words = some_models(statement), [""]
    leads = tuple([lead(E) for E in statement.hypotheses if E.degree == 1])
    symbols = [x for letter in statement.letters for x in (letter, letter.lower())]
    for word in islice(words, 31):
        words += [word + x for x in symbols if not (word + x).endswith(leads)]
    letters = {x: [Expression({x: 1}).at(model) for model in models] for x in symbols}
    images = {"": [Vector([1, 101, 10007][: M.order]) for M in letters[symbols[0]]]}
    alike: dict[Vector, list[tuple[Word, Scalar]]] = defaultdict(list)
    found = []
    for word in words:
        if word:
            images[word] = [M @ v for M, v in zip(letters[word[0]], images[word[1:]])]
        v = Vector([a for image in images[word] for a in image])
        if not (c := next(filter(None, v), 0)):
            found.append(Expression({word: 1}))
            continue
        found += [Expression({word: 1, u: -c / d}).primitive() for u, d in alike[v / c]]
        alike[v / c].append((word, c))
    return [*found, *[E.adjoint() for E in found if E.adjoint() not in found]]


def argument_for(statement: Statement, methods: Sequence[Method]) -> Proof | Counterexample:
    """The quick searches come first, since it is not known which kind can succeed."""
    if found := proof_of(statement, methods, BUDGETS[0]) or counterexample_to(statement):
        return found
    lemmas = likely_lemmas(statement) if "positivity" in methods else []
    proofs = (proof_of(statement, methods, budget, lemmas) for budget in BUDGETS[1:])
    if found := next(filter(None, proofs), None) or counterexample_to(statement, thorough=True):
        return found
    raise ValueError("the search finds neither a proof nor a counterexample")
