"""Every command, format, reader, tagger and segmenter, on a small and a large input."""

from collections.abc import Iterator
from functools import partial
from html import escape
from importlib.util import find_spec
from pathlib import Path

from benchmarks.speed import contenders, inputs
from benchmarks.speed.timing import alone, ontoseg, seconds
from ontoseg.reports import FORMATS
from ontoseg.segmenters import METHODS

#: In paragraphs of French law: about 2,300 and 300,000 words.
SIZES = 50, 5_000


def _write_forms(folder: Path, paragraphs: list[str]) -> Path:
    """The same text in each format that can be written without an office program."""
    from docx import Document

    path = folder / f"laws-{len(paragraphs)}.txt"
    for suffix in ".txt", ".md":
        path.with_suffix(suffix).write_text("\n\n".join(paragraphs), encoding="utf-8")
    page = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    path.with_suffix(".html").write_text(page, encoding="utf-8")
    path.with_suffix(".borders").write_text(str(list(range(5, len(paragraphs), 5))))
    word = Document()
    for paragraph in paragraphs:
        word.add_paragraph(paragraph)
    word.save(str(path.with_suffix(".docx")))
    return path


def _in_python(set_up: partial[contenders.Work], path: Path) -> float:
    work = set_up()
    work("Le premier appel charge tout. Il ne compte pas.")
    return seconds(work, path)


def survey(folder: Path) -> Iterator[list[str]]:
    every = [unit for law in inputs.units_by_file("training/laws-fr") for unit in law]
    paths = [_write_forms(folder, every[:size]) for size in SIZES]
    words = [f"{inputs.count_words(every[:size]):,} words" for size in SIZES]
    yield ["Work", *(f"{how}, {size}" for how in ("Command", "Python") for size in words)]
    yield ["---"] * 5
    ontoseg("segment", paths[0], "--ontology", "railway")  # fills the cache

    def row(
        *command: str, suffix: str = ".txt", python: bool = False, **settings: str
    ) -> list[str]:
        files = [path.with_suffix(suffix) for path in paths]
        options = [word for name, value in settings.items() for word in (f"--{name}", value)]
        took = [
            ontoseg(*command, file, "--ontology", "railway", *options).seconds for file in files
        ]
        if python:
            work = contenders.annotator if command[0] == "annotate" else contenders.segmenter
            took += [alone(_in_python, partial(work, "railway", **settings), one) for one in files]
        name = " ".join([*command, *([f"FILE{suffix}"] if suffix != ".txt" else []), *options])
        return [f"`{name}`", *(f"{each:.2f}" for each in took), *[""] * (4 - len(took))]

    yield from (row("segment", method=method, python=True) for method in METHODS)
    yield from (row("segment", suffix=suffix, python=True) for suffix in (".md", ".html", ".docx"))
    yield row("annotate", python=True)
    yield row("annotate", rules="benchmarks/twenty-rules.jape", python=True)
    if find_spec("fr_core_news_md"):
        yield row("annotate", tagger="spacy", python=True)
    for command in "segment", "annotate":
        yield from (row(command, format=name) for name in FORMATS if name != "text")
    yield row("coverage")
    yield row("find", "signal")
    yield row("compare")
