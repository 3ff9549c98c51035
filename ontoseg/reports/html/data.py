"""What a page's script knows of a document. Whatever repeats is stored once, and numbered."""

from collections import defaultdict
from itertools import count
from typing import Any

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.ontology.model import Element
from ontoseg.reports.captions import describe
from ontoseg.reports.layout import highlight_units, highlighted
from ontoseg.reports.wording import citation, one_line


def page_data(annotated: AnnotatedText) -> dict[str, Any]:
    document, language = annotated.document, annotated.language.code
    elements = annotated.ontology.elements if annotated.ontology else {}
    number_of = _concept_numbers(annotated)
    meanings: list[tuple[Any, ...]] = [
        (
            number_of[mention.iri],
            mention.rule,
            mention.matched,
            tuple(number_of[iri] for iri in mention.alternatives),
        )
        for mention in annotated.mentions
    ] + [(None, describe(annotation), "", ()) for annotation in annotated.annotations]
    readings: defaultdict[tuple[Any, ...], int] = defaultdict(count().__next__)
    terms: defaultdict[str, int] = defaultdict(count().__next__)
    starts = [start for start, _ in highlighted(annotated)]
    places: defaultdict[tuple[tuple[str, ...], int | None], int] = defaultdict(count().__next__)

    return {
        "concepts": [_concept(elements[iri], language, number_of) for iri in number_of],
        "highlights": [
            (readings[meaning], unit, places[document.section_at(start), document.page_at(start)])
            for meaning, unit, start in zip(
                meanings, highlight_units(annotated), starts, strict=True
            )
        ],
        "vectors": [
            [(terms[term], times) for term, times in sentence.vector.items()]
            for sentence in annotated.sentences
        ],
        "readings": [
            {"concept": concept, "rule": one_line(rule), "label": one_line(label), "others": others}
            for concept, rule, label, others in readings
        ],
        "places": [citation(*place) for place in places],
        # A concept's number, or a word.
        "terms": [number_of.get(term, one_line(term)) for term in terms],
    }


def _concept_numbers(annotated: AnnotatedText) -> dict[str, int]:
    """The elements that are or may be mentioned, and all those above them."""
    if annotated.ontology is None:
        return {}
    met = dict.fromkeys(
        iri for each in annotated.mentions for iri in (each.iri, *each.alternatives)
    )
    above = dict.fromkeys(other for iri in met for other in annotated.ontology.ancestors(iri))
    return {iri: number for number, iri in enumerate(met | above)}


def _concept(element: Element, language: str, number_of: dict[str, int]) -> dict[str, Any]:
    return {
        "iri": one_line(element.iri),
        "label": one_line(element.label(language)),
        "synonyms": [one_line(label.text) for label in element.labels_in(language)],
        "kind": element.kind,
        "definition": one_line(element.definition(language)),
        "parents": [number_of[parent] for parent in element.parents if parent in number_of],
    }
