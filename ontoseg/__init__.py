"""Cut specialist texts into topics with the help of a domain ontology."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ontoseg.annotation.annotated import AnnotatedText as AnnotatedText
    from ontoseg.annotation.mentions import Mention as Mention
    from ontoseg.batch import run_batch as run_batch
    from ontoseg.documents.document import Document as Document
    from ontoseg.documents.reading import read_document as read_document
    from ontoseg.errors import OntosegError as OntosegError
    from ontoseg.ontology.loading import load_ontology as load_ontology
    from ontoseg.pipeline import Pipeline as Pipeline
    from ontoseg.pipeline import annotate as annotate
    from ontoseg.pipeline import segment as segment
    from ontoseg.rules.jape.firing import Match as Match
    from ontoseg.segments.segmented import Segment as Segment
    from ontoseg.segments.segmented import SegmentedText as SegmentedText

__version__ = "0.1.0"

# Imported on first use, so that `ontoseg --help` does not wait for NumPy.
_HOMES = {
    "AnnotatedText": "annotation.annotated",
    "Document": "documents.document",
    "Match": "rules.jape.firing",
    "Mention": "annotation.mentions",
    "OntosegError": "errors",
    "Pipeline": "pipeline",
    "Segment": "segments.segmented",
    "SegmentedText": "segments.segmented",
    "annotate": "pipeline",
    "load_ontology": "ontology.loading",
    "read_document": "documents.reading",
    "run_batch": "batch",
    "segment": "pipeline",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ontoseg' has no attribute {name!r}")
    return getattr(import_module(f"ontoseg.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
