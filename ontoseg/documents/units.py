"""The units between which a boundary may fall: sentences, paragraphs or lines."""

from collections.abc import Callable, Sequence

import numpy as np

from ontoseg.arrays import Bools, Floats, Ints
from ontoseg.documents.document import Document, Span
from ontoseg.documents.lines import has_blank_line, merge_spans, split_lines, unwrap
from ontoseg.documents.markers import MARKER
from ontoseg.documents.sentences import split_sentences
from ontoseg.errors import choose
from ontoseg.language.language import Language

#: A list of more units than this is a text in its own right, and may be cut.
_LONGEST_LIST = 30
#: Blank lines part the paragraphs unless there are more lines than this for each of them.
_LONGEST_PARAGRAPH = 10


def _sentences(document: Document, language: Language) -> Ints:
    blocks = _blocks(document)
    return split_sentences(document.text, blocks, language, _are_headings(document, blocks))


def _paragraphs(document: Document, language: Language) -> Ints:
    text, blocks = document.text, _blocks(document)
    gaps = blocks.ravel()[1:-1].reshape(-1, 2).tolist()
    blank = np.array([has_blank_line(text[start:end]) for start, end in gaps], np.bool_)
    is_heading = _are_headings(document, blocks)
    by_heading = is_heading[:-1] | is_heading[1:]
    is_item = np.array([bool(MARKER.match(text, *span)) for span in blocks[1:].tolist()], np.bool_)
    in_prose = ~(by_heading | is_item | (_span_of(document.asides, blocks)[1:] >= 0))
    blanks = (blank & ~by_heading).sum()
    if not blanks or (in_prose & ~blank).sum() > _LONGEST_PARAGRAPH * blanks:
        return blocks
    return merge_spans(blocks, blank | by_heading)


def _lines(document: Document, language: Language) -> Ints:
    return split_lines(document.text).spans


UNITS: dict[str, Callable[[Document, Language], Ints]] = {
    "sentence": _sentences,
    "paragraph": _paragraphs,
    "line": _lines,
}


def split_units(document: Document, unit: str, language: Language) -> Ints:
    """A row `(start, end)` for each unit. Together they hold all of the text but its spaces."""
    return choose("unit", unit, UNITS)(document, language)


def gap_prior(document: Document, units: Ints, *, headings: bool = True) -> Floats:
    """What the layout says of each gap between units: +inf forces a cut and -inf forbids one."""
    prior = np.zeros(max(len(units) - 1, 0))
    if document.asides:
        aside = _span_of(document.asides, units)
        prior[(aside[1:] >= 0) & (aside[1:] == aside[:-1])] = -np.inf
    if document.lists:
        owner = _span_of(document.lists, units)
        is_short = np.bincount(owner + 1)[owner + 1] <= _LONGEST_LIST
        prior[(owner[1:] >= 0) & (is_short[1:] | (owner[1:] != owner[:-1]))] = -np.inf
    if headings and document.headings:
        is_heading = _are_headings(document, units)
        prior[is_heading[1:]] = np.inf
        prior[is_heading[:-1]] = -np.inf
        # Headings with nothing under them stay with the last segment.
        prior[(~is_heading).nonzero()[0].max(initial=0) :] = -np.inf
    return prior


def _blocks(document: Document) -> Ints:
    return unwrap(split_lines(document.text)) if document.blocks is None else document.blocks


def _are_headings(document: Document, units: Ints) -> Bools:
    return _span_of([heading[:2] for heading in document.headings], units) >= 0


def _span_of(spans: Sequence[Span], units: Ints) -> Ints:
    """For each unit, the number of the span in which it starts, or -1."""
    if not spans:
        return np.full(len(units), -1)
    starts, ends = np.array(spans).T
    found = starts.searchsorted(units[:, 0], "right") - 1
    return np.where(units[:, 0] < ends[found], found, -1)
