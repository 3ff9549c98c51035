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

import numpy as np
from platformdirs import user_cache_path

MAX_BYTES = 1 << 30
_SOURCES = (
    "annotation",
    "language",
    "documents/files.py",
    "ontology",
    "rules",
    "arrays.py",
    "cache.py",
)
_LIBRARIES = (
    "simplemma",
    "PyStemmer",
    "spacy",
    "spacy-lookups-data",
    "pyoxigraph",
    "owlready2",
    "py-horned-owl",
)
_SUFFIX = ".ontoseg"


def digest(*parts: bytes | str) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        content = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hashed.update(hashlib.sha256(content).digest())
    return hashed.hexdigest()


def load(key: str) -> dict[str, Any] | None:
    """What `store` was given, with lists for tuples. Its arrays are read-only."""
    # With no home folder, finding the cache is a RuntimeError.
    with suppress(OSError, RuntimeError, ValueError), _path(key).open("rb") as file:
        seal, header = file.readline(), file.readline()
        if seal != _seal(header):
            return None
        plain, layout, checksum = json.loads(header)
        parts = [file.read(size) for _, _, size in layout]
        if checksum == digest(*parts):
            return dict(plain) | {
                name: np.frombuffer(part, dtype) if dtype else part
                for (name, dtype, _), part in zip(layout, parts, strict=True)
            }
    return None


def store(key: str, entry: Mapping[str, Any]) -> None:
    """Values are flat arrays, bytes or JSON data. The key must cover all that is behind them.

    Arrays and bytes follow the header as they are, so that loading copies each only once.
    """
    plain, layout, parts = {}, [], []
    for name, value in entry.items():
        if isinstance(value, np.ndarray | bytes):
            parts.append(part := value if isinstance(value, bytes) else value.tobytes())
            layout.append((name, "" if isinstance(value, bytes) else value.dtype.str, len(part)))
        else:
            plain[name] = value
    header = json.dumps([plain, layout, digest(*parts)]).encode() + b"\n"
    with suppress(OSError, RuntimeError):
        path = _path(key)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            with (draft := Path(folder, path.name)).open("wb") as file:
                file.writelines([_seal(header), header, *parts])
            draft.replace(path)
        _drop_oldest(path.parent)


def _seal(header: bytes) -> bytes:
    return digest(header).encode() + b"\n"


def _path(key: str) -> Path:
    folder = os.environ.get("ONTOSEG_CACHE") or user_cache_path("ontoseg", appauthor=False)
    return Path(folder, digest(key, _versions()) + _SUFFIX)


@cache
def _versions() -> str:
    """The code's own text, rather than its version number, which an edited checkout keeps."""
    places = [Path(__file__).parent / name for name in _SOURCES]
    files = [file for place in places for file in sorted(place.rglob("*.py")) or [place]]
    return digest(sys.version, *map(version, _LIBRARIES), *(file.read_bytes() for file in files))


def _drop_oldest(folder: Path) -> None:
    entries = [(file.stat(), file) for file in folder.glob(f"*{_SUFFIX}")]
    total = 0
    for status, file in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        total += status.st_size
        if total > MAX_BYTES:
            file.unlink()
