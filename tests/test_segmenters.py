"""The contract that every method meets, and each classic method against its definition."""

import math
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontoseg import OntosegError, Pipeline
from ontoseg.evidence import Evidence
from ontoseg.segmenters import METHODS, make_segmenter, parameters_of, similarity, textlec
from ontoseg.segmenters.similarity import Cosines, block_cosines, cohesion_curve
from ontoseg.segmenters.texttiling import deep_valleys, depth_scores, pseudo_sentences

FIND_THEIR_OWN_COUNT = ("clustseg", "textlec")
every_method = pytest.mark.parametrize("method", METHODS)
texts = st.lists(st.lists(st.integers(0, 8), max_size=12), max_size=20)
short_texts = st.lists(st.lists(st.integers(0, 5), max_size=6), min_size=2, max_size=7)


def planted(lengths, seed=0):
    """Topics with no word in common, in units of 20 words."""
    random = np.random.default_rng(seed)
    return Evidence.of(
        [f"{topic}-{word}" for word in random.integers(0, 25, 20)]
        for topic, length in enumerate(lengths)
        for _ in range(length)
    )


def assert_partition(found, units):
    assert list(found.boundaries) == sorted(set(found.boundaries))
    assert all(type(cut) is int and 0 < cut < units for cut in found.boundaries)
    assert len(found.scores) == max(units - 1, 0)
    assert np.isfinite(found.scores).all()


@every_method
@settings(max_examples=30)
@given(texts)
def test_gives_the_same_valid_partition_on_every_run(method, terms):
    first, again = (make_segmenter(method, {})(Evidence.of(terms)) for _ in range(2))
    assert_partition(first, len(terms))
    assert first.boundaries == again.boundaries
    assert (first.scores == again.scores).all()


@every_method
def test_parameters_have_types_that_can_be_read_from_text(method):
    """Not bool, for one: `bool("false")` is true."""
    assert {type(default) for default in parameters_of(method).values()} <= {int, float, str}


@every_method
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("terms", [[], [["a"]], [[]], [[], []], [[]] * 30, [["a", "b"]] * 30])
def test_degenerate_input(method, terms):
    assert_partition(make_segmenter(method, {})(Evidence.of(terms)), len(terms))


@every_method
def test_identical_units_are_one_segment(method):
    assert make_segmenter(method, {})(Evidence.of([list("abcdefghij")] * 40)).boundaries == ()


@every_method
def test_planted_topics_are_found_and_score_highest(method):
    found = make_segmenter(method, {})(planted([30, 26, 34, 30]))
    assert {30, 56, 90} <= set(found.boundaries)
    assert set(np.argsort(-found.scores)[:3] + 1) == {30, 56, 90}
    assert len(found.boundaries) <= 7


@every_method
@pytest.mark.parametrize("count", [1, 3, 24])
def test_a_count_is_honoured_or_refused(method, count):
    segmenter, evidence = make_segmenter(method, {}), planted([8, 8, 8])
    if method in FIND_THEIR_OWN_COUNT:
        with pytest.raises(OntosegError, match="cannot be given one"):
            segmenter(evidence, count)
    else:
        assert_partition(found := segmenter(evidence, count), 24)
        assert len(found.boundaries) == count - 1


@every_method
@pytest.mark.parametrize("count", [0, 5])
def test_an_impossible_count_is_refused(method, count):
    with pytest.raises(OntosegError):
        make_segmenter(method, {})(planted([2, 2]), count)


@every_method
def test_every_parameter_refuses_nonsense(method):
    for name in parameters_of(method):
        for value in ("nan", "inf", "-1000", "", "x"):
            with pytest.raises(OntosegError):
                make_segmenter(method, {name: value})
    with pytest.raises(OntosegError, match="no parameter 'colour'"):
        make_segmenter(method, {"colour": 1})


def test_a_fraction_is_not_cut_to_a_whole_number():
    with pytest.raises(OntosegError, match="does not suit"):
        make_segmenter("c99", {"mask": 7.5})


def test_parameters_reach_the_method_from_python_and_the_command_line(run, stand_in):
    def cuts(length):
        pipeline = Pipeline(method="heinonen", parameters={"length": length})
        return pipeline.segment(stand_in).boundaries

    assert len(cuts(200)) > 2 * len(cuts(600))
    options = "--method", "heinonen", "--set", "length=200", "--format", "jsonl"
    assert str(cuts(200)) in run("segment", stand_in, *options).stdout


@pytest.mark.parametrize("method", ["c99", "clustseg", "utiyama", "bayesseg"])
def test_a_quadratic_method_refuses_a_text_past_its_limit(method):
    with pytest.raises(OntosegError, match="at most 20,000 units"):
        make_segmenter(method, {})(Evidence.of([[]] * 20_001))


def test_a_count_too_costly_to_search_for_is_refused():
    with pytest.raises(OntosegError, match="at most 100 segments of 10,000 units"):
        make_segmenter("heinonen", {})(Evidence.of([[]] * 10_000), 101)


def test_importing_the_methods_leaves_scipy_alone():
    code = "import sys, ontoseg.segmenters; print('scipy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def cost_by_definition(method, terms, boundaries):
    everything = [term for unit in terms for term in unit]
    types, total = max(len(set(everything)), 1), 0.0
    for start, end in pairwise([0, *boundaries, len(terms)]):
        counts = Counter(term for unit in terms[start:end] for term in unit).values()
        m = sum(counts)
        if method == "utiyama":
            total += sum(f * math.log((m + types) / (f + 1)) for f in counts)
            total += math.log(max(len(everything), 1))
        elif method == "bayesseg":
            total -= math.lgamma(types * 0.2) - math.lgamma(m + types * 0.2)
            total -= sum(math.lgamma(f + 0.2) - math.lgamma(0.2) for f in counts)
        else:
            total += 0.5 * (m / 6 - 1) ** 2
    if method == "heinonen":
        total += cohesion_curve(Evidence.of(terms).counts)[[cut - 1 for cut in boundaries]].sum()
    return total


@pytest.mark.parametrize("method", ["utiyama", "bayesseg", "heinonen"])
@settings(max_examples=25)
@given(short_texts, st.sampled_from([None, 2]))
def test_no_partition_costs_less_than_the_one_found(method, terms, count):
    gaps = range(1, len(terms))
    sizes = [count - 1] if count else range(len(terms))
    every = (cuts for size in sizes for cuts in combinations(gaps, size))
    least = min(cost_by_definition(method, terms, cuts) for cuts in every)
    segmenter = make_segmenter(method, {"length": 6} if method == "heinonen" else {})
    found = segmenter(Evidence.of(terms), count).boundaries
    assert cost_by_definition(method, terms, found) == pytest.approx(least, abs=1e-5)


@given(short_texts)
def test_block_cosines_follow_the_definition(terms):
    counts = Evidence.of(terms).counts
    rows, expected = np.pad(counts.toarray(), ((1, 1), (0, 0))), []
    for gap in range(2, len(terms) + 1):
        left, right = 2 * rows[gap - 1] + rows[gap - 2], 2 * rows[gap] + rows[gap + 1]
        expected.append(left @ right / (np.linalg.norm(left) * np.linalg.norm(right) or 1))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(similarity, "_ROWS_AT_ONCE", 2)
        assert block_cosines(counts, np.array([2.0, 1.0])) == pytest.approx(expected, abs=1e-6)


def test_textlec_links_units_within_its_window_only(monkeypatch):
    monkeypatch.setattr(textlec, "_UNITS_AT_ONCE", 2)
    evidence = Evidence.of("abacddc")
    assert textlec.farthest_cohesive(Cosines(evidence), 2, 0.5).tolist() == [2, 1, 2, 3, 5, 5, 6]
    assert textlec.TextLec(window=2)(evidence).boundaries == (3, 4, 6)
    assert textlec.TextLec(window=3)(evidence).boundaries == (3,)


def test_pseudo_sentences_count_stop_words_in_their_width():
    evidence = replace(Evidence.of(["ab", "c"]), sizes=np.array([8, 4]))
    assert pseudo_sentences(evidence, 4).toarray().tolist() == np.eye(3).tolist()


def test_texttiling_keeps_deep_valleys_that_are_well_apart():
    depths, valleys = depth_scores(np.array([9.0, 5, 1, 8, 2, 7, 7, 6, 7, 8, 1, 9]))
    assert valleys.tolist() == [2, 4, 7, 10]
    assert depths[valleys].tolist() == [15, 11, 3, 15]
    assert deep_valleys(depths, valleys, 0.5).tolist() == [2, 10]
