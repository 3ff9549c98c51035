"""A spaCy component that fills `doc.spans["mentions"]` and `doc.spans["segments"]`."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from spacy.tokens import Doc, Span, SpanGroup

from ontoseg.documents.files import read_bytes
from ontoseg.documents.reading import parse_text
from ontoseg.language import get_language
from ontoseg.language.taggers.spacy import tokens_from_doc
from ontoseg.ontology.loading import OntologySource
from ontoseg.ontology.stored import dump_ontology, parse_ontology
from ontoseg.pipeline import Pipeline

_FILE = "ontology.json"
# A stored ontology is what these settings gave, so they are not applied to it again.
_LOADING = ("roots", "synonyms", "label_properties", "corrections")


class OntosegComponent:
    def __init__(self, ontology: OntologySource | None, settings: dict[str, Any]) -> None:
        self._ontology, self._settings = ontology, settings

    @cached_property
    def pipeline(self) -> Pipeline:
        """Made on first use: a saved pipeline must load where the ontology's file is not."""
        return Pipeline(self._ontology, **self._settings)

    def __call__(self, doc: Doc) -> Doc:
        tokens = tokens_from_doc(doc, get_language(self._settings["lang"]))
        segments = self.pipeline.segment(
            self.pipeline.annotate(parse_text(doc.text), tokens=tokens)
        )
        # spaCy's tokens may be coarser than ours, so spans widen to whole tokens.
        starts = [token.idx for token in doc]
        doc.spans["mentions"] = [
            Span(
                doc,
                bisect_right(starts, mention.start) - 1,
                bisect_left(starts, mention.end),
                label=mention.label,
                kb_id=mention.iri,
            )
            for mention in segments.annotated.mentions
        ]
        edges = [*(bisect_left(starts, segment.start) for segment in segments), len(doc)]
        doc.spans["segments"] = SpanGroup(
            doc,
            name="segments",
            spans=[
                Span(doc, first, stop, label=segment.title)
                for segment, (first, stop) in zip(segments, pairwise(edges), strict=True)
            ],
            attrs={
                "confidence": [segment.confidence for segment in segments],
                "concepts": [[concept.iri for concept in each.concepts] for each in segments],
            },
        )
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return dump_ontology(self.pipeline.ontology) if self.pipeline.ontology else b""

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._ontology = parse_ontology(content) if content else None
        self._settings = {name: self._settings[name] for name in self._settings.keys() - _LOADING}
        self.__dict__.pop("pipeline", None)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        content = self.to_bytes()
        Path(path).mkdir(exist_ok=True)
        Path(path, _FILE).write_bytes(content)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(read_bytes(Path(path, _FILE)))
