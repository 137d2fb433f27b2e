"""The grammar of what leads up to a value: headings, labels, and the signs and words after them.

A label is whatever has no value and stands beside an equals sign, so only its end must be found.
"""

from functools import cached_property

from .expressions import CLOSERS, NUMERALS, OPENERS, Expressions
from .values import Label
from .verdict import NoValue, Refusal
from .vocabulary import (
    COPULAS,
    ENUMERATIONS,
    HEADINGS,
    INFERENCES,
    MEASURES,
    PREPOSITIONS,
    SPECTRAL,
    USUAL_VARIABLES,
)

BETWEEN_ROWS = frozenset({";", "\\\\"})
SEPARATORS = BETWEEN_ROWS | {",", "&", "gap"}
ENDS_LIST = CLOSERS | {"eof", ">"}
ENDS_ITEM = SEPARATORS | ENDS_LIST | {"."}
RELATIONS = frozenset({"=", "≈", ":", "⇒"})
DOUBTING = frozenset({"hedge", "<", ">", "±", "?"})
_NAMING = frozenset({"letter", "word", "‖", "|", "sqrt", "…", "⟨", "<", "other", "binom", "brace"})
_WITHIN_LABELS = frozenset({"letter", "int", "_", "^", "{"})


class Prose(Expressions):
    def preamble(self, at: int) -> int:
        """How many tokens here only lead up to a value: ±, a lone sign, "(ii)" or "the basis"."""
        type_ = self.types[at]
        if type_ == "word":
            if self.values[at] in MEASURES:
                return self.types[at + 1] in NUMERALS or self.types[at + 1] == "-"
            return self.values[at] in HEADINGS and not self.is_relation(at + 1)
        if self.is_enumerator(at) and not self.is_relation(at + 3):
            return 3
        return type_ in ("±", "≈", "gap") or (type_ == "=" and at == 0)

    def is_enumerator(self, at: int) -> bool:
        return self.types[at] == "(" and at in self._enumerators

    @cached_property
    def _enumerators(self) -> list[int]:
        """Where (i), (ii), … stand. They must count up, and one alone may be a factor."""
        types, values = self.types, self.values
        for marks in ENUMERATIONS:
            found = [
                at
                for at, type_ in enumerate(types)
                if type_ == "(" and values[at + 1] in marks and types[at + 2] == ")"
            ]
            if found[1:] and [values[at + 1] for at in found] == marks[: len(found)]:
                return found
        return []

    def is_relation(self, at: int) -> bool:
        types, values = self.types, self.values
        if types[at] != "word":
            return types[at] in RELATIONS or (types[at] == "∈" and types[at + 1] == "\\{")
        if values[at] == "coordinates":
            return (
                types[at - 1] in ("word", "(") and types[at + 1 + (types[at + 1] == ":")] in OPENERS
            )
        if values[at] == "has":
            return values[at + 1] in MEASURES or values[at + 1] in HEADINGS
        return values[at] in COPULAS

    def opens_aside(self, at: int) -> bool:
        """As in "(≈ 0.33)" and "(coordinates (1, 2))", which carry on a chain."""
        if self.types[at] != "(":
            return False
        return self.types[at + 1] in ("=", "≈") or (
            self.values[at + 1] == "coordinates" and self.is_relation(at + 1)
        )

    def label(self, start: int, failure: NoValue, closing: bool) -> Label:
        """Take the tokens up to the next relation, or, if `closing`, up to the item's end."""
        types = self.types
        angled = types[start] == "<"
        at = start + angled
        while (
            types[at] in _WITHIN_LABELS or not self._ends_label(at) or self._is_condition(start, at)
        ):
            type_ = types[at]
            if type_ == ">" and angled:
                angled = False
            elif type_ in DOUBTING:
                raise failure
            elif type_ in ENDS_ITEM:
                if closing:
                    break
                # Names may share a label, as in "a, b = 1, 2".
                shared = angled or types[at + 1] in ("letter", "word", "…")
                if type_ not in (",", "gap") or not shared:
                    raise failure
            at = self.past_group(at)
        label = tuple(map(str, self.values[start:at]))
        if not _is_label(types[start:at], label):
            raise failure
        if self.variable and self.variable not in label and _is_polynomial(types[start:at], label):
            raise Refusal("hedged")
        self.at = at
        return label

    def _ends_label(self, at: int) -> bool:
        if self.is_relation(at):
            return True
        at += self.types[at] in SEPARATORS
        return self.types[at] == "=" or self.values[at] in INFERENCES or self.opens_aside(at)

    def _is_condition(self, start: int, at: int) -> bool:
        """Whether this sign is within a sentence, as in "the multiplicity of λ = 2 is 1"."""
        types, values = self.types, self.values
        if types[at] != "=" or types[start] != "word":
            return False
        self.spend(at - start)
        named = not SPECTRAL.isdisjoint(values[max(start, at - 5) : at])
        if not named or PREPOSITIONS.isdisjoint(values[start:at]):
            return False
        at += 1
        while types[at] not in ENDS_ITEM and not self.is_relation(at):
            at = self.past_group(at)
        return types[at] == "word"


def _is_label(types: tuple[str, ...], label: Label) -> bool:
    """A label names something. It is not a number with words after it, and it offers no choice."""
    if _NAMING.isdisjoint(types) or "or" in label:
        return False
    return types[0] not in NUMERALS or types[1] != "word" or "letter" in types


def _is_polynomial(types: tuple[str, ...], label: Label) -> bool:
    """Whether this is a sum in some other variable, and so has a value after all."""
    names = {name for type_, name in zip(types, label) if type_ in _NAMING}
    is_sum = "+" in types or "-" in types
    return is_sum and len(names) == 1 and names <= USUAL_VARIABLES and "_" not in types
