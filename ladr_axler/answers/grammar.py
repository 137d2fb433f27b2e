r"""The grammar of a whole box: a list of chains, with their labels and remarks.

list   = item {separator item}
item   = member {("=" | "≈") member}
member = ["±"] expression [remark] | \underbrace{list}_{name | remark} | label

However a box is written it has one reading, which never depends on the right answer.
"""

from .arithmetic import OVERHEAD
from .chains import Chain
from .expressions import NUMERALS, OPENERS, collect
from .prose import (
    BETWEEN_ROWS,
    DOUBTING,
    ENDS_ITEM,
    ENDS_LIST,
    RELATIONS,
    SEPARATORS,
    Prose,
)
from .remarks import Remark, read_remark, runs_on
from .tokens import Tokens
from .values import ARRAYS, NUMBER, Item, Label, Term, Value, size
from .verdict import NoValue, Refusal
from .vocabulary import INFERENCES, USUAL_VARIABLES

# After a separator, these may carry on the same item; so may a letter or a count, in parentheses.
_CARRIES_ON = frozenset({"word", "hedge", "=", "≈", "⇒"})
_OPENS_ASIDE = frozenset({"word", "letter", "*", "=", "≈"})
_IN_NAMES = frozenset({"letter", "int", "_", "^", "{", "}", "(", ")", "'", "*", "⊤"})
# A wide space is not among these, as it may only break a long polynomial.
_MARKS = SEPARATORS - {"gap"}
_STARTS_NUMBER = NUMERALS | {"-"}
_BEFORE_VARIABLE = NUMERALS | {"+", "-", "*", "=", "}", ")", ","}
_AFTER_VARIABLE = frozenset({"+", "-", "*", "/", "^", "}"})
_STEPS_PER_MEMBER = 24


def parse(tokens: Tokens, polynomial: bool) -> Value:
    """The finished value that a box holds. Only in a `polynomial` does a letter have a value."""
    parser = Grammar(tokens, _variable(tokens) if polynomial else None)
    try:
        value = collect(parser.rows("eof"))
    except NoValue as refusal:
        raise Refusal(refusal.reason if DOUBTING.isdisjoint(tokens[0]) else "hedged") from None
    if not parser.finished or parser.rough:
        raise Refusal("unfinished")
    return value


def _variable(tokens: Tokens) -> str:
    """The last letter that is no label, the usual ones having precedence."""
    types, values = tokens
    variable, default = "", "x"
    for at in reversed(range(len(types) - 1)):
        if types[at] != "letter" or values[at] in "iIπ" or types[at - 1] == "_":
            continue
        named = types[at + 1] in ("=", ":") and types[at - 1] not in ("int", "ratio", "+", "-", "*")
        if named or types[at + 1] == "_" or types[at + 1 : at + 4] == ("(", "letter", ")"):
            continue
        usual = values[at] in USUAL_VARIABLES
        # With no sign or number beside it a letter may be prose: "A polynomial", "z is real".
        if types[at - 1] not in _BEFORE_VARIABLE and types[at + 1] not in _AFTER_VARIABLE:
            subject = types[at + 1] in ("word", "∈") and values[at + 1 : at + 3] != ("is", "the")
            if not usual or (subject and types[at - 1] != ":" and values[at - 1] != "is"):
                default = "?" if values[at] == "x" else default
                continue
        if usual:
            return str(values[at])
        variable = variable or values[at]
    return variable or default


class Grammar(Prose):
    def rows(self, closer: str) -> list[list[Item]]:
        types, values = self.types, self.values
        rows: list[list[Item]] = []
        row: list[Item] = []
        while True:
            # Most items are a number alone, which needs no descent through `expression`.
            start = self.at
            at = start + 1 + (types[start] == "-")
            if types[at - 1] in NUMERALS and (
                types[at] in ENDS_LIST or (types[at] in _MARKS and types[at + 1] in _STARTS_NUMBER)
            ):
                row.append(values[start] if at == start + 1 else -values[at - 1])
            else:
                row.append(self.item())
                at = self.at
            if types[at] == "." and types[at + 1] in ENDS_ITEM:
                at += 1
            separator = types[at]
            if separator in SEPARATORS:
                at += 1
                # A line may break after a comma, or be left blank.
                while types[at] == "\\\\" and separator != "&":
                    at += 1
                if separator in BETWEEN_ROWS:
                    rows.append(row)
                    row = []
            elif separator != closer and separator in ENDS_ITEM:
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
        if types[at] not in SEPARATORS:
            return types[at] in ENDS_ITEM
        if types[at + 1] == "(":
            return types[at + 2] not in _OPENS_ASIDE and types[at + 3] not in ("word", "*")
        return types[at + 1] not in _CARRIES_ON and types[at + 2] != "∈"

    def _chain(self, start: int, member: Value | NoValue) -> Item:
        """The rest of an item, whose first member began at `start` and has just been tried."""
        chain, relation, aside_ends, opens_box = Chain(), "", -1, start == 0
        while True:
            self.spend(_STEPS_PER_MEMBER)
            if isinstance(member, NoValue) and (length := self.preamble(start)):
                chain.both_signs |= self.types[start] == "±"
                relation = "≈" if self.types[start] == "≈" else relation
                self.at = start + length
            else:
                self._link(chain, start, member, relation)
                # An aside, as in 1/3 (≈ 0.33), is part of the chain.
                self.at += self.at == aside_ends
                at = self.at + (self.types[self.at] in SEPARATORS)
                if self.opens_aside(at):
                    aside_ends, at = self.past_group(at) - 1, at + 1
                # "A or B" is one candidate if A = B, but in a list it may part two whole lists.
                if not (relation := self._relation(at, chain.valued, opens_box)):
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
        if self.types[start] == "brace" and (braced := self._braced(start, chain)) is not None:
            member = braced
        if not isinstance(member, NoValue) and self._ends_member(member, start, chain):
            if chain.valued:
                self.spend(OVERHEAD * size(member))
            chain.add(member, self.finished, rough=self.rough or relation == "≈")
            return
        failure = member if isinstance(member, NoValue) else NoValue()
        if relation == "or":
            raise failure
        chain.labels.append(self.label(start, failure, closing=chain.valued and relation == "="))
        if chain.valued or chain.labels[-1][1:]:
            chain.members.append(chain.labels[-1])

    def _braced(self, start: int, chain: Chain) -> Value | None:
        """What a horizontal brace holds, if that is a whole member. Its script is taken too."""
        types, values = self.types, self.values
        script = self.past_group(start + 1)
        if types[start + 1] != "{" or types[script] not in ("_", "^"):
            return None
        stop = self.past_group(script + 1)
        if types[stop] not in ENDS_ITEM and types[stop] != "brace":
            return None
        self.at, self.finished, self.rough = start + 1, True, False
        value = self.atom()
        inner = script + 1 + (types[script + 1] == "{")
        said = slice(inner + (types[inner] == "="), stop - (types[script + 1] == "{"))
        if types[said][:1] == ("letter",) and _IN_NAMES.issuperset(types[said]):
            chain.labels.append(tuple(map(str, values[said])))
        elif remark := self._read_remark(script + 1, stop, value, apart=True):
            # A count under several values says how many they are.
            if remark.multiplicity is not None and size(value) > 1:
                if remark != Remark(size(value)):
                    raise NoValue
                remark = Remark(1)
            chain.remark = remark
        else:
            raise NoValue
        self.at = stop
        return value

    def _relation(self, at: int, valued: bool, opens_box: bool) -> str:
        """Take the sign here that leads to the next member, if there is one."""
        relation = "or" if valued and opens_box and self.values[at] == "or" else ""
        if not valued and self.values[at] in INFERENCES:
            relation = "⇒"
        if not relation and not self.is_relation(at):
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
        parted = types[at] in SEPARATORS
        if remark := self._remark(at + parted, value, parted):
            chain.remark = remark
            return True
        if parted or types[at] in RELATIONS or self.values[at] == "or":
            return True
        return self.opens_aside(at) or self._next_item_begins(value, chain.labels)

    def _next_item_begins(self, value: Value, labels: list[Label]) -> bool:
        """Whether an item follows with nothing but a space or a line break before it."""
        types, at = self.types, self.at
        if types[at] == "word":
            restated = self.values[at] in INFERENCES or self.values[at + 1] == "coordinates"
            return restated and bool(self.variable)
        if types[at] != "letter":
            if isinstance(value, ARRAYS):
                return types[at] in OPENERS or types[at] == "brace"
            return types[at] in NUMERALS or self.is_enumerator(at)
        if not labels or type(value) not in NUMBER:
            return bool(labels)
        # Tell λ₁ = 2 λ₂ = 3 from e₂ = 2e₁ = (2, 0).
        equals = at + 1 if types[at + 1] != "_" else self.past_group(at + 2)
        number = types[equals : equals + 2] in (("=", "int"), ("=", "ratio"), ("=", "-"))
        return number and self.values[at] == labels[-1][0]

    def _remark(self, at: int, value: Value, apart: bool) -> Remark | None:
        """Take the remark here, if there is one."""
        types, values, stop = self.types, self.values, at
        if types[at] == "letter" and (values[at], types[at + 1]) != (self.variable, "∈"):
            return None
        while types[stop] not in ENDS_ITEM or (
            types[stop] not in ENDS_LIST and runs_on(types, values, at, stop)
        ):
            stop = self.past_group(stop)
        remark = self._read_remark(at, stop, value, apart)
        self.at = stop if remark else self.at
        return remark

    def _read_remark(self, at: int, stop: int, value: Value, apart: bool) -> Remark | None:
        types, values = self.types[at:stop], self.values[at:stop]
        return read_remark(types, values, value, polynomial=bool(self.variable), apart=apart)
