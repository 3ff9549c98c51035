"""Runs the manual's examples, page by page, among the files that they speak of."""

import gzip
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'(?ms)^```(\w*)(?: title="(.+?)")?\n(.*?)^```$')
#: An example that names one of these needs the module beside it.
NEEDS = {
    "--tagger spacy": "fr_core_news_md",
    "spacy:fr_core_news_lg": "fr_core_news_lg",
    "embeddings": "sentence_transformers",
    "langchain": "langchain_text_splitters",
    "llama_index": "llama_index",
}
#: A synopsis, or a command on data that the reader must fetch.
NOT_RUNNABLE = re.compile(r"\[|--data |reproduce clustseg")
HPO = "format-version: 1.2\n\n[Term]\nid: HP:0000118\nname: Phenotypic abnormality\n"


@pytest.fixture
def users_folder(tmp_path, monkeypatch, stand_in):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ONTOSEG_DATA", raising=False)
    shutil.copytree(ROOT / "corpora", "corpora")
    shutil.copy(ROOT / "tests" / "documents" / "rulebook.pdf", ".")
    shutil.copy(ROOT / "ontologies" / "railway.owl", "safety.owl")
    for name in "report.txt", "rules.txt":
        shutil.copy(stand_in, name)
    for folder in "articles", "corpus", "manuals":
        Path(folder).mkdir()
        shutil.copy(ROOT / "tests" / "documents" / "rulebook.docx", folder)
        shutil.copy("rulebook.pdf", folder)
    Path("notes.txt").write_text("There is no phenotypic abnormality.")
    Path("hp.obo.gz").write_bytes(gzip.compress(HPO.encode()))
    Path("fixes.txt").write_text("block: no abnormality\n")


def can_run(example):
    return all(find_spec(module) for sign, module in NEEDS.items() if sign in example)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.usefixtures("users_folder")
def test_the_examples_run(page, run):
    blocks, names = BLOCK.findall(page.read_text(encoding="utf-8")), {}
    if not blocks:
        pytest.skip("has no example")
    for language, title, body in blocks:
        if title:
            Path(title).write_text(body, encoding="utf-8")
        if language == "python" and title:
            subprocess.run([sys.executable, title], check=True)
        elif language == "python" and can_run(body):
            exec(compile(body, page.name, "exec"), names)
        for line in body.splitlines():
            if line.startswith("ontoseg ") and can_run(line) and not NOT_RUNNABLE.search(line):
                result = run(*shlex.split(line, comments=True)[1:])
                assert result.exit_code == 0, f"{line}\n{result.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}
