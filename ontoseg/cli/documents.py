"""What `segment` and `annotate` share: each file through the pipeline, and on to the output."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ontoseg.cli.batches import Batch
from ontoseg.cli.options import files_named, make_pipeline
from ontoseg.cli.output import format_for, tell, terminal_width, writing
from ontoseg.documents.document import Document
from ontoseg.errors import choose
from ontoseg.pipeline import Pipeline
from ontoseg.reports import FORMATS
from ontoseg.reports.fit import Fit
from ontoseg.reports.style import Style


def report_on(
    command: str,
    files: Sequence[str],
    format_: str | None,
    output: Path | None,
    jobs: int,
    scheduler: str | None,
    vectors: bool = False,
    **settings: Any,
) -> None:
    format_ = format_ or format_for(output)
    form, pipeline = choose("format", format_, FORMATS), make_pipeline(**settings)
    style = Style(terminal_width(output), vectors, pipeline.unit)
    task, named = partial(_render, command, format_, style), files_named(settings)
    batch = Batch(task, pipeline, files, jobs, scheduler, besides=named)
    with writing(output, [*batch.paths, *named], form.encoding) as write:
        head, fit = form.head(command), Fit()
        try:
            for part, reached in batch:
                write(head + part)
                head, fit = "", fit + reached
        finally:
            if not head:
                write(form.tail)
    if pipeline.ontology:
        tell(fit.describe(pipeline.unit))
    batch.finish()


def _render(
    command: str, format_: str, style: Style, pipeline: Pipeline, document: Document
) -> tuple[str, Fit]:
    """Runs in the worker: a finished string is far cheaper to send back than a result."""
    if command == "segment":
        segmented = pipeline.segment(document)
        return FORMATS[format_].segmented(segmented, style), Fit.of(segmented.annotated)
    annotated = pipeline.annotate(document)
    return FORMATS[format_].annotated(annotated, style), Fit.of(annotated)
