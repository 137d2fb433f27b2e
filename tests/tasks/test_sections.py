"""Holding out parts of the book."""

import json
from itertools import islice

import pytest

import ladr_axler as la
from ladr_axler.cli import main
from ladr_axler.tasks.selection import select

BOOK = la.catalogue()
GUESSABLE = next(t.name for t in BOOK if not t.strict)


def chosen(**options):
    return {quota.topic for quota in select(**options).quotas}


@pytest.mark.parametrize("sections", ["5,7A", "7a 5", [5, "7A"], iter(["5-5", "7A", "5B"])])
def test_sections_keep_whole_chapters_and_single_sections(sections):
    expected = {t.name for t in BOOK if t.section.startswith(("5", "7A"))}
    assert chosen(suite="book", sections=sections, exclude=[]) == expected


def test_exclude_wins():
    kept = {t.name for t in BOOK if t.section[0] == "5" and t.section != "5E"} - {"eigenvalues"}
    assert chosen(suite="book", sections="4-5", exclude="4,5E,eigenvalues") == kept
    assert chosen(topics="eigenvalues,gram_schmidt", exclude=6) == {"eigenvalues"}


def test_held_out_chapters_and_the_rest_make_up_the_suite():
    held, rest = (select(suite="strict", **{way: "7,8"}).quotas for way in ("sections", "exclude"))
    assert sorted(held + rest) == sorted(select(suite="strict").quotas)


def test_they_narrow_a_mix_and_strict_refuses_a_guessable_topic_there_too(tmp_path):
    names = "eigenvalues", "gram_schmidt", GUESSABLE
    (mix := tmp_path / "mix.toml").write_text("".join(f"[weights.{t}]\n2 = 1\n" for t in names))
    assert chosen(mix=mix, suite="strict", exclude="5") == {"gram_schmidt"}
    with pytest.raises(ValueError, match=GUESSABLE):
        select(mix=mix, suite="strict", topics=GUESSABLE)


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"suite": "strict", "topics": ["eigenvalues", GUESSABLE]}, f"leaves out {GUESSABLE},"),
        ({"sections": "5F"}, "sections.*'5F'"),
        ({"sections": "eigenvalues"}, "sections.*'eigenvalues'"),
        ({"sections": "7-3"}, "sections.*'7-3'"),
        ({"sections": []}, "sections is empty"),
        ({"sections": "9D"}, "'book' has every section"),
        ({"exclude": 10}, "exclude.*'10'"),
        ({"exclude": "eigenvalus"}, "exclude.*nearest is 'eigenvalues'"),
        ({"exclude": "1-9"}, "leave none"),
    ],
)
def test_a_bad_choice_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        la.generate(**options)


def test_a_curriculum_keeps_to_them():
    curriculum = la.Curriculum(sections="2", exclude="2A", levels=2)
    assert {task.section for task in islice(curriculum, 4)} == {"2C"}


@pytest.mark.parametrize(
    "command",
    ["topics --suite core", "calibrate --dry-run --n 2", "audit --suite core --levels 2 --count 2"],
)
def test_the_commands_keep_to_them(command, capsys):
    main([*command.split(), "--sections", "2", "--exclude", "2A"])
    out = capsys.readouterr().out
    assert "sum_intersection_dimension" in out
    assert "linear_independence" not in out and "eigenvalues" not in out


@pytest.mark.parametrize("format", ["plain", "trl", "verl", "sft"])
def test_an_export_keeps_to_them_and_carries_the_system_prompt(format, tmp_path):
    options = f"{tmp_path}/rows.jsonl --format {format} --sections 2 --exclude 2A --count 1"
    assert main(["export", *options.split(), "--system-prompt", "Be brief."]) == 0
    row = json.loads((tmp_path / "rows.jsonl").read_text(encoding="utf-8"))
    (task,) = la.generate(topics="sum_intersection_dimension", count=1)
    if format == "plain":
        assert (row["system_prompt"], row["prompt"]) == ("Be brief.", task.prompt)
    else:
        said = [(message["role"], message["content"]) for message in row["prompt"]]
        assert said == [("system", "Be brief."), ("user", task.prompt)]
