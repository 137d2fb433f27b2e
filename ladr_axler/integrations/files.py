"""Rows written to a file, whole or not at all."""

import json
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from .rows import Row, record_batches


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
