"""`ontoseg rules`"""

from pathlib import Path
from typing import Any

import click

from ontoseg.cli import options
from ontoseg.cli.output import writing


@click.command()
@click.argument("ontology", nargs=-1, metavar="ONTOLOGY...")
@options.selection_options
@click.option("--lang", metavar="CODE", help="Only the labels in this language.")
@click.option("--signif-term", "bundled", is_flag=True, help="Write the SignifTerm rule instead.")
@options.output
def rules(bundled: bool, output: Path | None, **settings: Any) -> None:
    """Write the rules that an ontology's labels give, as JAPE."""
    from ontoseg.annotation.written import signif_term_file
    from ontoseg.rules.jape.writer import write_rules

    pipeline = options.make_pipeline(**settings)
    ontology, language = pipeline.ontology, pipeline.language
    if ontology and not bundled:
        grammar = "".join(write_rules(ontology, language))
    elif language and bundled:
        grammar = signif_term_file(language).read_text(encoding="utf-8")
    else:
        raise click.UsageError("Give an ONTOLOGY, or --signif-term with --lang.")
    with writing(output, options.files_named(settings)) as write:
        write(grammar)
