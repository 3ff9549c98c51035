import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoseg import OntosegError
from ontoseg.evidence import Evidence
from ontoseg.segmenters import c99
from ontoseg.segmenters.c99 import C99, rank_matrix
from ontoseg.segmenters.similarity import Cosines

units = st.lists(st.lists(st.integers(0, 8), max_size=6), min_size=2, max_size=25)


def ranks_by_definition(similarity, mask):
    radius, ranks = mask // 2, np.zeros(similarity.shape)
    for (row, column), value in np.ndenumerate(similarity):
        rows = slice(max(0, row - radius), row + radius + 1)
        around = similarity[rows, max(0, column - radius) : column + radius + 1]
        ranks[row, column] = (around < value).sum() / (around.size - 1)
    return ranks


@given(units, st.sampled_from([3, 5, 11, 21]), st.sampled_from([0, 2]))
def test_ranks_follow_the_definition(terms, mask, sparse_below):
    cosines = Cosines(Evidence.of(terms))
    expected = ranks_by_definition(cosines[:, :], mask)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(c99, "_SPARSE", sparse_below)
        assert rank_matrix(cosines, mask).to_array() == pytest.approx(expected, abs=1e-4)


def test_working_in_blocks_changes_nothing(monkeypatch):
    random = np.random.default_rng(0)
    evidence = Evidence.of(
        random.integers(unit // 9 * 5, unit // 9 * 5 + 9, 6) for unit in range(90)
    )
    whole = C99(mask=5)(evidence)
    monkeypatch.setattr(c99, "_BLOCK_CELLS", 64)
    monkeypatch.setattr(c99, "_RUN", 100)
    in_blocks = C99(mask=5)(evidence)
    assert in_blocks.boundaries == whole.boundaries != ()
    assert (in_blocks.scores == whole.scores).all()


def test_a_given_count_finds_planted_topics():
    evidence = Evidence.of([["a", "b"]] * 4 + [["c", "d"]] * 6 + [["e"]] * 5)
    assert C99()(evidence, 3).boundaries == (4, 10)


def test_ties_go_right():
    assert C99()(Evidence.of([[]] * 5), 2).boundaries == (4,)


@pytest.mark.parametrize("mask", [1, 4, -3, 1001])
def test_an_impossible_mask_is_refused(mask):
    with pytest.raises(OntosegError, match="odd size"):
        C99(mask=mask)


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(OntosegError, match="default method"):
        C99()(Evidence.of([[]] * (c99.MAX_UNITS + 1)))


@pytest.mark.parametrize("mode", ["automatic", "given"])
def test_agrees_with_the_original_program(data, mode):
    cases = map(json.loads, (data / "c99-original-outputs.jsonl").read_text().splitlines())
    agreed = 0
    for case in cases:
        count = case["segments"] if mode == "given" else None
        agreed += list(C99()(Evidence.of(case["terms"]), count).boundaries) == case[mode]
    assert agreed >= 38
