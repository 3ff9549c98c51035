"""Tokens, lemmas and word classes."""

from functools import cache
from importlib import import_module

from ontoseg.errors import OntosegError
from ontoseg.language.english import ENGLISH
from ontoseg.language.french import FRENCH
from ontoseg.language.language import Language

FIRST_CLASS = {language.code: language for language in (ENGLISH, FRENCH)}

#: Where spaCy's code for a language is not simplemma's.
_SPACY_CODES = {"hbs": "hr"}


def get_language(tag: str) -> Language:
    """The language of a tag such as `fr` or `fr-CA`."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    if code in FIRST_CLASS:
        return FIRST_CLASS[code]
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if code in SUPPORTED_LANGUAGES:
        return _with_stop_words(code)
    raise OntosegError(
        f"Language {tag!r} is not supported. Use {' or '.join(FIRST_CLASS)}, or with basic "
        f"support one of: {' '.join(sorted(SUPPORTED_LANGUAGES - set(FIRST_CLASS)))}."
    )


@cache
def _with_stop_words(code: str) -> Language:
    """Stop words and abbreviations come from spaCy, for the languages that it has."""
    package = f"spacy.lang.{_SPACY_CODES.get(code, code)}"
    try:
        module = import_module(package)
    except ModuleNotFoundError as error:
        if error.name != package:
            raise
        return Language(code)
    defaults = getattr(module, module.__all__[0]).Defaults
    shortened = (form[:-1].lower() for form in defaults.tokenizer_exceptions if form[-1] == ".")
    return Language(
        code,
        function_words=dict.fromkeys(sorted(defaults.stop_words), "PART"),
        abbreviations=frozenset(filter(str.isalpha, shortened)),
        elides=code in ("ca", "it"),
    )
