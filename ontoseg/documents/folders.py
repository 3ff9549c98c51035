"""Which of a folder's files are its texts. People keep their ontology and their reports there."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path

from ontoseg.documents.files import list_files, suffix_of
from ontoseg.errors import first_few

ONTOLOGY_SUFFIXES = frozenset(
    (".owl", ".owx", ".rdf", ".rdfs", ".ttl", ".nt", ".n3", ".jsonld", ".ofn", ".omn", ".obo")
)
CATALOG = "catalog-v001.xml"
#: How each of ontoseg's reports opens. A test writes them all, to keep this true.
_REPORT = re.compile(
    r"""<!doctype\ html>\n<html[^>]*>\n<head>\n.*\n<meta\ name="generator"\ content="ontoseg">
      | (?:.*\n|\#\ .*\n\n\*)(?:[\d,]+\ \w+\ ·\ )+language\ [a-z]+\b
      | .*\n\ \ segment\ \d+:\ .*\n.*\ ×\d
      | Coverage\ of\ [\d,]+\ documents?,\ language
      | \**[\d,]+\ documents?\ of\ .*\ true\ segments
      | (?:source\W(?:segment\Wtitle|unit)\Wsection\Wpages?|language\Wfinding|method\Wterms)\W
      | \{"source":\ ".*?",\ "(?:language":\ "\w+",\ "(?:method|sentences)"|segment":\ \d)
      | \{"language":\ "\w+",\ "units"
      | \[?\s*\{\s*"method":\ "[\w-]+",\s*"terms"
      | @prefix\ oa:.*\n(?:@prefix.*\n)*\n<urn:uuid:
    """,
    re.VERBOSE,
)
_OPENING_BYTES = 2048
_logger = logging.getLogger(__name__)


def list_documents(paths: Iterable[str | Path], besides: Iterable[str | Path] = ()) -> list[Path]:
    """Like `list_files`, but a folder's ontologies, reports and files in `besides` are left out."""
    others = {Path(each).resolve() for each in besides}
    documents: list[Path] = []
    passed: list[Path] = []
    for named in map(Path, paths):
        for path in list_files([named]):
            if path == named:
                documents.append(path)
            elif not (others and path.resolve() in others) and path.name != CATALOG:
                is_text = suffix_of(path) not in ONTOLOGY_SUFFIXES and not is_report(path)
                (documents if is_text else passed).append(path)
    if passed:
        names = first_few(passed)
        _logger.warning("Ontologies and ontoseg's own reports are not read as texts: %s", names)
    return documents


def is_report(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            opening = file.read(_OPENING_BYTES)
    except OSError:  # reading it fails in its turn, and says why
        return False
    encoding = "utf-16" if opening.startswith(b"\xff\xfe") else "utf-8-sig"
    return bool(_REPORT.match(opening.decode(encoding, "replace")))
