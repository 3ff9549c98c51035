"""Each quick way gives what the plain one does."""

import json
import pickle
import re
from itertools import accumulate
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ontoseg import Pipeline, load_ontology
from ontoseg.language import get_language, memo, tokens
from ontoseg.language.morphology import morphology_of
from ontoseg.language.tokens import LazyWords, Word, tokenize
from ontoseg.language.variants import variants_of
from ontoseg.reports import records
from ontoseg.reports.style import Style
from ontoseg.rules import bags

ENGLISH = get_language("en")
SPELLING_PIECES = ["col", "our", "ae", "oea", "ize", "tre", "ll", "ed", "ense", "grey", "gage", "m"]


def test_a_word_is_read_only_when_asked_for():
    asked = []

    def read(form):
        asked.append(form)
        return Word(form, form.lower(), (), "X", "")

    words = LazyWords(["The", "train", "stops"], read)
    assert (len(words), words[1].text, asked) == (3, "train", ["train"])
    assert [word.lemma for word in pickle.loads(pickle.dumps(words))] == ["the", "train", "stops"]


def test_a_full_memory_starts_afresh(monkeypatch):
    monkeypatch.setattr(memo, "WORD_CACHE_SIZE", 2)
    computed = []
    upper = memo.remembered(lambda letter: computed.append(letter) or letter.upper())
    assert "".join(map(upper, "abaca")) == "ABACA"
    assert "".join(computed) == "abca"


@pytest.mark.parametrize("block", [500, 100_000])
def test_forms_that_share_a_slot_stay_apart(block, monkeypatch):
    monkeypatch.setattr(tokens, "_BLOCK", block)
    numbers = [str(number * number % 5003) for number in range(8000)]
    found = tokenize(" ".join(numbers), ENGLISH)
    assert found.forms == list(dict.fromkeys(numbers))
    assert [found.forms[form] for form in found.form] == numbers


def test_a_cached_element_is_decoded_once_and_can_be_pickled():
    load_ontology("railway")
    elements = load_ontology("railway").elements
    iri = next(iter(elements))
    assert elements[iri] is elements[iri]
    assert elements.get("absent") is None
    assert pickle.loads(pickle.dumps(elements)) == dict(elements)


@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_json_in_batches_is_the_json_of_the_whole(count, monkeypatch):
    monkeypatch.setattr(records, "_BATCH", 2)
    annotated = Pipeline("railway", lang="en").annotate("The driver stops. " * count)
    line = records.annotations_jsonl(annotated, Style())
    assert line == records.json_line(record := json.loads(line))
    assert [one["vector"] for one in record["sentences"]] == [
        one.vector for one in annotated.sentences
    ]


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("en", "an is mice braking bodies plexus went leaves zorbs signal 3 ﬁbres"),
        ("fr", "des yeux signaux conductrices mise doit œufs appliquée l’ voies"),
    ],
)
def test_the_first_key_is_that_of_the_whole_analysis(code, forms):
    morphology = morphology_of(get_language(code))
    for form in forms.split():
        assert morphology.first_key(form) == morphology.analyse(form).keys[0]


@given(st.lists(st.sampled_from(SPELLING_PIECES)))
def test_no_spelling_is_passed_over(pieces):
    form = expected = "".join(pieces)
    for old, new in ENGLISH.variation.spellings:
        expected = re.sub(old, new, expected)
    assert variants_of(ENGLISH).plain(form) == expected


@example(numbers=[1] * 70, cut=0, sums={bags.LONGEST_LABEL, bags.LONGEST_LABEL + 1})
@given(
    numbers=st.lists(st.sampled_from([bags.LINK, bags.ABSENT, 1, 2, 5]), max_size=14),
    cut=st.integers(0, 14),
    sums=st.sets(st.integers(1, 12), min_size=1),
)
def test_bags_are_found_as_by_a_plain_scan(numbers, cut, sums):
    expected = []
    for first in (at for at, number in enumerate(numbers) if number > 0):
        rest = [at for at in range(first, len(numbers)) if numbers[at] != bags.LINK]
        rest = rest[: bags.LONGEST_LABEL]
        for last, bag in zip(rest, accumulate(numbers[at] for at in rest), strict=True):
            if numbers[last] == bags.ABSENT or first < cut <= last:
                break
            if bag in sums and first < last:
                expected.append((first, last))
    column = np.array(sorted(sums))
    index = bags.BagIndex(column, column, column, column, [], [], is_crowded=False)
    with patch.object(bags, "_BATCH", 3):
        first, last = index.search(np.array(numbers, np.int64), np.arange(len(numbers)) >= cut)
    assert sorted(zip(first.tolist(), last.tolist(), strict=True)) == expected
