"""What the neighbouring words say about a candidate."""

from ontoseg.annotation.passage import Found, Passage
from ontoseg.arrays import Ints
from ontoseg.language.language import Language
from ontoseg.language.morphology import morphology_of
from ontoseg.language.tokens import fold
from ontoseg.language.variants import variants_of
from ontoseg.rules.labels import LabelRule
from ontoseg.rules.phrases import Links
from ontoseg.rules.senses import Reading, Sense

_LONGEST_SHORT_WORD = 3


class Context:
    def __init__(self, passage: Passage, unit: Ints, language: Language) -> None:
        self._passage, self._unit, self._language = passage, unit.data, language
        self._variation, self._link = language.variation, variants_of(language).link
        self._entry = morphology_of(language).lexicon.entry

    def accept(self, first: int, stop: int, reading: Reading, reach: int) -> Found | None:
        """The candidate with the links that its labels ask for, less the senses ruled out.

        `reach` is where the mention before it stops.
        """
        passage = self._passage
        (words, gaps, _, _), senses, before, after, may_be_verb, may_be_adjective = reading
        if before or after:
            if not (self._has_links(first - len(before), before) and self._has_links(stop, after)):
                return None
            first, stop = first - len(before), stop + len(after)
            if self._unit[first] != self._unit[stop - 1]:
                return None
        if passage.is_glued(first) or (not words[-1].islower() and passage.is_glued(stop)):
            return None
        if (",",) in gaps and self._is_content_word(stop):
            return None  # a list, as in "skin tumours, breast cancer"
        if ("à",) in gaps and self._has_a_verb(first, stop, senses[0].rule):
            return None
        if senses[0].is_reworded and any(gaps) and self._splits_a_compound(stop):
            return None
        if stop - first == 1 and words[0].isupper():
            senses = self._by_case(first, reading)
        elif (may_be_verb and not before and self._is_verb(first, stop)) or (
            may_be_adjective and reach < first == stop - 1 and self._follows_its_noun(first)
        ):
            senses = tuple(sense for sense in senses if not self._is_noun(sense.rule))
        elif may_be_verb and not before and self._is_noun_here(first):
            keys = passage.word(first).keys[1:]
            senses = tuple(
                one for one in senses if self._is_noun(one.rule) or one.rule.keys[0] not in keys
            )
        return Found(first, stop, senses) if senses else None

    def _has_links(self, first: int, links: Links) -> bool:
        for at, wanted in enumerate(links, first):
            seen = fold(self._passage.form(at))
            # The capital of "voie A" is a name, and no other form of the word will do.
            is_name = len(wanted) == 1 and wanted.isupper() and at >= first + len(links) - 1
            if seen != wanted and (is_name or self._link(seen) != self._link(wanted)):
                return False
        return True

    def _is_content_word(self, at: int) -> bool:
        form = self._passage.lower(at)
        return form.isalpha() and form not in self._language.function_words

    def _has_a_verb(self, first: int, stop: int, rule: LabelRule) -> bool:
        """The name TrainVitesse may have dropped "à", but not from "le train a une vitesse"."""
        has_verb = any(self._passage.form(at) == "a" for at in range(first, stop))
        return has_verb and "à" not in rule.keys and "avoir" not in rule.keys

    def _splits_a_compound(self, stop: int) -> bool:
        """The text "activities of the railway company" holds no "railway activity"."""
        if not self._variation.head_last or not self._goes_on(stop):
            return False
        word, form = self._passage.word(stop), self._passage.lower(stop)
        # After a noun, "shows" is more often the verb, and "show" another noun.
        may_be_verb = form != word.lemma and "v" in self._entry(word.lemma).classes
        return word.pos == "NOUN" and not may_be_verb

    def _by_case(self, at: int, reading: Reading) -> tuple[Sense, ...]:
        """Among capitals, "ARE" is a word. Among small letters, "CAT" is an acronym."""
        form = self._passage.lower(at)
        is_function_word = form in self._language.function_words
        if not is_function_word and not self._entry(form).classes and not self._entry(form).lemma:
            return reading.senses
        words = tuple(sense for sense in reading.senses if not sense.is_acronym)
        if self._shouts(at - 1, at) or self._shouts(at + 1, at + 1):
            return words
        acronyms = tuple(sense for sense in reading.senses if sense.is_acronym)
        spaces = self._passage.space_before(at), self._passage.space_before(at + 1)
        is_heading = all("\n" in space for space in spaces)
        return acronyms + words if len(form) > _LONGEST_SHORT_WORD or is_heading else acronyms

    def _shouts(self, at: int, gap: int) -> bool:
        """Whether token `at` is an ordinary word in capitals, on the line of its neighbour."""
        word, form = self._passage.word(at), self._passage.lower(at)
        is_ordinary = word.lemma.islower() or bool(self._entry(form).classes)
        is_capitals = len(word.text) > 1 and word.text.isupper()
        return is_capitals and is_ordinary and "\n" not in self._passage.space_before(gap)

    def _is_verb(self, first: int, stop: int) -> bool:
        passage, variation = self._passage, self._variation
        previous = passage.lower(first - 1) if self._goes_on(first) else ""
        opener, form = self._language.function_words.get(previous), passage.lower(first)
        if previous in variation.verb_cues and not self._ends_a_name(first - 1):
            # "should trains stop" has an auxiliary, but no infinitive after it.
            return opener != "AUX" or "v" in self._entry(form).classes
        cues = variation.weak_verb_cues.get(previous)
        if cues and passage.lower(first - 2) in cues:
            return True
        if stop - first > 1:
            return False
        if opener in ("DET", "ADP", "NUM"):
            return False
        if opener == "AUX" and form.endswith(variation.participles):
            return True
        if passage.lower(stop) in variation.object_cues and self._goes_on(stop):
            # Where nouns do not stack up, one between a noun and an article is the verb.
            has_subject = not variation.head_last and self._is_content_word(first - 1)
            if previous and (opener == "PART" or has_subject):
                return True
        # A tagger that chose the verb over the noun is believed, since no article says otherwise.
        return passage.word(first).pos == "VERB" and "n" in self._entry(form).classes

    def _is_noun_here(self, at: int) -> bool:
        """So that the label "contrôler" does not find "le contrôle"."""
        opener = self._language.function_words.get(self._passage.lower(at - 1))
        return opener in ("DET", "ADP")

    def _follows_its_noun(self, at: int) -> bool:
        """Where adjectives follow their nouns, "substance explosive" holds no "explosif"."""
        passage, leading = self._passage, self._variation.leading_adjectives
        if not leading or not self._goes_on(at) or not passage.form(at).islower():
            return False
        noun = passage.word(at - 1)
        is_noun = noun.pos == "NOUN" and self._is_content_word(at - 1) and len(noun.text) > 2
        return is_noun and leading.isdisjoint(noun.keys)

    def _goes_on(self, at: int) -> bool:
        return 0 < at < self._passage.size and self._unit[at - 1] == self._unit[at]

    def _ends_a_name(self, at: int) -> bool:
        """The text "type I", "May" and "200 m" hold no pronoun and no auxiliary."""
        word = self._passage.word(at)
        is_capital = word.text[0].isupper() and self._passage.form(at - 1).isalnum()
        return is_capital or self._passage.form(at - 1) == "-"

    def _is_noun(self, rule: LabelRule) -> bool:
        classes = self._entry(rule.keys[0]).classes
        return rule.element.kind != "property" and ("n" in classes or "v" not in classes)
