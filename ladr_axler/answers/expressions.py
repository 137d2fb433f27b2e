r"""The grammar of one value.

expression = term {("+" | "-") term}
term       = factor {["*" | "/"] factor}
factor     = ["+" | "-"] (number | atom) {"^" exponent}
atom       = variable | \frac argument argument | bracket list bracket | environment | function
"""

from abc import ABC, abstractmethod
from fractions import Fraction
from itertools import chain
from typing import Any, cast

from ..exact import Scalar
from . import limits
from .arithmetic import OVERHEAD, Arithmetic
from .tokens import Tokens
from .values import (
    ARRAYS,
    NUMBER,
    Annotated,
    Array,
    Item,
    Listing,
    Term,
    Value,
    array,
    as_array,
    as_number,
)
from .verdict import NoValue, Refusal
from .vocabulary import FUNCTIONS

BRACKETS = {
    "(": ")",
    "[": "]",
    "{": "}",
    "\\{": "\\}",
    "⟨": "⟩",
    "<": ">",
    "begin": "end",
    "layout": "end",
}
NUMERALS = frozenset({"int", "ratio", "decimal"})
_STARTS_FACTOR = frozenset(
    {"(", "[", "{", "\\{", "⟨", "begin", "frac", "binom", "sqrt", "ratio", "letter"}
)
_CONTINUES = _STARTS_FACTOR | {"+", "-", "*", "/", "over", "word", "int", "gap"}
_SCRIPTS = frozenset({"^", "_", "'"})
_TRANSPOSES = frozenset({"T", "t", "⊤", "*", "'"})


class Expressions(Arithmetic, ABC):
    """A recursive descent over the tokens, which evaluates as it goes."""

    def __init__(self, tokens: Tokens, variable: str | None) -> None:
        super().__init__(variable)
        # Padding lets the grammar look ahead without a test for the end.
        self.types: tuple[str, ...] = tokens[0] + ("eof",) * 4
        self.values: tuple[Any, ...] = tokens[1] + ("",) * 4
        self.at = self.depth = 0

    @abstractmethod
    def rows(self, closer: str) -> list[list[Item]]:
        """The items up to and including the closing token."""

    def take(self, type_: str) -> bool:
        found = self.types[self.at] == type_
        self.at += found
        return found

    def expression(self) -> Value:
        value = self.factor()
        types = self.types
        if types[self.at] not in _CONTINUES:
            return value
        terms = [self.term(value)]
        while True:
            # A long polynomial may be broken across lines.
            if self.values[self.at] == "gap" and types[self.at + 1] == "-" and self.variable:
                self.at += 1
            sign = types[self.at]
            if sign not in ("+", "-") or self.values[self.at + 1] == "dimensional":
                break
            self.at += 1
            term = self.term(self.factor())
            terms.append(term if sign == "+" else self.negative(term))
        value = self.sum(terms) if len(terms) > 1 else terms[0]
        return self.quotient(value, self.term(self.factor())) if self.take("over") else value

    def term(self, value: Value) -> Value:
        while True:
            type_ = self.types[self.at]
            if type_ == "*":
                self.at += 1
                value = self.product(value, self.factor())
            elif type_ == "/":
                self.at += 1
                value = self.quotient(value, self.factor())
            elif type_ in _CONTINUES and self._juxtaposed(value):
                value = self.product(value, self.factor())
            else:
                return value

    def _juxtaposed(self, left: Value) -> bool:
        """Whether a factor follows, and not a remark or the next item of a list."""
        type_, spelling = self.types[self.at], self.values[self.at]
        if type_ == "letter":
            return bool(spelling == self.variable or spelling == "I")
        if type_ == "word":
            return spelling in FUNCTIONS and self.types[self.at + 1] in BRACKETS
        if type_ == "int":
            return self.types[self.at - 1] == ")" and not isinstance(left, ARRAYS)
        if type_ not in _STARTS_FACTOR:
            return False
        if isinstance(left, Array) and left.listed:
            return type_ == "ratio" and self.types[self.at + 1] not in OPENERS
        inside = self.types[self.at + 1]
        if inside == "letter":
            return bool(self.values[self.at + 1] == self.variable)
        if inside == "int" and self._counts(self.at + 2):
            return False
        return inside not in ("word", "hedge", "*", "≈", "=")

    def _counts(self, at: int) -> bool:
        """Whether the number before this is a count, as in "(2 times)" and "(2×)"."""
        times = self.types[at] == "*" or (self.values[at] == "x" and not self.variable)
        return self.types[at] == "word" or (times and self.types[at + 1] == ")")

    def factor(self) -> Value:
        types, at = self.types, self.at
        sign = type_ = types[at]
        if sign == "-" or sign == "+":
            at += 1
            type_ = types[at]
        value: Value
        if type_ in NUMERALS:
            value = self.values[at]
            at += 1
            self.at = at
            if types[at] in NUMERALS and type_ == "int":
                value = self._mixed(self.values[at - 1])
        else:
            self.at = at
            value = self.atom()
        if types[self.at] in _SCRIPTS:
            value = self.scripts(value)
        return self.negative(value) if sign == "-" else value

    def _mixed(self, whole: int) -> Scalar:
        """The integer just read, with the proper fraction after it if there is one."""
        at, part, length = self.at, Fraction(0), 1
        if self.types[at] == "ratio":
            part = self.values[at]
        elif self.types[at : at + 3] == ("int", "/", "int") and self.values[at + 2]:
            part, length = Fraction(self.values[at], self.values[at + 2]), 3
        if not 0 < part < 1:
            return whole
        self.at += length
        return whole + part

    def scripts(self, value: Value) -> Value:
        types = self.types
        if isinstance(value, ARRAYS):
            if self.take("'"):
                return self.transpose(value)
            # A subscript names a basis, or gives the size.
            if self.take("_"):
                self.at = self.past_group(self.at)
        if types[self.at] != "^":
            return value
        at = self.at + 1
        while types[at] == "{":
            at += 1
        braces = at - self.at - 1
        if types[at] not in NUMERALS and self.values[at] in _TRANSPOSES:
            if types[at + 1 : at + 1 + braces] != ("}",) * braces:
                raise NoValue
            self.at = at + 1 + braces
            return self.transpose(value)
        # 3^{(2)} is a multiplicity.
        if types[at : at + 4] == ("(", "int", ")", "}") and type(value) in NUMBER:
            return value
        self.at += 1
        sign = -1 if self.take("-") else 1
        exponent = self.atom()
        if types[self.at] == "^":
            self.descend()
            exponent = self.scripts(exponent)
            self.depth -= 1
        return self.power(value, sign * as_number(exponent))

    def atom(self) -> Value:
        type_, spelling = self.types[self.at], self.values[self.at]
        self.at += 1
        if type_ in NUMERALS or type_ == "rough":
            self.rough |= type_ == "rough"
            return cast(Scalar, spelling)
        if type_ == "letter":
            return Term(1, 1) if spelling == self.variable else self._identity(spelling)
        self.descend()
        value: Value
        if type_ in BRACKETS:
            value = self._bracketed(type_, spelling)
        elif type_ == "frac":
            value = self.quotient(self.atom(), self.atom())
        elif type_ == "binom":
            value = array([[as_number(self.atom())], [as_number(self.atom())]], listed=False)
        elif type_ == "sqrt" and self.types[self.at] != "[":
            value = self.root(self.atom())
        elif type_ == "|":
            inside = self.expression()
            if not self.take("|"):
                raise NoValue
            self.finished = False
            x = self.determinant(inside) if type(inside) is Array else as_number(inside)
            value = x if type(inside) is Array else max(x, -x)
        elif type_ == "word" and spelling in FUNCTIONS:
            value = self._function(spelling, self.atom())
        else:
            raise NoValue
        self.depth -= 1
        return value

    def descend(self) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise Refusal("too_large")

    def past_group(self, at: int) -> int:
        """Where the token here ends, with all that it opens."""
        start, depth = at, 0
        while self.types[at] != "eof":
            depth += (self.types[at] in OPENERS) - (self.types[at] in CLOSERS)
            at += 1
            if depth <= 0:
                self.spend(at - start)
                return at
        raise Refusal("malformed")

    def _identity(self, letter: str) -> Value:
        """I is 1 in a polynomial in an operator, and with its size it is a matrix."""
        if letter == "I" and self.variable and self.variable.isupper():
            return Term(1, 0)
        if letter == "I" and not self.variable and self.take("_"):
            n = self.atom()
            if type(n) is int and 0 < n <= limits.LENGTH:
                return self.diagonal(Array([[1] * n], listed=True))
        raise NoValue

    def _function(self, name: str, argument: Value) -> Value:
        if name == "det":
            return self.determinant(argument)
        if name == "diag":
            return self.diagonal(argument)
        if not isinstance(argument, ARRAYS):
            raise NoValue
        if name == "span":
            return Listing([argument], span=True)
        if name in ("matrix", "array"):
            return argument
        pair = as_array(argument)
        if [*map(len, pair.rows)] != [2] or pair.factor != 1:
            raise NoValue
        return self.quotient(*pair.rows[0])

    def _bracketed(self, opener: str, name: str) -> Value:
        before = self.types[self.at - 2]
        rows = self.rows(BRACKETS[opener])
        self.spend(OVERHEAD)
        if opener == "begin":
            if self.values[self.at - 1] != name or name == "Vmatrix":
                raise NoValue
            value = gather(rows, listed=False)
            return self.determinant(value) if name == "vmatrix" else value
        # In [[3], [4]] and (3), (4) a number in brackets is a vector of one entry.
        listed = before in ("[", ",", "eof") and self.types[self.at] in (",", "]", "eof")
        if listed and opener != "{" and not self.variable and type(rows[0][0]) in NUMBER:
            return gather(rows, listed=len(rows) == 1)
        return collect(rows)


OPENERS = frozenset(BRACKETS) - {"<"}
CLOSERS = frozenset(BRACKETS.values()) - {">"}


def collect(rows: list[list[Item]]) -> Value:
    """What a list stands for: its only item, or all of them."""
    if len(rows) == 1 == len(rows[0]) and not isinstance(rows[0][0], Annotated):
        return rows[0][0]
    return gather(rows, listed=len(rows) == 1)


def gather(rows: list[list[Item]], listed: bool) -> Array | Listing:
    items = list(chain.from_iterable(rows))
    if {int, Fraction}.issuperset(map(type, items)):
        return array(cast(list[list[Scalar]], rows), listed)
    if len(items) > limits.LENGTH:
        raise Refusal("too_large")
    return Listing(items)
