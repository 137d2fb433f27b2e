"""7E: the singular values of a map made from one of which only they are known."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from itertools import combinations, product
from typing import NamedTuple, Self

from ...answers import Vectors
from ...exact import Polynomial, Scalar
from ...givens import constructions as made
from ...givens.known_operators import listed
from ...planting.draws import Level, Rng
from ...planting.nullities import Nullities, after, paired, together
from ..base import mistake
from ..structure import Tally, tally

Step = tuple[str, int]
"""A construction, and the number c in its formula."""
Counts = Iterable[tuple[Scalar, int]]

# Each makes R from T, which maps V to W.
WORDS = {
    "adjoint": r"Let $R = T^*$.",
    "pseudoinverse": r"Let $R = T^\dagger$, the pseudoinverse of $T$.",
    "restriction": r"Let $R$ be the restriction of $T$ to $\operatorname{range} T^*$.",
    "cubic": r"Let $R = T T^* T - #T$.",
    "stack": r"Define $R \colon V \to W \times V$ by $R v = (T v, #v)$.",
    "graph": r"Define $R$ from the subspace $\{(v, T v) : v \in V\}$ of $V \times W$ to $W$ by "
    r"$R(v, T v) = T v$.",
    "rotation": r"Define $R$ on $V \times W$ by $R(v, w) = (#v - T^* w, T v + #w)$.",
    "sandwich": r"Define $R \colon \mathcal{L}(W, V) \to \mathcal{L}(V, W)$ by $R(X) = T X T$.",
    "skew": r"Define $R$ from $\{X \in \mathcal{L}(V) : X^* = -X\}$ to "
    r"$\{Y \in \mathcal{L}(W) : Y^* = -Y\}$ by $R(X) = T X T^*$.",
    "commutator": r"Define $R$ on $\mathcal{L}(V, W)$ by $R(X) = T T^* X - X T^* T$.",
    "pair": r"Define $R \colon \mathcal{L}(V) \times \mathcal{L}(W) \to \mathcal{L}(V, W)$ by "
    r"$R(X, Y) = T X - Y T$.",
    "symmetrized": r"Define $R \colon \mathcal{L}(V, W) \to \mathcal{L}(V)$ by "
    r"$R(X) = T^* X + X^* T$.",
}
FAMILIES = {
    "keep": ("adjoint", "pseudoinverse", "restriction"),
    "each": ("cubic", "stack"),
    "block": ("graph", "rotation"),
    "pair": ("sandwich", "skew", "commutator"),
    "rare": ("pair", "symmetrized"),
}


class Singular(NamedTuple):
    """A map from dimension v to dimension w, with the squares of its positive singular values."""

    v: int
    w: int
    squares: dict[Scalar, int]

    @staticmethod
    def of(v: int, w: int, counts: Counts) -> "Singular":
        squares: Counter[Scalar] = Counter()
        for s, n in counts:
            squares[s] += n
        return Singular(v, w, {s: n for s, n in squares.items() if s and n})

    def padded(self, dimension: int) -> list[tuple[Scalar, int]]:
        zeros = dimension - sum(self.squares.values())
        return [*self.squares.items(), *[(0, zeros)] * (zeros > 0)]


def unordered_pairs(counts: Counts, repeats: bool) -> list[tuple[Scalar, Scalar, int]]:
    counts = list(counts)
    mixed = [(s, t, m * n) for (s, m), (t, n) in combinations(counts, 2)]
    return mixed + [(s, s, n * (n + 1 if repeats else n - 1) // 2) for s, n in counts]


def in_singular_bases(T: Singular, step: Step) -> Singular:
    """In the bases of a singular value decomposition, each construction falls into tiny blocks."""
    (kind, c), (v, w, _), positive = step, T, T.squares.items()
    on_v, on_w = T.padded(v), T.padded(w)
    crossed = [(s, t, m * n) for (s, m), (t, n) in product(on_v, on_w)]
    match kind:
        case "adjoint":
            return Singular.of(w, v, positive)
        case "pseudoinverse":
            return Singular.of(w, v, [(Fraction(1) / s, n) for s, n in positive])
        case "restriction":
            return Singular.of(sum(T.squares.values()), w, positive)
        case "cubic":
            return Singular.of(v, w, [(s * (s - c) ** 2, n) for s, n in positive])
        case "stack":
            return Singular.of(v, w + v, [(s + c * c, n) for s, n in on_v])
        case "graph":
            return Singular.of(v, w, [(Fraction(s) / (1 + s), n) for s, n in positive])
        case "rotation":
            return Singular.of(v + w, v + w, [(s + c * c, n) for s, n in on_v + on_w])
        case "sandwich":
            return Singular.of(v * w, v * w, [(s * t, n) for s, t, n in crossed])
        case "skew":
            products = [(s * t, n) for s, t, n in unordered_pairs(positive, False)]
            return Singular.of(v * (v - 1) // 2, w * (w - 1) // 2, products)
        case "commutator":
            return Singular.of(v * w, v * w, [((s - t) ** 2, n) for s, t, n in crossed])
        case "pair":
            return Singular.of(v * v + w * w, v * w, [(s + t, n) for s, t, n in crossed])
    sums = [(2 * (s + t), n) for s, t, n in unordered_pairs(on_v, True)]
    return Singular.of(v * w, v * v, sums)


Grams = tuple[Nullities, Nullities]
"""T*T and TT*."""


def through_adjoints(grams: Grams, step: Step) -> Grams:
    """R*R or RR* is a construction on T*T and TT*. The other differs only in its null space."""
    (kind, c), (G, H), z = step, grams, Polynomial([0, 1])
    v, w = map(_dimension, grams)
    invertible = after(G, made.Part("range", False, 0, 1))
    match kind:
        case "adjoint":
            return H, G
        case "pseudoinverse":
            gram, v, w = after(invertible, made.Inverse(1)), w, v
        case "restriction":
            gram, v = invertible, _dimension(invertible)
        case "cubic":
            gram = after(G, made.PolynomialOf(z * (z - c) ** 2))
        case "stack":
            gram, w = after(G, made.PolynomialOf(z + c * c)), w + v
        case "graph":
            steps = made.PolynomialOf(z + 1), made.Inverse(1), made.PolynomialOf(1 - z)
            gram = reduce(after, steps, G)
        case "rotation":
            gram = after(together([*G.items(), *H.items()]), made.PolynomialOf(z + c * c))
            v = w = v + w
        case "sandwich":
            gram, v, w = paired(G, H, 1, 0, 0), v * w, v * w
        case "skew":
            gram = after(G, made.OnForms("alternating", (1, 0)))
            v, w = v * (v - 1) // 2, w * (w - 1) // 2
        case "commutator":
            gram, v, w = after(paired(H, G, 0, 1, -1), made.PolynomialOf(z * z)), v * w, v * w
        case "pair":
            gram, v, w = paired(H, G, 0, 1, 1), v * v + w * w, v * w
        case _:
            gram, v, w = after(G, made.OnForms("symmetric", (0, 2))), v * w, v * v
    return _with_null_space(gram, v), _with_null_space(gram, w)


def _dimension(T: Nullities) -> int:
    return sum(map(sum, T.values()))


def _with_null_space(T: Nullities, dimension: int) -> Nullities:
    invertible = {s: rises for s, rises in T.items() if s}
    return together([*invertible.items(), (0, [dimension - _dimension(invertible)])])


class DerivedSingularValues(Tally):
    """The singular values of a map made from one of which only they are known."""

    name, section = "derived_singular_values", "7E"
    theorem = "In the bases of a singular value decomposition, each step is nearly diagonal."
    split_by = "dimensions", "squares"

    dimensions: tuple[int, int]
    squares: tuple[tuple[int, int], ...]
    steps: tuple[Step, ...]

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self | None:
        plan = level.pick(
            *("each", "each keep", "keep block", "keep pair", "each keep pair"),
            *("keep rare", "block keep pair", "each rare keep", "rare block keep pair"),
            "block keep rare rare",
        )
        squares = sorted(
            (s, rng.integer(1, 3)) for s in rng.sample(range(1, 10), 2 - (level > 8) * rng.chance())
        )
        rank = sum(n for _, n in squares)
        v, w = (rank + extra for extra in rng.sample(range(4), 2))
        kinds = [rng.choice(FAMILIES[family]) for family in plan.split()]
        steps = [(k, rng.integer(1, 6 if k == "cubic" else 3) * ("#" in WORDS[k])) for k in kinds]
        T = Singular.of(v, w, squares)
        for step in steps:
            T = in_singular_bases(T, step)
            short = all(s.numerator * s.denominator < 3000 for s in T.squares)
            if not (short and 1 <= len(T.squares) <= 6 and T.v + T.w < 10000):
                return None
        distinct = len(set(kinds)) == len(kinds) and len(T.padded(T.v)) > 1
        return cls((v, w), tuple(squares), tuple(steps)) if distinct else None

    @property
    def result(self) -> Singular:
        return reduce(in_singular_bases, self.steps, Singular.of(*self.dimensions, self.squares))

    def solve(self) -> Vectors:
        R = self.result
        return tally(R.padded(R.v))

    def certify(self, level: Level) -> Vectors:
        gram: Nullities = {s: [n] for s, n in self.squares}
        G, H = (_with_null_space(gram, n) for n in self.dimensions)
        return tally((s, n) for s, (n,) in reduce(through_adjoints, self.steps, (G, H))[0].items())

    def depth(self) -> int:
        return len(self.steps)

    def question(self) -> str:
        (v, w), last = self.dimensions, f"T_{len(self.steps)}"
        values = listed(f"{s} with multiplicity {n}" for s, n in self.squares)
        steps = "\n".join(self._words(k) for k in range(len(self.steps)))
        conventions = {
            r"\times": r"On a product, $\langle (a, b), (c, d) \rangle = \langle a, c \rangle + "
            r"\langle b, d \rangle$.",
            r"\mathcal": r"On a space of linear maps, $\langle X, Y \rangle = "
            r"\operatorname{tr}(Y^* X)$.",
        }
        needed = " ".join(sentence for sign, sentence in conventions.items() if sign in steps)
        return (
            rf"Let $T \colon V \to W$ be a linear map between real inner product spaces, with "
            rf"$\dim V = {v}$ and $\dim W = {w}$. The squares of its positive singular values are "
            f"{values}.\n{steps}\n{needed} "
            f"Find the squares of the singular values of ${last}$, that is, the eigenvalues of "
            f"${last}^* {last}$, including $0$ if it is one. For each different value, give one "
            "pair (value, multiplicity)."
        )

    def _words(self, k: int) -> str:
        kind, c = self.steps[k]
        names = {letter: f"{letter}_{k}" if k else letter for letter in "TVW"}
        words = WORDS[kind].translate(
            str.maketrans(names | {"R": f"T_{k + 1}", "#": str(c) * (c > 1)})
        )
        later = WORDS[self.steps[k + 1][0]] if k + 1 < len(self.steps) else ""
        return words + f" Call its domain $V_{k + 1}$ and its target space $W_{k + 1}$." * (
            "V" in later
        )

    @mistake
    def as_many_as_the_dimension_of_the_target(self) -> Vectors | None:
        R = self.result
        return tally(R.padded(R.w)) if R.v != R.w else None

    @mistake
    def null_spaces_left_out_from_the_start(self) -> Vectors | None:
        rank = sum(n for _, n in self.squares)
        if rank == self.dimensions[0] or self.steps[0][0] in FAMILIES["keep"]:
            return None
        return type(self)((rank, rank), self.squares, self.steps).solve()
