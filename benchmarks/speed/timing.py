"""Wall-clock time and peak memory. Each thing measured has a new process to itself."""

import gc
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from benchmarks.speed.inputs import count_words

T = TypeVar("T")

_OPENING = "The first call loads what the others need."


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Passes(NamedTuple):
    """Words a second in the first pass, which meets every word anew, and in the best later one."""

    first: float
    later: float


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    began = perf_counter()
    work(*arguments)
    return perf_counter() - began


def alone(work: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        return executor.submit(work, *arguments).result()


def passes(set_up: Callable[[], Callable[[str], object]], texts: list[str]) -> Passes:
    """The better of two processes. Setting up is not timed."""
    # Compiling an ontology meets its words, which would flatter the pass after it.
    alone(_fill_cache, set_up)
    runs = [alone(_passes, set_up, texts) for _ in range(2)]
    return Passes(*map(max, zip(*runs, strict=True)))


def _fill_cache(set_up: Callable[[], Callable[[str], object]]) -> None:
    set_up()(_OPENING)


def _passes(set_up: Callable[[], Callable[[str], object]], texts: list[str]) -> Passes:
    work = set_up()
    work(_OPENING)
    gc.collect()  # or the collector's walk over all that was set up would land in a pass
    first, *later = (sum(seconds(work, text) for text in texts) for _ in range(3))
    words = count_words(texts)
    return Passes(words / first, words / min(later))


def python(*arguments: object, runs: int = 1) -> Cost:
    """The quickest of some runs of a whole Python process."""
    # A child's peak starts at its parent's size, so the parent must be a small one.
    return min(alone(_run, [sys.executable, *map(str, arguments)]) for _ in range(runs))


def ontoseg(*arguments: object, runs: int = 1) -> Cost:
    return python("-m", "ontoseg", *arguments, runs=runs)


def _run(command: list[str]) -> Cost:
    began = perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    complaints = process.stderr.read().decode() if process.stderr else ""
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{' '.join(command)} failed: {complaints}")
    return Cost(perf_counter() - began, usage.ru_maxrss / 1024)
