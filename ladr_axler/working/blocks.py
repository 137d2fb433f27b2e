"""Jordan blocks, followed through a chain of constructions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import combinations, pairwise, product

from ..answers import latex
from ..exact import Polynomial
from ..givens import constructions as made
from ..givens.chains import Chain, Intertwiners, Steps
from ..givens.known_operators import JordanType, KnownOperator
from ..theory import jordan_types
from ..theory.jordan_types import Block, Blocks, collected, largest, triples
from . import calculus
from .block_rules import rule
from .steps import Remark, Values, Work
from .terms import Name, Term, Value, call, combined, total

LISTED = 16
"""Up to so many blocks, or pairs of blocks, what becomes of each is shown."""

NOTATION = Remark(
    r"Write $J_m(\lambda)$ for a Jordan block of size $m$ with eigenvalue $\lambda$, and $[R]$ for "
    "the blocks of an operator $R$, as a sum."
)


@dataclass(frozen=True)
class Form:
    """A Jordan form as a formal sum of blocks: each triple is an eigenvalue, a size and a count."""

    triples: tuple[tuple[int, int, int], ...]

    @staticmethod
    def of(T: Blocks) -> "Form":
        return Form(tuple(sorted(triples(T), key=lambda x: (x[0], -x[1]))))

    def __add__(self, other: "Form") -> "Form":
        return Form.of(collected(self.triples + other.triples))

    def __rmul__(self, c: int) -> "Form":
        return Form.of(collected((λ, m, c * count) for λ, m, count in self.triples))

    def write(self) -> str:
        names = [f"{latex.indexed('J', m)}({λ})" for λ, m, _ in self.triples]
        return latex.linear([count for _, _, count in self.triples], names) if names else "0"


def shown(T: Blocks) -> Term:
    return Value(Form.of(T), Form.write)


def made_of(template: str, function: Callable[..., Blocks], *operands: Blocks) -> Term:
    def value(*forms: Form) -> Form:
        return Form.of(function(*[collected(x.triples) for x in forms]))

    return call(template, value, *map(shown, operands))


def measured(template: str, function: Callable[[Blocks], int], T: Term) -> Term:
    return call(template, lambda x: function(collected(x.triples)), T)


def named(name: str, T: Blocks) -> Name:
    return Name(f"[{name}]", Form.of(T))


def introduce(w: Work) -> None:
    if NOTATION not in w.steps:
        w.add(NOTATION)


def known(w: Work, T: KnownOperator, name: str) -> Blocks:
    """The blocks of an operator that the prompt describes."""
    assert isinstance(T, JordanType)
    introduce(w)
    if T.told == "minimal":
        w.say(f"The exponents in the minimal polynomial give the largest blocks of ${name}$:")
    elif T.told == "nullities":
        w.say(
            "The $k$th rise in the nullities counts the blocks of size at least $k$, so the "
            "differences of the rises count those of each size."
        )
        for λ, top in largest(T.blocks).items():
            n = [jordan_types.nullity(T.blocks, λ, k) for k in range(top + 1)]
            w.say(f"For ${λ}$ the rises are")
            each(w, [Value(b) - a for a, b in pairwise(n)])
        w.say("These blocks fill the space, so")
    else:
        w.say("We are given")
    w.equate(named(name, T.blocks), shown(T.blocks))
    return T.blocks


def each(w: Work, terms: Iterable[Term]) -> None:
    """Their values, within a sentence."""
    found = tuple(terms)
    w.add(Values(found, tuple([x.value for x in found]), w.variable))


def followed(w: Work, chain: Chain, only: int | None = None) -> Blocks:
    """The blocks at the end, or `only` those of one eigenvalue."""
    assert isinstance(chain.start, JordanType)
    return through(w, known(w, chain.start, "T"), chain.steps, only, chain.start.told == "minimal")


def through(
    w: Work, T: Blocks, steps: Steps, only: int | None = None, tops: bool = False
) -> Blocks:
    """If `tops`, the largest block of each eigenvalue stands for them all."""
    if tops and steps:
        w.say("Smaller blocks never lead to larger ones here, so they are left out throughout.")
    for k, step in enumerate(steps, 1):
        old, new = made.Names.after(k - 1).T, made.Names.after(k).T
        w.say(f"\nFrom ${old}$ to ${new}$.")
        T = after(w, T, step, new, only if k == len(steps) else None)
        if tops and T != (T := dict.fromkeys(largest(T).items(), 1)):
            w.say(f"Keep ${Form.of(T).write()}$.")
    w.say("\n")
    return T


def after(w: Work, T: Blocks, step: made.Construction, new: str, only: int | None = None) -> Blocks:
    S = known(w, step.other, "S") if isinstance(step, made.OfTwo) and step.other else T
    result = step.blocks(T)
    w.say(rule(step, S, T))
    if isinstance(step, made.Binomial):
        _by_ranks(w, T, step)
    else:
        _at_the_eigenvalues(w, S, T, step)
    parts = [(count, x) for count, x in _parts(S, T, step) if count]
    if only is not None and list(largest(result)) != [only]:
        w.say(f"Only the blocks with eigenvalue ${only}$ are wanted, so leave out the others.")
        result = {block: count for block, count in result.items() if block[0] == only}
        parts = [(c, x) for c, x in parts if {λ for λ, _, _ in x.value.triples} == {only}]
    sums = []
    if isinstance(step, made.DirectSum):
        sums = [shown(T) + shown(S)] * (only is None)
    elif 0 < len(parts) <= LISTED:
        w.say("With $F$ for what this step makes of the blocks in brackets,")
        for _, x in parts:
            w.equate(x, Value(x.value, Form.write))
        w.say("Add these, each as often as it occurs:")
        sums = [combined(*zip(*parts))]
    else:
        w.say("This gives")
    w.equate(named(new, result), *sums, shown(result))
    return result


def _parts(S: Blocks, T: Blocks, step: made.Construction) -> list[tuple[int, Term]]:
    """The direct summands of the new operator, each with the number of its copies."""

    def one(t: Block) -> Term:
        return made_of("F(#1)", step.blocks, {t: 1})

    def two(function: Callable[..., Blocks], s: Block, t: Block) -> Term:
        return made_of("F(#1, #2)", function, {s: 1}, {t: 1})

    pairs = [(S[s] * T[t], s, t) for s, t in product(S, T)]
    match step:
        case made.Dual() | made.DirectSum() | made.Binomial():
            return []
        case made.Product() | made.OnForms():
            a, b, c = coefficients(step)
            tensor = partial(jordan_types.tensor, a=a, b=b, c=c)
            if isinstance(step, made.Product) or step.forms == "all":
                return [(count, two(tensor, s, t)) for count, s, t in pairs]
            pairs = [(T[s] * T[t], s, t) for s, t in combinations(T, 2)]
            pairs += [(i * (i - 1) // 2, t, t) for t, i in T.items()]
            return [(i, one(t)) for t, i in T.items()] + [(i, two(tensor, *x)) for i, *x in pairs]
        case made.OnCommutant():
            return [(i, two(jordan_types.on_commutant, s, t)) for i, s, t in pairs if s[0] == t[0]]
        case made.Twist():
            return [(i, two(jordan_types.twisted, s, t)) for i, s, t in pairs]
    return [(count, one(t)) for t, count in T.items()]


def coefficients(step: made.Product | made.OnForms) -> tuple[int, int, int]:
    return step.coefficients[0], step.coefficients[1], step.coefficients[-1]


def _at_the_eigenvalues(w: Work, S: Blocks, T: Blocks, step: made.Construction) -> None:
    """The numbers that decide which case of a rule applies."""
    if isinstance(step, made.PolynomialOf | made.Coupling):
        w.say("Here")
        w.equate(q := Name("q", step.q), step.q)
        for λ in largest(T):
            calculus.value(w, q, λ)
            for k in range(1, step.q.degree + 1) if isinstance(step, made.PolynomialOf) else ():
                if calculus.value(w, Name("q" + "'" * k, step.q.derivative(k)), λ):
                    break
    elif isinstance(step, made.Product | made.OnForms):
        a, b, c = coefficients(step)
        pairs = list(product(largest(S), largest(T)))
        w.say("Here")
        each(w, [call("f(#1, #2)", lambda x, y: a * x * y + b * x + c * y, *xy) for xy in pairs])


def _by_ranks(w: Work, T: Blocks, step: made.Binomial) -> None:
    r: list[int] = []
    while not r or r[-1]:
        k = len(r)
        A, B = step.on_ranges(T, k)
        inner = made_of("G(#1, #2)" if step.on == "maps" else "G(#2)", step.inner_sum, A, B)
        rank = partial(measured, rf"\rho_{{{k}}}(#1)", partial(jordan_types.rank, k=k))
        r.append(rank(inner).value)
        w.equate(Name(latex.indexed("r", k), r[-1]), rank(inner), r[-1])
    w.say("The second differences of these ranks count the blocks of size $1, 2, \\dots$:")
    each(w, [Value(a) - Value(2) * b + c for a, b, c in zip(r, r[1:], [*r[2:], 0])])


def commutant(w: Work, T: Blocks) -> int:
    w.say(
        "The commuting maps between blocks of sizes $m$ and $n$ have dimension $\\min(m, n)$ if "
        "the eigenvalues agree, and are $0$ if not. Added over all ordered pairs, that is the "
        "sum, over each eigenvalue and each $k$, of the square of the number of its blocks of "
        "size at least $k$:"
    )
    rises = [
        total(count for μ, m, count in triples(T) if μ == λ and m >= k)
        for λ, top in largest(T).items()
        for k in range(1, top + 1)
    ]
    return int(w.compute(total((x if len(T) <= 4 else Value(x.value)) ** 2 for x in rises)))


def commutant_of_powers(w: Work, N: Blocks, powers: tuple[int, ...]) -> int:
    w.say(
        "Cut the matrix of such an operator into a rectangle for each ordered pair of blocks. To "
        "commute with the $p$th power, each entry must equal the one $p$ places further down its "
        "diagonal, and must be $0$ if it is in the first $p$ columns but not the first $p$ rows, "
        "or the last $p$ rows but not the last $p$ columns. Let $d(m, n)$ count the classes of "
        "tied entries of an $m$-by-$n$ rectangle that are not forced to be $0$. Then"
    )
    count = partial(jordan_types.free_entries, powers=powers)
    pairs = [(N[s] * N[t], call("d(#1, #2)", count, s[1], t[1])) for s, t in product(N, N)]
    each(w, [d for _, d in pairs])
    w.say("Each is counted once for every pair of blocks of those sizes:")
    return int(w.compute(total(Value(times) * d.value for times, d in pairs)))


def nullity(w: Work, R: Blocks, k: int) -> int:
    """Of the kth power of the nilpotent part, where all the blocks have one eigenvalue."""
    w.say(f"A block adds the smaller of its size and ${k}$ to the dimension of that null space:")
    return int(w.compute(total(Value(i) * min(m, k) if k > 1 else i for (_, m), i in R.items())))


def on_intertwiners(w: Work, T: Blocks, last: Intertwiners) -> Blocks:
    (k, l), c, S = last.powers, last.c, known(w, last.S, "S")
    w.say(
        r"Take a block $J_m(\lambda)$ of $S$ and a block $J_n(\mu)$ of the other operator. Let $x$ "
        f"and $y$ multiply by them on the left and on the right, so that $R$ is "
        rf"${latex.linear([1, c], 'xy')}$. The pair adds to $E$ only if $\lambda^{k}$ equals "
        rf"$\mu^{l}$. That part of $E$ is dual to the polynomials in $x$ and $y$ modulo "
        rf"$(x - \lambda)^m$, $(y - \mu)^n$ and $x^{k} - y^{l}$. So its largest block, $F$, has "
        rf"the eigenvalue ${latex.linear([1, c], [chr(92) + 'lambda', chr(92) + 'mu'])}$, and its "
        "size is the least power of $R$, less that eigenvalue, that vanishes modulo these. Away "
        r"from $0$ the curve is smooth, and this is $\min(m, n)$, half of that rounded up, or $1$, "
        "as the line on which $R$ is constant crosses the curve, touches it or lies in it. At $0$, "
        f"expand the powers by the binomial theorem, and replace $x^{k}$ by $y^{l}$:"
    )

    def top(A: Blocks, B: Blocks) -> Blocks:
        (s,), (t,) = A, B
        return collected([(s[0] + c * t[0], jordan_types.on_intertwiners(s, t, k, l, c), 1)])

    parts = [made_of("F(#1, #2)", top, {s: 1}, {t: 1}) for s, t in product(S, largest(T).items())]
    for x in parts:
        w.equate(x, Value(x.value, Form.write))
    return collected(total(parts).value.triples)


def minimal(T: Blocks) -> Polynomial:
    return Polynomial.from_zeros(λ for λ, m in largest(T).items() for _ in range(m))
