"""Documents of many shapes, made from the training corpora.

The corpora hold two shapes only. Joining, splitting and regrouping them teaches the network to
find a text's scale from the text itself.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

import numpy as np

from benchmarks.default.sources import ENGLISH, Corpora, Segment, Text, Unit, terms_of
from ontoseg.annotation.cues import FULL_STOP, KINDS, cue_kinds

T = TypeVar("T")
_KIND = cue_kinds("en")
_PRONOUNS = [_KIND[word] for word in ("it", "he", "they", "its", "this", "these")]
_REFERENCES = [KINDS + _KIND[word] for word in ("paragraph", "section")]
_LINKS = [KINDS + _KIND[word] for word in ("this", "these", "also", "other", "then", "thus", "but")]


@dataclass(frozen=True)
class Maker:
    corpora: Corpora
    random: np.random.Generator

    def article(self) -> Text:
        text = list(self.pick(self.corpora[ENGLISH]))
        if self.chance(0.5):  # without its title
            text = [text[0][1:] or text[0], *text[1:]]
        if self.chance(0.3):  # new neighbours make new boundaries
            text = [text[0], *self.some(text[1:], len(text))]
        if self.chance(0.6):
            text = self._thinned(text, self.random.uniform(0.75, 1))
        return text[self.random.integers(len(text) // 2 + 1) :] if self.chance(0.2) else text

    def law(self) -> Text:
        return self._finely_headed(1, 1.5)[0]

    def law_in_parts(self) -> Text:
        """Changes of subject, which must not hide the lesser boundaries between them."""
        parts = []
        for law in self._finely_headed(self.between(2, 14), 3):
            start = self.random.integers(3 if self.chance(0.5) else len(law))
            parts += law[start:][: self.between(3, 20)]
        return parts

    def listing(self) -> Text:
        """Lines of a few words, which have little in common even within one topic."""
        text = self.article()
        inner, length = [unit for part in text for unit in part], self.between(2, 4)
        for number in self.some(range(len(text)), self.between(1, len(text) + 1)):
            lines = self.some(inner, self.between(20, 300)) if self.chance(0.5) else text[number]
            pieces = (self._split(unit, length, 2, inner)[-1] for unit in lines)
            text[number] = [text[number][0], *pieces]
            for piece in text[number][1:]:
                piece.cues[KINDS:] *= self.chance(0.2)
        return text

    def joined_articles(self) -> Text:
        texts = self.some(self.corpora[ENGLISH], self.between(4, 40))
        return self._excerpts([self.pick(text[1:] or text) for text in texts], 0.4)

    def shuffled_articles(self) -> Text:
        texts = self.some(self.corpora[ENGLISH], self.between(1, 5))
        return self._excerpts(self.some([part for text in texts for part in text], 30), 0.7)

    def joined_laws(self) -> Text:
        shortest, longest = self.pick([1, 2, 2, 2, 3]), self.between(5, 20)
        texts = self.some(self._laws(), self.between(1, 12))
        parts = [part[:longest] for text in texts for part in text if len(part) >= shortest]
        return self.some(parts, self.between(6, 45))

    def short_sentences(self) -> Text:
        """Short topics, cut to the sentence length of operating rules."""
        recipes = [self.joined_laws, self.joined_laws, self.law_in_parts, self.shuffled_articles]
        text = self.pick(recipes)()
        length, pieces, longest = self.between(5, 12), self.between(1, 4), self.between(5, 14)
        inner = [unit for part in text for unit in part[1:]]
        if not inner:
            return []
        split = (
            [piece for unit in part for piece in self._split(unit, length, pieces, inner)]
            for part in text
        )
        return [part[: self.random.integers(3, longest + 1)] for part in split if len(part) > 1]

    def manual(self) -> Text:
        """Topics of much the same length, in short sentences that lean on each other."""
        sections = [part for _ in range(3) for part in self.article()]
        prose = [unit for part in sections for unit in part[1:]]
        if self.chance(0.5):
            sources, pieces = self.some(self._laws(), self.between(2, 10)), self.between(2, 4)
        else:
            sources, pieces = self.some(self.corpora[ENGLISH], self.between(4, 30)), 1
        parts = [part for text in sources for part in text]
        usual = self.random.uniform(3, 7) if self.chance(0.7) else self.random.uniform(7, 20)
        spread, length = self.random.uniform(0.1, 0.4), self.between(5, 12)
        leaning, units = self.random.uniform(0, 0.25), self.between(50, 220)
        text: Text = []
        for part in self.some(parts, len(parts)) if self.chance(0.5) else parts:
            wanted = max(2, round(usual * self.random.lognormal(0, spread)))
            if len(part) * pieces < wanted:
                continue
            split = (self._split(unit, length, pieces, prose) for unit in part)
            text.append(list(islice(chain.from_iterable(split), wanted)))
            for number, piece in enumerate(text[-1]):
                piece.cues[_REFERENCES] = 0
                if pieces > 1:  # laws lack the links of plain prose
                    model = self.pick(prose) if number else self.pick(sections)[0]
                    piece.cues[_LINKS] = model.cues[_LINKS]
                if number:
                    self._lean(piece, leaning)
            if (units := units - wanted) <= 0:
                break
        return text

    def paragraphs(self) -> Text:
        length = self.between(2, 8)
        return [self._regroup(part, length) for part in self.article()]

    def whole_texts(self) -> Text:
        """Each segment is a text of its own, whose inner headings do not count."""
        length, units = self.between(3, 12), self.between(6, 40)
        spread, parts = self.random.uniform(0, 0.6), []
        for text in self.some(self.corpora[ENGLISH], self.between(4, 18)):
            wanted = max(2, int(units * self.random.lognormal(0, spread)))
            whole = [unit for part in text for unit in part]
            parts.append(self._regroup(whole[: wanted * length], length))
        return parts

    def records(self) -> Text:
        """Entries of a log or a register: within a topic, any two are as alike as neighbours."""
        length, entries, words = self.between(4, 30), self.between(4, 70), self.between(8, 200)
        cued, text = self.chance(0.5), []
        for source in self.some(self.corpora[ENGLISH], self.between(1, 400 // entries + 1)):
            part = self.pick(source)
            terms = terms_of([unit for one in source for unit in one])
            terms = terms[self.random.integers(len(terms)) :][:words]
            drawn = (
                Unit(self.random.choice(terms, length), length * (1 + cued), cues * cued, None)
                for cues in (
                    self.pick(part).cues for _ in range(self.between(entries, 2 * entries))
                )
            )
            text.append(list(drawn))
        return text

    def few_segments(self) -> Text:
        recipes = [self.joined_articles, self.joined_laws, self.short_sentences, self.article]
        text = self.pick(recipes)()
        start, longest = self.random.integers(max(len(text), 1)), self.between(3, 30)
        return [part[:longest] for part in text[start : start + self.between(2, 6)]]

    def one_topic(self) -> Text:
        part = self.pick(self.article() if self.chance(0.6) else self.pick(self._laws()))
        if self.chance(0.2):  # a form or a log, which says the same again and again
            return [part[:1] * self.between(2, 100)]
        return [part[: self.between(2, 60)]]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, low: int, high: int) -> int:
        """Below `high`, with small values likelier."""
        return int(low * (high / low) ** self.random.random())

    def pick(self, items: Sequence[T]) -> T:
        return items[self.random.integers(len(items))]

    def some(self, items: Sequence[T], count: int) -> list[T]:
        return [items[number] for number in self.random.permutation(len(items))[:count]]

    def _laws(self) -> list[Text]:
        return self.corpora[self.pick(["laws-en", "laws-fr"])]

    def _finely_headed(self, count: int, strictness: float) -> list[Text]:
        """Laws with few headings leave many changes of topic unmarked, so they are drawn less."""
        laws = self._laws()
        odds = np.array([min(3 * len(law) / sum(map(len, law)), 1) for law in laws]) ** strictness
        drawn = self.random.choice(len(laws), count, replace=False, p=odds / odds.sum())
        return [self._amended(laws[number]) for number in drawn]

    def _amended(self, law: Text) -> Text:
        """Less some sections and units, and with some sections moved a little."""
        moved, kept = self.random.uniform(0, 2), self.random.uniform(0.7, 1)
        places = np.arange(len(law)) + self.random.normal(0, moved, len(law))
        parts = [law[number] for number in np.argsort(places) if self.chance(kept)] or law
        return self._thinned(parts, kept)

    def _thinned(self, text: Text, kept: float) -> Text:
        return [[part[0], *(unit for unit in part[1:] if self.chance(kept))] for part in text]

    def _excerpts(self, parts: Text, from_the_start: float) -> Text:
        shortest = self.between(2, 12)
        longest, excerpts = int(shortest * 1.2 * 4 ** self.random.random()) + 1, []
        for part in parts:
            length = self.random.integers(shortest, longest + 1)
            spare = 0 if self.chance(from_the_start) else max(len(part) - length, 0)
            excerpts.append(part[self.random.integers(spare + 1) :][:length])
        return [part for part in excerpts if len(part) >= shortest]

    def _split(self, unit: Unit, length: int, pieces: int, inner: Segment) -> Segment:
        ends = np.cumsum(2 + self.random.poisson(length - 2, pieces))
        split: Segment = []
        for terms in np.split(unit.terms, ends)[:-1]:
            if len(terms) > 1 or not split:
                share = (len(terms) + 1) / (len(unit.terms) + 1)
                # A later piece opens as some sentence inside a segment does.
                opener = (self.pick(inner) if split else unit).cues[:KINDS]
                cues = np.append(
                    opener, unit.cues[KINDS:] * (self.random.random(KINDS) < share**0.7)
                )
                cues[KINDS + FULL_STOP] = unit.cues[KINDS + FULL_STOP]
                split.append(Unit(terms, max(1, round(unit.size * share)), cues, unit.dense))
        return split

    def _lean(self, unit: Unit, probability: float) -> None:
        """An author who does not repeat a word uses a pronoun or a link."""
        if self.chance(probability):
            unit.cues[self.pick(_LINKS)] = 1
        if self.chance(probability):
            unit.cues[:KINDS] = np.arange(KINDS) == self.pick(_PRONOUNS)

    def _regroup(self, part: Segment, length: int) -> Segment:
        ends = np.cumsum(1 + self.random.poisson(length - 1, len(part))).tolist()
        groups = (part[low:high] for low, high in zip([0, *ends], ends, strict=False))
        return [_merge(group) for group in groups if group]


def _merge(units: Segment) -> Unit:
    cues = np.max([unit.cues for unit in units], axis=0)
    cues[:KINDS] = units[0].cues[:KINDS]
    vectors = [unit.dense for unit in units if unit.dense is not None]
    total = np.sum(vectors, axis=0)
    dense = total / np.linalg.norm(total) if vectors else None
    return Unit(terms_of(units), sum(unit.size for unit in units), cues, dense)


#: Each recipe's share of the documents.
RECIPES: dict[Callable[[Maker], Text], int] = {
    Maker.article: 32,
    Maker.law: 16,
    Maker.law_in_parts: 12,
    Maker.listing: 2,
    Maker.joined_articles: 22,
    Maker.shuffled_articles: 1,
    Maker.joined_laws: 30,
    Maker.short_sentences: 8,
    Maker.manual: 24,
    Maker.paragraphs: 2,
    Maker.whole_texts: 6,
    Maker.records: 2,
    Maker.few_segments: 10,
    Maker.one_topic: 7,
}
