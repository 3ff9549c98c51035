"""Files and folders to references, whichever form each file is in."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path

from ontoseg.documents.document import Document
from ontoseg.documents.files import decode, read_bytes
from ontoseg.documents.folders import list_documents
from ontoseg.documents.reading import BINARY_SUFFIXES, HTML_SUFFIXES, MARKDOWN_SUFFIXES, parse_bytes
from ontoseg.documents.units import split_units
from ontoseg.errors import OntosegError, blaming
from ontoseg.evaluation import references
from ontoseg.evaluation.references import CHOI_SEPARATOR, Reference, lines_of
from ontoseg.language import get_language
from ontoseg.language.detection import detect_language
from ontoseg.language.language import Language

_ABOUT_THE_FOLDER = re.compile(r"(?i)read-?me.*|lise[zs]-?moi.*|licen[cs]e|copying|changelog")
_MARKED_UP = (*BINARY_SUFFIXES, *HTML_SUFFIXES, *MARKDOWN_SUFFIXES)
_WIKI_LINE = re.compile(r"(?:^|(?<=\r))[ \t]*={8},", re.MULTILINE)
_BORDERS = ".borders"
# As against a file's name. A list with a slip in it is still a list, and gets its own complaint.
_LIST_OF_BORDERS = re.compile(r"[-\d\s.,;\[\]()]*|\W*\d+\s*[,;].*")


def read_corpus(
    paths: str | Path | Iterable[str | Path],
    *,
    lang: str | None = None,
    unit: str | None = None,
    level: int | None = None,
    borders: str | Path | None = None,
    headed_unit: str = "sentence",
) -> list[Reference]:
    """`unit` defaults to `headed_unit` under headings, and to lines beside borders. `borders`, for
    a single text, is a file or the list itself.
    """
    named = [Path(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    files, found, unmarked = _texts_in(named), [], []
    if borders is not None and len(files) != 1:
        raise OntosegError(f"--borders is for one text. Put a NAME{_BORDERS} file beside each.")
    for path in files:
        if reference := _read(path, lang, unit or "line", unit or headed_unit, level, borders):
            found.append(reference)
        else:
            unmarked.append(path)
    deep = f" down to level {level}" if level else ""
    if not found or any(path in named for path in unmarked):
        culprit = next((path for path in unmarked if path in named), ", ".join(map(str, named)))
        raise OntosegError(
            f"{culprit}: nothing marks the true boundaries. Give a text with headings{deep}, "
            f"with {CHOI_SEPARATOR} lines between its topics, or with --borders."
        )
    for path in unmarked:
        logging.getLogger(__name__).warning(
            "%s is left out: it has no separators, borders or headings%s between its topics.",
            path,
            deep,
        )
    return found


def reference_files(found: Iterable[Reference], borders: str | None = None) -> list[Path]:
    """Every file that the references may have come from, which no output should replace."""
    texts = [Path(reference.source) for reference in found]
    given = [Path(borders)] if borders and not _is_list(borders) else []
    return [*texts, *map(_borders_beside, texts), *given]


def _texts_in(named: list[Path]) -> list[Path]:
    files = list(dict.fromkeys(list_documents(named)))
    texts = [
        path
        for path in files
        if path.suffix != _BORDERS
        and (path in named or path.suffix == ".ref" or not _ABOUT_THE_FOLDER.fullmatch(path.stem))
    ]
    paired = set(map(_borders_beside, texts))
    for path in files:
        if path.suffix == _BORDERS and path not in paired:
            raise OntosegError(f"{path}: these borders have no text. Give {path.stem}.txt too.")
    return texts


def _borders_beside(path: Path) -> Path:
    return path.parent / f"{path.stem}{_BORDERS}"


def _read(
    path: Path,
    lang: str | None,
    bordered_unit: str,
    headed_unit: str,
    level: int | None,
    borders: str | Path | None,
) -> Reference | None:
    content, source = read_bytes(path), str(path)
    if path.suffix.lower() == ".ref" and borders is None:
        return _from_marked_lines(decode(content, source), source, level)
    document = parse_bytes(content, source)
    if borders is None and _borders_beside(path).is_file():
        borders = _borders_beside(path)
    if borders is not None:
        spans = split_units(document, bordered_unit, _language(document, lang))
        return references.from_borders(
            references.texts_at(document.text, spans), source, *_borders_and_source(borders)
        )
    if path.suffix.lower() not in _MARKED_UP and _has_marked_lines(document.text):
        return _from_marked_lines(document.text, source, level)
    if not document.headings:
        return None
    language = _language(document, lang)
    reference = references.from_headings(document, headed_unit, language, level)
    return reference if reference.boundaries else None


def _has_marked_lines(text: str) -> bool:
    if _WIKI_LINE.search(text):
        return True
    lines = ["", "", *lines_of(text)]
    # Ten equals signs under a line that stands alone, and is no sentence, only underline a title.
    return any(
        line == CHOI_SEPARATOR and (before or not above or above.endswith("."))
        for before, above, line in zip(lines, lines[1:], lines[2:], strict=False)
    )


def _from_marked_lines(text: str, source: str, level: int | None) -> Reference:
    if _WIKI_LINE.search(text):
        return references.from_wiki(text, source, level)
    return references.from_choi(text, source)


def _is_list(borders: str | Path) -> bool:
    return isinstance(borders, str) and bool(_LIST_OF_BORDERS.fullmatch(borders))


def _borders_and_source(borders: str | Path) -> tuple[str, str]:
    if _is_list(borders):
        return str(borders), "--borders"
    return decode(read_bytes(Path(borders)), str(borders)), str(borders)


def _language(document: Document, lang: str | None) -> Language:
    if lang:
        return get_language(lang)
    with blaming(document.source):
        return detect_language(document.text)
