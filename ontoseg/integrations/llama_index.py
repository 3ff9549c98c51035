"""A LlamaIndex node parser."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from ontoseg.documents.reading import parse_text
from ontoseg.errors import OntosegError, needing_extra
from ontoseg.integrations.metadata import chunk_metadata
from ontoseg.ontology.loading import OntologySource
from ontoseg.pipeline import Pipeline

with needing_extra("llama-index"):
    from llama_index.core.bridge.pydantic import PrivateAttr
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits
    from llama_index.core.schema import BaseNode, Document, MetadataMode, TextNode
    from llama_index.core.utils import get_tokenizer


class OntosegNodeParser(NodeParser):
    """Nodes are topics of at most `chunk_size` tokens, with the metadata that models are shown.

    Other settings are those of `NodeParser`, or else of `Pipeline`.
    """

    #: An ingestion cache knows a step by its fields, so they must tell one set-up from another.
    description: str = ""
    _pipeline: Pipeline = PrivateAttr()

    def __init__(
        self,
        ontology: OntologySource | None = None,
        *,
        chunk_size: int = 1024,
        tokenizer: Callable[[str], Sequence[Any]] | None = None,
        **settings: Any,
    ) -> None:
        own = {name: settings.pop(name) for name in NodeParser.model_fields if name in settings}
        super().__init__(**own)
        count = _TokenCount(tokenizer or get_tokenizer())
        self._pipeline = Pipeline(ontology, max_size=chunk_size, size_in=count, **settings)
        loaded = self._pipeline.ontology
        self.description = repr((loaded and loaded.fingerprint, chunk_size, tokenizer, settings))

    @classmethod
    def class_name(cls) -> str:
        return "OntosegNodeParser"

    def __getstate__(self) -> dict[str, Any]:
        # The base class drops private attributes, and a parser with no pipeline is no use.
        return super().__getstate__() | {"pipeline": self._pipeline}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__init__(**state["__dict__"])
        self._pipeline = state["pipeline"]

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        return [chunk for node in nodes for chunk in self._split(node)]

    def _split(self, node: BaseNode) -> list[TextNode]:
        document = parse_text(node.get_content(MetadataMode.NONE))
        segments = self._leaving_room_for(node).segment(document)
        texts = [segment.text for segment in segments]
        chunks = build_nodes_from_splits(texts, node, id_func=self.id_func)
        for chunk, segment in zip(chunks, segments, strict=True):
            chunk.metadata = chunk_metadata(segment)
            # Shown to a model, these would take the chunk over its limit.
            chunk.excluded_embed_metadata_keys = [
                *node.excluded_embed_metadata_keys,
                *chunk.metadata,
            ]
            chunk.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *chunk.metadata]
        return chunks

    def _leaving_room_for(self, node: BaseNode) -> Pipeline:
        """The pipeline, with a maximum less the metadata that is put before each chunk."""
        limits = self._pipeline.limits
        shown = [node.get_metadata_str(mode) for mode in (MetadataMode.EMBED, MetadataMode.LLM)]
        if not (self.include_metadata and any(shown) and limits.measure and limits.maximum):
            return self._pipeline
        room = limits.maximum - max(limits.measure(f"{text}\n\n") for text in shown)
        if room < 1:
            raise OntosegError(f"{node.node_id}: its metadata fills a chunk. Raise chunk_size.")
        pipeline = copy(self._pipeline)
        pipeline.limits = replace(limits, maximum=room)
        return pipeline

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        # The base class finds offsets by searching, which goes wrong where text repeats.
        for node in super()._postprocess_parsed_nodes(nodes, parent_doc_map):
            if isinstance(node, TextNode):
                node.start_char_idx = node.metadata["start_index"]
                node.end_char_idx = node.metadata["end_index"]
        return nodes


class _TokenCount:
    """A class rather than a closure, so that it can be pickled."""

    def __init__(self, tokenizer: Callable[[str], Sequence[Any]]) -> None:
        self._tokenizer = tokenizer

    def __call__(self, text: str) -> int:
        return len(self._tokenizer(text))
