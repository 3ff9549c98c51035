"""Compiled data, kept between runs. The cache is disposable: any trouble with it is a miss."""

import hashlib
import json
import os
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

MAX_BYTES = 1 << 30
_SOURCES = ("language", "documents/files.py", "ontology", "rules", "annotation", "cache.py")
_LIBRARIES = ("simplemma", "spacy-lookups-data", "pyoxigraph", "owlready2", "py-horned-owl")


def digest(*parts: bytes | str) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        content = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hashed.update(hashlib.sha256(content).digest())
    return hashed.hexdigest()


def load(key: str) -> dict[str, Any] | None:
    """What `store` was given, with lists for tuples. The archive's checksums catch damage."""
    try:
        with _path(key).open("rb") as file, np.load(file, allow_pickle=False) as archive:
            entry = dict(archive)
        return entry | dict(json.loads(entry.pop("json").tobytes()))
    except (OSError, ValueError, EOFError, KeyError, TypeError, RuntimeError, BadZipFile):
        return None


def store(key: str, entry: Mapping[str, Any]) -> None:
    """Values are arrays or JSON data. The key must cover the content and settings behind them."""
    arrays: dict[str, Any] = {
        name: one for name, one in entry.items() if isinstance(one, np.ndarray)
    }
    plain = json.dumps({name: one for name, one in entry.items() if name not in arrays})
    with suppress(OSError, RuntimeError):
        path = _path(key)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            np.savez(draft, json=np.frombuffer(plain.encode(), np.uint8), **arrays)
            draft.replace(path)
        _drop_oldest(path.parent)


def _path(key: str) -> Path:
    folder = os.environ.get("ONTOSEG_CACHE") or user_cache_path("ontoseg", appauthor=False)
    return Path(folder, f"{digest(key, _versions())}.ontoseg.npz")


@cache
def _versions() -> str:
    """The code's own text, rather than its version number, which an edited checkout keeps."""
    package = Path(__file__).parent
    files = [
        file for name in _SOURCES for file in [package / name, *(package / name).rglob("*.py")]
    ]
    sources = (file.read_bytes() for file in sorted(files) if file.is_file())
    return digest(sys.version, *map(version, _LIBRARIES), *sources)


def _drop_oldest(folder: Path) -> None:
    entries = [(file.stat(), file) for file in folder.glob("*.ontoseg.npz")]
    total = 0
    for status, file in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        total += status.st_size
        if total > MAX_BYTES:
            file.unlink()
