"""Every topic at levels 1, 5 and 10: minting, grading, explaining and solving."""

from collections import defaultdict

from ladr_axler import Task, catalogue, explain, generate, grade, solution

from .timing import duration, print_table, seconds

COUNT = 4


def print_slowest(seed: int) -> None:
    cells: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for topic in catalogue():
        for level in 1, 5, 10:
            tasks: list[Task] = []
            options = {"topics": topic.name, "levels": level, "count": COUNT}
            next(generate(seed + 1, split="train", **options))
            minting = seconds(tasks.extend, generate(seed, split="train", **options))
            pairs = [(task.problem, rf"\boxed{{{task.answer}}}") for task in tasks]
            times = {
                "minting, train split": minting,
                "minting, eval split": seconds(list, generate(seed, **options)),
                "`grade`, from a new `problem`": sum(seconds(grade, *pair) for pair in pairs),
                "`explain`, after `grade`": sum(seconds(explain, *pair) for pair in pairs),
                "`solution`": sum(seconds(solution, task.problem) for task in tasks),
            }
            for work, total in times.items():
                cells[work].append((total / COUNT, f"`{topic.name}` at {level}"))
    ranked = {work: sorted(times, reverse=True) for work, times in cells.items()}
    print_table(
        ["For each task", "Median topic and level", "Slowest two"],
        (
            [work, duration(c[len(c) // 2][0]), ", ".join(f"{n}: {duration(t)}" for t, n in c[:2])]
            for work, c in ranked.items()
        ),
    )
