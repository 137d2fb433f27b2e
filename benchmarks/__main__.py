"""Print the tables of docs/speed.md. Run `python -m benchmarks` from the root of a clone."""

import random
from argparse import ArgumentParser
from importlib import import_module

from .timing import print_table


def print_ratios(modules: list[str], seed: int) -> None:
    rows = (row for name in modules for row in import_module(f"benchmarks.{name}").rows(seed))
    print_table(["Work", "Peer", "Here", "There", "Ratio"], (row.cells() for row in rows))


# Modules load on demand, so that a table that has no peer needs none installed.
TABLES = {
    "ratios": lambda seed: print_ratios(["checking", "minting"], seed),
    "errors": lambda seed: import_module("benchmarks.checking").print_errors(),
    "topics": lambda seed: import_module("benchmarks.topics").print_slowest(seed),
    "replies": lambda seed: import_module("benchmarks.long_replies").print_slowest(seed),
    "witnesses": lambda seed: import_module("benchmarks.witnesses").print_slowest(seed),
    "commands": lambda seed: import_module("benchmarks.interfaces").print_commands(seed),
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="default: fresh")
    arguments = parser.parse_args()
    print(f"Seed {arguments.seed}\n")
    for table in arguments.only:
        TABLES[table](arguments.seed)
