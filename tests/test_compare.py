import csv
import io
import json

import numpy as np
import pytest

from ontoseg import OntosegError, Pipeline
from ontoseg.evaluation.candidates import Candidate, cross
from ontoseg.evaluation.comparison import Comparison, Outcome, compare
from ontoseg.evaluation.references import Reference
from ontoseg.reports.html.comparison import comparison_page
from ontoseg.segmenters import DEFAULT_METHOD

TOPICS = ["The signal shows a red light.\n", "The brake holds the wheel.\n"]


@pytest.fixture
def corpus(tmp_path):
    """Five documents of two topics, the first longer each time."""
    (folder := tmp_path / "corpus").mkdir()
    for length in range(4, 9):
        topics = [TOPICS[0] * length, TOPICS[1] * 4]
        (folder / f"{length}.ref").write_text("==========\n".join(["", *topics, ""]))
    return folder


@pytest.fixture
def records(run):
    def run_compare(*arguments):
        result = run("compare", *arguments, "--format", "jsonl")
        assert result.exit_code == 0, result.output
        return list(map(json.loads, result.stdout.splitlines()))

    return run_compare


def test_shows_k_and_the_trivial_baselines(run, records, corpus):
    assert "k = 2" in run("compare", corpus / "4.ref").stdout
    found = {row["method"]: row for row in records(corpus / "4.ref", "--give-count")}
    assert found["c99"]["window_diff"] == 0
    assert found["no cuts"]["window_diff"] == 2 / 6
    assert (found["every gap"]["segments"], found["every gap"]["true_segments"]) == (8, 2)


def test_one_object_per_method_with_the_default_among_them(run, corpus):
    result = run("compare", corpus, "--ontology", "railway", "--format", "jsonl")
    found = list(map(json.loads, result.stdout.splitlines()))
    methods = [row["method"] for row in found]
    assert len(set(methods)) == len(methods)
    assert {"c99", "c99-nouns-verbs", "ontoc99", DEFAULT_METHOD} <= set(methods)
    assert all({"precision", "recall", "f", "window_diff", "pk"} <= set(row) for row in found)
    assert "mention" in result.stderr


def test_methods_cross_with_terms_and_with_the_parameters_that_they_have():
    parameters = {"window": "2,3", "textlec.window": 5, "mask": "3..6:2"}
    found = cross(Pipeline(), ["c99", "clustseg", "textlec"], ["stems", "lemmas"], parameters)
    assert len(found) == 10
    assert [each.label for each in found if each.terms == "lemmas"] == [
        "c99 on lemmas, mask=3",
        "c99 on lemmas, mask=5",
        "clustseg on lemmas, window=2",
        "clustseg on lemmas, window=3",
        "textlec on lemmas, window=5",
    ]


def test_a_method_may_be_spelt_as_in_its_paper_before_a_parameter():
    (found,) = cross(Pipeline(), ["ClustSeg"], parameters={"ClustSeg.window": 3})
    assert found.label == "clustseg on lemmas, window=3"


def test_a_range_of_fractions_reaches_its_end():
    found = cross(Pipeline(), ["clustseg"], parameters={"threshold": "0.1..0.3:0.1"})
    assert [each.parameters["threshold"] for each in found] == [0.1, 0.2, 0.3]


@pytest.mark.parametrize("values", ["0.2..0.4", "5..3", "1..9:0", "1..99999999", "3..", ""])
def test_a_bad_sweep_is_refused(values):
    with pytest.raises(OntosegError):
        cross(Pipeline(), ["clustseg"], parameters={"threshold": values})


def test_the_tuned_row_is_not_scored_on_the_documents_that_picked_it():
    references = [Reference(name, ("unit",) * 10, (5,)) for name in "ab"]
    outcomes = [
        Outcome(Candidate("c99", "stems", {"mask": 3}), [(5,), ()]),
        Outcome(Candidate("c99", "stems", {"mask": 5}), [(), (5,)]),
    ]
    comparison = Comparison(references, [], Pipeline(), outcomes)
    (tuned,) = comparison.tuned
    assert [pick.settings for pick in tuned.picks] == ["mask=5", "mask=3"]
    assert comparison.scores(tuned).f == 0


def test_one_document_tunes_nothing_and_has_no_interval(records, corpus):
    found = records(corpus / "4.ref", "--method", "c99", "--set", "mask=3", "--set", "mask=5")
    assert [row["kind"] for row in found] == ["method"] * 2 + ["baseline"] * 3
    assert not any(row["difference"] for row in found)


def test_differences_come_with_their_interval(run, records, corpus):
    found = {row["method"]: row for row in records(corpus, "--method", "textlec")}
    difference = found["no cuts"]["difference"]
    assert difference["mean"] == pytest.approx(found["no cuts"]["window_diff"])
    assert 0 < difference["low"] < difference["mean"] < difference["high"]
    for measure in ("f", "pk"):
        shown = run("compare", corpus, "--method", "textlec", "--measure", measure).stdout
        assert [line for line in shown.splitlines() if "no cuts" in line][-1].endswith("worse")


def test_tolerance_and_k(records, corpus):
    strict, lax = (
        records(corpus / "6.ref", *options)[-1] for options in ([], ["--tolerance", 1, "--k", 4])
    )
    assert (strict["method"], strict["f"], strict["boundary_similarity"]) == ("even cuts", 0, 0.5)
    assert (lax["f"], lax["k"], lax["window_diff"]) == (1, [4], 2 / 6)


def test_every_format_holds_the_same_figures(run, corpus, tmp_path):
    def written(suffix):
        run("compare", corpus, "--method", "textlec", "-o", tmp_path / f"scores.{suffix}")
        return (tmp_path / f"scores.{suffix}").read_text("utf-8-sig")

    figure = json.loads(written("json"))[1]["window_diff"]
    sheet = written("csv")
    row = list(csv.DictReader(io.StringIO(sheet), delimiter=sheet[len("method")]))[1]
    assert float(row["window_diff"].replace(",", ".")) == pytest.approx(figure, abs=1e-4)
    assert f"| {figure:.3f} |" in written("md")
    assert f" {figure:.3f} " in written("txt")
    assert f">{figure:.3f}<" in written("html")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--method", "c100"], "Unknown method"),
        (["--terms", "letters"], "Unknown kind of terms"),
        (["--method", "ontoc99"], "--ontology"),
        (["--method", "c99", "--set", "window=3"], "c99: mask, deviations"),
        (["--method", "c99", "--set", "mask=4"], "odd size"),
        (["--method", "clustseg", "--give-count"], "cannot be given one"),
        (["--method", "c99", "--embeddings", "auto"], "reads embeddings"),
        (["--borders", "3"], "for one text"),
    ],
)
def test_bad_options_get_one_line(run, corpus, options, complaint):
    result = run("compare", corpus, *options)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert complaint in result.stderr


def test_a_document_is_embedded_once():
    calls = []

    def encoder(texts, language):
        calls.append(len(texts))
        return np.eye(len(texts))

    compare([Reference("a", (TOPICS[0].strip(),) * 6, (3,))], Pipeline(embeddings=encoder))
    assert calls == [6]


def test_the_page_of_a_comparison_with_embeddings_embeds_nothing_again():
    calls = []

    def encoder(texts, language):
        calls.append(len(texts))
        return np.eye(len(texts))

    references = [Reference("a", (TOPICS[0].strip(),) * 6, (3,))]
    assert "<svg" in comparison_page(compare(references, Pipeline(embeddings=encoder)))
    assert calls == [6]


def test_the_output_never_replaces_a_reference(run, tmp_path):
    (tmp_path / "a.txt").write_text("".join(TOPICS))
    (borders := tmp_path / "a.borders").write_text("1")
    assert "also an input" in run("compare", tmp_path, "--format", "text", "-o", borders).stderr
    assert borders.read_text() == "1"


def test_c99_on_chois_corpus(records, data):
    assert records(data / "segmentation" / "choi-3-11", "--method", "c99")[0]["pk"] <= 0.16
