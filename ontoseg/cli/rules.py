"""`ontoseg rules`"""

from pathlib import Path
from typing import Any

import click

from ontoseg.cli import options


@click.command()
@click.argument("ontology", nargs=-1, metavar="ONTOLOGY...")
@options.selection_options
@click.option("--lang", metavar="CODE", help="The labels' language. [default: the commonest]")
@click.option("--signif-term", "bundled", is_flag=True, help="Write the SignifTerm rule instead.")
@options.output
def rules(bundled: bool, output: Path | None, **settings: Any) -> None:
    """Write the rules that an ontology's labels give, as JAPE."""
    from ontoseg.annotation.written import signif_term_file
    from ontoseg.cli.output import writing
    from ontoseg.rules.jape.writer import main_language, write_rules

    pipeline = options.make_pipeline(**settings)
    ontology, language = pipeline.ontology, pipeline.language
    if ontology and not language:
        language = main_language(ontology)
    if not language or not (ontology or bundled):
        raise click.UsageError("Give an ONTOLOGY, or --signif-term with --lang.")
    with writing(output, options.files_named(settings)) as write:
        if ontology and not bundled:
            write("".join(write_rules(ontology, language)))
        else:
            write(signif_term_file(language).read_text(encoding="utf-8"))
