"""`ontoseg segment`"""

from typing import Any

import click

from ontoseg.cli import options


@click.command()
@options.files
@options.annotation_options
@options.unit
@click.option("--method", metavar="NAME", help="c99 or ontoc99.")
@click.option("--terms", metavar="KIND", help="stems, lemmas, nouns-verbs or ontology.")
@click.option("--segments", type=int, metavar="N", help="Make exactly N segments.")
@click.option("--mask", type=int, metavar="N", help="C99's mask: short for --set mask=N.")
@options.parameters
@options.report_options
def segment(mask: int | None, **arguments: Any) -> None:
    """Cut texts into topics. FILE may be a folder, or - for standard input."""
    from ontoseg.cli.documents import report_on

    if mask is not None:
        arguments["parameters"]["mask"] = mask
    report_on("segment", **arguments)
