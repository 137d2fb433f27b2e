"""What each construction does to the blocks of a Jordan form, over ℂ.

>>> tensor({(1, 3): 1}, {(1, 2): 1}, 1, 0, 0)
{(1, 4): 1, (1, 2): 1}
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, product
from math import comb

from ..exact import Polynomial

Block = tuple[int, int]
"""An eigenvalue and a size."""
Blocks = dict[Block, int]
"""How many there are of each block."""


def collected(blocks: Iterable[tuple[int, int, int]]) -> Blocks:
    """From triples of an eigenvalue, a size and a count. Empty blocks are dropped."""
    total: Blocks = {}
    for λ, m, count in blocks:
        if m > 0 and count:
            total[λ, m] = total.get((λ, m), 0) + count
    return total


def triples(T: Blocks) -> list[tuple[int, int, int]]:
    return [(λ, m, count) for (λ, m), count in T.items()]


def dimension(T: Blocks) -> int:
    return sum(m * count for (_, m), count in T.items())


def largest(T: Blocks) -> dict[int, int]:
    """The exponent of each eigenvalue in the minimal polynomial."""
    return dict(sorted(T))


def nullity(T: Blocks, λ: int, k: int) -> int:
    """The dimension of null (T − λI)ᵏ."""
    return sum(min(m, k) * count for (μ, m), count in T.items() if μ == λ)


def rank(N: Blocks, k: int) -> int:
    """That of the kth power of a nilpotent operator."""
    return dimension(N) - nullity(N, 0, k)


def commutant(T: Blocks) -> int:
    """The dimension of the space of operators that commute with T."""
    total, earlier = 0, dict.fromkeys(largest(T), 0)
    # Two blocks of one eigenvalue contribute the smaller of their sizes.
    for (λ, m), count in sorted(T.items(), reverse=True):
        total += m * count * (count + 2 * earlier[λ])
        earlier[λ] += count
    return total


def polynomial_of(p: Polynomial, T: Blocks) -> Blocks:
    """Where p − p(λ) vanishes to order k, a block falls into k, as even in size as can be."""
    local = {λ: _value_and_order(p, λ) for λ in largest(T)}
    return collected(
        (local[λ][0], (m + j) // local[λ][1], count)
        for (λ, m), count in T.items()
        for j in range(local[λ][1])
    )


@lru_cache(maxsize=256)
def _value_and_order(p: Polynomial, λ: int) -> tuple[int, int]:
    return int(p(λ)), next(k for k in range(1, p.degree + 1) if p.derivative(k)(λ))


def on_null_space(T: Blocks, λ: int, k: int) -> Blocks:
    """T on null (T − λI)ᵏ, and on the quotient by the range."""
    return collected((μ, min(m, k), count) for (μ, m), count in T.items() if μ == λ)


def on_range(T: Blocks, λ: int, k: int) -> Blocks:
    """T on range (T − λI)ᵏ, and on the quotient by the null space."""
    return collected((μ, m - k * (μ == λ), count) for (μ, m), count in T.items())


def tensor(S: Blocks, T: Blocks, a: int, b: int, c: int) -> Blocks:
    """a S⊗T + b S⊗I + c I⊗T, where a, or else both of b and c, are not 0."""
    return collected(
        (λ, m, i * j * count)
        for (s, i), (t, j) in product(S.items(), T.items())
        for λ, m, count in _two_blocks(s, t, a, b, c)
    )


def _two_blocks(s: Block, t: Block, a: int, b: int, c: int) -> list[tuple[int, int, int]]:
    (λ, m), (μ, n) = s, t
    value, least = a * λ * μ + b * λ + c * μ, min(m, n)
    # The two partial derivatives say which of the nilpotent parts act to first order.
    match bool(a * μ + b), bool(a * λ + c):
        case True, True:
            return [(value, m + n - 1 - 2 * k, 1) for k in range(least)]
        case True, False:
            return [(value, m, n)]
        case False, True:
            return [(value, n, m)]
    return [(value, least, abs(m - n) + 1), *[(value, k, 2) for k in range(1, least)]]


def square(T: Blocks, a: int, b: int, symmetric: bool) -> Blocks:
    """a T⊗T + b T⊗I + b I⊗T, on the symmetric or on the alternating tensors."""

    def parts() -> Iterator[tuple[int, int, int]]:
        for (s, i), (t, j) in combinations(T.items(), 2):
            yield from ((λ, m, i * j * count) for λ, m, count in _two_blocks(s, t, a, b, b))
        for s, i in T.items():
            if pairs := i * (i - 1) // 2:
                yield from ((λ, m, pairs * count) for λ, m, count in _two_blocks(s, s, a, b, b))
            λ, m = s
            if a * λ + b:
                sizes = range(2 * m - (1 if symmetric else 3), 0, -4)
            else:
                sizes = range(1, m + symmetric)
            yield from ((a * λ * λ + 2 * b * λ, size, i) for size in sizes)

    return collected(parts())


def coupled(T: Blocks, p: Polynomial) -> Blocks:
    """(u, v) ↦ (Tu + p(T)v, Tv). Where p(λ) is 0, the corner is a commutator and can be cleared."""
    moves = {λ: bool(p(λ)) for λ in largest(T)}
    return collected(
        (λ, m + sign * moves[λ], count) for (λ, m), count in T.items() for sign in (1, -1)
    )


def on_commutant(S: Blocks, T: Blocks) -> Blocks:
    """X ↦ SX, on the maps with SX = XT."""
    return collected(
        (λ, min(m, n), i * j) for (λ, m, i), (μ, n, j) in product(triples(S), triples(T)) if λ == μ
    )


def twisted(M: Blocks, N: Blocks) -> Blocks:
    """u⊗v ↦ v⊗Nu, for a nilpotent N: the chains from each eₖ⊗f, with eₖ in M and f a top in N."""
    return collected(
        (0, min(2 * k - 1, 2 * n), i * j)
        for (_, m, i), (_, n, j) in product(triples(M), triples(N))
        for k in range(1, m + 1)
    )


def with_ranks(rank: Callable[[int], int]) -> Blocks:
    """The nilpotent operator whose kth power has this rank."""
    r = [rank(0)]
    while r[-1]:
        r.append(rank(len(r)))
    return collected(
        (0, m, a - 2 * b + c) for m, (a, b, c) in enumerate(zip(r, r[1:], [*r[2:], 0]), 1)
    )


def on_intertwiners(s: Block, t: Block, k: int, l: int, c: int) -> int:
    """The exponent in the minimal polynomial of X ↦ SX + cXT, on the X with SᵏX = XTˡ.

    It is the least power of x + cy, less its value, that vanishes on the curve xᵏ = yˡ where that
    is cut off at the sizes of the two blocks.
    """
    (λ, m), (μ, n) = s, t
    if λ**k != μ**l:
        return 0
    if λ:
        # The curve is smooth here. A line meets it once, touches it, or is part of it.
        return min(m, n) if l * λ + c * k * μ else 1 if k == l else (min(m, n) + 1) // 2
    for power in range(m + n):
        terms: Counter[tuple[int, int]] = Counter()
        for i in range(power + 1):
            j = power - i
            if i + j // l * k < m and j + i // k * l < n:
                terms[i % k, j + i // k * l] += comb(power, j) * c**j
        if not any(terms.values()):
            break
    return power


def commutant_of_powers(N: Blocks, powers: tuple[int, ...]) -> int:
    """The dimension of the space of operators that commute with these powers of a nilpotent N."""
    pairs = product(triples(N), repeat=2)
    return sum(i * j * free_entries(m, n, powers) for (_, m, i), (_, n, j) in pairs)


@cache
def free_entries(m: int, n: int, powers: tuple[int, ...]) -> int:
    """Each equation ties an entry to one further along its diagonal, or to 0 beyond the edge."""
    entries = list(product(range(m), range(n)))
    seen: set[tuple[int, int]] = set()
    free = 0
    for start in entries:
        if start not in seen:
            seen.add(start)
            tied, vanishes = [start], False
            for j, k in tied:
                for p in powers:
                    vanishes |= (j >= p > k) or (j + p >= m and k + p < n)
                    for entry in (j + p, k + p), (j - p, k - p):
                        if 0 <= entry[0] < m and 0 <= entry[1] < n and entry not in seen:
                            seen.add(entry)
                            tied.append(entry)
            free += not vanishes
    return free
