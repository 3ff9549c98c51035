"""What a Python caller may give as a text."""

import re
from os import PathLike
from os.path import isfile
from pathlib import Path

from ontoseg.documents.document import Document
from ontoseg.documents.reading import parse_text, read_document
from ontoseg.errors import OntosegError

#: A string is the text itself, and a path is a file to read.
Text = str | PathLike[str] | Document

_FILE_NAME = re.compile(r"(?i).{1,250}\.(?:docx|html?|md|pdf|txt)")


def as_document(text: Text) -> Document:
    if isinstance(text, Document):
        return text
    if isinstance(text, PathLike):
        return read_document(Path(text))
    if not isinstance(text, str):
        raise OntosegError(
            f"A text cannot be of type {type(text).__name__}. "
            "Give a str, a pathlib.Path or an ontoseg.Document."
        )
    if _FILE_NAME.fullmatch(text) and (" " not in text or isfile(text)):  # noqa: PTH113
        raise OntosegError(
            f"{text!r} looks like a file's name, but a str is the text itself. "
            f"Give Path({text!r}) to read the file, or Document({text!r}) for these very words."
        )
    return parse_text(text)
