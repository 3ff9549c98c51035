"""Word's automatic numbers. The file holds only their rules, yet people cite "§ 3.4.1"."""

import re
from collections import defaultdict
from string import ascii_lowercase
from typing import Any, NamedTuple

from ontoseg.documents.markers import roman

#: An lxml element.
Node = Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
#: The values of a switch that is on.
ON = ("", "1", "true", "on")
_MAX_NUMBER = 100_000


def setting(node: Node | None, *path: str) -> str | None:
    """The value of the element at `path`; "" if it is there with no value."""
    for name in path:
        node = None if node is None else next(node.iterchildren(W + name), None)
    return None if node is None else str(node.get(W + "val", ""))


class _Level(NamedTuple):
    first: int
    form: str
    #: Such as "%1.%2.", where "%1" is the count at the outermost level.
    template: str
    #: The paragraph style that stands for this level.
    style: str | None
    #: Whether the outer levels' counts are written in digits here, whatever their own form.
    legal: bool


class Numbering:
    def __init__(self, root: Node | None) -> None:
        self._levels: dict[str, dict[int, _Level]] = {}
        self._scheme: dict[str, str] = {}
        self._restarts: dict[str, dict[int, int]] = {}
        # Lists with one scheme count on from each other, unless they say to start again.
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)
        if root is None:
            return
        schemes = {one.get(W + "abstractNumId"): one for one in root.findall(W + "abstractNum")}
        by_style = {setting(one, "styleLink"): name for name, one in schemes.items()}
        for numbered in root.findall(W + "num"):
            name, scheme = numbered.get(W + "numId"), setting(numbered, "abstractNumId")
            if link := setting(schemes.get(scheme), "numStyleLink"):
                scheme = by_style.get(link)
            if scheme is None or scheme not in schemes:
                continue
            self._scheme[name] = scheme
            self._levels[name] = _levels(schemes[scheme]) | _levels(numbered)
            self._restarts[name] = {
                int(override.get(W + "ilvl", 0)): int(first)
                for override in numbered.findall(W + "lvlOverride")
                if (first := setting(override, "startOverride"))
            }

    def next_label(self, name: str | None, depth: str | None, style: str | None) -> str:
        """Count one more paragraph of the list `name`, and give what Word shows before it."""
        if name not in self._levels:
            return ""
        levels, counts = self._levels[name], self._counts[self._scheme[name]]
        of_style = (level for level, one in levels.items() if style and one.style == style)
        level = int(depth) if depth else next(of_style, 0)
        if level not in levels:
            return ""
        for outer in levels.keys() & range(level):
            counts.setdefault(outer, levels[outer].first)
        following = counts[level] + 1 if level in counts else levels[level].first
        counts[level] = self._restarts[name].pop(level, following)
        for inner in [inner for inner in counts if inner > level]:
            del counts[inner]
        if levels[level].form == "bullet":
            return "•"

        def written(field: re.Match[str]) -> str:
            shown = int(field[1]) - 1
            if shown not in counts or shown not in levels:
                return ""
            return _write(counts[shown], "decimal" if levels[level].legal else levels[shown].form)

        return re.sub(r"%(\d)", written, levels[level].template).strip()


def _levels(node: Node) -> dict[int, _Level]:
    return {
        int(level.get(W + "ilvl", 0)): _Level(
            int(setting(level, "start") or 0),
            setting(level, "numFmt") or "decimal",
            (setting(level, "lvlText") or "")[:100],
            setting(level, "pStyle"),
            setting(level, "isLgl") in ON,
        )
        for level in node.iter(W + "lvl")
    }


def _write(count: int, form: str) -> str:
    if form == "none":
        return ""
    if not form.endswith(("Roman", "Letter")) or not 0 < count < _MAX_NUMBER:
        return f"{count:02}" if form == "decimalZero" else str(count)
    rounds, letter = divmod(count - 1, 26)
    written = roman(count) if form.endswith("Roman") else ascii_lowercase[letter] * (rounds + 1)
    return written.upper() if form.startswith("upper") else written
