"""Results as JSON Lines."""

import json
import re
from collections.abc import Iterator, Mapping, Set
from itertools import islice
from typing import Any

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.annotation.vectors import sentence_vectors
from ontoseg.reports.style import Style
from ontoseg.segments.segmented import Segment, SegmentedText

# JSON allows these raw, but terminals obey some, and many readers of lines break at others.
_BETTER_ESCAPED = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_BATCH = 200


def segments_jsonl(result: SegmentedText, style: Style) -> str:
    return _long_json_line(
        **_origin(result.annotated),
        method=result.method,
        terms=result.terms,
        boundaries=result.boundaries,
        segments=map(_segment, result),
        outline=[
            part._asdict() | {"segments": [part.segments.start, part.segments.stop]}
            for part in result.outline
        ],
        details=result.segmentation.details,
    )


def annotations_jsonl(result: AnnotatedText, style: Style) -> str:
    sentences = zip(*result.units.T.tolist(), sentence_vectors(result.vectors), strict=True)
    return _long_json_line(
        **_origin(result),
        sentences=({"start": start, "end": end, "vector": one} for start, end, one in sentences),
        mentions=(mention._asdict() for mention in result.mentions),
        annotations=(annotation._asdict() for annotation in result.annotations),
    )


def _long_json_line(**fields: Any) -> str:
    """An iterator is an array, written in batches so that its items never all exist at once."""
    pieces = []
    for number, (name, value) in enumerate(fields.items()):
        pieces += [", " if number else "{", f'"{name}": ']
        pieces += _array(value) if isinstance(value, Iterator) else [to_json(value)]
    return "".join([*pieces, "}\n"])


def _array(items: Iterator[Any]) -> Iterator[str]:
    yield "["
    comma = ""
    while batch := list(islice(items, _BATCH)):
        yield comma + to_json(batch)[1:-1]
        comma = ", "
    yield "]"


def json_line(value: Any) -> str:
    return to_json(value) + "\n"


def to_json(value: Any) -> str:
    written = json.dumps(value, ensure_ascii=False, default=_plain)
    return _BETTER_ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", written)


def _plain(value: Any) -> Any:
    """A method's details and a rule's features may hold arrays, sets and other mappings."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Set):
        return sorted(value)
    return value.tolist() if hasattr(value, "tolist") else list(value)


def _origin(result: AnnotatedText) -> dict[str, str]:
    return {"source": result.document.source, "language": result.language.code}


def _segment(segment: Segment) -> dict[str, Any]:
    return segment._asdict() | {
        "concepts": [concept._asdict() for concept in segment.concepts],
        "reason": segment.reason and segment.reason._asdict(),
        "units": [segment.units.start, segment.units.stop],
    }
