"""The grammar of a whole box: a list of chains, with their labels and remarks.

list   = item {separator item}
item   = member {("=" | "≈") member} [remark]
member = ["±"] expression | label

A label is whatever has no value and stands beside an equals sign, so it needs no grammar of its
own. However a box is written it has one reading, which never depends on the right answer.
"""

from fractions import Fraction

from ..exact import Polynomial
from .expressions import CLOSERS, OPENERS, Expressions, collect
from .remarks import read_remark
from .tokens import Tokens
from .values import NUMBER, Annotated, Array, Item, Label, Listing, Value, meaning
from .verdict import NoValue, Refusal
from .vocabulary import COPULAS, HEADINGS

_IN_ROW = frozenset({",", "&", "gap"})
_BETWEEN_ROWS = frozenset({";", "\\\\"})
_ENDS_ITEM = _IN_ROW | _BETWEEN_ROWS | CLOSERS | {"eof", ">", "."}
_ENDS_PLAINLY = _ENDS_ITEM - {",", "gap"}
_NAMING = frozenset({"letter", "word", "‖", "|", "sqrt", "…", "⟨", "other"})
_DOUBTING = frozenset({"hedge", "<", ">", "±"})
_USUAL_VARIABLES = frozenset("xztλXysw")


def parse(tokens: Tokens, polynomial: bool) -> Value:
    """The finished value that a box holds. Only in a `polynomial` does a letter have a value."""
    parser = Grammar(tokens, _variable(tokens) if polynomial else None)
    try:
        value = collect(parser.rows("eof"))
    except NoValue as refusal:
        raise Refusal(refusal.reason if _DOUBTING.isdisjoint(tokens[0]) else "hedged") from None
    if not parser.finished or parser.rough:
        raise Refusal("unfinished")
    return value


def _variable(tokens: Tokens) -> str:
    """The last letter that is no label, the usual ones having precedence."""
    types, values = tokens
    variable = "x"
    for at in reversed(range(len(types) - 1)):
        if types[at] != "letter" or values[at] in "iIπ" or types[at - 1] == "_":
            continue
        named = types[at + 1] in ("=", ":") and types[at - 1] not in ("int", "ratio", "+", "-", "*")
        if named or types[at + 1] == "_" or types[at + 1 : at + 4] == ("(", "letter", ")"):
            continue
        if values[at] in _USUAL_VARIABLES:
            return str(values[at])
        variable = values[at] if variable == "x" else variable
    return variable


class Grammar(Expressions):
    def rows(self, closer: str) -> list[list[Item]]:
        types = self.types
        rows: list[list[Item]] = []
        row: list[Item] = []
        while True:
            row.append(self.item())
            at = self.at
            if types[at] == "." and (types[at + 1] in _ENDS_ITEM):
                at += 1
            separator = types[at]
            if separator in _IN_ROW or separator in _BETWEEN_ROWS:
                at += 1
                # A comma may also close a line.
                if types[at] == "\\\\" and separator != "&":
                    separator = types[at]
                    at += 1
                if separator in _BETWEEN_ROWS:
                    rows.append(row)
                    row = []
            elif separator in _ENDS_ITEM and separator != closer:
                raise NoValue
            if types[at] == closer:
                self.at = at + 1
                return [*rows, row] if row else rows
            self.at = at

    def item(self) -> Item:
        start, depth, finished, rough = self.at, self.depth, self.finished, self.rough
        self.finished, self.rough = True, False
        value: Value | NoValue
        try:
            value = self.expression()
        except NoValue as failure:
            value, self.depth = failure, depth
        else:
            type_ = self.types[self.at]
            if type_ in _ENDS_PLAINLY or (type_ in _ENDS_ITEM and not self._remark_follows()):
                self.finished &= finished
                self.rough |= rough
                return value
        item = self._chain(start, value)
        self.finished &= finished
        self.rough |= rough
        return item

    def _remark_follows(self) -> bool:
        """Whether the comma or space here parts a value from a remark, and not from an item."""
        at = self.at + 1
        at += self.types[at] == "("
        if self.types[at] not in ("word", "*", "≈", "=", "letter", "int"):
            return False
        if self.types[at] == "int" and self.types[at + 1] != "word":
            return False
        return self._remark(self.at + 1) is not None

    def _remark(self, at: int) -> tuple[int, int | None, bool] | None:
        """Where the remark here ends, and the multiplicity it gives to one value or each."""
        stop = at
        while self.types[stop] not in _ENDS_ITEM or self._abbreviates(stop):
            stop = self.past_group(stop)
        remark = read_remark(self.types[at:stop], self.values[at:stop])
        return remark and (stop, *remark)

    def _abbreviates(self, at: int) -> bool:
        return self.types[at] == "." and self.values[at - 1] in ("mult", "alg")

    def _member(self) -> Value | NoValue:
        depth = self.depth
        self.finished, self.rough = True, False
        try:
            return self.expression()
        except NoValue as failure:
            self.depth = depth
            return failure

    def _chain(self, start: int, member: Value | NoValue) -> Item:
        """The rest of an item, whose first member began at `start` and has just been tried."""
        types = self.types
        result = Annotated(0, [])
        exact: list[Value] = []
        finished: list[Value] = []
        roundings: list[Value] = []
        rounded = False
        while True:
            if isinstance(member, NoValue) and self._is_preamble(start):
                result.both_signs |= types[start] == "±"
                self.at = start = start + 1
                member = self._member()
                continue
            if isinstance(member, NoValue) or not self._ends_member(member, start, result):
                result.labels.append(self._label(start, member, closing=bool(exact)))
            elif rounded or self.rough:
                roundings.append(member)
            else:
                exact.append(member)
                finished += [member] * self.finished
            relation = self._relation(valued=bool(exact))
            if not relation:
                break
            rounded = relation == "≈"
            start = self.at
            member = self._member()
        self.at += types[self.at] == ")" and self._aside_ends == self.at
        if not exact:
            if not roundings:
                raise NoValue
            exact, self.rough = roundings[:1], True
        else:
            self._agree(exact, roundings)
            self.rough = False
        self.finished = bool(finished)
        result.value = (finished or exact)[-1]
        said = result.labels or result.both_signs or result.multiplicity is not None
        return result if said else result.value

    _aside_ends = -1

    def _is_preamble(self, at: int) -> bool:
        """Whether the token here only leads up to a value: ±, a lone sign, or "the basis"."""
        type_ = self.types[at]
        self.spend(1)
        if type_ == "word":
            heading = self.values[at] in HEADINGS and self.types[at + 1] != "letter"
            return heading and not self._is_relation(at + 1) and self.values[at + 1] != "of"
        return type_ in ("±", "≈") or (type_ == "=" and at == 0)

    def _is_relation(self, at: int) -> bool:
        type_ = self.types[at]
        return type_ in ("=", "≈", ":", "⇒") or (type_ == "word" and self.values[at] in COPULAS)

    def _relation(self, valued: bool) -> str:
        """Take the sign that leads to the next member, if there is one."""
        types, at = self.types, self.at
        if types[at] in ("gap", "\\\\", ",") and types[at + 1] in ("=", "≈", "("):
            at += 1
        if types[at] == "(" and types[at + 1] in ("=", "≈") and valued:
            self._aside_ends = self.past_group(at) - 1
            at += 1
        if not self._is_relation(at):
            return ""
        self.at = at + 1 + (types[at + 1] == ":")
        return types[at]

    def _ends_member(self, value: Value, start: int, result: Annotated) -> bool:
        """Whether the expression just read is a whole member. A remark after it is taken."""
        types, at = self.types, self.at
        type_ = types[at]
        if type_ == "=":
            # ⟨1, 1⟩ = 2 is an inner product, and no vector.
            return not (types[start] in ("⟨", "<") and types[at + 1] not in OPENERS)
        parted = type_ in (",", "gap")
        opening = at + parted
        if type_ == "≈" or (types[opening] == "(" and types[opening + 1] in ("=", "≈")):
            return True
        if type_ in _ENDS_ITEM and not (parted and self._remark_follows()):
            return True
        if remark := self._remark(opening):
            self.at, result.multiplicity, result.each = remark
            return True
        # Only a line break may part one vector or matrix from the next.
        return isinstance(value, Array) and (
            type_ in OPENERS or (type_ == "letter" and bool(result.labels))
        )

    def _label(self, start: int, member: Value | NoValue, closing: bool) -> Label:
        """Take the tokens up to the next relation, or, after a value, up to the item's end."""
        types, at = self.types, start
        failure = member if isinstance(member, NoValue) else NoValue()
        angled = types[at] == "<"
        at += angled
        while not self._is_relation(at):
            type_ = types[at]
            if type_ == ">" and angled:
                angled = False
            elif type_ in _DOUBTING:
                raise failure
            elif type_ in _ENDS_ITEM:
                if closing:
                    break
                # Names may share a label, as in "a, b = 1, 2".
                if type_ not in (",", "gap") or types[at + 1] not in ("letter", "word", "…", "int"):
                    raise failure
                if types[at + 1] == "int" and not angled:
                    raise failure
            at = self.past_group(at)
        counted = types[start] in ("int", "ratio", "decimal") and types[start + 1] in ("word", "(")
        if _NAMING.isdisjoint(types[start:at]) or (counted and "sqrt" not in types[start:at]):
            raise failure
        if "hedge" in types[start:at] and "_" not in types[start:at]:
            raise failure
        self.at = at
        return tuple(map(str, self.values[start:at]))

    def _agree(self, exact: list[Value], roundings: list[Value]) -> None:
        if len(exact) + len(roundings) == 1:
            return
        first, *others = map(self._meaning, exact)
        if any(other != first for other in others):
            raise Refusal("hedged")
        if not all(_rounds(self._meaning(value), first) for value in roundings):
            raise Refusal("hedged")

    def _meaning(self, value: Value) -> object:
        self.spend(8 * _size(value))
        return meaning(value)


def _size(item: Item) -> int:
    if isinstance(item, Annotated):
        return _size(item.value)
    if isinstance(item, Listing):
        return sum(map(_size, item.items))
    return len(item.rows) * len(item.rows[0]) if isinstance(item, Array) else 1


def _rounds(rough: object, exact: object) -> bool:
    """Whether `rough` is `exact` rounded or cut off. It can only withhold a reward."""
    if isinstance(rough, list) and isinstance(exact, list):
        return len(rough) == len(exact) and all(map(_rounds, rough, exact))
    if isinstance(rough, Polynomial) and isinstance(exact, Polynomial):
        return _rounds(list(rough.coefficients), list(exact.coefficients))
    if not isinstance(rough, NUMBER) or not isinstance(exact, NUMBER):
        return False
    error = Fraction(max(rough - exact, exact - rough))
    if rough.denominator == 1:
        digits = str(abs(rough.numerator))
        unit = 10 ** (len(digits) - len(digits.rstrip("0")))
        return error < 1 or (error < unit and 10 * error < abs(rough.numerator))
    q = rough.denominator
    places = next((k for k in range(1, 40) if 10**k % q == 0), None)
    return not error or (places is not None and error < Fraction(1, 10**places))
