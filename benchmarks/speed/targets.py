"""Each line of the speed table, measured beside its peer or its limit."""

import os
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed import contenders, inputs
from benchmarks.speed.inputs import large_ontology
from benchmarks.speed.timing import Passes, alone, ontoseg, passes, python, seconds

_README_EXAMPLE = "segment corpora/railway-fr.txt --ontology railway"


class Line(NamedTuple):
    work: str
    measured: str
    target: str
    is_met: bool


def _rates(rates: Passes) -> str:
    return f"{rates.first / 1000:,.0f}k words/s, then {rates.later / 1000:,.0f}k"


def _against(peer: str, ours: Passes, theirs: Passes, times: int) -> Line:
    first, later = ours.first / theirs.first, ours.later / theirs.later
    measured = f"{_rates(theirs)}: {first:.1f} and {later:.1f} times slower"
    return Line(f"… {peer}", measured, f"{times} times", min(first, later) >= times)


def annotation(folder: Path) -> Iterator[Line]:
    texts = inputs.articles()
    ours = passes(partial(contenders.annotator, large_ontology("uberon")), texts)
    yield Line("Annotate 67 articles with Uberon", _rates(ours), "about 1,000k", ours.first >= 1e6)
    yield _against("iamsystem on lemmas", ours, passes(contenders.iamsystem_with_lemmas, texts), 5)
    yield _against("spaCy's PhraseMatcher", ours, passes(contenders.phrase_matcher, texts), 2)
    chebi = passes(partial(contenders.annotator, large_ontology("chebi"), synonyms="all"), texts)
    first, later = ours.first / chebi.first, ours.later / chebi.later
    measured = f"{first:.2f} and {later:.2f} times Uberon's time"
    yield Line("The same with all of ChEBI's labels", measured, "1.5", max(first, later) <= 1.5)


def segmentation(folder: Path) -> Iterator[Line]:
    texts = ["\n\n".join(units) for units in inputs.units_by_file("segmentation/railway-en-joined")]
    ours = passes(partial(contenders.segmenter, "railway"), texts)
    yield Line("Segment 20 railway texts", _rates(ours), "about 300k", ours.first >= 3e5)
    # All twenty would take it several minutes.
    yield _against("NLTK's TextTiling, on two", ours, passes(contenders.text_tiling, texts[:2]), 30)


def _c99_alone(text: str) -> float:
    from ontoseg import Pipeline

    pipeline = Pipeline(method="c99", unit="line")
    pipeline.segment("The first call loads SciPy.\nThat is not timed.")
    evidence = pipeline.evidence(pipeline.annotate(text), "stems")
    return min(seconds(pipeline.segmenter, evidence) for _ in range(2))


def c99(folder: Path) -> Iterator[Line]:
    (path := folder / "c99.txt").write_text(text := inputs.long_text(10_000), encoding="utf-8")
    took = alone(_c99_alone, text)
    whole = ontoseg("segment", path, "--method", "c99", "--unit", "line", runs=2)
    measured = f"{took:.2f} s; the whole command {whole.seconds:.1f} s and {whole.megabytes:.0f} MB"
    yield Line(
        "C99 on 10,000 sentences", measured, "2 s, 500 MB", took <= 2 and whole.megabytes <= 500
    )


def loading(folder: Path) -> Iterator[Line]:
    path = alone(inputs.go_as_rdf_xml, folder)
    program = "import ontoseg, sys; ontoseg.annotate('The cell divides.', ontology=sys.argv[1])"
    peer = "import owlready2, sys; owlready2.get_ontology(sys.argv[1]).load()"
    theirs = python("-c", peer, path.as_uri(), runs=3).seconds

    def with_empty_cache() -> float:
        shutil.rmtree(os.environ["ONTOSEG_CACHE"], ignore_errors=True)
        return python("-c", program, path).seconds

    cold = min(with_empty_cache() for _ in range(3))
    # Under a new name each time, the file is never found in the cache.
    copies = (shutil.copy(path, folder / f"go-{run}.owl") for run in range(3))
    ours = min(python("-c", program, copy) for copy in copies).seconds
    measured = f"{ours:.1f} s; owlready2 only loads it in {theirs:.1f} s"
    yield Line("Load and compile GO as RDF/XML, uncached", measured, "no longer", ours <= theirs)
    yield Line("… and build the word lists too", f"{cold:.1f} s", "no longer", cold <= theirs)


def start_up(folder: Path) -> Iterator[Line]:
    (article := folder / "article.txt").write_text(inputs.articles()[0], encoding="utf-8")
    for work, limit, arguments in (
        ("The README's example", 1, _README_EXAMPLE.split()),
        ("An article with HPO", 1.5, ["segment", article, "--ontology", large_ontology("hp")]),
        ("`--help`", 0.2, ["--help"]),
    ):
        took = ontoseg(*arguments, runs=5).seconds
        yield Line(f"{work}, as a whole process", f"{took:.2f} s", f"{limit} s", took <= limit)


def scaling(folder: Path) -> Iterator[Line]:
    """Also against all its tenths, since other sentences have other words and other mentions."""
    lines = inputs.sentences(40_000)
    tenths = ["\n\n".join(lines[first : first + 4_000]) for first in range(0, len(lines), 4_000)]
    for name, set_up in ("annotation", contenders.annotator), ("segments", contenders.segmenter):
        work = partial(set_up, "railway")
        whole = passes(work, ["\n\n".join(tenths)])
        for title, texts in (
            (f"40,000 sentences against the first 4,000: {name}", tenths[:1]),
            ("… against the mean of its ten tenths", tenths),
        ):
            parts = passes(work, texts)
            first, later = 10 * parts.first / whole.first, 10 * parts.later / whole.later
            measured = f"{first:.1f} and {later:.1f} times the time"
            yield Line(title, measured, "12", max(first, later) <= 12)


def million(folder: Path) -> Iterator[Line]:
    (path := folder / "million.txt").write_text(inputs.long_text(1_000_000), encoding="utf-8")
    for command in "annotate", "segment":
        cost = ontoseg(command, path, "--ontology", "railway", "--format", "jsonl")
        measured = f"{cost.seconds:.0f} s and {cost.megabytes:,.0f} MB"
        yield Line(
            f"A million sentences: `{command}`", measured, "4,000 MB", cost.megabytes <= 4000
        )


def corpus(folder: Path) -> Iterator[Line]:
    few, many = (inputs.short_documents(folder, count) for count in (2_500, 10_000))
    options = "--ontology", "railway", "--lang", "en", "--format", "jsonl"
    small, one, two = (
        ontoseg("segment", files, *options, "--jobs", jobs)
        for files, jobs in ((few, 1), (many, 1), (many, 2))
    )
    gain = one.seconds / two.seconds
    measured = f"{two.seconds:.1f} s, against {one.seconds:.1f} s with one: {gain:.2f} times"
    yield Line("10,000 short documents with `--jobs 2`", measured, "1.7", gain >= 1.7)
    measured = f"{small.megabytes:.0f} MB, then {one.megabytes:.0f} MB"
    is_flat = one.megabytes <= 1.25 * small.megabytes
    yield Line("Memory for 2,500 of them, then 10,000", measured, "flat", is_flat)


TARGETS: dict[str, Callable[[Path], Iterator[Line]]] = {
    measure.__name__: measure
    for measure in (annotation, segmentation, c99, loading, start_up, scaling, million, corpus)
}
