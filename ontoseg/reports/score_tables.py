"""Tables of figures, as aligned text and as Markdown."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ontoseg.reports.markdown import escape
from ontoseg.reports.wording import one_line

_PROSE_WIDTH = 80
# Such as 0.125, -0.01 to +0.02, or 0.365 (12).
_FIGURE = re.compile(r"(?:[-+\d.,() ]|to )*")


class ScoreTable(NamedTuple):
    title: str
    #: Empty for a title with notes alone.
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    #: A heading above each column, if any. Neighbours with the same one share it.
    groups: Sequence[str] = ()


def as_text(tables: Iterable[ScoreTable]) -> str:
    blocks = []
    for table in tables:
        blocks.append(_wrapped(table.title))
        if table.columns:
            blocks.append("\n".join(f"  {line}".rstrip() for line in _aligned(table)))
        if table.notes:
            blocks.append("\n".join(_wrapped(note, "  - ") for note in table.notes))
    return "\n\n".join(blocks) + "\n"


def as_markdown(tables: Iterable[ScoreTable]) -> str:
    blocks = []
    for table in tables:
        blocks.append(f"**{escape(table.title)}**")
        if table.columns:
            blocks.append(markdown_grid(table))
        if table.notes:
            blocks.append("\n".join(f"- {escape(note)}" for note in table.notes))
    return "\n\n".join(blocks) + "\n"


def markdown_grid(table: ScoreTable) -> str:
    groups = table.groups or [""] * len(table.columns)
    head = [", ".join(filter(None, names)) for names in zip(groups, table.columns, strict=True)]
    rule = ["--:" if is_figure else "---" for is_figure in _figure_columns(table)]
    first, *rest = (
        [cell if _FIGURE.fullmatch(cell) else escape(cell) for cell in row]
        for row in (head, *table.rows)
    )
    return "\n".join(f"| {' | '.join(row)} |" for row in (first, rule, *rest))


def _figure_columns(table: ScoreTable) -> list[bool]:
    return [all(map(_FIGURE.fullmatch, cells)) for cells in zip(*table.rows, strict=True)]


def _aligned(table: ScoreTable) -> list[str]:
    cells = [[one_line(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    pads = [str.rjust if is_figure else str.ljust for is_figure in _figure_columns(table)]
    groups = table.groups or [""] * len(widths)
    panels = []
    for name, members in groupby(range(len(widths)), groups.__getitem__):
        columns = list(members)
        head, *body = (
            "  ".join(pads[column](row[column], widths[column]) for column in columns)
            for row in cells
        )
        width = max(len(head), len(name))
        above = [name.center(width)] if table.groups else []
        panels.append([line.rjust(width) for line in (*above, head, "─" * width, *body)])
    return ["   ".join(parts) for parts in zip(*panels, strict=True)]


def _wrapped(text: str, margin: str = "") -> str:
    # No-break spaces keep "k = 2" on one line.
    return textwrap.fill(
        one_line(text).replace(" = ", "\xa0=\xa0"),
        _PROSE_WIDTH,
        initial_indent=margin,
        subsequent_indent=" " * len(margin),
        break_on_hyphens=False,
        break_long_words=False,
    ).replace("\xa0=\xa0", " = ")
