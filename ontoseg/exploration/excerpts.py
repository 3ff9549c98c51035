"""A few words around a span, to show it in use."""

from bisect import bisect_right
from typing import NamedTuple

from ontoseg.annotation.annotated import AnnotatedText

_MARGIN = 45


class Excerpt(NamedTuple):
    source: str
    before: str
    text: str
    after: str

    @property
    def quotation(self) -> str:
        return self.before + self.text + self.after


def excerpt(annotated: AnnotatedText, start: int, end: int) -> Excerpt:
    """It keeps within the span's own unit."""
    units, text = annotated.units, annotated.document.text
    first, last = units[bisect_right(units[:, 0].data, start) - 1].tolist()
    before = text[max(start - _MARGIN, first) : start]
    after = text[end : min(end + _MARGIN, last)]
    if start - _MARGIN > first:
        before = "…" + before.partition(" ")[2]
    if end + _MARGIN < last:
        after = after.rpartition(" ")[0] + "…"
    return Excerpt(annotated.document.source, before, text[start:end], after)
