from itertools import pairwise

import numpy as np
import pytest
import segeval
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics import segmentation as nltk
from scipy.optimize import linear_sum_assignment

from ontoseg.evaluation.measures import (
    boundary_similarity,
    pk,
    precision_recall_f,
    window_diff,
    window_size,
)
from ontoseg.evaluation.uncertainty import held_out_picks, paired_bootstrap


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


@given(pairs())
def test_boundary_similarity_agrees_with_segeval(pair):
    reference, found, units, _ = pair
    if reference or found:  # segeval fails when neither has a boundary
        theirs = segeval.boundary_similarity(as_masses(found, units), as_masses(reference, units))
        assert boundary_similarity(reference, found) == pytest.approx(float(theirs))
    else:
        assert boundary_similarity(reference, found) == 1


@given(pairs(), st.integers(0, 4))
def test_a_tolerance_pairs_as_many_boundaries_as_can_be_and_each_once(pair, tolerance):
    reference, found, *_ = pair
    near = np.abs(np.subtract.outer(reference, found)) <= tolerance
    most = near[linear_sum_assignment(near, maximize=True)].sum()
    recall = precision_recall_f(reference, found, tolerance)[1]
    assert recall * len(reference) == pytest.approx(most)


def test_the_bootstrap_is_paired_and_repeatable():
    hardness = np.linspace(0.1, 0.9, 8)
    gains = np.array([1, 2, 1, 3, 2, 1, 2, 4]) / 100
    interval = paired_bootstrap(hardness - gains, hardness)
    assert interval.mean == pytest.approx(-0.02)
    assert -0.04 < interval.low < -0.02 < interval.high < -0.01
    assert interval == paired_bootstrap(hardness - gains, hardness)
    assert paired_bootstrap(hardness, hardness).sign == 0
    assert paired_bootstrap(hardness[:4], gains[:4]) is None


def test_intervals_on_few_documents_seldom_show_a_difference_that_is_not_there():
    samples = np.random.default_rng(0).normal(size=(300, 6))
    false_alarms = sum(paired_bootstrap(sample, np.zeros(6)).sign != 0 for sample in samples)
    assert 0.02 < false_alarms / len(samples) < 0.09


def test_a_document_has_no_say_in_its_own_setting():
    merits = np.array([[9.0, 0, 0], [0, 1, 1]])
    assert held_out_picks(merits).tolist() == [1, 0, 0]
