"""The many spellings of each sign, in LaTeX, Unicode and plain text."""

from .vocabulary import words

_SYNONYMS = {
    "+": "+",
    "-": r"- − – ‐ ‑ ‒ \textminus",
    "*": r"* × · ⋅ ∙ • ∗ \cdot \times \ast \cdotp",
    "**": "**",
    "binom": r"\binom \dbinom \tbinom",
    "?": "?",
    "!": "!",
    "%": r"% \%",
    "⌊": r"⌊ \lfloor",
    "⌋": r"⌋ \rfloor",
    "⌈": r"⌈ \lceil",
    "⌉": r"⌉ \rceil",
    "/": r"/ ⁄ ∕ ÷ \div \slash",
    "over": r"\over",
    "frac": r"\frac \dfrac \tfrac \cfrac \nicefrac \sfrac",
    "sqrt": r"\sqrt √ sqrt",
    "^": "^",
    "_": "_",
    "⊤": r"\top \intercal ⊤ ⊺",
    "'": r"' ′ ’ \prime",
    "=": r"= := ≔ ≡ \equiv \coloneqq \triangleq",
    "≈": r"≈ ≃ ∼ \approx \simeq \sim \doteq approx approximately about roughly",
    ":": r": \colon",
    "⇒": r"⇒ ⟹ \Rightarrow \implies \Longrightarrow → ↦ ↔ ⇔ ⟺ "
    r"\to \rightarrow \mapsto \leftrightarrow \longleftrightarrow \iff "
    r"\Leftrightarrow \Longleftrightarrow",
    "±": r"± +/- \pm",
    "∓": r"∓ \mp",
    "†": r"† \dagger \dag",
    "∈": r"∈ ⊂ ⊆ \in \subset \subseteq",
    "∪": r"∪ ⊔ ⊎ \cup \sqcup \uplus",
    "brace": r"\underbrace \overbrace \underbracket \overbracket",
    ",": ", 、",
    ";": ";",
    "&": "&",
    "\\\\": r"\cr \newline",
    "gap": r"\quad \qquad",
    ".": ". 。",
    "…": r"... … ⋯ \dots \ldots \cdots \dotsc \vdots \ddots",
    "(": r"( \lparen",
    ")": r") \rparen",
    "[": r"[ \lbrack",
    "]": r"] \rbrack",
    "{": "{",
    "}": "}",
    "\\{": r"\{ \lbrace",
    "\\}": r"\} \rbrace",
    "⟨": r"⟨ 〈 \langle",
    "⟩": r"⟩ 〉 \rangle",
    "|": r"| \vert \lvert \rvert",
    "‖": r"‖ \| \Vert \lVert \rVert",
    "<": r"< \lt",
    ">": r"> \gt",
    "hedge": r"≠ ≤ ≥ ⩽ ⩾ ¬ ∨ != /= <= >= \ne \neq \le \leq \ge \geq \leqslant \geqslant "
    r"\not \neg \lnot \lor \vee \notin \ll \gg \cancel \xcancel \bcancel \sout",
    "": r"$ \( \) \[ \] \, \; \: \! \> \/ ~ ` ✓ ✔ ✅ ∎ □ ∴ np. numpy. sp. sympy. e.g. w.r.t w.r.t.",
}
SIGNS = {spelling: sign for sign, spellings in _SYNONYMS.items() for spelling in spellings.split()}
SIGNS |= {"i.e.": "=", "{}": "", "{-}": "-", "{+}": "+", "{=}": "=", "{,}": ","}
SIGNS |= dict.fromkeys('"“”', "")

LETTERS = {r"\imath": "i", "ı": "i", r"\jmath": "j"}

# Commands that restyle their argument.
FONTS = words(
    "text textbf textit textrm textsf texttt textsc textsl textup textmd textnormal emph mbox hbox "
    "mathrm mathbf mathit mathsf mathtt mathcal mathbb mathscr mathfrak mathnormal boldsymbol bm "
    "pmb symbf operatorname mathop mathord mathbin underline vec overrightarrow boxed fbox "
    "framebox ensuremath smash"
)

# Commands that leave no mark but size, space or colour.
SILENT = words(
    "left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr bigm "
    "mleft mright displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits "
    "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge "
    "bf it rm sf tt cal bfseries itshape boldmath strut mathstrut hline hdashline nonumber notag "
    "space "
    "enspace enskip thinspace medspace thickspace negthinspace negmedspace negthickspace hfill "
    "allowbreak checkmark blacksquare square qed therefore"
)

# Commands that vanish together with their argument.
INVISIBLE = words("phantom hphantom vphantom hspace vspace color tag label")

# Environments that arrange lines, where the others hold a matrix.
LAYOUTS = words("aligned align alignedat gathered gather split cases dcases equation multline")

# These part two items as a wide space does, but never just break a long formula.
CONJUNCTIONS = frozenset({"and", r"\&", r"\land", r"\wedge"})
