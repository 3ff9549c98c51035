"""Which words count as terms."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Bools, Ints, ranges
from ontoseg.language.language import Language
from ontoseg.language.morphology import morphology_of
from ontoseg.language.tokens import Tokens, Word, fold
from ontoseg.rules.jape.sheet import Layer, Sheet, feature_of
from ontoseg.rules.jape.vocabulary import as_text


class RuleTerms(NamedTuple):
    """Annotations that count in the vectors: the term `names[i]` stands at the token `first[i]`."""

    first: Ints
    names: Sequence[str]


NO_TERMS = RuleTerms(np.empty(0, np.int64), ())


def is_content_word(word: Word, language: Language) -> bool:
    """Not a stop word, a number, a sign or a lone letter."""
    form = fold(word.text).lower()
    is_stop_word = form in language.function_words or word.lemma in language.light_words
    return len(form) > 1 and form[0].isalpha() and not is_stop_word


def significant_tokens(
    marked: Layer, tokens: Tokens, language: Language, ignored: Sequence[str]
) -> Bools:
    """The tokens under a `SignifTerm`, less the words that the user would rather ignore."""
    kept = np.zeros(len(tokens), np.bool_)
    first, stop = tokens.at(marked.start), tokens.at(marked.end)
    kept[first if (stop - first == 1).all() else ranges(first, stop)] = True
    if ignored:
        analyse = morphology_of(language).analyse
        lemmas = {fold(word).lower() for word in ignored}
        lemmas |= {analyse(word).lemma.lower() for word in ignored if word}
        kept &= tokens.where(lambda word: word.lemma.lower() not in lemmas)
    return kept


def counted_terms(sheet: Sheet, types: Iterable[str], tokens: Tokens) -> RuleTerms:
    """Each annotation counts as its `term` feature, or else as its type."""
    firsts, names = [], []
    for type_ in types:
        layer = sheet[type_]
        terms = [as_text(feature_of(record, "term")) or type_ for record in layer.records]
        first = tokens.at(layer.start)
        # One on trailing blanks alone belongs to no unit.
        has_token = first < len(tokens)
        firsts.append(first[has_token])
        names += [terms[record] for record in layer.record[has_token].tolist()]
    return RuleTerms(np.concatenate(firsts), names)
