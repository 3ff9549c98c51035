"""Documents of many shapes, made from the training corpora.

The corpora hold two shapes only. Joining, splitting and regrouping them teaches the network to
find a text's scale from the text itself.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from benchmarks.default.sources import Segment, Text, Unit
from ontoseg.annotation.cues import KINDS, cue_kinds
from ontoseg.arrays import Floats

T = TypeVar("T")
_REFERENCES = [KINDS + cue_kinds("fr")[word] for word in ("paragraphe", "article")]


@dataclass(frozen=True)
class Maker:
    corpora: Mapping[str, list[Text]]
    random: np.random.Generator

    def article(self) -> Text:
        text = list(self.pick(self.corpora["wikipedia-en"]))
        if self.chance(0.5):  # without its title
            text = [text[0][1:] or text[0], *text[1:]]
        if self.chance(0.3):  # new neighbours make new boundaries
            text = [text[0], *self.some(text[1:], len(text))]
        if self.chance(0.3):
            text = [[part[0], *(unit for unit in part[1:] if self.chance(0.85))] for part in text]
        return text[self.random.integers(len(text) // 2 + 1) :] if self.chance(0.2) else text

    def law(self) -> Text:
        return self._finely_headed(self._laws())

    def law_in_parts(self) -> Text:
        """Changes of subject, which must not hide the lesser boundaries between them."""
        laws, parts = self._laws(), []
        for _ in range(self.between(2, 14)):
            parts += self._finely_headed(laws)[self.random.integers(3) :][: self.between(3, 20)]
        return parts

    def listing(self) -> Text:
        """Lines of a few words, which have little in common even within one topic."""
        text = self.article()
        inner, length = [unit for part in text for unit in part], self.between(2, 4)
        for number in self.some(range(len(text)), self.between(1, len(text) + 1)):
            lines = self.some(inner, self.between(20, 300)) if self.chance(0.5) else text[number]
            pieces = (self._split(unit, length, 2, inner)[-1] for unit in lines)
            text[number] = [text[number][0], *pieces]
        return text

    def joined_articles(self) -> Text:
        texts = self.some(self.corpora["wikipedia-en"], self.between(4, 40))
        return self._excerpts([self.pick(text[1:] or text) for text in texts], 0.4)

    def shuffled_articles(self) -> Text:
        texts = self.some(self.corpora["wikipedia-en"], self.between(1, 5))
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

    def rule_book(self) -> Text:
        """French laws, less their cross-references and with some of the links of plain prose."""
        laws, length = self.corpora["laws-fr"], self.between(6, 14)
        prose = [unit for part in self.article() for unit in part[1:]]
        parts = [part for text in self.some(laws, self.between(1, 8)) for part in text if part[1:]]
        parts = self.some(parts, len(parts)) if self.chance(0.5) else parts
        text: Text = []
        for part in parts[: self.between(8, 45) if prose else 0]:
            pieces = [piece for unit in part for piece in self._split(unit, length, 2, prose)]
            text.append(pieces[: self.random.integers(3, 9)])
            for piece in text[-1]:
                piece.cues[_REFERENCES] = 0
        return text

    def paragraphs(self) -> Text:
        length = self.between(2, 8)
        return [self._regroup(part, length) for part in self.article()]

    def whole_texts(self) -> Text:
        """Each segment is a text of its own, whose inner headings do not count."""
        articles = self.chance(0.65)
        corpus = self.corpora["wikipedia-en"] if articles else self._laws()
        length = self.between(3, 12) if articles else self.between(2, 6)
        units = self.between(6, 40)
        spread, parts = self.random.uniform(0, 0.6), []
        for text in self.some(corpus, self.between(4, 18)):
            wanted = max(2, int(units * self.random.lognormal(0, spread)))
            whole = [unit for part in text for unit in part]
            parts.append(self._regroup(whole[: wanted * length], length))
        return parts

    def records(self) -> Text:
        """Entries of a log or a register: within a topic, any two are as alike as neighbours."""
        length, entries, words = self.between(4, 30), self.between(4, 70), self.between(8, 200)
        cued, text = self.chance(0.5), []
        for source in self.some(self.corpora["wikipedia-en"], self.between(1, 400 // entries + 1)):
            part = self.pick(source)
            terms = np.concatenate([unit.terms for one in source for unit in one])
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

    def _finely_headed(self, laws: list[Text]) -> Text:
        """Laws with few headings leave many changes of topic unmarked, so they are drawn less."""
        while True:
            text = self.pick(laws)
            if self.chance((3 / np.mean(list(map(len, text)), dtype=float)) ** 3):
                return text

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
                dense = None if split else self._blurred(unit.dense)
                split.append(Unit(terms, max(1, round(unit.size * share)), cues, dense))
        return split

    def _blurred(self, dense: Floats | None) -> Floats | None:
        """Stands for the embedding of a sentence's start, which says less than the whole."""
        if dense is None:
            return None
        noise = self.random.normal(0, 0.8 / np.sqrt(len(dense)), len(dense))
        return (dense + noise).astype(np.float32)

    def _regroup(self, part: Segment, length: int) -> Segment:
        ends = np.cumsum(1 + self.random.poisson(length - 1, len(part))).tolist()
        groups = (part[low:high] for low, high in zip([0, *ends], ends, strict=False))
        return [_merge(group) for group in groups if group]


def _merge(units: Segment) -> Unit:
    cues = np.max([unit.cues for unit in units], axis=0)
    cues[:KINDS] = units[0].cues[:KINDS]
    vectors = [unit.dense for unit in units if unit.dense is not None]
    total = np.sum(vectors, axis=0)
    terms = np.concatenate([unit.terms for unit in units])
    dense = total / np.linalg.norm(total) if vectors else None
    return Unit(terms, sum(unit.size for unit in units), cues, dense)


#: Each recipe's share of the documents.
RECIPES: dict[Callable[[Maker], Text], int] = {
    Maker.article: 27,
    Maker.law: 12,
    Maker.law_in_parts: 3,
    Maker.listing: 2,
    Maker.joined_articles: 18,
    Maker.shuffled_articles: 1,
    Maker.joined_laws: 24,
    Maker.short_sentences: 16,
    Maker.rule_book: 12,
    Maker.paragraphs: 2,
    Maker.whole_texts: 9,
    Maker.records: 2,
    Maker.few_segments: 10,
    Maker.one_topic: 7,
}
