"""Running heads, running feet and page numbers, found by their place and their repetition."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ontoseg.documents.markers import MARKER
from ontoseg.documents.pdf_lines import Line, Page

_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\[ ]*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|of|sur|de) ?\d{1,4})?[-–—\] ]*"
)
#: The share of the page's height, at either end, in which they may stand.
_ZONE = 0.16
_MAX_ROWS, _MAX_WORDS = 4, 16


def find_furniture(pages: list[Page], body_size: float) -> set[Line]:
    furniture: set[Line] = set()
    for at_top in (True, False):
        furniture.update(_Edge(pages, body_size, at_top).furniture())
    return furniture


class _Edge:
    """The top or the bottom of all the pages."""

    def __init__(self, pages: list[Page], body_size: float, at_top: bool) -> None:
        self.pages, self.body_size, self.at_top = pages, body_size, at_top
        self.outskirts = [line for page in pages for line in self._set_apart(page)]
        self.repeats: defaultdict[str, list[Line]] = defaultdict(list)
        for line in self.outskirts:
            self.repeats[self._pattern(line)].append(line)

    def furniture(self) -> Iterator[Line]:
        outskirts = set(self.outskirts)
        inside = [line for page in self.pages for line in page.lines if line not in outskirts]
        body_edge = min(map(self._inset, inside), default=0)
        in_margin = [one for one in self.outskirts if self._inset(one) < body_edge - one.size]
        margin = set(in_margin)
        for line in self.outskirts:
            if _PAGE_NUMBER.fullmatch(line.text) and line.size <= 1.3 * self.body_size:
                yield line
            elif self._recurs(line, self.repeats[self._pattern(line)], line in margin):
                yield line
            elif line in margin and self._could_be_running(line, in_margin):
                yield line

    def _recurs(self, line: Line, alike: list[Line], in_margin: bool) -> bool:
        enough = 2 if in_margin and line.size <= self.body_size else max(2, 0.4 * len(self.pages))
        return self._is_aligned(line, alike, enough)

    def _could_be_running(self, line: Line, in_margin: list[Line]) -> bool:
        """A head that names the current chapter, or one on a lone page, never repeats."""
        if line.text.endswith(".") or line.text.count(" ") >= _MAX_WORDS:
            return False
        if line.size < self.body_size and self._inset(line) < 0.1 * self.pages[line.page].height:
            return True
        is_plain = line.size <= self.body_size and not line.bold
        return is_plain and self._is_aligned(line, in_margin, max(2, 0.5 * len(self.pages)))

    def _is_aligned(self, line: Line, others: list[Line], enough: float) -> bool:
        """Whether enough pages have one of the others at its height."""
        pages = set()
        for other in others:
            if abs(self._inset(other) - self._inset(line)) < 3:
                pages.add(other.page)
                if len(pages) >= enough:
                    return True
        return False

    def _pattern(self, line: Line) -> str:
        """Page numbers vary, but "Article 1" and "Article 2" are different headings."""
        stands_out = line.bold or line.size > self.body_size
        if stands_out and MARKER.match(line.text):
            return line.text
        return re.sub(r"\d+", "0", line.text)

    def _inset(self, line: Line) -> float:
        return line.depth if self.at_top else self.pages[line.page].height - line.depth

    def _set_apart(self, page: Page) -> list[Line]:
        """The outermost rows, up to the last clear gap near the edge."""
        lines = sorted(page.lines, key=self._inset)
        apart = rows = 0
        for number, line in enumerate(lines, 1):
            if self._inset(line) > _ZONE * page.height or rows == _MAX_ROWS:
                break
            gap = self._inset(lines[number]) - self._inset(line) if lines[number:] else page.height
            rows += gap > line.size / 2
            if gap > 1.7 * min(line.size, self.body_size):
                apart = number
        return lines[:apart]
