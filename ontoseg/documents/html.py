"""HTML: the text that a browser would show."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from lxml import etree

from ontoseg.documents.document import Document
from ontoseg.documents.pieces import Piece, Role, assemble
from ontoseg.language.language import words

_UNSEEN = words("title script style template noscript svg iframe object select button textarea")
_ASIDES = words("nav footer figure figcaption caption pre dl")
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {*_ASIDES, *_LEVELS} | words(
    """address article aside blockquote body center dd details div dt fieldset form header hr legend
    li main ol p section summary table tr ul"""
)
_HIDDEN = re.compile(r"display\s*:\s*none")
_WHITE = re.compile(r"[ \t\r\n\f]+")


@dataclass
class _Context:
    """What an open element passes on to its content."""

    role: Role = "body"
    level: int = 0
    unseen: bool = False
    verbatim: bool = False
    #: Inside an ordered list, the next item's number, shared by all that the list holds.
    counter: list[int] | None = None


class _Reader:
    """Takes the parser's events, so that no tree is built and depth does not matter."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.open = [_Context()]
        self.parts: list[str] = []
        self.marker = ""
        #: For each open table, the number of pieces before it.
        self.tables: list[int] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        outer = self.open[-1]
        if tag in _BLOCKS:
            self._end_block()
        inner = replace(outer)
        self.open.append(inner)
        inner.unseen |= (
            tag in _UNSEEN
            or "hidden" in attributes
            or "headerlink" in attributes.get("class", "")
            or bool(_HIDDEN.search(attributes.get("style", "")))
        )
        if inner.unseen:
            return
        if tag in _ASIDES or attributes.get("role") in ("navigation", "doc-toc"):
            inner.role, inner.verbatim = "aside", outer.verbatim or tag == "pre"
        elif tag in _LEVELS and outer.role != "aside":
            inner.level = _LEVELS[tag]
        elif tag == "table":
            self.tables.append(len(self.pieces))
        elif tag in ("ol", "ul"):
            first = attributes.get("start", "")[:9]
            inner.counter = [int(first) if first.isdecimal() else 1] if tag == "ol" else None
        elif tag == "li":
            inner.role = "item" if outer.role == "body" else outer.role
            self.marker = f"{outer.counter[0]}. " if outer.counter else "• "
            if outer.counter:
                outer.counter[0] += 1
        elif tag in ("td", "th"):
            self.parts.append("\t")
        elif tag == "br":
            self.parts.append(" " if inner.level else "\n")

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_block()
        if tag == "li":
            self.marker = ""
        if not self.open.pop().unseen and tag == "table" and self.tables:
            rows = self.pieces[self.tables.pop() :]
            # A table that holds headings is there to lay out the page.
            if not any(row.level for row in rows):
                for row in rows:
                    row.role = "row"

    def data(self, text: str) -> None:
        if not self.open[-1].unseen:
            self.parts.append(text if self.open[-1].verbatim else _WHITE.sub(" ", text))

    def close(self) -> list[Piece]:
        self._end_block()
        return self.pieces

    def _end_block(self) -> None:
        context, text = self.open[-1], "".join(self.parts)
        if context.unseen:
            return
        self.parts = []
        if not context.verbatim:
            text = re.sub(r" ?([\t\n]) ?", r"\1", re.sub("  +", " ", text))
        for part in filter(str.strip, text.split("\n\n")):
            marker = "" if context.level else self.marker
            self.pieces.append(Piece(marker + part.strip(), context.role, context.level))
            self.marker = ""


def parse_html(markup: str, source: str) -> Document:
    # Given as UTF-8, so that a wrong or outdated <meta charset> cannot undo the decoding.
    parser = etree.HTMLParser(target=_Reader(), encoding="utf-8", huge_tree=True)
    return assemble(etree.fromstring(markup.encode() or b" ", parser), source)
