"""Folders, encodings, the choice of reader, and refusals."""

import gzip
import random
import subprocess
import sys
from pathlib import Path

import pytest

from ontoseg.documents.files import MAX_FILE_BYTES, decode, list_files
from ontoseg.documents.reading import parse_bytes, read_document
from ontoseg.errors import OntosegError

SAMPLES = Path(__file__).parent / "documents"


def test_a_folder_as_people_have_them(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / ".git").mkdir()
    kept = ["a", "b.ref", "sub/c.docx"]
    for name in [*kept, "~$c.docx", ".~lock.c.docx#", "Thumbs.db", "a~", ".git/config"]:
        (tmp_path / name).touch()
    (tmp_path / "sub" / "up").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to(tmp_path / "self")
    assert list(list_files([tmp_path])) == [tmp_path / name for name in kept]
    assert list(list_files([tmp_path / "a~", "-"])) == [tmp_path / "a~", Path("-")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["", "é", "Où ?", "« Arrêt » – 5 €", "respo\xadnsa", "Généralités ......... 3\r\n" * 300],
    ids=lambda text: ascii(text[:9]),
)
def test_short_and_noisy_texts_decode(text, encoding):
    assert decode(text.encode(encoding), "a") == text


def test_one_accent_far_into_a_windows_file():
    text = "The train stops. " * 9000 + "Café."
    assert decode(text.encode("cp1252"), "a") == text


@pytest.mark.parametrize("name", ["-", "rules.txt", "rules.doc"])
@pytest.mark.parametrize("sample", ["rulebook.pdf", "rulebook.docx"])
def test_the_content_chooses_the_reader(sample, name):
    path = SAMPLES / sample
    assert parse_bytes(path.read_bytes(), name).text == read_document(path).text


def test_markup_is_known_without_a_name_and_not_seen_in_prose():
    assert parse_bytes(b"# The *end*\n\nText.", "-").headings[0].title == "The end"
    assert parse_bytes(b"<?xml version='1.0'?>\n<html><p>Text.", "a.doc").text == "Text."
    for text in ("Files start with %PDF-1.7 or so.", "<name> is a field."):
        assert parse_bytes(text.encode(), "a.txt").text == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (random.Random(0).randbytes(100_000), "not text"),
        (random.Random(1).randbytes(40) + b"\0\0", "not text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (bytes(1000), "not text"),
        ("Text.".encode("utf-32"), "not text"),
        ("Départ.\n".encode() + "Arrêt.".encode("cp1252"), "UTF-8 at line 1 but not throughout"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), r"old Office file \(.doc\)"),
        (rb"{\rtf1\ansi Text.}", "RTF"),
        (gzip.compress(b"Text."), "compressed"),
        (b"", "empty"),
        (b"<html>Not found", "text, not a .docx file"),
        (b"%PDF-1.4 and no more", "PDF is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content, cause):
    with pytest.raises(OntosegError, match=f"^a.docx: [^\n]*{cause}[^\n]*$"):
        parse_bytes(content, "a.docx")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(OntosegError, match="over the limit of 1024 MB"):
        read_document(tmp_path / "huge.txt")


def test_plain_text_imports_no_reader():
    script = (
        "import sys; from ontoseg.documents.reading import parse_bytes;"
        "parse_bytes(b'Text.', 'a.txt');"
        "print({'docx', 'lxml', 'markdown_it', 'pypdfium2', 'spacy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
