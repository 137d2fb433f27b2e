"""What is promised of every statement that is minted."""

from functools import cache
from itertools import combinations, product

import pytest

from ladr_axler import generate
from ladr_axler.answers.equations import read_equation
from ladr_axler.answers.proofs import PROOF
from ladr_axler.exact import Matrix
from ladr_axler.planting.draws import Level, Rng
from ladr_axler.planting.operators import IDEMPOTENT, ORTHOGONAL_PROJECTION, SPARSE
from ladr_axler.planting.search import argument_for, proof_of
from ladr_axler.planting.small_models import small_models
from ladr_axler.tasks.catalogue import topic_named
from ladr_axler.tasks.codec import decode
from ladr_axler.tasks.split import split_of
from ladr_axler.theory.proofs import Counterexample, Proof, Statement, flaw
from tests.proofs.test_soundness import TOPICS, planted

SMALL = [Matrix([row[:2], row[2:]]) for row in product((-1, 0, 1), repeat=4)]


@cache
def minted(topic, level, count):
    tasks = generate(4, topics=topic.name, levels=level, count=count, split="train")
    return [(decode(task.problem), PROOF.read(task.answer)) for task in tasks]


def test_twins_share_hypotheses_that_hold_for_operators_that_do_not_commute():
    for hypotheses, (true, proof), (false, model) in planted():
        A, B = model.operators.values()
        assert A @ B != B @ A and not any(E.at(model.operators) for E in (*hypotheses, true))
        assert not flaw(Statement(hypotheses, true), proof)
        assert sorted(map(sorted, map(str.upper, true))) == sorted(
            map(sorted, map(str.upper, false))
        )


@pytest.mark.parametrize("topic", TOPICS)
def test_a_proof_uses_each_hypothesis_and_the_topic_s_rule_and_can_be_found_again(topic):
    methods = topic.recipe(Rng(""), Level(2)).methods
    proved = [(p, proof) for p, proof in minted(topic, 2, 6) if isinstance(proof, Proof)]
    assert proved
    for problem, proof in proved:
        (hypotheses, claim), cited = (
            problem.statement,
            {t.number for r in proof.rows for t in r.terms},
        )
        assert cited >= set(range(1, len(hypotheses) + 1))
        assert (
            {*topic.rules[-1:]} <= {line.rule for line in proof.rows} <= {"algebra", *topic.rules}
        )
        assert problem.accepts(argument_for(problem.statement, methods))
        for fewer in combinations(hypotheses, len(hypotheses) - 1):
            assert not proof_of(Statement(fewer, claim), methods, 100)


@pytest.mark.parametrize("topic", TOPICS)
def test_no_small_matrices_refute_a_false_claim_of_level_6(topic):
    problem = next(p for p, answer in minted(topic, 6, 5) if isinstance(answer, Counterexample))
    (hypotheses, claim), letters = problem.statement, problem.statement.letters
    scalars = [Matrix([[c]]) for c in range(-3, 4)]
    for pair in [*product(scalars, repeat=2), *product(SMALL, repeat=2)]:
        operators = dict(zip(letters, pair))
        assert any(E.at(operators) for E in hypotheses) or not claim.at(operators)


@pytest.mark.parametrize("sorts", [(IDEMPOTENT, SPARSE), (ORTHOGONAL_PROJECTION, SPARSE)])
def test_the_lanes_count_what_plain_arithmetic_counts(sorts):
    halves = [Matrix([[1, c], [c, 1]]) / 2 for c in (1, -1) if sorts[0] is ORTHOGONAL_PROJECTION]
    Xs = [X for X in SMALL + halves if not any(E.at({"X": X}) for E in sorts[0].hypotheses("X"))]
    changes = [P for P in SMALL if P @ P.transpose() == Matrix.identity(2)]
    Xs = [X for X in Xs if all(X.numerators <= (P @ X @ P.transpose()).numerators for P in changes)]
    for text in "XY^*X = X", "3Y^7X = 2XY - I", "2XYX = Y^*Y":
        E = read_equation(text)
        expected = sum(bool(E.at({"X": X, "Y": Y})) for X in Xs for Y in SMALL)
        assert (
            small_models(*[sort.equations for sort in sorts], "all").failing(E).bit_count()
            == expected
        )


def test_the_split_is_decided_by_the_hypotheses_up_to_order_letters_and_factors():
    words, algebra = topic_named("proof_words"), topic_named("proof_algebra")
    sides = []
    for k in range(2, 26):
        one = words((f"S^{{{k}}}T = TS", "T^*S = 2I"), "S = T")
        other = algebra(("4I = 2A^*R", f"AR = R^{{{k}}}A"), "A^2 = 0")
        assert split_of(one) == split_of(other)
        sides.append(split_of(one))
    # No statement ever changes sides.
    assert [k for k, side in enumerate(sides, 2) if side == "eval"] == [4, 22]
