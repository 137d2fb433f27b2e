"""The figures of docs/proofs.md: `python -m benchmarks.proofs [SPLIT [TOPIC [LEVEL ...]]]`."""

import sys
from collections import Counter
from statistics import median
from time import thread_time

from ladr_axler.audit import statements
from ladr_axler.audit.sample import Sample
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.tasks.minting import Address, mint
from ladr_axler.theory.proofs import Proof

COUNTS = {1: 100, 2: 100, 3: 60, 4: 30, 5: 30, 6: 20, 7: 12, 8: 10, 9: 8, 10: 8}


def cell(topic, split, level):
    """The samples, and the CPU milliseconds that each took to mint."""
    samples, times = [], []
    for place in range(COUNTS[level] if split == "train" else COUNTS[level] // 2):
        start = thread_time()
        task = mint(Address(1, split, topic, level, place))
        times.append(1000 * (thread_time() - start))
        samples.append(Sample.of(task))
    return samples, times


def supply(samples):
    """Pairs over equal pairs. It understates a supply whose tasks are not equally likely."""
    repeats = sum(k * (k - 1) for k in Counter(s.task.id for s in samples).values())
    pairs = len(samples) * (len(samples) - 1)
    return f"{pairs // repeats}" if repeats else f"> {pairs // 6}"


def best_stock(samples):
    paid = Counter(name for s in samples for name, x in statements.stock_arguments(s) if s.pays(x))
    return max(paid.values(), default=0) / len(samples)


def main(split="train", prefix="proof_", *levels):
    evenly = []
    for topic in (name for name in all_topics() if name.startswith(prefix)):
        pooled = []
        for level in map(int, levels or COUNTS):
            samples, times = cell(topic, split, level)
            proofs = [s.value.rows for s in samples if isinstance(s.value, Proof)]
            depths = [sum(len(line.terms) for line in rows) for rows in proofs] or [0]
            print(
                f"{topic:15} {level:2}  n {len(samples):3}  true {len(proofs) / len(samples):.0%}"
                f"  terms {min(depths)}/{median(depths):.0f}/{max(depths)}"
                f"  ms {median(times):.0f}/{max(times):.0f}  supply {supply(samples)}"
                f"  stock {best_stock(samples):.1%}",
                flush=True,
            )
            pooled += samples
            evenly += times[:8]
        told = {
            name: sum(answer is not None for _, answer in play) / len(play)
            for name, play in [*statements.always_true(pooled), *statements.by_look(pooled)]
        }
        best = max(told, key=told.get)
        print(f"  of {len(pooled)}: true {next(iter(told.values())):.0%}; {best} {told[best]:.0%}")
    print(f"median over all cells: {median(evenly):.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
