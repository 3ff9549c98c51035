"""simplemma's lemmas and the word classes of spacy-lookups-data, merged into one table."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from importlib.resources import files
from itertools import chain, count
from typing import Any
from zlib import crc32

import numpy as np

from ontoseg.arrays import Ints, offsets_of
from ontoseg.collector import collector_paused

BUCKETS = 1 << 16
_CLASSES = {"noun": b"n", "verb": b"v", "adj": b"a", "adv": b"r"}


def has_classes(code: str) -> bool:
    return all(_path(f"{code}_lemma_{table}").is_file() for table in ("index", "exc"))


def build_table(code: str) -> dict[str, Any]:
    """A hash table that is read where it lies, with no dictionary to rebuild.

    A word's bucket is its CRC modulo `BUCKETS`, and spans `lines[offsets[b] : offsets[b + 1]]`.
    Its line opens with a line end and the word, and has each field of an `Entry` after a tab.
    """
    with collector_paused():
        words, fields = _columns(code)
        buckets = np.fromiter(map(crc32, words), np.int64, len(words)) % BUCKETS
        lines = list(map(b"\t".join, zip(words, *fields, strict=True)))
    sizes = np.bincount(buckets, np.fromiter(map(len, lines), np.int64) + 1, BUCKETS)
    order = buckets.astype(np.uint16).argsort(kind="stable")
    return {
        "lines": b"\n" + b"\n".join(np.array(lines, object)[order].tolist()),
        "offsets": offsets_of(sizes.astype(np.int64)).astype(np.int32),
    }


def _columns(code: str) -> tuple[list[bytes], list[list[bytes]]]:
    """The words, and a column for each field."""
    numbers: defaultdict[bytes, int] = defaultdict(count().__next__)

    def rows_of(words: Iterable[bytes]) -> Ints:
        return np.fromiter(map(numbers.__getitem__, words), np.int64)

    headwords, irregular = _table(f"{code}_lemma_index"), _table(f"{code}_lemma_exc")
    in_class = {}
    for name, letter in _CLASSES.items():
        # A word with an irregular form is often listed under that form alone.
        implied = chain.from_iterable(irregular.get(name, {}).values()) if name != "verb" else ()
        in_class[letter] = rows_of(_folded(chain(headwords.get(name, ()), implied)))
    nouns, verbs = (_headwords_of(irregular.get(name, {})) for name in ("noun", "verb"))
    stated = [(rows_of(one), list(one.values())) for one in (_lemmas(code), nouns, verbs)]

    classes, *others = columns = np.full((4, len(numbers)), b"", object)
    for letter, rows in in_class.items():
        classes[rows] += letter
    for column, (rows, values) in zip(others, stated, strict=True):
        column[rows] = np.array(values, object)
    return list(numbers), columns.tolist()


def _lemmas(code: str) -> dict[bytes, bytes]:
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

    dictionary = DEFAULT_DICTIONARY_FACTORY.get_dictionary(code)
    forms = [form for form in dictionary if form.islower() or form[1:] == form[1:].lower()]
    # Where a name and a common word are spelt alike, the common word comes last and wins.
    forms.sort(key=str.islower)
    return dict(zip(_folded(forms), _folded([dictionary[form] for form in forms]), strict=True))


def _headwords_of(forms: Mapping[str, list[str]]) -> dict[bytes, bytes]:
    merged: dict[bytes, bytes] = {}
    headwords = _folded(map(" ".join, forms.values()))
    for form, listed in zip(_folded(forms), headwords, strict=True):
        merged[form] = merged[form] + b" " + listed if form in merged else listed
    return merged


def _folded(words: Iterable[str]) -> list[bytes]:
    return "\n".join(words).lower().replace("œ", "oe").replace("æ", "ae").encode().split(b"\n")


def _table(name: str) -> dict[str, Any]:
    # Read directly, since spaCy's own loader would cost a second of imports.
    return dict(json.loads(gzip.decompress(_path(name).read_bytes())))


def _path(name: str) -> Any:
    return files("spacy_lookups_data") / "data" / f"{name}.json.gz"
