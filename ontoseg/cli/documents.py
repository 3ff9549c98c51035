"""What `segment` and `annotate` share: each file in turn, through the pipeline, to the output."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ontoseg.cli.options import make_pipeline
from ontoseg.cli.output import terminal_width, writing
from ontoseg.documents.reading import list_files
from ontoseg.errors import OntosegError, choose
from ontoseg.reports import FORMATS
from ontoseg.reports.fit import Fit
from ontoseg.reports.style import Style


def report_on(
    command: str,
    files: Sequence[str],
    format_: str,
    output: Path | None,
    vectors: bool = False,
    **settings: Any,
) -> None:
    form, style = choose("format", format_, FORMATS), Style(terminal_width(output), vectors)
    pipeline, paths = make_pipeline(**settings), list(list_files(files))
    fit, failed = Fit(), False
    with writing(output, [*paths, *settings["ontology"]]) as write:
        write(form.head(command))
        for path in paths:
            try:
                if command == "segment":
                    segmented = pipeline.segment(path)
                    annotated = segmented.annotated
                    write(form.segmented(segmented, style))
                else:
                    annotated = pipeline.annotate(path)
                    write(form.annotated(annotated, style))
                fit += Fit.of(annotated)
            except OntosegError as error:
                click.echo(f"Error: {error}", err=True)
                failed = True
        write(form.tail)
    if pipeline.ontology and (fit.units or not failed):
        click.echo(fit.describe(pipeline.unit), err=True)
    if failed:
        raise click.exceptions.Exit(1)
