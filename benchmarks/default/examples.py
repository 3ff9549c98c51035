"""Made-up documents as the network sees them, with their true boundaries."""

from collections.abc import Callable, Iterator
from itertools import chain, cycle
from typing import NamedTuple

import numpy as np

from benchmarks.default import disguises
from benchmarks.default.recipes import RECIPES, Maker
from benchmarks.default.sources import ENGLISH, Sources, Text, terms_of
from benchmarks.default.words import term_vectors
from ontoseg.annotation.topical import common_words
from ontoseg.arrays import Bools, Floats, offsets_of, owners
from ontoseg.evidence import Evidence
from ontoseg.segmenters.cohesion.features import Features, features
from ontoseg.segmenters.cohesion.windows import WINDOW, Window, window_of

Recipe = Callable[[Maker], Text]

#: The share of the terms that are reworded. Laws repeat their words far more than rule books do.
_VARIETY: dict[Recipe, tuple[float, float]] = {
    Maker.short_sentences: (0, 0.75),
    Maker.manual: (0.1, 1),
}
_FOLDS = 4
_LOT = 2000


class Example(NamedTuple):
    features: Features
    #: For each gap, whether it is a boundary.
    truth: Bools


class _Fold(NamedTuple):
    """Some of the texts, with word vectors that never saw them, as a user's texts will be."""

    maker: Maker
    vectors: Floats


def lots_of_examples(sources: Sources, seed: int, *, dense: bool) -> Iterator[list[Example]]:
    """Ever new ones, a few thousand at a time."""
    random = np.random.default_rng(seed)
    weights = np.array([common_words(language).get(stem, 1.0) for language, stem in sources.terms])
    folds = [_fold(sources, number, random, dense=dense) for number in range(_FOLDS)]
    recipes = [recipe for recipe, share in RECIPES.items() for _ in range(share)]
    # An ontology that fits its texts knows their words better than the general vectors do.
    expert = term_vectors(chain(*sources.fitting.values()), len(weights))
    lot: list[Example] = []
    for maker, general in cycle(folds):
        recipe = maker.pick(recipes)
        window, truth = _document(maker, recipe, weights)
        if dense and window.dense is None:  # made-up units have none
            continue
        if maker.chance(0.7 if recipe in _VARIETY else 0.35):
            known = maker.pick([general, expert, expert])
            window = window._replace(ontology=disguises.made_up_ontology(window, known, maker))
        window = _disguised(window, recipe, general, maker)
        if truth.any() and maker.chance(0.04):
            window, truth = disguises.repeated(window, truth, maker)
        lot.append(Example(features(window), truth))
        if len(lot) == _LOT:
            yield lot
            lot = []


def _fold(sources: Sources, number: int, random: np.random.Generator, *, dense: bool) -> _Fold:
    articles = sources.fitting[ENGLISH]
    own = {
        name: [text for text in texts if (text[0][0].dense is not None) == dense]
        for name, texts in {**sources.fitting, ENGLISH: articles[number::_FOLDS]}.items()
    }
    others = (text for at, text in enumerate(articles) if at % _FOLDS != number)
    return _Fold(Maker(own, random), term_vectors(others, len(sources.terms)))


def _document(maker: Maker, recipe: Recipe, weights: Floats) -> tuple[Window, Bools]:
    text: Text = []
    while sum(map(len, text)) < 2:
        text = recipe(maker)
    units = [unit for part in text for unit in part]
    spare = max(len(units) - WINDOW, 0)
    start = int(maker.random.integers(spare + 1)) if maker.chance(0.6) else 0
    read = slice(start, start + WINDOW)
    truth, units = np.diff(owners(offsets_of(list(map(len, text))))[read]) > 0, units[read]
    has_dense = all(unit.dense is not None for unit in units)
    evidence = Evidence(
        terms=terms_of(units),
        offsets=offsets_of([len(unit.terms) for unit in units]),
        vocabulary=(),
        sizes=np.array([unit.size for unit in units]),
        prior=np.zeros(len(truth)),
        weights=weights,
        dense=np.array([unit.dense for unit in units]) if has_dense else None,
        cues=np.array([unit.cues for unit in units]),
    )
    return window_of(evidence, np.arange(len(units))), truth


def _disguised(window: Window, recipe: Recipe, vectors: Floats, maker: Maker) -> Window:
    random, terms, cues = maker.random, window.terms, window.cues
    variety = random.uniform(*_VARIETY.get(recipe, (0, 0.4 * maker.chance(0.4))))
    terms = disguises.varied(terms, variety, maker)
    if recipe is Maker.manual and maker.chance(0.7):
        terms = disguises.shy(terms, maker)
    if maker.chance(0.25):
        terms = disguises.insistent(terms, len(cues), maker)
    if maker.chance(0.5 if recipe is Maker.manual else 0.1):
        cues = disguises.mannered(cues, maker)
    if maker.chance(0.2):
        cues = disguises.unpunctuated(cues)
    if window.dense is not None and (recipe in _VARIETY or maker.chance(0.15)):
        window = window._replace(dense=disguises.blurred(window.dense, maker))
    if maker.chance(0.08):  # another language, or another representation
        terms = terms._replace(weights=np.ones_like(terms.weights))
        return window._replace(terms=terms, cues=np.zeros_like(cues))
    general = disguises.reworded(window, terms, vectors, maker)
    is_english = general.any() and maker.chance(0.9)
    return window._replace(terms=terms, cues=cues, general=general if is_english else None)
