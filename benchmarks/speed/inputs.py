"""The texts and ontologies that speed is measured on."""

import gzip
import json
from itertools import cycle, islice
from pathlib import Path

from benchmarks.common import data_folder


def large_ontology(name: str) -> Path:
    return data_folder() / "ontologies" / "large" / f"{name}.obo.gz"


def go_as_rdf_xml(folder: Path) -> Path:
    from pyhornedowl import open_ontology_from_string

    obo = gzip.decompress(large_ontology("go").read_bytes()).decode()
    path = folder / "go.owl"
    path.write_text(open_ontology_from_string(obo, "obo").save_to_string("rdf"), encoding="utf-8")
    return path


def articles(name: str = "anatomy") -> list[str]:
    with (data_folder() / "annotation" / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


def units_by_file(folder: str) -> list[list[str]]:
    files = sorted((data_folder() / folder).glob("*.ref"))
    lines = (file.read_text(encoding="utf-8").splitlines() for file in files)
    return [[line for line in each if not line.startswith("=====")] for each in lines]


def sentences(count: int) -> list[str]:
    """English sentences, which start again from the first when the data runs out."""
    every = [line for lines in units_by_file("training/wikipedia-en") for line in lines]
    return list(islice(cycle(every), count))


def long_text(count: int) -> str:
    return "\n\n".join(sentences(count))


def short_documents(folder: Path, count: int) -> Path:
    """A folder of files, of ten sentences each."""
    (folder := folder / f"short-{count}").mkdir()
    lines = sentences(10 * count)
    for number in range(count):
        text = " ".join(lines[10 * number : 10 * number + 10])
        (folder / f"{number:06}.txt").write_text(text, encoding="utf-8")
    return folder


def count_words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)
