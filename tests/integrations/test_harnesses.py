"""Inspect and lm-evaluation-harness pay what `grade` does. Each is tested where it is installed."""

import ast
import json
import os
import subprocess
import sys
from contextlib import closing
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path
from statistics import fmean

import pytest

import ladr_axler as la
from tests.server import Server, completion

OPTIONS = {"seed": 7, "sections": "2,3B,4", "exclude": "2A", "levels": "1-2", "count": 14}
REPLIES = [
    ("First this.\n\nSo \\boxed{ANSWER}.", "stop"),
    (r"So \boxed{ANSWER}.", "length"),
    (r"So \boxed{1001}.", "stop"),
    (r"<think>Perhaps \boxed{ANSWER}", "stop"),
    (r"<think>Perhaps \boxed{1001}</think> No: \boxed{ANSWER}", "stop"),
    (r"<think>\boxed{ANSWER}</think> I give up.", "stop"),
    (r"So \boxed{ANSWER}.", "content_filter"),
]


def needs(package):
    return pytest.mark.skipif(not find_spec(package), reason=f"{package} is not installed")


@pytest.fixture(scope="module")
def script():
    return {
        task: (text.replace("ANSWER", task.answer), finish)
        for task, (text, finish) in zip(la.generate(**OPTIONS), cycle(REPLIES))
    }


@pytest.fixture
def server(script):
    by_prompt = {task.prompt: reply for task, reply in script.items()}
    with closing(Server(lambda request: completion(*by_prompt[request.prompt]))) as scripted:
        yield scripted
    for request in scripted.requests:
        assert not request.body.get("tools") and not request.body.get("stop")
        assert [message["content"] for message in request.body["messages"][:-1]] == ["Brief."]


def run(*arguments, cwd):
    """With the installed package, since Inspect finds the task by its entry point."""
    environment = os.environ | {
        "PYTHONPATH": "",
        "LOCAL_API_KEY": "none",
        "NO_PROXY": "127.0.0.1",
        "HF_HUB_OFFLINE": "1",
    }
    command = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_scored(rewards, chapters, expected):
    assert rewards == {task.id: reward for task, reward in expected.items()}
    assert 0 < sum(rewards.values()) < len(rewards)
    for chapter in "234":
        mean = fmean(reward for task, reward in expected.items() if task.section[0] == chapter)
        assert chapters[f"chapter_{chapter}"] == pytest.approx(mean)


@needs("inspect_ai")
def test_inspect(script, server, tmp_path):
    from inspect_ai.log import read_eval_log

    flags = f"--model openai-api/local/scripted --model-base-url {server.url} --log-dir logs"
    flags += "".join(f" -T {name}={value}" for name, value in OPTIONS.items())
    flags += " --system-message Brief. --display none"
    run("inspect_ai._cli.main", "eval", "ladr_axler/ladr_axler", *flags.split(), cwd=tmp_path)
    log = read_eval_log(next(tmp_path.glob("logs/*.eval")))
    assert_scored(
        {sample.id: sample.scores["exact"].value for sample in log.samples},
        {name: metric.value for s in log.results.scores for name, metric in s.metrics.items()},
        {
            t: la.grade(t.problem, text, truncated=end != "stop").reward
            for t, (text, end) in script.items()
        },
    )


def test_an_older_inspect_passes_on_the_options():
    """Inspect 0.3.200 drops each -T that names no parameter, unless one is called `kwargs`."""
    source = Path(find_spec("ladr_axler.integrations.inspect_task").origin).read_bytes()
    (task,) = [f for f in ast.parse(source).body if getattr(f, "name", "") == "ladr_axler"]
    assert task.args.kwarg.arg == "kwargs"


@needs("lm_eval")
def test_lm_eval(script, server, tmp_path):
    folder = run("ladr_axler.integrations.lm_eval", cwd=tmp_path).strip()
    flags = "--tasks ladr_axler --model local-chat-completions --apply_chat_template"
    flags += f" --model_args model=scripted,base_url={server.url}/chat/completions,seed=3"
    flags += " --system_instruction Brief. --log_samples --output_path out"
    options = json.dumps({"ladr_axler": OPTIONS})
    run("lm_eval", *flags.split(), "--include_path", folder, "--metadata", options, cwd=tmp_path)
    samples = next(tmp_path.rglob("samples_*.jsonl")).read_text(encoding="utf-8").splitlines()
    scores = json.loads(next(tmp_path.rglob("results_*.json")).read_text())["results"]["ladr_axler"]
    assert_scored(
        {sample["doc"]["id"]: sample["acc"] for sample in map(json.loads, samples)},
        {name.removesuffix(",none"): value for name, value in scores.items()},
        {task: la.grade(task.problem, text).reward for task, (text, _) in script.items()},
    )
