"""However an export's processes are stopped, it ends and leaves nothing behind."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from itertools import count, islice
from pathlib import Path

import pytest

import ladr_axler as la
from ladr_axler.tasks.parallel import CHUNK, CHUNKS_AHEAD_PER_WORKER, Worker, ordered_map


@pytest.fixture
def pool():
    with closing(Worker()) as first, closing(Worker()) as second:
        yield [first, second]


def test_the_map_keeps_order_and_reads_only_a_little_ahead(pool):
    naturals = count()
    first = list(islice(ordered_map(pool, str, naturals), 20 * CHUNK))
    assert first == list(map(str, range(20 * CHUNK)))
    assert next(naturals) <= (20 + 2 * CHUNKS_AHEAD_PER_WORKER) * CHUNK


def test_an_error_in_a_worker_is_raised_in_its_turn(pool):
    numbers = ordered_map(pool, int, ["1"] * CHUNK + ["one"])
    assert sum(islice(numbers, CHUNK)) == CHUNK
    with pytest.raises(ValueError, match="'one'"):
        next(numbers)


def test_a_worker_killed_in_the_middle_of_a_message_is_an_error(pool):
    worker = pool[0]
    worker.send(bytes, [10**7])  # far more than a pipe holds
    assert worker.pipe.poll(60)
    worker.process.kill()
    with pytest.raises(ChildProcessError, match="killed by signal 9"):
        worker.receive()
    with pytest.raises(ChildProcessError):
        list(ordered_map(pool, str, count()))


@contextmanager
def exporting(folder, on_hangup=signal.SIG_DFL):
    """An export in a process group of its own, once it has begun to write."""
    command = [sys.executable, "-m", "ladr_axler.cli", "export", folder / "a.jsonl"]
    flags = ["--topics=exact_determinant", "--split=train", "--count=1000000", "--workers=2"]
    options = {"cwd": Path(la.__file__).parents[1], "start_new_session": True, "text": True}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    previous = signal.signal(signal.SIGHUP, on_hangup)
    process = subprocess.Popen([*command, *flags], **options, **pipes)
    signal.signal(signal.SIGHUP, previous)
    with process:
        try:
            while process.poll() is None and not any(f.stat().st_size for f in folder.glob("*/*")):
                time.sleep(0.02)
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def outcome(process):
    """The workers hold standard error too, so it ends only when they have."""
    _, error = process.communicate(timeout=60)
    assert "Traceback" not in error
    return process.returncode, error


@pytest.mark.parametrize(
    "send, stop",
    [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGTERM), (os.killpg, signal.SIGHUP)],
)
def test_a_stopped_export_says_so_and_leaves_nothing(tmp_path, send, stop):
    with exporting(tmp_path) as process:
        send(process.pid, stop)
        status, error = outcome(process)
    assert status == 128 + stop and f"stopped by {stop.name}" in error
    assert not any(tmp_path.iterdir())


def test_under_nohup_a_hangup_is_ignored(tmp_path):
    with exporting(tmp_path, signal.SIG_IGN) as process:
        os.killpg(process.pid, signal.SIGHUP)
        os.killpg(process.pid, signal.SIGTERM)
        assert outcome(process)[0] == 128 + signal.SIGTERM


@pytest.mark.skipif(not shutil.which("pgrep"), reason="pgrep finds the worker")
def test_a_killed_worker_ends_the_export(tmp_path):
    with exporting(tmp_path) as process:
        worker = subprocess.check_output(["pgrep", "-n", "-P", str(process.pid)])
        os.kill(int(worker), signal.SIGKILL)
        status, error = outcome(process)
    assert status == 2 and "was killed by signal 9" in error
    assert not any(tmp_path.iterdir())
