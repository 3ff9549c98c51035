"""The paper's tagger, through treetaggerwrapper. That is under the GPL, so it is an extra."""

import configparser
import warnings
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ontoseg.arrays import Ints
from ontoseg.errors import OntosegError, needing_extra
from ontoseg.language.language import Language
from ontoseg.language.taggers.categories import pos_of, standard_tag
from ontoseg.language.taggers.contextual import Reading, runs, tokens_as_read
from ontoseg.language.tokens import Tokens, tokenize

_HOW_TO_INSTALL = (
    "From https://www.cis.uni-muenchen.de/~schmid/tools/TreeTagger/ download the package for your "
    "system, the tagging scripts, the language's parameter file and install-tagger.sh into one "
    "folder, run `sh install-tagger.sh` there, and set TAGDIR to that folder."
)
# With no -no-unknown, so that the word lists can lemmatise what TreeTagger does not know.
_OPTIONS = "-token -lemma -sgml -quiet"
_NO_LEMMA = ("<unknown>", "@card@", "@ord@")


class TreeTagger:
    def __init__(self, language: Language, folder: str = "") -> None:
        self._language, self._wrapper = language, _import_wrapper()
        if language.code not in self._wrapper.g_langsupport:
            raise OntosegError(f"TreeTagger has no {language.code}. Use --tagger lexicon or spacy.")
        settings = {"TAGDIR": str(Path(folder).expanduser())} if folder else {}
        try:
            self._tagger = self._wrapper.TreeTagger(
                TAGLANG=language.code, TAGOPT=_OPTIONS, **settings
            )
        except (self._wrapper.TreeTaggerError, OSError) as error:
            raise _unusable(error) from error

    def tag(self, text: str, units: Ints) -> Tokens:
        forms = tokenize(text, self._language)
        # A control character could end a line, and so make two tokens of one.
        words = [word if word.isprintable() else "-" for run in runs(forms, units) for word in run]
        try:
            lines = self._tagger.tag_text(words, tagonly=True) if words else []
        except (self._wrapper.TreeTaggerError, OSError) as error:
            raise _unusable(error) from error
        if len(lines) != len(words):
            raise _unusable(f"it gave {len(lines)} lines for {len(words)} tokens")
        return tokens_as_read(forms, map(cache(self._reading), lines), self._language)

    def _reading(self, line: str) -> Reading:
        if line.count("\t") != 2:
            raise _unusable(f"it gave {line!r} for a token, a tag and a lemma")
        _, tag, lemmas = line.split("\t")
        lemma = "" if lemmas in _NO_LEMMA else lemmas.partition("|")[0]
        tag = standard_tag(self._language, tag)
        pos = pos_of(self._language, tag)
        is_auxiliary = pos == "VERB" and self._language.function_words.get(lemma) == "AUX"
        return Reading(lemma, "AUX" if is_auxiliary else pos, tag)


def _unusable(cause: object) -> OntosegError:
    return OntosegError(f"TreeTagger cannot be used ({str(cause).rstrip('.')}). {_HOW_TO_INSTALL}")


class _SafeConfigParser(configparser.ConfigParser):
    """The two names that the wrapper needs, and that Python 3.12 took away."""

    def readfp(self, fp: Iterable[str], filename: str | None = None) -> None:
        self.read_file(fp, filename)


@cache
def _import_wrapper() -> ModuleType:
    names = vars(configparser)
    lent = names.setdefault("SafeConfigParser", _SafeConfigParser) is _SafeConfigParser
    try:
        with needing_extra("treetagger"), warnings.catch_warnings(action="ignore"):
            wrapper = import_module("treetaggerwrapper")
    finally:
        if lent:
            del names["SafeConfigParser"]
    # It only ever waits on a program that has already ended, so there is no use in waiting long.
    vars(wrapper)["TAGGER_TIMEOUT"] = 0.2
    return wrapper
