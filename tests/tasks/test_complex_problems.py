"""Complex numbers in the stored form and in the split."""

import json
from dataclasses import replace

from ladr_axler import generate
from ladr_axler.exact import I, Matrix, Polynomial, Vector
from ladr_axler.givens.spaces import complexified
from ladr_axler.tasks.codec import decode, encode
from ladr_axler.tasks.split import sieve, split_of

(TASK,) = generate(topics="polynomial_zeros", levels=1, count=1)
VALUES = (I, (1 - 3 * I) / 2, Vector([1, I]) / 2, Matrix([[2 - I, 0]]), Polynomial([-I, 1 + I / 3]))


def holding(value):
    return replace(decode(TASK.problem), p=value)


def test_complex_values_are_stored_and_restored():
    for value in VALUES:
        assert decode(encode(holding(value))).p == value


def test_they_stand_under_a_tag_that_the_first_release_refuses():
    for value in VALUES:
        assert list(json.loads(encode(holding(value)))["data"]["p"]) == ["Complex"]


def test_a_field_is_stored_only_if_it_is_complex_and_moves_no_problem():
    for task in generate(topics="adjoint", levels=3, count=10):
        real = decode(task.problem)
        stored = encode(complexified(real))
        assert "field" not in task.problem and '"field":"C"' in stored
        assert decode(stored) == complexified(real) != real
        assert decode(stored).fingerprint == real.fingerprint


def test_their_fingerprint_is_frozen():
    assert holding(VALUES).fingerprint.hex() == "e3ac7822d21960d1"


def test_complex_twins_are_minted_for_one_side_only():
    sides = set()
    for k in range(1, 25):
        p = Polynomial([k + I, 2, 3 * I])
        twins = [holding(q * c) for q in (p, p.conjugate()) for c in (1, -1, I, 2, 1 + I, 2 - I)]
        minted = {split_of(twin) for twin in twins if sieve(split_of(twin))(twin)}
        assert len(minted) <= 1
        sides |= minted
    assert sides == {"train", "eval"}
