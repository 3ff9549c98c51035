import json
import os
import signal
import subprocess
import sys
import time
from itertools import count, islice

import pytest

from ontoseg import OntosegError, Pipeline, run_batch


def found(pipeline, document):
    return [mention.text for mention in pipeline.annotate(document).mentions]


@pytest.fixture
def corpus(tmp_path, stand_in):
    folder, lines = tmp_path / "corpus", stand_in.read_text(encoding="utf-8").splitlines()
    folder.mkdir()
    for number in range(600):
        text = " ".join(lines[number % 140 :][:10])
        (folder / f"{number:03}.txt").write_text(text, encoding="utf-8")
    return folder


def command(corpus, *arguments):
    settings = ["--ontology", "railway", "--format", "jsonl", *map(str, arguments)]
    return [sys.executable, "-m", "ontoseg", "annotate", str(corpus), *settings]


def test_a_bad_file_gives_its_error_in_its_place(railway, tmp_path):
    texts = ["Le conducteur attend.", tmp_path / "absent.txt", "Il pleut."]
    first, second, third = run_batch(found, railway, texts)
    assert (first, third) == (["conducteur"], [])
    assert isinstance(second, OntosegError)


def test_an_endless_corpus_streams():
    texts = (f"Text {number}." for number in count())
    results = run_batch(Pipeline.annotate, Pipeline(lang="en", method="c99"), texts, jobs=2)
    assert [each.document.text for each in islice(results, 99)][-1] == "Text 98."
    results.close()


def test_two_jobs_give_what_one_gives(corpus):
    one, two = (subprocess.check_output(command(corpus, "--jobs", jobs)) for jobs in (1, 2))
    assert one == two
    assert len(one.splitlines()) == 600


def test_the_rest_go_on_after_a_bad_file(run, stand_in):
    result = run("annotate", "absent.txt", stand_in, "--ontology", "railway", "--format", "jsonl")
    assert result.exit_code == 1
    assert "absent.txt" in result.stderr
    assert json.loads(result.stdout)["source"] == str(stand_in)


def test_a_failed_run_leaves_the_old_output(run, tmp_path):
    (old := tmp_path / "old.jsonl").write_text("kept")
    assert run("annotate", "absent.txt", "--ontology", "railway", "--output", old).exit_code == 1
    assert [file.read_text() for file in tmp_path.iterdir()] == ["kept"]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_complete_results(corpus, tmp_path, jobs):
    output = tmp_path / "out.jsonl"
    # Standard input comes last and never ends, so the run cannot finish first.
    with subprocess.Popen(
        command(corpus, "-", "--jobs", jobs, "--output", output),
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_until(lambda: any(draft.stat().st_size for draft in tmp_path.glob(".out*")))
        os.killpg(process.pid, signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
    [kept] = tmp_path.glob("out*")
    sources = [json.loads(line)["source"] for line in kept.read_bytes().splitlines()]
    assert process.returncode == 130
    assert kept != output
    assert sources == sorted(map(str, corpus.iterdir()))[: len(sources)] != []


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two workers on loopback, which work in a folder of their own."""
    pytest.importorskip("distributed", reason="needs the dask extra")
    (home := tmp_path / "cluster").mkdir()
    described = home / "scheduler.json"

    def start(role, *arguments):
        where = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        program = [sys.executable, "-m", f"distributed.cli.dask_{role}", *where, *arguments]
        return subprocess.Popen([*program, "--scheduler-file", described], cwd=home)

    processes = [start("scheduler", "--port", "0")]
    try:
        wait_until(lambda: described.exists() and described.read_text().endswith("}"))
        processes += [start("worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
        yield json.loads(described.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_dask_gives_the_local_output_though_a_worker_is_killed(corpus, cluster):
    from distributed import Client

    address, workers = cluster
    with Client(address) as client:
        client.wait_for_workers(2, timeout=120)
    # A relative path, which the workers could not open.
    local = subprocess.check_output(command(corpus.name), cwd=corpus.parent)
    remote = command(corpus.name, "--scheduler", address)
    with subprocess.Popen(remote, stdout=subprocess.PIPE, cwd=corpus.parent) as process:
        first = process.stdout.readline()
        workers[0].kill()
        assert first + process.stdout.read() == local
    assert process.returncode == 0


def test_one_text_is_not_taken_for_a_batch_of_letters(railway):
    with pytest.raises(OntosegError, match="Give a list"):
        next(run_batch(found, railway, "Le train."))
