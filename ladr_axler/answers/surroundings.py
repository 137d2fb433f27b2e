"""What the text around a box says of it: a sign, a factor, a denial, a rival, or a label."""

import re
from enum import Enum

from .boxes import Box
from .spellings import FONTS, INVISIBLE, SILENT
from .verdict import Refusal, quoted
from .vocabulary import ALTERNATIVES, CONCLUSIONS, COUNTS, JOINERS, PARTS, TAGS

_MARKUP = re.compile(
    r"(?=[\\$~&*`<\r\u00a0])(?:"
    r"(?P<kept>\\begin\{\w*matrix\}[^□]{0,400}?\\end\{\w*matrix\})"
    r"|\\(?:text(?!color)[a-z]*|mbox|operatorname)\s*\{(?P<text>[^{}]*)\}"
    r"|(?P<line>\\\\(?:\[\w+\])?|\r\n?|<br>)|(?P<bullet>\\item\b)|(?P<wide>\\q?quad)"
    r"|(?P<math>\$\$|\\[()\[\]]|\\(?:begin|end)\{(?!\w*matrix)\w+\*?\}(?:\{[lcr]+\})?)"
    r"|(?P<space>\\[ ;:]|[~&\u00a0])|\\[,!]|\*\*|`|</?\|?\w+\|?>"
    rf"|\\(?:{'|'.join(sorted(INVISIBLE))}|textcolor)\{{[^{{}}]*\}}"
    rf"|\\(?:{'|'.join(sorted(FONTS | SILENT))})(?![A-Za-z]))"
)
_PLAIN = {"line": "\n", "bullet": "\n- ", "wide": "\t", "math": "$", "space": " ", None: ""}


def _plain(text: str) -> str:
    """Without markup. A $ stands wherever mathematics begins or ends, and a tab is a wide space."""
    return _MARKUP.sub(
        lambda m: m["kept"] or _PLAIN.get(m.lastgroup, f"${m['text']}$"), text
    ).replace("’", "'")


_LETTER = r"(?:[A-Za-zα-ω](?![A-Za-z']|\.[A-Za-z])|\\(?:pi|lambda|mu|alpha|sigma|[ij]math)\b)"
_OPERAND = rf"(?:[0-9□]|{_LETTER}|[({{]+[-−]?(?:[0-9]|{_LETTER})|\\(?:sqrt|[dt]?frac|det|begin))"
_TIMES = r"(?:[+*/×·⋅÷±]|\\(?:cdot|times|div|over|pm|mp)(?![a-z]))"
_TIMES_IN_WORDS = r"(?:times|plus|minus|over|(?:divided|multiplied) by)"
# "Step 3" is no number to calculate with.
_NUMBER = r"(?:[^\w\s]|^|\n|\b(?:is|are|be|equals|gets?|gives)) *[0-9]+"

# Each of these ends the text before a box: on its line, in its formula, or with no space between.
_ON_ITS_LINE = re.compile(
    rf"(?:[±∓√^−]|= *[-–]|\$-|(?:[0-9)}}□]|\b{_LETTER})[ $]*{_TIMES}|[0-9}}][ $]*{_TIMES_IN_WORDS}"
    r"|\\(?:pm|mp|cdot|times|div|sqrt|[dt]?frac|det|ln|log|overline|bar)|\b(?:minus|negative|twice|half)"
    r"|\b(?:half|negative|opposite|reciprocal|inverse|transpose|conjugate|square|root) of)\Z"
)
_IN_ITS_LINE_OF_TEXT = re.compile(rf"(?:{_NUMBER}(?: *-)?|(?:\bis|[(□]) *-)\Z")
_IN_ITS_FORMULA = re.compile(
    rf"(?:(?<![-–:])-|(?<![A-Za-z–])–|[0-9)}}]|\b0\.|(?<![\w\\]){_LETTER})\Z"
)
# The bar of a Markdown table follows no equals sign, and opens no formula.
_BAR = re.compile(r"(?:=|(?<!\S)\$)\s*(?:\\?\||\\l[vV]ert ?)\Z")
_DENIED = re.compile(
    r"(?:(?:(?<!or )\bnot|n't|\bcannot|\bnever|\bno longer)"
    r"(?: (?:be|equal|to|exactly|simply|just|actually|get))*"
    r"|\b(?:nor|than|except|instead of|anything but|at least|at most"
    r"|between \S+ and|than or equal to)"
    r"|[≠≤≥<¬]|[!<>/]=|\\not *=|(?<=[\w)}$]) *>"
    r"|\\(?:neq?|neg|[lg]eq?(?:slant)?|[lg]t|x?cancel))\Z",
    re.IGNORECASE,
)

# Each of these begins the text after a box.
_CHANGED_AFTER = re.compile(
    rf"(?:\\?[)}}])*(?:[ $]*(?:\^(?!\{{?\\circ)|[²³⁻⁴-⁹]|\\?[%‰]|{_TIMES}[ $]*{_OPERAND}"
    rf"|{_TIMES_IN_WORDS}[ $]*[0-9]"
    r"|(?:squared|cubed|factorial|per ?cent|transposed|inverted|negated"
    r"|hundred|thousand|[a-z]+illion)\b)"
    rf"|(?: *[-−–] *|[ $]*[-−] *(?=[0-9])){_OPERAND}(?![0-9]*\)? +[A-Za-z]{{2}})"
    rf"|![ .]*\$|\.[0-9]|(?!□)(?: +(?=[^□$\n=,;]*\n?\$)(?![^$]* [A-Za-z]{{2}}))?{_OPERAND})"
)
_DENIED_AFTER = re.compile(
    r"[\s$,(—-]*(?:(?:which|but|this|that|it) )*(?:(?:is|was|would be) )?"
    r"(?:(?:wrong|incorrect|impossible|a mistake)\b(?! [a-z]+s\b)"
    r"|(?:not|isn't|can(?:not|'t) be) (?:correct|right|the (?:correct|right|final|answer)))"
    r"|[ $]*(?:is not|isn't|cannot be) the (?!zero|only|same)|[ $]*is false|[ $]*\?\s*no\b"
    r"|[ $,(]*or (?:more|less|fewer|greater|higher|lower|not|so|its (?:negative|opposite))"
    r"\b(?! \w+ly)"
    r"|[ $,(]*(?:and|or) its (?:complex )?(?:conjugate|negative)\)?(?:\.|\s*\Z)"
    r"|[ $,(]*if\b[^.□\n]*\b(?:otherwise|else)\b",
    re.IGNORECASE,
)

_OTHERWISE = r"alternatively|maybe|perhaps|possibly|versus|vs\b\.?"
_OR = (
    rf"\b(?:and/or|or|{_OTHERWISE})(?:[ ,$]+(?:maybe|perhaps|"
    r"possibly|probably|alternatively|else|even|more|likely|it|is|could|might|be)\b)*"
)
_OR_BEFORE = re.compile(rf"(?i:{_OR})[\s$,]*(?:([^=$\n,.]{{1,30}})=)?[\s$(]*\Z")
_OR_AFTER = re.compile(rf"[\s$,;.(]*(?i:{_OR})")
_AND_BEFORE = re.compile(r"\band[ $]*()\Z")
_AND_AFTER = re.compile(r"[ $,]*and\b(?=[^A-Za-z=]*(?:\.\s|\.?\Z))")
_PROSE = re.compile(
    r"(?<![\\A-Za-z{])(?!(?i:yes|no|true|false|about|approximately)\b)[A-Za-z]{2,}|[.:!?](?![0-9])|\n\n|□|\\boxed"
)
_NUMBER_IN_WORDS = re.compile(rf"\b(?:{'|'.join(COUNTS)})\b")
_COMPARED = re.compile(r"(?:more|less|fewer|plus|minus|times)\b")
_UP_TO_SIGN = re.compile(r"[ $,(]*up to (?:a |its )?sign")
_USUAL_LEADS = (" is", " are", ":")
_MAY_BEAR_ON_AN_EQUATION = re.compile(rf"!|<|>|/|\\not|or\b(?<![a-z]or)|{_OTHERWISE}")


def stands_alone(box: Box) -> bool:
    """Whether the box ends the reply in one of the usual ways, so that nothing bears on it."""
    if box.after.strip(" \n$\\]).*"):
        return False
    lead = box.before.rstrip(" \n$\\[(")
    if lead.endswith("="):
        return not _MAY_BEAR_ON_AN_EQUATION.search(lead[_last_sentence(lead) :].lower())
    return not lead or lead.endswith(_USUAL_LEADS)


def _last_sentence(text: str) -> int:
    """A place before which no choice can be offered. The full stop may be that of "vs."."""
    return max(text.rfind(". ") - len("vs"), 0)


def rivals(box: Box, listed: bool) -> list[str]:
    """The formulas offered beside the box. If a sign, factor or denial touches it, it is refused.

    >>> rivals(Box("4", "The rank is $3$ or $", "$ (or maybe 5)."), listed=False)
    ['3', '5']
    """
    if stands_alone(box):
        return []
    before, after = _plain(box.before[-400:]), _plain(box.after[:400])
    _refuse_if_touched(before, after)
    found, label = [], _left_side(box.text)
    # In "2 and \boxed{5}" a part of the list is left outside.
    part = listed and "," not in box.text and "□" not in before[-40:]
    choice = _OR_BEFORE.search(before, _last_sentence(before))
    if word := choice or (part and not label and _AND_BEFORE.search(before)):
        label = _left_side(f"{word[1]}=") if word[1] else label
        found.append(_PROSE.split(_in_digits(before[: word.start()].rstrip(" \n$,.(")))[-1])
    if word := _OR_AFTER.match(after) or (listed and "□" not in after and _AND_AFTER.match(after)):
        rest = _in_digits(after[word.end() :])
        formula = _PROSE.split(rest)[0]
        found += [] if _COMPARED.match(rest, len(formula)) else [formula]
    # A vector may well be wanted only up to its sign.
    if _UP_TO_SIGN.match(after) and _are_distinct_numbers(box.text) and not listed:
        found += [] if "," in box.text else [rf"\pm {box.text}"]
    formulas = [_trimmed(formula) for formula in found]
    # In "2k = 6, or k = 3" the one follows from the other.
    return [f for f in formulas if f and not (label and _left_side(f) not in ("", label))]


_SCALAR = r"(?:[-−+]? ?(?:(?:[0-9]++(?:[./][0-9]+)?|\\[dt]?frac\{\d+\}\{\d+\})i?|i\b) ?){1,2}+"
_TUPLE = r"(?>\([^()□$,]*,[^()□$]*\)|\\begin\{\w*matrix\}[^□$]*?\\end\{\w*matrix\})"
_INDEXED = r"(?:(?:\\lambda|\\sigma|[λσseuvw])_\{?\d\}? *=[ $]*)?"
_AND = r"[ $]*+(?:,[ $]*+)?(?:,|and|together with|as well as)[ $]*+"
_OPENS_A_LIST = r"(?:\bare:?|\bbasis is|= *\(|\\\{|□)[ $]*+"
_UNBOXED = {
    item: (
        re.compile(rf"{_OPENS_A_LIST}(?:{_AND})?((?:{_INDEXED}{item}{_AND}){{1,24}}){_INDEXED}\Z"),
        re.compile(rf"((?:{_AND}{_INDEXED}{item}){{1,24}})[ $]*(?:[.,](?![0-9])|\\\}}|[)\n]|\Z)"),
    )
    for item in (_SCALAR, _TUPLE)
}
_VERB = re.compile(r"[ $]*(?:is|are|forms?|spans?)\b")
_PREMISE = re.compile(r"\b(?:since|because|as|if|when)\b[^.\n□]*\Z", re.IGNORECASE)


def left_out(box: Box) -> list[str]:
    """The members of a list that are written beside this part of it, and in no box.

    >>> left_out(Box("3", "The eigenvalues are $1$, $2$ and $", "$, $4$."))
    ['1, 2', '4']
    """
    if not re.search(",|and|with|well", box.before[-40:] + box.after[:40]):
        return []
    earlier, later = _UNBOXED[_TUPLE if re.search(_TUPLE, box.text[:400]) else _SCALAR]
    before, after = _plain(box.before[-400:]), _plain(box.after[:400])
    head = earlier.search(before)
    # In "since the pivots are 1 and 2, …" the comma ends a clause, as it does before a new subject.
    if head and (_PREMISE.search(before[: head.start()]) or _VERB.match(after)):
        head = None
    # What stands between two boxes is the head of the second.
    tail = None if box.after.endswith("□") else later.match(after)
    found = [members[1] for members in (head, tail) if members]
    return [re.sub(_AND, ", ", members).strip(", ") for members in found]


def _are_distinct_numbers(text: str) -> bool:
    items = [item.strip() for item in text[:400].split(",")]
    return len(set(items)) == len(items) and all(re.fullmatch(_SCALAR, item) for item in items)


_EQUATION = re.compile(
    r"(?:[\s$&]|\\[ ,;)]|\\\\)*((?:=|≈|\\approx|\\equiv)[\s$]*(?:\\\()?"
    r"(?:\\begin\{\w*matrix\}.*?\\end\{\w*matrix\}"
    r"|(?![$□\n]|\\[)\]\\]|\\end|[.;](?![0-9.])|,?\s*\\q?quad|,?\s+[A-Za-z]{2,}\s|,\s*\\text).)+)",
    re.DOTALL,
)


def continuation(box: Box) -> str:
    r"""The rest of an equation that goes on after the box.

    >>> continuation(Box("5", "$", r" = 2 + 3$, as claimed."))
    '= 2 + 3'
    """
    rest = _EQUATION.match(box.after)
    return rest[1] if rest and not rest[1].startswith("==") else ""


def _refuse_if_touched(before: str, after: str) -> None:
    lead = before.replace("\\{", "{").rstrip(" \t\n${([")
    space, end = before[len(lead) :], lead[-40:]
    in_math = "$" not in space and bool(re.match(r"[ \t.,)}]*\n? *\$", after))
    in_reach = in_math or "\n" not in space
    tight = not re.search(r"\s", space)
    if (in_reach or "$" in space) and (word := _DENIED.search(end)):
        raise Refusal("hedged", f"The box is denied or only a bound, after {quoted(word[0])}.")
    if word := _DENIED_AFTER.match(after):
        raise Refusal("hedged", f"The box is taken back by {quoted(word[0].strip(' $,('))}.")
    parted = "\t" in space or ("\n" in space and not end.endswith("-"))
    touch = (
        (in_reach and _ON_ITS_LINE.search(end))
        or (not space.strip(" (") and _IN_ITS_LINE_OF_TEXT.search(end))
        or ((tight or (in_math and not parted)) and _IN_ITS_FORMULA.search(end))
        or _BAR.search(before[-40:])
        or _CHANGED_AFTER.match(after)
    )
    if touch:
        outside = quoted(touch[0].replace("$", ""))
        raise Refusal("malformed", f"A sign, factor or power is left outside the box: {outside}.")


def _in_digits(text: str) -> str:
    return _NUMBER_IN_WORDS.sub(lambda word: str(COUNTS[word[0]]), text)


def _trimmed(formula: str) -> str:
    formula = formula.replace("$", " ").strip().strip(",;( \t\n" if formula.count(")") == 0 else "")
    formula = formula.removesuffix("(").strip(",; \t\n")
    return formula.rpartition(")")[0] if formula.count(")") > formula.count("(") else formula


def _left_side(formula: str) -> str:
    return "".join(formula.partition("=")[0].split()) if "=" in formula else ""


_NAME = r"(?>(?:\\[a-z]+ ?)?\{?\\?[^\W\d_]+\}?'?(?:[_^](?:\{[^{}]*\}|\\?\w+))*(?:\(\\?\w+\))?)"
_LABEL = re.compile(
    rf"(?<!of )(?<!of \$)(?<![^\s$,;□])({_NAME}(?: *= *{_NAME})*)[ $]*"
    r"(?:=(?:(?:[^$\n,;()]|\([^()]*\))*=)?|:|\bis:?)[\s$]*\Z"
)
_MULTIPLICITY = re.compile(
    r"[ \t$,(]*((?:(?:a|with|of|algebraic|repeated|occurring|each|both) )*"
    r"(?:(?:multiplicity|mult\.?)[ $:=]*\w+|twice|thrice|(?:double|triple)(?!-)|\w+[ $]+times"
    r"|(?<=\()(?:\\times|×) *[0-9]+))[ $]*\)?"
)


def as_part(box: Box) -> tuple[str, Box]:
    r"""The name of a part of a list, and its box with its label and multiplicity taken in.

    >>> as_part(Box("3", r"□ and $\lambda_2 = ", "$ (twice)."))[1].text
    '\\lambda_2 = 3 (twice)'
    """
    text, after = box.text, box.after
    count = _MULTIPLICITY.match(plain := _plain(after[:400]))
    # "Each twice" only repeats what a list such as 2, 2, 3, 3 has said.
    each = count and re.search("each|both", count[1]) and _are_distinct_numbers(text)
    if count and ("," not in text or each):
        text, after = f"{text} ({count[1]})", "$" + plain[count.end() :]
    if "=" not in text and (label := _LABEL.search(_plain(box.before[-400:])[-80:])):
        text = f"{label[1]} = {text}"
    return _left_side(text), Box(text, box.before, after)


class Gap(Enum):
    """What the text between two boxes makes of them."""

    ARGUMENT = "the first is working"
    CHOICE = "they are alternatives"
    EQUALITY = "the second restates the first"
    COMMA = "they are joined as a list"
    SPACE = "they only stand side by side"


_WORD = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\[A-Za-z]+|[A-Za-z]{2,}|[⇒⟹→∴]")
_SENTENCE_BREAK = re.compile(r"[.!?](?=[\s$*\\])|\n[#* ]{0,8}(?=[A-Z])")
_ASIDE = re.compile(r"[(\[][^()\[\]]*(?:\([^()]*\)[^()\[\]]*)*[)\]]")
_NUMBERED = re.compile(
    rf"\b(?:(?:second|third|other|another) (?:{'|'.join(TAGS)})"
    rf"|(?:{'|'.join(TAGS)})[ $#]+(?:[0-9]|[b-d]|ii+|two))\b",
    re.IGNORECASE,
)
_MANNER = r"\b(by|using|via|over|under|assuming|from)\b"
_TAG = re.compile(rf"□[\s$,;.*-]*(?:and )?(?:\([ $]*{_MANNER}|{_MANNER}[^.:,]*:)", re.IGNORECASE)
_TAG_AFTER = re.compile(rf"□?[\s$]*{_MANNER}")
_COMMA = re.compile(r"[,;]|\band\b|\n *(?:[-*•]|\(?\w{1,3}[.)]) ")


def gap_before(box: Box, listed: bool) -> Gap:
    """What parts this box from the one before it, where a list may have been asked for."""
    if not CONCLUSIONS.isdisjoint(_WORD.findall(box.before.lower())):
        return Gap.ARGUMENT
    said = _prose(box.before)
    if len(said) > 30:
        return Gap.ARGUMENT
    *finished, sentence = _SENTENCE_BREAK.split(box.before)
    last = _prose(sentence) or said
    # "If" offers a choice right after a box, but a new sentence may open with it for any reason.
    if last[:2] in (["if", "not"], ["if", "instead"]) or (last[:1] == ["if"] and not finished):
        return Gap.CHOICE
    if not ALTERNATIVES.isdisjoint(last[:3] if finished else last[:3] + last[-5:]):
        return Gap.CHOICE
    gap = _plain(box.before)
    words = _prose(_ASIDE.sub("", gap))
    if len(words) <= 8 and {"final", "step"}.isdisjoint(words):
        tags = [_TAG_AFTER.match(text) for text in (gap, _plain(box.after[:40]))]
        alike = tags[0] and tags[1] and tags[0][1] == tags[1][1]
        if alike or _NUMBERED.search(gap) or (_TAG.match(gap) and (":" in gap or not words)):
            return Gap.CHOICE
    words = _prose(re.sub("basis (?=vector|polynomial|element)", "", " ".join(words)))
    if not (JOINERS | PARTS if listed else JOINERS).issuperset(words):
        return Gap.ARGUMENT
    if re.fullmatch(r"□[\s$,]*(?:=|i\.e\.,?)[\s$]*", gap):
        return Gap.EQUALITY
    return Gap.COMMA if _COMMA.search(gap) else Gap.SPACE


def _prose(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word[0] != "\\"]
