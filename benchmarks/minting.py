"""Minting beside reasoning-gym, and the determinant suite beside the plain way to write it."""

import gc
import json
import random
import re
from collections.abc import Iterator
from fractions import Fraction

import reasoning_gym

from ladr_axler import catalogue, generate, grade
from ladr_axler.tasks.catalogue import all_topics

from .timing import Row, seconds

REASONING = {name: T.reasoning and "reasoning" for name, T in all_topics().items()}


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


def plain_tasks(seed: int, count: int) -> list[tuple[str, str, int]]:
    rng, tasks = random.Random(seed), []
    while len(tasks) < count:
        n = 5 + len(tasks) % 5
        A = [[rng.randint(-9, 9) for _ in range(n)] for _ in range(n)]
        if abs(determinant := bareiss(A)) >= 10 ** (n - 1):
            assert determinant == gauss(A)
            prompt = r" \\ ".join(" & ".join(map(str, row)) for row in A)
            tasks.append((prompt, json.dumps(A), determinant))
    return tasks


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


def rows(seed: int) -> Iterator[Row]:
    def mint(suite: str, count: int, split: str = "train", without: str = "") -> float:
        """After a warm-up on another seed, as some topics first build a table."""
        exclude = [
            t.name for t in catalogue() if without and without in (t.kind, REASONING[t.name])
        ]
        options = {"suite": suite, "split": split, "exclude": exclude or None}
        list(generate(seed + 1, **options))
        return seconds(list, generate(seed, count=count, **options)) / count

    def peer(seed: int, count: int) -> float:
        dataset = reasoning_gym.create_dataset("polynomial_multiplication", size=count, seed=seed)
        return seconds(list, dataset) / count

    peer(seed + 10**6, 20)
    # One collection over the peers' modules would outweigh a whole short row.
    gc.collect()
    gc.freeze()
    theirs, name = peer(seed, 600), "reasoning-gym `polynomial_multiplication`"
    yield Row("minting a `core` train task", name, mint("core", 3720), theirs)
    for without, words in ("reasoning", "`reasoning`"), ("proof", "proofs"):
        ours = mint("book", 2300, without=without)
        yield Row(f"minting a `book` train task, {words} aside", name, ours, theirs)

    theirs, name = seconds(plain_tasks, seed, 2000) / 2000, "Bareiss and `Fraction` elimination"
    for split in "train", "eval":
        ours = mint("exact-determinant", 2000, split)
        yield Row(f"minting an `exact-determinant` {split} task", name, ours, theirs)

    def grade_groups(grader, pairs):
        groups = [(problem, group(determinant)) for problem, determinant in pairs]
        return seconds(lambda: [grader(p, reply) for p, g in groups for reply in g]) / len(groups)

    tasks = generate(seed, suite="exact-determinant", count=1000)
    ours = grade_groups(grade, [(task.problem, int(task.answer)) for task in tasks])
    theirs = grade_groups(plain_grade, [task[1:] for task in plain_tasks(seed, 1000)])
    yield Row("`grade`, 8 determinant replies", "JSON, last integer, Bareiss", ours, theirs)
