"""A yes or a no, with a label before it or a clause after it."""

from .tokens import tokenize
from .verdict import Refusal
from .vocabulary import BECAUSE, COPULAS, DOUBTS, words

_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_NEGATIONS = words("not isn aren doesn don cannot never hedge")
_ENDS_CLAIM = BECAUSE | words("as but so though although :")
_SUBJECTS = words("it they the this these there")
_ASKED_ABOUT = _SUBJECTS | words("list vectors polynomials operator map matrix set subset subspace")
_ENDS_LABEL = COPULAS | words(": = ⇒ ? . , ; - — ( gap so thus hence therefore answer")
_ENDS_LABEL |= words("definitely certainly clearly indeed simply")
_WRAPPING = words("{ } \\{ \\} [ ] * ^ layout begin end eof")


def yes_or_no(box: str) -> bool:
    kept = [
        (token.type, str(token.value)) for token in tokenize(box) if token.type not in _WRAPPING
    ]
    text = [spelling for _, spelling in kept]
    at = next((k for k, word in enumerate(text) if word in _ANSWERS), None)
    if at is None:
        raise Refusal("malformed", "It holds no yes or no.")
    label, clause, answer = text[:at], text[at + 1 :], _ANSWERS[text[at]]
    if _doubts(text) or _contradicts(clause, answer) or "or" in label:
        raise Refusal("hedged", "It doubts its answer, or gives the other one too.")
    if label and label[-1] not in _ENDS_LABEL | _NEGATIONS:
        raise Refusal("malformed")
    if _NEGATIONS & {*label[-1:]} or (answer and _NEGATIONS & {*label} - {"hedge"}):
        raise Refusal("hedged", "It negates its answer.")
    if clause and text[at] != "yes":
        # In "no solution" and "false start" the word is no answer.
        qualifies = kept[at + 1][0] in ("word", "hedge", "int") or clause[:2] == ["-", "one"]
        if qualifies and clause[0] not in _ENDS_CLAIM | _SUBJECTS:
            raise Refusal("malformed")
    return answer


def _doubts(text: list[str]) -> bool:
    said = set(text)
    if "if" in said and "then" not in said:
        return True
    undecided = not said.isdisjoint(("determine", "determined", "decide", "tell", "say"))
    return not DOUBTS.isdisjoint(said) or (undecided and not said.isdisjoint(("cannot", "can")))


def _contradicts(clause: list[str], answer: bool) -> bool:
    """Whether the clause after an answer gives the other answer too."""
    # "Yes, it is not" takes the answer back, where "Yes, 0 is not an eigenvalue" explains it.
    subject = next((w for w in clause if w.isalnum() and w not in ("the", "gap")), "")
    claiming = subject in _ASKED_ABOUT | _NEGATIONS or (len(subject) == 1 and subject.isalpha())
    for before, word, after in zip(["", *clause], clause, [*clause[1:], ""]):
        claiming &= not before or (word not in _ENDS_CLAIM and (before != "is" or word == "not"))
        if word == "?" or (word in ("/", "hedge") and not before):
            return True
        if word == "or" and (not before.isalpha() or after in ("not", "it", *_ANSWERS)):
            return True
        if word in _NEGATIONS and word != "hedge" and answer and claiming:
            return True
        if _ANSWERS.get(word, answer) != answer and before != "not":
            # "It has no kernel" counts something, where "and no over ℝ" answers again.
            counts = word == "no" and after.isalpha() and before.isalpha() and before != "gap"
            if not counts or after in _SUBJECTS or after in ("over", "for", "in", "gap"):
                return True
    return False
