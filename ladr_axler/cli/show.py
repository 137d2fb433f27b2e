"""Print a task and its answer."""

from argparse import ArgumentParser, Namespace

from ..planting.draws import LEVELS
from ..tasks.solutions import solution
from ..tasks.stream import generate
from .options import add_selection, selection_options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("topic", help="a name that `ladr-axler topics` lists")
    parser.add_argument("--level", type=int, choices=LEVELS, default=3, help="default: 3")
    parser.add_argument("--solution", action="store_true", help="also print a worked solution")
    add_selection(parser, "seed", "split", "count")
    parser.set_defaults(count=1)


def run(arguments: Namespace) -> int:
    options = selection_options(arguments)
    for task in generate(topics=arguments.topic, levels=arguments.level, **options):
        print(f"# {task.id}: section {task.section}, level {task.level}\n")
        print(f"{task.prompt}\n\nAnswer: {task.answer}\n")
        if arguments.solution:
            print(f"Solution:\n\n{solution(task.problem)}\n")
    return 0
