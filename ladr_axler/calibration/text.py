"""Text from a model or a server, made safe to show."""

import re

# Control characters, marks that reorder a line, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    r"""The text, with each character that could steer a terminal or break a file spelled out.

    >>> print(visible("\x1b[2J λ \ud83d"))
    \x1b[2J λ \ud83d
    """
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def clipped(text: str, limit: int) -> str:
    """The start and the end of a long text; the end is where the answer is."""
    if len(text) <= limit:
        return text
    head = limit // 3
    return (
        f"{text[:head]} [... {len(text) - limit:,} characters left out ...] {text[head - limit :]}"
    )


def percent(share: float | None, places: int = 0) -> str:
    return "-" if share is None else f"{share:.{places}%}"


def span(interval: tuple[float, float] | None) -> str:
    return "-" if interval is None else f"{100 * interval[0]:.0f}-{interval[1]:.0%}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def points(difference: float) -> str:
    """A difference of shares, in percentage points."""
    return f"{100 * difference:+z.1f}"


def points_span(interval: tuple[float, float]) -> str:
    return " to ".join(map(points, interval))
