"""What is printed the same on page after page: watermarks, and the title block of a manual."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, takewhile

from ontoseg.documents.pdf_lines import LEAN, Line, Page
from ontoseg.documents.pieces import commonest

#: Other numbers must repeat exactly, or the rows of a long table would pass for one another.
_PAGE_NUMBER = re.compile(r"(?i)(?:page|folio|p\.)\W{0,3}\d+|^\d+(?= ?(?:/|of|sur) ?\d+$)")
_WATERMARK_SIZE = 3


def without_watermarks(pages: list[Page]) -> list[Page]:
    """They are slanted, or else repeated and either sideways or huge."""
    pages = keeping(pages, lambda line: not LEAN < line.angle % 90 < 90 - LEAN)
    lines = [line for page in pages for line in page.lines]
    size = commonest(((line.size, line.text) for line in lines), default=0.0)
    upright = commonest(((_direction(line), line.text) for line in lines), default=0)
    recurs = _recurrence(pages)

    def is_watermark(line: Line) -> bool:
        stands_out = _direction(line) != upright or line.size >= _WATERMARK_SIZE * size
        return stands_out and recurs(line)

    return keeping(pages, lambda line: not is_watermark(line))


def without_title_blocks(pages: list[Page]) -> list[Page]:
    """Rows that open or close most pages. Each stays once, since it may head a long table."""
    recurs, seen, dropped = _recurrence(pages), set(), set()
    for page in pages:
        for line in set(_outer_rows(page, recurs)):
            if _stamp(line) in seen:
                dropped.add(line)
            seen.add(_stamp(line))
    return keeping(pages, lambda line: line not in dropped)


def _outer_rows(page: Page, recurs: Callable[[Line], bool]) -> Iterator[Line]:
    lines = sorted(page.lines, key=lambda line: line.depth)
    rows = [list(row) for _, row in groupby(lines, lambda line: round(line.depth))]
    for inwards in (rows, rows[::-1]):
        for row in takewhile(lambda row: all(map(recurs, row)), inwards):
            yield from row


def _recurrence(pages: list[Page]) -> Callable[[Line], bool]:
    """Whether most pages, and more than one, have a line's text at its height."""
    counts = Counter(stamp for page in pages for stamp in set(map(_stamp, page.lines)))
    return lambda line: counts[_stamp(line)] > max(1, len(pages) / 2)


def _stamp(line: Line) -> tuple[str, int]:
    return _PAGE_NUMBER.sub("", line.text), round(line.depth)


def _direction(line: Line) -> int:
    return round(line.angle / 90) % 4


def keeping(pages: list[Page], keep: Callable[[Line], bool]) -> list[Page]:
    return [page._replace(lines=[*filter(keep, page.lines)]) for page in pages]
