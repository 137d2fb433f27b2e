"""8C: what can be said of a root of a nilpotent operator."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Self

from ...answers import MULTISET, latex
from ...exact import Multiset, Polynomial
from ...givens.known_operators import block_counts
from ...planting.draws import Level, Rng
from ...planting.nullities import nullities_of
from ...theory.jordan_types import Blocks, collected, commutant, nullity, polynomial_of
from ..base import mistake
from ..structure import Structural

MOST_ROOTS = 24

SKEW = (
    r"there is {0} bilinear form $\beta$ on $V$ such that $\beta(Su, v) = -\beta(u, Sv)$ for all "
    r"$u$ and $v$, and no $u \neq 0$ has $\beta(u, v) = 0$ for all $v$"
)
CONDITIONS = {
    "alternating": SKEW.format("an alternating"),
    "symmetric": SKEW.format("a symmetric"),
    "square": "$S$ is the square of an operator on $V$",
    "cube": "$S$ is the cube of an operator on $V$",
}
POWERS = {"square": 2, "cube": 3}
PAIRED = {"alternating": 1, "symmetric": 0}
"""The parity of the sizes whose blocks come in pairs."""


@cache
def partitions(n: int, most: int) -> list[tuple[int, ...]]:
    firsts = range(min(n, most), 0, -1)
    return [(k, *rest) for k in firsts for rest in partitions(n - k, k)] if n else [()]


def roots(T: Blocks, k: int) -> Iterator[Blocks]:
    """Each block of a kth root accounts for k blocks of T, whose sizes differ by at most 1."""
    if not T:
        yield {}
        return
    _, m = max(T)
    for groups in partitions(T[0, m], k):
        left = T.get((0, m - 1), 0) - (k * len(groups) - T[0, m])
        if left >= 0 or m == 1:
            rest = [(0, size, n) for (_, size), n in T.items() if size < m - 1]
            own = Counter((0, k * (m - 1) + r) for r in groups)
            yield from (S | own for S in roots(collected([(0, m - 1, left), *rest]), k))


def refinements(rises: Sequence[int], k: int, most: int) -> Iterator[list[int]]:
    """A kth root's rises in nullity never grow, and add up in runs of k to those of T."""
    if not rises:
        yield []
        return
    for run in partitions(rises[0], most):
        if len(run) == k or (len(run) < k and len(rises) == 1):
            yield from ([*run, *rest] for rest in refinements(rises[1:], k, run[-1]))


def holds_of_blocks(condition: str, S: Blocks) -> bool:
    if condition in POWERS:
        return any(roots(S, POWERS[condition]))
    return not any(n % 2 for (_, m), n in S.items() if m % 2 == PAIRED[condition])


def holds_of_rises(condition: str, rises: list[int]) -> bool:
    if condition in POWERS:
        return any(refinements(rises, POWERS[condition], rises[0]))
    # β(Sʲu, v) is alternating for every other j, and an alternating form has even rank.
    return not any(sum(rises[j:]) % 2 for j in range(condition == "symmetric", len(rises), 2))


class PossibleValues(Structural[Multiset]):
    """All the values that a dimension can have, for a root of a known nilpotent operator."""

    name, section, kind = "possible_values", "8C", MULTISET
    theorem = "Which nilpotent operators are powers, and which are skew for a form."
    split_by = ("sizes",)

    sizes: tuple[tuple[int, int], ...]
    k: int
    known: tuple[str, ...]
    power: int | None
    """The power of the root whose null space is asked about, or None for the commutant."""

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self | None:
        form = rng.choice(list(PAIRED))
        k, known = level.pick(
            *((2, ""), (3, ""), (2, ""), (3, ""), (4, "")),
            *((2, form), (3, form), (2, "cube"), (3, "square"), (3, f"square {form}")),
        )
        inner = max([POWERS.get(condition, 1) for condition in known.split()], default=1)
        count = rng.integer(3, 5) if inner > 1 else rng.integer(4, 9)
        sizes = Counter(rng.integer(1, (3 * k + 8) * inner) for _ in range(count))
        S = polynomial_of(Polynomial.monomial(inner), {(0, m): n for m, n in sizes.items()})
        if form in known:
            S = {(0, m): n + n % 2 * (m % 2 == PAIRED[form]) for (_, m), n in S.items()}
        T = polynomial_of(Polynomial.monomial(k), S)
        power = rng.choice([j for j in range(1, 8) if j % k]) if level <= 2 else None
        return cls(tuple(sorted((m, n) for (_, m), n in T.items())), k, tuple(known.split()), power)

    @property
    def T(self) -> Blocks:
        return {(0, m): n for m, n in self.sizes}

    def values(self, known: Sequence[str]) -> Multiset:
        found = [S for S in roots(self.T, self.k) if all(holds_of_blocks(c, S) for c in known)]
        return Multiset({nullity(S, 0, self.power) if self.power else commutant(S) for S in found})

    def solve(self) -> Multiset:
        return self.values(self.known)

    def certify(self, level: Level) -> Multiset | None:
        rises = nullities_of(self.T)[0]
        if rises[0] > 30:
            return None
        most = MOST_ROOTS * (1 + 3 * len(self.known))
        every = list(islice(refinements(rises, self.k, rises[0]), most))
        found = [w for w in every if all(holds_of_rises(c, w) for c in self.known)]
        values = {sum(w[: self.power] if self.power else [x * x for x in w]) for w in found}
        telling = len(found) < len(every) or not self.known
        suits = len(every) < most and telling and 2 + (level > 2) <= len(values) <= 7
        return Multiset(values) if suits else None

    def depth(self) -> int:
        return self.k + 2 * len(self.known) + (self.power is None)

    def question(self) -> str:
        known = "".join(f" Suppose also that {CONDITIONS[c]}." for c in self.known)
        space = "the space of all operators on $V$ that commute with $S$"
        if self.power:
            space = rf"$\operatorname{{null}} {latex.power('S', self.power)}$"
        return (
            "Let $S$ be a nilpotent operator on a finite-dimensional complex vector space $V$. The "
            f"Jordan form of $S^{self.k}$ consists of {block_counts(self.sizes)}.{known} Find all "
            f"the values that the dimension of {space} can have. List each value once."
        )

    @mistake
    def every_root_whatever_else_is_known(self) -> Multiset | None:
        return self.values(()) if self.known else None

    @mistake
    def the_root_taken_to_be_unique(self) -> Multiset:
        return Multiset(self.solution[:1])
