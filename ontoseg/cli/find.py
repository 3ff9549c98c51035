"""`ontoseg find`"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from ontoseg.cli import options
from ontoseg.cli.output import format_for, tell, terminal_width, writing
from ontoseg.errors import choose


@click.command()
@click.argument("concept")
@options.files
@options.annotation_options
@options.unit
@click.option("--method", metavar="NAME", help="How to cut the texts: see `segment`.")
@options.parameters
@options.format_option(["text", "jsonl", "csv", "excel"])
@options.output
@options.batch_options
def find(
    concept: str,
    files: tuple[str, ...],
    format_: str | None,
    output: Path | None,
    jobs: int,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """List the segments that mention a concept or one below it.

    CONCEPT is a label, an IRI, a CURIE or a name.
    """
    from ontoseg.cli.batches import Batch
    from ontoseg.exploration import finding
    from ontoseg.reports import hits as shown
    from ontoseg.reports.sheets import ANY_EXCEL, local_sheet
    from ontoseg.reports.wording import counted

    format_ = format_ or format_for(output)
    sheet = ANY_EXCEL if format_ == "excel" else local_sheet()
    head = sheet.head(shown.COLUMNS) if format_ in ("csv", "excel") else ""
    ways: dict[str, Callable[[list[finding.Hit]], str]] = {
        "text": partial(shown.hits_text, width=terminal_width(output)),
        "jsonl": shown.hits_jsonl,
        **dict.fromkeys(["csv", "excel"], lambda hits: sheet.rows(shown.hit_rows(hits))),
    }
    show = choose("format for find", format_, ways)
    pipeline = options.make_pipeline(**settings)
    iris = finding.branch_named(pipeline, concept)
    named = options.files_named(settings)
    batch = Batch(partial(finding.find, iris), pipeline, files, jobs, scheduler, besides=named)
    counts = []
    with writing(output, [*batch.paths, *named], sheet.encoding) as write:
        write(head)
        for hits in batch:
            write(show(hits))
            counts.append(len(hits))
    where = f"{sum(map(bool, counts)):,} of {counted(len(counts), 'document')}"
    below = f" or the {counted(len(iris) - 1, 'element')} below it" if len(iris) > 1 else ""
    tell(f"Found {counted(sum(counts), 'segment')} on “{concept}”{below}, in {where}.")
    batch.finish()
