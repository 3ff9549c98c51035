"""Segments and annotated sentences, for reading."""

from collections import defaultdict
from collections.abc import Iterator

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.annotation.mentions import Mention
from ontoseg.reports import captions
from ontoseg.reports.console import BLANK, Line, Run, line, render
from ontoseg.reports.layout import Layout, Paragraph, highlight_units, pieces_by_unit, returns_in
from ontoseg.reports.style import Style
from ontoseg.reports.wording import citation, listed, one_line
from ontoseg.segments.segmented import SegmentedText

_KIND_STYLES = {"class": "cyan", "property": "magenta", "individual": "yellow"}
_SHOWN_CONCEPTS = 6
_SHOWN_RETURNS = 12


def segments_text(result: SegmentedText, style: Style) -> str:
    return render(_segment_lines(result, style), style.width)


def sentences_text(result: AnnotatedText, style: Style) -> str:
    return render(_sentence_lines(result, style), style.width)


def _header(source: str, summary: list[str]) -> list[Line]:
    return [line(one_line(source), "bold underline"), line(" · ".join(summary), "dim"), BLANK]


def _segment_lines(result: SegmentedText, style: Style) -> Iterator[Line]:
    annotated, digits = result.annotated, len(str(len(result)))
    yield from _header(annotated.document.source, captions.summary(result, style.unit))
    layout, returns, indent = Layout(annotated), returns_in(result), " " * (digits + 3)
    runs = _runs(annotated) if style.width else None
    vectors = captions.vector_texts(annotated) if style.vectors else None
    parts = captions.part_titles(result)
    for number, segment in enumerate(result):
        above, _, paragraphs = layout.arrange(segment)
        for title in filter(None, [parts.get(number), *(each.heading for each in above)]):
            yield from [line(one_line(title), "bold blue", "━━ "), BLANK]
        yield Line([(captions.title_of(segment), "bold")], f"[{number + 1:>{digits}}] ", "bold")
        yield line(" · ".join(captions.facts(segment, style.unit)), "dim", indent)
        if labels := [one_line(concept.label) for concept in segment.concepts]:
            yield line(f"concepts: {listed(labels, _SHOWN_CONCEPTS)}", "dim", indent)
        if others := [str(other + 1) for other in returns[number]]:
            yield line(f"topic comes back in: {listed(others, _SHOWN_RETURNS)}", "green", indent)
        if vectors:
            paragraphs = [Paragraph(range(unit, unit + 1), None, False) for unit in segment.units]
        follows_aside = False
        for units, heading, is_aside in paragraphs:
            if not (is_aside and follows_aside):
                yield BLANK
            follows_aside = is_aside
            if runs and not heading:
                yield Line([run for unit in units for run in [(" ", ""), *runs[unit]]][1:], indent)
            else:
                yield line(one_line(heading or layout.text_of(units)), "bold", indent)
            if vectors and vectors[units.start]:
                yield line(vectors[units.start], "dim", f"{indent}  vector: ")
        yield BLANK


def _sentence_lines(result: AnnotatedText, style: Style) -> Iterator[Line]:
    document, digits = result.document, len(str(len(result.units)))
    yield from _header(document.source, captions.summary(result, style.unit))
    notes, indent, cited = _notes(result), " " * (digits + 4), ""
    vectors = captions.vector_texts(result) if style.vectors else None
    runs = _runs(result) if style.width else None
    for unit, (start, end) in enumerate(result.units.tolist()):
        if (place := citation(document.section_at(start), document.page_at(start))) != cited:
            yield from [line(cited := place, "bold blue"), BLANK]
        text = runs[unit] if runs else [(one_line(document.text[start:end]), "")]
        yield Line(text, f"{unit + 1:>{digits}}. ")
        yield from (Line(note, indent) for note in notes[unit])
        if vectors and vectors[unit]:
            yield line(vectors[unit], "dim", f"{indent}vector: ")
        yield BLANK


def _runs(annotated: AnnotatedText) -> list[list[Run]]:
    mentions, annotations = annotated.mentions, annotated.annotations
    styles = [_KIND_STYLES[mention.kind] for mention in mentions] + ["underline"] * len(annotations)
    return [
        [(text, " ".join(styles[span] for span in reversed(covering))) for text, covering in pieces]
        for pieces in pieces_by_unit(annotated)
    ]


def _notes(result: AnnotatedText) -> dict[int, list[list[Run]]]:
    """For each unit, a line on each mention and annotation that starts in it."""
    notes = [_mention_note(mention, result) for mention in result.mentions] + [
        [
            (one_line(result.document.text[each.start : each.end]), "underline"),
            (f" → {captions.describe(each)}", "dim"),
        ]
        for each in result.annotations
    ]
    by_unit = defaultdict(list)
    for unit, note in zip(highlight_units(result), notes, strict=True):
        by_unit[unit].append(note)
    return by_unit


def _mention_note(mention: Mention, result: AnnotatedText) -> list[Run]:
    meaning = f" → {mention.label} ({mention.rule})"
    if mention.alternatives:
        meaning += f", or {', '.join(captions.alternative_labels(mention, result))}"
    return [(one_line(mention.text), _KIND_STYLES[mention.kind]), (f" {one_line(meaning)}", "dim")]
