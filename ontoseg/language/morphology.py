"""From a word's form to its lemma and to the keys that labels match on.

Keys depend on the form alone, never on a tagger or on context, so a word gets the same keys in a
label as in a sentence. A label's word stands for its first key, and a text's word answers to all
of its keys: "conductrice" is found by the label "conducteur", but "moteur" not by "motrice".
"""

from functools import cache, lru_cache
from typing import NamedTuple

from ontoseg.language.language import Endings, Language
from ontoseg.language.lexicon import load_lexicon
from ontoseg.language.tokens import fold

WORD_CACHE_SIZE = 1 << 17


class Analysis(NamedTuple):
    lemma: str
    keys: tuple[str, ...]
    #: The folded form in lower case, less any plural ending.
    singular: str


def is_acronym(form: str) -> bool:
    """True for "ETCS", and for the plural "TGVs"."""
    return len(stem := form.removesuffix("s")) > 1 and stem.isupper() and stem.isalpha()


class Morphology:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.lexicon = load_lexicon(language.code)
        self.analyse = lru_cache(WORD_CACHE_SIZE)(self._analyse)

    def _analyse(self, text: str) -> Analysis:
        form = fold(text) or text
        lower = form.lower()
        if not is_acronym(form):
            return self._analyse_word(lower)
        # Capitals may be an acronym, or an ordinary word in a heading.
        acronym = form.removesuffix("s")
        word = self._analyse_word(lower)
        if lower in self.language.function_words or (len(form) > 3 and self._is_known(word.lemma)):
            return word._replace(keys=(acronym, *word.keys))
        return Analysis(acronym, (acronym, acronym.lower()), acronym.lower())

    def _analyse_word(self, form: str) -> Analysis:
        if form in self.language.function_words:
            lemma = self.language.function_lemmas.get(form, form)
            return Analysis(lemma, (lemma,), form)
        if len(form) < 3 or not form.isalpha():
            return Analysis(form, (form,), form)
        singulars = self._singulars(form)
        base = singulars[0]
        readings = [*singulars, *self._masculines(base), *self._infinitives(form)]
        return Analysis(self._lemma(base), tuple(dict.fromkeys(map(self._key, readings))), base)

    def _lemma(self, singular: str) -> str:
        """The noun's lemma where there is one, except that "doit" is all but always the verb."""
        lemma = self.lexicon.lemma(singular) or singular
        is_noun = singular in self.lexicon.nouns and lemma not in self.language.light_words
        return singular if is_noun else lemma

    def _key(self, singular: str) -> str:
        """A noun or adjective is its own key: the dictionary would make "mise" into "miser"."""
        lexicon = self.lexicon
        if singular in lexicon.nouns or singular in lexicon.adjectives:
            return singular
        if singular.endswith(self.language.gerunds):
            return singular
        return lexicon.lemma(singular) or singular

    def _singulars(self, form: str) -> list[str]:
        """What `form` is in the singular, likeliest first; itself if it is no plural."""
        lexicon = self.lexicon
        regular = _replace_endings(form, self.language.plurals)
        if not regular and form not in lexicon.noun_forms:
            return [form]
        lemma = lexicon.lemma(form)
        candidates = [*regular, *lexicon.noun_forms.get(form, ())]
        known = [word for word in candidates if self._is_known(word) or lexicon.lemma(word)]
        known.sort(key=lambda word: (word != lemma, not self._is_known(word)))
        if self._is_known(form) and lemma not in known:
            return [form, *(word for word in known if word in lexicon.nouns and len(word) > 2)]
        if known:
            return known
        if lemma not in (None, form):
            return [form, *regular]
        # A specialist word: its ending is all there is to go by, and "plexus" is no plural.
        return [form] if form.endswith("ss") else [*regular, form]

    def _masculines(self, form: str) -> list[str]:
        """A bare "-e" needs the word lists' support, or "porte" would be found by "port"."""
        lexicon = self.lexicon
        return [
            word
            for word in _replace_endings(form, self.language.feminines)
            if word != form[:-1]
            or word in lexicon.adjectives
            or word in lexicon.verb_forms
            or (lexicon.lemma(form) == word)
            or (lexicon.lemma(form) is None and form not in lexicon.nouns)
        ]

    def _infinitives(self, form: str) -> list[str]:
        """Verbs that `form` may be, unless a noun would be taken for them: "training", "train"."""
        lexicon = self.lexicon
        verbs = [*lexicon.verb_forms.get(form, ()), lexicon.lemma(form) or form]
        return [
            verb
            for verb in verbs
            if verb in lexicon.verbs
            and (form not in lexicon.nouns or verb.endswith(self.language.infinitives))
        ]

    def _is_known(self, form: str) -> bool:
        lexicon = self.lexicon
        return form in lexicon.nouns or form in lexicon.adjectives or form in lexicon.verbs


@cache
def morphology_of(language: Language) -> Morphology:
    return Morphology(language)


def _replace_endings(form: str, endings: Endings) -> list[str]:
    return [
        form[: -len(ending)] + other
        for ending, other in endings
        if form.endswith(ending) and len(form) > len(ending) + 1
    ]
