"""How the reader wants a report to look."""

from typing import NamedTuple

from ontoseg.reports.sheets import Sheet, local_sheet


class Style(NamedTuple):
    #: The terminal's width; None when the output is piped or saved, and so must be plain.
    width: int | None = None
    #: Whether to show each sentence's vector.
    vectors: bool = False
    #: What to call a unit.
    unit: str = "sentence"
    #: The reader's kind of CSV, which a worker on another computer could not know.
    csv: Sheet = local_sheet()
