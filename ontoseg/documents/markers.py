"""What opens a list item, a clause or a numbered heading: "•", "b)", "3.4.1", "Chapitre II"."""

import re
from typing import NamedTuple

BULLETS = "•◦▪▫‣⁃●○■□►▸➢➤✓❖"
DASHES = "-*+·–—"

#: Kinds of division, outermost first.
_DIVISIONS = (
    "annexe annex appendice appendix schedule",
    "livre book",
    "partie part",
    "titre title",
    "chapitre chapter",
    "section",
    "sous-section subsection",
    "article art. règle re\u0300gle rule §",
)
_RANKS = {word: rank for rank, words in enumerate(_DIVISIONS) for word in words.split()}
ANNEX = 0
ROMAN, LETTER, DECIMAL, ITEM = range(len(_DIVISIONS), len(_DIVISIONS) + 4)

_KEYWORD = "|".join(
    "\xad?".join(map(re.escape, form)) for word in _RANKS for form in (word.title(), word.upper())
)
_DOTTED = r"\d{1,3}+(?:\.\d{1,3}+){0,6}+"
_SMALL = "(?:[ivx]{2,5}+|[a-z])"
#: Turns most lines away at once.
_PLAIN_WORDS = r"[a-hj-uwyzà-ÿ][^.)]|[A-Z][a-zà-ÿ]*+(?:[,'’]|\s(?!premier)[a-zà-ÿ])"
MARKER = re.compile(
    rf"""(?!{_PLAIN_WORDS})(?:
        (?P<bullet>[{BULLETS}]|[{DASHES}](?=\s))
      | (?=[ABCLPRST§])(?P<keyword>{_KEYWORD})\s{{1,9}}+
        (?P<label>(?:[A-Z]\.?\s?)?\d{{1,4}}+(?:[.-]\d{{1,4}}+){{0,6}}+(?:er)?|[IVXL]{{1,7}}+(?:er)?
            |[A-Z]|premier|PREMIER)
        (?:\.?\s{{0,9}}+[-–—:](?=\s)|\.)?(?!\S)
      | (?P<item>\(?(?:\d{{1,3}}+|[A-Z]|{_SMALL})\)|(?!p\.){_SMALL}\.|\d{{1,2}}°)(?!\S)
      | (?P<decimal>(?:[A-Z]\.)?{_DOTTED})(?:\.?\s[-–—](?=\s)|\.|(?=\s++[^\sa-zà-ÿ\d]))(?!\S)
      | (?P<capital>[IVX]{{1,6}}+|[A-Z])(?:\.?\s[-–—](?=\s)|\.)(?!\S|\s++[a-zà-ÿ\d])
    )""",
    re.VERBOSE,
)
_ROMAN_DIGITS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN_DIGITS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def roman(number: int) -> str:
    numeral = ""
    for digits, value in _ROMAN_DIGITS.items():
        times, number = divmod(number, value)
        numeral += digits * times
    return numeral


_ROMAN_VALUES = {roman(number): number for number in range(1, 90)}


class Number(NamedTuple):
    #: The rank of a division such as "chapter", or one of ROMAN, LETTER, DECIMAL and ITEM.
    style: int
    parts: tuple[int, ...]

    @property
    def rank(self) -> tuple[int, int]:
        """Sorts the outer divisions first."""
        return self.style, len(self.parts) if self.style == DECIMAL else 1

    @property
    def successor(self) -> "Number":
        return Number(self.style, (*self.parts[:-1], self.parts[-1] + 1))


def number_of(marker: re.Match[str] | None) -> Number | None:
    if marker is None or marker["bullet"]:
        return None
    if marker["keyword"]:
        return Number(
            _RANKS[marker["keyword"].lower().replace("\xad", "")], _parts(marker["label"])
        )
    if marker["capital"]:
        return Number(ROMAN if marker[0][0] in "IVX" else LETTER, _parts(marker["capital"]))
    return Number(ITEM if marker["item"] else DECIMAL, _parts(marker["item"] or marker["decimal"]))


def _parts(label: str) -> tuple[int, ...]:
    return tuple(map(_value, re.findall(r"\d+|[a-z]+", label.lower())))


def _value(part: str) -> int:
    if part.isdecimal():
        return int(part)
    return _ROMAN_VALUES.get(part, 0) if part[0] in "ivx" else ord(part[0]) - ord("a") + 1
