"""Results for people and for programs."""

from collections.abc import Callable
from typing import NamedTuple

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.reports import records, terminal
from ontoseg.reports.style import Style
from ontoseg.segments.segmented import SegmentedText


class Format(NamedTuple):
    """Output is the head, then each document's part as it is ready, then the tail."""

    segmented: Callable[[SegmentedText, Style], str]
    annotated: Callable[[AnnotatedText, Style], str]
    #: Takes the command's name, `segment` or `annotate`.
    head: Callable[[str], str] = lambda command: ""
    tail: str = ""


FORMATS = {
    "text": Format(terminal.show_segments, terminal.show_sentences),
    "jsonl": Format(records.segments_line, records.annotations_line),
}
