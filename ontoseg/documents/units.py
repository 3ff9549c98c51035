"""The units between which a boundary may fall: sentences, paragraphs or lines."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

import numpy as np

from ontoseg.arrays import Floats, Ints
from ontoseg.documents.document import Document
from ontoseg.errors import choose
from ontoseg.language.language import Language
from ontoseg.language.tokens import SPACES

_LINE_END = r"(?>\r\n|[\n\r])"
_BLANK_LINE = rf"{_LINE_END}[ \t]*{_LINE_END}"
_STOP = re.compile(rf"[.!?…]++(?:\s?[»”’\"')\]])*+(?=\s++[«“\"(\[\s]*+(\w+))|{_BLANK_LINE}")
_LAST_WORD = re.compile(r"[^\W\d_]+\Z")


def _sentence_ends(text: str, language: Language) -> Iterator[int]:
    for stop in _STOP.finditer(text):
        if stop[1] is None:
            yield stop.end()
        elif not stop[1][0].islower():
            word = _LAST_WORD.search(text, max(0, stop.start() - 12), stop.start())
            is_short = word and (len(word[0]) == 1 or word[0].lower() in language.abbreviations)
            if not is_short or stop[0] != "." or stop[1].lower() in language.function_words:
                yield stop.end()


def _paragraph_ends(text: str, language: Language) -> Iterator[int]:
    return (blank.end() for blank in re.finditer(_BLANK_LINE, text))


def _line_ends(text: str, language: Language) -> Iterator[int]:
    return (end.end() for end in re.finditer(_LINE_END, text))


UNITS: dict[str, Callable[[str, Language], Iterable[int]]] = {
    "sentence": _sentence_ends,
    "paragraph": _paragraph_ends,
    "line": _line_ends,
}


def split_units(document: Document, unit: str, language: Language) -> Ints:
    """A row `(start, end)` for each unit. Together they hold all of the text but its spaces."""
    text = document.text
    spans = []
    for start, end in pairwise([0, *choose("unit", unit, UNITS)(text, language), len(text)]):
        if trimmed := text[start:end].lstrip(SPACES):
            start = end - len(trimmed)
            spans.append((start, start + len(trimmed.rstrip(SPACES))))
    return np.array(spans, np.int64).reshape(-1, 2)


def gap_prior(document: Document, units: Ints, *, headings: bool = True) -> Floats:
    """What the layout says of each gap between units: +inf forces a cut and -inf forbids one."""
    prior = np.zeros(max(len(units) - 1, 0))
    if headings:
        prior[np.isin(units[1:, 0], [heading.start for heading in document.headings])] = np.inf
    return prior
