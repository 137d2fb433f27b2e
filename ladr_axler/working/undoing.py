"""The blocks of a nilpotent operator, from those that some constructions make of it."""

from collections.abc import Iterator
from functools import reduce

from ..givens import constructions as made
from ..givens.chains import Steps, by_theorem
from ..theory.jordan_types import Blocks, collected, dimension, triples
from .block_rules import rule
from .blocks import each, introduce, made_of, named, shown, through
from .steps import Work
from .terms import Value, total

KINDS, SIZE, COPIES = 4, 12, 3
"""The search covers so many sizes of block, each so large and so often. No problem needs more."""


def undone(w: Work, dim: int, steps: Steps, result: Blocks) -> Blocks:
    introduce(w)
    match steps:
        case (made.Part() as step,):
            N = _lengthened(w, dim, step, result)
        case (made.PolynomialOf(q),):
            N = _merged(w, q.degree, result)
        case _:
            return _block_by_block(w, dim, steps, result)
    w.equate(named("T", N), shown(N))
    return N


def _lengthened(w: Work, dim: int, step: made.Part, result: Blocks) -> Blocks:
    w.say(f"{rule(step, result, result)} To undo this, add ${step.power}$ to each stated size:")
    each(w, [Value(m) + step.power for _, m in result])
    N = {(0, m + step.power): count for (_, m), count in result.items()}
    w.say("The dimension that these blocks leave over is")
    left = w.compute(Value(dim) - total(Value(count) * m for _, m, count in triples(N)))
    w.say("Blocks of size $1$ leave no trace, so they can fill it:" if left else "So")
    return collected([*triples(N), (0, 1, left)])


def _merged(w: Work, k: int, result: Blocks) -> Blocks:
    w.say(
        f"The power ${k}$ moves ${k}$ places along a chain, so it splits a block into ${k}$, as "
        f"equal in size as can be. To undo this, add up the stated sizes in groups of ${k}$, from "
        "the largest down:"
    )
    sizes = sorted((m for _, m, count in triples(result) for _ in range(count)), reverse=True)
    sizes += [0] * (-len(sizes) % k)
    groups = [total(sizes[j : j + k]) for j in range(0, len(sizes), k)]
    each(w, groups)
    w.say("The sizes in a group differ by at most $1$, so its sum splits back into them:")
    return collected((0, x.value, 1) for x in groups)


def _block_by_block(w: Work, dim: int, steps: Steps, result: Blocks) -> Blocks:
    def image(N: Blocks) -> Blocks:
        return reduce(by_theorem, steps, N)

    def completions(N: Blocks, below: int) -> Iterator[Blocks]:
        room = dim - dimension(N)
        if not room and image(N) == result:
            yield N
        for m in range(min(below - 1, room), 0, -1):
            if room > COPIES * m * (KINDS - len(N)):
                return
            fitting = []
            for count in range(1, min(COPIES, room // m) + 1):
                if any(i > result.get(x, 0) for x, i in image(N | {(0, m): count}).items()):
                    break
                fitting.append(count)
            for count in reversed(fitting):
                yield from completions(N | {(0, m): count}, m)

    N = next(completions({}, SIZE + 1))
    w.say(
        "What the constructions make of some of the blocks of $T$ is part of what they make of "
        "all. So choose the blocks from the largest down, each as large and as often as the "
        "stated form allows, and go back when it cannot be completed. With $H$ for the whole "
        "construction, whose rules are in the check below, the choices that last give"
    )
    for k in range(1, len(N) + 1):
        part = dict([*N.items()][:k])
        w.equate(made_of("H(#1)", image, part), shown(image(part)))
    w.say("The last is the stated form. Its blocks have the right total size:")
    w.compute(total(Value(count) * m for _, m, count in triples(N)))
    w.say("To check it, start from")
    w.equate(named("T", N), shown(N))
    through(w, N, steps)
    w.say("These are the stated blocks.")
    return N
