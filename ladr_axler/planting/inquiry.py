"""The claims that one set of hypotheses offers, and the tests that a claim must pass."""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import combinations
from operator import ne, or_
from typing import NamedTuple

from ..exact.words import Expression, Word
from ..theory.proofs import Counterexample, Proof, Rule, Statement, flaw
from .draws import Rng
from .hypotheses import Setting, is_short
from .prover import Fact, Method, Prover, Reading, lead
from .small_models import MAX_DEGREE, small_models
from .write_up import at_a_stroke, one_letter_at_most, written_up


class Demands(NamedTuple):
    """What a level asks of every topic."""

    depth: int
    """The fewest terms that the prover's proof should cite."""
    most_depth: int
    budget: int
    """The prover's work on one set of hypotheses."""
    patience: int
    """Past this much work, less and less depth will do. That bounds the search."""
    slack: int = MAX_DEGREE
    """How many more changes of letter one twin may have. In a short word they are plain to see."""


class Twins(NamedTuple):
    hypotheses: tuple[Expression, ...]
    true: tuple[Expression, Proof]
    false: tuple[Expression, Counterexample]


class Inquiry:
    """The search within one setting. It tests a claim only when asked, and charges its work."""

    def __init__(self, setting: Setting, demands: Demands) -> None:
        self.setting, self.model, self.demands = setting, setting.model, demands
        self.hypotheses, self.supply = setting.hypotheses, self.model.supply
        self.methods = self.supply.recipe.methods
        self._facts = self.claims()
        """Deepest last."""
        self._false: Expression | None = None
        """Once a claim has a false twin, it is the only one kept."""

    @property
    def depth(self) -> int:
        """That of the best claim left. Its tests can only lower it."""
        return self._facts[-1].depth if self._facts else 0

    def reaches(self, depth: float) -> bool:
        """Whether a claim this deep has a false twin, and needs the topic's method."""
        while self.depth >= depth and not self._false:
            claim = Expression((fact := self._facts.pop()).terms)
            if false := self.false_twin(claim):
                # What is idle for one claim likely is for the others.
                idle = self.methods and self.proof(claim, self.hypotheses, self.methods[:-1])
                self._facts, self._false = [] if idle else [self.shortened(fact)], false
        return self.depth >= depth

    def twins(self) -> Twins | None:
        """Those of the claim that it reaches, unless that is plain or a hypothesis is idle."""
        assert self._false
        claim = Expression((fact := self._facts.pop()).terms)
        if fact.depth < 12 and self.is_plain(claim):
            return None
        fewer = combinations(self.hypotheses, len(self.hypotheses) - 1)
        idle = any(self.proof(claim, given, self.methods) for given in fewer)
        return None if idle else self.named(fact, self._false)

    def claims(self) -> list[Fact]:
        """The deepest short consequences that rest on each hypothesis and on the method."""
        demands, recipe = self.demands, self.supply.recipe
        longest = min(recipe.lengths[-1] + 1, MAX_DEGREE)
        grounds = {*range(1, len(self.hypotheses) + 1), *self.methods[-1:]}
        prover = Prover(self.hypotheses, self.methods, self.setting.lemmas, reach=recipe.reach)
        found, last_short = [], 0
        for fact in prover.consequences(demands.budget):
            if len(fact.lead) <= longest:
                last_short = prover.work
                deep = demands.depth / 12 <= fact.depth <= demands.most_depth
                if deep and fact.grounds >= grounds and is_short(fact.terms):
                    found.append(fact)
            elif prover.work > 2 * last_short + 60 + demands.budget // 16:
                break  # The equations only grow longer.
        self.supply.work += prover.work + 40
        return sorted(found, key=lambda fact: fact.depth)[-4:]

    def shortened(self, fact: Fact) -> Fact:
        """Depth depends on the order of words, so the shorter of two proofs counts."""
        other = self.proof(Expression(fact.terms), self.hypotheses, self.methods, -1)
        return min(fact, other or fact, key=lambda fact: fact.depth)

    def named(self, fact: Fact, false: Expression) -> Twins:
        """The letters come last, so that their order does not show which way the prover rewrote."""
        names: dict[str, str] = {}
        for x, sort in self.model.sorts.items():
            names[x] = self.supply.rng.choice([y for y in sort.letters if y not in names.values()])
        operators = sorted((names[x], M) for x, M in self.model.operators.items())
        return Twins(
            tuple([E.renamed(names) for E in self.hypotheses]),
            (Expression(fact.terms).renamed(names), written_up(fact, len(self.hypotheses), names)),
            (false.renamed(names), Counterexample(dict(operators))),
        )

    def is_plain(self, claim: Expression) -> bool:
        """Whether it is proved by citing everything in sight."""
        statement = Statement(self.hypotheses, claim)
        rules: list[Rule] = ["algebra", "trace"] if "positivity" in self.methods else ["algebra"]
        self.supply.work += 150 * len(rules)
        tries = [at_a_stroke(statement, rule, one_letter_at_most("XY")) for rule in rules]
        return any(not flaw(statement, proof) for proof in tries)

    def proof(
        self,
        claim: Expression,
        given: Sequence[Expression],
        methods: Sequence[Method],
        reading: Reading = 1,
    ) -> Fact | None:
        lemmas = [claim, *self.setting.lemmas] if "positivity" in methods else []
        prover = Prover(given, methods, lemmas, reading, self.supply.recipe.reach)
        fact = prover.prove(claim, self.demands.budget)
        self.supply.work += prover.work
        return fact

    def false_twin(self, claim: Expression) -> Expression | None:
        """Of the anagrams that will do, one that changes letter about as often as its original."""
        rng, words = self.supply.rng, [word for word in claim if len(set(word)) > 1]
        originals = {_anagram(rng, word): word for word in rng.sample(words * 16, bool(words) * 16)}
        changes = {new: abs(_changes(new) - _changes(old)) for new, old in originals.items()}
        self.supply.work += 4 * 16
        for new in sorted(changes, key=changes.__getitem__):
            old = originals[new]
            alike = changes[new] <= self.demands.slack and self.look(new) == self.look(old)
            if alike and new not in claim and self.refutes_alone(new, old):
                return Expression({new if word == old else word: c for word, c in claim.items()})
        return None

    def refutes_alone(self, u: Word, v: Word) -> bool:
        """Whether u = v fails for the model, and for no small matrices that fit the hypotheses."""
        if self.model.relations.value(u) == self.model.relations.value(v):
            return False
        return not self.failing(Expression({u: 1, v: -1})) & ~self.failing_a_hypothesis

    def look(self, word: str) -> tuple[bool, bool]:
        """Whether a hypothesis plainly applies to the word, from left to right or at all."""
        parts = [(E, part) for E in self.hypotheses for part in E if part in word]
        return any(part == lead(E) for E, part in parts), bool(parts)

    @cached_property
    def failing_a_hypothesis(self) -> int:
        return reduce(or_, map(self.failing, self.hypotheses[len(self.model.named) :]))

    def failing(self, E: Expression) -> int:
        """The small matrices for which it fails, of those that are ruled out."""
        if not (which := self.supply.ruled_out):
            return 0
        self.supply.work += 60
        first, second = self.model.sorts.values()
        return small_models(first.equations, second.equations, which).failing(E)


def _anagram(rng: Rng, word: Word) -> Word:
    """The letters and the stars are shuffled apart."""
    letters = rng.shuffled(word.upper())
    for k in rng.sample(range(len(word)), sum(map(str.islower, word))):
        letters[k] = letters[k].lower()
    return "".join(letters)


def _changes(word: Word) -> int:
    return sum(map(ne, word, word[1:]))
