"""PDF: from lines on pages back to paragraphs, headings and tables."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

import pypdfium2

from ontoseg.documents.document import Document
from ontoseg.documents.hyphens import LineJoiner
from ontoseg.documents.lines import runs_on
from ontoseg.documents.markers import BULLETS, MARKER
from ontoseg.documents.pdf_lines import Line, Page, read_pages
from ontoseg.documents.pdf_margins import find_furniture
from ontoseg.documents.pdf_stamps import keeping, without_title_blocks, without_watermarks
from ontoseg.documents.pieces import Piece, Role, assemble, commonest
from ontoseg.documents.structure import CAPTION, LEADER
from ontoseg.errors import OntosegError, first_few

_FINISHED = re.compile(r"[.!?…:;][\s»”’\"')\]]*\Z")
#: How many lines away to look for the edges of a column, or for the rest of a table's row.
_NEAR = 8
_LABEL_WORDS = 6


def parse_pdf(content: bytes, source: str) -> Document:
    try:
        pages = without_watermarks(read_pages(content))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            reason = "the PDF is encrypted. Save a copy with no password."
        else:
            reason = "the PDF is damaged. Export or download it again."
        raise OntosegError(f"{source}: {reason}") from error
    drawn = [line for page in pages for line in page.lines]
    size = commonest(((line.size, line.text) for line in drawn), default=0.0)
    leading = _leading(drawn)
    furniture = find_furniture(pages, size, leading)
    pages = without_title_blocks(keeping(pages, lambda line: line not in furniture))
    lines = [line for page in pages for line in _in_reading_order(page.lines)]
    _check_text(lines, pages, source)
    return assemble(_Flow(lines, size, leading).pieces(len(pages)), source)


def _check_text(lines: list[Line], pages: list[Page], source: str) -> None:
    if not any(character.isalpha() for line in lines for character in line.text):
        raise OntosegError(
            f"{source}: the PDF has no text, so it is probably a scan. Run OCR on it first."
        )
    if scanned := [number for number, page in enumerate(pages, 1) if page.has_images]:
        logging.getLogger(__name__).warning(
            "%s: pages with an image and no text were left out (%s). Run OCR to read them.",
            source,
            first_few(scanned, 10),
        )


def _in_reading_order(lines: list[Line]) -> list[Line]:
    """A page is drawn in reading order, but for frames and figures, which come first or last."""
    jumps = [
        number
        for number, (before, line) in enumerate(pairwise(lines), 1)
        if before.depth - line.depth > 2 * line.size and line.left < before.right
    ]
    runs = [lines[first:stop] for first, stop in pairwise([0, *jumps, len(lines)])]
    main = max(runs, key=lambda run: sum(len(line.text) for line in run))
    placed: defaultdict[int, list[Line]] = defaultdict(list)
    for run in runs:
        if run is not main:
            below = (
                number
                for number, line in enumerate(main)
                if line.depth > run[0].depth and line.right > run[0].left
            )
            placed[next(below, len(main))] += run
    ordered = [one for number, line in enumerate(main) for one in (*placed[number], line)]
    return ordered + placed[len(main)]


class _Flow:
    def __init__(self, lines: list[Line], size: float, leading: float) -> None:
        self.lines, self.size, self.leading = lines, size, leading
        self.joiner = LineJoiner("\n".join(line.text for line in lines))
        self.cells = self._find_cells()
        margins = Counter(round(line.left) for line in lines if len(line.text) > 30)
        self.margins = {left + slack for left in margins for slack in (-1, 0, 1)}

    def pieces(self, page_count: int) -> Iterator[Piece]:
        starts = [n for n in range(len(self.lines)) if n == 0 or not self._continues(n)]
        page = -1
        for first, stop in pairwise([*starts, len(self.lines)]):
            lines = self.lines[first:stop]
            parts, page_starts, length = [], [], 0
            for line, following in zip(lines, [*lines[1:], None], strict=True):
                page_starts += [length] * (line.page - page)
                page = line.page
                if following is None:
                    parts.append(line.text)
                elif following.left > line.right and line in self.cells:
                    parts.append(line.text + "\t")
                else:
                    parts.append(self.joiner.join(line.text, following.text))
                length += len(parts[-1])
            text, bold = "".join(parts), all(line.bold for line in lines)
            yield Piece(text, self._role(lines, text), 0, lines[0].size, bold, page_starts)
        yield Piece("", page_starts=[0] * (page_count - 1 - page))

    def _role(self, lines: list[Line], text: str) -> Role:
        first = lines[0]
        if first in self.cells:
            return "row"
        # Footnotes and the words on a figure.
        if first.size < 0.87 * self.size:
            return "aside"
        is_plain = first.size <= self.size and not first.bold and not MARKER.match(text)
        is_short = text.count(" ") < _LABEL_WORDS and not _FINISHED.search(text)
        return (
            "aside" if is_plain and is_short and round(first.left) not in self.margins else "body"
        )

    def _continues(self, number: int) -> bool:
        """Whether this line is in the same paragraph as the one before."""
        before, line = self.lines[number - 1 : number + 1]
        if before in self.cells or line in self.cells:
            return self.cells.get(before) == self.cells.get(line)
        if abs(line.size - before.size) > 0.5 or LEADER.search(before.text[-24:]):
            return False
        drop = line.depth - before.depth
        # Otherwise it is at the top of a page or a column.
        is_below = line.page == before.page and drop > 0
        if is_below and drop > 1.18 * self.leading * line.size:
            return False
        if line.bold != before.bold and not line.text[0].islower():
            return False
        finished = bool(_FINISHED.search(before.text))
        _, right = self._column(number - 1)
        is_full = before.right + line.first_word_width + 0.6 * line.size > right
        if marker := MARKER.match(line.text):
            indent = abs(line.left - before.left) > 0.5 * line.size and is_below
            in_list = bool(MARKER.match(before.text)) and not indent
            opens = marker[0] in BULLETS or not is_full or in_list
            if opens or (
                finished and not marker["capital"] and not runs_on(before.text, line.text)
            ):
                return False
            if is_below and line.left < before.left - 0.5 * line.size and not marker["capital"]:
                return False
        elif runs_on(before.text, line.text):
            return True
        if CAPTION.match(line.text):
            return False
        if line.size > 1.08 * self.size:
            return is_below and not marker
        return is_full and not (finished and self._is_indented(number, is_below))

    def _is_indented(self, number: int, is_below: bool) -> bool:
        """Whether it starts a paragraph by standing right or left of the line before."""
        before, line = self.lines[number - 1 : number + 1]
        if not is_below:
            return line.left > self._column(number)[0] + 0.5 * line.size
        if line.left > before.left + 0.5 * line.size:
            return not MARKER.match(before.text)
        return line.left < before.left - 0.5 * line.size and not self._opens_block(number - 1)

    def _opens_block(self, number: int) -> bool:
        """Whether the line, unlike those of a list item, is indented on its own."""
        return not number or abs(self.lines[number - 1].left - self.lines[number].left) > 1

    def _column(self, number: int) -> tuple[float, float]:
        """The left and right edges of the text around a line."""
        line = self.lines[number]
        around = [
            other
            for other in self.lines[max(0, number - _NEAR) : number + _NEAR]
            if other is line
            or (
                other.page == line.page
                and other.size == self.size
                and other.left < line.right
                and other.right > line.left
            )
        ]
        return min(one.left for one in around), max(one.right for one in around)

    def _find_cells(self) -> dict[Line, Line]:
        """Each line of a table, with the first line of its row.

        A cell starts to the right of the one before, and level with it or a little higher."""
        lines, rows = self.lines, dict[Line, Line]()
        for number, (before, line) in enumerate(pairwise(lines), 1):
            rise = (before.depth - line.depth) / line.size
            if line.page != before.page or line.left < before.right or not -0.7 < rise < _NEAR:
                continue
            if rise > 0.7 and self._turns_column(before, line):
                continue
            first, last = number - 1, number
            while first and lines[first] not in rows and self._stacked(first):
                if (
                    lines[first - 1].depth < line.depth - 0.7 * line.size
                    or lines[first - 1] in rows
                ):
                    break
                first -= 1
            while last + 1 < len(lines) and self._stacked(last + 1):
                if lines[last + 1].left < before.right:
                    break
                last += 1
            rows |= dict.fromkeys(lines[first : last + 1], rows.get(lines[first], lines[first]))
        return rows

    def _stacked(self, number: int) -> bool:
        above, line = self.lines[number - 1 : number + 1]
        return line.page == above.page and 0 < line.depth - above.depth < 2 * line.size

    @staticmethod
    def _turns_column(before: Line, line: Line) -> bool:
        """Two short columns of prose, unlike two cells, share a sentence."""
        return len(before.text) > 25 and line.text[0].islower() and runs_on(before.text, line.text)


def _leading(lines: list[Line]) -> float:
    """The usual distance between the lines of a paragraph, in type sizes."""
    drops = sorted(
        (line.depth - before.depth) / line.size
        for before, line in pairwise(lines)
        if line.page == before.page
        and line.size == before.size
        and line.depth > before.depth + line.size / 2
        and runs_on(before.text, line.text)
    )
    return drops[len(drops) // 2] if drops else 1.25
