"""From a tree to its value. The members of a chain must agree, and one must be finished."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any, cast

from ..exact import I, Multiset, Polynomial, Scalar, Vector
from . import labels, limits
from .arithmetic import Arithmetic
from .functions import OF_NUMBERS
from .letters import IMAGINARY
from .tokens import Tokens
from .tree import Chain, Letter, Member, Node, Operation, Table, Tree
from .values import (
    ARRAYS,
    LISTS,
    POLYNOMIALS,
    Form,
    Value,
    Work,
    array,
    as_number,
    as_polynomial,
    entries,
    single,
)
from .verdict import NoValue, Refusal

_PLACES = 20
_UNCHECKED = "It equates a value with a number that is irrational, or is not checked."


def evaluate(tree: Tree, variable: str, arithmetic: Arithmetic, depth: int = 0) -> Value:
    if not isinstance(tree, Node):
        return Value(tree)
    if isinstance(tree, Letter):
        return Value(1, "term", 1) if tree.name == variable else Value(I, units=("i",))
    # One pair of brackets may hold a few levels of the tree.
    if depth > 4 * limits.NESTING:
        raise limits.past(limits.NESTING, "nesting")
    if isinstance(tree, Operation):
        operands = []
        for operand in tree.operands:
            operands.append(evaluate(operand, variable, arithmetic, depth + 1))
        return _operate(tree.name, operands, arithmetic)
    if isinstance(tree, Table):
        return _table(tree, variable, arithmetic, depth + 1)
    return _chain(tree, variable, arithmetic, depth + 1)


def _operate(name: str, operands: list[Value], arithmetic: Arithmetic) -> Value:
    arithmetic.spend(limits.OPERATION * (len(operands) - 1 or 1))
    work = 0
    for operand in operands:
        work |= operand.work
        if operand.labels and name != "span":
            raise NoValue
        if operand.form == "±":
            choices = product(*map(_choices, operands))
            return _either([_operate(name, [*choice], arithmetic) for choice in choices])
    if name == "±":
        value = _either([operands[0], replace(arithmetic.negative(operands[0]), work=work)])
    elif name[0] in "*/":
        value = operands[0]
        for sign, factor in zip(name, operands[1:]):
            value = (arithmetic.product if sign == "*" else arithmetic.quotient)(value, factor)
            work |= value.work
    elif name in OF_NUMBERS:
        value = arithmetic.function(name, *operands)
    else:
        value = getattr(arithmetic, name)(*operands)
    value.work |= work
    return value


def _either(values: list[Value]) -> Value:
    choices = tuple([choice for value in values for choice in _choices(value)])
    return Value(choices, "±", work=max([choice.work for choice in choices]))


def _choices(value: Value) -> tuple[Value, ...]:
    return value.x if value.form == "±" else (value,)


def _table(table: Table, variable: str, arithmetic: Arithmetic, depth: int) -> Value:
    form: Form = "tuple" if table.listed else "array"
    if {type(item) for row in table.rows for item in row} <= {int, Fraction}:
        return array(cast(Any, table.rows), form)
    rows = [[evaluate(item, variable, arithmetic, depth) for item in row] for row in table.rows]
    items, work, numbers = tuple([item for row in rows for item in row]), 0, True
    for item in items:
        work |= item.work
        numbers &= item.form == "number" and item.is_bare
    if numbers:
        return array([[item.x for item in row] for row in rows], form, work)
    limits.within(len(items), limits.LENGTH, "length")
    return Value(items, "list", work=work)


def _chain(chain: Chain, variable: str, arithmetic: Arithmetic, depth: int) -> Value:
    names: list[Tokens] = []
    values: list[Value] = []
    choice = False
    for member in chain.members:
        relation, tree, tokens = member.relation, member.tree, member.tokens
        if relation == "∴":
            names, values = [], []
        if relation == "or" and not values:
            raise NoValue
        choice |= relation == "or"
        try:
            if tree is None or (member is chain.members[0] and _is_index(*chain.members)):
                raise NoValue
            value = evaluate(tree, variable, arithmetic, depth)
        except NoValue:
            dangling = member is chain.members[-1] and not (values and relation == "=")
            if dangling or relation == "or" or not labels.is_label(tokens, variable):
                raise
            if (values or tokens[1:]) and labels.is_a_number(tokens, variable):
                raise Refusal("hedged", _UNCHECKED) from None
            names.append(tokens)
            continue
        if values:
            arithmetic.spend(limits.OPERATION * value.size)
            # Beside a polynomial a tuple gives its coordinates, in a basis that is not known here.
            first = next((v for v in values if v.work < Work.ROUNDING and not choice), None)
            if first and first.form in POLYNOMIALS and value.is_tuple:
                continue
            if first and first.is_tuple and value.form in POLYNOMIALS:
                values = []
        values.append(replace(value, work=Work.ROUNDING) if relation == "≈" else value)
    value = values[0] if len(values) == 1 else _agreed(values)
    if value.form == "number" and any(map(labels.is_a_constant, names)):
        raise Refusal("hedged", _UNCHECKED)
    value.labels, value.remark = (*names, *value.labels), chain.remark
    return value


def _is_index(first: Member, *others: Member) -> bool:
    """Whether the chain opens with a name, as "i = 3" and "(i, j) = (1, 2)" do."""
    if first.tokens[0].type not in ("letter", "(") or first.tokens[5:]:
        return False
    letters = [token.value for token in first.tokens if token.type not in ("(", ",", ")")]
    if not others or letters not in (["i"], ["j"], ["i", "j"]):
        return False
    return not any(t.value in (*IMAGINARY, "sqrt") for member in others for t in member.tokens)


def _parts(value: Value) -> Vector | None:
    return Vector([value.x.real, value.x.imag]) if value.form == "number" else None


def _agreed(values: list[Value]) -> Value:
    """The finished one among the values of a chain, or else the nearest to that."""
    # A complex number may be given beside its real and imaginary parts.
    pairs = [v.x for v in values if v.is_tuple]
    values = [v for v in values if "i" not in v.units or _parts(v) not in pairs]
    if not values:
        raise NoValue
    if not values[1:]:
        return values[0]
    exact = [value for value in values if value.work < Work.ROUNDING]
    if exact:
        first = _meaning(exact[0])
        for value in values:
            if value is exact[0]:
                continue
            other = _meaning(value)
            if not (_rounds(other, first) if value.work == Work.ROUNDING else other == first):
                raise Refusal("hedged", "The values that it equates, or offers, differ.")
    finished = [value for value in exact if not value.work]
    # A zero matrix may be said to equal 0, but only the matrix has a shape.
    shaped = [value for value in finished if value.form in ARRAYS + LISTS]
    return (shaped or finished[-1:] or exact or values)[0]


def _meaning(value: Value) -> object:
    """What two members of a chain must share. A row and a column mean the same vector."""
    if value.form in POLYNOMIALS:
        p = as_polynomial(value)
        return p if p.degree > 0 else p.coefficient(0)
    if value.form == "±":
        return Multiset(map(as_number, value.x))
    if value.form in LISTS:
        return [_meaning(single(item)) for item in value.x]
    if value.form == "number" or value.size == 1 or not value.x:
        return value.x if value.form == "number" else value.x[0]
    x, n = list(entries(value.x)), value.n
    return x if value.is_line else [x[k : k + n] for k in range(0, len(x), n)]


def _rounds(rough: object, exact: object) -> bool:
    """Whether `rough` is `exact` rounded or cut off. This can only withhold a reward."""
    if isinstance(rough, list | Multiset) and isinstance(exact, list | Multiset):
        return len(rough) == len(exact) and all(map(_rounds, rough, exact))
    if isinstance(rough, Polynomial) and isinstance(exact, Polynomial):
        return _rounds(list(rough.coefficients), list(exact.coefficients))
    if not isinstance(rough, Scalar) or not isinstance(exact, Scalar):
        return False
    if rough.imag or exact.imag:
        return _rounds([rough.real, rough.imag], [exact.real, exact.imag])
    error = abs(Fraction(rough - exact))
    if rough.denominator == 1:
        digits = str(abs(rough.numerator))
        unit = 10 ** (len(digits) - len(digits.rstrip("0")))
        return bool(error < 1 or (error < unit and 10 * error < abs(rough.numerator)))
    places = next((k for k in range(1, _PLACES) if 10**k % rough.denominator == 0), _PLACES)
    return bool(error * 10**places < 1)
