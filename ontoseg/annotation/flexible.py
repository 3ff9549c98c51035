"""The default way to find mentions: variants of the labels, settled by the document."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, compress

import numpy as np

from ontoseg.annotation.abbreviations import Abbreviations
from ontoseg.annotation.blocked import Blocklist
from ontoseg.annotation.composition import composed
from ontoseg.annotation.context import Context
from ontoseg.annotation.coordination import Coordination
from ontoseg.annotation.nesting import within
from ontoseg.annotation.passage import Found, Passage
from ontoseg.arrays import Ints
from ontoseg.rules.bags import ABSENT, LINK
from ontoseg.rules.index import leftmost
from ontoseg.rules.senses import HYPHENS, LINE_CUT, LabelMatcher, Sense
from ontoseg.rules.wordings import distinct

#: Bounds the candidates that are held as Python's objects at one time.
_BATCH = 1 << 16
#: A pattern that opens with a fixed character is found many times faster.
_CUTS = {hyphen: re.compile(hyphen + LINE_CUT) for hyphen in HYPHENS}


def find_flexibly(
    passage: Passage, unit: Ints, matcher: LabelMatcher, blocklist: Blocklist, *, nested: bool
) -> tuple[list[Found], list[Found]]:
    """The outermost mentions, and with `nested` those inside them. Each list is in text order."""
    context = Context(passage, unit, matcher.language)
    text, start, end = passage.text, passage.start, passage.end
    found: list[Found] = []
    inner: list[Found] = []
    reach = 0
    for first, stop in _candidates(passage, unit, matcher):
        if first < reach and not nested:
            continue
        for reading in matcher.readings(text[start[first] : end[stop - 1]]):
            mention = context.accept(first, stop, reading, reach)
            if mention and not blocklist.covers(passage, mention.first, mention.stop):
                if mention.first >= reach:
                    found.append(mention)
                    reach = mention.stop
                else:
                    inner.append(mention)
                break
    conjuncts = Coordination(passage, unit, matcher).conjuncts(found)
    added = [*conjuncts, *composed(found, passage, unit, matcher)]
    outer, rest = _merged(
        found, [one for one in added if not blocklist.covers(passage, one.first, one.stop)]
    )
    if matcher.index.is_crowded:
        outer = _corroborated(outer, passage)
    abbreviations = Abbreviations(passage, matcher, outer)
    uses = [
        use
        for use in abbreviations.uses
        if use.senses and not blocklist.covers(passage, use.first, use.stop)
    ]
    outer, covered = _merged(abbreviations.without_uses(outer), uses)
    if not nested:
        return outer, []
    inner = [*abbreviations.without_uses(inner + rest), *covered]
    return outer, within(outer, inner, passage, matcher)


def _corroborated(found: list[Found], passage: Passage) -> list[Found]:
    """Less the acronyms of two characters whose element the document never names in full."""
    short = {
        one.first for one in found if one.senses[0].is_acronym and _is_two_capitals(one, passage)
    }
    named = {one.senses[0].rule.element.iri for one in found if one.first not in short}

    def is_backed(sense: Sense) -> bool:
        return sense.rule.label.preferred or sense.rule.element.iri in named

    checked = (
        one._replace(senses=tuple(filter(is_backed, one.senses))) if one.first in short else one
        for one in found
    )
    return [one for one in checked if one.senses]


def _is_two_capitals(mention: Found, passage: Passage) -> bool:
    text = passage.slice(mention.first, mention.stop)
    return len(text) == 2 and text.isupper()


def _merged(found: list[Found], added: list[Found]) -> tuple[list[Found], list[Found]]:
    """From left to right the longest, or of equals the added one; and all the others."""
    if not added:
        return found, []
    ordered = sorted(added + found, key=_order)
    is_outer = leftmost([one.first for one in ordered], [one.stop for one in ordered])
    return list(compress(ordered, is_outer.tolist())), list(compress(ordered, (~is_outer).tolist()))


def _order(mention: Found) -> tuple[int, int]:
    return mention.first, -mention.stop


def _candidates(passage: Passage, unit: Ints, matcher: LabelMatcher) -> Iterator[tuple[int, int]]:
    """Spans of tokens that may be labels, from left to right and the longest first."""
    forms, word = passage.forms, passage.tokens.word
    by_word = np.fromiter(map(matcher.number, forms), np.int64, len(forms))
    numbers = by_word.take(word)
    # Most candidates are one word that only resembles a label: look at each such word once.
    is_label = (by_word == LINK) | matcher.index.holds(by_word)
    suspects = np.flatnonzero(is_label)
    is_label[suspects] = [bool(matcher.readings(forms[one])) for one in suspects.tolist()]
    alone = is_label.take(word).nonzero()[0]
    spans = [(alone, alone), matcher.index.search(numbers, unit)]
    if dotted := passage.dotted:
        first, stop = np.array(dotted).T
        spans.append((first, stop - 1))
    if cuts := list(_cut_words(passage, matcher)):
        left, right, joined = np.array(cuts).T
        numbers[left], numbers[right] = joined, LINK
        ends = np.arange(len(word))
        ends[left] = right
        first, last = matcher.index.search(numbers, unit)
        is_whole = matcher.index.holds(joined)
        spans += [(first, ends[last]), (left[is_whole], right[is_whole])]
    first, last = (np.concatenate(column) for column in zip(*spans, strict=True))
    codes = distinct((first + 1) * len(word) - 1 - last)
    for low in range(0, len(codes), _BATCH):
        first, from_end = np.divmod(codes[low : low + _BATCH], len(word))
        yield from zip(first.tolist(), (len(word) - from_end).tolist(), strict=True)


def _cut_words(passage: Passage, matcher: LabelMatcher) -> Iterator[tuple[int, int, int]]:
    """The two parts of each word of a label that a line end cuts, and the whole word's number."""
    text = passage.text
    for cut in chain(*(_CUTS[hyphen].finditer(text) for hyphen in HYPHENS if hyphen in text)):
        left, right = (bisect_right(passage.start, at) - 1 for at in (cut.start() - 1, cut.end()))
        number = matcher.number(passage.form(left) + passage.form(right))
        if left >= 0 and number not in (ABSENT, LINK):
            yield left, right, number
