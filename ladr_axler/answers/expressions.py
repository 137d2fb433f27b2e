r"""The grammar of one value. A pair of brackets is already one token, which holds its own tree.

sum    = term {sign term}
term   = factor {["*" | "/"] factor}
factor = [sign] atom {"!" | "%"} {"^" atom}
atom   = number | letter | brackets | \frac atom atom | "|" sum "|" | function atom
sign   = "+" | "-" | "±" | "∓"
"""

from fractions import Fraction

from . import limits
from .functions import OF_NUMBERS
from .letters import IMAGINARY
from .tokens import NUMERALS, OPENERS, Token, Tokens
from .tree import (
    ARRAY,
    NUMBER,
    POLYNOMIAL,
    TUPLE,
    Letter,
    Node,
    Operation,
    Sort,
    Table,
    Tree,
    apply,
    sort_of,
)
from .verdict import NoValue, Refusal
from .vocabulary import FUNCTIONS, TRANSPOSES

_STARTS_FACTOR = (OPENERS - {"layout"}) | {"frac", "binom", "sqrt", "ratio", "⌊", "⌈"}
_FENCES = {"|": "|", "⌊": "⌋", "⌈": "⌉"}
_FUNCTIONS = {*FUNCTIONS, *OF_NUMBERS, *[f"\\{name}" for name in OF_NUMBERS]}
_ENDS_TERM = frozenset({"+", "-", ",", "&", "\\\\", "=", "gap", "eof"})
_SIGNS = frozenset({"+", "-", "±", "∓"})
_CONTINUES_SUM = _SIGNS | {"gap"}


def expression(line: Tokens, at: int, variable: str, listing: bool) -> tuple[Tree, int]:
    """The longest expression that begins here, and where it ends.

    In a `listing`, as of a vector's entries, \\binom is a column. Elsewhere it is a number.
    """
    cursor = _Cursor(line, at, variable, listing)
    return cursor.sum(0), cursor.at


class _Cursor:
    def __init__(self, line: Tokens, at: int, variable: str, listing: bool) -> None:
        self.line, self.at, self.variable, self.listing = line, at, variable, listing
        self.double_signs = ""

    def take(self, *types: str) -> str:
        type_ = self.line[self.at].type
        if type_ not in types:
            return ""
        self.at += 1
        return type_

    def sum(self, depth: int) -> Tree:
        line, terms = self.line, [self.term(depth)]
        while (sign := line[self.at].type) in _CONTINUES_SUM:
            after = line[self.at + 1]
            # A long polynomial may be broken across lines.
            if self.variable and line[self.at].value == "gap" and after.type == "-":
                sign, self.at = "-", self.at + 1
            elif sign == "gap" or (after.type == "word" and after.value == "dimensional"):
                break
            self.at += 1
            terms.append(self._signed(sign, self.term(depth)))
        tree = apply("sum", *terms) if len(terms) > 1 else terms[0]
        if line[self.at].type != "over":
            return tree
        self.at += 1
        return _over(tree, self.term(depth))

    def _signed(self, sign: str, tree: Tree) -> Tree:
        if sign in ("+", "-"):
            return _negative(tree) if sign == "-" else tree
        # The signs of ±1 ± i are chosen freely, and those of ±1 ∓ i are not.
        self.double_signs += sign
        if "∓" in self.double_signs and self.double_signs[1:]:
            raise NoValue
        return apply("±", tree)

    def term(self, depth: int) -> Tree:
        factors, signs, sort = [self.factor(depth)], "", NUMBER
        while (sign := self.line[self.at].type) not in _ENDS_TERM:
            if isinstance(last := factors[-1], Node) and last.sort > sort:
                sort = last.sort
            if sign in ("*", "/"):
                self.at += 1
            elif not self._juxtaposed(sort):
                break
            factors.append(self.factor(depth))
            signs += "/" if sign == "/" else "*"
        if not signs:
            return factors[0]
        return _over(*factors) if signs == "/" else apply(signs, *factors)

    def _juxtaposed(self, left: Sort) -> bool:
        """Whether a factor follows, and not a remark or the next item of a list."""
        token, after = self.line[self.at], self.line[self.at + 1]
        variable = self.variable
        if token.type == "letter":
            return token.value in (variable, "I", *IMAGINARY)
        if token.type == "word":
            return token.value in _FUNCTIONS and (after.type in OPENERS or after.type == "<")
        if token.type in ("int", "decimal"):
            earlier, last = self.line[self.at - 2], self.line[self.at - 1]
            if last.value in IMAGINARY:
                return earlier.type not in NUMERALS
            return token.type == "int" and last.type in ("(", "!") and left < TUPLE
        if token.type not in _STARTS_FACTOR:
            return False
        if left == TUPLE:
            return token.type == "ratio" and after.type not in OPENERS
        first, second, third = (token.inside[1:] + self.line[self.at + 1 : self.at + 4])[:3]
        if first.type == "letter":
            return first.value in (variable, *IMAGINARY) and second.type not in ("=", "∈")
        # "(2 times)" and "(2×)" are counts.
        times = second.type == "*" or (second.value == "x" and not variable)
        count = first.type == "int" and (second.type == "word" or (times and third.type == ")"))
        return not count and first.type not in ("word", "hedge", "*", "≈", "=")

    def factor(self, depth: int) -> Tree:
        line = self.line
        if signed := (sign := line[self.at].type) in _SIGNS:
            self.at += 1
        tree = self._mixed() if line[self.at].type == "int" else self.atom(depth)
        if line[self.at].type in {"!", "%"}:
            tree = apply(self.take("!", "%"), tree)
        if line[self.at].type in {"^", "_", "'"}:
            tree = self._scripts(tree, depth)
        return self._signed(sign, tree) if signed else tree

    def _mixed(self) -> int | Fraction:
        """An integer, with the proper fraction after it if there is one."""
        whole: int = self.line[self.at].value
        self.at += 1
        if self.line[self.at].type not in ("ratio", "int"):
            return whole
        p, slash, q = self.line[self.at : self.at + 3]
        part, length = (p.value, 1) if p.type == "ratio" else (0, 0)
        if p.type == q.type == "int" and slash.type == "/" and q.value:
            part, length = Fraction(p.value, q.value), 3
        if not 0 < part.numerator < part.denominator:
            return whole
        self.at += length
        return Fraction(whole * part.denominator + part.numerator, part.denominator)

    def _scripts(self, base: Tree, depth: int) -> Tree:
        if (sort := sort_of(base)) >= TUPLE:
            if self.take("'"):
                return apply("transpose", base, sort=ARRAY)
            # A subscript names a basis, or gives the size.
            if self.take("_") and self.line[self.at].type != "eof":
                self.at += 1
        if self.line[self.at].type != "^":
            return base
        script = self.line[self.at + 1]
        said = [token.value for token in script.inside if token.type not in ("{", "}")]
        if name := TRANSPOSES.get(said[0] if len(said) == 1 else script.value):
            self.at += 2
            return apply(name, base, sort=ARRAY if sort else NUMBER)
        # 3^{(2)} is a multiplicity.
        if not sort and [token.type for token in script.inside] == ["{", "(", "int", ")", "}"]:
            return base
        self.at += 1
        sign, exponent = self.take("-"), self.atom(depth)
        if self.line[self.at].type == "^":
            exponent = self._scripts(exponent, depth + 1)
        return apply("power", base, _negative(exponent) if sign else exponent)

    def atom(self, depth: int) -> Tree:
        token = self.line[self.at]
        if depth > limits.NESTING:
            raise limits.past(limits.NESTING, "nesting")
        type_, depth = token.type, depth + 1
        self.at += 1
        if type_ in NUMERALS or type_ == "rough":
            number: Tree = token.value
            return apply("rough", number) if type_ == "rough" else number
        if type_ == "letter":
            return self._letter(token.value, depth)
        if token.inside:
            return self._brackets(token)
        if type_ == "frac":
            return _over(self.atom(depth), self.atom(depth))
        if type_ == "binom":
            n, k = self.atom(depth), self.atom(depth)
            equated = [token.type for token in self.line[self.at : self.at + 3]]
            if not self.listing or equated in (["=", "int", ","], ["=", "int", "eof"]):
                return apply("binom", n, k)
            return Table(ARRAY, [[n], [k]], listed=False)
        if type_ == "sqrt":
            index = [self.atom(depth)] if self.line[self.at].type == "[" else []
            return apply("root", self.atom(depth), *index)
        if type_ in _FENCES:
            inside = self.sum(depth)
            if self.take(_FENCES[type_]):
                return apply("bars" if type_ == "|" else type_, inside, sort=NUMBER)
        if type_ == "word" and token.value in _FUNCTIONS:
            return _function(token.value.lstrip("\\"), self.atom(depth))
        raise NoValue

    def _letter(self, name: str, depth: int) -> Tree:
        variable = self.variable
        if name == variable or name in IMAGINARY:
            return Letter(POLYNOMIAL if name == variable else NUMBER, name)
        # I is 1 in a polynomial in an operator, and with its size it is a matrix.
        if name == "I" and variable.isupper():
            return apply("power", Letter(POLYNOMIAL, variable), 0)
        if name == "I" and not variable and self.take("_"):
            n = self.atom(depth)
            if type(n) is int and 0 < n <= limits.LENGTH:
                return _function("diag", Table(ARRAY, [[1] * n], listed=True))
        raise NoValue

    def _brackets(self, token: Token) -> Tree:
        if isinstance(token.tree, Refusal):
            raise type(token.tree)(token.tree.reason, token.tree.cause)
        tree: Tree = token.tree
        # In [[3], [4]] and (3), (4) a number in brackets is a vector of one entry. But Python
        # writes every complex number so.
        if token.type not in ("{", "begin") and not self.variable and sort_of(tree) == NUMBER:
            is_sum = token.type == "(" and isinstance(tree, Operation) and tree.name == "sum"
            beside = {self.line[self.at - 2].value, self.line[self.at].value}
            if not is_sum and beside <= {",", "]", ""}:
                return Table(TUPLE, [[tree]], listed=True)
        return tree


def _over(p: Tree, q: Tree) -> Tree:
    return Fraction(p, q) if type(p) is type(q) is int and q else apply("/", p, q)


def _negative(tree: Tree) -> Tree:
    return apply("negative", tree) if isinstance(tree, Node) else -tree


def _function(name: str, argument: Tree) -> Tree:
    if name in ("det", "diag", "span"):
        return apply(name, argument, sort=NUMBER if name == "det" else ARRAY)
    if name in OF_NUMBERS:
        return apply(name, argument, sort=NUMBER)
    if name in ("matrix", "array") and sort_of(argument) >= TUPLE:
        return argument
    if isinstance(argument, Table) and [*map(len, argument.rows)] == [2]:
        return apply("/", *argument.rows[0])
    raise NoValue
