"""Every topic at levels 1, 5 and 10: minting, and grading from a problem not seen before."""

from ladr_axler import Task, catalogue, generate, grade

from .timing import duration, print_table, seconds

COUNT = 20


def print_slowest(seed: int) -> None:
    cells: dict[str, list[tuple[float, str]]] = {"mint": [], "eval": [], "grade": []}
    for topic in catalogue():
        for level in 1, 5, 10:
            tasks: list[Task] = []
            options = {"topics": topic.name, "levels": level, "count": COUNT}
            times = {
                "mint": seconds(tasks.extend, generate(seed, split="train", **options)),
                "eval": seconds(list, generate(seed, **options)),
                "grade": sum(seconds(grade, t.problem, rf"\boxed{{{t.answer}}}") for t in tasks),
            }
            for work, total in times.items():
                cells[work].append((total / COUNT, f"`{topic.name}` at {level}"))
    names = ["minting, train split", "minting, eval split", "`grade`, cold"]
    print_table(
        ["For each task", "Median topic and level", "Slowest three"],
        (
            [name, duration(c[len(c) // 2][0]), ", ".join(f"{n}: {duration(t)}" for t, n in c[:3])]
            for name, c in zip(names, [sorted(c, reverse=True) for c in cells.values()])
        ),
    )
