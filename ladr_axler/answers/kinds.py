"""The kinds of answer: how each is asked for, written and read."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from typing import Any, Generic, TypeVar

from ..exact import Matrix, Multiset, Polynomial, Vector
from . import labels, latex, limits, readings, variations
from .grammar import parse
from .tokens import Tokens, commas_group_digits, tokenize
from .values import Value
from .variations import Entry, Variations
from .verdict import Refusal
from .yes_no import yes_or_no

A = TypeVar("A")

Vectors = tuple[Vector, ...]
Matrices = tuple[Matrix, ...]
Polynomials = tuple[Polynomial, ...]


@dataclass(frozen=True, eq=False)
class Kind(Generic[A]):
    """A type of answer whose values are of type A.

    `instruction` ends every prompt. `read` takes the text of a box, and raises Refusal if that is
    not one finished value. If `unboxed`, a reply with no box is read by its last integer. A
    box of more than `box_length` characters is too large. A list may stand in several boxes, each
    of which is then of the kind `parts()`.
    """

    name: str
    instruction: str
    write: Callable[[A], str]
    read: Callable[[str], A]
    variations: Variations[A] | None = None
    unboxed: bool = False
    box_length: int = limits.BOX_LENGTH
    parts: "Callable[[], Kind[Any]] | None" = None

    def near_misses(self, value: A) -> Iterator[A]:
        return self.variations.near_misses(value) if self.variations else iter(())

    def stock(self, shape: A, small: Callable[[], int]) -> dict[str, A]:
        """By name, what a guesser would try who knew the size of the answer."""
        entries: dict[str, Entry] = {
            "zero": lambda j, k, n: 0,
            "ones": lambda j, k, n: 1,
            "identity or standard basis": lambda j, k, n: int(j == k),
            "standard basis from the end": lambda j, k, n: int(j + k == n - 1),
            "small random numbers": lambda j, k, n: small(),
        }
        like = self.variations
        return {name: like.filled(shape, e, 0) for name, e in entries.items()} if like else {}


@dataclass(frozen=True, eq=False, kw_only=True)
class ListKind(Kind[tuple[A, ...]]):
    item: Kind[A]
    interpret: Callable[[Value, Sequence[str]], tuple[A, ...]]
    each: str

    def named(self, *names: str) -> Kind[tuple[A, ...]]:
        """The list of just these parts, which a reply may label and then give in any order."""
        return _named(self, names)

    def names_in(self, text: str) -> list[str]:
        """The labels of those parts that have one, in the order in which the list is read."""
        value = parse(_tokens(text, listing=True), polynomial=self.name == "polynomials")
        found = labels.in_order(readings.written_parts(value, self.name))
        return [part.names[0] for part in found if part.names]


def _instruction(form: str) -> str:
    return rf"Put your whole final answer in one \boxed{{}}: {form}."


def _tokens(text: str, listing: bool) -> Tokens:
    tokens = tokenize(text, grouped=not listing or commas_group_digits(text))
    if len(tokens[0]) == 1:
        raise Refusal("no_answer")
    return tokens


def _reader(
    interpret: Callable[[Value], A], *, listing: bool = False, polynomial: bool = False
) -> Callable[[str], A]:
    return lambda text: interpret(parse(_tokens(text, listing), polynomial))


def _list_of(
    name: str,
    item: Kind[A],
    interpret: Callable[[Value, Sequence[str]], tuple[A, ...]],
    each: str,
) -> ListKind[A]:
    kind: ListKind[A] = ListKind(
        name,
        _instruction(f"a list separated by commas, each item {each}"),
        lambda values: ", ".join(map(item.write, values)),
        _reader(lambda value: interpret(value, ()), listing=True, polynomial=name == "polynomials"),
        variations.of_list(item.variations, named=False) if item.variations else None,
        item=item,
        interpret=interpret,
        each=each,
        parts=lambda: kind,
    )
    return kind


@cache
def _named(kind: ListKind[A], names: tuple[str, ...]) -> Kind[tuple[A, ...]]:
    wanted = [labels.declared(name) for name in names if name.strip()]
    if not names or len(set(wanted)) != len(names):
        raise ValueError(f"the parts of an answer need distinct names, not {names!r}")

    def write(values: tuple[A, ...]) -> str:
        parts = zip(names, values, strict=True)
        return ", ".join(f"{name} = {kind.item.write(value)}" for name, value in parts)

    form = r",\ ".join(rf"{name} = \ldots" for name in names)
    polynomial = kind.name == "polynomials"
    read = _reader(lambda value: kind.interpret(value, wanted), listing=True, polynomial=polynomial)
    like = variations.of_list(kind.item.variations, named=True) if kind.item.variations else None
    return Kind(
        kind.name, _instruction(f"${form}$, each {kind.each}"), write, read, like, parts=kind.parts
    )


def _without_decimal_point(text: str) -> int:
    if "." in text and re.search(r"[0-9]\.[0-9\\(]|\.[0-9]", text):
        raise Refusal("malformed")
    return INT.read(text)


_EXACT = "exact, fully evaluated rational"
_TUPLE = f"a tuple of {_EXACT} numbers"
_MATRIX = f"a pmatrix of {_EXACT} numbers"
_EXPANDED = f"expanded or factored, with {_EXACT} coefficients"

BOOL = Kind[bool](
    "bool",
    _instruction("Yes or No"),
    lambda answer: r"\text{Yes}" if answer else r"\text{No}",
    lambda text: yes_or_no(_tokens(text, listing=False)),
    variations.BOOL,
)
INT = Kind[int](
    "int",
    _instruction("a single integer, fully evaluated"),
    str,
    _reader(readings.integer),
    variations.NUMBER,
)
BARE_INT = Kind[int](
    "int",
    _instruction("a single integer, fully evaluated, with no decimal point"),
    str,
    _without_decimal_point,
    variations.NUMBER,
    unboxed=True,
)
RATIONAL = Kind[Fraction](
    "rational",
    _instruction("a single exact integer or fraction, fully evaluated"),
    latex.number,
    _reader(readings.rational),
    variations.NUMBER,
)
MULTISET: Kind[Multiset] = Kind(
    "multiset",
    _instruction(
        f"{_EXACT} numbers separated by commas, in any order, "
        "each repeated as many times as its multiplicity"
    ),
    latex.numbers,
    _reader(readings.multiset, listing=True),
    variations.MULTISET,
    parts=lambda: MULTISET,
)
VECTOR = Kind[Vector](
    "vector",
    _instruction(_TUPLE),
    latex.vector,
    _reader(readings.vector, listing=True),
    variations.VECTOR,
)
MATRIX = Kind[Matrix](
    "matrix",
    _instruction(_MATRIX),
    latex.matrix,
    _reader(readings.matrix, listing=True),
    variations.MATRIX,
)
POLYNOMIAL = Kind[Polynomial](
    "polynomial",
    _instruction(f"a polynomial, {_EXPANDED}"),
    latex.polynomial,
    _reader(readings.polynomial, polynomial=True),
    variations.POLYNOMIAL,
)
POLYNOMIAL_IN_Z = replace(POLYNOMIAL, write=partial(latex.polynomial, variable="z"))
VECTORS = _list_of("vectors", VECTOR, readings.vectors, _TUPLE)
MATRICES = _list_of("matrices", MATRIX, readings.matrices, _MATRIX)
POLYNOMIALS = _list_of("polynomials", POLYNOMIAL, readings.polynomials, _EXPANDED)
