"""Lines of styled text: wrapped and coloured in a terminal, and plain anywhere else."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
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
        return "".join(_for_terminal(lines, min(width, _WIDEST)))
    return "".join(f"{each.margin}{''.join(run[0] for run in each.runs)}\n" for each in lines)


def _for_terminal(lines: Iterable[Line], width: int) -> Iterator[str]:
    """Rich knows the terminal's colours, but its own wrapping takes seconds on a long text."""
    from rich.console import Console
    from rich.text import Text

    console = Console(force_terminal=True)

    @cache
    def codes(style: str) -> list[str]:
        with console.capture() as captured:
            console.print(Text("|", style), end="")
        return captured.get().split("|")

    for runs, margin, margin_style in lines:
        lead = margin.join(codes(margin_style)) if margin.strip() else margin
        for row in _wrapped(runs, max(width - len(margin), _NARROWEST)):
            yield lead + "".join(text.join(codes(style)) for text, style in row if text) + "\n"
            lead = " " * len(margin)


def _wrapped(runs: Sequence[Run], width: int) -> Iterator[list[Run]]:
    text = "".join(run[0] for run in runs)
    ends = list(accumulate(len(run[0]) for run in runs))
    if len(text) <= width:
        yield list(runs)
        return
    for row in re.finditer(rf"[^ ].{{0,{width - 1}}}(?= |$)|[^ ]{{{width}}}", text):
        start, end = row.span()
        yield [
            (text[max(start, ends[n] - len(runs[n][0])) : min(end, ends[n])], runs[n][1])
            for n in range(bisect_right(ends, start), bisect_left(ends, end) + 1)
        ]
