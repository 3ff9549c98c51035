"""The command line: one file per command, each of which imports its work only when it runs."""

import logging
from typing import Any

import click

from ontoseg import __version__
from ontoseg.cli.annotate import annotate
from ontoseg.cli.compare import compare
from ontoseg.cli.coverage import coverage
from ontoseg.cli.find import find
from ontoseg.cli.output import tell
from ontoseg.cli.reproduce import reproduce
from ontoseg.cli.rules import rules
from ontoseg.cli.segment import segment
from ontoseg.collector import collect_seldom
from ontoseg.errors import OntosegError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OntosegError as error:
            tell(f"Error: {error}")
            ctx.exit(1)
        except KeyboardInterrupt:
            tell("Stopped.")
            ctx.exit(130)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(f"Warning: {record.getMessage()}")


@click.group(
    cls=_Commands,
    commands=[segment, annotate, compare, rules, coverage, find, reproduce],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="ontoseg")
def main() -> None:
    """Cut specialist texts into topics with the help of your own domain ontology."""
    logging.getLogger("ontoseg").handlers = [_Warnings()]
    collect_seldom()
