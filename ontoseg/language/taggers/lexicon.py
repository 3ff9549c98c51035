"""The default tagger: word lists, with no model and no regard for context."""

from ontoseg.arrays import Ints
from ontoseg.language.language import Language
from ontoseg.language.memo import remembered
from ontoseg.language.morphology import morphology_of
from ontoseg.language.taggers.categories import category
from ontoseg.language.tokens import LazyWords, Tokens, Word, fold, tokenize


class LexiconTagger:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._morphology = morphology_of(language)
        self.word = remembered(self._read)

    def tag(self, text: str, units: Ints) -> Tokens:
        start, end, form, forms = tokenize(text, self._language)
        return Tokens(start, end, form, LazyWords(forms, self.word), forms)

    def _read(self, text: str) -> Word:
        lemma, keys, singular = self._morphology.analyse(text)
        pos = self._part_of_speech(text, lemma, singular)
        return Word(text, lemma, keys, pos, category(self._language, text, lemma, pos))

    def _part_of_speech(self, text: str, lemma: str, singular: str) -> str:
        entry = self._morphology.lexicon.entry
        form = fold(text).lower()
        # Function words first: the lists count "le", "par" and "in" as nouns.
        if form in self._language.function_words:
            return self._language.function_words[form]
        if form[:1].isdigit():
            return "NUM"
        if not form[:1].isalpha():
            return "PUNCT"
        if len(form) == 1:
            return "X"
        if lemma.isupper():
            return "PROPN"
        classes = entry(lemma).classes
        if lemma == singular and "n" in classes:
            return "NOUN"
        if "v" in classes or entry(form).verbs or self._is_infinitive(lemma):
            return "VERB"
        if "n" in classes:
            return "NOUN"
        if "a" in classes:
            return "ADJ"
        if "r" in classes:
            return "ADV"
        # Unknown words are the specialist ones.
        return "PROPN" if text[0].isupper() else "NOUN"

    def _is_infinitive(self, word: str) -> bool:
        """The French lists have "vérifier" and "prendre" only as the lemmas of their forms."""
        if not word.endswith(self._language.infinitives):
            return False
        stem, lemma_of = word[:-2], self._morphology.lexicon.lemma
        return any(lemma_of(stem + ending) == word for ending in ("ez", "issez", "sant", "ront"))
