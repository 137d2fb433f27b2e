"""The files that are made from saved runs."""

import json
from pathlib import Path

from ..integrations.files import write_whole
from ..tasks.catalogue import all_topics
from ..tasks.mix import Mix, write_mix
from .page import render, render_comparison
from .results import Results
from .run import MANIFEST, MIX, PAGE, SUMMARY, Run, digest
from .summary import Summary, summarize
from .weights import training_mix

_STAMP = "# Written by ladr-axler calibrate, which never replaces an edited copy. Checksum: "


def write_reports(run: Run) -> tuple[Summary, list[Path]]:
    """Grade the run, and return its summary and the files written."""
    results = Results.of(run)
    summary = summarize(results)
    observed = [
        (result.task.topic, result.task.level, result.group)
        for result in sorted(results.by_task.values(), key=lambda r: (r.task.section, r.task.topic))
        if result.task.topic in all_topics()
    ]
    mix = training_mix(observed) if any(group.size for *_, group in observed) else {}
    paths = [run.folder / SUMMARY, run.folder / PAGE]
    write_whole(paths[0], json.dumps(summary, indent=1) + "\n")
    if mix:
        paths.append(_save_mix(run.folder, mix))
    write_whole(paths[1], render(results, summary, mix))
    return summary, paths


def write_comparison(folder: Path, a: Results, b: Results, summary: Summary) -> list[Path]:
    """It replaces an earlier comparison, and nothing else."""
    paths = [folder / SUMMARY, folder / PAGE]
    earlier = paths[0].is_file() and b'\n "flipped": [' in paths[0].read_bytes()
    if taken := [path for path in [folder / MANIFEST, *paths * (not earlier)] if path.exists()]:
        raise ValueError(f"{taken[0]} is not a comparison's: choose another --out")
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(paths[0], json.dumps(summary, indent=1) + "\n")
    write_whole(paths[1], render_comparison(a, b, summary))
    return paths


def _save_mix(folder: Path, mix: Mix) -> Path:
    """In `mix.toml`, or beside it if someone has edited that."""
    path, copy = folder / MIX, 1
    while path.exists() and _is_edited(path):
        copy += 1
        path = folder / f"mix-{copy}.toml"
    text = write_mix(mix)
    write_whole(path, f"{_STAMP}{digest(text)}\n{text}")
    return path


def _is_edited(path: Path) -> bool:
    stamp, _, text = path.read_text(encoding="utf-8-sig", errors="replace").partition("\n")
    return stamp != _STAMP + digest(text)
