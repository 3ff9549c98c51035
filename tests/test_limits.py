from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoseg import OntosegError, Pipeline
from ontoseg.segmenters.segmentation import Segmentation
from ontoseg.segments.limits import apply_limits
from ontoseg.segments.sizes import SizeLimits, count_words

pieces = ["Le train part. ", "La voie est libre, ", "signal ", "\n\n", "   ", "x" * 30, "é", "! "]
texts = st.lists(st.sampled_from(pieces), min_size=1, max_size=25).map("".join).filter(str.strip)


def count_tokens(text):
    """Like a model's count, it is not the sum of its parts' counts."""
    return 2 + len(text) // 4 + text.count(". L")


@given(
    texts, st.sampled_from([count_words, len, count_tokens]), st.integers(3, 40), st.integers(0, 50)
)
def test_the_maximum_always_holds(text, measure, maximum, minimum):
    pipeline = Pipeline(
        lang="fr", method="c99", min_size=minimum, max_size=maximum, size_in=measure
    )
    segments = pipeline.segment(text)
    assert "".join(segment.text for segment in segments) == text
    assert all(len(segment.text) > 0 and measure(segment.text) <= maximum for segment in segments)


@given(texts, st.sampled_from([count_words, len, count_tokens]), st.integers(1, 50))
def test_the_minimum_holds_in_any_text_that_is_long_enough(text, measure, minimum):
    segments = Pipeline(lang="fr", method="c99", min_size=minimum, size_in=measure).segment(text)
    assert len(segments) == 1 or all(measure(segment.text) >= minimum for segment in segments)


def limited(lengths, own, limits, count=None, scores=None):
    ends = np.cumsum(lengths)
    scores = np.zeros(len(ends) - 1) if scores is None else np.array(scores)
    units, prior = np.column_stack([ends - lengths, ends]), np.zeros(len(scores))
    return apply_limits(Segmentation(own, scores), "x" * ends[-1], units, prior, limits, count)


@given(
    st.lists(st.integers(1, 5), min_size=2, max_size=8),
    st.integers(0, 7),
    st.integers(5, 12),
    st.data(),
)
def test_a_count_is_met_whenever_some_segmentation_meets_it(lengths, minimum, slack, data):
    count, limits = (
        data.draw(st.integers(1, len(lengths))),
        SizeLimits(minimum, minimum + slack, len),
    )
    possible = [
        cuts
        for cuts in combinations(range(1, len(lengths)), count - 1)
        if all(
            minimum <= sum(lengths[a:b]) <= limits.maximum for a, b in pairwise([0, *cuts, None])
        )
    ]
    own = tuple(range(1, count))
    if possible:
        assert limited(lengths, own, limits, count).boundaries in possible
    else:
        with pytest.raises(OntosegError, match="within the size limits"):
            limited(lengths, own, limits, count)


def test_the_methods_cuts_stay_and_new_ones_go_to_the_best_gaps():
    scores = [0, 9, 0, 0, 0, 5, 0]
    assert limited([1] * 8, (2,), SizeLimits(None, 5, "units"), scores=scores).boundaries == (2, 6)


def test_of_two_cuts_that_are_too_close_the_weaker_goes():
    scores = [0, 0, 4, 9, 0, 0, 0]
    assert limited([1] * 8, (3, 4), SizeLimits(2, None, "units"), scores=scores).boundaries == (4,)


def test_a_huge_sentence_is_split_at_its_clauses():
    text = "le train attend au signal fermé ; " * 3
    segments = Pipeline(lang="fr", method="c99", max_size=10).segment(text)
    assert [segment.text for segment in segments] == ["le train attend au signal fermé ; "] * 3


def test_a_maximum_that_nothing_fits_is_an_error():
    with pytest.raises(OntosegError, match="Raise the maximum"):
        Pipeline(method="c99", max_size=1, size_in=count_tokens).segment("The train.")
