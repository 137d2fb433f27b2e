"""A chain a = b = c: its members must agree, and one must be finished."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from ..exact import Polynomial
from .remarks import Remark
from .values import ARRAYS, NUMBER, POLYNOMIAL, Annotated, Item, Label, Value, is_tuple, meaning
from .verdict import NoValue, Refusal
from .vocabulary import USUAL_VARIABLES

_PLACES = 20
_CONSTANTS = frozenset({"i", "π", "e", "∞", r"\infty", r"\ln", r"\log", r"\sin", r"\cos"})


@dataclass(slots=True)
class Chain:
    labels: list[Label] = field(default_factory=list)
    members: list[Label] = field(default_factory=list)
    exact: list[Value] = field(default_factory=list)
    rounded: list[Value] = field(default_factory=list)
    answer: Value | None = None
    remark: Remark = Remark()  # noqa: RUF009
    both_signs: bool = False
    offers_choice: bool = False

    @property
    def valued(self) -> bool:
        return bool(self.exact or self.rounded)

    def add(self, value: Value, finished: bool, rough: bool) -> None:
        # Beside a polynomial a tuple gives its coordinates, in a basis that is not known here.
        if self.exact and not self.offers_choice:
            if isinstance(self.exact[0], POLYNOMIAL) and is_tuple(value):
                return
            if isinstance(value, POLYNOMIAL) and is_tuple(self.exact[0]):
                self.exact, self.rounded, self.answer = [], [], None
        (self.rounded if rough else self.exact).append(value)
        # A zero matrix may be said to equal 0, but only the matrix has a shape.
        if finished and not rough and not isinstance(self.answer, ARRAYS):
            self.answer = value

    def forget_premise(self) -> None:
        """In "λ = 2: v = (1, 0)" and "rank T = 2 ⇒ k = 3", only the second half is the item."""
        if self.valued:
            self.labels, self.members, self.exact, self.rounded, self.answer = [], [], [], [], None

    def item(self) -> tuple[Item, bool, bool]:
        """What the chain states, whether that is finished, and whether it is only approximate."""
        members = self.exact + self.rounded
        if not members:
            raise NoValue
        if self.exact and len(members) > 1:
            first, *others = map(meaning, self.exact)
            rounds = all(_rounds(meaning(value), first) for value in self.rounded)
            if not rounds or any(other != first for other in others):
                raise Refusal("hedged")
        item: Item
        item = value = members[0] if self.answer is None else self.answer
        if any(_is_irrational(label, value) for label in self.members):
            raise Refusal("hedged")
        multiplicity, each, earlier = self.remark
        if self.labels or self.both_signs or multiplicity is not None:
            item = Annotated(value, self.labels, multiplicity, each, self.both_signs, earlier)
        return item, self.answer is not None or not self.exact, not self.exact


def _is_irrational(label: Label, value: Value) -> bool:
    """Whether this is no label but a value outside ℚ, such as 3 + 2i, where nothing can cancel."""
    if label[:2] in (("π", "("), ("e", "("), ("i", "(")):
        return False
    text = re.sub(r"sqrt (?:[{(] )?-", "i ", " ".join(label))
    entries = [entry.split() for entry in re.split("[,;&]", text)]
    variables = USUAL_VARIABLES if isinstance(value, POLYNOMIAL) else ()
    known = {*_CONSTANTS, *variables, "frac", "sqrt", "pmatrix", "bmatrix"}
    if any(
        t not in known and not re.fullmatch(r"[-+*/()\[\]{}0-9]+", t) for e in entries for t in e
    ):
        return False
    # A complex number may be given beside its real and imaginary parts.
    if is_tuple(value) and not entries[1:]:
        return False
    return any("0" not in e and sum(t in _CONSTANTS for t in e) == 1 for e in entries)


def _rounds(rough: object, exact: object) -> bool:
    """Whether `rough` is `exact` rounded or cut off. This can only withhold a reward."""
    if isinstance(rough, list) and isinstance(exact, list):
        return len(rough) == len(exact) and all(map(_rounds, rough, exact))
    if isinstance(rough, Polynomial) and isinstance(exact, Polynomial):
        return _rounds(list(rough.coefficients), list(exact.coefficients))
    if not isinstance(rough, NUMBER) or not isinstance(exact, NUMBER):
        return False
    error = abs(Fraction(rough - exact))
    if rough.denominator == 1:
        digits = str(abs(rough.numerator))
        unit = 10 ** (len(digits) - len(digits.rstrip("0")))
        return bool(error < 1 or (error < unit and 10 * error < abs(rough.numerator)))
    places = next((k for k in range(1, _PLACES) if 10**k % rough.denominator == 0), _PLACES)
    return bool(error * 10**places < 1)
