"""A level that runs out of problems passes its share to its topic's other levels."""

from collections import Counter

import pytest

from ladr_axler import Task, generate
from ladr_axler.cli import main
from ladr_axler.tasks import stream as module
from ladr_axler.tasks.parallel import batched
from ladr_axler.tasks.selection import select

POOLS = {1: 30, 2: 150}
OPTIONS = {"topics": "eigenvalues", "levels": "1-4", "split": "train"}

quietly = pytest.mark.filterwarnings("ignore:.*ran out")


@pytest.fixture(autouse=True)
def minted(monkeypatch):
    """Levels 1 and 2 of every topic hold few problems. Gives the addresses minted."""
    addresses = []

    def mint(address):
        addresses.append(address)
        number = module.Rng(str(address)).integer(1, POOLS.get(address.level, 10**9))
        name = f"{address.topic}-{address.level}-{number}"
        return Task(name, address.topic, "5A", address.level, "int", name, "1", "{}")

    monkeypatch.setattr(module, "mint", mint)
    return addresses


def test_the_other_levels_share_the_rest_and_each_dry_level_is_named_once(minted):
    with pytest.warns(UserWarning) as said:
        tasks = list(generate(count=4000, **OPTIONS))
    levels = Counter(task.level for task in tasks)
    assert len({task.id for task in tasks}) == 4000
    assert all(0.95 * size <= levels[level] <= size for level, size in POOLS.items())
    assert abs(levels[3] - levels[4]) < 150
    assert [str(warning.message).partition(";")[0] for warning in said] == [
        f"eigenvalues at level {level} ran out of train problems after {levels[level]}"
        for level in POOLS
    ]
    assert len(minted) < 4000 + 10 * sum(POOLS.values())


@pytest.mark.parametrize("ahead", [7, 500, 5000])
@quietly
def test_reading_ahead_changes_no_task(ahead):
    def mapper(function, items):
        return (result for chunk in batched(items, ahead) for result in map(function, chunk))

    selection = select(count=1500, **OPTIONS)
    assert list(module.stream(selection, mapper)) == list(module.stream(selection))


@quietly
def test_a_larger_set_and_another_topic_change_no_task():
    both = generate(count=3000, **OPTIONS | {"topics": "eigenvalues,nilpotency_index"})
    among_others = [task for task in both if task.topic == "eigenvalues"]
    assert among_others[:1000] == list(generate(count=1000, **OPTIONS))


@quietly
def test_a_mix_passes_the_share_on_by_weight(tmp_path):
    (mix := tmp_path / "mix.toml").write_text("[weights.eigenvalues]\n1 = 20\n3 = 1\n4 = 3")
    levels = Counter(task.level for task in generate(mix=mix, count=2000))
    assert levels.keys() == {1, 3, 4} and 2.5 < levels[4] / levels[3] < 3.5


@quietly
def test_a_topic_with_no_level_left_is_an_error():
    with pytest.raises(ValueError, match=r"eigenvalues at level 2 ran out .* no other level"):
        list(generate(topics="eigenvalues", levels="1-2", count=200))


def test_export_says_so(tmp_path, capsys):
    flags = ["--topics=eigenvalues", "--levels=1,3", "--count=100", "--workers=1"]
    assert main(["export", *flags, str(tmp_path / "tasks.jsonl")]) == 0
    assert "ladr-axler: eigenvalues at level 1 ran out" in capsys.readouterr().err
