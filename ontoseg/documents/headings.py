"""Headings that the file does not declare, found from their numbers and their looks."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import dropwhile
from typing import NamedTuple

from ontoseg.arrays import Ints
from ontoseg.documents.document import Heading
from ontoseg.documents.lines import has_blank_line
from ontoseg.documents.markers import ANNEX, DECIMAL, ITEM, LETTER, MARKER, ROMAN, Number, number_of
from ontoseg.documents.structure import CAPTION, CONTENTS, GLOSSARY, tidy

_MAX_CHARACTERS = 250
_MAX_WORDS, _MAX_UNNUMBERED_WORDS = 20, 10
_PROSE_ENDINGS = (*".;,:!", '."', ".)", ".”")
_SENTENCE_END = re.compile(r"[.!?…:;][\s»”’\"')\]]*\Z")
_GOES_ON = re.compile(r"\.\s|:\Z")
_NOT_A_TITLE = re.compile(
    r"[.!…:;,][\s»”’\"')\]]*\Z|[=|{}@]|://|[.;](?<=[a-zà-ÿ]{3}.) \w+ \w"
    r"|^(?i:attention|avertissement|caution|danger|important|nota|note|remarque|warning)(?: ?:|$)"
)
_OUTERMOST = re.compile("(?i)introduction|conclusions?|bibliograph(?:y|ie)|r[eé]f[eé]rences")
#: A heading has some prose within this many blocks.
_REACH = 6


class _Candidate(NamedTuple):
    block: int
    title: str
    number: Number | None
    #: How far its type stands out from the body's; 0 if not at all.
    prominence: float


def infer_headings(
    text: str, blocks: Ints, prominence: Mapping[int, float], excluded: Collection[int]
) -> list[Heading]:
    """`prominence` and `excluded` go by block number."""
    short = (blocks[:, 1] - blocks[:, 0] <= _MAX_CHARACTERS).nonzero()[0]
    candidates = {}
    for block, start, end in zip(short.tolist(), *blocks[short].T.tolist(), strict=True):
        if text.endswith(_PROSE_ENDINGS, start, end) and block not in prominence:
            continue
        if block not in excluded and (
            found := _candidate(block, text[start:end], prominence.get(block, 0))
        ):
            candidates[block] = found
    if not candidates:
        return []
    chosen = _Judge(text, blocks, candidates).choose()
    return [
        Heading(int(blocks[one.block, 0]), int(blocks[one.block, 1]), level, one.title)
        for one, level in zip(chosen, _levels(chosen), strict=True)
    ]


def _candidate(block: int, text: str, prominence: float) -> _Candidate | None:
    title = tidy(text)
    marker = MARKER.match(title)
    number = number_of(marker)
    name = title[marker.end() :].lstrip() if marker else title
    if name.count(" ") >= (_MAX_WORDS if number or prominence else _MAX_UNNUMBERED_WORDS):
        return None
    if CAPTION.match(title) or (marker and not number) or name.count("(") != name.count(")"):
        return None
    if prominence:
        # Large type may end with a full stop; a sentence in bold is only emphasis.
        fits = not _NOT_A_TITLE.search(name.removesuffix(".") if number else name)
    else:
        fits = not _NOT_A_TITLE.search(name) and not (number and number.style == ITEM)
        fits &= name.lstrip('«“" ')[:1].isupper() or not name
    has_words = any(map(str.isalpha, name)) or (number and number.style < ROMAN)
    return _Candidate(block, title, number, prominence) if fits and has_words else None


class _Judge:
    """Tells headings from the list items, contents entries and stray lines that resemble them."""

    def __init__(self, text: str, blocks: Ints, candidates: dict[int, _Candidate]) -> None:
        self.text, self.blocks, self.candidates = text, blocks, candidates
        numbers = {one.number for one in candidates.values() if one.number}
        self.in_series = {number for number in numbers if number.successor in numbers}
        self.in_series |= {number.successor for number in numbers}
        for number in numbers:
            if (parent := Number(number.style, number.parts[:-1])) in numbers:
                self.in_series |= {parent, number}
        # Where type marks the headings, a line in the body's type needs a telling number.
        self.typeset = sum(one.prominence > 0 for one in candidates.values()) > 1
        self.last_use = {one.title.lower(): one.block for one in candidates.values()}
        self.expected: set[Number] = set()

    def choose(self) -> list[_Candidate]:
        chosen = []
        for one in self.candidates.values():
            if not self._is_contents_entry(one) and self._is_heading(one):
                chosen.append(one)
                if one.number:
                    self.expected.add(one.number.successor)
        return chosen

    def _is_contents_entry(self, one: _Candidate) -> bool:
        """One of several titles in a row that all come again later."""

        def comes_again(block: int) -> bool:
            other = self.candidates.get(block)
            return other is not None and self.last_use[other.title.lower()] > block

        return (
            not one.prominence
            and comes_again(one.block)
            and (comes_again(one.block - 1) or comes_again(one.block + 1))
        )

    def _is_heading(self, one: _Candidate) -> bool:
        block, number = one.block, one.number
        if one.prominence or CONTENTS.fullmatch(one.title):
            return block + 1 < len(self.blocks)
        if self._text(block - 1).endswith(":"):
            return False
        if number is None:
            return not self.typeset and self._stands_out(one)
        if not any(map(self._is_prose, range(block + 1, block + 1 + _REACH))):
            return False
        if number.style < ROMAN:
            return True
        if (self.typeset and len(number.parts) == 1) or self._is_listed(block, number):
            return False
        return number in self.in_series or (number.style != LETTER and self._is_apart(block))

    def _is_listed(self, block: int, number: Number) -> bool:
        before, after = (number_of(MARKER.match(self._text(block + step))) for step in (-1, 1))
        if after == number.successor:
            return True
        # Section 3 may well come after a list that ends with its item 2.
        resumes = number in self.expected and self._text(block - 1).endswith(".")
        return before is not None and before.successor == number and not resumes

    def _stands_out(self, one: _Candidate) -> bool:
        """An unnumbered line: after a blank line and a finished sentence, and over prose."""
        block = one.block
        if not (self._is_apart(block) or (one.title.isupper() and " " in one.title)):
            return False
        if block - 2 in self.candidates and block - 1 in self.candidates:
            return False
        below = self.candidates.get(block + 1)
        if below and (below.number or not block or CONTENTS.fullmatch(below.title)):
            return True
        if GLOSSARY.fullmatch(one.title):
            return True
        body = block + 2 if below and self._is_apart(block + 1) else block + 1
        prose, least = self._text(body), 1.5 * len(one.title)
        if not self._is_prose(body) or (len(prose) < 2 * least and len(tidy(prose)) <= least):
            return False
        # Not so in a text with a sentence a line, where one may just lack its full stop.
        return (
            bool(_GOES_ON.search(prose))
            or body + 1 == len(self.blocks)
            or self._is_apart(body)
            or self._is_apart(body + 1)
        )

    def _is_apart(self, block: int) -> bool:
        """Whether it has a blank line above; at the top of the text, below."""
        below = max(block, 1)
        return below < len(self.blocks) and has_blank_line(
            self.text[self.blocks.item(below - 1, 1) : self.blocks.item(below, 0)]
        )

    def _is_prose(self, block: int) -> bool:
        return block not in self.candidates and bool(_SENTENCE_END.search(self._text(block)[-9:]))

    def _text(self, block: int) -> str:
        if not 0 <= block < len(self.blocks):
            return ""
        return self.text[self.blocks.item(block, 0) : self.blocks.item(block, 1)]


def _levels(headings: list[_Candidate]) -> list[int]:
    """Larger type is further out; in the same type, the numbering decides."""
    headings = _harmonised(headings)
    outermost: dict[float, tuple[int, int]] = {}
    for one in headings:
        if one.number and one.number.style != ANNEX:
            outermost[one.prominence] = min(one.number.rank, outermost.get(one.prominence, (99, 0)))
    ranks, numbered = [], False
    for one in headings:
        numbered |= one.number is not None
        if one.number:
            rank = one.number.rank
        elif one.prominence or _is_major(one.title) or (outermost and not numbered):
            rank = outermost.get(one.prominence, (DECIMAL, 0))
        else:
            rank = (ITEM, 0)
        ranks.append((-one.prominence, rank))
    # The document's own title is no part of a section's path.
    if len(ranks) > 1 and ranks[0] < min(ranks[1:]) and not headings[0].number:
        ranks[0] = max(ranks)
    levels: list[int] = []
    above: list[tuple[float, tuple[int, int]]] = []
    for place in ranks:
        above = [*(outer for outer in above if outer < place), place]
        levels.append(len(above))
    return levels


def _harmonised(headings: list[_Candidate]) -> list[_Candidate]:
    """All that are numbered like "3.4" get one prominence; front matter outranks nothing."""
    looks: defaultdict[tuple[int, int], list[float]] = defaultdict(list)
    for one in headings:
        if one.number:
            looks[one.number.rank].append(one.prominence)
    if not looks:
        return headings
    most = max(one.prominence for one in dropwhile(lambda one: not one.number, headings))
    usual = {
        rank: Counter(found).most_common(1)[0][0] for rank, found in looks.items() if rank[1] > 1
    }

    def prominence(one: _Candidate) -> float:
        if one.number:
            return usual.get(one.number.rank, one.prominence)
        return min(one.prominence, most)

    return [one._replace(prominence=prominence(one)) for one in headings]


def _is_major(title: str) -> bool:
    return title.isupper() or any(kind.fullmatch(title) for kind in (_OUTERMOST, GLOSSARY))
