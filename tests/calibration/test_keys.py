"""A key goes to the server it was named for, and nowhere else."""

import pytest

from ladr_axler.calibration.endpoint import PRIME_URL, Endpoint
from tests.server import completion, failure

KEY = "sk-made/up-0123456789"


def everything_written(bench, capsys):
    files = (path.read_text(encoding="utf-8") for path in bench.folder.glob("*"))
    return "".join([*capsys.readouterr(), *files])


def test_a_server_gets_nothing_from_the_environment_unasked(bench, monkeypatch):
    for name in ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]:
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Secret: {KEY}")
    monkeypatch.setenv("PRIME_API_KEY", KEY)
    monkeypatch.setenv("PRIME_TEAM_ID", KEY)
    assert bench.run() == 0
    assert KEY not in repr(bench.requests)
    assert not any("authorization" in request.headers for request in bench.requests)


def test_prime_gets_its_key_and_team_by_default(monkeypatch):
    monkeypatch.setenv("PRIME_API_KEY", KEY + "\r\n")
    monkeypatch.setenv("PRIME_TEAM_ID", "team")
    endpoint = Endpoint.named(PRIME_URL + "/", None)
    assert (endpoint.key, endpoint.headers) == (KEY, {"X-Prime-Team-ID": "team"})
    assert KEY not in repr(endpoint)
    assert not Endpoint.named(PRIME_URL.replace(".ai", ".ai.example"), None).key
    monkeypatch.delenv("PRIME_API_KEY")
    with pytest.raises(ValueError, match="PRIME_API_KEY is not set"):
        Endpoint.named(PRIME_URL, None)


@pytest.mark.parametrize(
    "echo",
    [
        failure(401, f"bad key {KEY}"),
        failure(500, "x" * 190 + KEY * 99),
        completion(f"I saw {KEY}"),
    ],
)
def test_a_key_that_the_server_repeats_is_never_written(bench, monkeypatch, capsys, echo):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    bench.run("--api-key-var", "OPENAI_API_KEY", respond=lambda request: echo)
    assert bench.requests[0].headers["authorization"] == f"Bearer {KEY}"
    written = everything_written(bench, capsys)
    assert "[key]" in written
    assert KEY[:7] not in written


@pytest.mark.parametrize(
    "options",
    [
        ("--base-url", "http://user:SECRET@ADDRESS/v1"),
        ("--base-url", "http://ADDRESS/v1?key=SECRET"),
        ("--base-url", "http://ADDRESS/SECRET/v1", "--api-key-var", "MY_KEY"),
        ("--extra-body", '{"api_key": "SECRET"}', "--api-key-var", "MY_KEY"),
        ("--api-key-var", "SECRET"),
        ("--api-key-var", "TWO_LINES"),
    ],
)
def test_a_key_in_the_wrong_place_is_refused_and_not_repeated(bench, monkeypatch, capsys, options):
    monkeypatch.setenv("MY_KEY", KEY)
    monkeypatch.setenv("TWO_LINES", f"{KEY}\n{KEY}")
    address = f"127.0.0.1:{bench.server.server_port}"
    assert bench.run(*(x.replace("SECRET", KEY).replace("ADDRESS", address) for x in options)) == 2
    assert not bench.requests
    assert KEY not in everything_written(bench, capsys)
