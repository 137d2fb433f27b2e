"""Play guesses, shortcuts and wrong methods through the grader, and fail above a ceiling."""

import gc
from argparse import ArgumentParser, Namespace
from itertools import product, repeat
from pathlib import Path

from ..planting.draws import LEVELS
from ..tasks.blind_rates import Rates, read_rates, write_rates
from ..tasks.selection import parse_levels, select
from .options import add_selection, positive, selection_options


def configure(parser: ArgumentParser) -> None:
    add_selection(parser, "suite", "topics", "sections", "exclude", "levels", "seed")
    parser.set_defaults(suite="book")
    parser.add_argument(
        "--count", type=positive, default=800, help="most tasks for a topic and level; default: 800"
    )
    parser.add_argument("--workers", type=positive, help="processes; default: one for each core")
    parser.add_argument(
        "--details", action="store_true", help="also show the best shortcut and each wrong method"
    )
    parser.add_argument("--save", type=Path, metavar="FILE", help="add the rates to a JSON file")


def run(arguments: Namespace) -> int:
    from concurrent.futures import ProcessPoolExecutor

    from ..audit import report
    from ..audit.trial import run_trial

    if arguments.count < 2:
        raise ValueError("count must be at least 2, so that a strategy has tasks to learn from")
    options = selection_options(arguments)
    del options["count"]  # here it is for each topic and level
    quotas = select(**options).quotas
    topics, levels = [quota.topic for quota in quotas], parse_levels(arguments.levels) or LEVELS
    cells = (*zip(*product(topics, levels)), repeat(arguments.seed), repeat(arguments.count))
    # Read first, so that a bad path costs no run.
    saved = read_rates(arguments.save) if arguments.save else {}
    rates: Rates = {}
    failures: list[str] = []
    print(report.heading(levels))
    # A trial keeps nearly all that it makes, so looking for garbage often is a waste.
    with ProcessPoolExecutor(arguments.workers, None, gc.set_threshold, (100_000,)) as pool:
        results = (map if arguments.workers == 1 else pool.map)(run_trial, *cells)
        try:
            for topic in topics:
                trials = [next(results) for _ in levels]
                lines = report.details(trials) if arguments.details else ()
                print(report.topic_row(trials), *lines, sep="\n", flush=True)
                rates[topic] = {str(t.level): round(t.blind_rate, 4) for t in trials}
                failures += report.failures(trials)
        finally:
            pool.shutdown(cancel_futures=True)
    print()
    for suite, rate in report.suite_rates(rates).items():
        print(f"Blind rate of the {suite} suite: {rate:.2%}")
    print(*failures, f"{len(failures)} failed" if failures else "The audit passes.", sep="\n")
    if arguments.save:
        merged = {topic: saved.get(topic, {}) | row for topic, row in rates.items()}
        write_rates(arguments.save, saved | merged)
    return 1 if failures else 0
