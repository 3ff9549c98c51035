"""The default method: its parts, its controls, and floors on its accuracy."""

import pickle
import tracemalloc
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontoseg import OntosegError, Pipeline
from ontoseg.annotation.cues import KINDS, cue_kinds
from ontoseg.annotation.embeddings import ENGLISH_MODEL, MULTILINGUAL_MODEL, Encoder
from ontoseg.annotation.relatedness import space_of
from ontoseg.annotation.spaces import DIMENSIONS
from ontoseg.evaluation.candidates import Candidate
from ontoseg.evaluation.comparison import compare
from ontoseg.evaluation.corpus import read_corpus
from ontoseg.evidence import Evidence
from ontoseg.language import get_language
from ontoseg.ontology.model import Element, Label, Ontology
from ontoseg.segmenters.cohesion import Cohesion
from ontoseg.segmenters.cohesion.decoding import merits, natural_cuts
from ontoseg.segmenters.cohesion.features import features
from ontoseg.segmenters.cohesion.likeness import REACH, Likeness
from ontoseg.segmenters.cohesion.network import fitted_weights, log_odds
from ontoseg.segmenters.cohesion.windows import MARGIN, WINDOW, window_of, window_spans

RULES = Path(__file__).parent.parent / "benchmarks" / "default" / "written" / "rules-tuning"
METHODS = [Candidate("cohesion", "topical"), Candidate("c99", "stems")]


def topics(lengths):
    random = np.random.default_rng(0)
    return Evidence.of(
        [(topic, word) for word in random.integers(0, 30, 12)]
        for topic, length in enumerate(lengths)
        for _ in range(length)
    )


def with_prior(evidence, odds):
    prior = evidence.prior.copy()
    prior[[cut - 1 for cut in odds]] = list(odds.values())
    return replace(evidence, prior=prior)


@pytest.mark.parametrize("length", [4, 10, 40])
def test_one_setting_finds_each_scale_across_windows(length):
    lengths = [length + number % 3 for number in range(1200 // length)]
    assert Cohesion()(topics(lengths)).boundaries == tuple(np.cumsum(lengths)[:-1])


@given(st.integers(0, 5000))
def test_windows_cover_every_gap_with_a_margin(units):
    spans = list(window_spans(units))
    assert all(2 <= end - start <= WINDOW for start, end in spans)
    assert all(end - start == 2 * MARGIN for (_, end), (start, _) in pairwise(spans))
    assert (spans[0][0], spans[-1][1]) == (0, units) if units > 1 else not spans


def test_memory_grows_no_faster_than_the_text():
    def peak(evidence):
        tracemalloc.start()
        Cohesion()(evidence)
        return tracemalloc.get_traced_memory()[1], tracemalloc.stop()

    assert peak(topics([10] * 800))[0] < 4 * peak(topics([10] * 200))[0]


def test_the_layout_forces_and_forbids_cuts():
    evidence = with_prior(topics([10, 10, 10]), {4: np.inf, 10: -np.inf})
    found = Cohesion()(evidence)
    assert {4, 20} <= set(found.boundaries) and 10 not in found.boundaries
    assert (found.scores[3], found.scores[9]) == (1, 0)
    assert Cohesion()(evidence, 2).boundaries == Cohesion(0.01)(evidence).boundaries == (4,)
    assert 10 not in Cohesion()(evidence, 29).boundaries
    assert 10 not in Cohesion(100)(evidence).boundaries


def test_a_finite_prior_shifts_the_odds():
    evidence = topics([10, 10])
    plain, raised = (Cohesion()(one).scores[4] for one in (evidence, with_prior(evidence, {5: 2})))
    assert raised / (1 - raised) == pytest.approx(np.e**2 * plain / (1 - plain))


def test_a_table_neither_splits_a_topic_nor_hides_a_boundary():
    evidence, rows = topics([50, 50, 10]), np.zeros(110, bool)
    rows[5:45] = rows[60:100] = True
    tied = dict.fromkeys([*range(6, 45), *range(61, 100)], -np.inf)
    assert Cohesion()(with_prior(evidence.silenced(rows), tied)).boundaries == (50, 100)


@settings(max_examples=50)
@given(st.lists(st.sampled_from([0, 0, np.inf, -np.inf]), min_size=1, max_size=12), st.data())
def test_any_layout_is_honoured(prior, data):
    terms = st.lists(st.integers(0, 4), max_size=3)
    units = data.draw(st.lists(terms, min_size=len(prior) + 1, max_size=len(prior) + 1))
    cuts = Cohesion()(replace(Evidence.of(units), prior=np.array(prior, float))).boundaries
    assert all(cut in cuts for cut, odds in enumerate(prior, 1) if odds == np.inf)
    assert all(prior[cut - 1] > -np.inf for cut in cuts)


def test_granularity_scales_the_count_and_keeps_the_coarser_cuts():
    coarse, natural, fine = (set(Cohesion(by)(topics([8] * 10)).boundaries) for by in (0.5, 1, 2))
    assert coarse < natural < fine
    assert [len(cuts) + 1 for cuts in (coarse, natural, fine)] == [5, 10, 20]


def test_a_boundary_whose_place_is_unsure_gives_one_cut():
    probabilities = np.zeros(100)
    probabilities[[49, 50, 51]] = 0.3, 0.35, 0.3
    merit = merits(probabilities)
    assert (natural_cuts(probabilities, merit), merit.argmax()) == (1, 50)


@pytest.mark.parametrize("dense", [False, True])
def test_a_padded_batch_in_pytorch_gives_what_numpy_gives_for_each_text(dense):
    torch = pytest.importorskip("torch")
    training = pytest.importorskip("benchmarks.default.training")
    weights, texts = fitted_weights(dense=dense), []
    for evidence in topics([1, 1]), topics([4, 5]), topics([30, 9, 41]):
        vectors = np.random.default_rng(0).normal(size=(len(evidence), 8)) if dense else None
        texts.append(
            features(window_of(replace(evidence, dense=vectors), np.arange(len(evidence))))
        )
    rows = training.padded([text.rows - weights["mean"] for text in texts], -2)
    tensors = {name: torch.tensor(array) for name, array in weights.items()}
    found, _ = training.batch_guesses(rows, texts, tensors)
    for text, odds in zip(texts, found[-1].numpy(), strict=True):
        assert log_odds(text, weights) == pytest.approx(odds[: len(text.rows) - 1], abs=0.01)


@pytest.mark.parametrize("size", [2, 7, REACH + 20])
def test_likeness_across_a_gap_is_that_of_the_pairs_that_cross_it(size):
    random = np.random.default_rng(0)
    upper = np.triu(random.random((size, size), np.float32), 1)
    odds = random.normal(-2, 1.5, size).astype(np.float32).clip(max=4)
    likeness = Likeness.of([upper + upper.T])
    fixed, fitted = likeness.at_fixed_distances()[0, -1], likeness.within_segments(odds)
    uncut = 1 / (1 + np.exp(odds))

    def contrast(weights):
        total = sum(upper[pair] * weight for pair, weight in weights.items())
        return np.log((total / likeness.usual.item() + 0.5) / (sum(weights.values()) + 0.5) + 0.1)

    for gap in range(size - 1):
        pairs = [(a, b) for a in range(gap + 1) for b in range(gap + 1, size) if b - a <= REACH]
        joined = {(a, b): uncut[a:b].prod() / uncut[gap] for a, b in pairs}
        assert fixed[gap] == pytest.approx(contrast(dict.fromkeys(pairs, 1)), abs=0.01)
        assert fitted[gap, 5] == pytest.approx(contrast(joined), abs=0.01)


def evidence_of(text, *ontology, **options):
    pipeline = Pipeline(*ontology, **options)
    return pipeline.evidence(pipeline.annotate(text), "topical")


def test_cues_are_shared_by_french_and_english():
    french = evidence_of("« Toutefois, ces trains doivent ralentir. »", lang="fr").cues
    english = evidence_of('"However, these trains must decelerate."', lang="en").cues
    assert (french == english).all()
    assert np.flatnonzero(english[0, :KINDS]).tolist() == [cue_kinds("en")["however"]]


def test_ignored_terms_do_not_count():
    text = "The train passes the signal."
    assert "train" in evidence_of(text, lang="en").vocabulary
    assert "train" not in evidence_of(text, lang="en", ignore_terms=["trains"]).vocabulary


@pytest.mark.parametrize(
    "typed",
    [
        'Il dit "halte"... Puis il part.',
        "• Il dit « halte »… Puis il part.",
        "– Il dit “halte”… Puis il part.",
    ],
)
def test_typography_changes_no_cue_and_no_term(typed):
    clean, other = (
        evidence_of(text, lang="fr", unit="line")
        for text in ("Il dit «halte». Puis il part.", typed)
    )
    assert (clean.cues == other.cues).all()
    assert clean.vocabulary == other.vocabulary


def element(label, **links):
    return Element(f"urn:{label}", "class", (Label(label, "en", True),), **links)


def cosine(meanings):
    """Between the two units of a text."""
    first, second = (
        meanings.vectors[meanings.rows[low:high]].sum(axis=0)
        for low, high in pairwise(meanings.offsets)
    )
    return first @ second / np.sqrt((first @ first) * (second @ second))


@pytest.mark.parametrize(
    ("links", "related"),
    [
        ({}, False),
        ({"parents": ("urn:catenary",)}, True),
        ({"parents": ("urn:equipment",)}, True),
        ({"relations": (("urn:touches", "urn:catenary"),)}, True),
        ({"relations": (("urn:touches", "urn:unknown"),)}, False),
        ({"domain": ("urn:catenary",)}, True),
        ({"range": ("urn:catenary",)}, True),
        ({"definitions": (Label("It presses on catenaries.", "en"),)}, True),
        ({"definitions": (Label("Il touche la catenary.", "fr"),)}, False),
    ],
)
def test_each_kind_of_link_relates_two_mentions(links, related):
    catenary = element("catenary", parents=("urn:equipment",))
    elements = element("pantograph", **links), catenary, element("equipment")
    ontology = Ontology({one.iri: one for one in elements})
    evidence = evidence_of("The pantograph rises. The catenary sags.", ontology, lang="en")
    assert (cosine(evidence.ontology) > 0.1) == related


@pytest.mark.parametrize(("word", "related"), [("carbon", True), ("gravel", False)])
def test_a_word_of_a_definition_relates_a_unit_that_mentions_nothing(word, related):
    elements = (
        element("pantograph", definitions=(Label("An arm with a carbon strip.", "en"),)),
        element("ballast", definitions=(Label("A bed of gravel.", "en"),)),
    )
    ontology = Ontology({one.iri: one for one in elements})
    evidence = evidence_of(f"The pantograph rises. The {word} wears.", ontology, lang="en")
    assert (cosine(evidence.ontology) > 0.5) == related


@pytest.mark.parametrize(("other", "related"), [("guitar", True), ("river", False)])
def test_english_words_are_related_with_no_ontology(other, related):
    evidence = evidence_of(f"The album. The {other}.", lang="en")
    assert (cosine(evidence.general) > 0.4) == related


def test_a_silenced_unit_has_no_meaning_either():
    evidence = evidence_of("The train stops. The signal clears.", "railway", lang="en")
    quiet = evidence.silenced(np.array([True, False]))
    for before, after in (evidence.general, quiet.general), (evidence.ontology, quiet.ontology):
        assert before.offsets[1] > after.offsets[1] == 0
        assert after.rows.tolist() == before.rows[before.offsets[1] :].tolist()


def test_an_ontology_that_uses_no_term_has_a_space_too(ontology_of):
    space = space_of(ontology_of("en", Whole=["the whole"]), get_language("en"), lambda form: "")
    assert space.vectors[space.rows["urn:test#Whole"]].tolist() == [0] * DIMENSIONS


def test_the_cache_changes_no_score(stand_in, tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOSEG_CACHE", str(tmp_path))
    fresh, cached = (Pipeline("railway").segment(stand_in).segmentation.scores for _ in range(2))
    assert (fresh == cached).all()


@pytest.mark.parametrize("label", ["pizza", "lanterne"])
def test_an_ontology_that_is_hardly_mentioned_changes_nothing(ontology_of, label):
    (text,) = read_corpus(RULES / "gare.ref")
    plain, other = (
        Pipeline(ontology, lang="fr").segment(text.document).segmentation.scores
        for ontology in (None, ontology_of("fr", Stray=[label]))
    )
    assert (plain == other).all()


@pytest.mark.parametrize("copies", [1, 2, 10])
def test_prose_that_seldom_repeats_a_word_is_cut_at_its_own_scale(railway, stand_in, copies):
    (text,) = read_corpus(stand_in)
    found = len(railway.segment(" ".join(text.units * copies)))
    assert 0.6 < found / (copies * (len(text.boundaries) + 1)) < 1.5


def test_the_ontology_helps_on_operating_rules(railway):
    plain, helped = (compare(read_corpus(RULES), one, METHODS) for one in (Pipeline(), railway))
    before, after = (result.scores(result.outcomes[0]).window_diff for result in (plain, helped))
    assert after < 0.85 * before
    assert 0.6 < helped.outcomes[0].segments / helped.true_segments < 1.5


@pytest.mark.parametrize(
    ("name", "floor"),
    [
        ("railway-fr-joined", 0.075),
        ("railway-en-joined", 0.075),
        ("railway-fr-natural", 0.39),
        ("railway-en-natural", 0.39),
        ("choi-3-11", 0.13),
        ("clinical", 0.35),
        ("wikipedia", 0.35),
        ("papers-joined", 0.15),
    ],
)
def test_accuracy_floors(data, railway, name, floor):
    pipeline = railway if name.startswith("railway") else Pipeline()
    result = compare(read_corpus(data / "segmentation" / name), pipeline, METHODS)
    own, c99 = map(result.scores, result.outcomes)
    assert own.window_diff <= floor
    assert own.f > c99.f
    assert 0.6 <= result.outcomes[0].segments / result.true_segments <= 1.5


def test_embeddings_show_topics_that_share_no_words():
    random = np.random.default_rng(0)
    evidence = Evidence.of([(unit, word) for word in range(10)] for unit in range(48))
    dense = np.repeat(random.normal(size=(6, 64)), 8, axis=0) + random.normal(size=(48, 64))
    assert Cohesion()(replace(evidence, dense=dense), 6).boundaries == (8, 16, 24, 32, 40)


def test_each_distinct_text_is_encoded_once_by_a_model_for_its_language():
    calls = []

    class Lengths(Encoder):
        def encode(self, texts, model):
            calls.append((texts, model))
            return np.array([[len(text)] for text in texts], float)

    assert Lengths()(["a", "bb", "a"], get_language("fr")).tolist() == [[1], [2], [1]]
    Lengths()(["a"], get_language("en"))
    assert calls == [(["a", "bb"], MULTILINGUAL_MODEL), (["a"], ENGLISH_MODEL)]
    assert pickle.loads(pickle.dumps(Encoder("x/y"))) == Encoder("x/y")


@pytest.mark.parametrize("model", ["./absent", "/absent", "models/absent/v2", "absent"])
def test_a_missing_model_folder_is_named(model):
    with pytest.raises(OntosegError, match="no such folder"):
        Encoder(model)(["text"], get_language("en"))


def test_a_folder_without_a_model_is_named(tmp_path):
    pytest.importorskip("sentence_transformers")
    with pytest.raises(OntosegError, match="cannot load this embedding model"):
        Encoder(str(tmp_path))(["text"], get_language("en"))
