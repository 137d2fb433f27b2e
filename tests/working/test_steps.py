"""A step that is false raises, whichever of its operands is at fault."""

import pkgutil
from collections import defaultdict
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from importlib import import_module
from itertools import islice

import pytest

from ladr_axler import generate, working
from ladr_axler.exact import I, Matrix, Polynomial, Scalar, Subspace, Vector, null_space, span
from ladr_axler.givens.lazy_subspaces import LazySubspace
from ladr_axler.planting.draws import LEVELS, Level, Rng
from ladr_axler.planting.maps import present
from ladr_axler.planting.natural import natural_operator
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.tasks.grading import opened
from ladr_axler.working import rows
from ladr_axler.working.maps import matrix_of
from ladr_axler.working.steps import RELATIONS, Equation, Remark, Step, Work, WorkingError
from ladr_axler.working.terms import Compound, Name, Value

for module in pkgutil.walk_packages(working.__path__, f"{working.__name__}."):
    import_module(module.name)

LAYOUT = {"bar", "brief", "variable"}
"""Fields that say how a step is written, and claim nothing."""


def kinds(base=Step):
    return [kind for direct in base.__subclasses__() for kind in (direct, *kinds(direct))]


@pytest.fixture(scope="module")
def harvest():
    """Of each kind, some steps spread over the solutions of all topics."""
    found = defaultdict(list)
    for name in all_topics():
        for level in 1, 3, 6:
            (task,) = generate(0, topics=name, levels=str(level), count=1, split="train")
            opened(task.problem).work(w := Work())
            for step in w.steps:
                # An equation of one member only shows a value.
                if not isinstance(step, Equation) or step.members[1:]:
                    found[type(step)].append(step)
    return {kind: steps[:: len(steps) // 60 + 1] for kind, steps in found.items()}


def corruptions(x):
    """Other values of the same type, each of which differs in one place, or is 0."""
    match x:
        case str():
            yield from RELATIONS if x in RELATIONS else [x + " Also $1 = 2$."]
        case Matrix():
            yield from (Matrix.unflatten(v, x.width) for v in corruptions(x.flatten()))
        case Vector():
            yield from (x + Vector.unit(len(x), k) for k in range(len(x)))
            yield 0 * x
        case Polynomial():
            yield from (x + 1, 0 * x)
        case Subspace():
            yield from (span(basis, x.n) for basis in corruptions(x.basis))
            yield x.annihilator()
        case LazySubspace():
            wholes = LazySubspace(x.n, []), LazySubspace(x.n, [], equations=True)
            yield from (*wholes, x.annihilator())
        case Compound():
            yield from (replace(x, operands=operands) for operands in corruptions(x.operands))
            yield from (Value(y, repr) for y in corruptions(x.value))
        case Name() | Value():
            yield from (replace(x, content=content) for content in corruptions(x.content))
        case tuple():
            for k in range(len(x)):
                yield from corruptions_at(x, k)
        case _ if isinstance(x, Scalar):
            yield from (x + 1, x - 1, 0)
        case _ if is_dataclass(x):
            for name in (field.name for field in fields(x)):
                yield from (replace(x, **{name: y}) for y in corruptions(getattr(x, name)))


def corruptions_at(items, k):
    make = getattr(items, "_make", tuple)
    return (make([*items[:k], x, *items[k + 1 :]]) for x in corruptions(items[k]))


def operands(step):
    """Each field, or each item of one, with the field's values when that is corrupted."""
    for name in (field.name for field in fields(step) if field.name not in LAYOUT):
        x = getattr(step, name)
        if isinstance(x, tuple) and name != "then":
            yield from ((name, corruptions_at(x, k)) for k in range(len(x)))
        elif x is not None and (not isinstance(x, str) or isinstance(step, Remark)):
            yield name, corruptions(x)


def is_refused(step):
    """A corruption that leaves no step at all, such as a row that is not there, does not count."""
    w = Work()
    with suppress(ArithmeticError, LookupError, ValueError):
        try:
            w.add(step)
        except WorkingError:
            return not w.steps
    return False


@pytest.mark.parametrize("kind", kinds(), ids=lambda kind: kind.__name__)
def test_every_operand_of_every_kind_of_step_is_checked(kind, harvest):
    assert kind in harvest, "no solution in the sample has such a step"
    tried = 0
    for step in harvest[kind]:
        assert not is_refused(step)
        for name, wrong in operands(step):
            # Not each corruption makes it false: a matrix may keep its pivots, say.
            assert any(is_refused(replace(step, **{name: x})) for x in wrong), (name, step.write())
            tried += 1
    assert tried


def test_an_equation_is_refused_whenever_a_number_in_it_changes_a_member(harvest):
    changed = 0
    for step in harvest[Equation]:
        for k, member in enumerate(step.members):
            for members in islice(corruptions_at(step.members, k), 30):
                with suppress(ArithmeticError):
                    if members[k].value != member.value:
                        assert is_refused(replace(step, members=members)), step.write()
                        changed += 1
    assert changed > 500


def test_free_variables_are_read_only_from_a_reduced_matrix():
    basis = (Vector([-1, -1, 1]),)
    assert not is_refused(rows.FreeVariables(Matrix([[1, 0, 1], [0, 1, 1]]), basis))
    assert is_refused(rows.FreeVariables(Matrix([[1, 1, 2], [0, 1, 1]]), basis))


@pytest.mark.parametrize("n", range(2, 11))
@pytest.mark.parametrize("scalar", [1, I], ids=["real", "complex"])
def test_row_reduction_agrees_with_the_kernels(n, scalar):
    rng, w = Rng(f"rows {n}"), Work()
    A = rng.matrix(n, n, 9) + rng.matrix(n, n, 2) * scalar / 2
    B = rng.matrix(n, n - 1, 3) @ Matrix(A.rows()[1:])
    assert rows.determinant(w, A) == A.determinant() and rows.determinant(w, B) == 0
    assert rows.inverse(w, A) == A.inverse() and rows.rank(w, B) == B.rank()
    assert span(rows.null_basis(w, B)) == null_space(B)
    assert B @ rows.solve(w, B, b := B @ rng.vector(n, 5)) == b


@pytest.mark.parametrize("level", list(map(Level, LEVELS)))
def test_each_way_of_giving_a_map_derives_its_matrix(level):
    rng, n = Rng(f"maps {level}"), level.dimension
    for _ in range(10):
        natural = natural_operator(rng, level, n)
        for T in present(rng, level, rng.matrix(n + 1, n, 9)), *([natural.T] if natural else []):
            assert matrix_of(Work(), T).value == T.matrix


def test_a_product_is_spelled_out():
    w = Work()
    w.compute(Name("A", Matrix([[1, -2]])) * Name("v", Vector([3, 4])))
    assert r"1 \cdot 3 + (-2) \cdot 4" in w.write() and "3 + (-8)" in w.write()


def test_words_hold_no_equation_and_a_name_has_one_value():
    w = Work()
    with pytest.raises(WorkingError):
        w.say("Clearly $1 = 2$.")
    w.let("a", 1)
    with pytest.raises(WorkingError):
        w.let("a", 2)
