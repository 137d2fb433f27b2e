"""The figures of docs/proofs.md: `python -m benchmarks.proofs [--split eval] [--count N] ...`."""

import tracemalloc
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice, product
from statistics import fmean, median
from time import process_time

from ladr_axler import Task, check_proof, explain, solution
from ladr_axler.answers.proofs import PROOF
from ladr_axler.tasks.catalogue import all_topics, topic_named
from ladr_axler.tasks.codec import encode
from ladr_axler.tasks.minting import Address, mint
from ladr_axler.theory.proofs import Proof

from .timing import duration, print_table, seconds

TOPICS = [name for name in all_topics() if name.startswith("proof_")]
LEVELS, SHOWN = range(1, 11), (1, 2, 4, 6, 8, 10)

Case = tuple[list[str], str, str]
"""The hypotheses, the claim and the contents of the box."""


def cited(task: Task) -> int | None:
    """How many terms its planted proof cites, if it has one."""
    argument = PROOF.read(task.answer)
    return sum(len(row.terms) for row in argument.rows) if isinstance(argument, Proof) else None


def print_tasks(seed: int, split: str, count: int) -> None:
    cells, minting, solving = {}, [], {level: [] for level in SHOWN}
    for topic, level in product(TOPICS, LEVELS):
        tasks, times = [], []
        for place in range(count):
            start = process_time()
            tasks.append(mint(Address(seed, split, topic, level, place)))
            times.append(process_time() - start)
        depth = median([*filter(None, map(cited, tasks))] or [0])
        cells[topic, level] = f"{depth:.0f}, {1000 * median(times):.0f} ms"
        minting += times
        if level in SHOWN:
            solving[level] += [seconds(solution, task.problem) for task in tasks[: 1 + count // 4]]
    rows = [[f"`{topic}`", *[cells[topic, level] for level in SHOWN]] for topic in TOPICS]
    rows.append(["`solution`", *[duration(median(times)) for times in solving.values()]])
    print_table(["Topic", *[f"Level {level}" for level in SHOWN]], rows)
    for name, times in ("minting", minting), ("solution", [*chain(*solving.values())]):
        print(name, *[f"{f.__name__} {duration(f(times))}" for f in (median, fmean, max)], sep=", ")
    print()


def lines(n: int) -> Case:
    rows = [
        rf"({k + 1})\ (S + {k}I)T = T(S + {k}I) \text{{ by }} E_{{{k}}}" for k in range(1, n + 1)
    ]
    return ["ST = TS"], "ST = TS", r" \\ ".join(rows)


def terms(n: int) -> Case:
    p = " + ".join(map("".join, islice(product("ST", repeat=13), n)))
    return ["ST = TS"], "ST = TS", rf"(2) ({p})ST = ({p})TS by ({p}) E_1 \\ (3) ST = TS by E_1"


def letters(n: int) -> Case:
    w = "ST" * (n // 2 - 1)
    return ["ST = TS"], "ST = TS", rf"(2) {w}ST = {w}TS by {w} E_1 \\ (3) ST = TS by E_1"


def letters_by_inverse(n: int) -> Case:
    """Only the last cut will do."""
    w = f"S^{{{min(n, 1000) - 1}}}"
    return [f"T{w} = I"], f"{w}T = I", f"(2) {'S' * (n - 1)}T = I by inverse E_1"


def letters_by_trace(n: int) -> Case:
    w = f"S^{{{n // 2 - 1}}}"
    return [f"T^*T{w} = 0"], f"T{w} = 0", f"(2) T{w} = 0 by trace ({w})^* E_1"


GROWTH: dict[str, tuple[Callable[[int], Case], int, int]] = {
    "lines": (lines, 30, 2_500),
    "terms in a factor": (terms, 20, 2_400),
    "letters in a word": (letters, 100, 10_000),
    "letters, by inverse": (letters_by_inverse, 100, 1_100),
    "letters in D\\*D, by trace": (letters_by_trace, 100, 1_100),
}
"""With a usual size, and one that is past a limit."""


def cost(work: Callable[[], object]) -> str:
    """The least time of five, and the peak of memory."""
    time = min(seconds(work) for _ in range(5))
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{duration(time)}, {peak / 1000:,.0f} kB"


def afresh(judge: Callable[[str], object], box: str) -> Callable[[], object]:
    """Each reply is spaced differently, so that no reading is remembered."""
    replies = iter([rf"\boxed{{\hspace{{{k}pt}} {box}}}" for k in range(6)])
    return lambda: judge(next(replies))


def checking(case: Case, reason: str) -> Callable[[], object]:
    hypotheses, claim, box = case
    assert check_proof(hypotheses, claim, rf"\boxed{{{box}}}").reason == reason
    return afresh(partial(check_proof, hypotheses, claim), box)


def explaining(n: int) -> Callable[[], object]:
    """Its last line fails."""
    hypotheses, claim, box = lines(n - 1)
    problem = encode(topic_named("proof_words")(tuple(hypotheses), claim))
    return afresh(partial(explain, problem), rf"{box} \\ ({n + 1}) S = T by E_1")


def solving(n: int) -> Callable[[], object]:
    """Its proof cites n terms."""
    claim = f"S^{{{n}}}T = TS^{{{n}}}"
    return partial(solution, encode(topic_named("proof_words")(("ST = TS",), claim)))


def growth() -> Iterator[list[str]]:
    for name, (case, n, past) in GROWTH.items():
        costs = [cost(checking(case(size), "correct")) for size in (n, 10 * n)]
        refused = f"{past:,}: {cost(checking(case(past), 'too_large'))}"
        yield [f"`check_proof`, {n} {name}", *costs, refused]
    yield ["`explain`, 30 lines", cost(explaining(30)), cost(explaining(300)), ""]
    yield ["`solution`, 20 cited terms", cost(solving(20)), cost(solving(200)), ""]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--split", default="train", choices=["train", "eval"])
    parser.add_argument("--count", type=int, default=30, help="tasks a topic and level, or 0")
    arguments = parser.parse_args()
    print_table(["Work", "Usual size", "Ten times it", "Refused"], growth())
    if arguments.count:
        print_tasks(arguments.seed, arguments.split, arguments.count)


if __name__ == "__main__":
    main()
