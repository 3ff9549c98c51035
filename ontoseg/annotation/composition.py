"""Labels whose head a text words by a synonym: "bilateral undescended testes"."""

from collections.abc import Iterator, Sequence

from ontoseg.annotation.passage import Found, Passage
from ontoseg.arrays import Ints
from ontoseg.rules.bags import ABSENT, LINK
from ontoseg.rules.senses import LabelMatcher


def composed(
    found: Sequence[Found], passage: Passage, unit: Ints, matcher: LabelMatcher
) -> Iterator[Found]:
    """Mentions with their modifier, where it and the preferred label name an element below."""
    language, units = matcher.language, unit.data
    head_last = language.variation.head_last
    for first, stop, senses in found:
        element, label, _ = senses[0].rule
        at = first - 1 if head_last else stop
        if label.preferred or matcher.number(word := passage.form(at)) in (ABSENT, LINK):
            continue
        head = element.label(language.code)
        for reading in matcher.readings(f"{word} {head}" if head_last else f"{head} {word}"):
            kinds = tuple(one for one in reading.senses if element.iri in one.rule.element.parents)
            if kinds and not reading.before and not reading.after and units[at] == units[first]:
                yield Found(min(first, at), max(stop, at + 1), kinds)
