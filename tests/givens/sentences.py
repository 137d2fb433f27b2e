"""Whether a sentence is true of an example: read from its LaTeX alone, and decided by SymPy."""

import re
from dataclasses import dataclass

import sympy
from sympy import Matrix as M

from ..oracle import rank, sym

z = sympy.Symbol("z")
TOKEN = re.compile(r"\\operatorname\{\w+\}|\\[a-zA-Z]+|U_\d|\^.|\d+|\S")


@dataclass
class Span:
    columns: M

    @staticmethod
    def of(n, vectors):
        return Span(M.hstack(sympy.zeros(n, 1), *vectors))

    @property
    def dim(self):
        return rank(self.columns)

    def __add__(self, other):
        return Span(self.columns.row_join(other.columns))

    def __and__(self, other):
        relations, k = (self + other).columns.nullspace(), self.columns.cols
        return Span.of(self.columns.rows, [self.columns * x[:k, :] for x in relations])

    def __le__(self, other):
        return (self + other).dim == other.dim


def kernel(A):
    return Span.of(A.cols, A.nullspace())


class Reader:
    """Mixing + with ∩ needs parentheses, and null or range takes one factor."""

    def __init__(self, example):
        self.n, self.parts = example.n, {name: sym(A) for name, A in example.parts.items()}
        self.I = sympy.eye(self.n)
        self.G = self.parts.get("G", self.I)

    def __call__(self, text):
        self.tokens = [*TOKEN.findall(text), "end"]
        value = self.expression()
        assert self.tokens == ["end"], text
        return self.I * 0 if text == "0" else value

    def take(self, *wanted):
        return self.tokens.pop(0) if self.tokens[0] in wanted else None

    def expression(self):
        value = -self.term() if self.take("-") else self.term()
        if self.take(r"\cap"):
            return value & self.term()
        while sign := self.take("+", "-"):
            value = value + self.term() if sign == "+" else value - self.term()
        return value

    def term(self):
        if self.take(r"\operatorname{null}"):
            return kernel(self.factor())
        if self.take(r"\operatorname{range}"):
            return Span(self.factor())
        value = self.factor()
        while self.tokens[0] not in ("+", "-", ")", r"\cap", "end"):
            other = self.factor()
            value = Span(value * other.columns) if isinstance(other, Span) else value * other
        return value

    def factor(self):
        value, mark = self.atom(), self.tokens[0]
        if mark[0] not in "^'":
            return value
        self.take(mark)
        if mark == "^0":
            return kernel(value.columns.T)
        if mark == "^*":
            return self.adjoint(value)
        return value.T if mark in ("'", "^t") else value ** int(mark[1])

    def atom(self):
        token = self.tokens.pop(0)
        if token == "(":
            value = self.expression()
            assert self.take(")")
            return value
        if token in "LR":
            B, X = self.parts["B"], self.atom().columns
            return kernel((B * X).T if token == "L" else X.T * B)
        if token.isdigit():
            return int(token)
        if token in "IVz":
            return {"I": self.I, "V": Span(self.I), "z": z}[token]
        if token == r"\Phi":
            return Span(self.parts["F"].T)
        A = self.parts["B" if token == r"\beta" else token]
        return Span(A) if token[0] in "UW" else A

    def adjoint(self, T):
        return self.G.inv() * T.T * self.G


def signs(A):
    """Those of the eigenvalues, all of which are real."""
    return [sympy.sign(λ) for λ in sympy.real_roots(A.charpoly(z))]


def on(B, U):
    return U.columns.T * B * U.columns


def at(p, T):
    terms = [c * T**k for (k,), c in sympy.Poly(p, z).terms()]
    return sum(terms, T * 0)


def is_minimal(T, p):
    lower = [sympy.quo(p, q, z) for q, _ in sympy.factor_list(p)[1]]
    monic = sympy.Poly(p, z).LC() == 1
    return monic and at(p, T).is_zero_matrix and not any(at(q, T).is_zero_matrix for q in lower)


def is_diagonalizable(T):
    """The eigenvalues are real, and for each irreducible factor the eigenvectors are enough."""
    p = T.charpoly(z)
    enough = all(T.rows - rank(at(q, T)) == k * q.degree() for q, k in p.factor_list()[1])
    return enough and len(sympy.real_roots(p)) == T.rows


def is_direct(*spaces):
    return not any((X & sum(spaces[k + 1 : -1], spaces[-1])).dim for k, X in enumerate(spaces[:-1]))


def summands(r, text):
    depth = 0
    for k, c in enumerate(text):
        depth += (c == "(") - (c == ")")
        if c == "+" and not depth:
            return [r(text[:k]), *summands(r, text[k + 1 :])]
    return [r(text)]


def index(r, U, word, k):
    B = r.parts["B"]
    return signs(on(B + B.T, r(U))).count(1 if word == "positive" else -1) == int(k)


def trace(r, T, value):
    r.tokens = [*TOKEN.findall(T), "end"]
    return r.term().trace() == int(value) and r.tokens == ["end"]


def complements(r, U, W):
    return is_direct(r(U), r(W)) and (r(U) + r(W)).dim == r.n


def self_adjoint(r, T):
    return r(T) == r.adjoint(r(T))


# In each pattern, _ stands for a formula.
MEANINGS = {
    r"$\dim _ = _$": lambda r, U, k: r(U).dim == int(k),
    r"$\operatorname{tr} _ = _$": trace,
    r"$V = _ \oplus _$": complements,
    "$V$ is the direct sum of $_$ and $_$": complements,
    r"$_ \subseteq _$": lambda r, U, W: r(U) <= r(W),
    "$_ = _$": lambda r, X, Y: r(X) == r(Y),
    "$_$ is a direct sum": lambda r, text: is_direct(*summands(r, text)),
    "$_$ is invariant under $_$": lambda r, U, T: Span(r(T) * r(U).columns) <= r(U),
    "$_$ is an eigenvalue of $_$": lambda r, λ, T: (r(T) - int(λ) * r.I).det() == 0,
    "the minimal polynomial of $_$ is $_$": lambda r, T, p: is_minimal(r(T), r(p)),
    r"$_$ is diagonalizable over $\mathbb{R}$": lambda r, T: is_diagonalizable(r(T)),
    "$_$ is nilpotent": lambda r, T: r(T).charpoly(z).as_expr() == z**r.n,
    "$_$ is self-adjoint": self_adjoint,
    "$_$ is normal": lambda r, T: r(T) * r.adjoint(r(T)) == r.adjoint(r(T)) * r(T),
    "$_$ is a positive operator": lambda r, T: self_adjoint(r, T) and -1 not in signs(r(T)),
    "$_$ is an isometry": lambda r, T: r.adjoint(r(T)) * r(T) == r.I,
    "$_$ has rank $_$": lambda r, B, k: rank(r(B)) == int(k),
    "the restriction of $_$ to $_$ has rank $_$": lambda r, B, U, k: rank(on(r(B), r(U))) == int(k),
    "$_$ is symmetric on $_$": lambda r, B, U: on(r(B), r(U)).is_symmetric(),
    "$_$ is alternating on $_$": lambda r, B, U: on(r(B), r(U)).is_anti_symmetric(),
    "the largest dimension of a subspace of $_$ on which $q$ is _ definite is $_$": index,
}
DENIALS = {" is not ": " is ", r"\ne ": "= ", r"\nsubseteq": r"\subseteq"}


def is_true(sentence, example):
    for denial, assertion in DENIALS.items():
        if denial in sentence:
            return not is_true(sentence.replace(denial, assertion), example)
    for pattern, meaning in MEANINGS.items():
        if found := re.fullmatch(re.escape(pattern).replace("_", "([^$]+)"), sentence):
            return bool(meaning(Reader(example), *found.groups()))
    raise AssertionError(f"cannot read: {sentence}")
