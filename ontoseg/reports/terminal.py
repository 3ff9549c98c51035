"""Segments and annotated sentences, for reading."""

from bisect import bisect_left

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.reports.style import Style
from ontoseg.segments.segmented import SegmentedText


def show_segments(result: SegmentedText, style: Style) -> str:
    source = result.annotated.document.source
    lines = [f"{source}: {len(result)} segments, by {result.method} on {result.terms} terms"]
    for number, segment in enumerate(result, 1):
        units = f"units {segment.units.start + 1}-{segment.units.stop}"
        lines += ["", f"{number}. {segment.title} ({units})", segment.text.strip()]
    return "\n".join([*lines, "", ""])


def show_sentences(result: AnnotatedText, style: Style) -> str:
    starts = [mention.start for mention in result.mentions]
    lines = [f"{result.document.source}: {len(starts)} mentions"]
    for number, (start, end, text, vector) in enumerate(result.sentences, 1):
        lines += ["", f"{number}. {text}"]
        inside = result.mentions[bisect_left(starts, start) : bisect_left(starts, end)]
        lines += [f"   {mention.text} -> {mention.rule}" for mention in inside]
        if style.vectors:
            lines.append(f"   {vector}")
    return "\n".join([*lines, "", ""])
