"""Rows read from a file, and written to one whole or not at all."""

import json
import os
import shutil
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from .rows import Row, record_batches

T = TypeVar("T")


def read_rows(
    lines: Iterable[bytes], name: object, read: Callable[[Row], T]
) -> Iterator[tuple[int, T]]:
    """What `read` makes of each row of JSON Lines, by line number. An error names its line."""
    empty = True
    for number, line in enumerate(lines, 1):
        try:
            if line.removeprefix(BOM_UTF8).strip():
                empty = False
                yield number, read(_row(line))
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{name}, line {number}: {error}") from error
    if empty:
        raise ValueError(f"{name} has no rows")


def _row(line: bytes) -> Row:
    try:
        text = line.decode("utf-8-sig").strip()
        if text.startswith("["):
            raise ValueError("a JSON array; write one JSON object a line, as `jq -c '.[]'` does")
        row = json.loads(text)
    except UnicodeDecodeError as error:
        raise ValueError("not UTF-8 (UTF-16, perhaps); save the file as UTF-8") from error
    except json.JSONDecodeError as error:
        cause = f"not JSON at column {error.colno}: {error.msg}"
        raise ValueError(f"{cause}; each line must be one JSON object, in UTF-8") from error
    if not isinstance(row, dict):
        raise ValueError("a row must be a JSON object")
    return row


def write_rows(table: Iterable[Row], path: Path, *, overwrite: bool = False) -> None:
    """Stream the rows to Parquet or JSON Lines, by the ending. A bad path reads no row."""
    write = {".parquet": _write_parquet, ".jsonl": _write_json_lines}.get(path.suffix.lower())
    if write is None:
        raise ValueError(f"{path} must end in .parquet or .jsonl")
    _check_target(path, overwrite)
    target = path.resolve()
    # Only within one file system is a rename atomic.
    with TemporaryDirectory(prefix=".ladr-axler-", dir=target.parent) as folder:
        draft = Path(folder, "partial")
        write(table, draft)
        _check_target(path, overwrite)
        if target.exists():
            _copy_access(target, draft)
        draft.replace(target)


def write_whole(path: Path, text: str) -> None:
    """A kill leaves the old file or the new one, never a part."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def _copy_access(old: Path, new: Path) -> None:
    """Keep the mode, and as much of the ownership as this user may give."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    shutil.copymode(old, new)


def _check_target(path: Path, overwrite: bool) -> None:
    if not path.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {path.parent}")
    if path.exists() and not path.is_file():
        raise FileExistsError(f"{path} exists and is not a regular file")
    if path.exists() and not overwrite:
        raise FileExistsError(f"{path} exists; pass --overwrite to replace it")


def _write_json_lines(table: Iterable[Row], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in table)


def _write_parquet(table: Iterable[Row], path: Path) -> None:
    from pyarrow.parquet import ParquetWriter

    batches = record_batches(table)
    first = next(batches)
    with ParquetWriter(path, first.schema, compression="zstd") as writer:
        for batch in chain([first], batches):
            writer.write_batch(batch)
