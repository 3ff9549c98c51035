import json
from statistics import mean

import pytest

from ontoseg import Pipeline
from ontoseg.evaluation.candidates import Candidate
from ontoseg.evaluation.comparison import Comparison, Outcome
from ontoseg.evaluation.railway import METHODS, PUBLIC_SETS, RailwayResult
from ontoseg.evaluation.references import Reference
from ontoseg.reports.score_railway import table_2

NO_DATA = {"ONTOSEG_DATA": None}
CHOI = "==========\n".join(["", "The signal is red.\n" * 4, "The brake holds the wheel.\n" * 4, ""])


def records(result):
    return list(map(json.loads, result.stdout.splitlines()))


def test_railway_shows_the_published_table_and_the_departures(run):
    shown = run("reproduce", "railway", env=NO_DATA).stdout
    recall = next(line.split() for line in shown.splitlines() if line.startswith("  Recall"))
    assert (recall[1], recall[6]) == ("0.33", "0.46")
    prose = " ".join(shown.split())
    assert prose.count("stand-in") == prose.count("model-written and model-labelled") > 0
    assert all(word in prose for word in ("OFSeT", "TreeTagger", "MorphAdorner", "'no cuts'"))


def test_railway_gives_each_mask_with_their_mean_and_best(run, stand_in):
    found = records(run("reproduce", "railway", "--format", "jsonl", env=NO_DATA))
    ours = {row["mask"]: row for row in found if row["method"] == "ontoc99" and row["mask"]}
    masks = [ours[mask] for mask in range(3, 22, 2)]
    assert ours["mean"]["window_diff_3"] == pytest.approx(mean(x["window_diff_3"] for x in masks))
    assert ours["best"]["f"] == max(row["f"] for row in masks)
    alone = Pipeline("railway", method="ontoc99", strict=True, unit="line").segment(stand_in)
    assert ours[11]["cuts"] == len(alone.boundaries)
    uncut = next(row for row in found if row["method"] == "no cuts")
    assert (round(uncut["window_diff_2"], 2), round(uncut["window_diff_3"], 2)) == (0.39, 0.58)


@pytest.mark.parametrize(("winner", "verdict"), [("ontoc99", "As in the"), ("c99", "Unlike the")])
def test_railway_says_whether_it_agrees_with_the_paper(winner, verdict):
    outcomes = [
        Outcome(Candidate(method, "", {"mask": 3}), [(5,) if method == winner else (2,)])
        for method in METHODS
    ]
    comparison = Comparison([Reference("a", ("unit",) * 10, (5,))], [], Pipeline(), outcomes, k=2)
    assert table_2(RailwayResult("a", comparison)).notes[1].startswith(verdict)


def test_railway_adds_the_public_sets_and_takes_another_ontology(run, tmp_path):
    for name in PUBLIC_SETS:
        (tmp_path / "segmentation" / name).mkdir(parents=True)
        (tmp_path / "segmentation" / name / "a.ref").write_text(CHOI)
    (mine := tmp_path / "mine.ttl").write_text(
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
        '<urn:x:brake> a s:Concept ; s:prefLabel "brake"@en, "frein"@fr .'
    )
    result = run("reproduce", "railway", "--ontology", mine, env={"ONTOSEG_DATA": str(tmp_path)})
    assert result.stdout.count("beside ours on Canadian railway law") == 4
    assert "mine.ttl" in result.stdout
    assert "Found 4 mention" in result.stderr


def test_clustseg_on_a_named_corpus(run, tmp_path):
    (tmp_path / "a.ref").write_text(CHOI)
    found = records(run("reproduce", "clustseg", tmp_path, "--format", "jsonl", env=NO_DATA))
    table = {row["method"]: (row["published"], row["window_diff"]) for row in found[:5]}
    assert table["clustseg"] == (0.12, 0)
    assert table["heinonen"] == (0.26, 2 / 6)
    swept = [row["parameters"] for row in found if row["part"] == "sweep"]
    assert {"weighting": "counts", "window": 11, "threshold": 0.27} in swept
    assert "reconstructions" in run("reproduce", "clustseg", tmp_path, env=NO_DATA).stdout


def test_clustseg_with_no_corpus_says_what_to_do(run):
    result = run("reproduce", "clustseg", env=NO_DATA)
    assert result.exit_code == 1
    assert "Name a corpus" in result.stderr
