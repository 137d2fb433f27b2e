"""The English that the reader knows. All of it is in lower case."""

import re


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Between two boxes.
JOINERS = words("and also option case candidate possibility")
TAGS = words(
    "option case candidate possibility method approach convention interpretation version guess "
    "answer attempt way"
)
# These may also stand between the parts of a list.
PARTS = words(
    "the an is then next last finally first second third fourth fifth other another one vector "
    "eigenvector eigenvalue singular value root zero quotient remainder matrix polynomial element "
    "factor chain for with of corresponding to while followed by as well together along algebraic "
    "multiplicity mult repeated twice thrice double triple simple once two three four times ii iii "
    "smaller larger smallest largest positive negative remaining its complex conjugate"
)
ALTERNATIVES = words(
    "or otherwise else alternatively alternative maybe perhaps possibly either unless depending "
    "could might equally vs versus"
)
CONCLUSIONS = words(
    r"so therefore hence thus wait actually correction corrected mistake oops sorry rather "
    r"\implies \rightarrow \longrightarrow \therefore ⇒ ⟹ → ∴"
)

# In a box, these withdraw the value or offer another.
DOUBTS = words(
    "maybe perhaps possibly probably likely unless otherwise depending depends guess think believe "
    "unsure unclear undetermined uncertain idea clue know sure might alternatively assuming "
    "information sometimes actually wait"
)
HEDGES = DOUBTS | words(
    "or either if not no never neither nor isn cannot except than least most wrong incorrect false "
    "vs versus"
)

# What opens a justification.
BECAUSE = words("since because")

# What joins a label to its value, as an equals sign does.
COPULAS = words("is are equals be appears occurs")

# What leads from one statement to the next.
INFERENCES = words("so thus hence therefore")
# What leads from an answer to a formula that it satisfies or stands for.
LINKS = INFERENCES | words(
    "that such with where satisfying giving gives which representing corresponding to the "
    "polynomial"
)
# What opens a condition within a sentence: "the multiplicity of λ = 2 is 1".
PREPOSITIONS = words("of for at to")
# The letters that name an eigenvalue or a singular value.
SPECTRAL = words("λ μ σ")
USUAL_VARIABLES = frozenset("xztλXysw")
ENUMERATIONS = ("i ii iii iv v vi vii viii ix".split(), list("abcdefgh"))  # noqa: SIM905

# What may stand before a value with no sign between: "eigenvalues 2, 3".
HEADINGS = INFERENCES | words(
    "the a an final answer result eigenvalue eigenvalues singular squared values value zeros "
    "roots basis vector vectors matrix polynomial minimal characteristic coordinates quotient "
    "remainder equivalently exactly namely precisely simply just only largest smallest unique "
    "eigenvector eigenvectors solution total we get obtain find have it its required desired "
    "maximum minimum"
)
# The same, but only before a number: before anything else they are functions.
MEASURES = words("dimension index rank nullity trace determinant size")
FUNCTIONS = words("det diag span matrix array fraction rational")
# The scripts that transpose a matrix, and those that conjugate it too.
TRANSPOSES = dict.fromkeys("Tt⊤'", "transpose") | dict.fromkeys("*H†", "adjoint")
# Right after a value these act on it or multiply it: 3 dim U is no 3.
OPERATORS = MEASURES | words(
    "det dim ker degree null range kernel perp cap identity projection multiplicity length"
)

# A remark after a value may use any word that cannot change the value, as "million" would.
_CHANGES = re.compile(
    r"(?:squar|cub(?!ic)|root|power|expon|halv|half|quarter|doubl|tripl|quadrupl|twice|thrice|"
    r"times|plus|minus|add|subtr|multipl|divid|divis|factorial|percent|dozen|hundred|thousand|"
    r"neg|oppos|sign|absol|magnit|modul|recipro|inver|transpos|adjoint|adjug|conjug|revers|swap|"
    r"flip|permut|normali[sz]|rescal|scaled|shift|increas|decreas|remov|omit|exclu|without|imagin|"
    r"less|more|fewer|greater|larger|smaller|bigger|higher|above|below|under|beyond|bound|extra|"
    r"approx|estim|round|nearl|almost|close|around|tentat|presum|suppos|seem|appar|doubt|hope|"
    r"other|another|among|impossib|invalid|untrue|unlike|unknown|undef|unverif|error|erron|mistak|"
    r"reject|fail|discard|ignor|disregard|retract|instead|rather|contradic|doesn|didn|aren|wasn|"
    r"none|noth|nope|could|would|should|when|provid|binary|octal|hexa|base$|infin|"
    r"two|three|thirds|four|five|six|seven|eigh|nine|ten(?!s)|eleven|twel|twen|thirt|fift|fort)"
    r"|.*(?:illion|teen|fold)"
)
# Nor do those words change a number when they say what it counts: 2 negative eigenvalues, 3 times.
COUNTED = re.compile(
    r"(?:square|negative|double|triple|imaginary|conjugate|normali[sz]ed|additional|extra|more|"
    r"other|sign) (?:(?:\w+ )?\w{3,}s|unit|root|vector|eigenvalue|pair|change)\b|squared units"
    r"|(?:root|square|power|swap|inversion|transposition|permutation|multiplication|addition)s\b"
    r"|root$|times?(?:$| (?:in|on|at|along|as|altogether)\b)"
)
# These change a value that they follow, but in brackets they only tell it from another.
COMPARATIVES = words("smaller larger greater bigger higher")
# After these a number is no value.
NUMBERED = words("degree method step theorem")
# Shorter words may be products or functions, such as xy and tr. These are not.
_PLAIN = (MEASURES | HEADINGS) - {"squared"} | words(
    "in of for over on to as with and is are all by up one dim det ker cap map row has was "
    "our can set sum via per any use see new key top max min yes qed law odd way cm sq cu "
    "multiplicity multiplicities invertible increasing decreasing third"
)

SHORT = _PLAIN | HEDGES | words("be but at am ii iii iv two six ten say don so mod not")


def is_plain(word: str) -> bool:
    """Whether this word may stand in a remark."""
    english = (
        len(word) > 3 and word.isascii() and word.isalpha() and not set(word).isdisjoint("aeiouy")
    )
    return word in _PLAIN or (english and not _CHANGES.match(word))


COUNTS = {
    word: count
    for count, synonyms in enumerate(
        [
            "one once simple single",
            "two twice double",
            "three thrice triple",
            "four quadruple",
            *"five six seven eight nine ten eleven twelve".split(),  # noqa: SIM905
        ],
        start=1,
    )
    for word in synonyms.split()
}
# The words that make a number a count, and the others that a multiplicity may use.
COUNTERS = words("multiplicity multiplicities mult alg am times time copies fold m x")
COUNT_FILLERS = words(
    "with of has having an a algebraic repeated occurring occurs appearing appears counted each "
    "both all root zero eigenvalue is respectively respective"
)
