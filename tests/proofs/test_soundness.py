"""Whenever the checker accepts a line, it holds for matrices that satisfy the hypotheses."""

from collections import Counter
from functools import cache
from random import Random

from ladr_axler.exact.words import IDENTITY, Expression
from ladr_axler.planting.draws import Level, Rng
from ladr_axler.planting.statements import twins
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.theory.proofs import Abbreviation, Line, Proof, Statement, Term, flaw

TOPICS = [T for name, T in all_topics().items() if name.startswith("proof_")]


@cache
def planted():
    """Twins, whose counterexample is a model of the hypotheses."""
    draws = [(T, Rng(f"{T.name}/{k}"), Level(k)) for T in TOPICS for k in (1, 2, 4, 5)]
    return [twins(rng, level, T.recipe(rng, level), lambda _: True) for T, rng, level in draws]


def expression(rng, letters, terms=2):
    symbols = letters + letters.lower() * (rng.random() < 0.3)
    words = ["".join(rng.choices(symbols, k=rng.randint(0, 2))) for _ in range(terms)]
    return Expression.sum((word, rng.choice([1, -1, 2])) for word in words)


def mutated(rng, line, letters):
    """A line that may or may not still be valid."""
    small, (k, term) = expression(rng, letters, 1), rng.choice(list(enumerate(line.terms)))
    factors = [piece for factor in line.factors for piece in factor.letter_by_letter()]
    changed = rng.choice(
        [
            term._replace(a=term.a * small),
            term._replace(a=term.b, b=term.a),
            term._replace(starred=not term.starred),
            term._replace(number=rng.randint(1, line.number + 1)),
        ]
    )
    return rng.choice(
        [
            line._replace(terms=(*line.terms[:k], changed, *line.terms[k + 1 :])),
            line._replace(rule=rng.choice(["algebra", "inverse", "trace"])),
            line._replace(factors=tuple(rng.sample(factors, len(factors)))),
            line._replace(factors=tuple(factors[1:] + factors[:1]), rule="inverse"),
            line._replace(factors=tuple(f.adjoint() for f in factors)),
            line._replace(right=line.right + small),
            line._replace(right=line.right.adjoint()),
            line._replace(rule="trace", squares=(small, expression(rng, letters))),
            line._replace(factors=(small,), right=Expression(), rule="trace", squares=line.factors),
        ]
    )


def difference(line):
    left = IDENTITY
    for factor in line.factors:
        left *= factor
    return left - line.right


def test_a_mutated_proof_proves_only_what_is_true():
    rng, outcomes = Random(1), Counter()
    for _ in range(1500):
        hypotheses, (_, proof), (_, model) = rng.choice(planted())
        *earlier, line = proof.rows[: rng.randint(1, len(proof.rows))]
        line = mutated(rng, line, "".join(model.operators))
        accepted = not flaw(Statement(hypotheses, difference(line)), Proof((*earlier, line)))
        holds = not difference(line).at(model.operators)
        assert holds or not accepted
        outcomes[line.rule, accepted, holds] += 1
    for rule in "algebra", "inverse", "trace":
        assert outcomes[rule, True, True] > 10 and outcomes[rule, False, False] > 10


def test_a_random_line_proves_only_what_is_true():
    """The hypothesis is what the rule would need of the line, give or take a slip."""
    rng, accepted, cite = Random(2), Counter(), (Term(IDENTITY, 1, False, IDENTITY),)
    draws = Rng("operators")
    for _ in range(4000):
        S, T = (draws.matrix(2, 2, 1) for _ in range(2))
        others = [T, S.transpose(), S.inverse() if S.is_invertible() else S @ T]
        operators = {"S": S, "T": rng.choice(others)}
        A, B = (rng.choice([Expression({x: 1}), expression(rng, "ST")]) for x in "ST")
        c = Expression.sum([("", rng.randint(-1, 1))])
        AA, BB = A.adjoint() * A, B.adjoint() * B
        given = rng.choice([A * B - c, AA, A * A, AA + BB, AA - BB, A * A.adjoint(), A * B])
        if given.at(operators):
            continue
        for line in (
            Line(2, (B, A), c, "algebra", cite),
            Line(2, (B, A), c, "inverse", cite),
            Line(2, (A,), Expression(), "trace", cite),
            Line(2, (A,), Expression(), "trace", cite, (B,)),
        ):
            if not flaw(Statement((given,), difference(line)), Proof((line,))):
                assert not difference(line).at(operators)
                accepted[line.rule] += bool(difference(line))
    assert accepted["inverse"] > 10 and accepted["trace"] > 10


def test_no_false_twin_is_proved_by_its_true_twin_s_proof_or_by_renaming_an_operator():
    for hypotheses, (_, proof), (false, model) in planted():
        statement, (*earlier, last) = Statement(hypotheses, false), proof.rows
        restated = last._replace(factors=(false,), right=Expression())
        erased = [Abbreviation(x, IDENTITY) for x in model.operators]
        assert not flaw(statement, model)
        for rows in proof.rows, (*earlier, restated), (*erased, restated):
            assert flaw(statement, Proof(rows))
