"""Running heads, running feet and page numbers, found by their place and their repetition."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ontoseg.documents.markers import MARKER
from ontoseg.documents.pdf_lines import Line, Page

_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\[ ]*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|of|sur|de) ?\d{1,4})?[-–—\] ]*"
)
_FOOTNOTE = re.compile(r"[\d*†]{1,3} ?[^\W\d]")
#: The share of the page's height, at either end, in which they may stand.
_ZONE = 0.16
_MAX_ROWS, _MAX_WORDS = 4, 16


def find_furniture(pages: list[Page], size: float, leading: float) -> set[Line]:
    """`size` and `leading` are those of the body text."""
    edges = (_Edge(pages, size, leading, at_top) for at_top in (True, False))
    return {line for edge in edges for line in edge.furniture()}


class _Edge:
    """The top or the bottom of all the pages."""

    def __init__(self, pages: list[Page], size: float, leading: float, at_top: bool) -> None:
        self.pages, self.size, self.at_top = pages, size, at_top
        self.outskirts = self._set_apart(1.5 * size)
        # The margin is where no page has running text.
        apart = set(self._set_apart(1.3 * leading * size))
        inside = (line for page in pages for line in page.lines if line not in apart)
        limit = min(map(self._inset, inside), default=0)
        self.margin = {line for line in apart if self._inset(line) < limit - line.size}

    def furniture(self) -> Iterator[Line]:
        repeats: defaultdict[str, list[Line]] = defaultdict(list)
        for line in self.outskirts:
            repeats[self._pattern(line)].append(line)
        for line in self.outskirts:
            if (
                self._is_page_number(line)
                or self._recurs(line, repeats[self._pattern(line)])
                or self._could_be_running(line)
            ):
                yield line

    def _is_page_number(self, line: Line) -> bool:
        if line.size > 1.3 * self.size or not _PAGE_NUMBER.fullmatch(line.text):
            return False
        # With neighbours, it may be a cell of a table.
        row = [one for one in self.pages[line.page].lines if abs(one.depth - line.depth) < 3]
        return line in self.margin or len(row) == 1

    def _recurs(self, line: Line, alike: list[Line]) -> bool:
        is_discreet = line in self.margin and line.size <= self.size
        return self._is_aligned(line, alike, 0 if is_discreet else 0.4)

    def _could_be_running(self, line: Line) -> bool:
        """A head that names the current chapter, or one on a lone page, never repeats."""
        text = line.text
        if line not in self.margin or text.endswith(".") or text.count(" ") >= _MAX_WORDS:
            return False
        if line.size < self.size and self._inset(line) < 0.1 * self.pages[line.page].height:
            return self.at_top or not _FOOTNOTE.match(text)
        is_plain = line.size <= self.size and not line.bold and not _FOOTNOTE.match(text)
        return is_plain and self._is_aligned(line, self.margin, 0.5)

    def _is_aligned(self, line: Line, others: Iterable[Line], share: float) -> bool:
        """Whether two pages, and that share of them all, have one of the others at its height."""
        pages = set()
        for other in others:
            if abs(self._inset(other) - self._inset(line)) < 3:
                pages.add(other.page)
                # A few dozen settle it, however long the document.
                if len(pages) >= max(2, min(share * len(self.pages), 40)):
                    return True
        return False

    def _pattern(self, line: Line) -> str:
        """Page numbers vary, but "Article 1" and "Article 2" are different headings."""
        stands_out = line.bold or line.size > self.size
        if stands_out and MARKER.match(line.text):
            return line.text
        return re.sub(r"\d+", "0", line.text)

    def _inset(self, line: Line) -> float:
        return line.depth if self.at_top else self.pages[line.page].height - line.depth

    def _set_apart(self, clearance: float) -> list[Line]:
        """Each page's outermost rows, up to the last such gap near the edge."""
        found = []
        for page in self.pages:
            lines = sorted(page.lines, key=self._inset)
            insets = [*map(self._inset, lines), 2 * page.height]
            apart = rows = 0
            for number, line in enumerate(lines):
                if insets[number] > _ZONE * page.height or rows == _MAX_ROWS:
                    break
                gap = insets[number + 1] - insets[number]
                rows += gap > line.size / 2
                if gap > clearance:
                    apart = number + 1
            found += lines[:apart]
        return found
