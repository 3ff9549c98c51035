"""`ontoseg coverage`"""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontoseg.cli import options
from ontoseg.cli.output import format_for, terminal_width, writing
from ontoseg.errors import OntosegError, choose

if TYPE_CHECKING:
    from ontoseg.pipeline import Pipeline

#: The task to run on each document, and what makes the report of all its results.
_Plan = tuple[Callable[..., Any], Callable[[Iterable[Any]], str]]


@click.command()
@click.argument("files", nargs=-1, metavar="FILE...")
@options.annotation_options
@click.option("--why", metavar="PHRASE", help="Explain what the phrase matches. Needs no FILE.")
@click.option(
    "--top",
    type=click.IntRange(1),
    metavar="N",
    help="The length of each list. [default: 20 in text, 200 in OWL, otherwise all]",
)
@options.format_option(
    ["text", "jsonl", "csv", "excel", "owl", "turtle"],
    "owl and turtle hold the missing terms, as classes.",
)
@options.output
@options.batch_options
def coverage(
    files: tuple[str, ...],
    why: str | None,
    top: int | None,
    format_: str | None,
    output: Path | None,
    jobs: int,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Show how well an ontology fits some texts, and the terms that it lacks."""
    from ontoseg.cli.batches import Batch
    from ontoseg.reports.sheets import ANY_EXCEL

    if not settings["ontology"] or not (files or why is not None):
        raise OntosegError("Coverage needs texts and an ontology. Give FILE and --ontology FILE.")
    format_ = format_ or format_for(output, {".owl": "owl", ".rdf": "owl"})
    pipeline, width = options.make_pipeline(**settings), terminal_width(output)
    if why is None:
        task, report = _survey(pipeline, format_, top, width)
    else:
        task, report = _diagnosis(pipeline, format_, why, width)
    named = options.files_named(settings)
    batch = Batch(task, pipeline, files, jobs, scheduler, besides=named) if files else None
    inputs = [*(batch.paths if batch else ()), *named]
    with writing(output, inputs, ANY_EXCEL.encoding if format_ == "excel" else "utf-8") as write:
        write(report(batch or ()))
    if batch:
        batch.finish()


def _survey(pipeline: "Pipeline", format_: str, top: int | None, width: int | None) -> _Plan:
    from ontoseg.exploration.coverage import Coverage, coverage, survey
    from ontoseg.reports.coverage import COLUMNS, coverage_jsonl, coverage_rows, coverage_text
    from ontoseg.reports.proposals import proposals
    from ontoseg.reports.sheets import ANY_EXCEL, local_sheet

    formats: dict[str, Callable[[list[Coverage]], str]] = {
        "text": partial(coverage_text, top=top, width=width),
        "jsonl": partial(coverage_jsonl, top=top),
        "csv": lambda found: local_sheet().table(COLUMNS, coverage_rows(found, top)),
        "excel": lambda found: ANY_EXCEL.table(COLUMNS, coverage_rows(found, top)),
        "owl": partial(proposals, top=top, syntax="owl"),
        "turtle": partial(proposals, top=top, syntax="turtle"),
    }
    show = choose("format for coverage", format_, formats)
    return survey, lambda found: show(coverage(pipeline, found))


def _diagnosis(pipeline: "Pipeline", format_: str, phrase: str, width: int | None) -> _Plan:
    from ontoseg.exploration.why import Diagnosis, check_phrase, diagnose, occurrences
    from ontoseg.reports.coverage import diagnosis_jsonl, diagnosis_text

    check_phrase(phrase)
    formats: dict[str, Callable[[Diagnosis], str]] = {
        "text": partial(diagnosis_text, width=width),
        "jsonl": diagnosis_jsonl,
    }
    show = choose("format for --why", format_, formats)
    return partial(occurrences, phrase), lambda found: show(diagnose(pipeline, phrase, found))
