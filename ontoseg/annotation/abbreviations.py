"""Abbreviations that a document defines, and which then hold throughout it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ontoseg.annotation.passage import Found, Passage
from ontoseg.language.tokens import fold
from ontoseg.language.variants import unaccented
from ontoseg.rules.senses import LabelMatcher, Sense

Senses = tuple[Sense, ...]

_SHORT = r"(?:\.?(?:[A-Z]\.){2,9}[A-Z]?|[^\W_]{1,10}+(?:-[^\W_]{1,5}+){0,2}+)"
#: What follows a long form: "(IPCS)", "(IPCS; ...", "(ci-après « IPCS »)".
_IN_BRACKETS = re.compile(
    rf"\(\s?(?:(?:ci-après|or|ou|hereinafter)\s)?[«“\"]?\s?({_SHORT})\s?[»”\"]?[);,]"
)
#: What comes before one, read backwards: "IPCS (", "IPCS : ", "IPCS, ", or a line's first word.
_DEFINED_BEFORE = re.compile(
    r"(?:[^\S\n]*+(?P<sign>[(:=,;|]|[-–—](?=\s))[^\S\n]*+|[^\S\n]++)"
    rf"\**(?P<short>{_SHORT})(?P<edge>\**[^\S\n]*+[-•*|]?(?:\n|$))?"
)
#: A long form after its short one, whether or not it is a label.
_DEFINED_AFTER = re.compile(
    r"\**(?:\s?\(([^()]{4,90})\)|[^\S\n]*[:=\t|–—][^\S\n]*([^\n.;|]{4,90}))"
)
_WORD = re.compile(r"[^\W\d_]+|\d+")
_SIGNS = frozenset("(:=,;|-–—")
_REACH = 40


class Abbreviations:
    def __init__(self, passage: Passage, matcher: LabelMatcher, found: Sequence[Found]) -> None:
        self._passage, self._matcher = passage, matcher
        self._function_words = matcher.language.function_words
        meanings: dict[str, Senses] = {}
        for short, senses in self._definitions(found):
            # Of two definitions, the first that names an element holds.
            meanings[short] = meanings.get(short) or senses
        #: Each place where a short form stands, with the meaning that the document gives it.
        self.uses = list(self._uses(meanings)) if meanings else []

    def without_uses(self, found: Sequence[Found]) -> list[Found]:
        """Whatever the ontology makes of a short form, the document's own definition prevails."""
        stops = {at: use.stop for use in self.uses for at in range(use.first, use.stop)}
        return [mention for mention in found if mention.stop > stops.get(mention.first, 0)]

    def _definitions(self, found: Sequence[Found]) -> Iterator[tuple[str, Senses]]:
        """No senses for an acronym of the ontology's that stands for something else here."""
        passage = self._passage
        ending_at = {one.stop: one for one in found if not one.senses[0].is_acronym}
        for match in _IN_BRACKETS.finditer(passage.text):
            has_capital = match[1] != match[1].lower()
            if has_capital and self._is_short_form(short := _bare(match[1])):
                bracket = passage.token_at(match.start())
                senses = self._meaning(short, bracket, ending_at.get(bracket))
                if senses is not None:
                    yield short, senses
        for mention in found:
            if not mention.senses[0].is_acronym:
                if short := self._short_form_before(mention):
                    yield short, mention.senses
            elif match_after := _DEFINED_AFTER.match(passage.text, passage.end[mention.stop - 1]):
                short, long = (
                    _bare(passage.slice(mention.first, mention.stop)),
                    match_after[1] or match_after[2],
                )
                if self._has_initials(short, long) and not self._compatible(short, long):
                    yield short, ()

    def _meaning(self, short: str, bracket: int, last: Found | None) -> Senses | None:
        """What the words before a bracket make of `short`; None if they change nothing."""
        passage, own = self._passage, self._own_senses(short)
        if last:
            long = passage.slice(last.first, last.stop)
            if abbreviates(short, long) or self._has_initials(short, long):
                return last.senses
            iris = {sense.rule.element.iri for sense in last.senses}
            if agreed := tuple(sense for sense in own if sense.rule.element.iri in iris):
                return agreed
        # "attenuated colonic polyposis (ACP)" is a colonic polyposis, and counts as one.
        has_head = (
            last and self._matcher.language.variation.head_last and last.stop - last.first > 1
        )
        head = last.senses if last and has_head else ()
        if (own or head) and (long := self._long_form_before(short, bracket)):
            return self._compatible(short, long) or head
        return None

    def _long_form_before(self, short: str, bracket: int) -> str:
        passage = self._passage
        for first in range(bracket - 1, max(bracket - 2 * len(short) - 4, -1), -1):
            if passage.form(first) in (".", ";", ":", "("):
                break
            if abbreviates(short, long := passage.slice(first, bracket)):
                return long
        return ""

    def _own_senses(self, short: str) -> Senses:
        return tuple(sense for one in self._matcher.readings(short) for sense in one.senses)

    def _compatible(self, short: str, long: str) -> Senses:
        """The ontology's senses of `short`, less those that it spells out in other words."""
        code, theirs = self._matcher.language.code, self._families(long)

        def is_compatible(sense: Sense) -> bool:
            labels = [label.text for label in sense.rule.element.labels_in(code)]
            if not sense.is_acronym:
                return False
            spelt = [self._families(label) for label in labels if abbreviates(short, label)]
            return not spelt or any(
                2 * len(one & theirs) > min(len(one), len(theirs)) for one in spelt
            )

        return tuple(filter(is_compatible, self._own_senses(short)))

    def _families(self, text: str) -> set[str]:
        return set(map(self._matcher.variants.family, self._content_words(text)))

    def _content_words(self, text: str) -> list[str]:
        words = _WORD.findall(fold(text).lower())
        return [one for one in words if self._function_words.keys().isdisjoint((one, one + "'"))]

    def _short_form_before(self, mention: Found) -> str:
        passage = self._passage
        previous = passage.form(mention.first - 1)
        form = passage.form(mention.first - 2) if previous in _SIGNS else previous
        if form.islower() or not form:
            return ""
        start = passage.start[mention.first]
        match = _DEFINED_BEFORE.match(passage.text[max(start - _REACH, 0) : start][::-1])
        if not match or not (match["sign"] or match["edge"] is not None):
            return ""
        short, long = _bare(match["short"][::-1]), passage.slice(mention.first, mention.stop)
        goes_on = passage.form(mention.stop).isalnum()
        if goes_on and "\n" not in passage.space_before(mention.stop):
            return ""
        return short if self._is_short_form(short) and abbreviates(short, long) else ""

    def _is_short_form(self, short: str) -> bool:
        capitals, lower = sum(map(str.isupper, short)), short.lower()
        if capitals != 1:
            return capitals > 1
        is_word = len(short) > 2 and self._matcher.variants.morphology.is_known(lower)
        return 1 < len(short) <= 4 and not is_word and lower not in self._function_words

    def _has_initials(self, short: str, long: str) -> bool:
        """In any order: "myotonic dystrophy (DM)" takes its letters from the Latin."""
        initials = [unaccented(word[0]) for word in self._content_words(long)]
        return sorted(initials) == sorted(filter(str.isalnum, _letters(short)))

    def _uses(self, meanings: dict[str, Senses]) -> Iterator[Found]:
        passage = self._passage
        by_opening = defaultdict(list)
        for short in sorted(meanings, key=len, reverse=True):
            opening = _WORD.findall(short)[0]
            by_opening[opening].append(short)
            if opening == short:
                by_opening[short + "s"].append(short)
        for first in passage.positions(by_opening.__contains__).tolist():
            for short in by_opening[passage.form(first)]:
                stop = passage.token_at(passage.start[first] + len(short))
                is_whole = not passage.is_glued(first) and not passage.is_glued(stop)
                if is_whole and passage.slice(first, stop) in (short, short + "s"):
                    yield Found(first, stop, meanings[short])
                    break
        for first, stop in passage.dotted:
            if (short := _bare(passage.slice(first, stop))) in meanings:
                yield Found(first, stop, meanings[short])


def abbreviates(short: str, long: str) -> bool:
    """Schwartz and Hearst's test: its letters occur in order, the first of them first."""
    letters, spelt = list(filter(str.isalnum, _letters(short))), _letters(long)
    if len(spelt) <= len(letters) + 1 or spelt[:1] != "".join(letters[:1]):
        return False
    rest = iter(spelt)
    return all(letter in rest for letter in letters)


def _letters(text: str) -> str:
    return unaccented(fold(text)).lower()


def _bare(short: str) -> str:
    """Without full stops or a plural's "s"."""
    short = short.replace(".", "")
    return short[:-1] if len(short) > 2 and short[-1] == "s" and not short[-2].islower() else short
