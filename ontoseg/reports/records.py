"""Results as plain data, and as JSON Lines."""

import json
from typing import Any

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.reports.style import Style
from ontoseg.segments.segmented import Segment, SegmentedText


def segments_record(result: SegmentedText) -> dict[str, Any]:
    return {
        **_origin(result.annotated),
        "method": result.method,
        "terms": result.terms,
        "boundaries": result.boundaries,
        "segments": list(map(_segment, result)),
    }


def annotations_record(result: AnnotatedText) -> dict[str, Any]:
    return {
        **_origin(result),
        "sentences": [
            {"start": start, "end": end, "vector": vector}
            for start, end, _, vector in result.sentences
        ],
        "mentions": [mention._asdict() for mention in result.mentions],
        "annotations": [annotation._asdict() for annotation in result.annotations],
    }


def segments_line(result: SegmentedText, style: Style) -> str:
    return json_line(segments_record(result))


def annotations_line(result: AnnotatedText, style: Style) -> str:
    return json_line(annotations_record(result))


def json_line(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    # JSON allows these raw, but many readers of lines would break at them.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line + "\n"


def _origin(result: AnnotatedText) -> dict[str, str]:
    return {"source": result.document.source, "language": result.language.code}


def _segment(segment: Segment) -> dict[str, Any]:
    return segment._asdict() | {
        "concepts": [concept._asdict() for concept in segment.concepts],
        "reason": segment.reason and segment.reason._asdict(),
        "units": [segment.units.start, segment.units.stop],
    }
