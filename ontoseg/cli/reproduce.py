"""`ontoseg reproduce`"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontoseg.cli import options
from ontoseg.cli.output import format_for, tell, writing
from ontoseg.cli.progress import ProgressBar
from ontoseg.errors import OntosegError, choose

if TYPE_CHECKING:
    from ontoseg.reports.score_tables import ScoreTable

_FORMATS = dict.fromkeys(["text", "markdown", "jsonl"])

_experiment_options = options.stacked(
    options.tagger,
    click.option(
        "--data",
        envvar="ONTOSEG_DATA",
        show_envvar=True,
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="The folder of public data.",
    ),
    options.format_option(list(_FORMATS)),
    options.output,
)


@click.group()
def reproduce() -> None:
    """Run a paper's experiment, and show its published figures beside ours."""


@reproduce.command()
@click.option(
    "--ontology",
    multiple=True,
    default=["railway"],
    metavar="FILE",
    help="Your own ontology, in place of the bundled one. May be repeated.",
)
@_experiment_options
def railway(data: Path | None, format_: str | None, output: Path | None, **settings: Any) -> None:
    """C99 against OntoC99 on railway text.

    Runs on a model-written and model-labelled stand-in for the paper's text and, given the public
    data, on Canadian railway law.
    """
    from ontoseg.evaluation.corpus import reference_files
    from ontoseg.evaluation.railway import railway_corpora, reproduce_railway
    from ontoseg.reports.fit import Fit
    from ontoseg.reports.score_railway import railway_records, railway_tables

    format_ = format_ or format_for(output)
    choose("format", format_, _FORMATS)
    pipeline, corpora = options.make_pipeline(strict=True, **settings), railway_corpora(data)
    references = [reference for corpus in corpora.values() for reference in corpus]
    ontology = ", ".join(
        "the bundled one (model-written)" if name == "railway" else name
        for name in settings["ontology"]
    )
    with writing(output, [*reference_files(references), *options.files_named(settings)]) as write:
        with ProgressBar(len(references)) as bar:
            results = list(reproduce_railway(corpora, pipeline, bar.advance))
        write(_shown(format_, railway_tables(results, ontology), railway_records(results)))
    for result in results:
        tell(f"On {result.corpus}: {Fit.of(*result.comparison.annotated).describe('unit')}")


@reproduce.command()
@click.argument("corpus", nargs=-1, metavar="[CORPUS]...")
@options.ontology_options
@click.option(
    "--weighting",
    type=click.Choice(["counts", "tfidf"]),
    default="counts",
    help="The term weights of the sweep. [default: counts, as in the paper]",
)
@options.unit_option("[default: paragraph in a text with headings, line in one with borders]")
@options.reference_options
@_experiment_options
def clustseg(
    corpus: tuple[str, ...],
    weighting: str,
    data: Path | None,
    format_: str | None,
    output: Path | None,
    **settings: Any,
) -> None:
    """ClustSeg against four other methods, and its sweep of window and threshold.

    CORPUS is as for `compare`. By default it is papers-joined, from the public data.
    """
    from ontoseg.evaluation.clustseg import reproduce_clustseg
    from ontoseg.evaluation.corpus import read_corpus, reference_files
    from ontoseg.reports.score_clustseg import clustseg_records, clustseg_tables

    format_ = format_ or format_for(output)
    choose("format", format_, _FORMATS)
    if not corpus and not data:
        raise OntosegError(
            "The paper's corpus is not public. Name a corpus, or set ONTOSEG_DATA to the folder "
            "that holds segmentation/papers-joined."
        )
    reading = {name: settings.pop(name) for name in ("unit", "level", "borders")}
    paths = corpus or Path(data or "", "segmentation", "papers-joined")
    references = read_corpus(paths, lang=settings["lang"], headed_unit="paragraph", **reading)
    pipeline = options.make_pipeline(**settings)
    inputs = [*reference_files(references, reading["borders"]), *options.files_named(settings)]
    with writing(output, inputs) as write:
        with ProgressBar(len(references)) as bar:
            result = reproduce_clustseg(references, pipeline, weighting, bar.advance)
        name = ", ".join(corpus) or "papers-joined, which joins articles of CRAFT"
        write(_shown(format_, clustseg_tables(result, name), clustseg_records(result)))


def _shown(format_: str, tables: Iterable["ScoreTable"], records: Iterable[dict[str, Any]]) -> str:
    from ontoseg.reports.records import json_line
    from ontoseg.reports.score_tables import as_markdown, as_text

    if format_ == "jsonl":
        return "".join(map(json_line, records))
    return as_text(tables) if format_ == "text" else as_markdown(tables)
