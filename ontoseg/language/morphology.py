"""From a word's form to its lemma and to the keys that labels match on.

Keys depend on the form alone, never on a tagger or on context, so a word gets the same keys in a
label as in a sentence. A label's word stands for its first key, and a text's word answers to all
of its keys: "conductrice" is found by the label "conducteur", but "moteur" not by "motrice".
"""

from functools import cache, lru_cache
from typing import NamedTuple

from ontoseg.language.language import Endings, Language
from ontoseg.language.lexicon import Entry, load_lexicon
from ontoseg.language.memo import remembered
from ontoseg.language.tokens import WORD_CACHE_SIZE as WORD_CACHE_SIZE
from ontoseg.language.tokens import fold

#: Capitals that run longer than this may be a matter of style.
LONGEST_ACRONYM = 5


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
        self._entry = self.lexicon.entry
        self._plurals = Rewriter(language.plurals)
        self._feminines = Rewriter(language.feminines)
        self.conjugations = Rewriter(language.variation.conjugations)
        endings = language.plurals + language.feminines + language.variation.conjugations
        self._inflections = tuple(ending for ending, _ in endings)

    def is_known(self, form: str) -> bool:
        """Whether it is the headword of a noun, a verb or an adjective."""
        return self._entry(form).classes not in ("", "r")

    def _analyse(self, text: str) -> Analysis:
        form = fold(text) or text
        lower = form.lower()
        if lower == text:
            return self._analyse_word(lower)
        word = self.analyse(lower) if lower.isascii() else self._analyse_word(lower)
        if not is_acronym(form):
            return word
        # Capitals may be an acronym, or an ordinary word in a heading.
        acronym = form.removesuffix("s")
        if lower in self.language.function_words or (len(form) > 3 and self.is_known(word.lemma)):
            return word._replace(keys=(acronym, *word.keys))
        return Analysis(acronym, (acronym, acronym.lower()), acronym.lower())

    def first_key(self, lower: str) -> str:
        """The first of a lower-case word's keys, without the work that the others take."""
        form = fold(lower).lower()
        return self._only_key(form) or self._key(self._singulars(form, self._entry(form))[0])

    def _only_key(self, form: str) -> str:
        """Empty for a word that may be inflected."""
        if form in self.language.function_words:
            return self.language.function_lemmas.get(form, form)
        if len(form) < 3 or not form.isalpha():
            return form
        _, lemma, nouns, verbs = self._entry(form)
        is_headword = lemma in ("", form) and not nouns and not verbs
        return form if is_headword and not form.endswith(self._inflections) else ""

    def _analyse_word(self, form: str) -> Analysis:
        if (key := self._only_key(form)) or not form:
            return Analysis(key, (key,), form)
        entry = self._entry(form)
        singulars = self._singulars(form, entry)
        base = singulars[0]
        readings = [*singulars, *self._masculines(base), *self._infinitives(form, entry)]
        return Analysis(self._lemma(base), tuple(dict.fromkeys(map(self._key, readings))), base)

    def _lemma(self, singular: str) -> str:
        """The noun's lemma where there is one, except that "doit" is all but always the verb."""
        classes, lemma, _, _ = self._entry(singular)
        is_noun = "n" in classes and lemma not in self.language.light_words
        return singular if is_noun or not lemma else lemma

    def _key(self, singular: str) -> str:
        """A noun or adjective is its own key: the dictionary would make "mise" into "miser"."""
        classes, lemma, _, _ = self._entry(singular)
        if "n" in classes or "a" in classes or singular.endswith(self.language.gerunds):
            return singular
        return lemma or singular

    def _singulars(self, form: str, entry: Entry) -> list[str]:
        """What `form` is in the singular, likeliest first; itself if it is no plural."""
        regular = self._plurals(form)
        if not regular and not entry.nouns:
            return [form]
        lemma = entry.lemma
        candidates = [*regular, *entry.nouns.split()]
        known = [word for word in candidates if self._entry(word).lemma or self.is_known(word)]
        if len(known) > 1:
            known.sort(key=lambda word: (word != lemma, not self.is_known(word)))
        if lemma not in known and self.is_known(form):
            nouns = (word for word in known if "n" in self._entry(word).classes and len(word) > 2)
            return [form, *nouns]
        if known:
            return known
        if lemma not in ("", form):
            return [form, *regular]
        # A specialist word: its ending is all there is to go by, and "plexus" is no plural.
        return [form] if form.endswith("ss") else [*regular, form]

    def _masculines(self, form: str) -> list[str]:
        """A bare "-e" needs the word lists' support, or "porte" would be found by "port"."""
        if not (masculines := self._feminines(form)):
            return masculines
        classes, lemma, _, _ = self._entry(form)
        return [
            word
            for word in masculines
            if word != form[:-1]
            or word == lemma
            or (not lemma and "n" not in classes)
            or "a" in self._entry(word).classes
            or self._entry(word).verbs
        ]

    def _infinitives(self, form: str, entry: Entry) -> list[str]:
        """Verbs that `form` may be, unless a noun would be taken for them: "training", "train"."""
        irregular = entry.verbs.split()
        # Many verbs are listed only under their forms, and so are oddities: "passage", "passager".
        trusted = (
            () if "n" in self._entry(form.removesuffix("s")).classes + entry.classes else irregular
        )
        verbs = [
            verb
            for verb in (*irregular, entry.lemma or form)
            if (verb in trusted or "v" in self._entry(verb).classes)
            and ("n" not in entry.classes or verb.endswith(self.language.infinitives))
        ]
        # The lists take "appliquée" no further than "appliqué".
        if form.endswith(self.language.variation.participles) and not self._is_noun_only(form):
            verbs += [one for one in self.conjugations(form) if "v" in self._entry(one).classes]
        return verbs

    def _is_noun_only(self, form: str) -> bool:
        return self._entry(form.removesuffix("s")).classes == "n"


@cache
def morphology_of(language: Language) -> Morphology:
    return Morphology(language)


class Rewriter:
    """Gives each form that a word takes when one of its endings is swapped."""

    def __init__(self, endings: Endings) -> None:
        self._endings = endings
        self._fitting = remembered(self._endings_that_fit)

    def _endings_that_fit(self, tail: str) -> Endings:
        """A word's last two letters leave few endings to try, and mostly none."""
        return tuple(pair for pair in self._endings if tail.endswith(pair[0][-2:]))

    def __call__(self, form: str) -> list[str]:
        rewritten = []
        for ending, other in self._fitting(form[-2:]):
            if form.endswith(ending) and len(form) > len(ending) + 1:
                rewritten.append(form[: -len(ending)] + other)
        return rewritten
