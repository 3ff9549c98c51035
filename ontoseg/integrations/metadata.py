"""What a chunk says of itself."""

from typing import Any

from ontoseg.segments.segmented import Segment


def chunk_metadata(segment: Segment) -> dict[str, Any]:
    """Not plain `title`, which document loaders use for the whole document's."""
    return {
        "segment_title": segment.title,
        "concepts": [concept.iri for concept in segment.concepts],
        "start_index": segment.start,
        "end_index": segment.end,
    }
