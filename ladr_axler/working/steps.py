"""The steps of a solution, and the page on which they are checked and collected."""

import operator
from dataclasses import dataclass, field
from typing import Any

from ..answers import latex
from ..exact import Matrix, Polynomial
from .terms import Name, Style, Term, Value, term

RELATIONS = {r"\ne": operator.ne, "<": operator.lt, ">": operator.gt, r"\le": operator.le}
RELATIONS[r"\ge"] = operator.ge

LONG_LINE = 2400
"""Past this many characters, a line between the first and the last is left out."""


class WorkingError(RuntimeError):
    """A step of a worked solution is false: a bug, and never shown as a solution."""


@dataclass(frozen=True)
class Step:
    def holds(self) -> bool:
        raise NotImplementedError

    def write(self) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class Remark(Step):
    """Words. They hold no equation, since nothing would check it."""

    text: str

    def holds(self) -> bool:
        return not any(sign in self.text for sign in ("=", r"\ne ", r"\neq"))

    def write(self) -> str:
        return self.text


@dataclass(frozen=True)
class Equation(Step):
    """a = b = ⋯, perhaps followed by one other relation, such as ≠ 0."""

    members: tuple[Term, ...]
    variable: str
    then: tuple[str, Term] | None = None

    def holds(self) -> bool:
        first, *rest = [x.value for x in self.members]
        if self.then and not RELATIONS[self.then[0]](*_alike(first, self.then[1].value)):
            return False
        return all(operator.eq(*_alike(first, x)) for x in rest)

    def write(self) -> str:
        leaves = [leaf for x in self.members for leaf in x.leaves() if isinstance(leaf, Value)]
        style = Style(self.variable, any(isinstance(x.value, Matrix) for x in leaves))
        first, *rest = dict.fromkeys([x.write(style) for x in self.members])
        text = " = ".join([first, *[x for x in rest[:-1] if len(x) <= LONG_LINE], *rest[-1:]])
        if self.then:
            text += f" {self.then[0]} {self.then[1].write(style)}"
        return latex.display(text, end="")


@dataclass(frozen=True)
class Values(Step):
    """Several short equations within a sentence: a = 1, b = 2 and c = 3."""

    terms: tuple[Term, ...]
    values: tuple[Any, ...]
    variable: str = "z"

    def holds(self) -> bool:
        pairs = zip(self.terms, self.values, strict=True)
        return all(operator.eq(*_alike(x.value, value)) for x, value in pairs)

    def write(self) -> str:
        style, pairs = Style(self.variable), zip(self.terms, map(Value, self.values))
        lines = [f"{x.write(style)} = {y.write(style)}" for x, y in pairs]
        return f"{latex.inline(lines)}."


def _alike(a: Any, b: Any) -> tuple[Any, Any]:
    """A number may stand for a constant polynomial, and 0 for the zero of any space."""
    if isinstance(a, Polynomial) or isinstance(b, Polynomial):
        return Polynomial([]) + a, Polynomial([]) + b
    return (a, 0 * a) if isinstance(b, int) and not b else (a, b)


@dataclass
class Work:
    """A solution as it is written. If `silent`, it only computes, and by the quickest kernels."""

    silent: bool = False
    variable: str = "z"
    """The letter in which polynomials are written."""
    steps: list[Step] = field(default_factory=list)
    names: dict[str, Any] = field(default_factory=dict)

    def add(self, step: Step) -> None:
        if self.silent:
            return
        if not step.holds():
            raise WorkingError(f"this step does not hold: {step.write().strip()}")
        self.steps.append(step)

    def say(self, text: str) -> None:
        self.add(Remark(text))

    def name(self, text: str, value: Any) -> Name:
        """An object that the prompt, or the words before, have already named."""
        if self.names.setdefault(text, value) != value:
            raise WorkingError(f"the name {text} is given to two things")
        return Name(text, value)

    def unused(self, letters: str) -> str:
        """The first of these names, parted by spaces, that is still free."""
        return next(letter for letter in letters.split() if letter not in self.names)

    def equate(self, *members: Any, then: tuple[str, Any] | None = None) -> None:
        """Show just these members."""
        last = then and (then[0], term(then[1]))
        self.add(Equation(tuple(map(term, members)), self.variable, last))

    def compute(self, *members: Any, then: tuple[str, Any] | None = None) -> Any:
        """Show these members, work the last one out a layer at a time, and return its value."""
        *first, x = map(term, members)
        if self.silent:
            return x.value
        lines = [x, x.substituted()]
        while not isinstance(lines[-1], Value):
            lines.append(lines[-1].unfolded())
        self.equate(*first, *lines, then=then)
        return lines[-1].value

    def let(self, text: str, *members: Any, then: tuple[str, Any] | None = None) -> Name:
        """`compute`, under a new name."""
        name = self.name(text, term(members[-1]).value)
        if not self.silent:
            self.compute(name, *members, then=then)
        return name

    def write(self) -> str:
        lines = " ".join(step.write() for step in self.steps).split("\n")
        return "\n\n".join(filter(None, map(str.strip, lines)))
