"""One file for each syntax, which tells its files and reads them into triples."""

import re
from collections.abc import Iterator
from typing import Protocol

from ontoseg.errors import OntosegError
from ontoseg.ontology.graph import Triple
from ontoseg.ontology.syntaxes import (
    functional,
    glossary,
    jsonld,
    manchester,
    obo,
    owlxml,
    rdfxml,
    turtle,
)
from ontoseg.ontology.syntaxes.source import Source


class Syntax(Protocol):
    SUFFIXES: tuple[str, ...]
    OPENING: re.Pattern[str]

    def read(self, source: Source) -> Iterator[Triple]: ...


#: The first whose opening matches is the one.
SYNTAXES: tuple[Syntax, ...] = (
    turtle,
    owlxml,
    rdfxml,
    jsonld,
    functional,
    manchester,
    obo,
    glossary,
)
#: Those of ontologies proper. A `.owl` file may be in any syntax.
SUFFIXES = (
    ".owl",
    *(one for syntax in SYNTAXES if syntax is not glossary for one in syntax.SUFFIXES),
)

_WEB_PAGE = re.compile(r"(?is)(?:\s+|<\?.*?\?>|<!--.*?-->)*+<(?:!doctype\s+html|html|head|body)\b")
_LFS_POINTER = "version https://git-lfs"


def recognise(source: Source) -> Syntax | None:
    return next((syntax for syntax in SYNTAXES if syntax.OPENING.match(source.text)), None)


def read_triples(source: Source) -> Iterator[Triple]:
    if not source.text or source.text.isspace():
        raise OntosegError(f"{source.name}: the file is empty. Save or download it again.")
    if _WEB_PAGE.match(source.text) or source.text.startswith(_LFS_POINTER):
        what = "a Git LFS pointer" if source.text.startswith(_LFS_POINTER) else "a web page"
        raise OntosegError(
            f"{source.name}: this is {what}, not an ontology. Download the raw file instead."
        )
    # Failing the content, the name tells which parser can best say what is wrong.
    name = source.name.lower().removesuffix(".gz")
    by_name = (syntax for syntax in SYNTAXES if name.endswith(syntax.SUFFIXES))
    if syntax := recognise(source) or next(by_name, None):
        return syntax.read(source)
    raise OntosegError(
        f"{source.name}: this is in none of the syntaxes of OWL, RDF or OBO. "
        "Check the path; if it is a glossary, give it a name that ends in .csv."
    )
