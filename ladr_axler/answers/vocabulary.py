"""The English that the reader knows. All of it is in lower case."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Between two boxes.
JOINERS = words("and also option case candidate possibility")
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
COPULAS = words("is are equals be")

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
ENUMERATIONS = ("i ii iii iv v vi vii viii ix".split(), list("abcdefgh"))  # noqa: SIM905

# What may stand before a value with no sign between: "eigenvalues 2, 3".
HEADINGS = INFERENCES | words(
    "the a an final answer result eigenvalue eigenvalues singular squared values value zeros "
    "roots basis vector vectors matrix polynomial minimal characteristic coordinates quotient "
    "remainder equivalently exactly namely"
)
# The same, but only before a number: before anything else they are functions.
MEASURES = words("dimension index rank nullity trace determinant size")
# Right after a value these act on it or multiply it: 3 dim U is no 3.
OPERATORS = MEASURES | words(
    "det dim degree null range kernel perp cap identity projection multiplicity length"
)

# What a remark after a value may say. Any other word might change the value: "3 million".
_GLOSSES = words(
    "in of for over on to as with and is are its all each both respect respectively standard "
    "ordered order given monomial counted counting listed including repeated according by "
    "multiplicity multiplicities algebraic exact dimensions dimensional dim nilpotency degree "
    "null space range kernel det monic expanded factored form forms real complex only distinct "
    "eigenvector eigenvectors eigenspace generalized orthogonal orthonormal unnormalized "
    "unnormalised jordan chain column columns row rows coordinate coefficients coefficient zero "
    "constant identity lowest terms simplified reduced increasing decreasing ascending descending "
    "units unit inner product projection solution one possible choice example operator map "
    "integer scaling scalar up decimal fraction where corresponding associated block blocks perp "
    "cap subspace this upper lower triangular diagonal entries symmetric positive definite "
    "semidefinite invertible unitary isometry nilpotent dual bases length chains first second third"
)
REMARKS = _GLOSSES | MEASURES | (HEADINGS - {"squared"})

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
