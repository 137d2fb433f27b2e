"""From the tokens of a box to its tree, from the innermost pair of brackets outward."""

from . import limits
from .grammar import SEPARATORS, Line
from .limits import Budget
from .tokens import BRACKETS, CLOSERS, END, NUMERALS, OPENERS, Token, Tokens
from .tree import Tree
from .verdict import NoValue, Refusal
from .vocabulary import COUNTS

_CLOSING = CLOSERS | {">"}
_UNMATCHED = NoValue("malformed", "The brackets do not match.")


def parse(tokens: Tokens, variable: str, listing: bool, budget: Budget) -> Tree:
    """Each pair of brackets is parsed as it closes, and is one token of the line that holds it."""
    line: list[Token] = []
    opened: list[tuple[int, int]] = []
    for at, token in enumerate(tokens[:-1]):
        if token.type in BRACKETS:
            opened.append((len(line), at))
        elif token.type in _CLOSING:
            # A < with no > is an inequality.
            while token.type != ">" and opened and tokens[opened[-1][1]].type == "<":
                opened.pop()
            if opened and (token.type == ">") == (tokens[opened[-1][1]].type == "<"):
                limits.within(len(opened), limits.NESTING, "nesting")
                start, first = opened.pop()
                line[start:] = _closed(
                    line[start + 1 :], tokens[first : at + 1], variable, listing, budget
                )
                continue
            if token.type != ">":
                raise NoValue("malformed", "A bracket is never opened.")
        line.append(token)
    for _, first in opened:
        if tokens[first].type != "<":
            raise Refusal("malformed", "A bracket is never closed.")
    return Line((*line, END, END, END, END), variable, listing, budget).table("")


def _closed(
    line: list[Token], inside: Tokens, variable: str, listing: bool, budget: Budget
) -> list[Token]:
    budget.spend(limits.OPERATION)
    opener, closer = inside[0], inside[-1]
    # "(≈ 0.33)" and "(coordinates (1, 2))" carry on the chain before them.
    if opener.type == "(" and line[1:] and line[0].value in ("=", "≈", "coordinates"):
        rest = line[1 + (line[1].type == ":") :]
        whole = (
            rest
            and rest[0].value not in COUNTS
            and SEPARATORS.isdisjoint(token.type for token in line)
        )
        if whole and (line[0].type != "word" or rest[0].type in OPENERS):
            return [line[0] if line[0].type != "word" else Token("=", "="), *rest]
    tree: Tree | Refusal = _UNMATCHED
    if len(line) == 1 and line[0].type in NUMERALS and (opener.type, closer.type) == ("{", "}"):
        return [Token("{", "{", inside, line[0].value)]
    environment = opener.value if opener.type == "begin" else ""
    if closer.type == BRACKETS[opener.type] and environment in ("", closer.value):
        try:
            tree = Line((*line, *[Token("eof", closer.type)] * 4), variable, listing, budget).table(
                environment
            )
        except Refusal as refusal:
            # It matters only if these brackets are in no label or remark.
            tree = refusal
    return [Token(opener.type, opener.value, inside, tree)]
