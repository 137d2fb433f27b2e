"""A failed call is retried, left out, or stops the run, as its cause deserves."""

from email.utils import formatdate
from threading import Event
from time import time

import pytest

from ladr_axler.calibration import chat
from tests.server import DRIP, completion, failure

from .conftest import answers

NO_ROOM = "max_tokens is too large for a context length of 4096"
NESTED = "[" * 100_000 + "]" * 100_000


def test_the_timeout_is_a_deadline(bench):
    assert bench.run("--n", 1, "--timeout", 1, respond=lambda r: DRIP) == 1
    assert (bench.overall["errors"], bench.overall["replies"]) == (3, 0)
    assert "within --timeout" in bench.read("summary.json")


def test_each_try_has_its_own_deadline(bench):
    options = "--n", 1, "--timeout", 2, "--retries", 1
    assert bench.run(*options, respond=lambda r: bench.right(r) if r.number else DRIP) == 0
    assert (len(bench.requests), bench.overall["accuracy"]) == (4, 1)


@pytest.mark.parametrize(
    "body",
    [
        {"error": {"code": 429, "message": "slow down"}},
        {"error": {"code": "503", "message": "busy"}},
        {"error": {"code": "rate_limit_exceeded", "message": "slow down"}},
        {"object": "error", "code": 429, "message": "too many max_tokens a minute"},
        {"choices": [{"message": {"content": r"\boxed{0}"}, "error": {"code": 429}}]},
        {"choices": []},
    ],
)
def test_a_passing_fault_inside_a_200_is_retried(bench, body):
    status = bench.run(
        "--retries", 1, respond=lambda r: bench.right(r) if r.number else (200, body)
    )
    assert (status, len(bench.requests), bench.overall["accuracy"]) == (0, 25, 1)


def test_the_wait_that_a_server_asks_for_is_kept_within_reason():
    waits = [chat._wait({"retry-after": after}) for after in ("7", "1e9", "-1", "nan", "soon")]
    assert waits == [7, chat.LONGEST_WAIT, None, None, None]
    assert 30 < chat._wait({"retry-after": formatdate(time() + 60, usegmt=True)}) <= 60


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ((400, {"detail": "Unknown model"}), "Unknown model"),
        (failure(400, "temperature must be at most 0.5"), "temperature must be"),
        (failure(403, "This key is revoked"), "revoked"),
        (failure(400, NO_ROOM), "Lower --max-tokens"),
        (failure(413, NO_ROOM), "Lower --max-tokens"),
        (failure(500, NO_ROOM), "Lower --max-tokens"),
        ((200, {"error": {"code": 400, "message": NO_ROOM}}), "Lower --max-tokens"),
        ((200, "<html>Welcome</html>"), "not a chat completion"),
    ],
)
def test_a_bad_setting_stops_the_run_early_and_can_be_corrected(bench, capsys, fault, cause):
    options = "--rollouts", 20, "--concurrency", 1, "--retries", 3
    assert (bench.run(*options, respond=lambda r: fault), len(bench.requests)) == (2, 5)
    said = "".join(capsys.readouterr())
    assert cause in said and "same command" not in said
    assert (bench.run("--max-tokens", 1000), len(bench.records)) == (0, 24)


def test_a_run_of_failed_calls_gives_way_to_other_settings(bench):
    assert bench.run(respond=lambda r: failure(500, "oops")) == 1
    assert (bench.run("--seed", 1, respond=lambda r: failure(401, "no"))) == 2
    assert not (bench.folder / "summary.json").exists()
    assert (bench.run("--model", "other"), len(bench.records)) == (0, 24)


def test_prompts_with_no_room_bring_advice_that_works(bench, capsys):
    def respond(request):
        return bench.right(request) if request.prompt.count(r"\\") < 7 else failure(400, NO_ROOM)

    assert bench.run(respond=respond) == 1
    said = capsys.readouterr().out
    assert "lower --max-tokens from 8,192 in another --out" in said and "same command" not in said


@pytest.mark.parametrize("concurrency", [1, 16])
@pytest.mark.parametrize(
    "fault",
    [failure(403, "Your input was flagged"), (403, "<html>Blocked</html>"), failure(400, "No")],
)
def test_a_flagged_prompt_stops_neither_the_run_nor_its_resumption(bench, fault, concurrency):
    first = next(iter(answers()))
    for asked in (24, 3):
        status = bench.run(
            "--concurrency",
            concurrency,
            respond=lambda r: fault if r.prompt == first else bench.right(r),
        )
        assert (status, len(bench.requests)) == (1, asked)
        assert (bench.overall["errors"], bench.overall["replies"]) == (3, 21)


def test_many_flagged_prompts_do_not_bar_the_way_to_the_rest(bench):
    flagged = list(answers())[:6]

    def respond(request):
        return failure(403, "flagged") if request.prompt in flagged else bench.right(request)

    assert [bench.run("--concurrency", 1, respond=respond) for _ in range(3)] == [2, 1, 1]
    assert [bench.overall[name] for name in ("replies", "errors", "missing")] == [6, 18, 0]


def test_a_slow_reply_outweighs_quick_rejections(bench):
    rejected = Event()

    def respond(request):
        if 0 < request.number <= 6:
            if request.number == 5:
                rejected.set()
            return failure(403, "flagged")
        rejected.wait(30)
        return bench.right(request)

    assert bench.run("--concurrency", 2, respond=respond) == 1
    assert [bench.overall[name] for name in ("replies", "errors", "missing")] == [18, 6, 0]


def test_a_key_revoked_midway_stops_the_run(bench):
    def respond(request):
        return bench.right(request) if request.number < 3 else failure(403, "revoked")

    assert (bench.run("--concurrency", 1, respond=respond), len(bench.requests)) == (2, 8)
    assert (bench.run(), len(bench.requests)) == (0, 21)


@pytest.mark.parametrize(
    "fault",
    [
        (200, NESTED),
        (200, f'{{"choices": [{{"message": {{"content": {NESTED}}}}}]}}'),
        (400, NESTED),
        (500, NESTED),
        completion([{"type": "verse", "text": r"\boxed{0}"}]),
        completion([{"type": "text", "text": "So"}, {"type": "verse", "text": r"\boxed{0}"}]),
        completion({"answer": 0}),
        completion(0),
    ],
    ids=range(8),
)
def test_a_response_that_cannot_be_read_is_an_error_and_no_score(bench, fault):
    assert bench.run(respond=lambda r: bench.right(r) if r.number else fault) == 1
    assert [bench.overall[name] for name in ("accuracy", "errors", "replies")] == [1, 1, 23]
