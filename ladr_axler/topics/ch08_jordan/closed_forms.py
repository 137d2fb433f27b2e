"""8A and 8D: closed forms in n, for operators on polynomials and for what is made from them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import groupby, product
from operator import matmul
from typing import Self

from ...answers import POLYNOMIAL, latex
from ...exact import Polynomial, Scalar
from ...givens import constructions as made
from ...givens.chains import Steps, by_theorem, narrated
from ...givens.known_operators import DegreeBounded, DifferenceOperator
from ...planting.draws import Level, Rng
from ...planting.nullities import along
from ...theory.jordan_types import Blocks, commutant, rank
from ...theory.polynomials import ONE
from ...theory.power_sums import interpolated
from ...working import diagonals, in_n
from ...working.steps import Work
from ..base import mistake
from ..structure import Structural

IN_N = replace(POLYNOMIAL, write=partial(latex.polynomial, variable="n"))


def draw_difference_operator(rng: Rng, order: int, slope: int) -> DifferenceOperator | None:
    """Translates of p, and the derivatives that cancel the start of their Taylor series."""
    terms = [(rng.nonzero(3), 0, h) for h in rng.sample([2, 1, -1, -2], rng.integer(1, 2))]
    series, offset = DifferenceOperator(1, 0, tuple(terms)), rng.integer(-12, 12)
    cancelling = [-series.taylor(k) for k in range(order)]
    if any(c.denominator > 1 for c in cancelling) or not series.taylor(order):
        return None
    terms += [(int(c), k, 0) for k, c in enumerate(cancelling) if c]
    return DifferenceOperator(order * slope, offset, tuple(terms))


def draw_construction(rng: Rng, kind: str) -> made.Construction:
    forms = partial(made.OnForms, "symmetric" if rng.chance() else "alternating")
    match kind:
        case "lower":
            quotient = rng.chance()
            return made.Part("null" if quotient else "range", quotient, 0, rng.integer(1, 8))
        case "couple":
            return made.Coupling(Polynomial([rng.nonzero(2), rng.integer(0, 1)]))
        case "product":
            return made.Product(None, rng.choice([(1, 0, 0), (0, 1, -1), (1, 1, 1)]), "maps")
        case "forms":
            return forms(rng.choice([(1, 0), (0, 1), (1, 1)]))
    return rng.choice([made.Twist("forms"), made.Twist("tensors"), forms((0, 1)), forms((1, 1))])


class DimensionInN(Structural[Polynomial]):
    """The rank of a power, or the dimension of a commutant, as a polynomial in n.

    The first blocks differ in size by a constant, and their number is fixed. Once they are longer
    than the powers involved, each count is a polynomial of known degree, found from its values.
    The two routes take their values at different n.
    """

    name, section, kind = "dimension_in_n", "8A", IN_N
    theorem = "The blocks are too many to list, so their pattern has to be found and summed."
    split_by = "T", "power"

    T: DifferenceOperator
    steps: Steps
    power: int | None
    """The power whose range is asked about, or None for the commutant."""

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self | None:
        plan = level.pick(
            *("", "lower", "product", "forms", "lower product"),
            *(
                "couple forms",
                "product lower",
                "rare lower",
                "couple product lower",
                "couple rare lower",
            ),
        )
        steps = tuple(draw_construction(rng, kind) for kind in plan.split())
        # On symmetric and alternating forms, the parity of a block's size matters.
        period = 2 if any(isinstance(step, made.OnForms) for step in steps) else 1
        order = rng.integer(1, 3)
        slope = period * rng.integer(1, level.pick(8, 8, 8, 15, 12))
        T = draw_difference_operator(rng, order, slope)
        if T is None:
            return None
        return cls(T, steps, rng.integer(2, 9) if level < 7 else None)

    def samples(self, later: int = 0) -> range:
        """Enough values of n, all large enough."""
        paired = any(isinstance(s, made.Product | made.OnForms | made.Twist) for s in self.steps)
        degree = 1 + paired * (2 if self.power is None else 1)
        reach = 6 + (self.power or 0) + sum(s.power for s in self.steps if isinstance(s, made.Part))
        start = (reach * self.T.order - self.T.offset) // self.T.slope + 1 + later
        return range(start, start + degree + 1)

    def closed_form(self, value: Callable[[int], int], later: int = 0) -> Polynomial:
        samples = self.samples(later)
        return interpolated(samples[0], [*map(value, samples)])

    def measure(self, N: Blocks) -> int:
        R = reduce(by_theorem, self.steps, N)
        return commutant(R) if self.power is None else rank(R, self.power)

    def solve(self) -> Polynomial:
        return self.closed_form(lambda n: self.measure(self.T.at(n)))

    def work(self, w: Work) -> Polynomial:
        if self.power is None:
            return in_n.commutant(w, self.T, self.steps, self.samples())
        return in_n.rank(w, self.T, self.steps, self.power)

    def certify(self, level: Level) -> Polynomial | None:
        def value(n: int) -> int:
            rises = along(self.steps, self.T.at(n))[0]
            return sum([w * w for w in rises] if self.power is None else rises[self.power :])

        answer = self.closed_form(value, later=1)
        # A lone letter in a box is read as a placeholder.
        return None if answer == Polynomial.monomial(1) else answer

    def depth(self) -> int:
        return 1 + len(self.steps) + (self.power is None)

    def question(self) -> str:
        T, V = made.Names.after(len(self.steps))
        space = f"the space of all operators on ${V}$ that commute with ${T}$"
        if self.power:
            space = rf"$\operatorname{{range}} {latex.power(T, self.power)}$"
        return (
            f"{self.T.define('T', 'V')}{narrated(self.steps)} For all large enough $n$, the "
            f"dimension of {space} is a polynomial in $n$. Find that polynomial."
        )

    @mistake
    def the_degree_lowered_by_one(self) -> Polynomial | None:
        if self.T.order == 1:
            return None
        return replace(self, T=replace(self.T, terms=((1, 1, 0),))).solve()


@cache
def trace_of_word(word: str) -> Polynomial:
    """A word with as many letters E as D multiplies xᵏ by some a(k)b(n − k). This is their sum."""
    a, b, rise, x = ONE, ONE, 0, Polynomial([0, 1])
    for letter in reversed(word):
        if letter == "E":
            b *= rise - x
        else:
            a *= (x + rise) * (x + rise - 1 if letter == "K" else 1)
        rise += (letter == "E") - (letter == "D")
    sums = [sum([a(k) * b(n - k) for k in range(n + 1)]) for n in range(a.degree + b.degree + 2)]
    return interpolated(0, sums)


class TraceInN(Structural[Polynomial]):
    """The trace of a product of operators on polynomials of degree at most n, in closed form."""

    name, section, kind = "trace_in_n", "8D", IN_N
    theorem = "Only the terms that keep the degree reach the diagonal."
    split_by = ("operators",)

    operators: tuple[DegreeBounded, ...]
    word: str
    """In T, the first operator, and S, the second."""

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self:
        words, *shapes = level.pick(
            ("T", "IDHK"),
            ("ST", "IDH", "IDH"),
            ("TT", "IDHE"),
            ("ST", "IDHE", "DHE"),
            ("ST", "IDHE", "S"),
            ("TTT", "IDHE"),
            ("STT", "DHE", "S"),
            ("TTTT", "IDHE"),
            ("STTT STST", "DHE", "S"),
            ("STSTT SSTSTT", "DHE", "S"),
        )
        terms = [
            tuple((letter, rng.nonzero(3 if letter == "S" else 5)) for letter in shape)
            for shape in shapes
        ]
        return cls(tuple(map(DegreeBounded, terms)), rng.choice(words.split()))

    @property
    def factors(self) -> list[DegreeBounded]:
        return [self.operators["TS".index(name)] for name in self.word]

    def expanded(self) -> dict[str, Scalar]:
        """The product as a combination of words. No more letters D than E can be of use."""
        raising = sum("E" in dict(T.terms) for T in self.factors)
        words: dict[str, Scalar] = {"": 1}
        for T in self.factors:
            terms, words = product(words.items(), T.words(raising)), {}
            for (left, c), (right, d) in terms:
                if (word := left + right).count("D") <= raising:
                    words[word] = words.get(word, 0) + c * d
        return words

    def trace(self, words: Iterable[tuple[str, Scalar]]) -> Polynomial:
        level = [(word, c) for word, c in words if word.count("D") == word.count("E")]
        return sum([trace_of_word(word) * c for word, c in level], Polynomial([]))

    def solve(self) -> Polynomial:
        return self.trace(self.expanded().items())

    def work(self, w: Work) -> Polynomial:
        return diagonals.trace(w, dict(zip("TS", self.operators)), self.word)

    def certify(self, level: Level) -> Polynomial | None:
        # An entry of a factor has degree 1 in n and k; 2 with K, or where a translation undoes E.
        translates = any("S" in dict(T.terms) for T in self.factors)
        costs = {"K": 2, "E": 1 + translates, "H": 1, "D": 1, "I": 0, "S": 0}
        degree = 1 + sum(max(costs[letter] for letter, _ in T.terms) for T in self.factors)
        traces = []
        for n in range(degree + 1):
            matrices = {T: T.matrix(n) for T in self.operators}
            traces.append(reduce(matmul, [matrices[T] for T in self.factors]).trace())
        answer = interpolated(0, traces)
        return answer if answer.degree > 1 else None

    def depth(self) -> int:
        return len(self.word) + len({letter for T in self.operators for letter, _ in T.terms})

    def question(self) -> str:
        formulas = [T.write(name) for T, name in zip(self.operators, "TS")]
        word = " ".join(latex.power(name, len(list(run))) for name, run in groupby(self.word))
        return (
            "Let $n$ be a positive integer, and $V$ the real vector space of polynomials of degree "
            f"at most $n$. Define {'operators' if len(formulas) > 1 else 'an operator'} on $V$ by "
            f"{latex.display(*formulas)} Find the trace of ${word}$, as a polynomial in $n$."
        )

    @mistake
    def a_space_of_dimension_n(self) -> Polynomial:
        return self.solution(Polynomial([-1, 1]))

    @mistake
    def only_the_diagonals_multiplied(self) -> Polynomial | None:
        if not any("E" in word for word in self.expanded()):
            return None
        return self.trace((word, c) for word, c in self.expanded().items() if "E" not in word)
