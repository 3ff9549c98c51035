"""Tokens, lemmas and word classes."""

from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ontoseg.errors import OntosegError
from ontoseg.language.english import ENGLISH
from ontoseg.language.french import FRENCH
from ontoseg.language.language import Language

FIRST_CLASS = {language.code: language for language in (ENGLISH, FRENCH)}


def get_language(tag: str) -> Language:
    """The language of a tag such as `fr` or `fr-CA`."""
    code = tag.lower().replace("_", "-").partition("-")[0]
    if code in FIRST_CLASS:
        return FIRST_CLASS[code]
    if code in SUPPORTED_LANGUAGES:
        return Language(code)
    raise OntosegError(
        f"Language {tag!r} is not supported. Use {' or '.join(FIRST_CLASS)}, or with basic "
        f"support one of: {' '.join(sorted(SUPPORTED_LANGUAGES - set(FIRST_CLASS)))}."
    )
