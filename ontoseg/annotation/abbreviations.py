"""Abbreviations that a document defines, and which then hold throughout it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ontoseg.annotation.passage import Found, Passage
from ontoseg.language.tokens import fold
from ontoseg.language.variants import unaccented
from ontoseg.rules.senses import LabelMatcher, Sense

_SHORT = r"[^\W_]{1,10}+(?:[-/][^\W_]{1,5}+){0,2}+"
_SHORT_FORM = re.compile(_SHORT)
#: What follows a long form: "(IPCS)", "(IPCS; ...", "(ci-après « IPCS »)".
_IN_BRACKETS = re.compile(
    rf"\(\s?(?:(?:ci-après|or|ou|hereinafter)\s)?[«“\"]?\s?({_SHORT})\s?[»”\"]?[);,]"
)
#: What comes before one: "IPCS (", "IPCS : ", "IPCS, ", or a table's cell. Read backwards.
_DEFINED_BEFORE = re.compile(
    rf"(?:[^\S\n]*+(?P<sign>[(:=,;|]|[-–—](?=\s))[^\S\n]*+|[^\S\n]++)\**(?P<short>{_SHORT})(?P<edge>\**[^\S\n]*+[-•*|]?(?:\n|$))?"
)
_WORD = re.compile(r"[^\W\d_]+|\d+")
_SIGNS = frozenset("(:=,;|-–—")
_REACH = 40


class Abbreviations:
    def __init__(self, passage: Passage, matcher: LabelMatcher, found: Sequence[Found]) -> None:
        self._passage, self._matcher = passage, matcher
        self._function_words = matcher.language.function_words
        meanings = self._definitions(found)
        #: Each place where a short form stands, with the meaning that the document gives it.
        self.uses = list(self._uses(meanings)) if meanings else []

    def without_uses(self, found: Sequence[Found]) -> list[Found]:
        """Whatever the ontology makes of a short form, the document's own definition prevails."""
        stops = {at: use.stop for use in self.uses for at in range(use.first, use.stop)}
        return [mention for mention in found if mention.stop > stops.get(mention.first, 0)]

    def _definitions(self, found: Sequence[Found]) -> dict[str, tuple[Sense, ...]]:
        """No senses for a short form that stands for something outside the ontology."""
        passage = self._passage
        meanings: dict[str, tuple[Sense, ...]] = {}
        named = [mention for mention in found if not mention.senses[0].is_acronym]
        ending_at = {mention.stop: mention for mention in named}
        for match in _IN_BRACKETS.finditer(passage.text):
            short = _singular(match[1])
            if not meanings.get(short) and self._is_short_form(short):
                bracket = bisect_left(passage.start, match.start())
                senses = self._meaning(short, bracket, ending_at.get(bracket))
                if senses is not None:
                    meanings[short] = senses
        for mention in named:
            short = self._short_form_before(mention)
            if short and not meanings.get(short):
                meanings[short] = mention.senses
        return meanings

    def _meaning(self, short: str, bracket: int, last: Found | None) -> tuple[Sense, ...] | None:
        """What the words before a bracket make of `short`; None if they do not spell it out."""
        passage = self._passage
        if last:
            long = passage.slice(last.first, last.stop)
            if abbreviates(short, long) or self._has_initials(short, long):
                return last.senses
            iris = {sense.rule.element.iri for sense in last.senses}
            for reading in self._matcher.readings(short):
                if agreed := [one for one in reading.senses if one.rule.element.iri in iris]:
                    return tuple(agreed)
        for first in range(bracket - 1, max(bracket - 2 * len(short) - 4, -1), -1):
            if passage.word(first).text in (".", ";", ":", "("):
                break
            if abbreviates(short, passage.slice(first, bracket)):
                # "attenuated polyposis (AP)" is a polyposis, and counts as one.
                is_head = (
                    last
                    and self._matcher.language.variation.head_last
                    and last.stop - last.first > 1
                )
                return last.senses if last and is_head else ()
        return None

    def _short_form_before(self, mention: Found) -> str:
        passage = self._passage
        previous = passage.word(mention.first - 1).text
        at = mention.first - (2 if previous in _SIGNS else 1)
        if at < 0 or passage.word(at).text.islower():
            return ""
        start = passage.start[mention.first]
        match = _DEFINED_BEFORE.match(passage.text[max(start - _REACH, 0) : start][::-1])
        if not match or not (match["sign"] or match["edge"] is not None):
            return ""
        short, long = _singular(match["short"][::-1]), passage.slice(mention.first, mention.stop)
        # The long form must end where the mention does.
        is_whole = not passage.word(mention.stop).text.isalnum() or "\n" in passage.space_before(
            mention.stop
        )
        return short if is_whole and self._is_short_form(short) and abbreviates(short, long) else ""

    def _is_short_form(self, short: str) -> bool:
        capitals = sum(map(str.isupper, short))
        if capitals > 1:
            return True
        lower = short.lower()
        is_word = lower in self._function_words or self._matcher.variants.morphology.is_known(lower)
        return (
            capitals == 1
            and 1 < len(short) <= 4
            and not (is_word and len(short) > 2)
            and lower not in self._function_words
        )

    def _has_initials(self, short: str, long: str) -> bool:
        """In any order: "myotonic dystrophy (DM)" takes its letters from the Latin."""
        words = _WORD.findall(_letters(long))
        initials = [word[0] for word in words if word not in self._function_words]
        return sorted(initials) == sorted(filter(str.isalnum, _letters(short)))

    def _uses(self, meanings: dict[str, tuple[Sense, ...]]) -> Iterator[Found]:
        passage = self._passage
        by_opening = defaultdict(list)
        for short in sorted(meanings, key=len, reverse=True):
            opening = _WORD.findall(short)[0]
            by_opening[opening].append(short)
            if opening == short:
                by_opening[short + "s"].append(short)
        for first in passage.positions(by_opening.__contains__).tolist():
            start = passage.start[first]
            for short in by_opening[passage.word(first).text]:
                if passage.text.startswith(short, start) and not passage.is_glued(first):
                    stop = bisect_left(passage.start, start + len(short), first)
                    if passage.slice(first, stop) in (short, short + "s") and not passage.is_glued(
                        stop
                    ):
                        yield Found(first, stop, meanings[short])
                        break


def abbreviates(short: str, long: str) -> bool:
    """Schwartz and Hearst's test: its letters occur in order, the first of them first."""
    letters, spelt = list(filter(str.isalnum, _letters(short))), _letters(long)
    if len(spelt) <= len(letters) + 1 or spelt[0] != letters[0]:
        return False
    rest = iter(spelt)
    return all(letter in rest for letter in letters)


def _letters(text: str) -> str:
    return unaccented(fold(text)).lower()


def _singular(short: str) -> str:
    return short[:-1] if len(short) > 2 and short[-1] == "s" and not short[-2].islower() else short
