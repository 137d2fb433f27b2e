"""The linear inequalities between the eigenvalues of related self-adjoint operators.

They are necessary and sufficient: sorted lists that meet them are attained by real symmetric
matrices. The logarithms of singular values obey the same ones, with products in place of sums.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from .programs import Row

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


class Tower:
    """Operators that are each made from the last, by a summand of this rank and then by moves.

    Its variables are the margins by which the inequalities hold. A move's first inequalities say
    how far it takes each value, so their margins give all the values, and so all other margins.
    """

    def __init__(self, n: int, rank: int, moves: tuple[Move, ...]) -> None:
        moves = (("add", 1),) * rank + moves
        self.sizes = list(accumulate([-r * (kind == "compress") for kind, r in moves], initial=n))
        self.laws = [[*interlacing(k, move, self.sizes[k])] for k, move in enumerate(moves)]
        """The inequalities of each move, and last those of `orthogonality`."""
        self.laws.append([*orthogonality(rank, n)])
        forms = [form for law in self.laws for form in law]
        *starts, _, self.width = accumulate(map(len, self.laws), initial=0)
        self.steps = [(k, 1 if kind == "add" else -1) for k, (kind, _) in zip(starts, moves)]
        self.ties: list[tuple[Row, Form]] = []
        for k, form in enumerate(forms):
            if any(row := tuple([a + (j == k) for j, a in enumerate(self.change(form))])):
                self.ties.append((row, form))

    def change(self, form: Form) -> Row:
        """What the form gains over its `unmoved` value, as a combination of the margins."""
        row = [0] * self.width
        for (k, j), c in form.items():
            for start, sign in self.steps[:k]:
                row[start + j - 1] += sign * c
        return row

    def equations(
        self, spectrum: Sequence[int], facts: Sequence[tuple[Form, int]]
    ) -> tuple[list[Row], list[int]]:
        """Those of the facts, and then those that tie the margins, in the order of the `laws`."""
        A = [self.change(form) for form, _ in facts] + [row for row, _ in self.ties]
        values = [*facts, *[(form, 0) for _, form in self.ties]]
        return A, [value - unmoved(form, spectrum) for form, value in values]


tower = cache(Tower)


def unmoved(form: Form, spectrum: Sequence[int]) -> int:
    """Its value if no move changes any eigenvalue."""
    return sum([c * spectrum[j - 1] for (_, j), c in form.items()])
