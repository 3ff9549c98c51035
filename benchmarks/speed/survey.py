"""Every command, format, reader, tagger and segmenter, on a small and a large input."""

from collections.abc import Iterator
from ctypes import c_ushort
from functools import partial
from html import escape
from importlib.util import find_spec
from pathlib import Path
from textwrap import wrap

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
    _write_pdf(path.with_suffix(".pdf"), paragraphs)
    return path


def _write_pdf(path: Path, paragraphs: list[str]) -> None:
    """A4 pages of sixty lines, with a blank one after each paragraph."""
    from pypdfium2 import PdfDocument, raw

    lines = [line for paragraph in paragraphs for line in (*wrap(paragraph, 95), "")]
    with PdfDocument.new() as pdf:
        for top in range(0, len(lines), 60):
            page = pdf.new_page(595, 842)
            for number, line in enumerate(lines[top : top + 60]):
                if line:
                    drawn = raw.FPDFPageObj_NewTextObj(pdf, b"Helvetica", 10)
                    raw.FPDFText_SetText(drawn, (c_ushort * (len(line) + 1))(*map(ord, line)))
                    raw.FPDFPageObj_Transform(drawn, 1, 0, 0, 1, 60, 780 - 12 * number)
                    raw.FPDFPage_InsertObject(page, drawn)
            page.gen_content()
        pdf.save(path)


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
    for suffix in ".md", ".html", ".docx", ".pdf":
        yield row("segment", suffix=suffix, python=True)
    if find_spec("sentence_transformers"):
        ontoseg("segment", paths[0], "--embeddings", "auto")  # fetches the model
        yield row("segment", embeddings="auto", python=True)
    yield row("annotate", python=True)
    yield row("annotate", rules="benchmarks/twenty-rules.jape", python=True)
    if find_spec("fr_core_news_md"):
        yield row("annotate", tagger="spacy", python=True)
    for command in "segment", "annotate":
        yield from (row(command, format=name) for name in FORMATS if name != "text")
    yield row("coverage")
    yield row("find", "signal")
    yield row("compare")
