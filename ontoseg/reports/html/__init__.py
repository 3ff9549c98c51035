"""Self-contained pages: they fetch nothing, and work from a file."""

from html import escape

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.reports.html.reader import segments_article, sentences_article
from ontoseg.reports.html.templates import TAIL, page_head
from ontoseg.reports.style import Style
from ontoseg.segments.segmented import SegmentedText


def head(command: str) -> str:
    title = "Segments" if command == "segment" else "Mentions"
    scripts = "concepts.js", "inspector.js", "reader.js", "controls.js"
    return page_head(title, styles=("reader.css", "panels.css"), scripts=scripts)


def page(result: SegmentedText | AnnotatedText, unit: str = "sentence") -> str:
    if isinstance(result, SegmentedText):
        return head("segment") + segments_article(result, Style(unit=unit)) + TAIL
    return head("annotate") + sentences_article(result, Style(unit=unit)) + TAIL


def framed(whole_page: str) -> str:
    """For a notebook: in a sandbox, so that neither side's styles or scripts reach the other."""
    return (
        f'<iframe title="ontoseg report" sandbox="allow-scripts" srcdoc="{escape(whole_page)}" '
        'style="width:100%;height:40rem;border:1px solid #8884;border-radius:6px"></iframe>'
    )
