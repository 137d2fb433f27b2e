"""Give an example: every example with the listed properties is paid, and every property binds."""

from dataclasses import replace
from functools import reduce
from itertools import combinations, combinations_with_replacement, permutations, product
from operator import and_
from zlib import crc32

import pytest

from ladr_axler import explain, grade, solution
from ladr_axler.exact import Matrix
from ladr_axler.givens.properties import trace
from ladr_axler.givens.terms import Example, operator
from ladr_axler.planting.binding import tightened
from ladr_axler.planting.census import Census, direct_sum
from ladr_axler.planting.draws import Level, Rng
from ladr_axler.planting.examples import TIGHTENED, Planter
from ladr_axler.planting.normal_forms import jordan
from ladr_axler.tasks.codec import encode
from ladr_axler.tasks.split import split_of
from tests.givens.sentences import is_true
from tests.topics.examples import CATALOGUES, TOPICS, in_another_basis, property_of
from tests.topics.support import paid, planted

every_topic = pytest.mark.parametrize("topic", TOPICS.values(), ids=TOPICS)


def parts(answer):
    return (answer,) if isinstance(answer, Matrix) else answer


@every_topic
def test_sympy_finds_every_sentence_of_the_prompt_true_of_the_planted_answer(topic):
    for problem, answer in planted(topic, (1, 5, 10), 1):
        listed = [line[4:-1] for line in problem.question().split("\n") if line[:1] == "("]
        assert len(listed) == problem.depth()
        assert all(is_true(sentence, problem.example(parts(answer))) for sentence in listed)


@every_topic
def test_for_each_property_some_example_has_only_all_the_others(topic):
    for problem, _ in planted(topic, range(1, TIGHTENED)):
        failed = set()
        for miss in problem.one_property_short():
            (sentence,) = [text for text, holds in problem.conditions(miss) if not holds]
            failed.add(sentence)
        assert failed == {p.sentence for p in problem.properties}
    assert sentence in explain(encode(problem), rf"\boxed{{{topic.kind.write(miss)}}}")


@every_topic
def test_at_the_top_no_property_follows_from_three_others(topic):
    ((problem, _),) = planted(topic, (8,), 1)
    census = topic.planter(8).census
    sets = [census.having(p.quantity, p.value) for p in problem.properties]
    rivals = problem.rivals(census)
    for A, B, C, D in permutations(sets, 4):
        assert rivals & A & B & C & ~D


@every_topic
def test_the_same_example_is_paid_in_another_basis(topic):
    for problem, answer in planted(topic, (1, 5, 10), 1):
        example = problem.example(parts(answer))
        if topic.name == "example_inner_product":
            assert paid(problem, (answer[0] / 3, answer[1]))
        else:
            moved = in_another_basis(Rng("basis"), problem.unknowns, example)
            assert paid(problem, problem.answer(moved))


@every_topic
def test_the_split_ignores_the_order_of_the_list(topic):
    for problem, _ in planted(topic, (1, 5, 10), 1):
        other = replace(problem, properties=problem.properties[::-1])
        assert [*other.data()] == [*problem.data()] and split_of(other) == split_of(problem)


@every_topic
def test_a_matrix_of_another_size_is_refused(topic):
    ((problem, answer),) = planted(topic, (6,), 1)
    for k, A in enumerate(parts(answer)):
        wrong = (*parts(answer)[:k], Matrix.block_diagonal(A, A), *parts(answer)[k + 1 :])
        assert not paid(problem, wrong if wrong[1:] else wrong[0])


@pytest.mark.parametrize("name", ["example_pair in 2", "example_bilinear_form in 2"])
def test_a_census_agrees_with_the_matrices_that_it_never_builds(name):
    catalogue = CATALOGUES[name]
    census = Census(catalogue.blocks(0)[-3:] + catalogue.blocks(1)[-4:], 4)
    sums = [census.member(1 << k) for k in range(census.everything.bit_length())]
    assert len({tuple(map(id, summands)) for summands in sums}) == len(sums) == 15 + 6 * 4 + 10
    examples = list(map(direct_sum, sums))
    for quantity in catalogue.vocabulary:
        for p in filter(None, [property_of(quantity, summands) for summands in sums[::8]]):
            having = sum(p.holds(example) << k for k, example in enumerate(examples))
            assert having and having == census.having(quantity, p.value)


def test_a_census_tells_apart_totals_that_differ_by_256():
    traces = 0, 1, 256, -255
    blocks = [Example(1, {"T": Matrix([[a]])}) for a in traces]
    census, q = Census(blocks, 3), trace(operator("T"))
    totals = [q.of(direct_sum(census.member(1 << k))) for k in range(20)]
    for total in range(-800, 800):
        assert census.having(q, total) == sum((t == total) << k for k, t in enumerate(totals))


@pytest.mark.parametrize("catalogue", CATALOGUES.values(), ids=CATALOGUES)
def test_blocks_measured_side_by_side_have_the_values_that_each_has_alone(catalogue):
    for block in catalogue.blocks(len(catalogue.tiers) - 1)[::40]:
        alone = Example(block.n, block.parts)
        assert all(q.of(block) == q.of(alone) for q in catalogue.vocabulary)


def test_tightening_takes_an_offer_just_if_none_then_follows_from_three_others():
    def free(sets):
        return all(
            reduce(and_, three, rivals) & ~sums
            for k, sums in enumerate(sets)
            for three in combinations(sets[:k] + sets[k + 1 :], 3)
        )

    rng, rivals, outcomes = Rng("tightened"), 2**40 - 1, []
    while len(outcomes) < 100:
        *sets, new = [sum(rng.chance(2, 3) << k for k in range(40)) for _ in range(7)]
        if free(sets):
            chosen = tightened([*enumerate(sets)], [(6, new)], rivals, 7, 40)
            outcomes.append(len(chosen) == 7)
            assert outcomes[-1] == free([*sets, new])
    assert 10 < sum(outcomes) < 90


@every_topic
def test_a_solution_does_not_depend_on_which_plans_are_minted(topic, monkeypatch):
    stored = [encode(problem) for problem, _ in planted(topic, (1, 5, 10), 1)]
    before = list(map(solution, stored))
    monkeypatch.setattr(topic, "plans", None)
    monkeypatch.setattr(topic, "planter", None)
    assert list(map(solution, stored)) == before


@every_topic
def test_a_problem_of_a_size_that_no_level_has_is_solved(topic):
    plan = topic.plans[2]._replace(properties=topic.plans[2].properties - 1)
    if topic.name != "example_inner_product":
        plan = plan._replace(n=plan.n + 1)
    assert plan not in topic.plans
    rng = Rng("retired")
    properties, summands = Planter(plan, Level(3)).draw(rng)
    stored = encode(topic.posed(rng, plan, tuple(properties), direct_sum(summands)))
    assert grade(stored, solution(stored)).reward == 1


RELEASED = {
    "example_subspaces in 3": (2, 1408987044),
    "example_subspaces in 4": (3, 1923223951),
    "example_null_spaces_and_ranges in 2": (5, 933708044),
    "example_functionals in 3": (5, 177849663),
    "example_pair in 2": (6, 3301790913),
    "example_inner_product in 3": (4, 866826445),
    "example_adjoint in 1": (5, 4174285226),
    "example_invariant_subspaces in 3": (4, 1566555158),
    "example_commuting_nilpotents in 2": (5, 477334725),
    "example_bilinear_form in 2": (5, 563209538),
}


@pytest.mark.parametrize("name", CATALOGUES)
def test_no_block_that_a_stored_problem_may_need_is_taken_away(name):
    """New blocks go in a new tier, after those counted here."""
    tiers, checksum = RELEASED[name]
    blocks = [block.parts for block in CATALOGUES[name].blocks(tiers - 1)]
    assert crc32(repr(blocks).encode()) == checksum


def test_no_one_basis_suits_the_subspaces_from_level_3():
    for problem, _ in planted(TOPICS["example_subspaces"], (3, 4), 1):
        slots = product((0, 1), repeat=len(problem.unknowns))
        for choice in combinations_with_replacement(slots, problem.n):
            assert not problem.accepts(tuple(map(Matrix.diagonal, zip(*choice))))


def test_from_level_4_no_plain_operator_is_paid():
    for problem, _ in planted(TOPICS["example_adjoint"], range(4, 11), 3):
        n = problem.n
        plain = [jordan(0, [2] * k + [1] * (n - 2 * k)).matrix for k in range(n // 2 + 1)]
        plain += [Matrix.diagonal([1] * k + [-1] * (n - k)) for k in range(n + 1)]
        plain += [jordan(λ, [n]).matrix for λ in (-1, 0, 1)]
        assert not any(map(problem.accepts, plain))


def test_the_inner_product_must_be_one_and_make_the_operator_self_adjoint():
    for problem, (G, T) in planted(TOPICS["example_inner_product"], (1, 5, 10), 1):
        skew = Matrix.outer(*G.rows()[:2]) / 1000
        for wrong in -G, G * 0, G + skew, Matrix.diagonal([1] * (problem.n - 1) + [0]):
            assert problem.unmet((wrong, T)) == "G is symmetric and positive definite"
        assert problem.unmet((G**0, T)) == "$A$ is self-adjoint"
        assert is_true("$A$ is self-adjoint", Example(problem.n, {"A": problem.A, "G": G}))


@pytest.mark.parametrize("topic", [T for T in TOPICS.values() if T.section[0] == "8"])
def test_what_the_request_says_is_tested_too(topic):
    ((problem, answer),) = planted(topic, (6,), 1)
    unmet = set(map(problem.unmet, problem.near_misses(answer)))
    assert {p.sentence for p in topic.premises} <= unmet
