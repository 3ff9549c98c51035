"""Segments and mentions as the rows of a spreadsheet."""

from collections.abc import Iterator

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.reports.captions import describe
from ontoseg.reports.layout import highlight_units
from ontoseg.reports.sheets import Cell
from ontoseg.reports.wording import section_path
from ontoseg.segments.segmented import SegmentedText

COLUMNS = {
    "segment": [
        *("source", "segment", "title", "section", "page", "first_unit", "last_unit"),
        *("start", "end", "confidence", "concepts", "text"),
    ],
    "annotate": [
        *("source", "unit", "section", "page", "start", "end"),
        *("text", "label", "kind", "iri", "rule", "alternatives"),
    ],
}


def segment_rows(result: SegmentedText) -> Iterator[list[Cell]]:
    for number, segment in enumerate(result, 1):
        yield [
            *(result.annotated.document.source, number, segment.title),
            *(section_path(segment.section), segment.page),
            *(segment.units.start + 1, segment.units.stop, segment.start, segment.end),
            segment.confidence,
            " | ".join(concept.label for concept in segment.concepts),
            segment.text,
        ]


def mention_rows(result: AnnotatedText) -> Iterator[list[Cell]]:
    """The mentions, then what written rules made."""
    document = result.document
    found = [
        (each.start, each.end, each.label, each.kind, each.iri, each.rule, each.alternatives)
        for each in result.mentions
    ] + [
        (each.start, each.end, describe(each), "annotation", "", "", ())
        for each in result.annotations
    ]
    units = highlight_units(result)
    for unit, (start, end, label, kind, iri, rule, alternatives) in zip(units, found, strict=True):
        yield [
            *(document.source, unit + 1),
            *(section_path(document.section_at(start)), document.page_at(start)),
            *(start, end, document.text[start:end], label, kind, iri, rule, " ".join(alternatives)),
        ]
