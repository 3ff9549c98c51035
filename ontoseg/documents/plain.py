"""Plain text, whose structure shows only in its lines, numbers and punctuation."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ontoseg.arrays import Ints
from ontoseg.documents.document import Document, Heading
from ontoseg.documents.headings import infer_headings
from ontoseg.documents.lines import Lines, merge_spans, split_lines, unwrap
from ontoseg.documents.markers import MARKER
from ontoseg.documents.structure import LEADER, build_document, tidy

_HASHES = re.compile(r"(#{1,6})\s++(?=\S)")
_RULE = re.compile(r"[-=_*~+|:─═][-=_*~+|:─═ ]{2,}+")
_CELL_GAP = re.compile(r"[\t|│][ \t]*+|   ++")
_PAGE_COLUMN = re.compile(r"(?:\t|   )\d{1,4}\Z")
_UNDERLINES = {"=": 2.0, "-": 1.0, "~": 0.5}


def parse_plain(text: str, source: str) -> Document:
    lines = split_lines(text)
    signs = [number for number, line in enumerate(lines.texts) if line[0] in "#`-=_*~+|─═"]
    code = set(_fenced(lines, signs))
    signs = [line for line in signs if line not in code]
    rules = [line for line in signs if _RULE.fullmatch(lines.texts[line])]
    hashed = _hashed(lines, signs)
    underlined = {
        line - 1: look
        for line in rules
        if line - 1 not in hashed and (look := _underline(lines, line))
    }
    rows = [*code, *_contents_lines(lines), *_table_rows(text, lines)]
    blocks = unwrap(lines, [*rows, *rules, *hashed])

    def blocks_of(numbers: list[int]) -> list[int]:
        return _containing(blocks, lines.spans[numbers, 0]) if numbers else []

    if underlined:
        blocks = _join_underlines(blocks, blocks_of([line + 1 for line in underlined]))
    asides = set(blocks_of(rows))
    if hashed:
        headings = [
            Heading(start, end, level, tidy(text[start:end].strip("#")))
            for (start, end), level in zip(
                lines.spans[[*hashed]].tolist(), hashed.values(), strict=True
            )
        ]
    else:
        # The underline is part of the heading's block, but no part of its title.
        titles, prominence = blocks.copy(), {}
        for block, (line, look) in zip(blocks_of([*underlined]), underlined.items(), strict=True):
            titles[block, 1], prominence[block] = lines.spans[line, 1], look
        headings = infer_headings(text, titles, prominence, asides)
        if underlined:
            ends = dict(blocks.tolist())
            headings = [heading._replace(end=ends[heading.start]) for heading in headings]
    return build_document(text, source, blocks, headings, asides, pages=_pages(text))


def _containing(blocks: Ints, offsets: Ints) -> list[int]:
    return list((blocks[:, 0].searchsorted(offsets, "right") - 1).tolist())


def _join_underlines(blocks: Ints, underlines: list[int]) -> Ints:
    breaks = np.ones(len(blocks) - 1, np.bool_)
    breaks[np.array(underlines) - 1] = False
    return merge_spans(blocks, breaks)


def _pages(text: str) -> list[int]:
    """Form feeds end pages, as in the output of PDF converters."""
    return [0, *(feed.end() for feed in re.finditer("\f", text))] if "\f" in text else []


def _fenced(lines: Lines, signs: list[int]) -> Iterator[int]:
    fences = [line for line in signs if lines.texts[line].startswith("```")]
    for opening, closing in zip(fences[::2], fences[1::2], strict=False):
        yield from range(opening, closing + 1)


def _starts_paragraph(lines: Lines, line: int) -> bool:
    return line == 0 or bool(lines.numbers[line] - lines.numbers[line - 1] > 1)


def _hashed(lines: Lines, signs: list[int]) -> dict[int, int]:
    """Markdown's headings, with their levels. A lone "#" inside a paragraph means "number"."""
    found = {line: len(mark[1]) for line in signs if (mark := _HASHES.match(lines.texts[line]))}
    return found if any(_starts_paragraph(lines, line) for line in found) else {}


def _underline(lines: Lines, line: int) -> float:
    """The prominence that a rule gives to the line above it, if it is about as long."""
    if _starts_paragraph(lines, line) or not _starts_paragraph(lines, line - 1):
        return 0
    rule, title = lines.texts[line], tidy(lines.texts[line - 1])
    fits = abs(len(rule) - len(title)) <= 3 and not rule.strip(rule[0])
    return _UNDERLINES.get(rule[0], 0) if fits else 0


def _contents_lines(lines: Lines) -> list[int]:
    return [
        number
        for number, line in enumerate(lines.texts)
        if line[-1] in "0123456789ivx"
        and (LEADER.search(line[-24:]) or _PAGE_COLUMN.search(line[-8:]))
    ]


def _table_rows(text: str, lines: Lines) -> Iterator[int]:
    """Neighbouring lines cut by tabs or bars, or by runs of spaces that end in the same column."""
    signs = [sign for sign in ("\t", "|", "│", "   ") if sign in text]
    suspects = {number for sign in signs for number, line in enumerate(lines.texts) if sign in line}
    columns = {number: _columns(lines, number) for number in sorted(suspects)}
    for above, below in pairwise(columns):
        ruled = below - above == 2 and _RULE.fullmatch(lines.texts[above + 1])
        close = lines.numbers[below] - lines.numbers[above] == 1 or ruled
        if close and columns[above] & columns[below]:
            yield from range(above, below + 1)


def _columns(lines: Lines, number: int) -> set[int | str]:
    line, indent = lines.texts[number], int(lines.indents[number])
    marker = MARKER.match(line)
    start = len(line) - len(line[marker.end() :].lstrip()) if marker else 0
    return {gap[0][0].strip(" ") or indent + gap.end() for gap in _CELL_GAP.finditer(line, start)}
