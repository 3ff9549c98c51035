"""Options that several commands share. Those of the pipeline are named as `Pipeline` names them.

Choices are written out, since their registries are too slow to import for `--help`. A test checks
that the two agree.
"""

import gc
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from ontoseg.pipeline import Pipeline

F = TypeVar("F", bound=Callable[..., Any])


def stacked(*options: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def format_option(names: Sequence[str], note: str = "") -> Callable[[F], F]:
    default = "[default: what the name of --output implies, or text]"
    return click.option(
        "--format", "format_", type=click.Choice(names), help=f"{note} {default}".lstrip()
    )


def unit_option(note: str) -> Callable[[F], F]:
    return click.option("--unit", type=click.Choice(["sentence", "paragraph", "line"]), help=note)


def make_pipeline(**settings: Any) -> "Pipeline":
    """An option that was not given leaves the pipeline's default in force."""
    from ontoseg.pipeline import Pipeline

    given = {name: value for name, value in settings.items() if value not in (None, ())}
    pipeline = Pipeline(**given)
    gc.freeze()  # the ontology lasts as long as the process, so the collector may skip it
    return pipeline


def files_named(settings: Mapping[str, Any]) -> list[Path]:
    """The files that the pipeline's options name, which no output may replace."""
    from ontoseg.ontology.files import paths_named

    ontologies = [path for name in settings.get("ontology", ()) for path in paths_named(name)]
    others = [*settings.get("rules", ()), settings.get("corrections"), settings.get("signif_term")]
    return [*ontologies, *map(Path, filter(None, others))]


def _pairs(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, str]:
    if not all("=" in pair for pair in given):
        raise click.BadParameter("write it as NAME=VALUE, such as mask=7.")
    return dict(pair.split("=", 1) for pair in given)


files = click.argument("files", nargs=-1, required=True, metavar="FILE...")

selection_options = stacked(
    click.option(
        "--root",
        "roots",
        multiple=True,
        metavar="NAME",
        help="Keep only this branch: an IRI, a CURIE, a name or a label. May be repeated.",
    ),
    click.option(
        "--synonyms",
        multiple=True,
        type=click.Choice(["exact", "narrow", "broad", "related", "all", "none"]),
        help="Which OBO synonyms count as labels. May be repeated. [default: exact]",
    ),
    click.option(
        "--label-property",
        "label_properties",
        multiple=True,
        metavar="NAME",
        help="Another property that holds labels, by IRI, CURIE or name; or 'iri' for each "
        "element's own name. May be repeated.",
    ),
    click.option(
        "--corrections",
        metavar="FILE",
        help="Labels to add, and elements, labels and phrases to leave out.",
    ),
)

ontology_options = stacked(
    click.option(
        "--ontology",
        multiple=True,
        metavar="FILE",
        help="An ontology (OWL, SKOS, OBO), a CSV glossary, a folder of them, or 'railway' for "
        "the bundled one. May be repeated.",
    ),
    selection_options,
    click.option("--lang", metavar="CODE", help="The texts' language. Detected when absent."),
)

tagger = click.option(
    "--tagger", metavar="NAME", help="lexicon (the default), spacy, spacy:MODEL or treetagger."
)

annotation_options = stacked(
    ontology_options,
    tagger,
    click.option(
        "--rules",
        multiple=True,
        metavar="FILE",
        help="A JAPE grammar to run after the ontology's labels. May be repeated.",
    ),
    click.option(
        "--signif-term",
        metavar="FILE",
        help="A JAPE grammar to use in place of the bundled SignifTerm.",
    ),
    click.option(
        "--count-type",
        "count_types",
        multiple=True,
        metavar="TYPE",
        help="Count the annotations of this type, made by --rules, as terms. May be repeated.",
    ),
    click.option(
        "--ignore-term",
        "ignore_terms",
        multiple=True,
        metavar="LEMMA",
        help="A noun or verb that should not count as a term. May be repeated.",
    ),
    click.option(
        "--strict",
        is_flag=True,
        help="Match lemma by lemma, as the paper does: no variants, abbreviations or context.",
    ),
    click.option("--count-inside", is_flag=True, help="Also count the words inside mentions."),
)

unit = unit_option("What a boundary may fall between. [default: sentence]")

reference_options = stacked(
    click.option(
        "--level",
        type=click.IntRange(1),
        metavar="N",
        help="Only headings down to this level are true boundaries. [default: all]",
    ),
    click.option(
        "--borders",
        metavar="FILE|LIST",
        help="The true boundaries of a single text, such as 3,6,9: the units before each cut.",
    ),
)

embeddings = click.option(
    "--embeddings",
    metavar="MODEL",
    help="Add sentence embeddings: a hub name, a folder, or 'auto' to suit the language.",
)

parameters = click.option(
    "--set",
    "parameters",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_pairs,
    help="A parameter of the method, such as mask=7. May be repeated.",
)

output = click.option(
    "--output", "-o", type=click.Path(path_type=Path), help="Write here, not to standard output."
)

batch_options = stacked(
    click.option(
        "--jobs", "-j", type=click.IntRange(1), default=1, metavar="N", help="Use N processes."
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)

report_options = stacked(
    format_option(["text", "jsonl", "html", "csv", "excel", "markdown", "turtle"]),
    click.option("--vectors", is_flag=True, help="Show each sentence's vector."),
    output,
    batch_options,
)
