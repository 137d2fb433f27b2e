"""The catalogue and its suites."""

import json
from collections import Counter
from dataclasses import astuple
from hashlib import sha256

from ladr_axler import catalogue, generate
from ladr_axler.givens.given import Given
from ladr_axler.givens.inner_products import InnerProduct
from ladr_axler.givens.spaces import MatrixSpace, PolynomialSpace
from ladr_axler.planting.draws import LEVELS
from ladr_axler.tasks.blind_rates import blind_rate
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.tasks.codec import decode
from ladr_axler.tasks.sections import SECTIONS

CORE = list(generate())


def test_the_core_suite_is_pinned():
    digest = sha256(json.dumps([astuple(task) for task in CORE]).encode()).hexdigest()
    assert digest == "879a1235d9d10a829accfd7c1b66116b282c750a9bb903858b35c5f962a3ab61"


def test_the_core_suite_has_its_size_and_spread():
    counts = Counter(task.topic for task in CORE)
    assert (len(CORE), len(counts)) == (186, 25)
    assert [topic for topic, _ in counts.most_common(2)] == ["minimal_polynomial", "eigenvalues"]
    assert {task.level for task in CORE} == {2, 3, 4, 5}


def is_abstract(item):
    """Set in a space of polynomials or matrices, or under an inner product that is not the dot."""
    if isinstance(item, PolynomialSpace | MatrixSpace):
        return True
    if isinstance(item, InnerProduct) and not item.is_standard:
        return True
    parts = item.shown().values() if isinstance(item, Given) else item
    return isinstance(item, Given | tuple) and any(map(is_abstract, parts))


def test_book_has_each_topic_at_each_level_and_much_is_set_outside_the_dot_product():
    book = list(generate(suite="book", split="train"))
    cells = [(task.topic, task.level) for task in book]
    assert sorted(cells) == sorted((t.name, level) for t in catalogue() for level in LEVELS)
    for suite in CORE, book:
        assert 3 * sum(is_abstract(decode(task.problem)) for task in suite) >= len(suite)


def test_the_strict_suite_covers_every_section():
    strict = list(generate(suite="strict", split="train", scale=0.1))
    assert {task.section for task in strict} == set(SECTIONS) and len(SECTIONS) == 35
    assert "bool" not in {task.kind for task in strict}


def test_the_catalogue_is_rich_in_witnesses_and_theorems():
    topics = all_topics().values()
    assert len(topics) >= 80
    assert sum(topic.witness for topic in topics) >= 30
    assert sum(topic.theorem is not None for topic in topics) >= 15


def test_each_guessable_topic_has_a_strict_counterpart():
    for topic in all_topics().values():
        assert not topic.guessable() or not all_topics()[topic.counterpart].guessable()


def test_every_topic_has_recorded_blind_rates():
    assert all(blind_rate(t.name, level) is not None for t in catalogue() for level in LEVELS)
