"""The installed verifiers, whichever it is, runs the environment. CI repeats this on three."""

import asyncio
import json
import os
import pydoc
import subprocess
import sys
import sysconfig
import tomllib
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import pytest

import ladr_axler as la
from ladr_axler.integrations.environment import has_v1, verifiers_version
from ladr_axler.tasks.selection import Options, select
from tests.server import Server, completion

HAS_V0 = verifiers_version() < (0, 4)
v0 = pytest.mark.skipif(not HAS_V0, reason="verifiers 0.4 has no SingleTurnEnv")
v1 = pytest.mark.skipif(not has_v1(), reason="the v1 API begins with verifiers 0.3.1")

OPTIONS = {
    "seed": 7,
    "topics": "eigenvalues,null_space_basis,exact_determinant,proof_words",
    "levels": "2-4",
    "count": 15,
}
TASKS = list(la.generate(**OPTIONS))
REPLIES = [
    ("correct", r"So \boxed{ANSWER}.", "stop"),
    ("truncated", r"So \boxed{ANSWER}.", "length"),
    ("truncated", r"So \boxed{ANSWER}.", "content_filter"),
    ("wrong", r"So \boxed{OTHER}.", "stop"),
    ("no_answer", r"<think>Perhaps \boxed{ANSWER}", "stop"),
    ("correct", r"<think>Perhaps \boxed{OTHER}</think> No: \boxed{ANSWER}", "stop"),
]
WRONG = {"eigenvalues": "1001, 1002", "null_space_basis": "(0, 0)", "exact_determinant": "0"}
WRONG["proof_words"] = "R = S = T = 0"
SCRIPT, EXPECTED = {}, {}
for task, (reason, text, finish) in zip(TASKS, cycle(REPLIES)):
    text = text.replace("ANSWER", task.answer).replace("OTHER", WRONG[task.topic])
    SCRIPT[task.prompt], EXPECTED[task.id] = (text, finish), reason


@pytest.fixture
def server():
    with closing(Server(lambda request: completion(*SCRIPT[request.prompt]))) as scripted:
        yield scripted


def run(command, *arguments, cwd):
    environment = os.environ | {
        "PYTHONPATH": str(Path(la.__file__).parents[1]),
        "PRIME_RUNS_MODE": "disabled",
        "PRIME_DISABLE_VERSION_CHECK": "1",
        "LOOPBACK_KEY": "none",
        "NO_PROXY": "127.0.0.1",
    }
    done = subprocess.run(
        [Path(sysconfig.get_path("scripts"), command), *map(str, arguments)],
        cwd=cwd,
        env=environment,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def records(folder, name):
    (path,) = folder.rglob(name)
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def assert_graded(rollouts):
    """Each rollout is (task id, reward, metrics), and each task was played twice."""
    assert sorted(name for name, _, _ in rollouts) == sorted(2 * list(EXPECTED))
    for name, reward, metrics in rollouts:
        assert reward == (EXPECTED[name] == "correct")
        raised = [k for k, v in metrics.items() if v and k.startswith(("reason_", "grader_"))]
        assert raised == [f"reason_{EXPECTED[name]}"]


def assert_only_prompts_were_sent(server, *system):
    requests = [request.body for request in server.requests]
    assert len(requests) == 2 * len(TASKS)
    for request in requests:
        assert not request.get("tools")
        assert request["messages"][:-1] == [{"role": "system", "content": s} for s in system]
        assert request["messages"][-1]["role"] == "user"


@v0
def test_vf_eval_runs_the_single_turn_env(tmp_path, server):
    flags = f"-m scripted -b {server.url} -k LOOPBACK_KEY -n {len(TASKS)} -r 2 -s --disable-tui"
    run("vf-eval", "ladr-axler", *flags.split(), "-a", json.dumps(OPTIONS), cwd=tmp_path)
    results = records(tmp_path, "results.jsonl")
    assert_graded([(r["info"]["id"], r["reward"], r["metrics"]) for r in results])
    assert_only_prompts_were_sent(server)


@v1
@pytest.mark.parametrize("system", [[], ["Be brief."]], ids=["defaults", "overrides"])
def test_v1_eval_runs_one_turn_with_no_tools(tmp_path, server, system):
    flags = " ".join(f"--env.taskset.{name} {value}" for name, value in OPTIONS.items())
    if system:
        (tmp_path / "system.txt").write_text(*system)
        flags += " --env.taskset.system-prompt system.txt --env.agent.harness.tool-timeout 5"
    flags += f" --client.base-url {server.url} --client.api-key-var LOOPBACK_KEY"
    flags += " -m scripted -r 2 --no-push --no-rich"
    run("eval" if HAS_V0 else "vf-eval", "ladr-axler", *flags.split(), cwd=tmp_path)
    traces = [t for episode in records(tmp_path, "traces.jsonl") for t in episode["traces"]]
    assert not any(t["errors"] for t in traces)
    rewards = [sum(r["score"] * r["weight"] for r in t["rewards"].values()) for t in traces]
    assert_graded([(t["task"]["key"], r, t["metrics"]) for t, r in zip(traces, rewards)])
    assert_only_prompts_were_sent(server, *system)


@v0
@pytest.mark.parametrize("finish", ["abort", "MAX_TOKENS", "eos", None])
def test_the_single_turn_env_pays_only_a_normal_stop(finish, monkeypatch):
    from verifiers.types import ClientConfig

    monkeypatch.setenv("LOOPBACK_KEY", "none")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    env = la.load_environment(**OPTIONS | {"count": 1})
    with closing(Server(lambda _: completion(SCRIPT[TASKS[0].prompt][0], finish))) as server:
        client = ClientConfig(api_base_url=server.url, api_key_var="LOOPBACK_KEY")
        (rollout,) = asyncio.run(env.evaluate(client, "scripted"))["outputs"]
    # Later versions of verifiers fail the call themselves, on any reason that OpenAI does not give.
    assert rollout["reward"] == (finish in ("eos", None) and not rollout["error"])
    assert not rollout["error"] or verifiers_version() > (0, 1, 14)


@v0
def test_the_datasets_are_the_two_splits():
    env = la.load_environment(**OPTIONS)
    train = la.generate(**OPTIONS, split="train")
    assert list(env.eval_dataset["question"]) == [task.prompt for task in TASKS]
    assert list(env.dataset["question"]) == [task.prompt for task in train]


def score(rubric, problem, completion):
    from verifiers.types import RolloutTiming, State

    state = State(prompt=[], completion=completion, info={"problem": problem})
    state.update(trajectory=[], timing=RolloutTiming())
    asyncio.run(rubric.score_rollout(state))
    return state["reward"], {name for name, value in state["metrics"].items() if value}


@v0
def test_the_rubric_tells_a_damaged_problem_from_a_wrong_answer():
    rubric, task = la.load_environment(**OPTIONS).rubric, TASKS[0]
    right = [{"role": "assistant", "content": [{"type": "text", "text": SCRIPT[task.prompt][0]}]}]
    assert score(rubric, task.problem, right) == (1, {"correct", "reason_correct"})
    assert score(rubric, task.problem[:-9], right) == (0, {"grader_error"})
    for silence in (None, [], [{"role": "assistant", "content": None}]):
        assert score(rubric, task.problem, silence) == (0, {"reason_no_answer"})


@pytest.mark.skipif(HAS_V0, reason="before verifiers 0.4 it is a SingleTurnEnv")
def test_load_environment_gives_the_v1_env():
    env = la.load_environment(**OPTIONS)
    assert isinstance(env, la.LadrEnv)
    assert [task.data.prompt for task in env.taskset] == [task.prompt for task in TASKS]


def test_load_environment_takes_a_mix_and_iterators(tmp_path):
    mix = tmp_path / "mix.toml"
    mix.write_text("[weights.eigenvalues]\n2 = 1\n6 = 1\n[weights.exact_determinant]\n2 = 1\n")
    env = la.load_environment(topics=iter(["eigenvalues"]), levels=iter([6]), count=3, mix=mix)
    prompts = env.eval_dataset["question"] if HAS_V0 else [t.data.prompt for t in env.taskset]
    expected = la.generate(topics="eigenvalues", levels=6, count=3, mix=mix)
    assert list(prompts) == [task.prompt for task in expected]


@pytest.mark.parametrize("name, value", [("topics", "eigenvalue"), ("seed", True), ("count", 0)])
def test_load_environment_names_a_bad_argument(name, value):
    with pytest.raises(ValueError, match=name):
        la.load_environment(**{name: value})


@pytest.mark.parametrize("name, value", [("level", 3), ("split", "train")])
def test_load_environment_ignores_no_option(name, value):
    with pytest.raises(TypeError, match=name):
        la.load_environment(**{name: value})


@v1
def test_the_taskset_has_every_option_and_its_default():
    import verifiers.v1 as vf

    options = vf.taskset_config_type("ladr-axler")().options()
    assert options.keys() == {"seed", "scale", "topics", *Options.__annotations__}
    assert select(**options) == select()


def taskset(**options):
    import verifiers.v1 as vf

    return vf.load_taskset(vf.taskset_config_type("ladr-axler")(**options))


@v1
def test_validation_passes_a_task_and_fails_a_wrong_answer():
    tasks = list(taskset(**OPTIONS, split="train"))
    assert [t.key for t in tasks] == [t.id for t in la.generate(**OPTIONS, split="train")]
    for task in tasks:
        assert asyncio.run(task.validate(None))
        spoilt = type(task)(task.data.model_copy(update={"answer": WRONG[task.data.topic]}))
        assert not asyncio.run(spoilt.validate(None))


@v1
def test_the_taskset_config_names_a_bad_option():
    with pytest.raises(ValueError, match="nearest is 'eigenvalues'"):
        taskset(topics="eigenvaleus")


@v1
def test_the_prime_rl_example_names_real_tasksets():
    example = Path(__file__).parents[2] / "examples" / "prime_rl.toml"
    orchestrator = tomllib.loads(example.read_text(encoding="utf-8"))["orchestrator"]
    for split in ("train", "eval"):
        (source,) = orchestrator[split]["source"]
        config = taskset(**source["env"]["taskset"]).config
        assert (config.suite, config.split) == ("strict", split)
        assert (config.curriculum is not None) == (split == "train")


@v1
def test_the_levels_rise_through_the_env_server_and_a_restart_resumes(tmp_path):
    import verifiers.v1 as vf
    from verifiers.v1.configs.client import EvalClientConfig
    from verifiers.v1.serve import EnvClient, EnvServer

    options = {"topics": "exact_determinant", "curriculum": tmp_path}
    config = vf.env_config_type("ladr-axler")(taskset={"id": "ladr-axler", **options})
    replies, levels = {}, []

    async def train(url):
        env = EnvServer(config, "tcp://127.0.0.1:0")
        serving, client = asyncio.create_task(env.run()), EnvClient(env.address)
        model = EvalClientConfig(base_url=url, api_key_var="LOOPBACK_KEY"), "scripted"
        for k, task in enumerate(islice(taskset(**options), 48)):
            data, ability = task.data, 2 if k < 16 else 9
            levels.append(data.level)
            right = rf"\boxed{{{data.answer}}}"
            replies[data.prompt] = [right * (data.level < ability + d) or "?" for d in (0, 1)]
            rollout = *model, vf.SamplingConfig(), data.model_dump(mode="json")
            episodes = await asyncio.gather(client.run(*rollout), client.run(*rollout))
        await client.close()
        serving.cancel()
        await serving
        return episodes[0].traces[0].metrics

    with closing(Server(lambda request: completion(replies[request.prompt].pop()))) as server:
        metrics = asyncio.run(train(server.url))
    assert sum(levels[-8:]) > sum(levels[8:16]) + 16
    assert metrics["curriculum/level/exact_determinant"] > 3
    with pytest.warns(UserWarning, match="resuming"):
        *replayed, following = [task.data.level for task in islice(taskset(**options), 49)]
    assert replayed == levels and following > levels[0]
    assert taskset(**options).INFINITE and not taskset().INFINITE
    with pytest.raises(ValueError, match="split does not apply"):
        taskset(**options, split="eval")


def test_the_prime_rl_example_trains_on_all_that_it_generates():
    example = Path(__file__).parents[2] / "examples" / "prime_rl.toml"
    config = tomllib.loads(example.read_text(encoding="utf-8"))
    assert config["inference"]["vllm"]["max_model_len"] <= config["seq_len"]


def test_star_import_and_help_work():
    names = {}
    exec("from ladr_axler import *", names)
    assert names["load_environment"] is la.load_environment
    assert ("LadrTaskset" in names) == hasattr(la, "LadrTaskset") == has_v1()
    assert "load_environment(seed" in pydoc.plain(pydoc.render_doc(la))


def test_the_package_and_its_rewards_need_only_the_standard_library():
    # With -S there are no site packages, so any third-party import would fail.
    code = (
        "from ladr_axler import *; from ladr_axler.integrations import trl, verl;"
        "from ladr_axler.cli import main; main(['export', '--help'])"
    )
    root = Path(la.__file__).parents[1]
    done = subprocess.run([sys.executable, "-S", "-c", code], cwd=root, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"--thinking" in done.stdout


def test_load_environment_takes_sections_and_a_system_prompt():
    env = la.load_environment(sections=2, exclude=["2A"], count=1, system_prompt="Be brief.")
    (task,) = la.generate(topics="sum_intersection_dimension", count=1)
    if HAS_V0:
        said = [message["content"] for message in env.eval_dataset[0]["prompt"]]
        assert env.dataset[0]["prompt"][0] == {"role": "system", "content": "Be brief."}
    else:
        (loaded,) = env.taskset
        said = [loaded.data.system_prompt, loaded.data.prompt]
    assert said == ["Be brief.", task.prompt]
