"""The Jordan structure of an operator, from a basis in which it is upper triangular."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from math import gcd
from operator import mul

from ...exact import Matrix, Vector, minimal_polynomial
from ...givens.maps import LinearMap
from ..draws import Rng
from ..lattices import Basis
from ..normal_forms import PrimaryForm, jordan

Chain = list[list[int]]
"""The vectors Nᵏv, …, Nv, v. The first, its foot, is an eigenvector."""


@dataclass(frozen=True)
class NaturalOperator:
    """An operator `T` with integer eigenvalues. Each fact is worked out when it is first asked for.

    So a condition should ask about the `eigenvalues` first, then blocks, and `T` or vectors last.
    """

    U: Matrix
    """The matrix of T in the basis that `realize` gives with it. It is upper triangular."""
    λ: int
    """One eigenvalue, picked in proportion to multiplicity. Its blocks come first in `form`."""
    realize: Callable[[], tuple[LinearMap, Matrix]]
    _known: dict[int, list[Chain]] = field(default_factory=dict)

    @cached_property
    def _realized(self) -> tuple[LinearMap, Matrix]:
        return self.realize()

    @property
    def T(self) -> LinearMap:
        return self._realized[0]

    @cached_property
    def eigenvalues(self) -> list[int]:
        """Each as often as its multiplicity."""
        return diagonal(self.U)

    @cached_property
    def spectrum(self) -> list[int]:
        """Each eigenvalue once, from λ on."""
        return list(dict.fromkeys([self.λ, *self.eigenvalues]))

    @property
    def distinct(self) -> int:
        return len(self.spectrum)

    def multiplicity(self, λ: int) -> int:
        return self.eigenvalues.count(λ)

    def blocks(self, λ: int) -> list[int]:
        """The sizes of its Jordan blocks, from the largest down."""
        m = self.multiplicity(λ)
        return [1] * m if m < 2 else list(map(len, self._chains(λ)))

    def nullity(self, k: int = 1, λ: int = 0) -> int:
        """dim null (T − λI)ᵏ."""
        return sum([min(k, size) for size in self.blocks(λ)])

    @property
    def diagonalizable(self) -> bool:
        return all(self.blocks(λ)[0] == 1 for λ in self.spectrum)

    @property
    def degree(self) -> int:
        """That of the minimal polynomial."""
        return sum([self.blocks(λ)[0] for λ in self.spectrum])

    def shallow(self, rng: Rng) -> bool:
        """Whether the first and the last standard basis vectors have a lower minimal polynomial.

        Such operators are rare, so now and then another passes.
        """
        if rng.chance(1, 6):
            return True
        A = self.T.matrix
        ends = Vector.unit(A.order, A.order - 1), Vector.unit(A.order, 0)
        return all(minimal_polynomial(A, e).degree < self.degree for e in ends)

    @cached_property
    def form(self) -> PrimaryForm:
        return sum([jordan(λ, self.blocks(λ)) for λ in self.spectrum], PrimaryForm())

    @cached_property
    def vectors(self) -> tuple[Vector, ...]:
        """Integer vectors, a basis in which T has its `form`."""
        P, d = self._realized[1].numerators, self.U.denominator
        vectors: list[Vector] = []
        for chain in [chain for λ in self.spectrum for chain in self._chains(λ)]:
            # The chain is one of d(U − λI).
            rows = [[d**k * sum(map(mul, row, v)) for row in P] for k, v in enumerate(chain)]
            vectors += map(Vector.over, _primitive(rows))
        return tuple(vectors)

    @cached_property
    def basis(self) -> Basis:
        P = Matrix.from_columns(self.vectors)
        return Basis(P, P.inverse())

    def null_basis(self, k: int = 1, λ: int = 0) -> tuple[Vector, ...]:
        """A basis of null (T − λI)ᵏ."""
        return tuple([self.vectors[j].primitive() for j in self.form.null_positions(λ, k)])

    def _chains(self, λ: int) -> list[Chain]:
        if λ not in self._known:
            self._known[λ] = _jordan_chains(self.U, λ)
        return self._known[λ]


def diagonal(U: Matrix) -> list[int]:
    return [row[k] // U.denominator for k, row in enumerate(U.numerators)]


def triangular_order(A: Matrix) -> list[int] | None:
    """An order of the basis in which A is upper triangular, if there is one."""
    rows, order, rest = A.numerators, [], list(range(A.height))
    while rest:
        free = [j for j in rest if not any(rows[j][k] for k in rest if k != j)]
        if not free:
            return None
        order += free
        rest = [j for j in rest if j not in free]
    return order[::-1]


def _jordan_chains(U: Matrix, λ: int) -> list[Chain]:
    """Chains whose feet end in different slots, and so are independent. The longest come first."""
    N = U.minus(λ).numerators
    gaps = [row[k] for k, row in enumerate(N)]
    chains: dict[int, Chain] = {}
    for k in reversed(range(len(N))):
        if gaps[k] or sum(map(len, chains.values())) == gaps.count(0):
            continue
        # By Cayley–Hamilton, the factors for the other eigenvalues take eₖ into G(λ, U).
        v, rows = [0] * k + [1], N[: k + 1]
        for gap in filter(None, gaps[:k]):
            v = [sum(map(mul, row, v)) - gap * a for row, a in zip(rows, v)]
        chain = [v + [0] * (len(N) - k - 1)]
        while any(image := [sum(map(mul, row, chain[0])) for row in N]):
            chain.insert(0, image)
        while chain:
            end = max([j for j, a in enumerate(chain[0]) if a])
            longer = chains.setdefault(end, chain)
            if longer is chain:
                break
            if len(longer) < len(chain):
                chains[end], longer, chain = chain, chain, longer
            a, b = longer[0][end], chain[0][end]
            chain = [[a * x - b * y for x, y in zip(u, w)] for u, w in zip(chain, longer)]
            chain = _primitive(list(filter(any, chain)))
    return sorted(chains.values(), key=len, reverse=True)


def _primitive(chain: Chain) -> Chain:
    g = gcd(*[a for v in chain for a in v])
    return [[a // g for a in v] for v in chain]
