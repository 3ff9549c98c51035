import pytest

from ontoseg import OntosegError
from ontoseg.documents.document import Document, Heading
from ontoseg.evaluation.corpus import read_corpus
from ontoseg.evaluation.references import from_headings
from ontoseg.language import get_language

UNITS = ("Le feu est rouge.", "Le train s’arrête.", "Le frein est serré.", "La roue est calée.")
CHOI = "==========\n{}\n{}\n==========\n{}\n{}\n==========\n".format(*UNITS)
WIKI = (
    "========,1,preface.\n{}\n========,3,Arrêt.\n{}\n***LIST***.\n========,2,Freins.\n{}\n{}\n"
).format(*UNITS)
MARKDOWN = "# Règles\n\n## Feux\n\n{}\n\n### Arrêt\n\n{}\n\n## Freins\n\n{} {}\n".format(*UNITS)
HTML = "<h1>Feux</h1><p>{}</p><h3>Arrêt</h3><p>{}</p><h2>Freins</h2><p>{} {}</p>".format(*UNITS)


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, text, encoding="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        (reference,) = read_corpus(tmp_path / name, **options)
        return reference.units, reference.boundaries

    return write_and_read


@pytest.mark.parametrize("name", ["a.ref", "a.txt", "a"])
@pytest.mark.parametrize(
    "text",
    [
        CHOI,
        CHOI.replace("\n", "\r\n"),
        CHOI.replace("\n", "\r"),
        CHOI.replace("\n", " \n\n"),
        CHOI.strip("=\n"),
        CHOI.replace("==========\n", "==========\n" * 2),
    ],
)
def test_chois_format_as_people_save_it(read, name, text):
    assert read(name, text) == (UNITS, (2,))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    assert read("a.ref", CHOI, encoding) == (UNITS, (2,))


@pytest.mark.parametrize(("name", "text"), [("12", WIKI), ("a.md", MARKDOWN), ("a.html", HTML)])
def test_headings_down_to_a_level_are_the_boundaries_and_all_are_removed(read, name, text):
    assert read(name, text) == (UNITS, (1, 2))
    assert read(name, text, level=2) == (UNITS, (2,))


def test_a_word_file(tmp_path):
    docx = pytest.importorskip("docx")
    document = docx.Document()
    for title, units in (("Feux", UNITS[:2]), ("Freins", UNITS[2:])):
        document.add_heading(title)
        document.add_paragraph(" ".join(units))
    document.save(tmp_path / "a.docx")
    assert read_corpus(tmp_path)[0][1:] == (UNITS, (2,))


def test_the_unit_can_be_the_paragraph(read):
    assert read("a.md", MARKDOWN, unit="paragraph")[0] == (*UNITS[:2], " ".join(UNITS[2:]))


def test_an_underlined_title_is_not_a_separator(read):
    text = "Les feux\n==========\n\n{} {}\n\nLes freins\n==========\n\n{} {}\n".format(*UNITS)
    assert read("a.txt", text) == (UNITS, (2,))


def test_nothing_is_left_of_headings_or_contents():
    text = "Brakes 2\nIt is red\nBrakes\nIt holds"
    document = Document(text, headings=(Heading(19, 25, 1, "Brakes"),), asides=((0, 8),))
    reference = from_headings(document, "sentence", get_language("en"))
    assert (reference.document.text, reference.boundaries) == ("It is red\nIt holds", (1,))


@pytest.mark.parametrize("borders", ["1, 3", "1\r\n3\r\n", "[1,3]", "0; 1; 3; 4", "1, 3. # mine"])
def test_borders_beside_a_text(read, tmp_path, borders):
    (tmp_path / "a.borders").write_text(borders)
    assert read("a.txt", "\n".join(UNITS)) == (UNITS, (1, 3))


def test_borders_given_as_a_list_can_count_sentences(read):
    assert read("a.txt", " ".join(UNITS), borders="1,3", unit="sentence") == (UNITS, (1, 3))


def test_a_slip_in_a_list_of_borders_is_not_taken_for_a_file(read):
    with pytest.raises(OntosegError, match="'x' is not a border"):
        read("a.txt", "\n".join(UNITS), borders="1,x")


@pytest.mark.parametrize(
    ("borders", "complaint"),
    [
        ("1,\ntwo", "line 2: 'two' is not a border"),
        ("1.5", "line 1: '1.5' is not a border"),
        ("-1", "line 1: '-1' is not a border"),
        ("3\n\n2", "line 3: '2' follows 3"),
        ("2, 2", "line 1: '2' follows 2"),
        ("1\n9", "line 2: '9' is past the 4 units"),
        ("", "line 1: there is no border"),
    ],
)
def test_malformed_borders_are_refused_with_file_and_line(read, tmp_path, borders, complaint):
    (tmp_path / "a.borders").write_text(borders)
    with pytest.raises(OntosegError, match=f"a.borders, {complaint}"):
        read("a.txt", "\n".join(UNITS))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (CHOI.replace(".\n==========\nLe", ".\n=====\nLe"), 4),
        (CHOI.replace(".\n==========\nLe", ". ==========\nLe"), 3),
        (WIKI.replace(",2,", ",two,"), 6),
        (WIKI + "==========\n", 9),
        ("\n".join(UNITS), 1),
        ("==========\n", 1),
        ("", 1),
    ],
)
def test_a_malformed_reference_is_refused_with_file_and_line(read, text, line):
    with pytest.raises(OntosegError, match=f"a.ref, line {line}:"):
        read("a.ref", text)


def test_a_folder_as_users_have_it(tmp_path, caplog):
    files = {"a.ref": CHOI, "README.fr.md": MARKDOWN, ".DS_Store": "\0\1", "notes.txt": UNITS[0]}
    files |= {"b.txt": "\n".join(UNITS), "b.borders": "3"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert [reference.boundaries for reference in read_corpus(tmp_path)] == [(2,), (3,)]
    assert [message.partition(" is left out")[0] for message in caplog.messages] == [
        str(tmp_path / "notes.txt")
    ]


def test_a_text_or_folder_without_boundaries_is_refused(read, tmp_path):
    with pytest.raises(OntosegError, match="nothing marks the true boundaries"):
        read_corpus(tmp_path)
    with pytest.raises(OntosegError, match=r"a\.md: nothing marks .* down to level 1"):
        read("a.md", MARKDOWN, level=1)


def test_borders_without_their_text_are_refused(tmp_path):
    (tmp_path / "a.ref").write_text(CHOI, "utf-8")
    (tmp_path / "b.borders").write_text("3")
    with pytest.raises(OntosegError, match=r"b\.borders: these borders have no text"):
        read_corpus(tmp_path)
