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
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

MAX_BYTES = 1 << 30
_SOURCES = ("language", "documents/files.py", "ontology", "rules", "arrays.py", "cache.py")
_LIBRARIES = (
    "simplemma",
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
    """What `store` was given, with lists for tuples."""
    # With no home folder, finding the cache is a RuntimeError.
    with suppress(OSError, RuntimeError, ValueError):
        checksum, _, content = _path(key).read_bytes().partition(b"\n")
        if checksum == digest(content).encode():
            entry = dict(np.load(BytesIO(content), allow_pickle=False))
            return dict(json.loads(entry.pop("json").tobytes())) | entry
    return None


def store(key: str, entry: Mapping[str, Any]) -> None:
    """Values are arrays or JSON data. The key must cover the content and settings behind them."""
    arrays: dict[str, Any] = {
        name: one for name, one in entry.items() if isinstance(one, np.ndarray)
    }
    plain = json.dumps({name: one for name, one in entry.items() if name not in arrays})
    np.savez(archive := BytesIO(), json=np.frombuffer(plain.encode(), np.uint8), **arrays)
    content = archive.getvalue()
    with suppress(OSError, RuntimeError):
        path = _path(key)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.write_bytes(digest(content).encode() + b"\n" + content)
            draft.replace(path)
        _drop_oldest(path.parent)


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
