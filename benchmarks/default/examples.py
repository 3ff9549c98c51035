"""Made-up documents as the network sees them, with their true boundaries."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from benchmarks.default.recipes import RECIPES, Maker
from benchmarks.default.sources import Sources, Text
from ontoseg.annotation.topical import common_words
from ontoseg.arrays import Bools, Floats, offsets_of
from ontoseg.evidence import Evidence
from ontoseg.segmenters.cohesion.features import features
from ontoseg.segmenters.cohesion.windows import WINDOW, Window, window_of

#: Laws repeat their words far more than rule books do.
_VARIETY: dict[Callable[[Maker], Text], tuple[float, float]] = {
    Maker.short_sentences: (0, 0.75),
    Maker.rule_book: (0.4, 0.9),
}


class Example(NamedTuple):
    features: Floats
    #: For each gap, whether it is a boundary.
    truth: Bools


def term_weights(sources: Sources) -> Floats:
    return np.array([common_words(language).get(stem, 1.0) for language, stem in sources.terms])


def make_document(
    maker: Maker, recipe: Callable[[Maker], Text], weights: Floats
) -> tuple[Evidence, Bools]:
    text: Text = []
    while sum(map(len, text)) < 2:
        text = recipe(maker)
        # Of a sentence that was split, only the first piece has an embedding.
        embedded = [[unit for unit in part if unit.dense is not None] for part in text]
        text = list(filter(None, embedded)) or text
    units = [unit for part in text for unit in part]
    truth = np.zeros(len(units) - 1, np.bool_)
    truth[offsets_of(list(map(len, text)))[1:-1] - 1] = True
    evidence = Evidence(
        terms=np.concatenate([unit.terms for unit in units]),
        offsets=offsets_of([len(unit.terms) for unit in units]),
        vocabulary=(),
        sizes=np.array([unit.size for unit in units]),
        prior=np.zeros(len(truth)),
        weights=weights,
        cues=np.array([unit.cues for unit in units]),
    )
    if all(unit.dense is not None for unit in units):
        evidence = replace(evidence, dense=np.array([unit.dense for unit in units]))
    return evidence, truth


def make_examples(sources: Sources, count: int, seed: int, *, dense: bool) -> list[Example]:
    maker, weights = Maker(sources.fitting, np.random.default_rng(seed)), term_weights(sources)
    recipes = [recipe for recipe, share in RECIPES.items() for _ in range(share)]
    examples: list[Example] = []
    while len(examples) < count:
        recipe = maker.pick(recipes)
        evidence, truth = make_document(maker, recipe, weights)
        if dense and evidence.dense is None:  # made-up units have none
            continue
        spare = max(len(evidence) - WINDOW, 0)
        start = int(maker.random.integers(spare + 1)) if maker.chance(0.6) else 0
        window = window_of(evidence, np.arange(len(evidence))[start : start + WINDOW])
        variety = _VARIETY.get(recipe, (0, 0.4 * maker.chance(0.4)))
        (rows,) = features(_disturbed(window, maker, maker.random.uniform(*variety)))
        examples.append(Example(rows.astype(np.float16), truth[start : start + len(rows) - 1]))
    return examples


def _disturbed(window: Window, maker: Maker, variety: float) -> Window:
    """The same topics as another author, language or representation would give them.

    `variety` is the share of the terms for which the author finds a new word.
    """
    random, size, stated, cues = maker.random, len(window.sizes), window.stated, window.cues
    unused = stated.ids.max(initial=0) + 1
    changed = random.random(len(stated.ids)) < variety
    ids = np.where(changed, unused + 100 + np.arange(len(changed)), stated.ids)
    weights = stated.weights.copy()
    if maker.chance(0.25):  # an author who names the same few things throughout
        starts = offsets_of(np.bincount(stated.units, minlength=size))
        for phrase in range(maker.between(1, 6)):
            chosen = random.random(size) < random.uniform(0.1, 0.8)
            units = np.flatnonzero(chosen & (np.diff(starts) > 0))
            places = random.integers(starts[units], starts[units + 1])
            for word in range(maker.between(1, 4)):
                at = np.minimum(places + word, starts[units + 1] - 1)
                ids[at], weights[at] = unused + 4 * phrase + word, 1
    if maker.chance(0.1):  # another language, or another representation
        weights, cues = np.ones_like(weights), np.zeros_like(cues)
    return window._replace(stated=stated._replace(ids=ids, weights=weights), cues=cues)
