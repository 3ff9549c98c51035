import json

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ontoseg import Pipeline
from ontoseg.evaluation.candidates import cross
from ontoseg.evaluation.comparison import compare
from ontoseg.evaluation.corpus import read_corpus
from ontoseg.evidence import Evidence
from ontoseg.segmenters import clustseg
from ontoseg.segmenters.clustseg import (
    ClustSeg,
    document_segmentation,
    similarity_graph,
    static_icsd,
    topic_segmentation,
)
from ontoseg.segmenters.similarity import Cosines


def graph_of(edges, size):
    joined = np.zeros((size, size), bool)
    for one, other in edges:
        joined[one, other] = joined[other, one] = one != other
    return [np.flatnonzero(row) for row in joined]


def test_a_cosine_equal_to_the_threshold_joins_two_units(monkeypatch):
    monkeypatch.setattr(clustseg, "_BLOCK_CELLS", 4)
    graph = similarity_graph(Cosines(Evidence.of(["ab", "bc", "d", ""])), 0.5)
    assert [neighbours.tolist() for neighbours in graph] == [[1], [0], [], []]


def test_clusters_overlap():
    edges = [(0, 1), (0, 2), (0, 3), (4, 3), (4, 5), (4, 6)]
    assert static_icsd(graph_of(edges, 8)) == [[0, 1, 2, 3], [3, 4, 5, 6]]


@given(st.sets(st.tuples(st.integers(0, 11), st.integers(0, 11))))
def test_clusters_are_stars_and_none_is_redundant(edges):
    graph = graph_of(edges, 12)
    clusters = static_icsd(graph)
    stars = [sorted([centre, *neighbours]) for centre, neighbours in enumerate(graph)]
    for cluster in clusters:
        assert cluster in stars
        assert set(cluster).difference(*(other for other in clusters if other is not cluster))


def test_topic_segments_are_runs_of_two_or_more_within_the_window():
    assert list(topic_segmentation([[0, 3, 6, 10, 14, 15], [20]], 3)) == [(0, 6), (14, 15)]


def test_spans_merge_when_they_share_a_unit_but_not_when_they_touch():
    assert document_segmentation([(6, 9), (3, 5), (0, 3), (1, 2)]) == [(0, 5), (6, 9)]


def test_loose_units_join_the_more_similar_side():
    terms = ["ab", "ab", "aefghijk", "clmnopqr", "cstuvwxy", "cd", "cd"]
    assert ClustSeg(threshold=0.9)(Evidence.of(terms)).boundaries == (3,)


def test_a_topic_that_comes_back_is_one_cluster_and_two_segments():
    found = ClustSeg(window=2)(Evidence.of("aaabbbaaa"))
    assert found.boundaries == (3, 6)
    assert json.dumps(found.details["clusters"]) == "[[0, 1, 2, 6, 7, 8], [3, 4, 5]]"


def test_tf_idf_discounts_a_word_that_is_everywhere():
    evidence = Evidence.of(["xa"] * 3 + ["xb"] * 3)
    assert ClustSeg()(evidence).boundaries == ()
    assert ClustSeg(weighting="tfidf")(evidence).boundaries == (3,)


def test_reads_ontology_vectors(ontology_of):
    ontology = ontology_of("en", Brake=["brake", "retarder"], Signal=["signal", "semaphore"])
    text = "A brake.\nA retarder.\nA signal.\nA semaphore."
    settings = {"method": "clustseg", "lang": "en", "unit": "line"}
    assert Pipeline(**settings).segment(text).boundaries == []
    assert Pipeline(ontology, **settings).segment(text).boundaries == [2]


def test_scores_as_published_on_joined_papers(data):
    pipeline = Pipeline()
    references = read_corpus(data / "segmentation" / "papers-joined")
    result = compare(references, pipeline, cross(pipeline, ["clustseg"]))
    assert result.scores(result.outcomes[0]).window_diff <= 0.13
