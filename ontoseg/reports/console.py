"""Lines of styled text: wrapped and coloured in a terminal, and plain anywhere else."""

import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple

#: A text that is safe to show, and its style in Rich's words.
Run = tuple[str, str]

_WIDEST = 100
_NARROWEST = 20


class Line(NamedTuple):
    runs: Sequence[Run] = ()
    #: Stands before the first row. Further rows are indented by as much.
    margin: str = ""
    margin_style: str = "dim"


BLANK = Line()


def line(text: str, style: str = "", margin: str = "") -> Line:
    return Line([(text, style)], margin)


def render(lines: Iterable[Line], width: int | None) -> str:
    if width is not None:
        return _for_terminal(lines, min(width, _WIDEST))
    return "".join(f"{each.margin}{''.join(run[0] for run in each.runs)}\n" for each in lines)


def _for_terminal(lines: Iterable[Line], width: int) -> str:
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.text import Text

    written = io.StringIO()
    console = Console(file=written, force_terminal=True, width=width)
    for runs, margin, margin_style in lines:
        segments = []
        for row in Text.assemble(*runs).wrap(console, max(width - len(margin), _NARROWEST)):
            row.rstrip()
            segments.append(Segment(margin, console.get_style(margin_style)))
            segments += [*row.render(console), Segment.line()]
            margin, margin_style = " " * len(margin), "none"
        console.print(Segments(segments), crop=False)
    return written.getvalue()
