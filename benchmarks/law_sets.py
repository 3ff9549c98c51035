"""Rebuilds the sets of Canadian law from a clone of justicecanada/laws-lois-xml at d6853c4.

    python -m benchmarks.law_sets CLONE OUTPUT

The texts are under the Open Government Licence - Canada. `law_sets.json` says which laws each set
holds and, for a joined document, which sections were drawn for it, by their place among the
railway sections of two units or more.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ontoseg.evaluation.references import CHOI_SEPARATOR

LEFT_OUT = {
    "Label",
    "MarginalNote",
    "HistoricalNote",
    "Footnote",
    "FootnoteRef",
    "TableGroup",
    "Repealed",
}
TRANSLATION = {"en": "DefinedTermFr", "fr": "DefinedTermEn"}
FOLDERS = {"en": ("eng/acts", "eng/regulations"), "fr": ("fra/lois", "fra/reglements")}
FEWEST_WORDS = 5
#: A section in a joined document is cut to this many units.
MOST_UNITS = 10

Segment = list[str]


def text_of(element: Element, language: str) -> str:
    # A defined term is followed by its translation, in brackets.
    if element.tag in LEFT_OUT or element.tag == TRANSLATION[language]:
        return ""
    inner = "".join(text_of(child, language) + (child.tail or "") for child in element)
    return (element.text or "") + inner + (" " if element.tag == "Text" else "")


def units_of(section: Element, language: str) -> Iterator[str]:
    if section.find(".//Definition") is not None:
        return
    for unit in section.findall("Subsection") or [section]:
        words = text_of(unit, language).replace("()", "").split()
        if len(words) >= FEWEST_WORDS and not words[0].startswith(("[Repealed", "[Abrog")):
            yield " ".join(words)


def segments_of(clone: Path, language: str, law: str) -> list[Segment]:
    """Each heading of the law's body starts a segment."""
    paths = [clone / folder / f"{law}.xml" for folder in FOLDERS[language]]
    path = next(filter(Path.exists, paths), None)
    if path is None:
        raise SystemExit(f"{clone} has no {law}.xml. Give a clone of laws-lois-xml at d6853c4.")
    segments: list[Segment] = [[]]
    for element in ElementTree.parse(path).iterfind("Body/*"):
        if element.tag == "Heading":
            segments.append([])
        elif element.tag == "Section":
            segments[-1] += units_of(element, language)
    return [segment for segment in segments if segment]


def documents(clone: Path, language: str) -> Iterator[tuple[str, Sequence[Segment]]]:
    """Each document's path below the data folder, and its segments."""
    recipe = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))
    prefix = {"en": "SOR", "fr": "DORS"}[language]
    railway = {law: segments_of(clone, language, f"{prefix}-{law}") for law in recipe["railway"]}
    for law in recipe["natural"]:
        yield f"segmentation/railway-{language}-natural/{law}.ref", railway[law]
    pool = [each[:MOST_UNITS] for law in railway.values() for each in law if len(each) > 1]
    for number, drawn in enumerate(recipe["joined"][language]):
        sections = [pool[int(index)] for index in drawn.split()]
        yield f"segmentation/railway-{language}-joined/{number:02}.ref", sections
    for law in " ".join(recipe["training"][language]).split():
        yield f"training/laws-{language}/{law}.ref", segments_of(clone, language, law)


def rebuild(clone: Path, output: Path) -> int:
    written = 0
    for language in FOLDERS:
        for name, segments in documents(clone, language):
            lines = [line for segment in segments for line in (*segment, CHOI_SEPARATOR)]
            (output / name).parent.mkdir(parents=True, exist_ok=True)
            (output / name).write_bytes("\n".join([CHOI_SEPARATOR, *lines, ""]).encode())
            written += 1
    return written


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("clone", type=Path)
    parser.add_argument("output", type=Path, help="the folder to use as ONTOSEG_DATA")
    arguments = parser.parse_args()
    print(f"Wrote {rebuild(arguments.clone, arguments.output)} documents in {arguments.output}.")
