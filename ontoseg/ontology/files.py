"""From a name that the user gives to files, and from a file's bytes to its text."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ontoseg.bundled import BUNDLED
from ontoseg.documents.files import decode, is_folder, read_bytes, suffix_of, unreadable
from ontoseg.documents.folders import is_report
from ontoseg.errors import OntosegError
from ontoseg.ontology.syntaxes import SUFFIXES, recognise
from ontoseg.ontology.syntaxes.source import Source

#: A gzip file may unpack to this many bytes, and `MAX_GZIP_RATIO` times its own size.
FREE_GZIP_GROWTH = 64_000_000
MAX_GZIP_RATIO = 200
MAX_BYTES = 8_000_000_000

#: In a folder, a file so named is read only if it turns out to be an ontology or a glossary.
_DOUBTFUL_SUFFIXES = (".xml", ".json", ".skos", ".tsv")
_URL = re.compile(r"(?i)(?:https?|ftp):[/\\]")
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
#: Editors save these as one another and leave the declaration as it was, so the bytes decide.
_COMMON_ENCODINGS = re.compile(rb"(?i)utf-?(?:8|16).*|iso-?8859-1|latin-?1|.*1252|.*ascii")
_CHUNK = 1 << 22
_RAILWAY = BUNDLED / "ontologies" / "railway.owl"


class File(NamedTuple):
    #: As the user wrote it, for messages.
    name: str
    path: Path
    content: bytes

    def source(self) -> Source:
        text = _decode(_unpack(self.content, self.name), self.name)
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        return Source(self.name, text, self.path.as_uri())


def read_file(path: Path, name: str = "") -> File:
    try:
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise OntosegError(
                f"{path}: over the limit of {MAX_BYTES // 10**9} GB. Extract the part you need."
            )
        # An ontology may be far larger than any document. A pipe has a document's limit.
        content = path.read_bytes() if path.is_file() else read_bytes(path)
    except OSError as error:
        raise unreadable(path, error) from error
    return File(name or str(path), path.resolve(), content)


def read_named(name: str | Path) -> list[File]:
    if name == "railway":
        return [read_file(_RAILWAY, "railway")]
    if _URL.match(str(name)):
        raise OntosegError(f"{name}: ontologies are never fetched. Download it, and give its path.")
    if name == "":
        raise OntosegError("The ontology's name is empty. Give a file, a folder or 'railway'.")
    if paths := paths_named(name):
        return [*map(read_file, paths)]
    raise OntosegError(f"{name}: this folder holds no ontology file. Name the file itself.")


def paths_named(name: str | Path) -> list[Path]:
    """The files that an ontology's name stands for. A folder may hold texts beside them."""
    if name == "railway":
        return [_RAILWAY]
    path = Path(name).expanduser() if str(name).startswith("~/") else Path(name)
    return list(_ontologies_in(path)) if is_folder(path) else [path]


def _ontologies_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        if is_hidden or not path.is_file() or is_report(path):
            continue
        if suffix_of(path) in (*SUFFIXES, ".csv") or (
            suffix_of(path) in _DOUBTFUL_SUFFIXES and recognise(read_file(path).source())
        ):
            yield path


def _unpack(content: bytes, name: str) -> bytes:
    if content.startswith(b"%PDF-") or name.lower().endswith((".docx", ".doc", ".odt")):
        raise OntosegError(
            f"{name}: this is a document, not an ontology. Check the order of the arguments."
        )
    if content.startswith(b"PK\x03\x04"):
        raise OntosegError(
            f"{name}: this is a workbook or a zip archive. Save it as CSV, or unpack it."
        )
    if not content.startswith(b"\x1f\x8b"):
        return content
    packed, unpacked = io.BytesIO(content), io.BytesIO()
    try:
        with gzip.open(packed) as file:
            while unpacked.write(file.read(_CHUNK)):
                # Against what is read so far, so that a large bomb stops as soon as a small one.
                limit = FREE_GZIP_GROWTH + MAX_GZIP_RATIO * packed.tell()
                if unpacked.tell() > min(limit, MAX_BYTES):
                    raise OntosegError(
                        f"{name}: it unpacks past the limit of {FREE_GZIP_GROWTH // 10**6} MB plus "
                        f"{MAX_GZIP_RATIO} times its size, or {MAX_BYTES // 10**9} GB. "
                        "If you trust it, unpack it yourself."
                    )
    except (OSError, EOFError, zlib.error) as error:
        raise OntosegError(f"{name}: the gzip file is damaged. Download it again.") from error
    return unpacked.getvalue()


def _decode(content: bytes, name: str) -> str:
    declared = _DECLARED_ENCODING.match(content)
    if not declared or _COMMON_ENCODINGS.fullmatch(declared[1]):
        return decode(content, name)
    try:
        return content.decode(declared[1].decode())
    except (LookupError, UnicodeError) as error:
        raise OntosegError(
            f"{name}: it cannot be read as {declared[1].decode()}, the encoding that it declares. "
            "Save it as UTF-8."
        ) from error
