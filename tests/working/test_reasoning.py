"""The searches that solutions rest on cover all that is posed."""

from functools import reduce

import pytest

from ladr_axler.answers.proofs import read_statement
from ladr_axler.givens import constructions as made
from ladr_axler.givens.chains import by_theorem
from ladr_axler.planting.draws import LEVELS, Level, Rng
from ladr_axler.planting.refutation import candidates
from ladr_axler.planting.search import argument_for
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.theory.jordan_types import dimension
from ladr_axler.theory.proofs import Counterexample, Proof, flaw
from ladr_axler.topics.proving import ProveOrRefute
from ladr_axler.working.steps import Work
from ladr_axler.working.undoing import undone


def test_every_operator_of_a_statement_is_a_candidate_for_a_counterexample():
    rng = Rng("sorts")
    recipes = [
        topic.recipe(rng, Level(level))
        for topic in all_topics().values()
        if issubclass(topic, ProveOrRefute)
        for level in [*LEVELS] * 6
    ]
    drawn = {(s, n): None for r in recipes for pair in r.sorts for s in pair for n in r.dimensions}
    for sort, n in drawn:
        pool = set(candidates(n))
        assert all(sum((2 * sort.draw(rng, n)).numerators, ()) in pool for _ in range(100))


@pytest.mark.parametrize(
    ("hypotheses", "claim", "kind"),
    [
        (["S^2 = I", "T^2 = I"], "ST = TS", Counterexample),
        (["S^2 = I", "T^2 = I", "STST = I"], "ST = TS", Proof),
        # This needs the lemma TR* = −TR.
        (["T^* = T", "R^*TR = 0", "R^*T^2 = -RT^2"], "RTR = 0", Proof),
        # This needs R²S = R², and R² is 0 in most small models.
        (
            [
                "S^*S = I",
                "R^*R^2S = R^*R^2",
                "(S^*)^3R = -S^3R",
                "S^*R^*SS^* + RS^*RS^* = (R^*)^2S",
            ],
            "S^*R^*R^2 = -R^2",
            Proof,
        ),
    ],
)
def test_a_statement_is_settled_from_the_statement_alone(hypotheses, claim, kind):
    statement = read_statement(hypotheses, claim)
    found = argument_for(statement, ("adjoint", "positivity") * ("*" in hypotheses[0]))
    assert isinstance(found, kind) and not flaw(statement, found)


def test_blocks_that_leave_no_trace_are_found_from_the_dimension():
    N, steps = (
        {(0, 9): 2, (0, 5): 1, (0, 2): 3},
        (made.Part("range", False, 0, 3), made.Twist("forms")),
    )
    result = reduce(by_theorem, steps, N)
    found = undone(Work(), dimension(N), steps, result)
    assert dimension(found) == dimension(N) and reduce(by_theorem, steps, found) == result
