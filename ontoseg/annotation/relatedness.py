"""The ontology as a space of meanings, in which "pantographe" lies near "caténaire".

Each concept is read as a short text: its labels and definitions, blended with those of its
neighbours. These texts give a vector to each concept, and to each word that the ontology uses,
whether or not that word is a label.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np

from ontoseg import cache
from ontoseg.annotation.spaces import Space, latent_vectors, packed, unit_rows, weighed
from ontoseg.arrays import Floats, Ints, offsets_of
from ontoseg.collector import collector_paused
from ontoseg.language.language import Language
from ontoseg.language.tokens import tokenize
from ontoseg.ontology.model import Element, Ontology

if TYPE_CHECKING:
    from scipy.sparse import csr_array

#: Gives the term that a written form stands for, or an empty string.
Reader = Callable[[str], str]

_spaces: WeakKeyDictionary[Ontology, dict[str, Space]] = WeakKeyDictionary()


def space_of(ontology: Ontology, language: Language, read: Reader) -> Space:
    """Its terms are those of the words, and the concepts' IRIs."""
    spaces = _spaces.setdefault(ontology, {})
    if language.code not in spaces:
        key = cache.digest("space", ontology.fingerprint, language.code)
        if (entry := cache.load(key)) is None:
            with collector_paused():
                cache.store(key, entry := _compiled(ontology, language, read))
        terms = *entry["words"], *ontology.elements
        spaces[language.code] = Space.unpacked(terms, entry["vectors"])
    return spaces[language.code]


def _compiled(ontology: Ontology, language: Language, read: Reader) -> dict[str, Any]:
    words, uses = _word_uses(ontology.elements.values(), language, read)
    texts = weighed(uses)
    of_concepts, of_words = latent_vectors(unit_rows(texts + _links(ontology) @ texts))
    return {"words": words, "vectors": packed(np.vstack([of_words, of_concepts]))}


def _word_uses(
    elements: Iterable[Element], language: Language, read: Reader
) -> tuple[list[str], "csr_array"]:
    """The terms of the labels and definitions, and which of them each element uses."""
    texts = [_text(element, language.code) for element in elements]
    tokens = tokenize("".join(texts), language)
    ids: defaultdict[str, int] = defaultdict(count().__next__, {"": -1})
    terms = np.array([ids[read(form)] for form in tokens.forms], np.int64)[tokens.form]
    users = offsets_of(list(map(len, texts))).searchsorted(tokens.start, "right") - 1
    kept = np.flatnonzero(terms >= 0)
    uses = _matrix(np.ones(len(kept)), users[kept], terms[kept], (len(texts), len(ids) - 1))
    return list(ids)[1:], uses


def _text(element: Element, language: str) -> str:
    written = *element.labels, *element.definitions
    return "".join(f"{one.text}\n" for one in written if one.serves(language))


def _links(ontology: Ontology) -> "csr_array":
    """In both directions: parents, restrictions, assertions, domain and range."""
    numbers = dict(zip(ontology.elements, count()))
    pairs = [
        (number, numbers[other])
        for number, one in enumerate(ontology.elements.values())
        for other in (
            *one.parents,
            *(target for _, target in one.relations),
            *one.domain,
            *one.range,
        )
        if other in numbers
    ]
    ends = np.array(pairs, np.int64).reshape(-1, 2)
    sources, targets = ends.ravel(), ends[:, ::-1].ravel()
    # A class with hundreds of neighbours is too general to say much of any.
    degrees = np.bincount(sources, minlength=len(numbers)) + 1
    strengths = (degrees[sources] * degrees[targets]) ** -0.5
    return _matrix(strengths, sources, targets, (len(numbers), len(numbers)))


def _matrix(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> "csr_array":
    from scipy.sparse import csr_array  # slow to import, and not needed once the space is cached

    return csr_array((values, (rows, columns)), shape, np.float32)
