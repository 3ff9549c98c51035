"""How the reader wants a report to look."""

from typing import NamedTuple


class Style(NamedTuple):
    #: The terminal's width; None when the output is piped or saved, and so must be plain.
    width: int | None = None
    #: Whether to show each sentence's vector.
    vectors: bool = False
