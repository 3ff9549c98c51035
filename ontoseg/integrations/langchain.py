"""A LangChain text splitter."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any, Self

from ontoseg.documents.reading import parse_text
from ontoseg.errors import OntosegError, needing_extra
from ontoseg.integrations.metadata import chunk_metadata
from ontoseg.ontology.loading import OntologySource
from ontoseg.pipeline import Pipeline
from ontoseg.segments.segmented import SegmentedText

with needing_extra("langchain"):
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter

_WHOLE = "chunks are whole topics, which join up into the text"
_INSTEAD = {
    "max_size": "give chunk_size",
    "size_in": "give length_function",
    **dict.fromkeys(["separators", "keep_separator", "strip_whitespace"], _WHOLE),
}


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
        if foreign := sorted(settings.keys() & _INSTEAD):
            raise OntosegError(f"The splitter takes no {foreign[0]}: {_INSTEAD[foreign[0]]}.")
        super().__init__(chunk_size, 0, length_function, add_start_index=add_start_index)
        self.pipeline = Pipeline(ontology, max_size=chunk_size, size_in=length_function, **settings)

    @classmethod
    def from_huggingface_tokenizer(cls, tokenizer: Any, **kwargs: Any) -> Self:
        """LangChain's own count leaves out special tokens, so a full chunk would overflow."""
        return cls(length_function=partial(_model_input_length, tokenizer), **kwargs)

    def split_text(self, text: str) -> list[str]:
        return [segment.text for segment in self._segment(text)]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        if isinstance(texts, str) or isinstance(metadatas, dict):
            raise OntosegError("create_documents takes lists: [text], and [metadata] if any.")
        return [
            Document(segment.text, metadata=deepcopy(metadata) | chunk_metadata(segment))
            for text, metadata in zip(texts, metadatas or [{}] * len(texts), strict=True)
            for segment in self._segment(text)
        ]

    def _segment(self, text: str) -> SegmentedText:
        if not isinstance(text, str):
            raise OntosegError(
                f"A text cannot be of type {type(text).__name__}. "
                "Give a str, or give LangChain's documents to split_documents."
            )
        return self.pipeline.segment(parse_text(text))


def _model_input_length(tokenizer: Any, text: str) -> int:
    # Texts over the model's limit are only measured here, so its warning would mislead.
    return len(tokenizer.encode(text, verbose=False))
