r"""The notation for equations between operators, read and written.

>>> write_equation(read_equation(r"(S + T)^2 = \tfrac12 (S^*S)^{*} + S² + T T"))
'S^*S = 2TS + 2ST'
"""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import Any

from ..exact import Scalar
from ..exact.bounded import MAX_DEGREE, Calculator
from ..exact.words import IDENTITY, Expression, Word, adjoint
from ..theory.proofs import Term
from . import latex, limits
from .verdict import Refusal, quoted

Token = tuple[str, Any]
"""A type and a value. The type of a sign is the sign itself."""

_SIGNS = {
    spelling: sign
    for sign, spellings in {
        "+": "+",
        "-": "- − –",
        "·": r"· ⋅ × ∘ \cdot \times \circ",
        "*": r"* ∗ † \ast \star \dagger",
        "/": "/",
        "=": "=",
        ":=": r":= ≔ \coloneqq \coloneq \triangleq \equiv",
        "(": r"( [ \{ \lbrack",
        ")": r") ] \} \rbrack",
        ",": ", and",
        ":": r": \colon",
        ".": ".",
        ";": ";",
        "row": r"\\ \cr \newline",
        "by": "by from using via",
        "with": "with",
        "inverse": "inverse",
        "trace": "trace",
        "": r"{ } & $ ~ ` — \( \) \[ \] \, \; \: \! \quad \qquad \enspace \hfill \hline \left "
        r"\right \big \bigl \bigr \Big \Bigl \Bigr \bigg \biggl \biggr \displaystyle \textstyle "
        r"\small \footnotesize \scriptsize \nonumber \notag \text \textrm \textbf \textit \texttt "
        r"\mathrm \mathbf \mathit \mathsf \mbox \operatorname \rm \bf \qed \square \blacksquare "
        r"\Box \checkmark \therefore ∎ □ ■ qed proof true claim statement the is rule of on let "
        "define where algebra definition expansion expanding",
    }.items()
    for spelling in spellings.split()
}
_GROUP = r"\{(?:[^{}]|\{[^{}]*+\})*+\}"
_FRACTION = re.compile(rf"\\[dt]?frac\s*+({_GROUP}|[0-9])\s*+(\{{\s*[0-9]+\s*\}}|[0-9])")
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ]+")
_LEXEME = re.compile(
    r"E\}?(?:\^\{?\*\}?)?(?:_ ?\{ ?\(?[0-9]+\)? ?\}|_? ?[0-9]+|_?\([0-9]+\))"
    r"|[A-Z]?[a-z]+|[A-Z]|[0-9]+(?:\.[0-9]+)?"
    rf"|\^ ?(?:{_GROUP}|[0-9]+|\\[a-z]+|\S)"
    r"|\\\\(?: ?\[[-0-9. ]+[a-z]{2}\])?"
    rf"|\\begin ?\{{(?:array|alignedat|alignat\*?|tabular)\}}(?:\[[tcb]\])? ?{_GROUP}"
    r"|\\(?:begin|end) ?\{(?:align|gather|array|tabular|split|cases|equation)[a-z]*\*?\}"
    r"(?:\[[tcb]\])?"
    rf"|\\(?:[hv]space\*?|[hv]?phantom) ?{_GROUP}|\\tag ?\{{[0-9]+\}}|\\(?:left|right) ?\."
    r"|\\[A-Za-z]+|\\.|: ?=|[^ \t\r{}&]",
    re.DOTALL,
)
_IN_SCRIPT = re.compile(r"[0-9]+|\\[a-z]+|[^\s{},]")
_TRANSPOSES = ("T", "t", "⊤", r"\top", r"\intercal")
_STAR: Token = ("*", "*")


def tokenize(text: str) -> list[Token]:
    if not text.isascii():
        text = _RAISED.sub(lambda raised: f"^{{{raised[0]}}}", text)
        text = unicodedata.normalize("NFKC", text)
    if "frac" in text:
        text = _FRACTION.sub(r"[\1]/\2 ", text)
    return [token for lexeme in _LEXEME.findall(text) for token in _tokens(lexeme)]


@lru_cache(maxsize=2048)
def _tokens(lexeme: str) -> tuple[Token, ...]:
    first = lexeme[0]
    if (sign := _SIGNS.get(lexeme, _SIGNS.get(lexeme.lower().replace(" ", "")))) is not None:
        return ((sign, lexeme),) if sign else ()
    if first == "\n" or lexeme.startswith("\\\\"):
        return (("row", ""),)
    if first == "^":
        parts = _IN_SCRIPT.findall(lexeme[1:])
        return tuple([token for part in parts for token in _script(part, lexeme)])
    if first in "0123456789":
        return (("number", _number(lexeme)),)
    if (first == "E" or lexeme.startswith(r"\tag")) and (digits := re.search("[0-9]+", lexeme)):
        token = "equation" if first == "E" else "tag", _number(digits[0])
        return (token, _STAR) if "*" in lexeme else (token,)
    if "A" <= lexeme <= "Z" and len(lexeme) == 1 and lexeme != "E":
        return (("word", lexeme.strip("I")),)
    if re.fullmatch(r"\s|\\\s*|\\[a-z]+[^a-z].*", lexeme, re.DOTALL):
        return ()  # Of the commands that go on past their names, all that remain are layout.
    raise Refusal("malformed", f"{quoted(lexeme)} is no part of the notation for proofs.")


def _script(part: str, lexeme: str) -> tuple[Token, ...]:
    if part[0] in "0123456789":
        return (("^", _number(part)),)
    if part in _TRANSPOSES or _SIGNS.get(part) == "*":
        return (_STAR,)
    if _SIGNS.get(part) == "":
        return ()
    raise Refusal("malformed", f"{quoted(lexeme)} is neither an adjoint nor a whole power.")


def _number(digits: str) -> int | Fraction:
    if len(digits) > limits.DIGITS:
        raise Refusal("too_large", f"A number has more than {limits.DIGITS} digits.")
    return Fraction(digits) if "." in digits else int(digits)


Value = Expression | list[Term]
"""An expression, or a sum of terms that each hold one numbered equation."""

_STARTS_FACTOR = frozenset({"word", "number", "equation", "(", "·", "/"})


class Parser:
    """Expands as it reads. The calculator bounds that work."""

    def __init__(self, tokens: Sequence[Token], calculator: Calculator) -> None:
        self.tokens: list[Token] = [*tokens, ("end", "")]
        self.calculator, self.at, self.depth = calculator, 0, 0

    @property
    def next(self) -> str:
        return self.tokens[self.at][0]

    def take(self, type_: str) -> bool:
        found = self.tokens[self.at][0] == type_
        self.at += found
        return found

    def expect(self, type_: str) -> Any:
        found, value = self.tokens[self.at]
        if found != type_:
            place = "A row ends" if found == "end" else f"The {_NAMES.get(found, found)} stands"
            raise Refusal("malformed", f"{place} where {_DUE.get(type_, type_)} is due.")
        self.at += 1
        return value

    def expression(self) -> Expression:
        return self.calculator.product(self.factors())

    def factors(self) -> list[Expression]:
        """An expression as it is written: the factors of a product, or else one sum."""
        factors = []
        for factor in self.sum():
            if isinstance(factor, list):
                raise Refusal("malformed", "An equation is cited before the word `by`.")
            factors.append(factor)
        return factors

    def terms(self) -> list[Term]:
        value = self.multiplied(self.sum())
        if not isinstance(value, list):
            raise Refusal("malformed", "A cited term has no equation in it.")
        return value

    def sum(self) -> list[Value]:
        products = [self.product()]
        while self.tokens[self.at][0] in ("+", "-"):
            products.append(self.product())
        if len(products) == 1:
            return products[0]
        values = [*map(self.multiplied, products)]
        expressions = [value for value in values if not isinstance(value, list)]
        if len(expressions) == len(values):
            return [self.calculator.sum(expressions)]
        if expressions:
            raise Refusal("malformed", "A cited term has no equation in it.")
        return [[term for value in values if isinstance(value, list) for term in value]]

    def product(self) -> list[Value]:
        """Letters and numbers side by side are gathered into one factor."""
        factors: list[Value] = []
        tokens, word, c = self.tokens, "", 1
        while (type_ := tokens[self.at][0]) in ("+", "-"):
            self.at, c = self.at + 1, -c if type_ == "-" else c
        if type_ not in _STARTS_FACTOR:
            self.expect("word")
        while (token := tokens[self.at])[0] in _STARTS_FACTOR:
            self.at += 1
            if token[0] == "word":
                word += self.raised_word(token[1])
            elif token[0] != "·":
                if word or c != 1:
                    factors.append(Expression({word: c}))
                word, c = "", 1
                factors += self.raised(self.atom(*token))
        return [*factors, Expression({word: c})] if word or c != 1 else factors

    def atom(self, type_: str, value: Any) -> list[Value]:
        if type_ == "equation":
            return [[Term(IDENTITY, value, False, IDENTITY)]]
        if type_ == "/":
            if not (divisor := self.expect("number")):
                raise Refusal("malformed", "There is a division by 0.")
            return [Expression({"": 1 / Fraction(divisor)})]
        if type_ == "number":
            return [Expression({"": value} if value else {})]
        self.depth += 1
        if self.depth > limits.NESTING:
            raise Refusal("too_large", "The brackets are nested too deeply.")
        factors = self.sum()
        self.expect(")")
        self.depth -= 1
        return factors

    def raised_word(self, word: Word) -> Word:
        while (token := self.tokens[self.at])[0] in ("*", "^"):
            self.at += 1
            self.calculator.spend(len(word) // 10)
            word = adjoint(word) if token[0] == "*" else word * self.times(token[1], len(word))
        return word

    def raised(self, factors: list[Value]) -> list[Value]:
        while (token := self.tokens[self.at])[0] in ("*", "^"):
            self.at += 1
            self.calculator.spend(len(factors))
            if token[0] == "*":
                factors = [*map(self.starred, reversed(factors))]
            elif any(isinstance(factor, list) for factor in factors):
                raise Refusal("malformed", "A cited equation is raised to a power.")
            else:
                factors = factors * self.times(token[1], len(factors))
                self.calculator.spend(len(factors))
        return factors

    def times(self, exponent: int, length: int) -> int:
        if exponent * max(length, 1) > MAX_DEGREE:
            raise Refusal("too_large", f"A power has more than {MAX_DEGREE:,} factors.")
        return exponent

    def starred(self, value: Value) -> Value:
        star = self.calculator.adjoint
        if isinstance(value, list):
            return [Term(star(t.b), t.number, not t.starred, star(t.a)) for t in value]
        return star(value)

    def multiplied(self, factors: list[Value]) -> Value:
        product = self.calculator.product
        plain = [factor for factor in factors if not isinstance(factor, list)]
        for k, terms in enumerate(factors):
            if isinstance(terms, list):
                if len(plain) < len(factors) - 1:
                    raise Refusal("malformed", "A cited term has two equations in it.")
                a, b = plain[:k], plain[k:]
                return [
                    Term(product([*a, t.a]), t.number, t.starred, product([t.b, *b])) for t in terms
                ]
        return product(plain)


_NAMES = {"word": "letter", "equation": "cited equation", "^": "exponent", "*": "star"}
_DUE = {"word": "an expression", "number": "a number", "end": "the end of the row"}


@lru_cache(maxsize=1024)
def read_equation(text: str) -> Expression:
    """The left side minus the right side."""
    parser = Parser(tokenize(text), Calculator())
    left, _, right, _ = (
        parser.expression(),
        parser.expect("="),
        parser.expression(),
        parser.expect("end"),
    )
    return left - right


def write_expression(A: Expression) -> str:
    words = _longest_first(A)
    return latex.linear([A[word] for word in words], [_write_word(word) for word in words])


def write_equation(E: Expression) -> str:
    """E = 0 in coprime integers, with the longest words on the left."""
    return _write_equation(tuple(E.items()))


@lru_cache(maxsize=1024)
def _write_equation(terms: tuple[tuple[Word, Scalar], ...]) -> str:
    return " = ".join(map(write_expression, sides(Expression(terms))))


def sides(E: Expression) -> tuple[Expression, Expression]:
    if not E:
        return E, E
    words = _longest_first(E)
    E = (E if E[words[0]] > 0 else -E).primitive()
    longest = [word for word in words if len(word) == len(words[0])]
    left = Expression({w: E[w] for w in (longest if len(longest) < len(words) else words[:1])})
    return left, left - E


def _longest_first(A: Expression) -> list[Word]:
    return sorted(A, key=lambda word: (len(word), word), reverse=True)


@lru_cache(maxsize=4096)
def _write_word(word: Word) -> str:
    text = ""
    for x, run in groupby(word):
        k = len(list(run))
        star = f"{x.upper()}^*"
        text += latex.power(x if x.isupper() else star if k == 1 else f"({star})", k)
    return text or "I"
