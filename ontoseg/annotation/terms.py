"""Which words count as terms."""

from collections.abc import Iterable

from ontoseg.arrays import Bools
from ontoseg.language.language import Language
from ontoseg.language.tokens import Tokens, Word, fold


def is_content_word(word: Word, language: Language) -> bool:
    """Not a stop word, a number, a sign or a lone letter."""
    form = fold(word.text).lower()
    is_stop_word = form in language.function_words or word.lemma in language.light_words
    return len(form) > 1 and form[0].isalpha() and not is_stop_word


def significant_terms(tokens: Tokens, language: Language, excluded: Iterable[str] = ()) -> Bools:
    """The paper's `SignifTerm`: nouns, proper nouns and verbs, less a list of lemmas."""
    light = language.light_words.union(fold(lemma).lower() for lemma in excluded)
    return tokens.where(
        lambda word: word.pos in ("NOUN", "PROPN", "VERB") and word.lemma.lower() not in light
    )
