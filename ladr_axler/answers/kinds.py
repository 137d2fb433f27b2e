"""The kinds of answer: how each is asked for, written and read."""

import re
from collections.abc import Callable, Iterator, Sized
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Any, Generic, TypeVar

from ..exact import Matrix, Multiset, Polynomial, Vector, is_real
from . import labels, latex, limits, readings, variations
from .arithmetic import Arithmetic
from .brackets import parse
from .evaluation import evaluate
from .letters import variable_in
from .literals import literal
from .tokens import DOUBTING, commas_group_digits, tokenize
from .values import Value, Work
from .variations import Entry, Variations
from .verdict import NoValue, Refusal
from .yes_no import yes_or_no

A = TypeVar("A")

Vectors = tuple[Vector, ...]
Matrices = tuple[Matrix, ...]
Polynomials = tuple[Polynomial, ...]


@dataclass(frozen=True, eq=False)
class Reader(Generic[A]):
    """From the text of a box to tokens, a tree, a value, and then the answer that it stands for.

    In a `listing` a comma may part entries. A polynomial has a `variable`. Every reader knows i,
    and a `real` one finds an answer wrong that is not real.
    """

    interpret: Callable[..., A]
    listing: bool = True
    variable: bool = False
    real: bool = True

    def __call__(self, text: str) -> A:
        if value := literal(text, self.variable):
            return self.interpret(value)
        answer = self.interpret(self.value(text))
        if self.real and not is_real(answer):
            raise Refusal("wrong", "That is not real, and the problem is over the real numbers.")
        return answer

    def value(self, text: str) -> Value:
        tokens = tokenize(text, grouped=not self.listing or commas_group_digits(text))
        variable = variable_in(tokens) if self.variable else ""
        arithmetic = Arithmetic()
        try:
            value = evaluate(
                parse(tokens, variable, self.listing, arithmetic), variable, arithmetic
            )
        except NoValue as refusal:
            if DOUBTING.isdisjoint(token.type for token in tokens):
                raise
            cause = "It holds a choice, a doubt, a negation or an inequality."
            raise Refusal("hedged", cause) from refusal
        # Where one value is due, ± is a hedge whether or not it is finished.
        if value.work and (self.listing or value.form != "±"):
            rough = value.work == Work.ROUNDING
            raise Refusal("unfinished", "That is approximate or irrational." if rough else "")
        return value


@dataclass(frozen=True, eq=False)
class Kind(Generic[A]):
    """A type of answer whose values are of type A.

    `instruction` ends every prompt. `read` takes the text of a box, and raises Refusal if that is
    not one finished value. If `unboxed`, a reply with no box is read by its last integer. A
    box of more than `box_length` characters is too large. A list may stand in several boxes, and
    `read_part` reads one of them. If `by_entry`, each number of the value may have its own box.
    """

    name: str
    instruction: str
    write: Callable[[A], str]
    read: Callable[[str], A]
    variations: Variations[A] | None = None
    unboxed: bool = False
    box_length: int = limits.BOX_LENGTH
    read_part: Callable[[str], Sized] | None = None
    by_entry: bool = False

    @cached_property
    def over_complex(self) -> "Kind[Any]":
        """The kind that a problem over ℂ asks for in place of this one."""
        if self is RATIONAL:
            return COMPLEX
        if _EXACT not in self.instruction:
            return self
        assert isinstance(self.read, Reader) and self.variations
        read, part = replace(self.read, real=False), self.read_part
        form = self.instruction.replace(_EXACT, "exact, fully evaluated complex")
        return replace(
            self,
            instruction=f"{form[:-1]}; write a number that is not real {_PARTS}.",
            read=read,
            read_part=replace(part, real=False) if isinstance(part, Reader) else None,
            variations=variations.over_complex(self.variations),
        )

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
    read: Reader[tuple[A, ...]]
    item: Kind[A]
    each: str

    @cache  # noqa: B019
    def named(self, *names: str) -> Kind[tuple[A, ...]]:
        """The list of just these parts, which a reply may label and then give in any order."""
        wanted = [labels.declared(name) for name in names if name.strip()]
        if not names or len(set(wanted)) != len(names):
            raise ValueError(f"the parts of an answer need distinct names, not {names!r}")

        def write(values: tuple[A, ...]) -> str:
            parts = zip(names, values, strict=True)
            return ", ".join(f"{name} = {self.item.write(value)}" for name, value in parts)

        form = r",\ ".join(rf"{name} = \ldots" for name in names)
        read = replace(self.read, interpret=partial(self.read.interpret, names=wanted))
        like = variations.of_list(each, named=True) if (each := self.item.variations) else None
        return Kind(
            self.name, _ask(f"${form}$, each {self.each}"), write, read, like, read_part=self.read
        )

    def with_its_names(self, text: str) -> tuple[Kind[tuple[A, ...]], tuple[A, ...]]:
        """The list in this text, after its kind, which names the parts if each has a label."""
        parts = self.read.interpret(value := self.read.value(text))
        found = labels.in_order(readings.written_parts(value, self.name))
        names = [part.names[0] for part in found if part.names]
        if len(set(names)) == len(parts) > 1:
            return self.named(*names), self.read.interpret(value, [*map(labels.declared, names)])
        return self, parts


def _ask(form: str) -> str:
    return rf"Put your whole final answer in one \boxed{{}}: {form}."


def _list_of(name: str, item: Kind[A], read: Reader[tuple[A, ...]], each: str) -> ListKind[A]:
    return ListKind(
        name,
        _ask(f"a list separated by commas, each item {each}"),
        lambda values: ", ".join(map(item.write, values)),
        variations=variations.of_list(item.variations, named=False) if item.variations else None,
        read=read,
        read_part=read,
        item=item,
        each=each,
    )


def _without_decimal_point(text: str) -> int:
    if "." in text and re.search(r"[0-9]\.[0-9\\(]|\.[0-9]", text):
        raise Refusal("malformed", "It has a decimal point.")
    return _INTEGERS(text)


_INTEGERS = Reader(readings.integer, listing=False)
_EXACT = "exact, fully evaluated rational"
_PARTS = "as $a + bi$ with $a$ and $b$ rational"
_INTEGER = "a single integer, fully evaluated"
_TUPLE = f"a tuple of {_EXACT} numbers"
_MATRIX = f"a pmatrix of {_EXACT} numbers"
_EXPANDED = f"expanded or factored, with {_EXACT} coefficients"

BOOL = Kind[bool](
    "bool",
    _ask("Yes or No"),
    lambda answer: r"\text{Yes}" if answer else r"\text{No}",
    yes_or_no,
    variations.BOOL,
)
INT = Kind[int]("int", _ask(_INTEGER), str, _INTEGERS, variations.NUMBER)
BARE_INT = replace(
    INT,
    instruction=_ask(f"{_INTEGER}, with no decimal point"),
    read=_without_decimal_point,
    unboxed=True,
)
RATIONAL = Kind[Fraction](
    "rational",
    _ask("a single exact integer or fraction, fully evaluated"),
    latex.number,
    Reader(readings.number, listing=False),
    variations.NUMBER,
)
COMPLEX = Kind[Fraction](
    "complex",
    _ask(f"a single exact complex number, fully evaluated and written {_PARTS}"),
    latex.number,
    Reader(readings.number, listing=False, real=False),
    variations.over_complex(variations.NUMBER),
)
MULTISET = Kind[Multiset](
    "multiset",
    _ask(
        f"{_EXACT} numbers separated by commas, in any order, "
        "each repeated as many times as its multiplicity"
    ),
    latex.numbers,
    Reader(readings.multiset),
    variations.MULTISET,
    read_part=Reader(readings.multiset),
)
VECTOR = Kind(
    "vector", _ask(_TUPLE), latex.vector, Reader(readings.vector), variations.VECTOR, by_entry=True
)
MATRIX = Kind("matrix", _ask(_MATRIX), latex.matrix, Reader(readings.matrix), variations.MATRIX)
POLYNOMIAL = Kind[Polynomial](
    "polynomial",
    _ask(f"a polynomial, {_EXPANDED}"),
    latex.polynomial,
    Reader(readings.polynomial, listing=False, variable=True),
    variations.POLYNOMIAL,
)
POLYNOMIAL_IN_Z = replace(POLYNOMIAL, write=partial(latex.polynomial, variable="z"))
VECTORS = _list_of("vectors", VECTOR, Reader(readings.vectors), _TUPLE)
MATRICES = _list_of("matrices", MATRIX, Reader(readings.matrices), _MATRIX)
POLYNOMIALS = _list_of(
    "polynomials", POLYNOMIAL, Reader(readings.polynomials, variable=True), _EXPANDED
)
