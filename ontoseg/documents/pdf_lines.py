"""The lines of a PDF, each with its place and its type."""

import math
import re
from collections.abc import Iterator
from ctypes import c_double, c_int, create_string_buffer
from dataclasses import dataclass
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from ontoseg.documents.markers import MARKER
from ontoseg.documents.pieces import commonest

# PDFium gives U+0002 for a hyphen at the end of a line, and no line end after it.
_WORD = re.compile(r"[^ \t\r\n\x02]++\x02?|\x02")
#: If these digits are raised, they call a note. In "m2" they would be a power.
_NOTE_CALL = re.compile(r"(?:(?<=[^\W\d]{3})|(?<=\D[.,;:»”)]))\d[\d,–-]*?(?=[.,;:)]?\Z)")
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|-medi(?!um)|cmbx|sfbx")
_LIGATURES = {0xFB00 + n: letters for n, letters in enumerate(("ff", "fi", "fl", "ffi", "ffl"))}
_FIRST_LIGATURE = chr(min(_LIGATURES))
_SPELLING = str.maketrans(_LIGATURES | dict.fromkeys(range(32), "") | {2: "-", 0xFFFE: "-"})
_SYMBOL = re.compile("^[\ue000-\uf8ff]$")
#: A gap wider than this many times the type size parts two cells.
_CELL_GAP = 1.2
#: A crooked scan leans by less than this many degrees.
LEAN = 15

_Bounds = tuple[float, float, float, float]


@dataclass(slots=True, eq=False)
class Line:
    """Words side by side: a whole line, or one cell's share. Lengths are in points."""

    text: str
    page: int
    left: float
    right: float
    #: From the top of the page down to its baseline.
    depth: float
    size: float
    bold: bool
    first_word_width: float
    #: The direction of its writing, in degrees.
    angle: int


class _Word(NamedTuple):
    text: str
    left: float
    right: float
    depth: float
    size: float
    bold: bool
    angle: int


class _Look(NamedTuple):
    """Places are measured along the writing, so that a turned page reads like any other."""

    cos: float
    sin: float
    top: float
    exact_size: float
    size: float
    bold: bool
    angle: int


class Page(NamedTuple):
    lines: list[Line]
    height: float
    has_images: bool


def read_pages(content: bytes) -> list[Page]:
    pages = []
    with pypdfium2.PdfDocument(content) as document:
        for number, page in enumerate(document):
            words = _words(page.get_textpage(), page.get_bbox())
            lines = [_line(cell, number) for row in _rows(words) for cell in _cells(row)]
            has_images = not lines and any(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
            pages.append(Page(lines, page.get_height(), has_images))
            page.close()
    return pages


def _words(page: Any, bounds: _Bounds) -> Iterator[_Word]:
    handle = page.raw
    # By character, since the text that PDFium gives in bulk does not keep to its own indices.
    codes = map(pdfium.FPDFText_GetUnicode, repeat(handle), range(page.count_chars()))
    text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
    x, y, call_x, call_y, box = c_double(), c_double(), c_double(), c_double(), pdfium.FS_RECTF()
    looks: dict[object, _Look] = {}
    for word in _WORD.finditer(text):
        first = word.start()
        # Words that were drawn together look alike, and each question to PDFium is slow.
        drawn = pdfium.FPDFText_GetTextObject(handle, first)
        if (key := bytes(drawn) if drawn else first) not in looks:
            looks[key] = _look(handle, first, bounds)
        cos, sin, top, exact_size, size, bold, angle = looks[key]
        pdfium.FPDFText_GetCharOrigin(handle, first, x, y)
        pdfium.FPDFText_GetLooseCharBox(handle, word.end() - 1, box)
        spelt = word[0]
        if not spelt.isalpha() and (call := _NOTE_CALL.search(spelt, max(0, len(spelt) - 20))):
            pdfium.FPDFText_GetCharOrigin(handle, first + call.start(), call_x, call_y)
            if (call_y.value - y.value) * cos - (call_x.value - x.value) * sin > 0.2 * exact_size:
                spelt = spelt[: call.start()] + spelt[call.end() :]
        if spelt := _spell(spelt):
            left = x.value * cos + y.value * sin
            right = max(box.left * cos, box.right * cos) + max(box.bottom * sin, box.top * sin)
            depth = top - (y.value * cos - x.value * sin)
            yield _Word(spelt, left, right, depth, size, bold, angle)


def _look(handle: Any, character: int, bounds: _Bounds) -> _Look:
    matrix, font = pdfium.FS_MATRIX(), create_string_buffer(256)
    pdfium.FPDFText_GetMatrix(handle, character, matrix)
    pdfium.FPDFText_GetFontInfo(handle, character, font, len(font), c_int())
    angle = math.atan2(matrix.b, matrix.a)
    cos, sin = math.cos(angle), math.sin(angle)
    top = max(bounds[1] * cos, bounds[3] * cos) - min(bounds[0] * sin, bounds[2] * sin)
    size = pdfium.FPDFText_GetFontSize(handle, character) * math.hypot(matrix.c, matrix.d)
    rounded, bold = max(round(abs(size) * 2) / 2, 1), bool(_BOLD.search(font.value))
    return _Look(cos, sin, top, size, rounded, bold, round(math.degrees(angle)))


def _spell(word: str) -> str:
    if word.isprintable() and (word.isascii() or max(word) < _FIRST_LIGATURE):
        return word
    paired = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    # Symbol fonts put their bullets among the private characters.
    return _SYMBOL.sub("•", paired.translate(_SPELLING))


def _rows(words: Iterator[_Word]) -> Iterator[list[_Word]]:
    row: list[_Word] = []
    for word in words:
        if row:
            last = row[-1]
            if (
                abs(word.depth - last.depth) > 0.6 * max(word.size, last.size)
                or word.left < last.left - last.size
                or LEAN < (word.angle - last.angle) % 360 < 360 - LEAN
            ):
                yield row
                row = []
        row.append(word)
    if row:
        yield row


def _cells(row: list[_Word]) -> Iterator[list[_Word]]:
    gaps = [word.left - before.right for before, word in pairwise(row)]
    # A justified line in a narrow column has wide gaps too, but all alike.
    justified = len(gaps) > 1 and max(gaps) - min(gaps) < 1
    start = 0
    for number, gap in enumerate(gaps, 1):
        if gap > _CELL_GAP * row[number].size and not justified:
            opening = " ".join(word.text for word in row[: number + 1])
            marker = MARKER.match(opening) if number <= 3 else None
            if not marker or marker.end() + 1 + len(row[number].text) < len(opening):
                yield row[start:number]
                start = number
    yield row[start:]


def _spaced(before: _Word, word: _Word) -> str:
    """PDFium may see a space before a sign that was drawn apart from its word."""
    touches = word.text in ("-", ".", ",") and word.left - before.right < 0.22 * word.size
    return word.text if touches else f" {word.text}"


def _line(words: list[_Word], page: int) -> Line:
    size = commonest(((word.size, word.text) for word in words), default=0.0)
    lettered = [word for word in words if word.text.lower() != word.text.upper()] or words
    return Line(
        words[0].text + "".join(map(_spaced, words, words[1:])),
        page,
        words[0].left,
        words[-1].right,
        next(word.depth for word in words if word.size == size),
        size,
        all(word.bold for word in lettered),
        words[0].right - words[0].left,
        words[0].angle,
    )
