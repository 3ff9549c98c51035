"""Regular expressions in Java's syntax, with a bound on the time that they may take."""

import re
import unicodedata
from time import process_time
from typing import Any

from ontoseg.errors import OntosegError

EXPRESSION_OPERATORS = ("=~", "==~", "!~", "!=~")

#: An expression has this many seconds in hand. Each use earns back far more than a sound one needs.
SPARE_SECONDS = 1.0
_SECONDS_PER_USE = 1e-3
_SECONDS_PER_CHARACTER = 2e-6
MAX_LENGTH = 200_000

_PLAIN = re.compile(r"[\w:' -]*")
_QUOTED = re.compile(r"\\\\|\\Q(.*?)(?:\\E|\Z)", re.DOTALL)
_PIECE = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*+\]|\{(\d{1,12})[\d,]*\}|.", re.DOTALL)


class Expression:
    def __init__(self, source: str) -> None:
        self._source, self._spare = source, SPARE_SECONDS
        # The bundled rules only look for plain text, and so never pay for the import.
        self._compiled = None if _PLAIN.fullmatch(source) else _compile(source)

    def matches(self, text: str, *, whole: bool) -> bool:
        text = unicodedata.normalize("NFC", text)
        if self._compiled is None:
            return text == self._source if whole else self._source in text
        find = self._compiled.fullmatch if whole else self._compiled.search
        allowed = min(self._spare + _SECONDS_PER_USE, SPARE_SECONDS)
        allowed += len(text) * _SECONDS_PER_CHARACTER
        began = process_time()
        try:
            return find(text, timeout=allowed) is not None
        except TimeoutError:
            raise OntosegError(
                f"the regular expression {self._source!r} takes too long on {text[:40]!r}. "
                "Rewrite it so that no repetition holds another that can match the same text."
            ) from None
        finally:
            self._spare = max(allowed - (process_time() - began), 0.0)


def _compile(source: str) -> Any:
    import regex

    pattern = _QUOTED.sub(lambda it: it[0] if it[1] is None else regex.escape(it[1]), source)
    if _written_out_length(pattern) > MAX_LENGTH:
        raise OntosegError("this regular expression repeats too much. Use + for a long count.")
    try:
        # Version 1 has Java's nested and intersected classes.
        return regex.compile(unicodedata.normalize("NFC", pattern), regex.VERSION1)
    except (regex.error, RecursionError, ValueError, KeyError) as error:
        raise OntosegError(f"this regular expression is wrong: {error}. Mend it.") from None


def _written_out_length(pattern: str) -> int:
    """The library writes `x{n}` out in full, which no timeout interrupts."""
    open_groups, last = [0], 0
    for piece in _PIECE.finditer(pattern):
        if piece[0] == "(":
            open_groups.append(0)
            continue
        if piece[1]:
            added = last * max(int(piece[1]) - 1, 0)
            last += added
        else:
            last = added = open_groups.pop() if piece[0] == ")" and open_groups[1:] else 1
        open_groups[-1] += added
    return sum(open_groups)
