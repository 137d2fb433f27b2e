"""The slowest of several long and hostile replies, under a cap on memory."""

import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from ladr_axler import generate, grade

from .timing import duration, print_table, seconds

FILLERS = ["word ", "7", "7,", "{", "(", "\\", "\\boxed{", "\\boxed{1} ", "\\boxed ", "</think>"]
FILLERS += ["\\frac{1}{2}+", "9^", "x", "1=", "[1 ", "\\text{or}", " ", "\\boxed{1} or ", "²"]
FILLERS += ["\\boxed{}", "\\boxed{1}, ", "\\boxed -", "$", "- ", "\\text{"]
FRAMES = ["{0}", "\\boxed{{{0}}}", "{0}\\boxed{{3}}", "\\boxed{{3}}{0}"]


def slowest(seed: int, size: int) -> float:
    """Over a task of each kind. Each filler is also tried at a length that a box admits."""
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    tasks = {task.kind: task for task in generate(seed, suite="book", levels=1, scale=0.1)}
    texts = [filler * (n // len(filler)) for filler in FILLERS for n in (size, 15_000)]
    replies = [frame.format(text).rjust(size) for frame in FRAMES for text in texts]
    chosen = [*tasks.values(), *generate(seed, topics="exact_determinant", count=1)]
    return max(seconds(grade, task.problem, reply) for task in chosen for reply in replies)


def print_slowest(seed: int) -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        times = {size: pool.submit(slowest, seed, size).result() for size in (10**5, 10**6)}
    rows = ([f"{size // 1000:,} kB", duration(t)] for size, t in times.items())
    print_table(["Hostile reply", "Slowest `grade`, within 1 GB"], rows)
