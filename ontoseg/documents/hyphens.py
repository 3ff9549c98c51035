"""Whether the hyphen at the end of a line belongs to the word."""

import re
from functools import cached_property
from itertools import pairwise

from ontoseg.errors import OntosegError
from ontoseg.language.detection import detect_language
from ontoseg.language.lexicon import UNLISTED, load_lexicon
from ontoseg.language.tokens import fold

_HYPHENS = "-‐\xad"
_WORD = re.compile(r"[^\W_]++(?:-[^\W_]++)*+")
_LAST_PART = re.compile(r"[^\W_]++\Z")
_FIRST_PART = re.compile(r"[^\W_]++")


class LineJoiner:
    """Asks the document's own spelling first, and the dictionary only when that is silent."""

    def __init__(self, text: str) -> None:
        self._text = text

    def join(self, line: str, following: str) -> str:
        """`line`, ready for `following` to be put straight after it."""
        if line[-1] not in _HYPHENS:
            return line + " "
        head, tail = _LAST_PART.search(line[-40:-1]), _FIRST_PART.match(following)
        if head is None or tail is None:
            return line + " "
        return line if line[-1] != "\xad" and self._is_compound(head[0], tail[0]) else line[:-1]

    def _is_compound(self, head: str, tail: str) -> bool:
        if not (head + tail).isalpha() or (tail[0].isupper() != head[-1].isupper()):
            return True
        head, tail = fold(head).lower(), fold(tail).lower()
        if f"{head}-{tail}" in self._spellings:
            return True
        if head + tail in self._spellings or self._is_known(head + tail):
            return False
        return self._is_known(f"{head}-{tail}") or (self._is_known(head) and self._is_known(tail))

    def _is_known(self, word: str) -> bool:
        return self._language is not None and load_lexicon(self._language).entry(word) != UNLISTED

    @cached_property
    def _spellings(self) -> set[str]:
        """The words of the text, and each pair of neighbours in its compounds."""
        words = set(_WORD.findall(fold(self._text).lower()))
        return words | {"-".join(pair) for word in words for pair in pairwise(word.split("-"))}

    @cached_property
    def _language(self) -> str | None:
        try:
            return detect_language(self._text).code
        except OntosegError:
            return None
