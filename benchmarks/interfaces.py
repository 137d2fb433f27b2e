"""Whole commands, each in a fresh process, by the clock."""

import os
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from ladr_axler import generate
from tests.server import Server, completion

from .timing import duration, print_table

ROOT = Path(__file__).parents[1]
CLI = (sys.executable, "-m", "ladr_axler.cli")
LOOPBACK = {
    "PYTHONPATH": str(ROOT),
    "PRIME_RUNS_MODE": "disabled",
    "PRIME_DISABLE_VERSION_CHECK": "1",
    "LOOPBACK_KEY": "none",
}
# The v1 Env mints as it is read, so read it all.
LOAD = """
import ladr_axler
env = ladr_axler.load_environment({seed}, {scale})
list(getattr(env, "taskset", ()))
"""
# A child's peak memory starts from its parent's, so a small process launches each command.
LAUNCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run(*command: object) -> tuple[float, int]:
    """The seconds that it took, and the peak memory of its largest process in MB (on Linux)."""
    with TemporaryDirectory() as folder:
        words = [sys.executable, "-c", LAUNCH, *map(str, command)]
        done = subprocess.run(
            words, cwd=folder, env=os.environ | LOOPBACK, capture_output=True, text=True
        )
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr}")
    elapsed, kilobytes = done.stdout.split()
    return float(elapsed), int(kilobytes) // 1024


def one_more_rollout(seed: int) -> float:
    """The difference of two runs on the same tasks, so that verifiers' start-up drops out."""
    answers = {task.prompt: rf"\boxed{{{task.answer}}}" for task in generate(seed)}

    def vf_eval(rollouts: int) -> float:
        with closing(Server(lambda request: completion(answers[request.prompt]))) as server:
            flags = f"-m instant --no-push --no-rich --env.taskset.seed {seed} -n 186 -r {rollouts}"
            flags += f" --client.base-url {server.url} --client.api-key-var LOOPBACK_KEY"
            command = Path(sysconfig.get_path("scripts"), "vf-eval")
            elapsed, _ = run(command, "ladr-axler", *flags.split())
            # vf-eval exits with 0 even if every rollout fails.
            assert len(server.requests) == rollouts * len(answers)
            return elapsed

    vf_eval(1)  # the first run also compiles verifiers
    return (vf_eval(5) - vf_eval(1)) / (4 * len(answers))


def measure(name: str, *command: object, repeats: int = 1) -> list[str]:
    elapsed, memory = min(run(*command) for _ in range(repeats))
    return [name, duration(elapsed), f"{memory} MB"]


def rows(seed: int) -> Iterator[list[str]]:
    python = sys.executable, "-c"
    yield measure("`import ladr_axler`", *python, "import ladr_axler", repeats=5)
    yield measure("`ladr-axler --help`", *CLI, "--help", repeats=5)
    program = f"import ladr_axler; list(ladr_axler.generate({seed}))"
    yield measure("import, and the `core` eval split", *python, program, repeats=3)
    for scale in 1, 10:
        name = f"`load_environment`, scale {scale}, verifiers {version('verifiers')}"
        yield measure(name, *python, LOAD.format(seed=seed, scale=scale))
    yield ["`vf-eval`, one more rollout", duration(one_more_rollout(seed)), ""]
    reply = completion("We reduce the matrix row by row. " * 240 + r"\boxed{3}")
    for tasks in 25, 250:
        with closing(Server(lambda request: reply)) as server:
            flags = (
                f"--model instant --base-url {server.url} --seed {seed} --rollouts 8 --n {tasks}"
            )
            name = f"`calibrate.py`, {8 * tasks:,} rollouts of 8 kB"
            yield measure(name, sys.executable, ROOT / "calibrate.py", *flags.split())
    for count in 1_200, 12_000:
        flags = f"export --suite strict --split train --seed {seed} --count {count} tasks.parquet"
        yield measure(f"`export`, {count:,} `strict` train tasks", *CLI, *flags.split())


def print_commands(seed: int) -> None:
    print_table(["Command", "Time", "Memory"], rows(seed))
