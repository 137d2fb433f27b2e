"""List the topics."""

from argparse import ArgumentParser, Namespace

from ..tasks.catalogue import catalogue
from ..tasks.selection import select
from ..tasks.suites import SUITES, suite_quotas
from .options import add_selection, selection_options


def configure(parser: ArgumentParser) -> None:
    add_selection(parser, "suite", "sections", "exclude")
    parser.set_defaults(suite="book")


def run(arguments: Namespace) -> int:
    suites = {suite: suite_quotas(suite) for suite in SUITES}
    chosen = {quota.topic for quota in select(**selection_options(arguments)).quotas}
    rows = [("section", "topic", "kind", "witness", "suites", "asks for")]
    for t in catalogue():
        if t.name in chosen:
            member = ",".join(suite for suite in ("core", "strict") if t.name in suites[suite])
            rows.append((t.section, t.name, t.kind, "yes" if t.witness else "", member, t.summary))
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    return 0
