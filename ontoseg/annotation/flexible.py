"""The default way to find mentions: variants of the labels, settled by the document."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from ontoseg.annotation.abbreviations import Abbreviations
from ontoseg.annotation.blocked import Blocklist
from ontoseg.annotation.context import Context
from ontoseg.annotation.coordination import Coordination
from ontoseg.annotation.passage import Found, Passage
from ontoseg.arrays import Ints
from ontoseg.rules.bags import ABSENT, LINK
from ontoseg.rules.index import leftmost
from ontoseg.rules.senses import CUT_WORD, LabelMatcher

#: Bounds the candidates that are held as Python's objects at one time.
_BATCH = 1 << 16


def find_flexibly(
    passage: Passage, unit: Ints, matcher: LabelMatcher, blocklist: Blocklist, *, nested: bool
) -> tuple[list[Found], list[Found]]:
    """The outermost mentions, and with `nested` those inside them. Each list is in text order."""
    context = Context(passage, matcher.language)
    text, start, end = passage.text, passage.start, passage.end
    found: list[Found] = []
    inner: list[Found] = []
    reach = 0
    for first, stop in _candidates(passage, unit, matcher):
        if first < reach and not nested:
            continue
        for reading in matcher.readings(text[start[first] : end[stop - 1]]):
            mention = context.accept(first, stop, reading)
            if mention and not blocklist.covers(passage, mention.first, mention.stop):
                if mention.first >= reach:
                    found.append(mention)
                    reach = mention.stop
                else:
                    inner.append(mention)
                break
    conjuncts = [own for own, _ in Coordination(passage, matcher).conjuncts(found)]
    outer, rest = outermost([*conjuncts, *found])
    if matcher.index.is_crowded:
        outer = _corroborated(outer, passage)
    abbreviations = Abbreviations(passage, matcher, outer)
    uses = [
        use
        for use in abbreviations.uses
        if use.senses and not blocklist.covers(passage, use.first, use.stop)
    ]
    outer, covered = outermost([*abbreviations.without_uses(outer), *uses])
    if not nested:
        return outer, []
    return outer, _within(outer, [*abbreviations.without_uses(inner + rest), *covered])


def _corroborated(found: list[Found], passage: Passage) -> list[Found]:
    """Less the acronyms of two characters whose element the document never names in full."""
    is_short = [
        one.senses[0].is_acronym
        and len(text := passage.slice(one.first, one.stop)) == 2
        and text.isupper()
        for one in found
    ]
    named = {
        one.senses[0].rule.element.iri
        for one, short in zip(found, is_short, strict=True)
        if not short
    }
    kept = []
    for one, short in zip(found, is_short, strict=True):
        if not short:
            kept.append(one)
        elif senses := tuple(
            s for s in one.senses if s.rule.label.preferred or s.rule.element.iri in named
        ):
            kept.append(one._replace(senses=senses))
    return kept


def _within(outer: Sequence[Found], inner: Sequence[Found]) -> list[Found]:
    """In order, less those that only repeat the element of the mention around them."""
    around = {at: one.senses[0].rule.element for one in outer for at in range(one.first, one.stop)}
    return [
        one
        for one in sorted(inner, key=_order)
        if one.first in around and around[one.first] is not one.senses[0].rule.element
    ]


def outermost(found: Sequence[Found]) -> tuple[list[Found], list[Found]]:
    """From left to right the longest, or the first listed of equals; and all the others."""
    ordered = sorted(found, key=_order)
    is_outer = leftmost([one.first for one in ordered], [one.stop for one in ordered])
    return list(compress(ordered, is_outer.tolist())), list(compress(ordered, (~is_outer).tolist()))


def _order(mention: Found) -> tuple[int, int]:
    return mention.first, -mention.stop


def _candidates(passage: Passage, unit: Ints, matcher: LabelMatcher) -> Iterator[tuple[int, int]]:
    """Spans of tokens that may be labels, from left to right and the longest first."""
    forms, word = passage.forms, passage.tokens.word
    by_word = np.fromiter(map(matcher.number, forms), np.int64, len(forms))
    numbers = by_word[word]
    spans = [matcher.index.search(numbers, unit)]
    acronyms = [one for one in np.flatnonzero(by_word == LINK).tolist() if forms[one].isupper()]
    if acronyms:
        alone = np.flatnonzero(np.isin(word, acronyms))
        spans.append((alone, alone))
    if cuts := list(_cut_words(passage, matcher)):
        left, right, joined = np.array(cuts).T
        numbers[left], numbers[right] = joined, LINK
        ends = np.arange(len(word))
        ends[left] = right
        first, last = matcher.index.search(numbers, unit)
        spans.append((first, ends[last]))
    first, last = (np.concatenate(column) for column in zip(*spans, strict=True))
    codes = np.unique((first + 1) * len(word) - 1 - last)
    for low in range(0, len(codes), _BATCH):
        first, from_end = np.divmod(codes[low : low + _BATCH], len(word))
        yield from zip(first.tolist(), (len(word) - from_end).tolist(), strict=True)


def _cut_words(passage: Passage, matcher: LabelMatcher) -> Iterator[tuple[int, int, int]]:
    """The two parts of each word of a label that a line end cuts, and the whole word's number."""
    for cut in CUT_WORD.finditer(passage.text):
        left, right = (bisect_right(passage.start, at) - 1 for at in (cut.start() - 1, cut.end()))
        number = matcher.number(passage.word(left).text + passage.word(right).text)
        if left >= 0 and number not in (ABSENT, LINK):
            yield left, right, number
