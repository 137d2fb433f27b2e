"""Files of measured blind rates. The package keeps the last full audit's, to tell luck by."""

import json
from functools import cache
from pathlib import Path

Rates = dict[str, dict[str, float]]
"""By topic, then by level."""


def blind_rate(topic: str, level: int) -> float | None:
    """The best blind strategy's rate, or None for a topic that is newer than the record."""
    return _recorded().get(topic, {}).get(str(level))


def read_rates(path: Path) -> Rates:
    """Empty for a file that is yet to be written."""
    if not path.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {path.parent}")
    try:
        rates = json.loads(path.read_bytes()) if path.exists() else {}
        return {topic: {**row} for topic, row in rates.items()}
    except (ValueError, TypeError, AttributeError) as error:
        raise ValueError(f"{path} exists, and does not hold blind rates") from error


def write_rates(path: Path, rates: Rates) -> None:
    rows = ",\n".join(f"{json.dumps(topic)}: {json.dumps(row)}" for topic, row in rates.items())
    path.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")


@cache
def _recorded() -> Rates:
    return read_rates(Path(__file__).with_name("blind_rates.json"))
