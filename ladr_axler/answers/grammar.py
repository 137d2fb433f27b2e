r"""The grammar of a box, or of what a pair of brackets holds: chains, with labels and remarks.

list   = item {separator item}
item   = member {relation member}
member = expression [remark] | \underbrace{list}_{name | remark} | label

However a box is written it has one tree, which never depends on the right answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from .expressions import expression
from .letters import IMAGINARY
from .limits import Budget
from .remarks import as_a_count, read_remark, runs_on
from .tokens import DOUBTING, NUMERALS, OPENERS, Token, Tokens
from .tree import (
    ARRAY,
    NO_REMARK,
    NUMBER,
    POLYNOMIAL,
    TUPLE,
    Chain,
    Member,
    Remark,
    Table,
    Tree,
    apply,
    sort_of,
)
from .verdict import NoValue, Refusal
from .vocabulary import (
    COPULAS,
    ENUMERATIONS,
    HEADINGS,
    INFERENCES,
    MEASURES,
    PREPOSITIONS,
    SPECTRAL,
)

_BETWEEN_ROWS = frozenset({";", "\\\\"})
SEPARATORS = _BETWEEN_ROWS | {",", "&", "gap"}
_ENDS_ITEM = SEPARATORS | {"eof", ">", "."}
_RELATIONS = frozenset({"=", "≈", ":", "⇒"})
_STARTS_NUMBER = NUMERALS | {"-"}
_IN_NAMES = frozenset({"letter", "int", "_", "^", "{", "}", "(", ")", "'", "*", "⊤"})
_STEPS_PER_MEMBER = 24


@dataclass(slots=True)
class Line:
    """The tokens within one pair of brackets, and then a few ends to look ahead to."""

    tokens: Tokens
    variable: str
    listing: bool
    budget: Budget

    def table(self, environment: str) -> Tree:
        line, at = self.tokens, 0
        rows: list[list[Tree]] = [[]]
        while not at or line[at].type != "eof":
            # Most items are a number alone.
            stop = at + 1 + (line[at].type == "-")
            after = line[stop].type
            if line[stop - 1].type in NUMERALS and (
                after == "eof"
                or (
                    after in SEPARATORS and after != "gap" and line[stop + 1].type in _STARTS_NUMBER
                )
            ):
                item, at = line[at].value if stop == at + 1 else -line[at + 1].value, stop
            else:
                item, at = self._item(at)
            rows[-1].append(item)
            at += line[at].type == "." and line[at + 1].type in _ENDS_ITEM
            if (separator := line[at].type) in SEPARATORS:
                at += 1
                # A line may break after a comma, or be left blank.
                while line[at].type == "\\\\" and separator != "&":
                    at += 1
                rows += [[]] if separator in _BETWEEN_ROWS else []
            elif separator in (".", ">"):
                raise NoValue
        return _table(rows if rows[-1] else rows[:-1], environment)

    def _item(self, at: int) -> tuple[Tree, int]:
        line, opens_box = self.tokens, at == 0 and not self.tokens[-1].value
        members: list[Member] = []
        remark, relation, valued, labelled = NO_REMARK, "", False, False
        while True:
            tree, stop = self._expression(at)
            if tree is not None and not (members or relation) and self._ends(stop):
                return tree, stop
            self.budget.spend(_STEPS_PER_MEMBER)
            if tree is None and (length := self._preamble(at)):
                relation, at = "≈" if line[at].type == "≈" else relation, at + length
                continue
            if line[at].type == "brace" and (braced := self._braced(at)):
                tree, stop, name, remark = braced
                members += [Member(relation, None, name)] if name else []
            end = stop
            if tree is not None and (said := self._remark(at, stop, tree)):
                remark, end = said
            elif tree is None or not self._ends_member(at, stop, tree, members):
                tree = None
                stop = end = self._label_end(at, closing=valued and relation == "=")
            members.append(Member(relation, tree, self._spelled(at, stop)))
            valued, labelled = valued or tree is not None, labelled or tree is None
            at = end + (line[end].type in SEPARATORS)
            # "A or B" is one candidate if A = B, but in a list it may part two whole lists.
            if line[at].value == "or" and valued and opens_box:
                relation = "or"
            elif self._is_relation(at) or (not valued and line[at].value in INFERENCES):
                relation = line[at].type
            else:
                break
            at += 1 + (line[at + 1].type in (":", ",", "gap"))
            # In "λ = 2: v = (1, 0)" and "x ↦ x + 1", only the second half is the item.
            if relation in ("⇒", ":") and valued and (labelled or _is_monomial(members[-1])):
                relation, valued, labelled = "∴", False, False
        if line[end].type not in ("eof", ".") and any(m.relation == "or" for m in members):
            raise Refusal("hedged", 'It offers a choice with "or".')
        return Chain(ARRAY, members, remark), end

    def _expression(self, at: int) -> tuple[Tree | None, int]:
        token = self.tokens[at]
        name = token.type == "letter" and token.value not in (self.variable, "I", *IMAGINARY)
        if name or (len(token.inside) == 3 and self._is_enumerator(at)):
            return None, at
        try:
            return expression(self.tokens, at, self.variable, self.listing)
        except NoValue:
            return None, at

    def _spelled(self, start: int, stop: int) -> Tokens:
        tokens: list[Token] = []
        for token in self.tokens[start:stop]:
            tokens += token.inside or [token]
        self.budget.spend(len(tokens))
        return tuple(tokens)

    def _ends(self, at: int) -> bool:
        """Whether the item surely ends here, with no relation or remark after the separator."""
        if (type_ := self.tokens[at].type) not in SEPARATORS:
            return type_ in _ENDS_ITEM
        first, second = self.tokens[at + 1 : at + 3]
        if first.type in _STARTS_NUMBER:
            return second.type != "∈"
        if first.type == "(":
            first, second = (*first.inside, second)[1:3]
            return first.type not in ("word", "letter", "*") and second.type not in ("word", "*")
        return first.type not in ("word", "hedge", "=", "≈", "⇒") and second.type != "∈"

    def _preamble(self, at: int) -> int:
        """How many tokens here only lead up to a value: a lone sign, "(ii)" or "the basis"."""
        token = self.tokens[at]
        if token.type == "word" and token.value in MEASURES:
            return self.tokens[at + 1].type in _STARTS_NUMBER
        if (token.type == "word" and token.value in HEADINGS) or self._is_enumerator(at):
            return not self._is_relation(at + 1)
        return token.type in ("≈", "gap") or (token.type == "=" and self.tokens[at - 1].value == "")

    def _is_enumerator(self, at: int) -> bool:
        """Whether this is among (i), (ii), …, which must count up. One alone may be a factor."""
        if len(self.tokens[at].inside) != 3 or self.tokens[at].type != "(":
            return False
        self.budget.spend(len(self.tokens) // 8)
        inside = [t.inside[1].value for t in self.tokens if t.type == "(" and len(t.inside) == 3]
        for marks in ENUMERATIONS:
            found = [mark for mark in inside if mark in marks]
            if found[1:] and found == marks[: len(found)]:
                return self.tokens[at].inside[1].value in found
        return False

    def _is_relation(self, at: int) -> bool:
        line = self.tokens
        if (type_ := line[at].type) != "word":
            return type_ in _RELATIONS or (type_ == "∈" and line[at + 1].type == "\\{")
        word, after = line[at].value, line[at + 1]
        if word == "coordinates":
            return (
                line[at - 1].type == "word" and line[at + 1 + (after.type == ":")].type in OPENERS
            )
        if word == "has":
            return after.value in MEASURES or after.value in HEADINGS
        return word in COPULAS

    def _label_end(self, start: int, closing: bool) -> int:
        """A label runs to the next relation, or, if `closing`, to the item's end."""
        line = self.tokens
        for at in count(start):
            token, after = line[at : at + 2]
            ahead = after if token.type in SEPARATORS else token
            if self._is_relation(at) or ahead.type == "=" or ahead.value in INFERENCES:
                if not self._is_condition(start, at):
                    break
            elif token.type in DOUBTING and (token.type != "<" or at > start):
                if (line[at - 1].type, token.type) != ("_", "±"):
                    raise NoValue
            elif token.type in _ENDS_ITEM:
                if closing:
                    break
                # Names may share a label, as in "a, b = 1, 2".
                if token.type not in (",", "gap") or after.type not in ("letter", "word", "…"):
                    raise NoValue
        return at

    def _is_condition(self, start: int, at: int) -> bool:
        """Whether this sign is within a sentence, as in "the multiplicity of λ = 2 is 1"."""
        line = self.tokens
        if line[at].type != "=" or line[start].type != "word":
            return False
        said = [token.value for token in self._spelled(start, at)]
        if SPECTRAL.isdisjoint(said[-5:]) or PREPOSITIONS.isdisjoint(said):
            return False
        end = next(k for k in count(at + 1) if line[k].type in _ENDS_ITEM or self._is_relation(k))
        return line[end].type == "word"

    def _braced(self, at: int) -> tuple[Tree, int, Tokens, Remark] | None:
        """What a horizontal brace holds, where it ends, and the name or remark in its script."""
        group, sign, script, after = self.tokens[at + 1 : at + 5]
        if group.type != "{" or sign.type not in ("_", "^") or script.type == "eof":
            return None
        if after.type not in _ENDS_ITEM and after.type != "brace":
            return None
        tree, _ = expression((group, *self.tokens[-4:]), 0, self.variable, self.listing)
        said = self._spelled(at + 3, at + 4)
        name = said[1:-1] if script.type == "{" else said
        name = name[1:] if name and name[0].type == "=" else name
        if name and name[0].type == "letter" and _IN_NAMES.issuperset(t.type for t in name):
            return tree, at + 4, name, NO_REMARK
        remark = read_remark(said, tree, polynomial=bool(self.variable), apart=True)
        # A count under several values says how many they are.
        if remark and remark.counts and isinstance(tree, Table):
            remark = Remark((1,)) if remark == Remark((sum(map(len, tree.rows)),)) else None
        if not remark:
            raise NoValue
        return tree, at + 4, (), remark

    def _remark(self, start: int, at: int, about: Tree) -> tuple[Remark, int] | None:
        """The remark on the value from `start` to here, and where it ends, if there is one."""
        line, variable = self.tokens, self.variable
        if line[at].type == "=" or self._ends(at):
            return None
        apart = line[at].type in SEPARATORS
        at = stop = at + apart
        if line[at].type == "letter" and (line[at].value, line[at + 1].type) != (variable, "∈"):
            return None
        while line[stop].type not in _ENDS_ITEM or runs_on(line, at, stop):
            stop += 1
        said = self._spelled(at, stop)
        # In a list, "2, 3 times" is no 3, but 1 ± i is a conjugate pair.
        if not self.listing or any(token.type == "±" for token in line[start:at]):
            said = as_a_count(said)
        remark = read_remark(said, about, polynomial=bool(variable), apart=apart)
        return remark and (remark, stop)

    def _ends_member(self, start: int, at: int, tree: Tree, earlier: Sequence[Member]) -> bool:
        """Whether the expression just read is a whole member, and not the start of a label."""
        line = self.tokens
        token, after = line[at : at + 2]
        if token.type == "=":
            # ⟨1, 1⟩ = 2 is an inner product, and no vector.
            return line[start].type not in ("⟨", "<") or after.type in OPENERS
        if token.type in _ENDS_ITEM or token.type in _RELATIONS or token.value == "or":
            return True
        # The next item may follow with nothing but a space or a line break before it.
        if token.type == "word":
            restated = token.value in INFERENCES or after.value == "coordinates"
            return restated and bool(self.variable)
        if token.type != "letter":
            if sort_of(tree) >= TUPLE:
                return token.type in OPENERS or token.type == "brace"
            return token.type in NUMERALS or self._is_enumerator(at)
        labels = [member.tokens for member in earlier if member.tree is None]
        if not labels or sort_of(tree) != NUMBER:
            return bool(labels)
        # Tell λ₁ = 2 λ₂ = 3 from e₂ = 2e₁ = (2, 0).
        equals, number = line[at + 3 : at + 5] if after.type == "_" else line[at + 1 : at + 3]
        same = labels[-1][:1] == (token,)
        return same and equals.type == "=" and number.type in ("int", "ratio", "-")


def _table(rows: list[list[Tree]], environment: str) -> Tree:
    if environment == "Vmatrix":
        raise NoValue
    if environment or rows[1:]:
        table = Table(ARRAY, rows, listed=False)
        return apply("det", table, sort=NUMBER) if environment == "vmatrix" else table
    first, *others = rows[0]
    # A value with a multiplicity is a list by itself.
    if not others and (not isinstance(first, Chain) or first.remark == NO_REMARK):
        return first
    return Table(ARRAY if any(map(sort_of, rows[0])) else TUPLE, rows, listed=True)


def _is_monomial(member: Member) -> bool:
    signs = any(token.type in ("+", "-") for token in member.tokens[1:])
    return member.tree is not None and sort_of(member.tree) == POLYNOMIAL and not signs
