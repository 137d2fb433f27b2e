"""What is graded, and how a reply's ending counts."""

import pytest

from tests.server import completion, with_usage


@pytest.mark.parametrize(
    "wrap",
    [
        lambda box: [{"type": "text", "text": box}],
        lambda box: [{"type": "output_text", "text": part} for part in (box[:3], "", box[3:])],
        lambda box: [{"text": box}, {"type": "image_url", "image_url": {}}],
        lambda box: [box],
    ],
)
@pytest.mark.parametrize(
    "thought",
    [
        {"type": "thinking", "thinking": [{"type": "text", "text": r"\boxed{0}"}]},
        {"type": "reasoning_text", "text": r"\boxed{0}"},
    ],
)
def test_content_may_come_in_parts(bench, wrap, thought):
    bench.run("--n", 1, respond=lambda r: completion([*wrap(bench.box(r)), thought]))
    assert bench.overall["reasons"]["correct"] == 3
    assert {record["reasoning"] for record in bench.records} == {r"\boxed{0}"}


@pytest.mark.parametrize("finish", ["stop", "end_turn", "STOP", None, {"type": "stop"}])
def test_a_normal_stop_is_paid(bench, finish):
    assert bench.run("--n", 1, respond=lambda r: completion(bench.box(r), finish)) == 0
    assert bench.overall["accuracy"] == 1


@pytest.mark.parametrize(
    ("finish", "usage", "at_limit"),
    [
        ("length", {"completion_tokens": 8192}, True),
        ("length", {}, True),
        ("MAX_TOKENS", {"completion_tokens": 8191}, True),
        ({"type": "length"}, {"completion_tokens": 8192}, True),
        ("length", {"prompt_tokens": 8, "completion_tokens": 9, "total_tokens": 8200}, True),
        ("length", {"completion_tokens": 3900}, False),
        ("model_length", {}, False),
        ("repetition", {"completion_tokens": 500}, False),
    ],
)
def test_a_cut_off_reply_scores_nothing_and_the_advice_fits(bench, capsys, finish, usage, at_limit):
    def respond(request):
        return with_usage(completion(bench.box(request), finish), **usage)

    assert bench.run("--n", 1, respond=respond) == 0
    assert (bench.overall["accuracy"], bench.overall["reasons"]["truncated"]) == (0, 3)
    said = capsys.readouterr().out
    assert ("Raise --max-tokens" in said, "would not help" in said) == (at_limit, not at_limit)


@pytest.mark.parametrize("finish", ["server_interrupted", "insufficient_system_resource", "new", 7])
def test_a_reply_that_was_broken_off_is_kept_unscored_and_asked_again(bench, finish):
    assert (
        bench.run(respond=lambda r: completion(bench.box(r), "stop" if r.number else finish)) == 1
    )
    assert (bench.overall["errors"], bench.overall["replies"]) == (1, 23)
    assert (bench.run(), len(bench.requests)) == (0, 1)
    assert sum("boxed" in record["reply"] for record in bench.records) == 25


def test_a_server_that_never_finishes_stops_the_run_and_its_text_is_kept(bench):
    assert bench.run("--concurrency", 1, respond=lambda r: completion("So", "new")) == 2
    assert (bench.run("--model", "other"), len(bench.records)) == (2, 5)
