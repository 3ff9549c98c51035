"""What the reports for people say about a result, in the same words in each."""

from collections.abc import Mapping

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.annotation.mentions import Mention
from ontoseg.reports.wording import citation, counted, numbered, one_line
from ontoseg.rules.jape.sheet import Annotation
from ontoseg.segments.segmented import Segment, SegmentedText


def summary(result: SegmentedText | AnnotatedText, unit: str) -> list[str]:
    if isinstance(result, SegmentedText):
        how = f"method {result.method}, terms {result.terms}"
        return [counted(len(result), "segment"), *summary(result.annotated, unit), how]
    mentions = [counted(len(result.mentions), "mention")] if result.ontology else []
    return [counted(len(result.units), unit), *mentions, f"language {result.language.code}"]


def title_of(segment: Segment) -> str:
    return one_line(segment.title) or "Untitled"


def facts(segment: Segment, unit: str) -> list[str]:
    """Where a segment stands, and how sure its opening boundary is."""
    is_titled_so = segment.section[-1:] == (segment.title,)
    place = citation(segment.section[:-1] if is_titled_so else segment.section, segment.page)
    has_confidence = segment.confidence is not None and segment.units.start
    confidence = f"confidence {segment.confidence:.0%}" if has_confidence else ""
    return list(filter(None, [numbered(unit, segment.units), place, confidence]))


def part_titles(result: SegmentedText) -> dict[int, str]:
    """By first segment, where the outline says something that the document's headings do not."""
    if result.annotated.document.headings or not 1 < len(result.outline) < len(result):
        return {}
    return {part.segments.start: part.title for part in result.outline}


def alternative_labels(mention: Mention, annotated: AnnotatedText) -> list[str]:
    elements = annotated.ontology.elements if annotated.ontology else {}
    others = [elements[iri] for iri in mention.alternatives]
    return [f"{other.label(annotated.language.code)} ({other.name})" for other in others]


def describe(annotation: Annotation) -> str:
    features = ", ".join(f"{name}={value}" for name, value in annotation.features.items())
    return one_line(f"{annotation.type} ({features})" if features else annotation.type)


def vector_texts(annotated: AnnotatedText) -> list[str]:
    """Each unit's vector, with concepts in brackets under their labels: "[train] ×2, partir"."""
    names = {mention.iri: f"[{mention.label}]" for mention in annotated.mentions}
    return [_vector_text(sentence.vector, names) for sentence in annotated.sentences]


def _vector_text(vector: Mapping[str, int], names: Mapping[str, str]) -> str:
    terms = (names.get(term, term) + f" ×{count}" * (count > 1) for term, count in vector.items())
    return one_line(", ".join(terms))
