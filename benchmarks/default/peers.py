"""Other libraries' segmenters at their default settings, each given the reference's own units."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

from benchmarks.default.encoding import CachingEncoder
from benchmarks.default.sets import PUBLIC, ontology_for, references, run
from ontoseg.evaluation.candidates import Candidate
from ontoseg.evaluation.comparison import Outcome
from ontoseg.evaluation.references import Reference
from ontoseg.language.language import Language
from ontoseg.pipeline import Pipeline
from ontoseg.reports.score_tables import ScoreTable

#: The peers are slow, so documents are drawn from each set until they hold this many words.
SAMPLE_WORDS = 10_000
#: Each of the joined papers is over four times that sample.
_SETS = [name for name in PUBLIC if name != "papers-joined"]
_ENCODER = CachingEncoder()
# Stands between units and survives in the chunks, so that each chunk's units can be counted.
_END = "\n"


def text_tiling(units: Sequence[str], language: Language) -> list[str]:
    from nltk.tokenize import TextTilingTokenizer

    tokenizer = TextTilingTokenizer(stopwords=list(language.function_words))
    chunks: list[str] = tokenizer.tokenize((2 * _END).join(units))
    return chunks


def chonkie(units: Sequence[str], language: Language) -> list[str]:
    return [chunk.text for chunk in _chonkie(language).chunk(_END.join(units))]


@cache
def _chonkie(language: Language) -> Any:
    from chonkie import SemanticChunker, SentenceTransformerEmbeddings

    model: Any = SentenceTransformerEmbeddings(_ENCODER.model_for(language))
    model.embed_batch = lambda texts: list(_ENCODER(texts, language))
    return SemanticChunker(model, delim=[_END], min_characters_per_sentence=1)


def langchain(units: Sequence[str], language: Language) -> list[str]:
    from langchain_experimental.text_splitter import SemanticChunker

    class Model:
        def embed_documents(self, texts: list[str]) -> Any:
            return _ENCODER(texts, language).tolist()

    model: Any = Model()
    chunker = SemanticChunker(model, sentence_split_regex=f"(?<={_END})")
    chunks: list[str] = chunker.split_text(_END.join(units))
    return chunks


PEERS: dict[str, Callable[[Sequence[str], Language], list[str]]] = {
    "NLTK TextTiling": text_tiling,
    "chonkie": chonkie,
    "LangChain": langchain,
}


def peers() -> ScoreTable:
    rows = []
    for name in _SETS:
        result = run(_sample(references(name)), Pipeline(ontology_for(name)))
        texts = list(zip(result.references, result.annotated, strict=True))
        others = [
            Outcome(
                Candidate(peer, ""),
                [_cuts(split(true.units, text.language), len(true.units)) for true, text in texts],
            )
            for peer, split in PEERS.items()
        ]
        cells = (
            f"{result.scores(outcome).window_diff:.3f} ({outcome.segments:.0f})"
            for outcome in (*result.outcomes, *others)
        )
        rows.append([name, str(len(texts)), f"{result.true_segments:.0f}", *cells])
    return ScoreTable("", ["Set", "Documents", "True segments", "cohesion", *PEERS], rows)


def _sample(texts: list[Reference]) -> list[Reference]:
    shuffled, drawn, words = random.Random(0).sample(texts, len(texts)), [], 0
    while shuffled and words < SAMPLE_WORDS:
        drawn.append(shuffled.pop())
        words += len(drawn[-1].document.text.split())
    return drawn


def _cuts(chunks: list[str], units: int) -> list[int]:
    lengths = [sum(bool(line.strip()) for line in chunk.split(_END)) for chunk in chunks]
    if sum(lengths) != units:
        raise ValueError(f"The chunks hold {sum(lengths)} units, and the text has {units}.")
    return sorted(set(accumulate(lengths)) - {0, units})
