"""Reads a prompt's mathematics into SymPy, as a person would. It shares nothing with the writer."""

import re

import sympy
from sympy import Matrix, Symbol

x = Symbol("x")
SPACING = r"\\(?:left|right|big[lr]?|cdot)(?![a-z])|(?<!\\)\\[, ]"
TOKEN = r"\\(?:begin|end|operatorname)\{\w+\}|\\[a-z]+|\\\\|[a-zA-Z]_(?:\d|\{\d+\})|\d+|\S"
STOPS = {"", "+", "-", ",", ")", "]", "}", "&", "d", r"\\", r"\end{pmatrix}"}
COLUMNS = "Each column holds the coordinates of the image of the corresponding basis vector"


def formulas(text):
    """What stands between dollars, without the sentence's punctuation."""
    return [formula.rstrip(".,") for formula in re.findall(r"\$+([^$]+)\$+", text)]


def equations(text):
    return [formula.split(" = ") for formula in formulas(text) if formula.count(" = ") == 1]


def read(latex, **names):
    """A list becomes a column. `names` gives letters their values; p and q are polynomials in x."""
    parser = Parser(re.sub(SPACING, " ", unabridged(latex)), names)
    value = parser.list()
    assert not parser.peek(), f"unread in {latex}: {parser.tokens}"
    return value.expand()


def unabridged(latex):
    """Each run of dots, filled by counting from the term before it to the term after it."""

    def fill(match):
        before, separator, after = match.groups()
        before = "x^1" if before == "x" else before
        first, last = (int(re.search(r"\d+", term)[0]) for term in (before, after))
        terms = [re.sub(r"\{?\d+\}?", f"{{{k}}}", before) for k in range(first, last + 1)]
        assert re.sub("[{}]", "", terms[-1]) == re.sub("[{}]", "", after)
        return separator.join(terms)

    term = r"(?:[a-z](?:[_^](?:\d|\{\d+\}))? ?)*[a-z](?:[_^](?:\d|\{\d+\}))?"
    return re.sub(rf"({term})(, | \+ )\\dots\2({term})", fill, latex)


class Parser:
    def __init__(self, latex, names):
        latex = re.sub(r"([_^])(\d)(?=\d)", r"\1\2 ", latex)  # A bare script is one digit.
        self.tokens, self.names = re.findall(TOKEN, latex), names

    def peek(self):
        return self.tokens[0] if self.tokens else ""

    def take(self, *tokens):
        """Whether these come next. If so, they are passed."""
        if found := self.tokens[: len(tokens)] == list(tokens):
            del self.tokens[: len(tokens)]
        return found

    def until(self, value, *closing):
        assert self.take(*closing), f"expected {closing} at {self.tokens}"
        return value

    def several(self, item, separator):
        items = [item()]
        while self.take(separator):
            items.append(item())
        return items

    def list(self):
        items = self.several(self.sum, ",")
        return items[0] if len(items) == 1 else Matrix(items)

    def sum(self):
        total = -self.product() if self.take("-") else self.product()
        while self.peek() in ("+", "-"):
            total = total + (1 if self.tokens.pop(0) == "+" else -1) * self.product()
        return total

    def product(self):
        value = self.power()
        while self.peek() not in STOPS:
            value = value * self.power()
        return value

    def power(self):
        value = self.atom()
        if self.take("^", "{", r"\mathsf", "T", "}"):
            return value.T
        if self.take("!"):
            return sympy.factorial(value)
        return value ** self.atom() if self.take("^") else value

    def atom(self):
        token = self.tokens.pop(0)
        if token.isdigit():
            return sympy.Integer(token)
        if token in ("(", "[", "{"):
            return self.until(self.list(), {"(": ")", "[": "]", "{": "}"}[token])
        if token == r"\begin{pmatrix}":
            rows = self.several(lambda: self.several(self.sum, "&"), r"\\")
            return self.until(Matrix(rows), r"\end{pmatrix}")
        if token == r"\operatorname{tr}":
            return self.power().trace()
        if token == "i":
            return sympy.I
        if token == r"\overline":
            value = self.atom()
            barred = {sympy.conjugate(a): bar(a) for a in value.free_symbols}
            return value.conjugate().expand().xreplace(barred)
        if token == r"\frac" and self.take("{", "d"):
            k = self.atom() if self.take("^") else 1
            self.until(None, "}", "{", "d", "x")
            assert self.until(self.atom() if self.take("^") else 1, "}") == k
            return self.atom().diff(x, k)
        if token == r"\frac":
            return self.atom() / self.atom()
        if token == r"\int":
            self.until(None, "_")
            low, high = self.until(self.atom(), "^"), self.atom()
            integrand, t = self.until(self.product(), "d"), Symbol(self.tokens.pop(0))
            F = sympy.Poly(integrand, t).integrate().as_expr()
            return F.subs(t, high) - F.subs(t, low)
        if token in ("p", "q"):
            k = self.atom() if self.take("^") else 0
            while self.take("'"):
                k += 1
            return self.names[token].diff(x, k).subs(x, self.atom())
        assert token[0].isalpha(), f"unknown: {token}"
        name = re.sub("[{}]", "", token)
        return self.names.get(name, Symbol(name))


def bar(symbol):
    """A symbol of its own for the conjugate. The variable x is real."""
    return x if symbol == x else Symbol(f"conjugate of {symbol}")


def flat(value):
    return list(value) if isinstance(value, sympy.MatrixBase) else [value]


def jacobian(value, variables):
    """The matrix of a value that must be linear in the variables."""
    value, variables = Matrix(flat(value)), Matrix(flat(variables))
    J = value.jacobian(variables)
    assert not any((J * variables - value).expand())
    return J


class ReadSpace:
    """A space as its introduction and its convention for answers describe it."""

    def __init__(self, space):
        self.text = space.introduce()
        self.is_complex = bool(re.search(r"\\mathbb\{C\}|complex", self.text))
        assert self.is_complex != bool(re.search(r"\\mathbb\{R\}|real", self.text))
        if found := re.search(r"\\mathbb\{[RC]\}\^\{(\d+)\}", self.text):
            assert not space.convention
            self.variables = Matrix(sympy.symbols(f"x_1:{int(found[1]) + 1}"))
            self.generic = self.variables
        else:
            sentence = r"In your answer, write \$(.*)\$ as its coordinates \$(.*)\$\."
            self.generic, self.variables = map(
                read, re.fullmatch(sentence, space.convention).groups()
            )
        self.basis = [self.generic.diff(a) for a in self.variables]

    def basis_named(self, phrase):
        if phrase == "the standard basis":
            assert re.search(r"\\mathbb\{[RC]\}\^", self.text)
            return self.basis
        if found := re.fullmatch(r"the basis in which \$(.*)\$ has coordinates \$(.*)\$", phrase):
            return [read(found[1]).diff(a) for a in read(found[2])]
        return flat(read(re.fullmatch(r"the basis \$(.*)\$", phrase)[1]))

    def vector(self, coordinates):
        return self.generic.xreplace(dict(zip(self.variables, coordinates, strict=True))).expand()

    def coordinates(self, value):
        """Fails if the value is not in the space."""
        if isinstance(self.generic, sympy.MatrixBase):
            found = [value[flat(e).index(1)] for e in self.basis]
        else:
            found = [value.coeff(x, 0) if e == 1 else value.coeff(e) for e in self.basis]
        assert self.vector(found) == value
        return Matrix(found)

    def read(self, latex):
        return self.coordinates(read(latex))

    def columns(self, listed):
        return Matrix.hstack(*map(self.read, listed))
