"""Runs against a server of known behaviour."""

from threading import Barrier

import pytest

from tests.server import DROP, completion, failure

from .conftest import answers


def test_a_known_accuracy_is_recovered(bench, capsys):
    def three_in_five(request):
        return (bench.right if request.number % 5 < 3 else bench.wrong)(request)

    assert bench.run("--n", 10, "--concurrency", 1, respond=three_in_five) == 0
    overall = bench.overall
    assert (overall["accuracy"], overall["errors"], overall["verdict"]) == (0.6, 0, "suitable")
    assert overall["interval"][0] < 0.6 < overall["interval"][1]
    assert (overall["pass_at"]["3"], overall["mixed"]) == (1, 0.8)
    assert (overall["reasons"]["correct"], overall["reasons"]["wrong"]) == (18, 12)
    assert overall["tokens"] == {"prompt": 300, "completion": 210, "reasoning": 0}
    assert bench.summary["bands"]["medium"] == ["exact_determinant"]
    assert not bench.summary["notes"]
    assert "60.0%" in capsys.readouterr().out


def test_each_level_has_its_own_accuracy(bench):
    def up_to_order_six(request):
        return (bench.right if request.prompt.count(r"\\") < 6 else bench.wrong)(request)

    bench.run(respond=up_to_order_six)
    levels = bench.summary["topics"]["exact_determinant"]["levels"]
    assert [levels[k]["accuracy"] for k in "45678"] == [1, 1, 0, 0, 0]
    assert bench.summary["levels"] == levels


def test_calls_are_concurrent(bench):
    together = Barrier(4, timeout=30)

    def respond(request):
        together.wait()
        return bench.right(request)

    assert bench.run("--concurrency", 4, respond=respond) == 0


@pytest.mark.parametrize(
    "fault",
    [
        failure(429, "slow down"),
        failure(500, "oops"),
        (502, "<html>Bad Gateway</html>"),
        failure(400, "This prompt exceeds the context length"),
        failure(200, "the provider is down"),
        completion("half a rep", "error"),
        DROP,
    ],
)
def test_a_failed_call_is_an_error_and_is_asked_again(bench, fault):
    assert bench.run(respond=lambda r: fault if r.number < 2 else bench.right(r)) == 1
    assert [bench.overall[name] for name in ("accuracy", "errors", "replies")] == [1, 2, 22]
    assert "2 calls failed" in bench.read("report.html")
    assert (bench.run(), len(bench.requests), bench.overall["errors"]) == (0, 2, 0)


def test_a_passing_fault_is_retried(bench):
    faults = {0: failure(429, "slow down"), 1: failure(503, "busy"), 2: DROP}
    assert bench.run("--retries", 3, respond=lambda r: faults.get(r.number) or bench.right(r)) == 0
    assert len(bench.requests) == 27


def test_a_run_of_only_errors_has_no_accuracy(bench):
    assert bench.run(respond=lambda r: failure(500, "oops")) == 1
    assert [bench.overall[x] for x in ("accuracy", "errors", "verdict")] == [None, 24, "unmeasured"]
    assert not (bench.folder / "mix.toml").exists()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (failure(401, "Invalid API key"), "Invalid API key"),
        (failure(404, "No model org/model"), "No model org/model"),
        ((200, {"error": {"code": 402, "message": "No credit"}}), "No credit"),
    ],
)
def test_a_bad_key_model_or_address_stops_the_run(bench, capsys, fault, cause):
    assert bench.run("--concurrency", 2, "--retries", 3, respond=lambda r: fault) == 2
    assert len(bench.requests) <= 2
    assert cause in capsys.readouterr().err
    assert bench.run("--model", "spelled-right") == 0


def test_an_address_with_no_server_stops_the_run(bench, capsys):
    bench.server.close()
    assert bench.run() == 2
    assert bench.server.url in capsys.readouterr().err


def test_one_rejected_prompt_does_not_stop_the_rest(bench):
    first = next(iter(answers()))
    assert (
        bench.run(respond=lambda r: failure(400, "no") if r.prompt == first else bench.right(r))
        == 1
    )
    assert (bench.overall["errors"], bench.overall["replies"]) == (3, 21)


def test_replies_under_way_are_kept_when_the_credit_ends(bench):
    fault = failure(402, "no credit")
    assert bench.run(respond=lambda r: fault if r.number == 5 else bench.right(r)) == 2
    assert bench.overall["replies"] == len(bench.requests) - 1


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
def test_reasoning_is_saved_and_never_graded(bench, field):
    def respond(request):
        return completion(None, **{field: rf"\boxed{{{answers()[request.prompt]}}}"})

    assert bench.run(respond=respond) == 0
    assert bench.overall["reasons"]["no_answer"] == 24
    assert all("boxed" in record["reasoning"] for record in bench.records)


def test_settings_that_a_reasoning_model_refuses_are_given_up(bench, capsys):
    def respond(request):
        if "max_tokens" in request.body:
            return failure(400, "Unsupported parameter max_tokens: use max_completion_tokens")
        if "temperature" in request.body:
            return failure(400, "This model does not support temperature 0.7")
        return bench.right(request)

    options = "--temperature", 0.7, "--max-tokens", 99, "--reasoning-effort", "low"
    assert bench.run(*options, "--extra-body", '{"top_k": 20}', respond=respond) == 0
    sent = bench.requests[-1].body
    assert (sent["max_completion_tokens"], sent["reasoning_effort"], sent["top_k"]) == (
        99,
        "low",
        20,
    )
    assert "refused temperature" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--rollouts", 10**9),
        ("--base-url", "no-scheme"),
        ("--levels", 11),
        ("--mix", "absent.toml"),
    ],
)
def test_a_bad_option_is_named_before_anything_is_asked_or_written(bench, capsys, option, value):
    assert (bench.run(option, value), bench.requests) == (2, [])
    assert option[2:] in capsys.readouterr().err
    assert not bench.folder.exists()


def test_a_server_that_does_not_sample_is_pointed_out(bench, capsys):
    bench.run()
    assert "rollouts of each task were identical" in capsys.readouterr().out
