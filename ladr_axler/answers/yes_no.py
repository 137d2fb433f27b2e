"""A yes or a no, with a label before it or a clause after it."""

from .tokens import Tokens
from .verdict import Refusal
from .vocabulary import COPULAS, DOUBTS, words

_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_NEGATIONS = words("not isn aren doesn don cannot never")
_REASONS = words("because since as but so though although")
_SUBJECTS = words("it they the this these there")
_PROSE = ("word", "hedge", "letter")
_WRAPPING = frozenset(
    {"{", "}", "\\{", "\\}", "[", "]", "*", "**", "layout", "begin", "end", "eof"}
)


def yes_or_no(tokens: Tokens) -> bool:
    kept = [(t, str(v)) for t, v in zip(*tokens) if t not in _WRAPPING and v != '"']
    text = [spelling for _, spelling in kept]
    at = next((k for k, word in enumerate(text) if word in _ANSWERS), None)
    if at is None:
        raise Refusal("malformed")
    label, clause = text[:at], kept[at + 1 :]
    answer = _ANSWERS[text[at]]
    if not DOUBTS.isdisjoint(text) or _contradicts(text[at:], answer) or "or" in label:
        raise Refusal("hedged")
    if label and label != ["("]:
        parted = label[-1] in (":", "=", "⇒", "hedge", ".", ",", "-", "—", "gap")
        if not _NEGATIONS.isdisjoint(label) and (answer or not parted):
            raise Refusal("hedged")
        if not parted and label[-1] not in COPULAS and label[-1] != "answer":
            raise Refusal("malformed")
    if clause:
        type_, first = clause[0]
        if first in ("hedge", "/"):
            raise Refusal("hedged")
        # In "no idea" and "no solution" the word is no answer.
        if type_ in ("word", "hedge", "int") and first not in _REASONS | _SUBJECTS:
            raise Refusal("malformed")
    return answer


def _contradicts(text: list[str], answer: bool) -> bool:
    """Whether the clause after an answer gives the other answer too."""
    claiming = True
    for k, word in enumerate(text[1:], 1):
        before, after = text[k - 1], text[k + 1] if k + 1 < len(text) else ""
        claiming &= word not in _REASONS
        if word == "or" and (not before.isalpha() or k == 1 or after in ("not", "it", *_ANSWERS)):
            return True
        if word in _NEGATIONS and answer and claiming:
            return True
        if _ANSWERS.get(word, answer) != answer and before != "not":
            quantifies = word == "no" and after.isalpha() and before.isalpha() and before != "gap"
            if not quantifies or after in ("over", "for", "in", "gap"):
                return True
    return False
