"""A prompt as HTML, with its mathematics in MathML. A model's text never comes here."""

import re

from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML

from .text import visible

_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$", re.DOTALL)
_convert = LatexToMathML().convert_with_local_state


def formula(latex: str, display: bool = False) -> Markup:
    """LaTeX that the converter does not know is shown as its source."""
    latex = visible(latex)
    try:
        return Markup(_convert(latex, displaystyle=display))
    except LatexError:
        return Markup('<code class="source">{}</code>').format(latex)


def prose(text: str) -> Markup:
    paragraphs = (Markup("<p>{}</p>").format(_paragraph(part)) for part in text.split("\n\n"))
    return Markup().join(paragraphs)


def _paragraph(text: str) -> Markup:
    pieces, position = [], 0
    for match in _FORMULA.finditer(text):
        pieces.append(escape(visible(text[position : match.start()])))
        pieces.append(formula(match[1] or match[2], display=bool(match[1])))
        position = match.end()
    return Markup().join([*pieces, visible(text[position:])])
