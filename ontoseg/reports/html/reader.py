"""One document of the reading page."""

import re
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from itertools import groupby, pairwise
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.documents.document import Document
from ontoseg.reports import captions
from ontoseg.reports.html import tracks
from ontoseg.reports.html.data import page_data
from ontoseg.reports.html.templates import render
from ontoseg.reports.html.tracks import Track
from ontoseg.reports.layout import Layout, Paragraph, Piece, pieces_by_unit, returns_in
from ontoseg.reports.records import to_json
from ontoseg.reports.style import Style
from ontoseg.reports.wording import citation, numbered
from ontoseg.segments.segmented import Segment, SegmentedText

# The browser lays out only the sections in view, so none should be very long.
_SECTION_UNITS = 50
_MAPPED_CLUSTERS = 6
_BETWEEN_CELLS = re.compile(r"(?<=\S)\t")
_BINDING_SPACE = re.compile(" (?=[;:!?»])|(?<=«) ")


class Section(NamedTuple):
    title: str
    facts: list[str]
    units: range
    #: Markup: its text, and the heading in the text that its title repeats, if any.
    body: str
    heading: str = ""
    #: How far the outline indents it.
    depth: int = 0
    segment: Segment | None = None
    returns: Sequence[int] = ()
    #: The headings stacked over its title: as markup, and each with its depth in the outline.
    above: str = ""
    outer: Sequence[tuple[str, int]] = ()


def segments_article(result: SegmentedText, style: Style) -> str:
    annotated = result.annotated
    layout, units = Layout(annotated), _units_markup(annotated)
    sections = []
    for segment, returns in zip(result, returns_in(result), strict=True):
        above, title_units, body = layout.arrange(segment)
        # A heading with markup inside it is shown by its clean title.
        is_clean = title_units and captions.title_of(segment) in layout.text_of(title_units)
        sections.append(
            Section(
                captions.title_of(segment),
                captions.facts(segment._replace(confidence=None), style.unit),
                segment.units,
                body="".join(_paragraph(paragraph, units) for paragraph in body),
                heading=" ".join(units[unit] for unit in title_units) if is_clean else "",
                depth=max(len(segment.section) - (segment.title in segment.section), 0),
                segment=segment,
                returns=returns,
                above="".join(_paragraph(paragraph, units) for paragraph in above),
                outer=[(each.heading or "", layout.depth_of(each) - 1) for each in above],
            )
        )
    return _article(result, annotated, sections, style, _method_tracks(result))


def sentences_article(result: AnnotatedText, style: Style) -> str:
    document, layout, units = result.document, Layout(result), _units_markup(result)
    starts, sections = result.units[:, 0].tolist(), []
    for path, group in groupby(range(len(units)), lambda unit: document.section_at(starts[unit])):
        under = list(group)
        for first, stop in pairwise([*under[::_SECTION_UNITS], under[-1] + 1]):
            span = numbered(style.unit, range(first, stop))
            is_titled = bool(path) and first == under[0]
            has_title = (
                is_titled and layout.text_of(range(first, first + 1)).strip("# ") == path[-1]
            )
            place = citation(path[:-1] if is_titled else path, document.page_at(starts[first]))
            rows = range(first + has_title, stop)
            sections.append(
                Section(
                    path[-1] if is_titled else span.capitalize(),
                    list(filter(None, [span if is_titled else "", place])),
                    range(first, stop),
                    body="".join(f'<p data-n="{unit + 1}">{units[unit]}</p>' for unit in rows),
                    heading=units[first] if has_title else "",
                    depth=len(path) - is_titled,
                )
            )
    return _article(result, result, sections, style, [])


def _article(
    result: SegmentedText | AnnotatedText,
    annotated: AnnotatedText,
    sections: list[Section],
    style: Style,
    method_tracks: list[tuple[str, Track]],
) -> str:
    document, size, data = annotated.document, len(annotated.units), page_data(annotated)
    parts = captions.part_titles(result) if isinstance(result, SegmentedText) else {}
    depths = (each.outer[0][1] if each.outer else each.depth for each in sections)
    return render(
        "document.html",
        # Anchors must differ between the documents of a page, which know nothing of each other.
        key="d" + sha256(ascii((document.source, document.text)).encode()).hexdigest()[:8],
        source=document.source,
        name=PurePath(document.source).name,
        language=annotated.language.code,
        summary=captions.summary(result, style.unit),
        is_segmented=isinstance(result, SegmentedText),
        has_headings=bool(document.headings),
        has_concepts=bool(annotated.mentions),
        style=style,
        size=size,
        sections=sections,
        parts=parts,
        shallowest=min(depths, default=0),
        bands=tracks.bands([*(section.units.start for section in sections), size]) if size else "",
        tracks=[*method_tracks, *(("concept", track) for track in _concept_tracks(data, size))],
        data=to_json(data | {"unit": style.unit}).replace("<", "\\u003c"),
    )


def _concept_tracks(data: dict[str, Any], size: int) -> list[Track]:
    concepts = [reading["concept"] for reading in data["readings"]]
    mentions = [
        (concepts[reading], unit)
        for reading, unit, _ in data["highlights"]
        if concepts[reading] is not None
    ]
    return [
        Track(
            data["concepts"][each]["label"], tracks.unit_ticks(units, size), f"{len(units):,}", each
        )
        for each, units in tracks.telling_concepts(mentions, size)
    ]


def _method_tracks(result: SegmentedText) -> list[tuple[str, Track]]:
    found, size = result.segmentation, len(result.annotated.units)
    if size < 2:
        return []
    if found.calibrated:
        cuts = Track("Chance of a change", tracks.bars(np.clip(found.scores, 0, 1)))
    else:
        cuts = Track("Boundaries", tracks.ticks(found.boundaries, size))
    owner = np.searchsorted(found.boundaries, np.arange(size), "right")
    clusters = found.details.get("clusters", ())
    recurring = [each for each in clusters if np.diff(owner[list(each)]).max(initial=0) > 1]
    largest = sorted(sorted(recurring, key=len, reverse=True)[:_MAPPED_CLUSTERS], key=min)
    return [("cuts", cuts)] + [
        ("cluster", Track(f"Recurring topic {n}", tracks.unit_ticks(each, size), f"{len(each):,}"))
        for n, each in enumerate(largest, 1)
    ]


def _paragraph(paragraph: Paragraph, units: Sequence[str]) -> str:
    kind = ' class="heading"' if paragraph.heading else ' class="aside"' * paragraph.is_aside
    return f"<p{kind}>{' '.join(units[unit] for unit in paragraph.units)}</p>\n"


def _units_markup(annotated: AnnotatedText) -> list[str]:
    """Written here, since a template would take many times as long over every word."""
    kinds = [mention.kind for mention in annotated.mentions]
    kinds += ["annotation"] * len(annotated.annotations)

    def markup(piece: Piece) -> str:
        text = escape(piece.text, quote=False)
        if not piece.spans:
            return text
        kind = kinds[min(piece.spans)] + " overlap" * (len(piece.spans) > 1)
        return f'<mark class="{kind}" data-h="{" ".join(map(str, piece.spans))}">{text}</mark>'

    return [
        f'<span data-u="{unit}">{"".join(map(markup, pieces))}</span>'
        for unit, pieces in enumerate(pieces_by_unit(annotated, _typeset(annotated.document)))
    ]


def _typeset(document: Document) -> str:
    """Headings lose their markup, French punctuation stays with its word, and cells stay apart."""
    text, parts, done = document.text, [], 0
    for start, end, _, title in document.headings:
        if (at := text.find(title, start, end)) >= 0:
            parts += [text[done:start], (" " * (at - start) + title).ljust(end - start)]
            done = end
    return _BETWEEN_CELLS.sub("\u2003", _BINDING_SPACE.sub("\xa0", "".join(parts) + text[done:]))
