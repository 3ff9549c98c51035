"""Conjuncts that leave out what they share: "signaux d'arrêt et d'avertissement"."""

from collections.abc import Iterator, Sequence

from ontoseg.annotation.passage import Found, Passage
from ontoseg.arrays import Ints
from ontoseg.rules.bags import ABSENT, LINK
from ontoseg.rules.senses import LabelMatcher, Sense

#: In tokens.
_LONGEST_CONJUNCT = 5


class Coordination:
    def __init__(self, passage: Passage, unit: Ints, matcher: LabelMatcher) -> None:
        self._passage, self._unit, self._matcher = passage, unit.data, matcher
        self._variation = matcher.language.variation

    def conjuncts(self, found: Sequence[Found]) -> Iterator[Found]:
        """Each shortened conjunct, on its own words. The mention beside it supplies the rest."""
        for mention in found:
            if mention.stop - mention.first > 1:
                listed = self._following(mention)
                if self._variation.head_last:
                    listed += self._preceding(mention)
                unit = self._unit[mention.first]
                for one in listed:
                    if self._unit[one.first] == unit == self._unit[one.stop - 1]:
                        yield one

    def _following(self, mention: Found) -> list[Found]:
        listed: list[Found] = []
        at = mention.stop
        while joint := self._joint(at, 1):
            width, is_last = joint
            conjunct = self._complete_after(mention, at + width)
            if conjunct is None:
                break
            listed.append(conjunct)
            if is_last:
                return listed
            at = conjunct.stop
        return []  # commas alone do not make a coordination

    def _preceding(self, mention: Found) -> list[Found]:
        listed: list[Found] = []
        at = mention.first - 1
        while (joint := self._joint(at, -1)) and (listed or joint[1]):
            conjunct = self._complete_before(mention, at - joint[0] + 1)
            if conjunct is None:
                break
            listed.append(conjunct)
            at = conjunct.first - 1
        return listed

    def _joint(self, at: int, step: int) -> tuple[int, bool] | None:
        """How many tokens join two conjuncts from `at` on, and whether one is a conjunction."""
        lower, conjunctions = self._passage.lower, self._variation.conjunctions
        width, has_conjunction = 0, False
        while width < 4:
            form = lower(at + width * step)
            if form not in conjunctions and form not in (",", "/"):
                break
            has_conjunction |= form != ","
            width += 1
        return (width, has_conjunction) if width else None

    def _complete_after(self, mention: Found, first: int) -> Found | None:
        passage, number = self._passage, self._matcher.number
        content = self._content(range(first, min(first + _LONGEST_CONJUNCT, passage.size)))
        if not content:
            return None
        opens_with_link = content[0] > first
        for last in reversed(content):
            own = passage.slice(first, last + 1)
            for cut in range(mention.stop - 1, mention.first, -1):
                # The shared part ends where the conjunct takes over: at a link, or after one.
                is_link = number(passage.form(cut)) == LINK
                follows_link = number(passage.form(cut - 1)) == LINK
                if is_link != opens_with_link or not self._may_cut(follows_link, is_link, last):
                    continue
                senses = self._senses(f"{passage.slice(mention.first, cut)} {own}", mention)
                if senses:
                    return Found(content[0], last + 1, senses)
        return None

    def _may_cut(self, follows_link: bool, is_link: bool, last: int) -> bool:
        """Two phases are in "phase 1 and 2", but no "track signal" in "track beds and signals"."""
        if is_link or not self._variation.head_last:
            return True
        closing = self._passage.form(last)
        return follows_link or len(closing) == 1 or closing.isdigit() or closing.isupper()

    def _complete_before(self, mention: Found, stop: int) -> Found | None:
        passage = self._passage
        if passage.form(stop - 1) == "-":  # "pre- and post-operative"
            stop -= 1
        content = self._content(range(stop - 1, max(stop - 1 - _LONGEST_CONJUNCT, -1), -1))
        if not content or content[0] != stop - 1:
            return None
        # A plural is a phrase of its own: "wagons and passenger trains" holds no "wagon train".
        last = passage.word(stop - 1)
        if self._matcher.variants.morphology.analyse(last.text).singular != last.text.lower():
            return None
        for first in reversed(content):
            own = passage.slice(first, stop)
            for cut in range(mention.first + 1, mention.stop):
                if self._matcher.number(passage.form(cut)) != LINK:
                    senses = self._senses(f"{own} {passage.slice(cut, mention.stop)}", mention)
                    if senses:
                        return Found(first, stop, senses)
        return None

    def _content(self, positions: range) -> list[int]:
        """The content words among `positions`, as far as they could all be in one label."""
        content = []
        for at in positions:
            form = self._passage.form(at)
            number = self._matcher.number(form)
            if number == ABSENT or form.lower() in self._variation.conjunctions or form == ",":
                break
            if number != LINK:
                content.append(at)
        return content

    def _senses(self, phrase: str, mention: Found) -> tuple[Sense, ...]:
        for reading in self._matcher.readings(phrase):
            is_other = reading.senses[0].rule.element is not mention.senses[0].rule.element
            if is_other and not reading.before and not reading.after:
                return reading.senses
        return ()
