"""Check that each level of these topics, or of all, has as many tasks as the docs promise."""

import sys
from concurrent.futures import ProcessPoolExecutor

from ladr_axler import catalogue, generate
from ladr_axler.planting.draws import LEVELS


def supply(topic: str) -> str:
    """`generate` raises if it runs out."""
    sets = [
        generate(
            topics=topic, levels=level, split=split, count=count // 10 if level == 1 else count
        )
        for level in LEVELS
        for split, count in [("train", 2000), ("eval", 200)]
    ]
    return f"{topic}: {len({task.id for tasks in sets for task in tasks}):,} different tasks"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for line in pool.map(supply, sys.argv[1:] or [topic.name for topic in catalogue()]):
            print(line, flush=True)
