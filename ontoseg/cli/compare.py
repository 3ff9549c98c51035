"""`ontoseg compare`"""

from pathlib import Path
from typing import Any

import click

from ontoseg.cli import options
from ontoseg.cli.output import writing


@click.command()
@click.argument("corpus")
@options.annotation_options
@click.option("--method", "methods", multiple=True, metavar="NAME", help="May be repeated.")
@options.parameters
@click.option("--give-count", is_flag=True, help="Tell the methods the true number of segments.")
@click.option("--k", type=click.IntRange(1), help="The window of WindowDiff and Pk.")
@click.option("--format", "format_", type=click.Choice(["text", "jsonl"]), default="text")
@options.output
def compare(
    corpus: str,
    methods: tuple[str, ...],
    parameters: dict[str, str],
    give_count: bool,
    k: int | None,
    format_: str,
    output: Path | None,
    **settings: Any,
) -> None:
    """Score methods on texts whose boundaries are known."""
    from ontoseg.evaluation import comparison
    from ontoseg.evaluation.references import read_corpus
    from ontoseg.reports import scores
    from ontoseg.reports.fit import Fit

    pipeline, references = options.make_pipeline(unit="line", **settings), read_corpus(corpus)
    named = [comparison.Candidate(method, pipeline.terms_for(method)) for method in methods]
    candidates = [
        comparison.Candidate(each.method, each.terms, parameters)
        for each in named or comparison.default_candidates(pipeline)
    ]
    result = comparison.compare(references, pipeline, candidates, give_count=give_count)
    show = scores.comparison_table if format_ == "text" else scores.comparison_lines
    with writing(output, [*(each.source for each in references), *settings["ontology"]]) as write:
        write(show(result, k))
    if pipeline.ontology:
        click.echo(sum(map(Fit.of, result.annotated), Fit()).describe("unit"), err=True)
