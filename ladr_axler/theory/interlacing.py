"""The linear inequalities between the eigenvalues of related self-adjoint operators.

They are necessary and sufficient: sorted lists that meet them are attained by real symmetric
matrices. The logarithms of singular values obey the same ones, with products in place of sums.
"""

from collections.abc import Iterator

Move = tuple[str, int]
"""("add", r) or ("subtract", r) a positive operator of rank at most r, or ("compress", r)."""
Form = dict[tuple[int, int], int]
"""A combination of eigenvalues, in which (k, j) is the jth largest of the kth operator."""


def interlacing(k: int, move: Move, n: int) -> Iterator[Form]:
    """What is at most 0, when this move makes operator k + 1 from operator k, in dimension n."""
    kind, r = move
    upper, lower = (k + 1, k) if kind == "add" else (k, k + 1)
    size = n - r if kind == "compress" else n
    yield from ({(lower, j): 1, (upper, j): -1} for j in range(1, size + 1))
    yield from ({(upper, j + r): 1, (lower, j): -1} for j in range(1, n - r + 1))
    if r > 1:
        yield from ({(k + 1, j + 1): 1, (k + 1, j): -1} for j in range(1, size))


def orthogonality(rank: int, n: int) -> Iterator[Form]:
    """What is at most 0 besides, when the first moves add up to an operator with known eigenvalues.

    Each of those moves has rank 1 and accounts for one eigenvalue, from the largest down. This is
    the rule of Littlewood and Richardson, with real numbers for counts: a move raises the top j
    eigenvalues by no more than the one before it raised the top j − 1. The lists between the first
    and the last belong to the rule, and need not be those of partial sums.
    """
    for k in range(1, rank):
        for j in range(1, n + 1):
            above = {(k + d, i): c for i in range(1, j) for d, c in [(1, 1), (0, -2), (-1, 1)]}
            yield above | {(k + 1, j): 1, (k, j): -1}
