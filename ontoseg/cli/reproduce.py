"""`ontoseg reproduce`"""

from pathlib import Path

import click

from ontoseg.cli import options


@click.group()
def reproduce() -> None:
    """Run a paper's experiment, and show its published figures beside ours."""


@reproduce.command()
@click.option("--data", envvar="ONTOSEG_DATA", type=click.Path(path_type=Path), show_envvar=True)
def railway(data: Path | None) -> None:
    """C99 against OntoC99 on railway text."""
    from ontoseg.evaluation.railway import reproduce_railway
    from ontoseg.reports.scores import railway_table

    pipeline = options.make_pipeline(ontology="railway", unit="line")
    for title, comparison in reproduce_railway(pipeline, data):
        click.echo(railway_table(title, comparison))
