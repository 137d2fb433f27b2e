"""Progress and results in the terminal. No text is read as markup."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table

from .comparison import marks
from .dry_run import Tally
from .run import Rollout
from .summary import BANDS, Summary
from .text import counted, percent, points, points_span, span, visible

FLIPS_SHOWN = 5


def say(text: str = "", style: str = "", *, stderr: bool = False) -> None:
    _console(stderr).print(visible(text), style=style, soft_wrap=True)


@contextmanager
def progress(done: int, total: int) -> Iterator[Callable[[Rollout], None]]:
    """A bar on standard error, and the function that moves it."""
    tally = TextColumn("{task.fields[right]} right, {task.fields[failed]} failed")
    columns = BarColumn(), MofNCompleteColumn(), tally, TimeRemainingColumn()
    counts = {"right": 0, "failed": 0}
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as bar:
        line = bar.add_task("", total=total, completed=done, right=0, failed=0)

        def advance(rollout: Rollout) -> None:
            counts["right"] += rollout.reason == "correct"
            counts["failed"] += rollout.error is not None
            bar.update(line, advance=1, right=counts["right"], failed=counts["failed"])

        yield advance


def show_summary(summary: Summary) -> None:
    overall = summary["overall"]
    k = str(summary["settings"]["rollouts"])
    columns = "tasks", "accuracy", "95%", "blind", f"pass@{k}", "mixed", "cut off", "errors"
    table = _table("", *columns)

    def add_row(name: str, score: Summary, style: str = "") -> None:
        shares = score["blind_rate"], score["pass_at"][k], score["mixed"]
        counts = score["reasons"]["truncated"], score["errors"]
        table.add_row(
            visible(name),
            f"{score['tasks']:,}",
            percent(score["accuracy"]),
            span(score["interval"]),
            *map(percent, shares),
            *(f"{count:,}" if count else "" for count in counts),
            style=style,
        )

    for band, topics in summary["bands"].items():
        if topics:
            table.add_row(f"{band}: {BANDS[band]}", style="bold")
            for topic in sorted(topics, key=lambda t: summary["topics"][t]["accuracy"] or 0):
                add_row(f"  {topic}", summary["topics"][topic])
            table.add_section()
    for view in "chapter", "level":
        for name, score in summary[f"{view}s"].items():
            add_row(f"{view} {name}", score)
        table.add_section()
    add_row("overall", overall, "bold")
    _console().print(table)
    say("Replies: " + (", ".join(f"{n:,} {r}" for r, n in overall["reasons"].items() if n) or "0"))
    say("Tokens: " + ", ".join(f"{n:,} {kind}" for kind, n in overall["tokens"].items()))
    for error, count in summary["common_errors"].items():
        say(f"{counted(count, 'call')} failed: {error}", "red")
    model, accuracy = summary["settings"]["model"], percent(overall["accuracy"], 1)
    measured = f", at {accuracy} (95% interval {span(overall['interval'])})"
    say(f"\nVerdict: {overall['verdict']} for {model}{measured * bool(overall['replies'])}", "bold")
    for note in summary["notes"]:
        say(note, "yellow")


def show_comparison(summary: Summary) -> None:
    table = _table("", "tasks", "A", "B", "B − A", "95%", "")
    for view, prefix in ("topics", ""), ("levels", "level "), ("chapters", "chapter "), ("", ""):
        for name, score in summary.get(view, {"overall": summary["overall"]}).items():
            table.add_row(
                visible(prefix + name),
                f"{score['tasks']:,}",
                *(percent(score[side], 1) for side in "ab"),
                points(score["difference"]),
                points_span(score["interval"]),
                "*" * score["significant"],
                style="bold" * score["significant"],
            )
        table.add_section()
    _console().print(table)
    for side, run in summary["runs"].items():
        say(f"{side.upper()}: {run['settings']['model']}, in {run['folder']}")
    for direction, sign in ("fell", -1), ("rose", 1):
        flipped = [flip for flip in summary["flipped"] if sign * flip["difference"] > 0]
        say(f"\n{counted(len(flipped), 'task')} {direction} by more than half of the replies.")
        for flip in flipped[:FLIPS_SHOWN]:
            counts = " to ".join("{right}/{size}".format(**flip[side]) for side in "ab")
            say(f"  {flip['task']}, level {flip['level']}: {counts}")
        if len(flipped) > FLIPS_SHOWN:
            say("  and more, in summary.json")
    marked = ", ".join(f"{name} {points(score['difference'])}" for name, score in marks(summary))
    say(f"\n* Significant, allowing for the number of comparisons: {marked or 'nothing'}", "bold")
    for note in summary["notes"]:
        say(note, "yellow")


def show_dry_run(tallies: Mapping[tuple[str, str], Tally]) -> None:
    table = _table("topic", "section", "tasks", "right answers paid", "near misses paid")
    rows = {key: (t.tasks, t.right_paid, t.misses_paid, t.misses) for key, t in tallies.items()}
    rows["", "overall"] = tuple(map(sum, zip(*rows.values())))  # type: ignore[assignment]
    for (section, topic), (tasks, right, paid, misses) in rows.items():
        if not section:
            table.add_section()
        table.add_row(topic, section, str(tasks), f"{right}/{tasks}", f"{paid}/{misses}")
    _console().print(table)
    faults = [fault for tally in tallies.values() for fault in tally.faults]
    for fault in faults:
        say(fault, "red")
    say(
        f"The grader failed on {counted(len(faults), 'task')}."
        if faults
        else "The grader paid every right answer and refused every near miss."
    )
    say(
        "Dry run: no model was called, and nothing was saved. These are not a model's scores.",
        "bold",
    )


def _table(first: str, *others: str) -> Table:
    table = Table(first, box=box.HORIZONTALS, pad_edge=False, collapse_padding=True)
    for name in others:
        table.add_column(name, justify="right")
    return table


def _console(stderr: bool = False) -> Console:
    # A table keeps its natural width: in a narrow window, wrapping beats dropping its figures.
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=200)
