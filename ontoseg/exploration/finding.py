"""The segments that speak of a concept."""

from bisect import bisect_right
from collections.abc import Set
from itertools import groupby
from typing import NamedTuple

from ontoseg.annotation.mentions import Mention
from ontoseg.documents.document import Document
from ontoseg.errors import OntosegError
from ontoseg.exploration.excerpts import Excerpt, excerpt
from ontoseg.ontology.selection import find_element
from ontoseg.pipeline import Pipeline


class Hit(NamedTuple):
    source: str
    #: The segment's number, from 1, as the reports show it.
    segment: int
    title: str
    start: int
    end: int
    text: str
    #: Those of its first mention of the concept.
    section: tuple[str, ...]
    page: int | None
    excerpt: Excerpt
    mentions: list[Mention]


def branch_named(pipeline: Pipeline, concept: str) -> set[str]:
    """The IRIs of the element that a label or IRI names, and of all those below it."""
    if pipeline.ontology is None:
        raise OntosegError("Finding a concept needs an ontology. Give --ontology FILE.")
    return pipeline.ontology.branches([find_element(pipeline.ontology, concept)])


def find(iris: Set[str], pipeline: Pipeline, document: Document) -> list[Hit]:
    result = pipeline.segment(document)
    wanted = [each for each in result.annotated.mentions if each.iri in iris]
    if not wanted:
        return []
    starts, hits = [segment.start for segment in result], []
    for number, group in groupby(wanted, lambda mention: bisect_right(starts, mention.start)):
        segment, mentions = result[number - 1], list(group)
        first = mentions[0]
        hits.append(
            Hit(
                *(document.source, number, segment.title),
                *(segment.start, segment.end, segment.text),
                *(first.section, first.page, excerpt(result.annotated, first.start, first.end)),
                mentions,
            )
        )
    return hits
