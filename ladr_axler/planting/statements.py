"""Statements about operators, in twins: a true one with its proof, and a false one.

The true claim is a deep consequence of the hypotheses. The false claim has the letters of one
word in another order, and fails for the matrices from which the hypotheses came. So the twins
look alike, and operators that commute refute neither.
"""

from bisect import insort
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import combinations, groupby
from operator import or_
from typing import NamedTuple

from ..exact.words import Expression, Word
from ..theory.proofs import Counterexample, Proof, Rule, Statement, flaw
from .draws import Level, Rng
from .hypotheses import Recipe, Setting, Settings, is_short, lead
from .prover import ORDERS, Fact, Method, Prover
from .small_models import MAX_DEGREE, Small, small_models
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


DEMANDS = (
    Demands(1, 6, 130, 4_000),
    Demands(4, 7, 150, 5_000),
    Demands(5, 11, 200, 5_000, slack=0),
    Demands(7, 15, 250, 6_000, slack=0),
    Demands(10, 22, 350, 7_000),
    Demands(15, 36, 600, 12_000),
    Demands(26, 60, 1_000, 30_000),
    Demands(42, 100, 1_600, 60_000),
    Demands(90, 220, 3_000, 100_000),
    Demands(230, 480, 7_000, 125_000),
)

RULED_OUT: tuple[list[Small | None], ...] = (
    [None, "monomial", "monomial"],
    [None, "monomial", "all", "all"],
    ["all"],
)
"""If any small matrices would do, a few favourite pairs would refute too many claims."""


class Twins(NamedTuple):
    hypotheses: tuple[Expression, ...]
    true: tuple[Expression, Proof]
    false: tuple[Expression, Counterexample]


def twins(
    rng: Rng, level: Level, recipe: Recipe, wanted: Callable[[Sequence[Expression]], bool]
) -> Twins:
    """Only hypotheses that are `wanted` are searched."""
    demands = level.pick(*DEMANDS)
    settings = Settings(rng, recipe, wanted, rng.choice(level.pick(*RULED_OUT)))
    queue: list[_Candidate] = []
    for setting in settings:
        if level > 6 and settings.work > 1.5 * demands.patience:
            demands = DEMANDS[5]  # No depth is asked for by now, so a short search will do.
        inquiry = _Inquiry(setting, settings, demands)
        queue += [_Candidate(fact, inquiry) for fact in inquiry.claims()]
        queue.sort(key=_depth)
        while queue and _depth(queue[-1]) >= inquiry.least_depth:
            fact, owner, false = queue.pop()
            if owner.spoiled:
                continue
            if false and owner.needs_everything(fact):
                return owner.named(fact, false)
            if not false and (false := owner.false_twin(Expression(fact.terms))):
                insort(queue, _Candidate(owner.shortened(fact), owner, false), key=_depth)
    raise AssertionError("the settings never end")


class _Candidate(NamedTuple):
    """A true claim. Once it has a false twin, its proof has also been shortened."""

    fact: Fact
    inquiry: "_Inquiry"
    false: Expression | None = None


def _depth(candidate: _Candidate) -> int:
    return candidate.fact.depth


class _Inquiry:
    """The search within one setting. It charges its work to the `supply`."""

    def __init__(self, setting: Setting, supply: Settings, demands: Demands) -> None:
        self.setting, self.supply, self.demands = setting, supply, demands
        self.hypotheses, self.methods = setting.hypotheses, supply.recipe.methods
        self.spoiled = False
        """Whether a hypothesis or the method proved idle, as it likely is for other claims."""

    @property
    def least_depth(self) -> float:
        return self.demands.depth * min(1, 3 - 2 * self.supply.work / self.demands.patience)

    def claims(self) -> list[Fact]:
        """The deepest short consequences that rest on each hypothesis and on the method."""
        demands, longest = self.demands, min(self.supply.recipe.lengths[-1] + 1, MAX_DEGREE)
        grounds = {*range(1, len(self.hypotheses) + 1), *self.methods[-1:]}
        prover, last_short = Prover(self.hypotheses, self.methods, self.setting.lemmas), 0
        found = []
        for fact in prover.consequences(demands.budget):
            if len(fact.lead) <= longest:
                last_short = prover.work
                deep = demands.depth / 12 <= fact.depth <= demands.most_depth
                if deep and fact.grounds >= grounds and is_short(fact.terms):
                    found.append(fact)
            elif prover.work - last_short > 60 + demands.budget // 4:
                break
        self.supply.work += prover.work + 40
        return sorted(found, key=lambda fact: fact.depth)[-4:]

    def shortened(self, fact: Fact) -> Fact:
        """Depth depends on the order of words, so the shorter of two proofs counts."""
        other = self.proof(Expression(fact.terms), self.hypotheses, self.methods, 1)
        return min(fact, other or fact, key=lambda fact: fact.depth)

    def needs_everything(self, fact: Fact) -> bool:
        """Whether the prover fails without the topic's method, and without any one hypothesis."""
        claim, hypotheses = Expression(fact.terms), self.hypotheses
        if fact.depth < 12 and self.is_plain(claim):
            return False
        weaker = [(hypotheses, self.methods[:-1])] if self.methods else []
        weaker += [(fewer, self.methods) for fewer in combinations(hypotheses, len(hypotheses) - 1)]
        self.spoiled = any(self.proof(claim, given, methods, 0) for given, methods in weaker)
        return not self.spoiled

    def named(self, fact: Fact, false: Expression) -> Twins:
        """The letters come last, so that their order does not show which way the prover rewrote."""
        names: dict[str, str] = {}
        for x, sort in self.setting.sorts.items():
            names[x] = self.supply.rng.choice([y for y in sort.letters if y not in names.values()])
        operators = sorted((names[x], M) for x, M in self.setting.operators.items())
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
        self, claim: Expression, given: Sequence[Expression], methods: Sequence[Method], order: int
    ) -> Fact | None:
        lemmas = [claim, *self.setting.lemmas] if "positivity" in methods else []
        prover = Prover(given, methods, lemmas, ORDERS[order])
        fact = prover.prove(claim, self.demands.budget)
        self.supply.work += prover.work
        return fact

    def false_twin(self, claim: Expression) -> Expression | None:
        """Of the anagrams that will do, one that changes letter about as often as its original."""
        rng, words = self.supply.rng, [word for word in claim if len(set(word)) > 1]
        originals = {_anagram(rng, word): word for word in rng.sample(words * 16, bool(words) * 16)}
        self.supply.work += 4 * 16
        for new, old in sorted(originals.items(), key=lambda p: abs(_runs(p[0]) - _runs(p[1]))):
            alike = abs(_runs(new) - _runs(old)) <= self.demands.slack
            if new not in claim and alike and self.look(new) == self.look(old):
                twin = Expression({new if word == old else word: c for word, c in claim.items()})
                self.supply.work += 30
                if twin.at(self.setting.operators) and not self.has_small_counterexample(twin):
                    return twin
        return None

    def look(self, word: str) -> tuple[bool, bool]:
        """Whether a hypothesis plainly applies to the word, from left to right or at all."""
        return (
            any(lead(E) in word for E in self.hypotheses),
            any(part in word for E in self.hypotheses for part in E),
        )

    def has_small_counterexample(self, claim: Expression) -> bool:
        return bool(self.failing(claim) & ~self.failing_a_hypothesis)

    @cached_property
    def failing_a_hypothesis(self) -> int:
        return reduce(or_, map(self.failing, self.hypotheses))

    def failing(self, E: Expression) -> int:
        if not (which := self.supply.ruled_out):
            return 0
        self.supply.work += 100
        return small_models(*self.setting.sorts.values(), which).failing(E)


def _anagram(rng: Rng, word: Word) -> Word:
    """The letters and the stars are shuffled apart."""
    pairs = zip(rng.shuffled(word.upper()), rng.shuffled(word))
    return "".join([letter if model.isupper() else letter.lower() for letter, model in pairs])


def _runs(word: Word) -> int:
    return len(list(groupby(word)))
