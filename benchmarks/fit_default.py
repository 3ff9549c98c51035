"""Rebuilds the default method's word list and weights from the training corpora alone."""

import json
from typing import Any

import click
import numpy as np

from benchmarks.default.encoding import CachingEncoder
from benchmarks.default.examples import make_examples
from benchmarks.default.sources import count_common_words, read_sources
from benchmarks.default.training import fit
from ontoseg.annotation.topical import COMMON_WORDS
from ontoseg.segmenters.cohesion.network import Weights, fitted_weights, weights_file

SEED = 0


@click.command(help=__doc__)
@click.option("--only", type=click.Choice(["words", "embeddings"]), help="Fit one network.")
def main(only: str | None) -> None:
    if only != "embeddings":
        sources = read_sources()
        table = json.dumps(count_common_words(sources), ensure_ascii=False, indent=1)
        COMMON_WORDS.write_text(f"{table}\n", encoding="utf-8")
        examples = make_examples(sources, 20_000, SEED, dense=False)
        save(fit(examples, epochs=2, rate=5e-3, seed=SEED), dense=False)
    if only != "words":
        examples = make_examples(read_sources(CachingEncoder()), 10_000, SEED, dense=True)
        start = fitted_weights(dense=False)
        save(fit(examples, epochs=1, rate=2e-3, seed=SEED, start=start), dense=True)


def save(weights: Weights, *, dense: bool) -> None:
    halves: dict[str, Any] = {name: array.astype(np.float16) for name, array in weights.items()}
    np.savez_compressed(weights_file(dense=dense), **halves)
    click.echo(f"Wrote {weights_file(dense=dense)}")


if __name__ == "__main__":
    main()
