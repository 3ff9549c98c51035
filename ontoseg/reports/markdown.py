"""Markdown, with the titles as headings. The document's own text never becomes markup."""

import re
from collections import defaultdict

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.reports import captions
from ontoseg.reports.layout import Layout, Paragraph, highlight_units
from ontoseg.reports.style import Style
from ontoseg.reports.wording import citation, one_line
from ontoseg.segments.segmented import SegmentedText

# Inline markup, with the usual extensions: tables, mathematics, and links made from bare addresses.
_INLINE = re.compile(r"[\\`*_\[\]<>&#|~$@{}]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
# What would open a list or underline a heading.
_OPENING = re.compile(r"^(?=[-+=])|^\d+(?=[.)](?: |$))")


def escape(text: str) -> str:
    """Fit for a paragraph, a heading or a table's cell."""
    return _guard_opening(_escape_inline(one_line(text)))


def segments_markdown(result: SegmentedText, style: Style) -> str:
    layout, document = Layout(result.annotated), result.annotated.document
    blocks = _header(document.source, captions.summary(result, style.unit))
    parts = captions.part_titles(result)
    for number, segment in enumerate(result):
        if number in parts:
            blocks.append(_heading(parts[number] or "Untitled", 1))
        above, _, body = layout.arrange(segment)
        blocks += [_paragraph(each, layout) for each in above]
        depth = len(segment.section) + (segment.title not in segment.section) + bool(parts)
        blocks.append(_heading(captions.title_of(segment), depth))
        blocks.append(f"*{escape(' · '.join(captions.facts(segment, style.unit)))}*")
        blocks += [_paragraph(each, layout) for each in body]
    return "\n\n".join([*blocks, ""])


def _paragraph(paragraph: Paragraph, layout: Layout) -> str:
    if paragraph.heading:
        return _heading(paragraph.heading, layout.depth_of(paragraph))
    return escape(layout.text_of(paragraph.units))


def sentences_markdown(result: AnnotatedText, style: Style) -> str:
    document, mentions, annotations = result.document, result.mentions, result.annotations
    found = [(each.start, each.end, f"{each.label} ({each.rule})") for each in mentions]
    found += [(each.start, each.end, captions.describe(each)) for each in annotations]
    notes = defaultdict(list)
    for unit, (start, end, meaning) in zip(highlight_units(result), found, strict=True):
        notes[unit].append(f"- {escape(f'{document.text[start:end]} → {meaning}')}")
    if style.vectors:
        for unit, vector in enumerate(captions.vector_texts(result)):
            notes[unit].append(f"- vector: {escape(vector)}")
    blocks, cited = _header(document.source, captions.summary(result, style.unit)), ""
    for unit, (start, end) in enumerate(result.units.tolist()):
        if (place := citation(document.section_at(start), document.page_at(start))) != cited:
            blocks.append(f"## {escape(cited := place)}")
        blocks.append(f"**{unit + 1}.** {escape(document.text[start:end])}")
        if notes[unit]:
            blocks.append("\n".join(notes[unit]))
    return "\n\n".join([*blocks, ""])


def _header(source: str, summary: list[str]) -> list[str]:
    return [f"# {escape(source)}", f"*{escape(' · '.join(summary))}*"]


def _heading(title: str, depth: int) -> str:
    return f"{'#' * min(depth + 1, 6)} {_escape_inline(one_line(title))}"


def _escape_inline(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", text)


def _guard_opening(text: str) -> str:
    return _OPENING.sub(r"\g<0>\\", text, count=1)
