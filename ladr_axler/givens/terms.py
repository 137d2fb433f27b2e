r"""Operators, forms and subspaces made from the parts of an example that is yet to be given.

>>> S, T = operator("S"), operator("T")
>>> print((null(S * T - 2) & image(T**2, subspace("U"))).text)
\operatorname{null} (ST - 2I) \cap T^2(U)
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ..exact import Matrix
from ..theory.inner_products import adjoint
from .given import Given
from .lazy_subspaces import LazySubspace


class Term(Given, tag="Term"):
    """One of the `OPERATIONS`, applied to other terms, to integers or to a name."""

    split_by = ()

    operation: str
    parts: tuple[Any, ...]

    @cached_property
    def text(self) -> str:
        rule = OPERATIONS[self.operation]
        parts = [p.within(rule.needs) if isinstance(p, Term) else p for p in self.parts]
        if self.operation in ("sum", "difference") and self.parts[0].operation == "sum":
            parts[0] = self.parts[0].text
        return rule.text.format(*parts)

    def within(self, needs: int) -> str:
        """The text, in parentheses unless it binds at least this tightly."""
        binds = OPERATIONS[self.operation].binds
        # After "tr" or "null", the 2 of (ST)^2 would seem to square more than ST.
        misleads = needs == binds == 4 and self.text.startswith("(")
        return self.text if binds >= needs and not misleads else f"({self.text})"

    @property
    def is_unknown(self) -> bool:
        return bool(self.parts) and isinstance(self.parts[0], str)

    @cached_property
    def letters(self) -> list[str]:
        """The names in it, as often as they occur. A power counts as a square."""
        if self.is_unknown:
            return [self.parts[0]]
        found = [x for part in self.parts if isinstance(part, Term) for x in part.letters]
        return found * 2 if self.operation == "power" else found

    def __add__(self, other: "Term | int") -> "Term":
        return Term("sum", (self, _term(other)))

    def __sub__(self, other: "Term | int") -> "Term":
        if isinstance(other, int) and other <= 0:
            return self + -other if other else self
        return Term("difference", (self, _term(other)))

    def __mul__(self, other: "Term") -> "Term":
        return Term("product", (self, other))

    def __rmul__(self, c: int) -> "Term":
        return Term("negative", (self,)) if c == -1 else Term("multiple", (c, self))

    def __pow__(self, k: int) -> "Term":
        return Term("power", (self, k)) if k > 1 else self

    def __and__(self, other: "Term") -> "Term":
        return Term("intersection", (self, other))


class Example:
    """A matrix for each name, on ℝⁿ. G, if there is one, is that of the inner product."""

    def __init__(self, n: int, parts: Mapping[str, Matrix]) -> None:
        self.n, self.parts = n, parts
        self.known: dict[str, Any] = {}

    def __getitem__(self, term: Term) -> Any:
        """The term's value here: a matrix or a subspace."""
        if (value := self.known.get(term.text)) is None:
            parts = [self[p] if isinstance(p, Term) else p for p in term.parts]
            value = self.known[term.text] = OPERATIONS[term.operation].value(self, *parts)
        return value

    @property
    def identity(self) -> Matrix:
        return Matrix.identity(self.n)

    @property
    def gram(self) -> Matrix:
        return self.parts.get("G", self.identity)

    def adjoint(self, T: Matrix) -> Matrix:
        return adjoint(T, self.gram) if "G" in self.parts else T.transpose()


class Operation(NamedTuple):
    text: str
    value: Callable[..., Any]
    binds: int = 5
    needs: int = 0
    """A part that binds less tightly than this is put in parentheses."""


def _columns(e: Example, A: Matrix) -> LazySubspace:
    return LazySubspace(e.n, zip(*A.numerators))


def _rows(e: Example, A: Matrix) -> LazySubspace:
    return LazySubspace(e.n, A.numerators)


# A form is held as its matrix, and a functional by its values on the standard basis.
OPERATIONS = {
    "operator": Operation("{}", lambda e, name: e.parts[name]),
    "subspace": Operation("{}", lambda e, name: _columns(e, e.parts[name])),
    "form": Operation(r"\beta", lambda e, name: e.parts[name]),
    "functionals": Operation(r"\Phi", lambda e, name: _rows(e, e.parts[name])),
    "space": Operation("V", lambda e: _rows(e, e.identity)),
    "scalar": Operation("{}I", lambda e, c: e.identity * c, 3),
    "identity": Operation("I", lambda e: e.identity),
    "zero": Operation("0", lambda e: e.identity * 0),
    "sum": Operation("{} + {}", lambda e, X, Y: X + Y, 1, 2),
    "difference": Operation("{} - {}", lambda e, X, Y: X - Y, 1, 2),
    "negative": Operation("-{}", lambda e, X: -X, 1, 3),
    "multiple": Operation("{}{}", lambda e, c, X: X * c, 2, 3),
    "product": Operation("{}{}", lambda e, X, Y: X @ Y, 3, 3),
    "power": Operation("{}^{}", lambda e, X, k: X**k, 4, 5),
    "adjoint": Operation("{}^*", Example.adjoint, 4, 5),
    "dual": Operation("{}'", lambda e, T: T.transpose(), 4, 5),
    "flip": Operation("{}^t", lambda e, B: B.transpose(), 4, 5),
    "null": Operation(r"\operatorname{{null}} {}", lambda e, T: _rows(e, T).annihilator(), 2, 4),
    "range": Operation(r"\operatorname{{range}} {}", _columns, 2, 4),
    "intersection": Operation(r"{} \cap {}", lambda e, U, W: U & W, 0, 2),
    "image": Operation("{}({})", lambda e, T, U: U.image(T), 4),
    "annihilator": Operation("{}^0", lambda e, U: U.annihilator(), 4, 5),
    "left": Operation("L({1})", lambda e, B, U: U.image(B).annihilator()),
    "right": Operation("R({1})", lambda e, B, U: U.image(B.transpose()).annihilator()),
}


def _term(x: Term | int) -> Term:
    if isinstance(x, Term):
        return x
    return {0: Term("zero", ()), 1: Term("identity", ())}.get(x) or Term("scalar", (x,))


def _maker(operation: str) -> Callable[..., Term]:
    return lambda *parts: Term(operation, parts)


operator, subspace, form, functionals = map(_maker, ["operator", "subspace", "form", "functionals"])
star, dual, flip = map(_maker, ["adjoint", "dual", "flip"])
null, ran, image, annihilator = map(_maker, ["null", "range", "image", "annihilator"])
left, right = map(_maker, ["left", "right"])
V, I, ZERO = Term("space", ()), _term(1), _term(0)
