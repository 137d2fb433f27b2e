import json
from functools import cache

import pytest

from ladr_axler import generate
from ladr_axler.cli import main
from tests.server import Server, completion


@cache
def answers():
    return {task.prompt: int(task.answer) for task in generate(suite="exact-determinant")}


class Bench:
    """A server, a folder, and the command that joins them, on 8 determinants with 3 rollouts."""

    def __init__(self, server, folder):
        self.server, self.folder = server, folder
        server.respond = self.right

    @staticmethod
    def box(request):
        return rf"\boxed{{{answers()[request.prompt]}}}"

    def right(self, request):
        return completion(self.box(request))

    @staticmethod
    def wrong(request):
        return completion(rf"\boxed{{{answers()[request.prompt] + 1}}}")

    def arguments(self, *extra, out=True):
        where = ["--base-url", self.server.url, *(["--out", str(self.folder)] if out else [])]
        tasks = ["--suite", "exact-determinant", "--n", "8"]
        return ["--model", "org/model", "--retries", "0", *where, *tasks, *map(str, extra)]

    def run(self, *extra, respond=None, out=True):
        """The exit status. Afterwards, `requests` holds those of this run alone."""
        self.server.respond = respond or self.right
        self.requests.clear()
        return main(["calibrate", *self.arguments(*extra, out=out)])

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    @property
    def requests(self):
        return self.server.requests

    @property
    def summary(self):
        return json.loads(self.read("summary.json"))

    @property
    def overall(self):
        return self.summary["overall"]

    @property
    def records(self):
        return [json.loads(line) for line in self.read("rollouts.jsonl").splitlines()]


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    answers()
    server = Server()
    yield Bench(server, tmp_path / "run")
    server.close()
