"""Whether a phrase of the text is a way to write a label, and how far from it."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from ontoseg.language.morphology import LONGEST_ACRONYM
from ontoseg.language.tokens import fold, split_words
from ontoseg.language.variants import Likeness, Variants, has_fixed_case
from ontoseg.rules.accents import likeness_but_for_accents

#: What a match costs for other links between its words, another order of them.
_RELINKED, REORDERED = 2, 3
_DERIVED = frozenset({Likeness.ADJECTIVE, Likeness.DERIVED})
#: A blank line, or a line that opens with a list's dash.
_BREAK = re.compile(r"(?>\r\n|[\n\r])[^\S\r\n]*[-–\n\r]|[\f\u2029]")

Links = tuple[str, ...]


class Phrase(NamedTuple):
    #: The content words, folded.
    words: tuple[str, ...]
    #: The links between each word and the next, in their usual forms.
    gaps: tuple[Links, ...]
    #: The links before the first word and after the last, as they are written.
    before: Links = ()
    after: Links = ()


def read_phrase(text: str, variants: Variants) -> Phrase:
    if text.isascii() and text.isalpha() and variants.link(text) is None:  # as most are
        return Phrase((text,), ())
    variation, function_words = variants.language.variation, variants.language.function_words
    words: list[str] = []
    gaps: list[Links] = []
    links: list[str] = []
    written: list[str] = []
    before: list[str] = []
    for token in split_words(text, variants.language):
        form, link = fold(token[0]), variants.link(token[0])
        if link is None:
            if words:
                gaps.append(tuple(links))
            else:
                before = written
            words.append(form)
            links, written = [], []
            continue
        written.append(form)
        if link == "-":
            # A hyphen clings to the word before it. A dash does not.
            link = "–" if text[token.start() - 1].isspace() else ""
        elif link == variation.article and (
            links or (words and words[-1].lower() in function_words)
        ):
            link = ""
        if link:
            links.append(link)
    if not words and len(written) == 1 and has_fixed_case(written[0]):  # "DU", the acronym
        return Phrase((written[0],), ())
    return Phrase(tuple(words), tuple(gaps), tuple(before), tuple(written))


def read_label(text: str, variants: Variants) -> Phrase:
    """As a phrase, less what is only style: capitals throughout, or an opening article."""
    words, gaps, before, after = read_phrase(text, variants)
    if text.isupper() and len(text) > LONGEST_ACRONYM:
        ordinary = [variants.morphology.analyse(word).lemma.islower() for word in words]
        has_word = any(known and len(word) > 3 for word, known in zip(words, ordinary, strict=True))
        if has_word or any(len(word) > LONGEST_ACRONYM + 2 for word in words):
            words = tuple(word.lower() if len(word) > 1 else word for word in words)
    article = variants.language.variation.article
    if before and variants.link(before[0]) == article and not before[0].isupper():
        before = before[1:]
    return Phrase(words, gaps, before, after)


def is_broken(text: str) -> bool:
    return not text.isprintable() and _BREAK.search(text) is not None


class Comparer:
    """Compares phrases with one label."""

    def __init__(
        self,
        label: Phrase,
        variants: Variants,
        swaps: Container[str],
        *,
        verbal: bool,
        from_name: bool,
    ) -> None:
        self.label, self._variants, self._swaps = label, variants, swaps
        self._variation = variants.language.variation
        self._verbal, self._from_name = verbal, from_name

    def cost(self, phrase: Phrase) -> int | None:
        """0 for the label itself or its plural, and None for something else."""
        label = self.label
        if self._from_name and len(phrase.words) == len(label.words) + 1:
            phrase = self._relinked(phrase)
        if len(phrase.words) != len(label.words):
            return self._compounded(phrase)
        if len(label.words) == 1:
            return self._alone(phrase.words[0], label.words[0])
        likenesses = self._align(phrase.words, label.words)
        if likenesses is None:
            return self._reordered(phrase)
        if likenesses[-1] > Likeness.ADJECTIVE and self._lacks_head(phrase):
            return None
        cost: int = sum(likenesses)
        for at, (ours, theirs) in enumerate(zip(phrase.gaps, label.gaps, strict=True)):
            if ours != theirs:
                is_action = likenesses[at] > 0 and phrase.words[at].endswith(
                    self._variation.actions
                )
                derived = is_action or not _DERIVED.isdisjoint(likenesses[at : at + 2])
                if not self._may_relink(ours, theirs, derived=derived):
                    return None
                cost += _RELINKED
        return cost

    def _relinked(self, phrase: Phrase) -> Phrase:
        """With a preposition that the name lacks read as a link: "voie en impasse"."""
        words, gaps, before, after = phrase
        for at in range(1, len(words) - 1):
            word = words[at].lower()
            is_dropped = word in self._variation.dropped and word not in self.label.words
            if is_dropped and not gaps[at - 1] and not gaps[at]:
                gaps = (*gaps[: at - 1], (word,), *gaps[at + 1 :])
                return Phrase(words[:at] + words[at + 1 :], gaps, before, after)
        return phrase

    def _alone(self, word: str, label: str) -> int | None:
        """With no neighbour to bear it out, a word must be close to the label."""
        if len(label) <= 2 and not label.islower() and word.removesuffix("s") != label:
            return None  # "Mg" is not "mg"
        likeness = self._form_of(word, label)
        if likeness == Likeness.HOMOGRAPH:
            lost_accents = self._from_name if label.isascii() else word.isupper()
            return likeness if lost_accents else None
        if likeness == Likeness.ADJECTIVE and not self._variation.head_last:
            return None  # only where a noun can modify another does its adjective stand for it
        return None if likeness == Likeness.DERIVED else likeness

    def _align(self, words: Sequence[str], label: Sequence[str]) -> list[Likeness] | None:
        found = []
        for ours, theirs in zip(words, label, strict=True):
            if (likeness := self._likeness(ours, theirs)) is None:
                return None
            found.append(likeness)
        return found

    def _form_of(self, word: str, label: str) -> Likeness | None:
        likeness = self._variants.likeness(word, label, self._verbal)
        if likeness is None and self._variation.accents:
            return likeness_but_for_accents(word, label, self._variants)
        return likeness

    def _likeness(self, word: str, label: str) -> Likeness | None:
        likeness, lemma = self._form_of(word, label), self._variants.swappable
        if likeness is None and self._swaps and f"{lemma(label)} {lemma(word)}" in self._swaps:
            return Likeness.SYNONYM
        return likeness

    def _lacks_head(self, phrase: Phrase) -> bool:
        """The text "poor visual" is the start of some other phrase than "poor vision"."""
        classes = self._variants.morphology.lexicon.entry(phrase.words[-1].lower()).classes
        return self._variation.head_last and "a" in classes

    def _may_relink(self, ours: Links, theirs: Links, *, derived: bool) -> bool:
        genitive, article = (self._variation.genitive,), (self._variation.article,)
        if not ours:
            # "bridged sella" for "bridging of sella", or a label's comma left out.
            return theirs in ((",",), ("–",), article) or (derived and theirs == genitive)
        if theirs:
            return False
        if ours == article:
            return self._verbal
        # A name such as AgentTrain or PassageNiveau drops its links.
        is_dropped = self._from_name and not self._variation.head_last
        return (derived and ours == genitive) or (is_dropped and "".join(ours).isalpha())

    def _reordered(self, phrase: Phrase) -> int | None:
        label = self.label
        if any("," in gap or "–" in gap for gap in phrase.gaps):
            return None
        words = self._as_compound(phrase)
        for order in self._orders():
            if words and (likenesses := self._align(words, order)) is not None:
                return REORDERED + sum(likenesses)
        if not self._variation.head_last or not words:
            return None
        likenesses = self._in_any_order(words)
        if likenesses is None or (any(likenesses) and self._lacks_head(phrase)):
            return None
        # A catalogue heading lists qualifiers in no order, and "patellar dysplasia" is
        # "dysplastic patella". But "train control" is not "control train".
        is_heading = (",",) in label.gaps
        changes_roles = sum(one >= Likeness.ADJECTIVE for one in likenesses) > 1
        return 2 * REORDERED + sum(likenesses) if is_heading or changes_roles else None

    def _orders(self) -> Iterator[Sequence[str]]:
        if compound := self._as_compound(self.label):
            yield compound
        if (",",) in self.label.gaps and not self._variation.head_last:
            cut = self.label.gaps.index((",",)) + 1
            yield self.label.words[cut:] + self.label.words[:cut]

    def _as_compound(self, phrase: Phrase) -> list[str]:
        """Such as "cortex of the kidney" as "kidney cortex"; empty if it cannot be put so."""
        turning = ((self._variation.genitive,), ("in",), (",",))
        if not self._variation.head_last:
            return [] if any(phrase.gaps) else list(phrase.words)
        words, at = [phrase.words[0]], 1
        for gap, word in zip(phrase.gaps, phrase.words[1:], strict=True):
            if gap in turning:
                at = 0
            elif gap:
                return []
            words.insert(at, word)
            at += 1
        return words

    def _in_any_order(self, words: Sequence[str]) -> list[Likeness] | None:
        left, found = list(self.label.words), []
        for word in words:
            options = [
                (one, other) for other in left if (one := self._likeness(word, other)) is not None
            ]
            if not options:
                return None
            likeness, taken = min(options)
            left.remove(taken)
            found.append(likeness)
        return found

    def _compounded(self, phrase: Phrase) -> int | None:
        """Such as "wheel set", "wheel-set" and "wheelset"."""
        ours, theirs = self._closed(phrase), self._closed(self.label)
        if len(ours) != len(theirs) or any(map(has_fixed_case, self.label.words)):
            return None
        likenesses = self._align(ours, theirs)
        if likenesses is None or max(likenesses) > Likeness.RESPELT:
            return None
        return _RELINKED + sum(likenesses)

    @staticmethod
    def _closed(phrase: Phrase) -> list[str]:
        words = [phrase.words[0]]
        for gap, word in zip(phrase.gaps, phrase.words[1:], strict=True):
            if gap:
                words += [*gap, word]
            else:
                words[-1] += word
        return [word.lower() for word in words]
