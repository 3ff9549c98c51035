"""The segments that speak of a concept."""

from bisect import bisect_right
from collections.abc import Set
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ontoseg.annotation.mentions import Mention
from ontoseg.documents.document import Document
from ontoseg.errors import OntosegError
from ontoseg.exploration.excerpts import Excerpt, excerpt
from ontoseg.exploration.why import diagnose
from ontoseg.ontology.selection import find_element
from ontoseg.pipeline import Pipeline

_LONGEST_NAME = 200


class Hit(NamedTuple):
    source: str
    #: The segment's number, from 1, as the reports show it.
    segment: int
    title: str
    start: int
    end: int
    text: str
    #: That of its first mention of the concept.
    section: tuple[str, ...]
    #: Every page on which it mentions the concept.
    pages: list[int]
    excerpt: Excerpt
    mentions: list[Mention]


def branch_named(pipeline: Pipeline, concept: str) -> set[str]:
    """The IRIs of the element that a label or IRI names, and of all those below it."""
    if pipeline.ontology is None:
        raise OntosegError("Finding a concept needs an ontology. Give --ontology FILE.")
    if not pipeline.ontology.lookup(concept) and 0 < len(concept.strip()) <= _LONGEST_NAME:
        if iris := _mentioned_by(pipeline, concept.strip()):
            return pipeline.ontology.branches(iris)
        if Path(concept).exists():
            raise OntosegError(f"{concept} is a file. Name the concept first, and then the files.")
    return pipeline.ontology.branches([find_element(pipeline.ontology, concept)])


def _mentioned_by(pipeline: Pipeline, phrase: str) -> list[str]:
    """People ask as the text words it: "signaux d'arrêt" for the label "signal d'arrêt"."""
    mentions = diagnose(pipeline, phrase).mentions
    return [each.iri for each in mentions if each.text == phrase and not each.alternatives]


def find(iris: Set[str], pipeline: Pipeline, document: Document) -> list[Hit]:
    result = pipeline.segment(document)
    wanted = [each for each in result.annotated.mentions if each.iri in iris]
    if not wanted:
        return []
    starts, hits = [segment.start for segment in result], []
    for number, group in groupby(wanted, lambda mention: bisect_right(starts, mention.start)):
        segment, mentions = result[number - 1], list(group)
        first, pages = mentions[0], sorted({each.page for each in mentions if each.page})
        hits.append(
            Hit(
                source=document.source,
                segment=number,
                title=segment.title,
                start=segment.start,
                end=segment.end,
                text=segment.text,
                section=first.section,
                pages=pages,
                excerpt=excerpt(result.annotated, first.start, first.end),
                mentions=mentions,
            )
        )
    return hits
