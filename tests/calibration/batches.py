"""Runs of a scripted model, made through the batch files, with no server."""

import json
from pathlib import Path

from ladr_axler.calibration.run import Run
from ladr_axler.cli import main
from tests.server import completion

TASKS = (
    "--topics sum_intersection_dimension,polynomial_division --split train --levels 1-2 --count 24"
)


def command(text, *more):
    return main([*text.split(), *map(str, more)])


def read(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def write(path, rows):
    Path(path).write_text("".join(json.dumps(row) + "\n" for row in rows))


def right(task, index, **message):
    return completion(rf"Try {index}: \boxed{{{task.answer}}}", **message)


def wrong(task, index):
    return completion(rf"Try {index}: \boxed{{1001}}")


def results(requests, folder, model):
    """What a batch runner gives for them, last first. `model` takes the task and the index."""
    tasks, rows = {task.prompt: task for task in Run.load(Path(folder)).tasks.values()}, []
    for request in reversed(read(requests)):
        name, task = request["custom_id"], tasks[request["body"]["messages"][-1]["content"]]
        status, body = model(task, int(name.split("-")[-2]))
        response = {"status_code": status, "request_id": "r", "body": body}
        rows.append({"id": "batch_req", "custom_id": name, "response": response, "error": None})
    return rows


def scripted_run(name, model, *options, tasks=TASKS):
    """In the folder of that name."""
    export = f"export {name}.jsonl --format batch --model {name} --out {name} {tasks}"
    assert command(export, *options) == 0
    write(f"{name}-results.jsonl", results(f"{name}.jsonl", name, model))
    return command(f"calibrate --batch {name}-results.jsonl --out {name}")


def summary(folder):
    return json.loads(Path(folder, "summary.json").read_text(encoding="utf-8"))
