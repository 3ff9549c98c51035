"""Rows for a spreadsheet, in which text stays text."""

import csv
import io
import locale
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from ontoseg.reports.wording import one_line

Cell = str | int | float | None

# Excel holds 32,767 UTF-16 units in a cell, and reads the rest as new rows.
_LONGEST_CELL = 32_000
_SIGNS = "=+@＝＋－＠-"
# A formula, or what would be read as a number or a date: "007", "1-2", "3E5", "12:30".
_NOT_READ_AS_TEXT = re.compile(rf"\s*[{_SIGNS}]|[(.,]?\d[\d\s.,:/%eE+)-]*$")
# A spreadsheet that expects another separator would start a cell here.
_HIDDEN_FORMULA = re.compile(rf'(?<=[,;])(?="*[{_SIGNS}])')


class Sheet(NamedTuple):
    separator: str
    #: None writes fractions as whole percentages, which read the same everywhere.
    decimal_mark: str | None
    encoding: str = "utf-8"

    def head(self, columns: Sequence[str]) -> str:
        # Without a byte-order mark, Excel assumes the Windows code page.
        return "\ufeff" + self.rows([columns])

    def rows(self, rows: Iterable[Sequence[Cell]]) -> str:
        written = io.StringIO()
        writer = csv.writer(written, delimiter=self.separator)
        writer.writerows(map(self._cell, part) for row in rows for part in _continued(row))
        return written.getvalue()

    def table(self, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
        return self.head(columns) + self.rows(rows)

    def _cell(self, value: Cell) -> Cell:
        if isinstance(value, str):
            return f"'{value}" if _NOT_READ_AS_TEXT.match(value) else value
        if not isinstance(value, float):
            return value
        if self.decimal_mark is None:
            return f"{value:.0%}"
        return f"{value:.4f}".replace(".", self.decimal_mark)


#: Excel splits UTF-16 at tabs whatever its regional settings, and no other text file.
ANY_EXCEL = Sheet("\t", None, "utf-16-le")


@cache
def local_sheet() -> Sheet:
    """CSV as Excel expects it on this computer: with semicolons where decimals take a comma."""
    current = locale.setlocale(locale.LC_NUMERIC)
    with suppress(locale.Error):  # the environment names a locale that is not installed
        locale.setlocale(locale.LC_NUMERIC, "")
    mark = locale.localeconv()["decimal_point"]
    locale.setlocale(locale.LC_NUMERIC, current)
    return Sheet(";", ",") if mark == "," else Sheet(",", ".")


def _continued(row: Sequence[Cell]) -> Iterator[list[Cell]]:
    """The row, repeated for as long as one of its texts has more than a cell can hold."""
    cells = [_parts(cell) if isinstance(cell, str) else [cell] for cell in row]
    for number in range(max(map(len, cells))):
        yield [parts[min(number, len(parts) - 1)] for parts in cells]


def _parts(text: str) -> Sequence[Cell]:
    text = _HIDDEN_FORMULA.sub(" ", one_line(text))
    most = _LONGEST_CELL // (1 if len(text.encode("utf-16-le")) == 2 * len(text) else 2)
    return [text[start : start + most] for start in range(0, len(text) or 1, most)]
