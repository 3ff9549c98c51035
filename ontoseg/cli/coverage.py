"""`ontoseg coverage`"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontoseg.cli import options
from ontoseg.cli.output import format_for, terminal_width, writing
from ontoseg.errors import OntosegError, choose

if TYPE_CHECKING:
    from ontoseg.exploration.coverage import Coverage
    from ontoseg.exploration.why import Diagnosis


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
@click.option(
    "--format",
    "format_",
    type=click.Choice(["text", "jsonl", "csv", "excel", "owl", "turtle"]),
    help="owl and turtle hold the missing terms, as classes. "
    "[default: what the name of --output implies, or text]",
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
    from ontoseg.exploration import coverage as fit
    from ontoseg.exploration.why import check_phrase, diagnose, occurrences
    from ontoseg.reports.sheets import ANY_EXCEL

    if not settings["ontology"] or not (files or why is not None):
        raise OntosegError("Coverage needs texts and an ontology. Give FILE and --ontology FILE.")
    is_owl = output and output.suffix.lower() in (".owl", ".rdf")
    format_, width = format_ or ("owl" if is_owl else format_for(output)), terminal_width(output)
    pipeline, batch = options.make_pipeline(**settings), None
    report: Callable[[Any], str]
    task: Callable[..., Any]
    if why is None:
        show = choose("format for coverage", format_, _coverage_formats(top, width))
        task, report = fit.survey, lambda found: show(fit.coverage(pipeline, found))
    else:
        check_phrase(why)
        explain = choose("format for --why", format_, _diagnosis_formats(width))
        task, report = (
            partial(occurrences, why),
            lambda found: explain(diagnose(pipeline, why, found)),
        )
    named = options.files_named(settings)
    if files:
        batch = Batch(task, pipeline, files, jobs, scheduler, besides=named)
    inputs = [*(batch.paths if batch else ()), *named]
    with writing(output, inputs, ANY_EXCEL.encoding if format_ == "excel" else "utf-8") as write:
        write(report(batch or ()))
    if batch:
        batch.finish()


def _coverage_formats(
    top: int | None, width: int | None
) -> "dict[str, Callable[[list[Coverage]], str]]":
    from ontoseg.reports.coverage import COLUMNS, coverage_lines, coverage_rows, coverage_text
    from ontoseg.reports.proposals import proposals
    from ontoseg.reports.sheets import ANY_EXCEL, local_sheet

    return {
        "text": partial(coverage_text, top=top, width=width),
        "jsonl": partial(coverage_lines, top=top),
        "csv": lambda found: local_sheet().table(COLUMNS, coverage_rows(found, top)),
        "excel": lambda found: ANY_EXCEL.table(COLUMNS, coverage_rows(found, top)),
        "owl": partial(proposals, top=top, syntax="owl"),
        "turtle": partial(proposals, top=top, syntax="turtle"),
    }


def _diagnosis_formats(width: int | None) -> "dict[str, Callable[[Diagnosis], str]]":
    from ontoseg.reports.coverage import diagnosis_line, diagnosis_text

    return {"text": partial(diagnosis_text, width=width), "jsonl": diagnosis_line}
