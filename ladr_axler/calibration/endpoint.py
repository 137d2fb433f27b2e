"""Where to ask, and the key that may go there and nowhere else."""

import os
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import quote, urlsplit

PRIME_URL, PRIME_KEY = "https://api.pinference.ai/api/v1", "PRIME_API_KEY"

SHORTEST_SECRET = 8
"""A shorter key is a placeholder, such as EMPTY or 1, and may turn up in honest text."""


@dataclass(frozen=True)
class Endpoint:
    url: str
    key: str = field(default="", repr=False)

    @classmethod
    def named(cls, url: str, key_variable: str | None) -> Self:
        """No error here repeats an argument that could be a secret given by mistake."""
        url = _plain(url)
        if key_variable is None and url != PRIME_URL:
            return cls(url)
        name = PRIME_KEY if key_variable is None else key_variable
        key = os.environ.get(name, "").strip()
        if not key and not re.fullmatch(r"[A-Z][A-Z0-9]{0,15}(_[A-Z0-9]{1,15})*", name):
            raise ValueError("--api-key-var takes the name of a variable that is set, not a key")
        if not key:
            raise ValueError(
                f"{name} is not set. Set it, choose another server with --base-url and "
                "--api-key-var, or try --dry-run"
            )
        if not re.fullmatch("[!-~]+", key):
            raise ValueError(f"the key in {name} has a space, a line break or a non-ASCII letter")
        return cls(url, key)

    @property
    def headers(self) -> dict[str, str]:
        team = os.environ.get("PRIME_TEAM_ID")
        return {"X-Prime-Team-ID": team} if team and self.url == PRIME_URL else {}

    def without_key(self, text: str, shortest: int = SHORTEST_SECRET) -> str:
        if len(self.key) < shortest:
            return text
        return text.replace(self.key, "[key]").replace(quote(self.key, safe=""), "[key]")


def _plain(url: str) -> str:
    if any(mark in url for mark in "@?#"):
        raise ValueError(
            "--base-url is saved with the run, so it takes no user, password or query: "
            "put the key in a variable, and name that with --api-key-var"
        )
    try:
        parts = urlsplit(url := url.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not url.isprintable():
        raise ValueError("--base-url must be an address such as http://localhost:8000/v1")
    return url.rstrip("/").removesuffix("/chat/completions")
