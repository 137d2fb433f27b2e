"""Mix files: a weight for each topic and level, in TOML.

format = 1

[weights.eigenvalues]
3 = 1.0
4 = 2.5
"""

import tomllib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ..planting.draws import LEVELS
from .catalogue import topic_named

FORMAT = 1
MAX_WEIGHT = 10**12

Mix = dict[tuple[str, int], float]
"""The weight of each (topic, level). Only the ratios matter."""


def read_mix(path: str | PathLike[str]) -> Mix:
    """The positive weights in the file. An error names the file and the key."""
    try:
        return _weights(tomllib.loads(Path(path).read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError as error:
        raise ValueError(f"mix {path}: not UTF-8 (UTF-16, perhaps); save it as UTF-8") from error
    except (OSError, ValueError) as error:
        raise ValueError(f"mix {path}: {error}") from error


def write_mix(mix: Mapping[tuple[str, int], float]) -> str:
    """The text of a mix file."""
    tables: dict[str, str] = {}
    for (topic, level), weight in mix.items():
        tables[topic] = tables.get(topic, f"\n[weights.{topic}]\n") + f"{level} = {weight:.4g}\n"
    note = "# Each line is level = weight. Only ratios matter, and 0 leaves a level out."
    return f"{note}\nformat = {FORMAT}\n{''.join(tables.values())}"


def _weights(document: dict[str, Any]) -> Mix:
    if (version := document.get("format", FORMAT)) != FORMAT:
        raise ValueError(f"format is {version!r}, and this release reads format {FORMAT}")
    if unknown := sorted(document.keys() - {"format", "weights"}):
        raise ValueError(f"unknown key {unknown[0]!r}; weights go in tables named [weights.TOPIC]")
    mix: Mix = {}
    for topic, table in _table(document.get("weights"), "weights").items():
        try:
            topic_named(topic)
        except ValueError as error:
            raise ValueError(f"weights.{topic}: {error}") from None
        for level, weight in _table(table, f"weights.{topic}").items():
            key = f"weights.{topic}.{level}"
            if level not in map(str, LEVELS):
                raise ValueError(f"{key}: a level is a whole number from 1 to 10")
            if type(weight) not in (int, float) or not 0 <= weight <= MAX_WEIGHT:
                raise ValueError(f"{key}: a weight is a number from 0 to 1e12, not {weight!r}")
            if weight:
                mix[topic, int(level)] = weight
    if not mix:
        raise ValueError("weights: none is positive")
    return mix


def _table(value: object, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{key}: expected a table, such as [weights.eigenvalues] with 3 = 1.0")
    return value
