"""Minting beside reasoning-gym, and the determinant suite beside the plain way to write it."""

import json
import random
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import cycle, islice
from typing import Any

import reasoning_gym

from ladr_axler import Task, catalogue, generate, grade

from .timing import Row, seconds


def bareiss(matrix: list[list[int]]) -> int:
    A, n, sign, previous = [row[:] for row in matrix], len(matrix), 1, 1
    for k in range(n - 1):
        p = next((i for i in range(k, n) if A[i][k]), None)
        if p is None:
            return 0
        if p != k:
            A[k], A[p], sign = A[p], A[k], -sign
        for i in range(k + 1, n):
            for j in range(k + 1, n):
                A[i][j] = (A[i][j] * A[k][k] - A[i][k] * A[k][j]) // previous
        previous = A[k][k]
    return sign * A[-1][-1]


def gauss(matrix: list[list[int]]) -> Fraction:
    """For an invertible matrix."""
    A, n, determinant = [list(map(Fraction, row)) for row in matrix], len(matrix), Fraction(1)
    for k in range(n):
        p = next(i for i in range(k, n) if A[i][k])
        if p != k:
            A[k], A[p], determinant = A[p], A[k], -determinant
        determinant *= A[k][k]
        for i in range(k + 1, n):
            factor = A[i][k] / A[k][k]
            for j in range(k, n):
                A[i][j] -= factor * A[k][j]
    return determinant


def plain_tasks(seed: int) -> Iterator[tuple[str, str, int]]:
    rng = random.Random(seed)
    for n in cycle(range(5, 10)):
        determinant = 0
        while abs(determinant) < 10 ** (n - 1):
            A = [[rng.randint(-9, 9) for _ in range(n)] for _ in range(n)]
            determinant = bareiss(A)
        assert determinant == gauss(A)
        yield r" \\ ".join(" & ".join(map(str, row)) for row in A), json.dumps(A), determinant


def plain_grade(problem: str, reply: str) -> bool:
    last = re.findall(r"-?\d[\d,]*", reply)[-1]
    return int(last.replace(",", "")) == bareiss(json.loads(problem))


def group(determinant: int) -> list[str]:
    """Eight different replies, four of them right."""
    return [
        f"After {k + 5} row operations the matrix is triangular. " * 10
        + rf"So $\det A = \boxed{{{determinant + k % 2 * k}}}$."
        for k in range(8)
    ]


def in_turn(*works: tuple[Iterator[object], int]) -> list[float]:
    """The seconds for one item of each. They alternate, so a change in the machine falls on all."""
    rounds = [[seconds(list, islice(items, n // 10)) / n for items, n in works] for _ in range(10)]
    return list(map(sum, zip(*rounds)))


def minted(seed: int, **options: Any) -> Iterator[Task]:
    """After a warm-up on another seed, as some topics first build a table."""
    list(generate(seed + 1, **options))
    return generate(seed, count=10**6, **options)


def graded(grader: Callable[[str, str], object], pairs: list[tuple[str, int]]) -> Iterator[object]:
    groups = [(problem, group(determinant)) for problem, determinant in pairs]
    return ([grader(problem, reply) for reply in replies] for problem, replies in groups)


def rows(seed: int) -> Iterator[Row]:
    dataset = reasoning_gym.create_dataset("polynomial_multiplication", size=10**6, seed=seed)
    # Its own iterator starts again at each `iter`, and SymPy would remember the repeats.
    peer = map(dataset.__getitem__, range(len(dataset)))
    list(islice(peer, 20))
    name = "reasoning-gym `polynomial_multiplication`"
    proofs = [topic.name for topic in catalogue() if topic.kind == "proof"]
    for work, options in [
        ("a `core` train task", {}),
        ("a `book` train task, proofs aside", {"suite": "book", "exclude": proofs}),
    ]:
        ours = minted(seed, split="train", **options)
        yield Row(f"minting {work}", name, *in_turn((ours, 3000), (peer, 600)))

    name, plain = "Bareiss and `Fraction` elimination", plain_tasks(seed)
    for split in "train", "eval":
        ours = minted(seed, suite="exact-determinant", split=split)
        times = in_turn((ours, 2000), (plain, 2000))
        yield Row(f"minting an `exact-determinant` {split} task", name, *times)

    ours = graded(grade, [(task.problem, int(task.answer)) for task in islice(ours, 1000)])
    theirs = graded(plain_grade, [task[1:] for task in islice(plain, 1000)])
    times = in_turn((ours, 1000), (theirs, 1000))
    yield Row("`grade`, 8 determinant replies", "JSON, last integer, Bareiss", *times)
