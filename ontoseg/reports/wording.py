"""Small pieces of text that every report says in the same way."""

import re
from collections.abc import Sequence

#: What a terminal obeys or a page cannot hold: C0 and C1 controls but for white space, the
#: overrides that reorder the text around them, lone surrogates, and non-characters.
_UNSAFE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# No-break spaces stay, since French typography needs them.
_BREAKS = re.compile("[ \t-\r\x1c-\x1f\x85\u2028\u2029]{2,}|[\t-\r\x1c-\x1f\x85\u2028\u2029]")


def flowing(text: str) -> str:
    """Safe to show, with each run of spaces and line ends as one space."""
    if text.isprintable() and "  " not in text:
        return text
    return _UNSAFE.sub("\ufffd", _BREAKS.sub(" ", text))


def one_line(text: str) -> str:
    return flowing(text).strip()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def numbered(noun: str, numbers: range) -> str:
    """`numbers` count from 0 and readers from 1: "sentences 4–9"."""
    if len(numbers) == 1:
        return f"{noun} {numbers.stop:,}"
    return f"{noun}s {numbers.start + 1:,}–{numbers.stop:,}"


def section_path(section: Sequence[str]) -> str:
    return " › ".join(map(one_line, section))


def citation(section: Sequence[str], *pages: int | None) -> str:
    """As people cite: "§ 3 Signals › 3.4 Failures, p. 21"."""
    numbers = ", ".join(str(page) for page in pages if page)
    parts = [f"§ {section_path(section)}" if section else "", f"p. {numbers}" if numbers else ""]
    return ", ".join(filter(None, parts))


def listed(names: Sequence[str], most: int) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
