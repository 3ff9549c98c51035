"""Sentence embeddings, for the `embeddings` extra."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ontoseg.arrays import Floats
from ontoseg.errors import OntosegError, needing_extra
from ontoseg.language.language import Language

ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Encoder:
    #: A hub name, a folder, or "auto" for a model that suits each text's language.
    model: str = "auto"

    def __call__(self, texts: Sequence[str], language: Language) -> Floats:
        """A row for each text."""
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        if not rows:
            return np.empty((0, 0), np.float32)
        return self.encode(list(rows), self.model_for(language))[[rows[text] for text in texts]]

    def model_for(self, language: Language) -> str:
        if self.model != "auto":
            return self.model
        return ENGLISH_MODEL if language.code == "en" else MULTILINGUAL_MODEL

    def encode(self, texts: list[str], model: str) -> Floats:
        # A batch is padded to its longest text, so small ones waste less.
        vectors = _load(model).encode(
            texts, batch_size=8, normalize_embeddings=True, show_progress_bar=False
        )
        return np.asarray(vectors, np.float32)


@lru_cache(maxsize=2)
def _load(model: str) -> Any:
    folder = Path(model).expanduser()
    # A mistyped path must not be sent to the hub as a name.
    if not folder.is_dir() and (folder.anchor or model.startswith(".") or len(folder.parts) != 2):
        raise OntosegError(
            f"{model}: no such folder. Give the folder of an embedding model, "
            f"or a full hub name such as {ENGLISH_MODEL}."
        )
    with needing_extra("embeddings"):
        from sentence_transformers import SentenceTransformer
    try:
        return SentenceTransformer(str(folder) if folder.is_dir() else model)
    except Exception as error:  # each library under it has errors of its own
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise OntosegError(
            f"{model}: cannot load this embedding model ({cause}). "
            "Check the name and the network, or give a folder that holds the model."
        ) from error
