"""What `find` found."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ontoseg.exploration.excerpts import Excerpt
from ontoseg.exploration.finding import Hit
from ontoseg.reports.console import BLANK, Line, line, render
from ontoseg.reports.records import json_line
from ontoseg.reports.sheets import Cell
from ontoseg.reports.wording import citation, flowing, listed, one_line, section_path

COLUMNS = [
    *("source", "segment", "title", "section", "pages", "start", "end"),
    *("mentions", "concepts", "excerpt"),
]
_SHOWN_CONCEPTS = 6


def hits_text(hits: Sequence[Hit], width: int | None) -> str:
    return render((each for hit in hits for each in _lines(hit)), width)


def hits_jsonl(hits: Sequence[Hit]) -> str:
    return "".join(
        json_line(
            hit._asdict()
            | {"excerpt": hit.excerpt.quotation, "mentions": [m._asdict() for m in hit.mentions]}
        )
        for hit in hits
    )


def hit_rows(hits: Sequence[Hit]) -> Iterator[list[Cell]]:
    for hit in hits:
        yield [
            *(hit.source, hit.segment, hit.title, section_path(hit.section)),
            hit.pages[0] if len(hit.pages) == 1 else " | ".join(map(str, hit.pages)),
            *(hit.start, hit.end, len(hit.mentions), " | ".join(_concepts(hit))),
            hit.excerpt.quotation,
        ]


def quoted(excerpt: Excerpt, margin: str) -> Line:
    before, text, after = map(flowing, excerpt[1:])
    return Line([(before, "dim"), (text, "cyan"), (after, "dim")], margin)


def _lines(hit: Hit) -> list[Line]:
    place = ", ".join(filter(None, [one_line(hit.source), citation(hit.section, *hit.pages)]))
    return [
        line(place, "bold blue"),
        Line([(f"segment {hit.segment}: ", "dim"), (one_line(hit.title), "bold")], "  "),
        line(listed(_concepts(hit), _SHOWN_CONCEPTS), "", "  "),
        quoted(hit.excerpt, "  "),
        BLANK,
    ]


def _concepts(hit: Hit) -> list[str]:
    counts = Counter(mention.label for mention in hit.mentions).most_common()
    return [f"{one_line(label)} ×{times}" for label, times in counts]
