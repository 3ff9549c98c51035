from itertools import pairwise

import pytest
import segeval
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics import segmentation as nltk

from ontoseg.evaluation.measures import pk, precision_recall_f, window_diff, window_size


@st.composite
def pairs(draw):
    units = draw(st.integers(6, 60))
    cuts = st.sets(st.integers(1, units - 1)).map(sorted)
    return draw(cuts), draw(cuts), units, draw(st.integers(2, units - 2))


def as_gaps(boundaries, units):
    return "".join("1" if gap in boundaries else "0" for gap in range(1, units))


def as_masses(boundaries, units):
    return tuple(end - start for start, end in pairwise([0, *boundaries, units]))


@given(pairs())
def test_agrees_with_nltk(pair):
    reference, found, units, k = pair
    gaps = as_gaps(reference, units), as_gaps(found, units)
    assert window_diff(*pair) == pytest.approx(nltk.windowdiff(*gaps, k))
    assert pk(*pair) == pytest.approx(nltk.pk(*gaps, k))


@given(pairs())
def test_agrees_with_segeval(pair):
    reference, found, units, k = pair
    masses = as_masses(found, units), as_masses(reference, units)
    assert window_diff(*pair) == pytest.approx(float(segeval.window_diff(*masses, window_size=k)))
    assert pk(*pair) == pytest.approx(float(segeval.pk(*masses, window_size=k)))


@pytest.mark.parametrize(("units", "k"), [(4, 2), (10, 2), (14, 4), (18, 4), (22, 6)])
def test_k_is_rounded_half_to_even_and_at_least_two(units, k):
    assert window_size([1], units) == k


def test_only_exact_boundaries_count():
    assert precision_recall_f([3, 6, 9, 12], [3, 7]) == pytest.approx((1 / 2, 1 / 4, 1 / 3))
    assert precision_recall_f([3], []) == (0, 0, 0)
    assert precision_recall_f([], []) == (1, 1, 1)


def test_a_text_shorter_than_the_window_is_one_window():
    assert window_diff([1], [], 2, 2) == 1
    assert window_diff([], [], 1, 2) == 0
