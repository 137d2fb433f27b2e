"""What the topics of proof share: a statement, to be proved or refuted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar, Self

from ..answers import MATRIX, proofs
from ..answers.equations import write_equation
from ..answers.proofs import PROOF, Argument
from ..exact import Matrix
from ..exact.words import IDENTITY, Expression
from ..givens.given import Datum
from ..givens.known_operators import listed
from ..givens.statements import canonical_number, instructions, suppose
from ..planting.draws import Level, Rng
from ..planting.hypotheses import Recipe
from ..planting.search import argument_for
from ..planting.statements import twins
from ..planting.write_up import at_a_stroke
from ..theory.conditions import Conditions
from ..theory.proofs import Counterexample, Line, Proof, Rule, Statement
from ..working.counterexamples import verify
from ..working.steps import Work
from .base import Sieved, Witness, mistake

_PLANS: dict[Rule, str] = {
    "inverse": "two factors change places, as in finite dimension a one-sided inverse is "
    "two-sided.",
    "trace": "let $D$ be the difference of the two sides. The cited terms show that $D^*D$ has "
    "trace $0$, which forces $D$ to be $0$.",
}


class ProveOrRefute(Sieved[Argument], Witness[Argument]):
    """No label is stored: no statement has both a valid proof and a valid counterexample."""

    kind, reasoning = PROOF, True
    rules: ClassVar[tuple[Rule, ...]] = ()
    """Those that the prompt states, beside algebra. The checker knows them all."""

    hypotheses: tuple[str, ...]
    claim: str

    @classmethod
    def recipe(cls, rng: Rng, level: Level) -> Recipe:
        raise NotImplementedError

    @classmethod
    def plant_if(
        cls, wanted: Callable[[Self], bool], rng: Rng, level: Level
    ) -> tuple[Self, Argument]:
        recipe = cls.recipe(rng, level)
        found = twins(rng, level, recipe, lambda given: wanted(cls.stating(given, IDENTITY)))
        claim, argument = found.true if rng.chance(4, 7) else found.false
        return cls.stating(found.hypotheses, claim), argument

    @classmethod
    def stating(cls, hypotheses: Sequence[Expression], claim: Expression) -> Self:
        return cls(tuple(map(write_equation, hypotheses)), write_equation(claim))

    @cached_property
    def statement(self) -> Statement:
        return proofs.read_statement(self.hypotheses, self.claim)

    def data(self) -> Iterable[Datum]:
        return [canonical_number(self.hypotheses)]

    def question(self) -> str:
        letters = self.statement.letters
        ask = self.worded(
            f"Prove the claim that ${self.claim}$, or give a counterexample.",
            f"The claim is that ${self.claim}$. Prove it, or give a counterexample.",
            f"Does it follow that ${self.claim}$? Give a proof of this claim, or a counterexample.",
        )
        given = suppose(self.hypotheses, letters, adjoints="trace" in self.rules)
        return f"{given}\n{ask}\n{instructions(letters, self.rules)}"

    def work(self, w: Work) -> Argument:
        """The lines of a proof stand in the box, where the checker verifies them."""
        found = argument_for(self.statement, self.recipe(Rng(self.name), Level(1)).methods)
        if isinstance(found, Counterexample):
            w.say(
                "Rewriting by the hypotheses does not lead to the claim, so look for a "
                "counterexample among small matrices with few nonzero entries. Take"
            )
            verify(w, self.statement, found.operators)
            return found
        lines = [row for row in found.rows if isinstance(row, Line)]
        w.say(
            "The claim is true. Read each equation as a way to shorten a product. Where two of "
            "them apply to one product, comparing the results gives a new equation. Go on until "
            "the two sides of the claim can be rewritten into each other. Each line below cites "
            "the multiples of earlier equations that it combines."
        )
        for rule, plan in _PLANS.items():
            if numbers := [f"({line.number})" for line in lines if line.rule == rule]:
                w.say(f"For {listed(numbers)}, {plan}")
        return found

    def conditions(self, argument: Argument) -> Conditions:
        yield "the proof or the counterexample is valid", not self.fault(argument)

    def fault(self, argument: Argument) -> str | None:
        return proofs.fault(self.statement, argument)

    def near_misses(self, argument: Argument) -> Iterator[Argument]:
        if isinstance(argument, Counterexample):
            x, M = next(iter(argument.operators.items()))
            yield from (Counterexample(argument.operators | {x: A}) for A in MATRIX.near_misses(M))
        else:
            *earlier, last = argument.rows
            assert isinstance(last, Line)
            yield Proof((*earlier, last._replace(terms=last.terms[:-1])))
            yield Proof((*earlier, last._replace(right=last.right + IDENTITY)))
            yield from [Proof(tuple(earlier)), Proof(argument.rows[1:])] if earlier else []
        yield from super().near_misses(argument)

    @mistake
    def cites_each_hypothesis(self) -> Proof:
        return at_a_stroke(self.statement, "algebra", [("", "")])

    @mistake
    def offers_any_matrices_that_do_not_commute(self) -> Counterexample:
        units = [Matrix.over(M) for M in ([(0, 1), (0, 0)], [(0, 0), (1, 0)])]
        return Counterexample(dict(zip(self.statement.letters, units)))
