"""The tree that a box is parsed to. It records what was written, and nothing is yet worked out."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from .tokens import Tokens

# What a tree looks like. A tuple is a row of numbers in brackets, which may be one of many.
Sort = int
NUMBER, POLYNOMIAL, TUPLE, ARRAY = range(4)


@dataclass(slots=True)
class Node:
    """Any tree but a number."""

    sort: Sort


@dataclass(slots=True)
class Letter(Node):
    name: str


@dataclass(slots=True)
class Operation(Node):
    """The name of a product is the signs between its factors: 2x/3 is "*/"."""

    name: str
    operands: "tuple[Tree, ...]"


@dataclass(slots=True)
class Table(Node):
    """A list or a matrix. If `listed`, it has one row and stands in no matrix environment."""

    rows: "list[list[Tree]]"
    listed: bool


class Remark(NamedTuple):
    """What is said of a value: a multiplicity, which may be that of `each` value so far.

    In "2 and 3, with multiplicities 1 and 2", both counts are said of the 3.
    """

    counts: tuple[int, ...] = ()
    each: bool = False


NO_REMARK = Remark()


@dataclass(slots=True)
class Member:
    """What follows a `relation` in a chain. If it has no value, its tokens are a label."""

    relation: str
    tree: "Tree | None"
    tokens: Tokens


@dataclass(slots=True)
class Chain(Node):
    members: list[Member]
    remark: Remark


# A number written as an integer is an int. Any other is a Fraction, even 6/3.
Tree = int | Fraction | Letter | Operation | Table | Chain


def sort_of(tree: Tree) -> Sort:
    return getattr(tree, "sort", NUMBER)


def apply(name: str, *operands: Tree, sort: Sort | None = None) -> Operation:
    if sort is None:
        sort = NUMBER
        for operand in operands:
            if isinstance(operand, Node) and operand.sort > sort:
                sort = operand.sort
    return Operation(sort, name, operands)
