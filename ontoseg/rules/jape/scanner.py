"""JAPE's words: names, values and signs, with the place of each for messages."""

import re
from bisect import bisect_right
from typing import NoReturn

from ontoseg.errors import OntosegError
from ontoseg.rules.jape.syntax import Value

_BLANK = re.compile(r"(?:[\s\ufeff]++|(?://|;)[^\r\n]*+|/\*.*?\*/|\#\|.*?\|\#)*+", re.DOTALL)
_LINE_END = re.compile(r"\r\n?|\n")
# A hyphen may stand inside a name, but "label-->" is a name and an arrow.
NAME = re.compile(r"[^\W\d](?:[\w\u0300-\u036f$]|-(?!->))*+")
STRING = re.compile(r'"(?:[^"\\\r\n]++|\\.)*+"')
_NUMBER = re.compile(r"[-+]?(?:\d{1,18}(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?(?!\w)")
_ESCAPE = re.compile(r"""\\(u[0-9a-fA-F]{4}|[nrt"'\\])""")
_CONTROL_CHARACTERS = {"n": "\n", "r": "\r", "t": "\t"}
_JAVA = re.compile(rf"""[{{}}]|{STRING.pattern}|'(?:[^'\\]|\\.+?)'|//[^\r\n]*|(?s:/\*.*?\*/)""")
_NEXT = re.compile(r"\w{1,30}|.")
_HINTS = {
    '"': "Close the string on the same line.",
    "/": "Close the comment with */.",
    **dict.fromkeys("'`‘’“”«»", 'Put strings in straight double quotes: "…".'),
    **dict.fromkeys("–—→", "Write the arrow with two plain hyphens: -->."),
}


class Scanner:
    """It always stands on something to read, never on a blank or a comment."""

    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = text, source
        self._lines = [0, *(end.end() for end in _LINE_END.finditer(text))]
        self.move_to(0)

    def move_to(self, offset: int) -> None:
        blank = _BLANK.match(self.text, offset)
        self.at: int = blank.end() if blank else offset

    @property
    def at_end(self) -> bool:
        return self.at == len(self.text)

    def sees(self, signs: str | tuple[str, ...]) -> bool:
        return self.text.startswith(signs, self.at)

    def peek(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.at)
        return found[0] if found else ""

    def take(self, sign: str) -> bool:
        if found := self.text.startswith(sign, self.at):
            self.move_to(self.at + len(sign))
        return found

    def read(self, pattern: re.Pattern[str]) -> str:
        if found := self.peek(pattern):
            self.move_to(self.at + len(found))
        return found

    def expect(self, sign: str, wanted: str = "") -> None:
        if not self.take(sign):
            self.unexpected(wanted or f"'{sign}'")

    def name(self, wanted: str) -> str:
        """A bare name, or any name in quotes."""
        return self.read(NAME) or _unquote(self.read(STRING)) or self.unexpected(wanted)

    def integer(self, wanted: str) -> int:
        if not self.peek(_NUMBER).lstrip("+-").isdigit():
            self.unexpected(wanted)
        return int(self.read(_NUMBER))

    def literal(self) -> Value:
        if string := self.read(STRING):
            return _unquote(string)
        if number := self.read(_NUMBER):
            return int(number) if number.lstrip("+-").isdigit() else float(number)
        name = self.read(NAME) or self.unexpected("a value")
        return name == "true" if name in ("true", "false") else name

    def skip_java(self) -> None:
        """Pass over a block, unread but for its braces."""
        depth = 0
        for piece in _JAVA.finditer(self.text, self.at):
            depth += (piece[0] == "{") - (piece[0] == "}")
            if depth == 0:
                self.move_to(piece.end())
                return
        self.fail("this '{' is never closed. Add the missing '}'.")

    def place(self, offset: int | None = None) -> str:
        offset = self.at if offset is None else offset
        line = bisect_right(self._lines, offset)
        return f"{self.source}:{line}:{offset - self._lines[line - 1] + 1}"

    def fail(self, message: str, offset: int | None = None) -> NoReturn:
        raise OntosegError(f"{self.place(offset)}: {message}")

    def unexpected(self, wanted: str) -> NoReturn:
        found = self.peek(STRING) or self.peek(_NEXT)
        shown = repr(found) if found else "the end of the file"
        self.fail(f"expected {wanted}, but found {shown}. {_HINTS.get(found, '')}".rstrip())


def _unquote(string: str) -> str:
    """An unknown escape stays, so that a regular expression may have `\\d` as well as `\\\\d`."""
    if "\\" not in string:
        return string[1:-1]
    text = _ESCAPE.sub(_unescape, string[1:-1])
    # Java writes a character beyond U+FFFF as two escapes.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else _CONTROL_CHARACTERS.get(code, code)
