"""`ontoseg compare`"""

from pathlib import Path
from typing import Any

import click

from ontoseg.cli import options
from ontoseg.cli.output import format_for, tell, writing
from ontoseg.cli.progress import ProgressBar
from ontoseg.errors import choose

_MEASURES = ["window_diff", "pk", "f", "precision", "recall", "boundary_similarity"]


def _sweeps(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, str]:
    sweeps: dict[str, str] = {}
    for name, equals, values in (each.partition("=") for each in given):
        if not equals:
            raise click.BadParameter("write it as NAME=VALUES, such as mask=7 or mask=3..21:2.")
        sweeps[name] = f"{sweeps[name]},{values}" if name in sweeps else values
    return sweeps


@click.command()
@click.argument("corpus", nargs=-1, required=True, metavar="CORPUS...")
@options.annotation_options
@click.option(
    "--method",
    "methods",
    multiple=True,
    metavar="NAME",
    help="May be repeated; the others are set against the first. [default: c99, c99-nouns-verbs, "
    "ontoc99 and cohesion]",
)
@click.option(
    "--terms",
    multiple=True,
    metavar="KIND",
    help="Run each method on stems, lemmas, nouns-verbs, ontology or topical. May be repeated.",
)
@click.option(
    "--set",
    "parameters",
    multiple=True,
    metavar="NAME=VALUES",
    callback=_sweeps,
    help="Set or sweep a parameter: mask=7, mask=3..21:2, clustseg.window=3,5. May be repeated.",
)
@options.embeddings
@click.option("--give-count", is_flag=True, help="Tell the methods the true number of segments.")
@options.unit_option("[default: sentence in a text with headings, line in one with borders]")
@options.reference_options
@click.option("--k", type=click.IntRange(1), metavar="N", help="The window of WindowDiff and Pk.")
@click.option(
    "--tolerance",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="For precision, recall and F, a cut may be this many units off.",
)
@click.option(
    "--measure",
    type=click.Choice(_MEASURES),
    default=_MEASURES[0],
    help="What intervals are of, and settings are picked by. [default: window_diff]",
)
@options.format_option(["text", "markdown", "csv", "json", "jsonl", "html"])
@options.output
def compare(
    corpus: tuple[str, ...],
    methods: tuple[str, ...],
    terms: tuple[str, ...],
    parameters: dict[str, str],
    format_: str | None,
    output: Path | None,
    **settings: Any,
) -> None:
    """Score methods on texts whose boundaries are known.

    CORPUS is a file or a folder: documents with headings, Choi's format, Wiki-727K's, or texts
    with a NAME.borders file beside each.
    """
    from ontoseg.evaluation import comparison
    from ontoseg.evaluation.candidates import cross
    from ontoseg.evaluation.corpus import read_corpus, reference_files
    from ontoseg.reports.fit import Fit
    from ontoseg.reports.html.comparison import comparison_page
    from ontoseg.reports.scores import COMPARISON_FORMATS

    format_ = format_ or format_for(output, {".json": "json"})
    show = choose("format", format_, COMPARISON_FORMATS | {"html": comparison_page})
    reading = {name: settings.pop(name) for name in ("unit", "level", "borders")}
    scoring = {name: settings.pop(name) for name in ("give_count", "k", "tolerance", "measure")}
    pipeline = options.make_pipeline(**settings)
    candidates = cross(pipeline, methods, terms, parameters)
    references = read_corpus(corpus, lang=settings["lang"], **reading)
    inputs = [*reference_files(references, reading["borders"]), *options.files_named(settings)]
    with writing(output, inputs) as write:
        with ProgressBar(len(references)) as bar:
            result = comparison.compare(
                references, pipeline, candidates, after_document=bar.advance, **scoring
            )
        write(show(result))
    if pipeline.ontology:
        tell(Fit.of(*result.annotated).describe("unit"))
