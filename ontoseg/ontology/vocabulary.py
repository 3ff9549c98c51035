"""The standard IRIs that ontoseg understands, and ways of naming an IRI."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Literal
from urllib.parse import unquote

from ontoseg.language.variants import unaccented

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOSXL = "http://www.w3.org/2008/05/skos-xl#"
DC = "http://purl.org/dc/elements/1.1/"
DCTERMS = "http://purl.org/dc/terms/"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
ISO_THESAURUS = "http://purl.org/iso25964/skos-thes#"
SWRL = "http://www.w3.org/2003/11/swrl"
TYPE = RDF + "type"

#: The languages that ontologies are written in name nothing of the user's domain.
BUILT_IN = (RDF, RDFS, OWL, XSD, SKOS, SKOSXL, DC, DCTERMS, OBO_IN_OWL, ISO_THESAURUS, SWRL)

PREFIXES = {
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "xsd": XSD,
    "skos": SKOS,
    "skosxl": SKOSXL,
    "dc": DC,
    "dcterms": DCTERMS,
    "obo": OBO,
    "oboInOwl": OBO_IN_OWL,
}

Scope = Literal["exact", "narrow", "broad", "related"]
SYNONYMS: dict[Scope, str] = {
    "exact": OBO_IN_OWL + "hasExactSynonym",
    "narrow": OBO_IN_OWL + "hasNarrowSynonym",
    "broad": OBO_IN_OWL + "hasBroadSynonym",
    "related": OBO_IN_OWL + "hasRelatedSynonym",
}
#: Finds the properties and synonym types that mark an abbreviation. OMO has codes for them.
ABBREVIATION = re.compile(r"(?i)(abbreviation|abr[ée]viation|acronyme?|sigle|OMO_00030(00|12))s?$")

_SEPARATORS = re.compile(r"[\s_'’‐‑-]+")


def local_name(iri: str) -> str:
    iri = iri.rstrip("#/")
    cut = max(iri.rfind("#"), iri.rfind("/"))
    return unquote(iri[(cut if cut >= 0 else iri.rfind(":")) + 1 :])


def expand(curie: str, prefixes: Mapping[str, str]) -> str:
    """An undeclared prefix is taken for an OBO one: `HP:0002671` is `obo:HP_0002671`."""
    prefix, colon, rest = curie.partition(":")
    if not colon or rest.startswith("//") or prefix == "urn":
        return curie
    return (prefixes.get(prefix) or PREFIXES.get(prefix) or f"{OBO}{prefix}_") + rest


def name_key(name: str) -> str:
    """What is left of a name however it is typed: no case, accents, spaces or hyphens."""
    plain = unaccented(unicodedata.normalize("NFKD", name.casefold()))
    return _SEPARATORS.sub("", plain).replace("œ", "oe").replace("æ", "ae")
