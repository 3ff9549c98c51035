"""Results for people and for programs."""

from collections.abc import Callable
from typing import NamedTuple

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.reports import html, markdown, records, rows, terminal, turtle
from ontoseg.reports.html import reader, templates
from ontoseg.reports.sheets import ANY_EXCEL, Sheet
from ontoseg.reports.style import Style
from ontoseg.segments.segmented import SegmentedText


class Format(NamedTuple):
    """Output is the head, then each document's part as it is ready, then the tail."""

    segmented: Callable[[SegmentedText, Style], str]
    annotated: Callable[[AnnotatedText, Style], str]
    #: Takes the command's name, `segment` or `annotate`.
    head: Callable[[str], str] = lambda command: ""
    tail: str = ""
    encoding: str = "utf-8"


def _spreadsheet(sheet_for: Callable[[Style], Sheet]) -> Format:
    sheet = sheet_for(Style())
    return Format(
        lambda result, style: sheet_for(style).rows(rows.segment_rows(result)),
        lambda result, style: sheet_for(style).rows(rows.mention_rows(result)),
        lambda command: sheet.head(rows.COLUMNS[command]),
        encoding=sheet.encoding,
    )


FORMATS = {
    "text": Format(terminal.segments_text, terminal.sentences_text),
    "jsonl": Format(records.segments_jsonl, records.annotations_jsonl),
    "html": Format(reader.segments_article, reader.sentences_article, html.head, templates.TAIL),
    "csv": _spreadsheet(lambda style: style.csv),
    "excel": _spreadsheet(lambda style: ANY_EXCEL),
    "markdown": Format(markdown.segments_markdown, markdown.sentences_markdown),
    "turtle": Format(turtle.segments_turtle, turtle.mentions_turtle, lambda _: turtle.PREFIXES),
}
