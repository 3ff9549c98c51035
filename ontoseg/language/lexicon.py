"""What the word lists say of a form."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple
from zlib import crc32

from ontoseg import cache as disk
from ontoseg.language import word_lists
from ontoseg.language.memo import remembered
from ontoseg.language.tokens import fold
from ontoseg.language.word_lists import BUCKETS


class Entry(NamedTuple):
    """What the lists say of one form."""

    #: A letter for each class in which it is a headword: `n`, `v`, `a`, and `r` for adverbs.
    classes: str = ""
    lemma: str = ""
    #: The nouns and the verbs of which it is an irregular form, with spaces between them.
    nouns: str = ""
    verbs: str = ""


UNLISTED = Entry()


class Lexicon:
    """All its words are folded and in lower case."""

    def __init__(self, read: Callable[[str], Entry]) -> None:
        self.entry = remembered(read)

    def lemma(self, form: str) -> str | None:
        return self.entry(form).lemma or None


@cache
def load_lexicon(code: str) -> Lexicon:
    if not word_lists.has_classes(code):
        return _lemmas_alone(code)
    key = disk.digest("lexicon", code)
    if (table := disk.load(key)) is None:
        disk.store(key, table := word_lists.build_table(code))
    lines: bytes = table["lines"]
    offsets: Sequence[int] = table["offsets"].data

    def read(form: str) -> Entry:
        word = form.encode("utf-8", "surrogatepass")
        bucket = crc32(word) % BUCKETS
        _, found, rest = lines[offsets[bucket] : offsets[bucket + 1]].partition(b"\n%b\t" % word)
        if not found:
            return UNLISTED
        return tuple.__new__(Entry, rest.partition(b"\n")[0].decode().split("\t"))

    return Lexicon(read)


def _lemmas_alone(code: str) -> Lexicon:
    from simplemma.strategies import DictionaryLookupStrategy

    lemma = DictionaryLookupStrategy().get_lemma
    return Lexicon(lambda form: Entry(lemma=fold(lemma(form, code) or "").lower()))
