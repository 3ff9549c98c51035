"""Files and strings to documents. Each format's library is imported only when it is needed."""

import re
from pathlib import Path

from ontoseg.documents.document import Document
from ontoseg.documents.files import check_size, decode, read_bytes, suffix_of
from ontoseg.documents.folders import ONTOLOGY_SUFFIXES
from ontoseg.documents.plain import parse_plain
from ontoseg.errors import OntosegError

BINARY_SUFFIXES = (".docx", ".pdf")
HTML_SUFFIXES = (".htm", ".html", ".xhtml")
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd")

_PDF = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*%PDF-|[\r\n]%PDF-\d\.\d[\r\n]+%")
_REFUSED = {
    b"\xd0\xcf\x11\xe0": (
        "this is an old Office file (.doc) or one locked by a password. "
        "Save it as .docx, with no password."
    ),
    b"{\\rtf": "RTF is not supported. Save it as .docx.",
    b"\x1f\x8b": "the file is compressed. Unpack it first.",
}
_HTML_PAGE = re.compile(r"(?is)\s*+(?:<[?!].*?>\s*+)*+<(?:html|head|body|meta|title)\b")
_HTML_DOCTYPE = re.compile(r"(?i)\s*+<!doctype html")
_HTML_FRAGMENT = re.compile(r"(?i)\s*+<(?:h[1-6]|p|div|article|section|main|table|[ou]l)[\s>]")
_MARKDOWN_HEADING = re.compile(r"(?:\A|\n\r?\n)#{1,6} \S")
_SAMPLE = 4096


def parse_text(text: str, source: str = "<text>") -> Document:
    """Plain text as a document. The text stays as it is, so offsets hold in the caller's string."""
    return parse_plain(text, source)


def parse_bytes(content: bytes, source: str) -> Document:
    """The content chooses the reader; the name only tells Markdown or HTML from plain text."""
    check_size(len(content), source)
    if suffix_of(Path(source)) in ONTOLOGY_SUFFIXES:
        raise OntosegError(f"{source}: this is an ontology, not a text. Put --ontology before it.")
    if _PDF.search(content, 0, 1024):
        from ontoseg.documents.pdf import parse_pdf

        return parse_pdf(content, source)
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from ontoseg.documents.word import parse_word

        return parse_word(content, source)
    for signature, reason in _REFUSED.items():
        if content.startswith(signature):
            raise OntosegError(f"{source}: {reason}")
    return _parse_decoded(decode(content, source), source)


def _parse_decoded(text: str, source: str) -> Document:
    suffix, start = Path(source).suffix.lower(), text[:_SAMPLE]
    # Most often a failed download, whose error page must not pass for the document.
    if suffix in BINARY_SUFFIXES:
        raise OntosegError(
            f"{source}: this is {'text' if text.strip() else 'empty'}, not a {suffix} file. "
            "Export or download it again, or give it the right extension."
        )
    if (
        _HTML_DOCTYPE.match(start)
        or _HTML_PAGE.match(start)
        or (suffix in HTML_SUFFIXES and "<" in text)
        or (suffix not in MARKDOWN_SUFFIXES and _HTML_FRAGMENT.match(start))
    ):
        from ontoseg.documents.html import parse_html

        return parse_html(text, source)
    if suffix in MARKDOWN_SUFFIXES or (not suffix and _MARKDOWN_HEADING.search(start)):
        from ontoseg.documents.markdown import parse_markdown

        return parse_markdown(text, source)
    return parse_plain(text, source)


def read_document(path: str | Path) -> Document:
    return parse_bytes(read_bytes(Path(path)), str(path))
