"""The grammar of a whole box: a list of chains, with their labels and remarks.

list   = item {separator item}
item   = member {("=" | "≈") member}
member = ["±"] expression [remark] | label

A label is whatever has no value and stands beside an equals sign, so it needs no grammar of its
own. However a box is written it has one reading, which never depends on the right answer.
"""

from .arithmetic import OVERHEAD
from .chains import Chain
from .expressions import CLOSERS, NUMERALS, OPENERS, Expressions, collect
from .remarks import Remark, read_remark, runs_on
from .tokens import Tokens
from .values import ARRAYS, NUMBER, Item, Label, Term, Value, size
from .verdict import NoValue, Refusal
from .vocabulary import COPULAS, HEADINGS, MEASURES

_BETWEEN_ROWS = frozenset({";", "\\\\"})
_SEPARATORS = _BETWEEN_ROWS | {",", "&", "gap"}
_ENDS_LIST = CLOSERS | {"eof", ">"}
_ENDS_ITEM = _SEPARATORS | _ENDS_LIST | {"."}
_RELATIONS = frozenset({"=", "≈", ":", "⇒"})
# After a separator, these may carry on the same item; so may a letter or a count, in parentheses.
_CARRIES_ON = frozenset({"word", "hedge", "=", "≈", "⇒"})
_OPENS_ASIDE = frozenset({"word", "letter", "*", "=", "≈"})
_NAMING = frozenset({"letter", "word", "‖", "|", "sqrt", "…", "⟨", "<", "other", "binom"})
_DOUBTING = frozenset({"hedge", "<", ">", "±", "?"})
_STEPS_PER_MEMBER = 24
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
            if types[at] == "." and types[at + 1] in _ENDS_ITEM:
                at += 1
            separator = types[at]
            if separator in _SEPARATORS:
                at += 1
                # A line may break after a comma, or be left blank.
                while types[at] == "\\\\" and separator != "&":
                    at += 1
                if separator in _BETWEEN_ROWS:
                    rows.append(row)
                    row = []
            elif separator != closer and separator in _ENDS_ITEM:
                raise NoValue
            if types[at] == closer:
                self.at = at + 1
                return [*rows, row] if row else rows
            self.at = at

    def item(self) -> Item:
        start, finished, rough = self.at, self.finished, self.rough
        member = self._member()
        item: Item
        if isinstance(member, NoValue) or not self._at_end_of_item():
            item = self._chain(start, member)
        else:
            item = member
        self.finished &= finished
        self.rough |= rough
        return item

    def _member(self) -> Value | NoValue:
        depth = self.depth
        self.finished, self.rough = True, False
        try:
            return self.expression()
        except NoValue as failure:
            self.depth = depth
            return failure.with_traceback(None)

    def _at_end_of_item(self) -> bool:
        """Whether the item surely ends here, with no relation or remark after the separator."""
        types, at = self.types, self.at
        if types[at] not in _SEPARATORS:
            return types[at] in _ENDS_ITEM
        if types[at + 1] == "(":
            return types[at + 2] not in _OPENS_ASIDE and types[at + 3] not in ("word", "*")
        return types[at + 1] not in _CARRIES_ON and types[at + 2] != "∈"

    def _chain(self, start: int, member: Value | NoValue) -> Item:
        """The rest of an item, whose first member began at `start` and has just been tried."""
        chain, relation, aside_ends, opens_box = Chain(), "", -1, start == 0
        while True:
            self.spend(_STEPS_PER_MEMBER)
            if isinstance(member, NoValue) and self._is_preamble(start):
                chain.both_signs |= self.types[start] == "±"
                relation = "≈" if self.types[start] == "≈" else relation
                self.at = start + 1
            else:
                self._link(chain, start, member, relation)
                # An aside, as in 1/3 (≈ 0.33), is part of the chain.
                self.at += self.at == aside_ends
                at = self.at + (self.types[self.at] in _SEPARATORS)
                if self.types[at] == "(" and self.types[at + 1] in ("=", "≈") and chain.valued:
                    aside_ends, at = self.past_group(at) - 1, at + 1
                # "A or B" is one candidate if A = B, but in a list it may part two whole lists.
                if not (relation := self._relation(at, alone=opens_box and chain.valued)):
                    break
                chain.offers_choice |= relation == "or"
                if relation in ("⇒", ":") and (chain.labels or isinstance(member, Term)):
                    chain.forget_premise()
            start = self.at
            member = self._member()
        if chain.offers_choice and self.types[self.at] not in ("eof", "."):
            raise Refusal("hedged")
        item, self.finished, self.rough = chain.item()
        return item

    def _link(self, chain: Chain, start: int, member: Value | NoValue, relation: str) -> None:
        """Add to the chain the member that follows `relation`, as a value or else as a label."""
        if not isinstance(member, NoValue) and self._ends_member(member, start, chain):
            if chain.valued:
                self.spend(OVERHEAD * size(member))
            chain.add(member, self.finished, rough=self.rough or relation == "≈")
            return
        failure = member if isinstance(member, NoValue) else NoValue()
        if relation == "or":
            raise failure
        chain.labels.append(self._label(start, failure, closing=chain.valued and relation == "="))

    def _is_preamble(self, at: int) -> bool:
        """Whether the token here only leads up to a value: ±, a lone sign, or "the basis"."""
        type_ = self.types[at]
        if type_ == "word":
            if self.values[at] in MEASURES:
                return self.types[at + 1] in NUMERALS or self.types[at + 1] == "-"
            return self.values[at] in HEADINGS and not self._is_relation(at + 1)
        return type_ in ("±", "≈", "gap") or (type_ == "=" and at == 0)

    def _is_relation(self, at: int) -> bool:
        type_ = self.types[at]
        if type_ == "word":
            listed = self.values[at] == "coordinates" and self.types[at + 1] in OPENERS
            return self.values[at] in COPULAS or (listed and self.types[at - 1] == "word")
        return type_ in _RELATIONS or (type_ == "∈" and self.types[at + 1] == "\\{")

    def _relation(self, at: int, alone: bool) -> str:
        """Take the sign here that leads to the next member, if there is one."""
        relation = "or" if alone and self.values[at] == "or" else ""
        if not relation and not self._is_relation(at):
            return ""
        self.at = at + 1 + (self.types[at + 1] in (":", ",", "gap"))
        return relation or self.types[at]

    def _ends_member(self, value: Value, start: int, chain: Chain) -> bool:
        """Whether the expression just read is a whole member. A remark after it is taken."""
        types, at = self.types, self.at
        if types[at] == "=":
            # ⟨1, 1⟩ = 2 is an inner product, and no vector.
            return not (types[start] in ("⟨", "<", "binom") and types[at + 1] not in OPENERS)
        if self._at_end_of_item():
            return True
        parted = types[at] in _SEPARATORS
        if remark := self._remark(at + parted, value):
            chain.multiplicity, chain.each = remark
            return True
        if parted or types[at] in _RELATIONS or self.values[at] == "or":
            return True
        if types[at] == "(" and types[at + 1] in ("=", "≈"):
            return True
        return self._next_item_begins(value, chain.labels)

    def _next_item_begins(self, value: Value, labels: list[Label]) -> bool:
        """Whether an item follows with nothing but a space or a line break before it."""
        types, at = self.types, self.at
        if types[at] != "letter":
            return types[at] in (OPENERS if isinstance(value, ARRAYS) else NUMERALS)
        if not labels or type(value) not in NUMBER:
            return bool(labels)
        # Tell λ₁ = 2 λ₂ = 3 from e₂ = 2e₁ = (2, 0).
        equals = at + 1 if types[at + 1] != "_" else self.past_group(at + 2)
        number = types[equals : equals + 2] in (("=", "int"), ("=", "ratio"), ("=", "-"))
        return number and self.values[at] == labels[-1][0]

    def _remark(self, at: int, value: Value) -> Remark | None:
        """Take the remark here, if there is one."""
        types, values, stop = self.types, self.values, at
        if types[at] == "letter" and (values[at], types[at + 1]) != (self.variable, "∈"):
            return None
        while types[stop] not in _ENDS_ITEM or (
            types[stop] not in _ENDS_LIST and runs_on(types, values, at, stop)
        ):
            stop = self.past_group(stop)
        remark = read_remark(types[at:stop], values[at:stop], value)
        self.at = stop if remark else self.at
        return remark

    def _label(self, start: int, failure: NoValue, closing: bool) -> Label:
        """Take the tokens up to the next relation, or, if `closing`, up to the item's end."""
        types = self.types
        angled = types[start] == "<"
        at = start + angled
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


def _is_label(types: tuple[str, ...], label: Label) -> bool:
    """A label names something. It is not a number with words after it, and it offers no choice."""
    if _NAMING.isdisjoint(types) or "or" in label:
        return False
    return types[0] not in NUMERALS or types[1] != "word" or "letter" in types


def _is_polynomial(types: tuple[str, ...], label: Label) -> bool:
    """Whether this is a sum in some other variable, and so has a value after all."""
    names = {name for type_, name in zip(types, label) if type_ in _NAMING}
    is_sum = "+" in types or "-" in types
    return is_sum and len(names) == 1 and names <= _USUAL_VARIABLES and "_" not in types
