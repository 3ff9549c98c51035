"""Markdown. The text stays as written; the parser only says what each line is."""

import re
from collections.abc import Iterator

import numpy as np
from markdown_it import MarkdownIt
from markdown_it.token import Token

from ontoseg.documents.document import Document, Heading
from ontoseg.documents.lines import merge_spans, split_lines
from ontoseg.documents.structure import build_document, tidy

_FRONT_MATTER = re.compile(r"---[ \t]*\n[\w-]+:.*\n(?:.*\n){0,200}?(?:---|\.\.\.)[ \t]*(?=\n|\Z)")
_IMAGE = re.compile(r"!\[[^\]]*+\]\([^)]*+\)")
_ANCHOR = re.compile(r"\{#[\w-]++\}\Z")
_VERBATIM = {"fence", "table_open"}
# Inline markup matters in headings only, and parsing it is most of the cost.
_BLOCKS = MarkdownIt().enable("table").disable("inline")
_INLINE = MarkdownIt()


def parse_markdown(text: str, source: str) -> Document:
    lines = split_lines(text)
    # A no-break space after "#" is a slip of the keyboard, which the parser would not forgive.
    body = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    front = _FRONT_MATTER.match(body)
    skipped = front[0].count("\n") + 1 if front else 0
    tokens = _BLOCKS.parse("\n" * (skipped - 1) + body[front.end() :] if front else body)
    # For each line of the file, how many lines that are not blank come before it.
    rank = lines.numbers.searchsorted(np.arange(body.count("\n") + 2)).tolist()

    opens, silent, listed = np.zeros((3, len(lines.texts) + 1), np.bool_)
    opens[: rank[skipped] + 1] = silent[: rank[skipped]] = True
    headings = []
    for token, content, first, stop in _placed(tokens, rank):
        opens[[first, stop]] = True
        if token.type == "heading_open" and token.level == 0 and (title := _title(content)):
            start, end = int(lines.spans[first, 0]), int(lines.spans[stop - 1, 1])
            headings.append(Heading(start, end, int(token.tag[1]), title))
        elif token.type in _VERBATIM or _IMAGE.fullmatch(content) or token.content[:4] == "<!--":
            opens[first:stop] = silent[first:stop] = True
        elif token.type == "list_item_open":
            listed[first:stop] = True
    opens[0] = True
    firsts = opens[:-1].nonzero()[0]
    blocks = merge_spans(lines.spans, opens[1:-1])
    asides, items = (flags[firsts].nonzero()[0].tolist() for flags in (silent, listed))
    return build_document(text, source, blocks, headings, asides, items)


def _placed(tokens: list[Token], rank: list[int]) -> Iterator[tuple[Token, str, int, int]]:
    """Each block token, with its inline text and the range of its lines that are not blank."""
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.map and token.type != "inline" and rank[token.map[0]] < rank[token.map[1]]:
            content = following.content if following and following.type == "inline" else ""
            yield token, content, rank[token.map[0]], rank[token.map[1]]


def _title(markup: str) -> str:
    parts = _INLINE.parseInline(_ANCHOR.sub("", markup))[0].children or []
    return tidy(
        "".join(
            " " if part.type.endswith("break") else part.content
            for part in parts
            if part.type != "html_inline"
        )
    )
