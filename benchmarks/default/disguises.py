"""The same topics as another author, language or ontology would give them."""

import numpy as np

from benchmarks.default.recipes import Maker
from ontoseg.annotation.cues import CUES, FIRST_SIGN, KINDS
from ontoseg.arrays import Bools, Floats, Ints, items_of, offsets_of, ranges
from ontoseg.evidence import Meanings
from ontoseg.segmenters.cohesion.windows import WINDOW, Terms, Window, summed


def varied(terms: Terms, share: float, maker: Maker) -> Terms:
    """An author who finds a new word for this share of the terms."""
    changed = maker.random.random(len(terms.ids)) < share
    return terms._replace(ids=np.where(changed, _unused(terms), terms.ids))


def shy(terms: Terms, maker: Maker) -> Terms:
    """An author who draws on the words of the field throughout, and avoids one just used."""
    random, count = maker.random, len(terms.ids)
    borrowed = random.random(count) < random.uniform(0.2, 0.7)
    # Zipf's law, less its first ranks.
    stock = (3 * (maker.between(100, 1500) / 3) ** random.random(count)).astype(np.int64)
    terms = terms._replace(ids=np.where(borrowed, terms.ids.max(initial=0) + stock, terms.ids))
    order = np.lexsort((terms.units, terms.ids))
    distance = np.maximum(np.diff(terms.units[order]), 1)
    avoided = random.random(len(distance)) < random.uniform(0.2, 0.9) / distance**2
    changed = np.isin(np.arange(count), order[1:][avoided & (np.diff(terms.ids[order]) == 0)])
    return terms._replace(ids=np.where(changed, _unused(terms), terms.ids))


def insistent(terms: Terms, size: int, maker: Maker) -> Terms:
    """An author who names the same few things throughout."""
    random, ids, weights = maker.random, terms.ids.copy(), terms.weights.copy()
    starts = _offsets(terms.units, size)
    for _ in range(maker.between(1, 6)):
        chosen = random.random(size) < random.uniform(0.1, 0.8)
        units = np.flatnonzero(chosen & (np.diff(starts) > 0))
        places = random.integers(starts[units], starts[units + 1])
        for word in range(maker.between(1, 4)):
            at = np.minimum(places + word, starts[units + 1] - 1)
            ids[at], weights[at] = ids.max(initial=0) + 1, 1
    return terms._replace(ids=ids, weights=weights)


def mannered(cues: Ints, maker: Maker) -> Ints:
    """An author with habits, such as giving orders, that say nothing of the topics' length."""
    random, size = maker.random, len(cues)
    cues = cues.copy()
    cues[:, KINDS:] *= random.random(KINDS) < 0.85
    for kind in random.integers(KINDS, size=maker.between(1, 8)):
        cues[random.random(size) < random.uniform(0, 0.6), KINDS + kind] = 1
    opening = 0 if maker.chance(0.6) else random.integers(FIRST_SIGN)
    cues[random.random(size) < random.uniform(0, 0.8), :KINDS] = np.arange(KINDS) == opening
    return cues


def unpunctuated(cues: Ints) -> Ints:
    return cues * (np.arange(CUES) < KINDS + FIRST_SIGN)


def reworded(window: Window, terms: Terms, vectors: Floats, maker: Maker) -> Floats:
    """The units' vectors once they have these terms. A new word is sometimes near the old one."""
    random, old = maker.random, window.terms.ids
    near = (terms.ids == old) | (random.random(len(old)) < random.uniform(0, 0.4))
    ids = np.where(near, old, random.permutation(old))
    return _unit_vectors(window, ids, vectors[ids].any(axis=1), vectors)


def made_up_ontology(window: Window, vectors: Floats, maker: Maker) -> Floats:
    """It knows some of the words that the author first thought of, and places them roughly."""
    random, ids = maker.random, window.terms.ids
    words, which = np.unique(ids, return_inverse=True)
    known = random.random(len(words)) < random.uniform(0.02, 1)
    # It knows some words in another sense, and puts them wherever that sense lies.
    senses = np.where(
        random.random(len(words)) < random.uniform(0, 0.8), random.permutation(words), words
    )
    exact = _unit_vectors(window, which, known[which], vectors[senses])
    noise = random.standard_normal(exact.shape, np.float32) * random.uniform(0, 0.7)
    rough: Floats = exact + noise * np.sqrt((exact**2).mean(axis=1, keepdims=True))
    return rough


def blurred(dense: Floats, maker: Maker) -> Floats:
    """Short sentences of one field: each says less of its topic, and resembles others by chance."""
    random, (size, dimensions) = maker.random, dense.shape
    own = random.uniform(0.3, 1.5) * random.uniform(0.3, 1.7, (size, 1))
    others = sum(dense[random.integers(size, size=size)] for _ in range(2))
    noise = random.standard_normal(dense.shape) / dimensions**0.5
    mixed: Floats = own * dense + 0.6 * others + random.uniform(0.3, 1) * noise
    return mixed.astype(np.float32)


def repeated(window: Window, truth: Bools, maker: Maker) -> tuple[Window, Bools]:
    """A file in which the whole text, or many of its segments, come again word for word."""
    size, terms = len(window.sizes), window.terms
    edges = np.concatenate([[0], np.flatnonzero(truth) + 1, [size]])
    count, copies = len(edges) - 1, maker.between(2, 12)
    if maker.chance(0.7):
        parts = np.tile(np.arange(count), copies)
    else:  # no segment follows itself
        parts = maker.random.integers(1, count, count * copies).cumsum() % count
    units = ranges(edges[parts], edges[parts + 1])
    start = maker.random.integers(max(len(units) - WINDOW, 0) + 1)
    units = units[start : start + WINDOW]
    places, owner = items_of(_offsets(terms.units, size), units)
    copied = Terms(terms.ids[places], terms.weights[places], owner, terms.ranks[places])
    columns = (None if column is None else column[units] for column in window[1:])
    return Window(copied, *columns), np.isin(units[1:], edges)


def _unit_vectors(window: Window, ids: Ints, known: Bools, vectors: Floats) -> Floats:
    size = len(window.sizes)
    offsets = _offsets(window.terms.units[known], size)
    return summed(Meanings(ids[known], offsets, vectors), np.arange(size))


def _offsets(units: Ints, size: int) -> Ints:
    """Where each unit's terms start, from the unit of each term."""
    return offsets_of(np.bincount(units, minlength=size))


def _unused(terms: Terms) -> Ints:
    """A new id for each term."""
    fresh: Ints = terms.ids.max(initial=0) + 1 + np.arange(len(terms.ids))
    return fresh
