"""Word files (.docx), as they read with all tracked changes accepted."""

import re
import zlib
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.package import Package
from lxml import etree

from ontoseg.documents.document import Document
from ontoseg.documents.files import MAX_FILE_BYTES
from ontoseg.documents.pieces import Piece, assemble, commonest
from ontoseg.documents.word_numbering import ON, Node, Numbering, W, setting
from ontoseg.errors import OntosegError

MAX_XML_BYTES = 200 << 20
_SIGNS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n"}
_SIGNS[W + "noBreakHyphen"] = "-"
_NOTES = {"footnote": RELATIONSHIP_TYPE.FOOTNOTES, "endnote": RELATIONSHIP_TYPE.ENDNOTES}
_PAGE_BREAK = W + "lastRenderedPageBreak"
#: Deleted text, and the second copy of each text box that is kept for old versions of Word.
_UNSEEN = (W + "del", W + "moveFrom", "{*}Fallback")
_HEADING_STYLE = re.compile(r"heading ([1-9])")
_ASIDE_STYLE = re.compile(r"(?:toc|contents|index) \d|caption|table of figures")
#: A line of a contents page that was typed without its style.
_TAB_AND_PAGE = re.compile(r"\t\d{1,4}\s*\Z")
_DAMAGE = (BadZipFile, EOFError, KeyError, OpcError, ValueError, etree.LxmlError, zlib.error)


def parse_word(content: bytes, source: str) -> Document:
    try:
        _check_archive(ZipFile(BytesIO(content)), source)
        pieces = _Reader(Package.open(BytesIO(content)).main_document_part).read()
    except OntosegError:
        raise
    except (*_DAMAGE, RuntimeError, AttributeError) as error:
        raise OntosegError(
            f"{source}: the Word file is damaged. Open it in Word and save it again."
        ) from error
    return assemble(pieces, source)


def _check_archive(archive: ZipFile, source: str) -> None:
    members = archive.infolist()
    if not any(member.filename.startswith("word/") for member in members):
        raise OntosegError(
            f"{source}: this is an archive or an office file other than Word's. "
            "Unpack it, or save it as .docx or PDF."
        )
    markup = sum(one.file_size for one in members if one.filename.endswith((".xml", ".rels")))
    if markup > MAX_XML_BYTES or sum(one.file_size for one in members) > MAX_FILE_BYTES:
        raise OntosegError(
            f"{source}: unpacked, it is over the limit of {MAX_XML_BYTES >> 20} MB of markup "
            f"or {MAX_FILE_BYTES >> 20} MB in all. Split it."
        )
    # This reads in small steps, so a member that lies about its size does no harm.
    if any(member.flag_bits & 1 for member in members) or archive.testzip():
        raise BadZipFile


class _Reader:
    def __init__(self, main: Node) -> None:
        parts = {one.reltype: one.target_part for one in main.rels.values() if not one.is_external}
        self.root = _root(main)
        styles = _root(parts.get(RELATIONSHIP_TYPE.STYLES))
        self.styles = {one.get(W + "styleId"): one for one in styles.iter(W + "style")}
        defaults = [one for one in self.styles.values() if one.get(W + "default") in ON]
        self.default_style = next(
            (one.get(W + "styleId") for one in defaults if one.get(W + "type") == "paragraph"), None
        )
        self.default_size = setting(styles, "docDefaults", "rPrDefault", "rPr", "sz") or "20"
        self.numbering = Numbering(_root(parts.get(RELATIONSHIP_TYPE.NUMBERING)))
        self.notes = {
            (f"{W}{kind}Reference", note.get(W + "id")): note
            for kind, relation in _NOTES.items()
            for note in _root(parts.get(relation)).iter(W + kind)
        }
        self.inherited = cache(self._inherited)

    def read(self) -> list[Piece]:
        pieces = list(self._blocks(self.root))
        # Only Word itself records where it last broke the pages.
        if any(piece.page_starts for piece in pieces):
            pieces.insert(0, Piece("", page_starts=[0]))
        return pieces

    def _blocks(self, container: Node) -> Iterator[Piece]:
        for child in container:
            if child.tag == W + "p":
                yield from self._paragraph(child)
            elif child.tag == W + "tbl":
                yield from self._table(child)
            elif "Contents" in (setting(child, "sdtPr", "docPartObj", "docPartGallery") or ""):
                yield from self._asides(child, keep_titles=True)
            else:
                yield from self._blocks(child)

    def _asides(self, container: Node, keep_titles: bool = False) -> Iterator[Piece]:
        for piece in self._blocks(container):
            if not keep_titles or "\t" in piece.text:
                piece.role, piece.level = "aside", 0
            yield piece

    def _table(self, table: Node) -> Iterator[Piece]:
        rows = [
            [list(self._blocks(cell)) for cell in _within(row, "tc")]
            for row in _within(table, "tr")
        ]
        pieces = [piece for row in rows for cell in row for piece in cell]
        # One column is a frame round the text, and a table with headings lays out the page.
        if all(len(row) < 2 for row in rows) or any(piece.level for piece in pieces):
            yield from pieces
            return
        for row in rows:
            text = "\t".join(" ".join(piece.text for piece in cell) for cell in row)
            # Each cell of a row that straddles two pages records the same break.
            turns = max((sum(len(one.page_starts) for one in cell) for cell in row), default=0)
            yield Piece(text, "row", page_starts=[0] * turns)

    def _paragraph(self, paragraph: Node) -> Iterator[Piece]:
        style = setting(paragraph, "pPr", "pStyle") or self.default_style

        def value(*path: str) -> str | None:
            own = setting(paragraph, "pPr", *path)
            return self.inherited(style, "pPr", *path) if own is None else own

        name = (self.inherited(style, "name") or "").lower()
        label = self.numbering.next_label(value("numPr", "numId"), value("numPr", "ilvl"), style)
        piece, annexes = self._content(paragraph, style, f"{label} " if label else "")
        outline, named = value("outlineLvl"), _HEADING_STYLE.fullmatch(name)
        if _ASIDE_STYLE.fullmatch(name):
            piece.role = "aside"
        elif (named or (outline and int(outline) < 9)) and not _is_clause(piece.text):
            piece.level = int(named[1]) if named else int(outline or 0) + 1
        elif name == "title":
            piece.role = "title"
        elif _TAB_AND_PAGE.search(piece.text, len(label) + 2):
            piece.role = "aside"
        elif label:
            piece.role = "item"
        yield piece
        for annex in annexes:
            for aside in self._asides(annex):
                aside.page_starts = []
                yield aside

    def _content(self, paragraph: Node, style: str | None, label: str) -> tuple[Piece, list[Node]]:
        """Its text and its type, and the notes and text boxes that hang from it."""
        piece, annexes, looks = Piece(label), [], []
        for run in _within(paragraph, "r"):
            if self._look(run, style, "vanish") in ON:
                continue
            before = len(piece.text)
            for child in run:
                if child.tag == W + "t":
                    piece.text += child.text or ""
                elif child.tag in _SIGNS:
                    piece.text += _SIGNS[child.tag]
                elif child.tag == _PAGE_BREAK:
                    piece.page_starts.append(0 if piece.text == label else len(piece.text))
                elif (child.tag, child.get(W + "id")) in self.notes:
                    annexes.append(self.notes.pop((child.tag, child.get(W + "id"))))
                elif child.tag != W + "rPr":
                    annexes += _within(child, "txbxContent")
            size = float((self._look(run, style, "sz") or self.default_size).removesuffix("pt")) / 2
            looks.append((size, self._look(run, style, "b") in ON, piece.text[before:].strip()))
        piece.size = commonest(((size, text) for size, _, text in looks), default=0.0)
        piece.bold = all(bold for _, bold, text in looks if text)
        if piece.text == label:
            piece.text = ""
        return piece, annexes

    def _look(self, run: Node, style: str | None, name: str) -> str | None:
        own = setting(run, "rPr", name)
        if own is None:
            own = self.inherited(setting(run, "rPr", "rStyle"), "rPr", name)
        return self.inherited(style, "rPr", name) if own is None else own

    def _inherited(self, style: str | None, *path: str) -> str | None:
        """A setting of a style, or else of the styles that it is based on."""
        for _ in self.styles:  # bounds a cycle
            if style not in self.styles:
                break
            if (found := setting(self.styles[style], *path)) is not None:
                return found
            style = setting(self.styles[style], "basedOn")
        return None


def _is_clause(text: str) -> bool:
    """Contracts and rulebooks often number their prose with heading styles."""
    return len(text.split()) > (12 if text.rstrip().endswith((".", ";", ":")) else 40)


def _root(part: Node | None) -> Node:
    if part is None:
        return etree.Element("absent")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
    root = part.element if hasattr(part, "element") else etree.fromstring(part.blob, parser)
    etree.strip_elements(root, *_UNSEEN)
    return root


def _within(node: Node, name: str) -> Iterator[Node]:
    """The nearest descendants of that name: links, fields and controls may wrap them."""
    for child in node:
        if child.tag == W + name:
            yield child
        else:
            yield from _within(child, name)
