"""Words that show how a sentence hangs on its neighbours, whatever the topic.

They are sorted into kinds that French and English share, so that what the default method learns
of "however" serves for "toutefois". After a change here, fit its weights again.
"""

from collections.abc import Mapping
from functools import cache
from itertools import count

import numpy as np

from ontoseg.arrays import Ints, owners
from ontoseg.language.tokens import Word

_KINDS = {
    "definite": ("the", "le la les l'"),
    "indefinite": ("a an", "un une des"),
    "universal": ("every each all any no", "tout toute tous toutes chaque nul aucun quiconque"),
    "some": (
        "some many most several few various",
        "certains certaines plusieurs quelques plupart divers diverses",
    ),
    "this": ("this that", "ce cet cette ceci cela c' celui celle"),
    "these": ("these those such both", "ces ceux celles tel telle tels telles"),
    "he": ("he she him", "elle lui"),
    "it": ("it there", "il"),
    "they": ("they them their", "ils elles eux leur leurs"),
    "his": ("his her its", "son sa ses"),
    "speaker": ("i me my we us our", "je j' me m' moi mon ma mes nous notre nos on"),
    "reader": ("you your", "vous votre vos tu"),
    "contrast": (
        "however but yet nevertheless nonetheless instead conversely otherwise rather",
        "toutefois cependant mais pourtant néanmoins sinon inversement revanche",
    ),
    "concession": (
        "although though while whereas despite notwithstanding",
        "malgré quoique bien tandis nonobstant dérogation",
    ),
    "addition": (
        "also moreover furthermore additionally addition similarly likewise too again further",
        "aussi également outre ailleurs encore",
    ),
    "other": ("other others another same latter", "autre autres même mêmes dernier dernière"),
    "result": (
        "thus therefore hence so consequently accordingly indeed",
        "donc ainsi conséquent conséquence",
    ),
    "sequence": (
        "then later next finally eventually subsequently afterwards meanwhile soon",
        "puis ensuite alors enfin finalement",
    ),
    "example": ("example instance", "exemple notamment"),
    "and": ("and or nor", "et ou ni"),
    "condition": ("if unless except", "si s' sauf cas"),
    "when": ("when where whenever once", "lorsque lorsqu' quand dès"),
    "time": (
        "after before during since until following within",
        "après avant pendant durant depuis lors",
    ),
    "place": ("in on at", "dans en à au aux sur"),
    "purpose": ("for to", "pour afin"),
    "means": ("by with as from because", "par avec comme parce car"),
    "question": ("what how why who", "quel quelle quels quelles comment pourquoi"),
    "negation": ("not never cannot", "ne n' jamais"),
    "duty": ("must shall should", "doit doivent faut tenu tenue interdit"),
    "possibility": ("may can might could", "peut peuvent"),
    "present": ("is are has have does", "est sont a ont"),
    "past": ("was were had did", "était étaient fut furent avait avaient"),
    "future": ("will would", "sera seront serait aura"),
    "back reference": (
        "subsection subsections paragraph paragraphs above aforementioned",
        "paragraphe paragraphes alinéa alinéas ci-dessus dessus précédent précité",
    ),
    "reference": (
        "section sections article schedule chapter",
        "article articles section annexe chapitre",
    ),
}
_QUOTES = '"`“”„«»'
#: Who speaks, and of whom. These hold for a whole passage, so each also counts as a term.
_VOICES = {
    "I": ("i me my", "je j' me m' moi mon ma mes"),
    "we": ("we us our", "nous notre nos"),
    "you": ("you your", "vous votre vos tu"),
    "he": ("he him his", ""),
    "she": ("she her", ""),
    "quotation": (" ".join(_QUOTES),) * 2,
    "question": ("?", "?"),
}
#: The kinds of the words that are not listed.
_SHAPES = "number", "name", "past verb", "verb", "adverb", "adjective", "capital"
_CLASSES = {"PROPN": "name", "VERB": "verb", "ADV": "adverb", "ADJ": "adjective"}
_PAST = "VBD", "VBN", "VER:impf", "VER:simp", "VER:pper"
_SIGNS = _QUOTES, "?!", "([", ":;", ",", ".…"
#: Kind 0 is for any other word. Other signs, such as bullets, vary with the file and are no cue.
FIRST_SIGN = 1 + len(_KINDS) + len(_SHAPES)
FULL_STOP = FIRST_SIGN + _SIGNS.index(".…")
KINDS = FIRST_SIGN + len(_SIGNS)
CUES = 2 * KINDS


@cache
def cue_kinds(language: str) -> dict[str, int]:
    numbers = dict(zip(_KINDS, count(1)))
    return {word: numbers[name] for word, name in _names(_KINDS, language).items()}


@cache
def voices(language: str) -> dict[str, str]:
    """Each word's term, which no stem can equal."""
    return {word: f"<{name}>" for word, name in _names(_VOICES, language).items()}


def _names(table: Mapping[str, tuple[str, str]], language: str) -> dict[str, str]:
    lists = {name: dict(zip(("en", "fr"), words, strict=True)) for name, words in table.items()}
    return {word: name for name, words in lists.items() for word in words.get(language, "").split()}


def kind_by_shape(word: Word) -> int:
    first = word.text[:1]
    if not any(map(str.isalnum, word.text)):
        listed = (kind for kind, signs in enumerate(_SIGNS, FIRST_SIGN) if first in signs)
        return next(listed, KINDS)
    if first.isdigit():
        shape = "number"
    elif word.category in _PAST:
        shape = "past verb"
    else:
        shape = _CLASSES.get(word.pos, "capital" if first.isupper() else "")
    return 1 + len(_KINDS) + _SHAPES.index(shape) if shape else 0


def cue_rows(kinds: Ints, offsets: Ints) -> Ints:
    """For each unit: a 1 for the kind of its first word, then a 1 for each kind among the rest.

    Unit `i` has the tokens `kinds[offsets[i] : offsets[i + 1]]`.
    """
    rows = np.zeros((len(offsets) - 1, 2, KINDS + 1), np.uint8)
    words = np.append(np.flatnonzero(kinds < FIRST_SIGN), [len(kinds)])
    is_later = np.ones(len(kinds) + 1, np.uint8)
    is_later[words[words.searchsorted(offsets)]] = 0
    rows[owners(offsets), is_later[:-1], kinds] = 1
    return rows[..., :KINDS].reshape(len(rows), CUES)
