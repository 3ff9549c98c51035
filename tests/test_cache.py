import subprocess
import sys

import numpy as np
import pytest

from ontoseg import cache

ENTRY = {"names": ["é", "b"], "numbers": np.arange(500), "lines": b"a\nb"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOSEG_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def is_the_entry(loaded):
    return all(np.array_equal(loaded[name], value) for name, value in ENTRY.items())


def test_an_entry_comes_back():
    assert cache.load("key") is None
    cache.store("key", ENTRY)
    assert is_the_entry(cache.load("key"))


def test_any_cut_or_changed_byte_is_a_miss_or_harmless(folder):
    cache.store("key", ENTRY)
    [file] = folder.iterdir()
    whole = file.read_bytes()
    for at in range(len(whole)):
        for damaged in whole[:at], whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]:
            file.write_bytes(damaged)
            assert (loaded := cache.load("key")) is None or is_the_entry(loaded)


def test_a_pickle_is_never_loaded(folder):
    cache.store("key", {"objects": np.array([{"a": 1}], object)})
    assert cache.load("key") is None


def test_another_version_of_the_code_does_not_see_an_entry(monkeypatch):
    cache.store("key", ENTRY)
    monkeypatch.setattr(cache, "_versions", lambda: "another")
    assert cache.load("key") is None


def test_the_oldest_entries_go_first(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 10_000)
    for key in "abcde":
        cache.store(key, ENTRY)
    assert len(list(folder.iterdir())) == 2


def test_runs_agree_whatever_the_state_of_the_cache(folder, tmp_path, monkeypatch):
    (text := tmp_path / "a.txt").write_text("The driver stops at the signal. The brakes hold.")
    command = [sys.executable, "-m", "ontoseg", "annotate", text, "--ontology", "railway"]
    at_once = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    outputs = {process.communicate()[0] for process in at_once}
    outputs.add(subprocess.check_output(command))
    for file in folder.iterdir():
        file.write_bytes(file.read_bytes()[:-40])
    outputs.add(subprocess.check_output(command))
    # No one can write below a file, not even root.
    monkeypatch.setenv("ONTOSEG_CACHE", str(text / "cache"))
    outputs.add(subprocess.check_output(command))
    [output] = outputs
    assert b"signal" in output
