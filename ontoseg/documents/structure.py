"""What all formats share once their blocks and headings are known: asides and lists."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence

from ontoseg.arrays import Ints
from ontoseg.documents.document import Document, Heading, Span
from ontoseg.documents.markers import MARKER

_ANY_NUMBER = r"(?:(?:annexe?|appendix|article|chapitre|chapter|section) )?(?:[\w.]{1,6} (?:\W )?)?"
CONTENTS = re.compile(
    r"(?i)sommaire|table des (?:matières|figures|illustrations)|(?:table of )?contents"
    r"|liste? (?:des|of) (?:figures|tables|tableaux)"
)
_WORD_LIST = (
    "glossaire|glossary|lexique|d[eé]finitions|abréviations|abbreviations|sigles|acronyme?s"
)
GLOSSARY = re.compile(
    rf"(?i)index|{_ANY_NUMBER}(?:(?:liste des|list of|termes et|terms and) )?(?:{_WORD_LIST})"
    rf"(?: (?:et|and) (?:{_WORD_LIST})| of terms| des termes.*)?"
)
CAPTION = re.compile(
    r"(?:Fig(?:\.|\xad?ure)|FIGURE|Ta\xad?b(?:le|leau)|TABLE(?:AU)?|Sch(?:é|e\u0301)\xad?ma"
    r"|Illustration|Photo)\s{1,9}+[A-Z]?[\dIVX]{1,4}+(?:[.-]\d{1,3}+){0,3}+"
    r"(?:\s{0,9}+[-–—:]\s|\Z|\.\s{1,9}+(?=[A-ZÀ-Ý])|\s{1,9}+(?=[A-ZÀ-Ý]))"
)
#: A line of a contents page, from its leader on.
LEADER = re.compile(r"(?:[.·_…] ?){4}\s{0,9}+(?:\d{1,4}|[ivx]{1,5})\Z")
_MAX_CAPTION = 400
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")


def tidy(text: str) -> str:
    """On one line, and the same however its accents and spaces were typed."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def build_document(
    text: str,
    source: str,
    blocks: Ints,
    headings: Sequence[Heading],
    asides: Iterable[int] = (),
    items: Collection[int] = (),
    pages: Sequence[int] = (),
) -> Document:
    """`asides` and `items` number the blocks that the format declares as such."""
    starts, ends = blocks.T.tolist()
    titles = blocks[:, 0].searchsorted([one.start for one in headings]).tolist() if headings else []
    silent = {*asides, *_captions(text, starts, ends)}
    silent.update(_reference_sections(text, ends, headings, titles))
    silent.difference_update(titles)
    lists = _lists(text, starts, ends, items, {*titles, *silent})
    return Document(
        text,
        source,
        tuple(headings),
        tuple(pages),
        _unless_dominant([(starts[first], ends[last]) for first, last in runs(silent)], len(text)),
        tuple(lists),
        blocks,
    )


def runs(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive numbers."""
    found: list[tuple[int, int]] = []
    for number in sorted(numbers):
        first = found.pop()[0] if found and found[-1][1] == number - 1 else number
        found.append((first, number))
    return found


def _captions(text: str, starts: list[int], ends: list[int]) -> list[int]:
    return [
        block
        for block, start in enumerate(starts)
        if text[start] in "FTSIP"
        and CAPTION.match(text, start, ends[block])
        and ends[block] - start <= _MAX_CAPTION
    ]


def _reference_sections(
    text: str, ends: list[int], headings: Sequence[Heading], titles: list[int]
) -> Iterator[int]:
    """The blocks under a heading such as "Glossary" or "Contents"."""
    for heading, first, stop in zip(headings, titles, [*titles[1:], len(ends)], strict=False):
        if GLOSSARY.fullmatch(heading.title):
            yield from range(first + 1, stop)
        elif CONTENTS.fullmatch(heading.title):
            for block in range(first + 1, stop):
                if text[ends[block] - 1] == ".":
                    break
                yield block


def _unless_dominant(asides: list[Span], length: int) -> tuple[Span, ...]:
    """Where tables or definitions are the text itself, they must vote."""
    if sum(end - start for start, end in asides) > 0.75 * length:
        return ()
    return tuple((start, end) for start, end in asides if end - start <= 0.5 * length)


def _lists(
    text: str, starts: list[int], ends: list[int], items: Collection[int], others: set[int]
) -> Iterator[Span]:
    """Bullets follow on from any paragraph; numbers only from a colon, or they are clauses."""
    if len(starts) < 2:
        return
    markers = {
        block: marker
        for block, start in enumerate(starts)
        if (marker := MARKER.match(text, start, ends[block])) and not marker["keyword"]
    }

    def kind(block: int) -> tuple[str | None, int]:
        marker = markers.get(block)
        return (marker.lastgroup, marker[0].strip(".").count(".")) if marker else (None, 0)

    for first, last in runs({*markers, *items} - others):
        block = max(first, 1)
        while block <= last:
            opens = text[ends[block - 1] - 1] == ":" or (
                kind(block)[0] == "bullet" != kind(block - 1)[0] and text[starts[block]] not in "–—"
            )
            stop = block + 1
            if opens and block - 1 not in others:
                # It takes in the lists nested in it, and ends at the next clause.
                while stop <= last and (
                    kind(stop) == kind(block)
                    or kind(stop)[0] is None
                    or (kind(stop)[0] in ("bullet", "item") and kind(stop) != kind(block - 1))
                ):
                    stop += 1
                yield starts[block], ends[stop - 1]
            block = stop
