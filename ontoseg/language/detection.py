"""Which language a text is in."""

import re

from ontoseg.errors import OntosegError
from ontoseg.language import FIRST_CLASS
from ontoseg.language.language import Language
from ontoseg.language.lexicon import load_lexicon
from ontoseg.language.tokens import fold

_WORD = re.compile(r"[^\W\d_]+(?:'(?=\w))?")
_SAMPLE = 6000
_ENOUGH_WORDS = 30


def detect_language(text: str) -> Language:
    """The language with most function words; in a text with too few, with most known words."""
    middle = max(0, (len(text) - _SAMPLE) // 2)
    sample = _WORD.findall(fold(text[middle : middle + _SAMPLE]).lower())

    def function_words(language: Language) -> int:
        return sum(word in language.function_words for word in sample)

    def known_words(language: Language) -> int:
        lexicon = load_lexicon(language.code)
        return sum(word in language.function_words or bool(lexicon.lemma(word)) for word in sample)

    if len(sample) < _ENOUGH_WORDS:
        return max(FIRST_CLASS.values(), key=lambda one: function_words(one) + known_words(one))
    language = max(FIRST_CLASS.values(), key=function_words)
    if known_words(language) < 0.55 * len(sample):
        raise OntosegError(
            "the text seems to be neither French nor English. Name its language with --lang."
        )
    return language
