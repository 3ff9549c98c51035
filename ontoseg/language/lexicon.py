"""The word lists: simplemma's lemmas, and the word classes of spacy-lookups-data."""

import gzip
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from ontoseg import cache as disk
from ontoseg.arrays import offsets_of
from ontoseg.language.memo import remembered
from ontoseg.language.tokens import fold

_BUCKETS = 1 << 16
_CLASSES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


class Entry(NamedTuple):
    """What the lists say of one form."""

    #: A letter for each class in which it is a headword: `n`, `v`, `a`, and `r` for adverbs.
    classes: str = ""
    lemma: str = ""
    #: The nouns and the verbs of which it is an irregular form, with spaces between them.
    nouns: str = ""
    verbs: str = ""


UNLISTED = Entry()


class WordSet:
    def __init__(self, test: Callable[[str], bool]) -> None:
        self._test = test

    def __contains__(self, form: str) -> bool:
        return self._test(form)


class Lexicon:
    """All its words are folded and in lower case."""

    def __init__(self, read: Callable[[str], Entry]) -> None:
        self.entry = entry = remembered(read)
        self.nouns = WordSet(lambda form: "n" in entry(form).classes)
        self.verbs = WordSet(lambda form: "v" in entry(form).classes)
        self.adjectives = WordSet(lambda form: "a" in entry(form).classes)
        self.adverbs = WordSet(lambda form: "r" in entry(form).classes)
        self.verb_forms = WordSet(lambda form: bool(entry(form).verbs))

    def lemma(self, form: str) -> str | None:
        return self.entry(form).lemma or None


@cache
def load_lexicon(code: str) -> Lexicon:
    if not _path(f"{code}_lemma_index").is_file() or not _path(f"{code}_lemma_exc").is_file():
        return _lemmas_alone(code)
    key = disk.digest("lexicon", code)
    if (packed := disk.load(key)) is None:
        disk.store(key, packed := _pack(_lines(code)))
    lines: bytes = packed["lines"].tobytes()
    offsets: Sequence[int] = packed["offsets"].astype(np.int32).data

    def read(form: str) -> Entry:
        word = form.encode(errors="surrogatepass")
        bucket = crc32(word) % _BUCKETS
        at = lines.find(b"\n%b\t" % word, offsets[bucket], offsets[bucket + 1])
        if at < 0:
            return UNLISTED
        at += len(word) + 2
        return Entry._make(lines[at : lines.index(b"\n", at)].decode().split("\t"))

    return Lexicon(read)


def _lemmas_alone(code: str) -> Lexicon:
    from simplemma.strategies import DictionaryLookupStrategy

    lemma = DictionaryLookupStrategy().get_lemma
    return Lexicon(lambda form: Entry(lemma=fold(lemma(form, code) or "").lower()))


def _pack(lines: Mapping[str, str]) -> dict[str, Any]:
    """A hash table in two arrays, which is read where it lies: no dictionary to rebuild."""
    buckets = np.fromiter(map(crc32, map(str.encode, lines)), np.int64, len(lines)) % _BUCKETS
    records = list(map(str.encode, lines.values()))
    sizes = np.bincount(buckets, list(map(len, records)), _BUCKETS).astype(np.int64)
    in_order = map(records.__getitem__, np.argsort(buckets, kind="stable").tolist())
    return {
        "lines": np.frombuffer(b"".join(in_order) + b"\n", np.uint8),
        "offsets": offsets_of(sizes),
    }


def _lines(code: str) -> dict[str, str]:
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

    headwords, irregular = _table(f"{code}_lemma_index"), _table(f"{code}_lemma_exc")
    classes: defaultdict[str, str] = defaultdict(str)
    for name, letter in _CLASSES.items():
        # A word with an irregular form is often listed under that form alone.
        implied = chain.from_iterable(irregular.get(name, {}).values()) if name != "verb" else ()
        for word in set(_folded(chain(headwords.get(name, ()), implied))):
            classes[word] += letter
    dictionary = DEFAULT_DICTIONARY_FACTORY.get_dictionary(code)
    # Where a name and a common word are spelt alike, the common word comes last and wins.
    forms = sorted(dictionary, key=str.islower)
    forms = [form for form in forms if form[1:] == form[1:].lower()]
    lemmas = dict(zip(_folded(forms), _folded(map(dictionary.__getitem__, forms)), strict=True))
    nouns, verbs = (_headwords_of(irregular.get(name, {})) for name in ("noun", "verb"))
    return {
        word: f"\n{word}\t{classes.get(word, '')}\t{lemmas.get(word, '')}"
        f"\t{nouns.get(word, '')}\t{verbs.get(word, '')}"
        for word in lemmas | classes | nouns | verbs
    }


def _headwords_of(forms: Mapping[str, list[str]]) -> dict[str, str]:
    merged: dict[str, str] = {}
    headwords = _folded(map(" ".join, forms.values()))
    for form, listed in zip(_folded(forms), headwords, strict=True):
        merged[form] = f"{merged[form]} {listed}" if form in merged else listed
    return merged


def _folded(words: Iterable[str]) -> list[str]:
    return "\n".join(words).lower().replace("œ", "oe").replace("æ", "ae").split("\n")


def _table(name: str) -> dict[str, Any]:
    # Read directly, since spaCy's own loader would cost a second of imports.
    return dict(json.loads(gzip.decompress(_path(name).read_bytes())))


def _path(name: str) -> Any:
    return files("spacy_lookups_data") / "data" / f"{name}.json.gz"
