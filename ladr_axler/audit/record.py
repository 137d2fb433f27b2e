"""The blind rates that the last full audit measured, kept for reports to quote."""

import json
from functools import cache
from importlib.resources import files


def blind_rate(topic: str, level: int) -> float | None:
    """The best blind strategy's rate, or None for a topic that is newer than the record."""
    return recorded_rates().get(topic, {}).get(str(level))


@cache
def recorded_rates() -> dict[str, dict[str, float]]:
    text = files(__package__).joinpath("blind_rates.json").read_text(encoding="utf-8")
    rates: dict[str, dict[str, float]] = json.loads(text)
    return rates
