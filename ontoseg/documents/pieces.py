"""For formats whose text must be put together: their paragraphs, and the document they make."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

import numpy as np

from ontoseg.documents.document import Document, Heading
from ontoseg.documents.headings import infer_headings
from ontoseg.documents.structure import LEADER, build_document, tidy
from ontoseg.language.tokens import SPACES

Look = TypeVar("Look")
Role = Literal["body", "item", "aside", "row", "title"]


@dataclass
class Piece:
    text: str
    role: Role = "body"
    #: Its level if the file declares it a heading, else 0.
    level: int = 0
    #: The size of its type in points, or 0 if unknown.
    size: float = 0
    bold: bool = False
    #: The offsets in its text at which a page starts.
    page_starts: list[int] = field(default_factory=list)


def assemble(pieces: Iterable[Piece], source: str) -> Document:
    """A blank line parts the pieces, except the rows of a table."""
    kept: list[Piece] = []
    parts, spans, pages, length = [], [], [], 0
    for piece in pieces:
        text = piece.text.strip(SPACES)
        if text and kept:
            parts.append("\n" if piece.role == kept[-1].role == "row" else "\n\n")
            length += len(parts[-1])
        indent = piece.text.find(text)
        pages += [length + min(max(start - indent, 0), len(text)) for start in piece.page_starts]
        if text:
            kept.append(piece)
            parts.append(text)
            spans.append((length, length + len(text)))
            length += len(text)
    text, blocks = "".join(parts), np.array(spans, np.int64).reshape(-1, 2)
    asides = {
        number
        for number, piece in enumerate(kept)
        if piece.role in ("aside", "row") or LEADER.search(piece.text[-24:])
    }
    headings = [
        Heading(*span, piece.level, tidy(piece.text))
        for span, piece in zip(spans, kept, strict=True)
        if piece.level
    ]
    declared, prominence = {heading.start for heading in headings}, _prominence(kept)
    inferred = infer_headings(text, blocks, prominence, asides)
    # Where the author used heading styles, only the title and the contents page go without.
    if len(headings) > 1:
        front = {spans[number][0] for number in prominence if spans[number][0] < headings[0].start}
        inferred = [one._replace(level=headings[0].level) for one in inferred if one.start in front]
    # A title is a heading however long it is.
    inferred += [
        Heading(*span, headings[0].level if headings else 1, tidy(piece.text))
        for span, piece in zip(spans, kept, strict=True)
        if piece.role == "title" and all(one.start != span[0] for one in inferred)
    ]
    headings = sorted([*headings, *(one for one in inferred if one.start not in declared)])
    items = {number for number, piece in enumerate(kept) if piece.role == "item"}
    return build_document(text, source, blocks, headings, asides, items, pages)


def commonest(texts: Iterable[tuple[Look, str]], default: Look) -> Look:
    """The look, such as a size of type, in which most of the characters are set."""
    lengths: Counter[Look] = Counter()
    for look, text in texts:
        lengths[look] += len(text)
    return max(lengths, key=lengths.__getitem__, default=default)


def _prominence(pieces: Sequence[Piece]) -> dict[int, float]:
    body = (((one.size, one.bold), one.text) for one in pieces if one.role == "body")
    size, bold = commonest(body, default=(0.0, False))
    return {
        number: 1 + piece.size + piece.bold / 4
        for number, piece in enumerate(pieces)
        if piece.size > 1.08 * size or (piece.bold and not bold and piece.size >= 0.9 * size)
    }
