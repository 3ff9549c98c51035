"""Where sentences end inside a block."""

import re
from functools import cache
from itertools import chain, groupby

import numpy as np

from ontoseg.arrays import Bools, Ints
from ontoseg.documents.markers import MARKER
from ontoseg.language.language import Language, words
from ontoseg.language.tokens import SPACES, fold

#: These always lead on to something, even to "Le Gall" or "The Times".
_NEVER_FINAL = words("M MM Mme Mmes Mlle Mgr Dr Pr Mr Mrs Ms Prof St Ste cf Cf vs viz e.g i.e")
_SPACE = f"[{SPACES}]"
_LOWER = "".join(filter(str.islower, map(chr, range(0x590))))
_CLOSERS = rf"(?:[”’\"')\]*_]|{_SPACE}*+[»›]|\[\d{{1,3}}\])*+"
_OPENERS = rf"[«‹“„‘\"'(\[¿¡*_`>§•–—\-{SPACES}]*+"
_LAST_WORD = re.compile(r"(?:[^\W\d_]\.)*+[^\W\d_]++\Z")
_NEXT_WORD = re.compile(r"[^\W\d_]++(?:'|(?![.\d]))")
_AFTER_NUMBER = re.compile(r"\d\s+[a-z]+\Z")
_ENUMERATOR = re.compile(r"(?::\s+1|;\s+\d\d?)\Z")
_QUOTATION = re.compile(r"«(?:\s*+[^\s«»]++){1,40}+\s*+»")
_LONGEST_MARKER = 40


def split_sentences(text: str, blocks: Ints, language: Language, whole: Bools) -> Ints:
    """The blocks cut into sentences, but for those marked in `whole`."""
    stops = _stop_pattern(language, careful="\xad" in text, cased=not text.islower())
    # A pattern that starts with one fixed character is searched several times faster.
    dotted = text
    for mark in filter(text.__contains__, "!?…؟।"):
        dotted = dotted.replace(mark, ".")
    gaps = [
        stop.span("gap")
        for stop in stops.finditer(dotted)
        if stop["doubt"] is None or _ends_sentence(text, stop, language)
    ]
    if not gaps:
        return blocks
    cuts = np.fromiter(chain.from_iterable(gaps), np.int64).reshape(-1, 2)
    block = blocks[:, 0].searchsorted(cuts[:, 0]) - 1
    cuts = cuts[(cuts[:, 0] < blocks[block, 1]) & ~whole[block]]
    if "«" in text:
        cuts = cuts[~_quoted(text, cuts[:, 0])]
    # A clause's number is not a sentence.
    starts = np.sort(np.concatenate((blocks[:, 0], cuts[:, 1])))
    before = starts[starts.searchsorted(cuts[:, 0]) - 1]
    kept = cuts[:, 0] - before > _LONGEST_MARKER
    kept[~kept] = [
        not MARKER.fullmatch(text, start, end)
        for start, end in zip(before[~kept].tolist(), cuts[~kept, 0].tolist(), strict=True)
    ]
    return np.sort(np.concatenate((blocks, cuts[kept, ::-1])), axis=0)


@cache
def _stop_pattern(language: Language, careful: bool, cased: bool) -> re.Pattern[str]:
    """Most stops are settled here; the group `doubt` marks those that need a closer look."""
    known = sorted(language.abbreviations | {word.lower() for word in _NEVER_FINAL}, key=len)
    doubts = [r"\b[^\W\d]", r"\s\d", r"\s\d\d"] + [
        rf"\b(?i:{'|'.join(map(re.escape, same))})" for _, same in groupby(known, len)
    ]
    # Most stops follow a bracket or a long word, which one look rules out.
    is_short = rf"(?<!\)\.)(?<!\w{{{len(known[-1]) + 1}}}\.)"
    looks_behind = "|".join(rf"(?<={word}\.)" for word in doubts)
    # A soft hyphen can hide an abbreviation from the look-behinds.
    doubt = r"(?<=\.)" if careful else f"{is_short}(?:{looks_behind})"
    # "mRNA" and "p53" can start a sentence.
    start = rf"(?:[^\W{_LOWER}]|[a-z]{{1,3}}+[A-Z\d])" if cased else r"\w"
    return re.compile(
        rf"\.(?=[^\w.])(?P<doubt>{doubt})?+{_CLOSERS}(?P<gap>{_SPACE}++)(?={_OPENERS}{start})"
    )


def _ends_sentence(text: str, stop: re.Match[str], language: Language) -> bool:
    if text[stop.start()] != ".":
        return True
    before = fold(text[max(0, stop.start() - 24) : stop.start()])
    last = _LAST_WORD.search(before, max(0, len(before) - 10))
    if last is None:
        return not _ENUMERATOR.search(before)
    word = last[0]
    if _AFTER_NUMBER.search(before) and word in ("m", "mm", "s", "h", "t", "g", "l"):
        return text[stop.end()].isalpha()
    if word in _NEVER_FINAL and stop.start("gap") == stop.start() + 1:
        return False
    is_initial = len(word) == 1 and not before[: last.start()].endswith(("/", "°", "'"))
    is_initial &= not before[-2:-1].isdigit()
    if not (is_initial or "." in word or word.lower() in language.abbreviations):
        return True
    # After an abbreviation, only a word such as "The" shows that a sentence starts.
    following = _NEXT_WORD.match(fold(text[stop.end() : stop.end() + 24]))
    if following is None or (following[0].isupper() and following[0][1:].isalpha()):
        return False
    return following[0][0].isupper() and following[0].lower() in language.function_words


def _quoted(text: str, offsets: Ints) -> Bools:
    """Which offsets are inside a short quotation in guillemets."""
    edges = [edge for one in _QUOTATION.finditer(text) for edge in one.span()]
    inside: Bools = np.searchsorted(edges, offsets, "right") % 2 == 1
    return inside
