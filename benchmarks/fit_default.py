"""Rebuilds the default method's word lists and weights from the training corpora alone."""

from typing import Any

import click
import numpy as np

from benchmarks.default.encoding import CachingEncoder
from benchmarks.default.examples import lots_of_examples
from benchmarks.default.sources import read_sources
from benchmarks.default.training import fit
from benchmarks.default.words import write_common_words, write_english_space
from ontoseg.segmenters.cohesion.network import Weights, fitted_weights, weights_file

SEED = 1


@click.command(help=__doc__)
@click.option("--only", type=click.Choice(["words", "embeddings"]), help="Fit one kind of network.")
def main(only: str | None) -> None:
    if only != "embeddings":
        sources = read_sources()
        write_common_words(sources)
        write_english_space(sources)
        save(fit(lots_of_examples(sources, SEED, dense=False), 60, rate=4e-3), dense=False)
    if only != "words":
        lots = lots_of_examples(read_sources(CachingEncoder()), SEED, dense=True)
        save(fit(lots, 10, rate=2e-3, start=fitted_weights(dense=False)), dense=True)


def save(weights: Weights, *, dense: bool) -> None:
    halves: dict[str, Any] = {name: array.astype(np.float16) for name, array in weights.items()}
    np.savez_compressed(weights_file(dense=dense), **halves)
    click.echo(f"Wrote {weights_file(dense=dense)}")


if __name__ == "__main__":
    main()
