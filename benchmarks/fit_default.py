"""Rebuilds the default method's word list and weights from the training corpora alone."""

import json
from collections.abc import Sequence
from typing import Any

import click
import numpy as np

from benchmarks.default.encoding import CachingEncoder
from benchmarks.default.examples import make_examples
from benchmarks.default.sources import count_common_words, read_sources
from benchmarks.default.training import fit
from ontoseg.annotation.topical import COMMON_WORDS
from ontoseg.segmenters.cohesion.network import Weights, fitted_networks, weights_file

SEED = 0


@click.command(help=__doc__)
@click.option("--only", type=click.Choice(["words", "embeddings"]), help="Fit one kind of network.")
def main(only: str | None) -> None:
    if only != "embeddings":
        sources = read_sources()
        table = json.dumps(count_common_words(sources), ensure_ascii=False, indent=1)
        COMMON_WORDS.write_text(f"{table}\n", encoding="utf-8")
        examples = make_examples(sources, 28_000, SEED, dense=False)
        # More steps than these begin to learn the few thousand true boundaries by heart.
        shares = enumerate([examples[:18_000], examples[-18_000:]], SEED)
        save([fit(share, epochs=2, rate=5e-3, seed=seed) for seed, share in shares], dense=False)
    if only != "words":
        examples = make_examples(read_sources(CachingEncoder()), 6_000, SEED, dense=True)
        starts = enumerate(fitted_networks(dense=False), SEED)
        tuned = [fit(examples, epochs=1, rate=1.5e-3, seed=seed, start=one) for seed, one in starts]
        save(tuned, dense=True)


def save(networks: Sequence[Weights], *, dense: bool) -> None:
    halves: dict[str, Any] = {
        name: np.array([weights[name] for weights in networks], np.float16) for name in networks[0]
    }
    np.savez_compressed(weights_file(dense=dense), **halves)
    click.echo(f"Wrote {weights_file(dense=dense)}")


if __name__ == "__main__":
    main()
