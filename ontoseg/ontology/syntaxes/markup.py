"""XML made plain: no declaration, no document type, and its entities written out.

The parsers never see an entity, so none of them can be led to a file, a server or a bomb.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from html import escape
from xml.parsers import expat

from ontoseg.errors import OntosegError
from ontoseg.ontology.syntaxes.source import Source

#: Entities may add this many characters, and `MAX_ENTITY_RATIO` times the file's own size.
FREE_ENTITY_GROWTH = 64_000_000
MAX_ENTITY_RATIO = 10

#: All that comes before the root element.
PROLOG = r"(?s:\s+|<\?.*?\?>|<!--.*?-->|<!(?i:DOCTYPE)[^\[>]*(?:\[.*?\]\s*)?>)*+"
ROOT = re.compile(PROLOG + r"""<(?P<tag>[\w:.-]+)(?P<attributes>(?:[^>"']+|"[^"]*"|'[^']*')*+)>""")

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_SECTION = re.compile(r"(?s)<!--.*?(?:-->|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)")
_REFERENCE = re.compile(_SECTION.pattern.replace("(.*?)", ".*?") + r"|&([\w:.-]+);")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_CDATA_KEYWORD = re.compile(r"!\[CDATA")
_ENTITY_KEYWORD = re.compile("!ENTITY")
_PREDEFINED = ("amp", "lt", "gt", "quot", "apos")


def plain_xml(source: Source) -> Source:
    """Every line keeps its number."""
    root = ROOT.match(source.text)
    start = root.start("tag") - 1 if root else 0
    prolog = _DECLARATION.sub(lambda found: _line_ends(found[0]), source.text[:start])
    text = source.text.replace(source.text[:start], _line_ends(prolog), 1)
    if entities := _declared_entities(source, prolog):
        text = _expand(source, text, entities)
    if _CDATA_KEYWORD.search(text):
        # pyoxigraph refuses a section that has other text beside it.
        text = _SECTION.sub(lambda found: escape(found[1], False) if found[1] else found[0], text)
    # pyoxigraph would honour a second document type, wherever it stood.
    return replace(source, text=_ENTITY_KEYWORD.sub("! ENTITY", text))


def root_attributes(source: Source) -> dict[str, str]:
    root = ROOT.match(source.text)
    found = _ATTRIBUTE.findall(root["attributes"]) if root else []
    return {name: double or single for name, double, single in found}


def check_well_formed(source: Source, syntax: str) -> None:
    try:
        expat.ParserCreate(namespace_separator=" ").Parse(source.text, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if cause in ("no element found", "unclosed token"):
            cause = "the file is cut short"
        raise source.error(syntax, error.lineno, cause) from error


def _line_ends(text: str) -> str:
    return "\n" * text.count("\n")


def _declared_entities(source: Source, prolog: str) -> dict[str, str]:
    entities: dict[str, str] = {}

    def declare(name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        if value is None:
            raise OntosegError(
                f"{source.name}, line {parser.CurrentLineNumber}: the entity {name!r} stands for "
                "another file, and those are never read. Write its text in place."
            )
        if not is_parameter and name not in _PREDEFINED:
            # A value that is not markup may land between either sort of quotes.
            safe = value if "<" in value else value.replace('"', "&quot;").replace("'", "&apos;")
            entities[name] = safe.replace("\n", " ")

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = declare
    try:
        if "<!ENTITY" in prolog:
            parser.Parse(prolog + "<root/>", True)
    except expat.ExpatError as error:
        raise source.error("XML", error.lineno, expat.ErrorString(error.code)) from error
    return entities


def _expand(source: Source, body: str, entities: Mapping[str, str]) -> str:
    limit = FREE_ENTITY_GROWTH + MAX_ENTITY_RATIO * len(source.text)

    def growth(text: str) -> int:
        uses = Counter(_REFERENCE.findall(text))
        return sum(size(name) * count for name, count in uses.items() if name in entities)

    def written_out(text: str) -> str:
        return _REFERENCE.sub(lambda use: value(use[1]) if use[1] in entities else use[0], text)

    size = cache(lambda name: len(entities[name]) + growth(entities[name]))
    value = cache(lambda name: written_out(entities[name]))
    try:
        if sum(map(size, entities)) + growth(body) <= limit:
            return written_out(body)
    except RecursionError:
        pass  # An entity that holds itself has no end.
    raise OntosegError(
        f"{source.name}: its entities expand past the limit of {FREE_ENTITY_GROWTH // 10**6} MB "
        f"plus {MAX_ENTITY_RATIO} times the file's size. Get a sound copy of the ontology."
    )
