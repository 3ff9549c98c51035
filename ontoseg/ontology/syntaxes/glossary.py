"""A glossary from a spreadsheet: a term on each row, then its synonyms or its definition."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple
from urllib.parse import quote

from ontoseg.errors import OntosegError
from ontoseg.ontology.graph import Triple
from ontoseg.ontology.labels import tidy
from ontoseg.ontology.syntaxes.source import Source
from ontoseg.ontology.vocabulary import OBO, SKOS, TYPE, name_key

OPENING = re.compile(r'(?i)\s*"?(?:termes?|terms?|concepts?|labels?)"?\s*[,;\t]')
#: A glossary with no headings is known only by its file name.
SUFFIXES: tuple[str, ...] = (".csv", ".tsv")
NAMESPACE = "urn:ontoseg:glossary#"

_Role = Literal[
    "id", "concept", "term", "synonym", "abbreviation", "definition", "broader", "other"
]
_HEADINGS: dict[_Role, str] = {
    "id": "id iri uri identifier identifiant",
    "concept": "concept notion class classe preflabel preferredterm preferredlabel",
    "term": "term terme label libelle name nom word mot expression entry entree",
    "synonym": "synonym synonyme altlabel alias aliases variant variante equivalent",
    "abbreviation": "abbreviation abreviation acronym acronyme sigle",
    "definition": "definition description meaning signification explanation explication sens",
    "broader": "broader parent category categorie theme topic termegenerique broaderterm",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_LANGUAGES = {"fr": "fr", "french": "fr", "francais": "fr"}
_LANGUAGES |= {"en": "en", "english": "en", "anglais": "en"}
_MOST_TITLE_ROWS = 5
_MOST_WORDS_IN_A_SYNONYM = 6
_LONGEST_TERM = 200


class _Column(NamedTuple):
    role: _Role
    language: str = ""
    #: What separates several values in one cell.
    separators: str = "[|;\n]"


#: The line on which a row starts, and its cells.
_Row = tuple[int, list[str]]


def read(source: Source) -> Iterator[Triple]:
    rows, delimiter = _rows(source)
    columns, entries = _columns(rows)
    named: set[tuple[str, str]] = set()
    for line, cells in entries:
        if len(cells) > len(columns):
            if columns[-1].role not in ("definition", "synonym", "abbreviation"):
                raise _error(source, line, "has more cells than there are headings")
            # The last cell held the delimiter, and nobody put it in quotes.
            last = len(columns) - 1
            glue = f"{delimiter} " if columns[-1].role == "definition" else "|"
            cells[last:] = [glue.join(cells[last:])]
        yield from _entry(source, line, list(zip(columns, cells, strict=False)), named)


def _rows(source: Source) -> tuple[list[_Row], str]:
    text = re.sub(r'\A"?sep=."?(?=\n)', "", source.text)
    delimiter = _delimiter(text)
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if any(map(str.isalnum, "".join(cells))) and not cells[0].startswith(("#", "```")):
                rows.append((line, cells))
            if reader.line_num > line:
                # A stray quote would swallow the rows below it, and only strict mode tells.
                spanned = lines[line - 1 : reader.line_num]
                next(csv.reader(spanned, reader.dialect, strict=True))
            line = reader.line_num + 1
    except csv.Error as error:
        raise _error(source, line, "opens a quote that is never closed") from error
    margin = min((cells.index(next(filter(None, cells))) for _, cells in rows), default=0)
    return [(line, cells[margin:]) for line, cells in rows], delimiter


def _delimiter(text: str) -> str:
    """The mark on the most lines. One with a space after it is more likely punctuation."""
    lines = re.sub(r'"[^"]*"', "", text).split("\n")

    def count(pattern: str) -> int:
        return sum(bool(re.search(pattern, line)) for line in lines)

    return max("\t;,", key=lambda mark: (count(mark), count(mark + "(?! )")))


def _columns(rows: list[_Row]) -> tuple[list[_Column], list[_Row]]:
    """What each column holds, and the rows under the headings."""
    for position, (_, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
        columns = list(map(_heading, cells))
        known = sum(column.role != "other" for column in columns)
        first = next(column for column, cell in zip(columns, cells, strict=True) if cell)
        roles = {column.role for column in columns}
        leads = first.role in ("term", "concept") and (len(cells) > 1 or position == 0)
        is_first = all(len(title) == 1 for _, title in rows[:position])
        # Lower down, a row such as "classe, catégorie" is more likely an entry.
        is_sure = known > 1 and not roles.isdisjoint(("synonym", "definition"))
        if is_sure or (is_first and (known > 1 or leads)):
            entries = [row for row in rows[position + 1 :] if row[1] != cells]
            if known == 1 and first is columns[0]:
                columns[1:2] = [_guess(entries)]
            return columns, entries
    rows = _below_title(rows)
    flipped = [(line, cells[::-1]) for line, cells in rows]
    if _guess(flipped).role == "definition" != _guess(rows).role:
        rows = flipped
    return [_Column("term"), _guess(rows)], rows


def _below_title(rows: list[_Row]) -> list[_Row]:
    """A title is a few lone cells, with an empty row between them and a wider table."""
    for position, (line, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
        if len(cells) > 1:
            return rows[position:] if position and rows[position - 1][0] < line - 1 else rows
    return rows


def _heading(cell: str) -> _Column:
    words = [name_key(word) for word in re.findall(r"[^\W_]+", cell.replace("(s)", "s"))]
    language = next((_LANGUAGES[word] for word in words if word in _LANGUAGES), "")
    name = "".join(word for word in words if word not in _LANGUAGES)
    if language and not name:
        return _Column("term", language)
    if name in _ROLES:
        return _Column(_ROLES[name], language)
    role = _ROLES.get(name.removesuffix("s"), "other")
    is_list = role in ("synonym", "abbreviation")
    return _Column(role, language, r"[|;\n]|,(?!\d)") if is_list else _Column(role, language)


def _guess(rows: Sequence[_Row]) -> _Column:
    """With no known heading: sentences are definitions, and values that recur are categories."""
    texts = ["|".join(cells[1:]) for _, cells in rows if cells[1:]] or [""]
    if 2 * sum(map(_is_sentence, texts)) > len(texts):
        return _Column("definition")
    terms = {cells[0] for _, cells in rows if cells[1:]}
    return _Column("broader" if 2 * len(set(texts)) <= len(terms) else "synonym")


def _is_sentence(text: str) -> bool:
    words = max(len(part.split()) for part in re.split("[|;]", text))
    return words > _MOST_WORDS_IN_A_SYNONYM or (words > 1 and text.endswith("."))


def _entry(
    source: Source, line: int, cells: list[tuple[_Column, str]], named: set[tuple[str, str]]
) -> Iterator[Triple]:
    """`named` holds each entry and language that already has its preferred label."""
    values: defaultdict[_Role, list[tuple[str, str]]] = defaultdict(list)
    for column, cell in cells:
        lists = column.role in ("synonym", "abbreviation", "broader")
        parts = re.split(column.separators if lists else "[|]", cell)
        for part in [cell] if column.role == "definition" else parts:
            if text := tidy(part):
                values[column.role].append((text, column.language))
    names = values["concept"] + values["term"] or values["abbreviation"]
    if not names:
        if values["synonym"] or values["definition"]:
            raise _error(source, line, "has no term")
        return
    if len(names[0][0]) > _LONGEST_TERM:
        raise _error(source, line, f"has a term of over {_LONGEST_TERM} characters")
    iri = _iri((values["id"] or names)[0][0])
    yield iri, TYPE, SKOS + "Concept"
    for text, language in names:
        predicate = "altLabel" if (iri, language) in named else "prefLabel"
        yield iri, SKOS + predicate, (text, language)
        named.add((iri, language))
    yield from ((iri, SKOS + "altLabel", text) for text in values["synonym"])
    yield from ((iri, OBO + "OMO_0003000", text) for text in values["abbreviation"])
    yield from ((iri, SKOS + "definition", text) for text in values["definition"])
    yield from ((iri, SKOS + "broader", _iri(text)) for text, _ in values["broader"])


def _iri(term: str) -> str:
    """Rows for "Voie" and "voie" are one entry, but an acronym keeps its capitals."""
    if "://" in term:
        return term
    words = [word.lower() if word[1:].islower() else word for word in term.split()]
    return NAMESPACE + re.sub(r"[^\w-]", lambda found: quote(found[0], safe=""), "_".join(words))


def _error(source: Source, line: int, cause: str) -> OntosegError:
    return OntosegError(
        f"{source.name}, line {line}: this row {cause}. "
        "A glossary has a term on each row, then its synonyms or its definition."
    )
