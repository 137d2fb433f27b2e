"""The tree that a box is parsed to. It records what was written, and nothing is yet worked out."""

from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from .tokens import Tokens


class Sort(IntEnum):
    """What a tree looks like. A tuple is a row of numbers in brackets, which may be one of many."""

    NUMBER = 0
    POLYNOMIAL = 1
    TUPLE = 2
    ARRAY = 3


class Letter(NamedTuple):
    name: str
    sort: Sort


class Operation(NamedTuple):
    """The name of a product is the signs between its factors: 2x/3 is "*/"."""

    name: str
    operands: "tuple[Tree, ...]"
    sort: Sort


class Table(NamedTuple):
    """A list or a matrix. If `listed`, it has one row and stands in no matrix environment."""

    rows: "tuple[tuple[Tree, ...], ...]"
    listed: bool
    sort: Sort = Sort.ARRAY


class Remark(NamedTuple):
    """What is said of a value: a multiplicity, which may be that of `each` value so far.

    In "2 and 3, with multiplicities 1 and 2", both counts are said of the 3.
    """

    counts: tuple[int, ...] = ()
    each: bool = False


class Member(NamedTuple):
    """What follows a `relation` in a chain. If it has no value, its tokens are a label."""

    relation: str
    tree: "Tree | None"
    tokens: Tokens


class Chain(NamedTuple):
    members: tuple[Member, ...]
    remark: Remark
    sort: Sort = Sort.ARRAY


# A number written as an integer is an int. Any other is a Fraction, even 6/3.
Tree = int | Fraction | Letter | Operation | Table | Chain


def sort_of(tree: Tree) -> Sort:
    return tree.sort if isinstance(tree, tuple) else Sort.NUMBER


def apply(name: str, *operands: Tree, sort: Sort | None = None) -> Operation:
    return Operation(name, operands, max(map(sort_of, operands)) if sort is None else sort)
