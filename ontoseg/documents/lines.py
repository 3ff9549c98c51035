"""Lines of plain text to blocks: which line ends are the author's, and which are mere wraps."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress, pairwise, repeat
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Bools, Ints, offsets_of
from ontoseg.documents.markers import BULLETS, MARKER, number_of
from ontoseg.language import FIRST_CLASS
from ontoseg.language.language import words
from ontoseg.language.tokens import SPACES, fold

#: No heading, item or sentence ends with one of these.
_DANGLING = words(
    """à au aux dans de des du et la le les ou sur un une an and by of the to with
    M. MM. Mme Dr. Mr. Mrs. art. l'art. l’art. cf. p. pp. fig. Fig. e.g. i.e. «"""
)
_OPENERS = {word.title() for one in FIRST_CLASS.values() for word in one.function_words}
#: How a word in small letters starts, unless it may be a Roman numeral.
_PLAIN_STARTS = {
    first + second for first in f"{ascii_lowercase}àéê" for second in f"{ascii_lowercase}éèê'’ "
} - words("ii iv ix vi xi xv xx")
_FIRST_WORD = re.compile(r"\w*'?")
_ENDS_IN_FULL_WORD = re.compile(r"(?:[^\s.]{4}|\d)[.!?][\s»”\")]*\Z")
_UNSEEN_SPACES = [space for space in SPACES if not space.isspace()]
#: How many lines a list item may take and still vouch for the next one's marker.
_ITEM_LINES = 12


class Lines(NamedTuple):
    """The lines that are not blank, less the spaces around them."""

    texts: list[str]
    spans: Ints
    indents: Ints
    #: Each one's number among all the lines, blank ones included.
    numbers: Ints


def split_lines(text: str) -> Lines:
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    raw = text.split("\n")
    raw_lengths = _integers(map(len, raw))
    starts = offsets_of(raw_lengths + 1)
    # Twice as quick, where Python's own idea of a space is enough.
    spaces = SPACES if any(map(text.__contains__, _UNSEEN_SPACES)) else None
    texts = list(map(str.strip, raw, repeat(spaces)))
    lengths = _integers(map(len, texts))
    numbers = lengths.nonzero()[0]
    indents: Ints = raw_lengths[numbers] - lengths[numbers]
    if indents.any():
        indents = _integers(map(str.find, compress(raw, texts), filter(None, texts)))
    texts = list(filter(None, texts))
    spans = np.empty((len(texts), 2), np.int64)
    spans[:, 0] = starts[numbers] + indents
    spans[:, 1] = spans[:, 0] + lengths[numbers]
    return Lines(texts, spans, indents, numbers)


def merge_spans(spans: Ints, breaks: Bools) -> Ints:
    """Join each span to the next, except where `breaks` is true."""
    if not len(spans):
        return spans
    merged = spans[np.concatenate(([True], breaks))]
    merged[:-1, 1] = spans[:-1, 1][breaks]
    merged[-1, 1] = spans[-1, 1]
    return merged


def unwrap(lines: Lines, alone: Sequence[int] = ()) -> Ints:
    """The blocks that the lines make. Those numbered in `alone` are each a block."""
    texts = lines.texts
    breaks = lines.numbers[1:] - lines.numbers[:-1] > 1
    for line in alone:
        breaks[max(line - 1, 0) : line + 1] = True
    if len(texts) < 2 or breaks.all():
        return lines.spans
    # Most wrapped lines plainly run on, and need no closer look.
    unclear = [
        number
        for number, (line, following) in enumerate(pairwise(texts), 1)
        if following[:2] not in _PLAIN_STARTS or line[-1] in ".!?:;"
    ]
    markers = {line: marker for line in (0, *unclear) if (marker := MARKER.match(texts[line]))}
    wrapped, apart = ~breaks, breaks.tolist()
    ends = [
        line - 1
        for line in unclear
        if not apart[line - 1] and (line in markers or not runs_on(texts[line - 1], texts[line]))
    ]
    wrapped[ends] = False
    full = _full_lines(lines, wrapped, ~breaks)
    chunks = np.concatenate(([0], breaks.cumsum()))
    breaks |= ~(wrapped | full)
    if markers and not breaks.all():
        _break_at_markers(texts, markers, chunks, breaks)
    return merge_spans(lines.spans, breaks)


def runs_on(line: str, following: str) -> bool:
    """Whether the words alone show that a line ends in mid-sentence."""
    if following[0].islower():
        return line[-1] not in ".!?:;" or (line[-3:-2] == " " and line[-2].isupper())
    return line[-1] == "," or line[line.rfind(" ") + 1 :] in _DANGLING


def _full_lines(lines: Lines, wrapped: Bools, adjacent: Bools) -> Bools:
    """The lines with no room for the next word, if the text is wrapped at some width."""
    if not wrapped.any():
        return wrapped
    lengths = lines.spans[:, 1] - lines.spans[:, 0]
    first_words = _integers(map(str.find, lines.texts, repeat(" ")))
    widths = (lengths + lines.indents)[:-1]
    reaches = widths + 1 + np.where(first_words < 0, lengths, first_words)[1:]
    # The lines that surely are wrapped show the width, and how ragged the margin is.
    sure_widths, sure_reaches = np.sort(widths[wrapped]), np.sort(reaches[wrapped])
    outliers = len(sure_widths) // 20
    width = sure_widths[-1 - outliers]
    margin = min(sure_reaches[outliers], width + 1)
    # A far longer line was never wrapped, unless it is one unbreakable word.
    fits = (widths <= 1.5 * width) | (first_words[:-1] < 0)
    full: Bools = adjacent & fits & (reaches >= margin)
    if margin < 0.6 * width or 5 * len(sure_widths) < full.sum():
        return np.zeros_like(full)
    return full


def _break_at_markers(
    texts: list[str], markers: dict[int, re.Match[str]], chunks: Ints, breaks: Bools
) -> None:
    """After a full line, "3." or a dash may be there by chance, so it needs more evidence."""
    in_series = _in_series(markers, chunks)
    for line, marker in markers.items():
        if line and not breaks[line - 1]:
            before, earlier = texts[line - 1], in_series.get(line, line)
            follows_item = earlier < line and (not earlier or breaks[earlier - 1])
            breaks[line - 1] = (
                marker[0] in BULLETS
                or (line in in_series and before[-1] in ".:;")
                or (follows_item and (marker[0] not in "–—" or before[-1] == ","))
                or bool(
                    (marker["decimal"] or marker["keyword"])
                    and _ENDS_IN_FULL_WORD.search(before[-12:])
                )
            )
        # A numbered heading that happens to fill its line.
        if line < len(breaks) and (not line or breaks[line - 1]) and texts[line][-1].isalpha():
            opener = _FIRST_WORD.match(fold(texts[line + 1][:20]))
            breaks[line] |= bool(opener and opener[0] in _OPENERS and not marker["bullet"])


def _in_series(markers: dict[int, re.Match[str]], chunks: Ints) -> dict[int, int]:
    """For the lines of "a)", "b)"..., the line of the item before; for the first, its own."""
    found: dict[int, int] = {}
    expected: dict[object, int] = {}
    for line, marker in markers.items():
        number = number_of(marker)
        earlier = expected.get(number or marker[0])
        if (
            earlier is not None
            and line - earlier <= _ITEM_LINES
            and chunks[earlier] == chunks[line]
        ):
            found.setdefault(earlier, earlier)
            found[line] = earlier
        expected[number.successor if number else marker[0]] = line
    return found


def has_blank_line(gap: str) -> bool:
    return gap.count("\n") > 1 or gap.count("\r") > 1


def _integers(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)
