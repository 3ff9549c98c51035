"""A LangChain text splitter."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from ontoseg.errors import OntosegError, needing_extra
from ontoseg.integrations.metadata import chunk_metadata
from ontoseg.ontology.loading import OntologySource
from ontoseg.pipeline import Pipeline

with needing_extra("langchain"):
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter


class OntosegTextSplitter(TextSplitter):
    """Chunks are topics of at most `chunk_size`. Other settings are those of `Pipeline`."""

    def __init__(
        self,
        ontology: OntologySource | None = None,
        *,
        chunk_size: int = 4000,
        chunk_overlap: int = 0,
        length_function: Callable[[str], int] = len,
        add_start_index: bool = True,
        **settings: Any,
    ) -> None:
        if chunk_overlap:
            raise OntosegError("Topics do not overlap. Leave chunk_overlap out.")
        super().__init__(chunk_size, 0, length_function, add_start_index=add_start_index)
        self.pipeline = Pipeline(ontology, max_size=chunk_size, size_in=length_function, **settings)

    def split_text(self, text: str) -> list[str]:
        return [segment.text for segment in self.pipeline.segment(text)]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        return [
            Document(segment.text, metadata=deepcopy(metadata) | chunk_metadata(segment))
            for text, metadata in zip(texts, metadatas or [{}] * len(texts), strict=True)
            for segment in self.pipeline.segment(text)
        ]
