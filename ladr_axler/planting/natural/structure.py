"""The Jordan structure of an operator, from a basis in which it is upper triangular."""

from collections.abc import Sequence
from functools import cached_property
from math import gcd, prod
from operator import mul
from typing import NamedTuple

from ...exact import Matrix, Vector, independent
from ...exact.kernels import product
from ...givens.maps import LinearMap
from ..draws import Rng
from ..lattices import Basis
from ..normal_forms import PrimaryForm, jordan

Chain = list[list[int]]
"""The vectors Nᵏv, …, Nv, v. The first, its foot, is an eigenvector."""


class Request(NamedTuple):
    """What is known of an operator before it is drawn."""

    eigenvalue: int | None
    """Its λ, if that is prescribed."""
    multiplicity: int
    """The least that λ may have."""
    distinct: range
    """How many eigenvalues it may have."""
    mixed: bool


class NaturalOperator:
    """An operator `T` with integer eigenvalues. Only these are drawn at once.

    Each other fact is drawn or worked out when it is first asked for. So a condition should ask
    about the `eigenvalues` first, then blocks, and `T` or vectors last.
    """

    def __init__(self, diagonal: list[int], λ: int, shift: int) -> None:
        """The operator with this diagonal and this eigenvalue, plus a multiple of I."""
        self.shift, self.λ = shift, λ + shift
        self.eigenvalues = [μ + shift for μ in diagonal]
        """Each as often as its multiplicity, in the order of the `flag`."""
        self.spectrum = list(dict.fromkeys([self.λ, *self.eigenvalues]))
        """Each once, from λ on. In `form`, their blocks come in this order."""
        self.distinct = len(self.spectrum)
        self._known: dict[int, list[Chain]] = {}
        self._standard: dict[int, list[list[Vector]]] = {}

    @cached_property
    def T(self) -> LinearMap:
        raise NotImplementedError

    @cached_property
    def flag(self) -> Matrix:
        """Its columns are a basis in which T is upper triangular."""
        raise NotImplementedError

    @cached_property
    def links(self) -> Matrix:
        """Above the diagonal, this is the matrix of T in that basis."""
        raise NotImplementedError

    def multiplicity(self, λ: int) -> int:
        return self.eigenvalues.count(λ)

    def blocks(self, λ: int) -> list[int]:
        """The sizes of its Jordan blocks, from the largest down."""
        m = self.eigenvalues.count(λ)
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
        return not any(independent(A.orbit(e, self.degree)) for e in ends)

    @cached_property
    def form(self) -> PrimaryForm:
        return PrimaryForm(
            tuple([b for λ in self.spectrum for b in jordan(λ, self.blocks(λ)).blocks])
        )

    @cached_property
    def vectors(self) -> tuple[Vector, ...]:
        """Integer vectors, a basis in which T has its `form`."""
        return tuple([v for λ in self.spectrum for chain in self.chains(λ) for v in chain])

    @cached_property
    def basis(self) -> Basis:
        P = Matrix.from_columns(self.vectors)
        return Basis(P, P.inverse())

    def null_basis(self, k: int = 1, λ: int = 0) -> tuple[Vector, ...]:
        """A basis of null (T − λI)ᵏ."""
        return tuple([v.primitive() for chain in self.chains(λ) for v in chain[:k]])

    def chains(self, λ: int) -> list[list[Vector]]:
        """The part of the `vectors` that belongs to λ, block by block."""
        if λ not in self._standard:
            self._standard[λ] = list(map(self._placed, self._chains(λ)))
        return self._standard[λ]

    def _chains(self, λ: int) -> list[Chain]:
        """Those of d(T − λI) in the `flag`, where d is the denominator of the `links`."""
        if λ not in self._known:
            U, d = self.links.numerators, self.links.denominator
            self._known[λ] = _jordan_chains(U, [(μ - λ) * d for μ in self.eigenvalues])
        return self._known[λ]

    def _placed(self, chain: Chain) -> list[Vector]:
        """As a chain of T − λI, in the standard basis."""
        rows, d = product(chain, self._columns), self.links.denominator
        if d > 1:
            rows = [[d**k * a for a in v] for k, v in enumerate(rows)]
        return list(map(Vector.over, _primitive(rows)))

    @cached_property
    def _columns(self) -> Sequence[Sequence[int]]:
        return self.flag.transpose().numerators


def draw_eigenvalue(rng: Rng, diagonal: list[int], request: Request) -> int | None:
    """One to be λ, in proportion to multiplicity, if the diagonal suits the request."""
    n, distinct = len(diagonal), len(set(diagonal))
    if distinct not in request.distinct or max(diagonal) - min(diagonal) > 4 * n + 4:
        return None
    if request.multiplicity > 1:
        diagonal = [λ for λ in diagonal if diagonal.count(λ) >= request.multiplicity]
    return rng.choice(diagonal) if diagonal else None


def is_mixed(A: Matrix) -> bool:
    """Whether it is upper triangular in no order of the basis."""
    rows, rest = A.numerators, list(range(A.height))
    while len(bound := [j for j in rest if any(rows[j][k] for k in rest if k != j)]) < len(rest):
        rest = bound
    return bool(rest)


def _chain_from(links: Sequence[Sequence[int]], gaps: list[int], k: int) -> Chain:
    """One whose top ends in slot k, for the triangular matrix with the gaps on its diagonal.

    The slots are filled from k down, by back substitution. The scale makes each division exact.
    """
    chain = [[0] * len(gaps)]
    chain[0][k] = prod(filter(None, gaps[:k])) ** gaps[: k + 1].count(0)
    for i in reversed(range(k)):
        row, gap, entry = links[i], gaps[i], 0
        if gap:
            for v in chain:
                v[i] = entry = (entry - sum(map(mul, row, v))) // gap
        else:
            images = [sum(map(mul, row, v)) for v in chain]
            if images[0]:
                chain.insert(0, [0] * len(gaps))
            for v, entry in zip(chain[-2::-1], images[::-1]):
                v[i] = entry
    return chain


def _jordan_chains(links: Sequence[Sequence[int]], gaps: list[int]) -> list[Chain]:
    """Chains whose feet end in different slots, and so are independent. The longest come first."""
    chains: dict[int, Chain] = {}
    slots = [k for k, gap in enumerate(gaps) if not gap]
    if len(slots) == 1:
        return [_chain_from(links, gaps, *slots)]
    for k in reversed(slots):
        if sum(map(len, chains.values())) == len(slots):
            break
        chain = _chain_from(links, gaps, k)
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
    g = gcd(*[gcd(*v) for v in chain])
    return chain if g == 1 else [[a // g for a in v] for v in chain]
