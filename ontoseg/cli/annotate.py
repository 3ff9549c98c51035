"""`ontoseg annotate`"""

from typing import Any

import click

from ontoseg.cli import options


@click.command()
@options.files
@options.annotation_options
@options.unit
@click.option("--nested", is_flag=True, help="Also give the shorter mentions inside longer ones.")
@options.report_options
def annotate(**arguments: Any) -> None:
    """Show the ontology's mentions in each sentence."""
    from ontoseg.cli.documents import report_on

    report_on("annotate", **arguments)
