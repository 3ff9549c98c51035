import json


def rows(result):
    return {
        (row["method"], row["terms"]): row for row in map(json.loads, result.stdout.splitlines())
    }


def test_shows_k_and_the_trivial_baselines(run, tmp_path):
    topics = ["The signal shows a red light.\n" * 4, "The brake holds the wheel.\n" * 4]
    (tmp_path / "a.ref").write_text("==========\n".join(["", *topics, ""]))
    assert "k = 2" in run("compare", tmp_path).stdout
    found = rows(run("compare", tmp_path, "--give-count", "--format", "jsonl"))
    assert found["c99", "stems"]["window_diff"] == 0
    assert found["no cuts", ""]["window_diff"] == 2 / 6


def test_c99_on_chois_corpus(run, data):
    corpus = data / "segmentation" / "choi-3-11"
    found = rows(run("compare", corpus, "--method", "c99", "--format", "jsonl"))
    assert found["c99", "stems"]["pk"] <= 0.16


def test_reproduce_railway_shows_the_published_table(run):
    shown = run("reproduce", "railway", env={"ONTOSEG_DATA": None}).stdout
    assert "published" in shown
    assert "model-written" in shown
