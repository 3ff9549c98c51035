"""`ontoseg segment`"""

from typing import Any

import click

from ontoseg.cli import options


@click.command()
@options.files
@options.annotation_options
@options.unit
@click.option(
    "--method",
    metavar="NAME",
    help="cohesion (the default), c99, c99-nouns-verbs, ontoc99, clustseg, texttiling, textlec, "
    "heinonen, utiyama or bayesseg.",
)
@click.option("--terms", metavar="KIND", help="stems, lemmas, nouns-verbs, ontology or topical.")
@click.option("--granularity", type=float, metavar="X", help="Make about X times as many segments.")
@click.option("--segments", type=int, metavar="N", help="Make exactly N segments.")
@click.option("--min-size", type=int, metavar="N", help="The smallest segment allowed.")
@click.option("--max-size", type=int, metavar="N", help="The largest; it wins over the smallest.")
@click.option(
    "--size-in",
    type=click.Choice(["words", "characters", "units"]),
    help="What the sizes count. [default: words]",
)
@click.option("--ignore-headings", is_flag=True, help="Do not start a segment at each heading.")
@click.option("--mask", type=int, metavar="N", help="C99's mask: short for --set mask=N.")
@options.embeddings
@options.parameters
@options.report_options
def segment(mask: int | None, **arguments: Any) -> None:
    """Cut texts into topics. FILE may be a folder, or - for standard input."""
    from ontoseg.cli.documents import report_on

    if mask is not None:
        arguments["parameters"]["mask"] = mask
    report_on("segment", **arguments)
