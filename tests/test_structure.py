"""Headings, lists and asides in plain text, Markdown and HTML."""

import textwrap
import unicodedata

import numpy as np
import pytest

from ontoseg.documents.files import list_files
from ontoseg.documents.reading import parse_bytes, parse_text
from ontoseg.documents.units import gap_prior, split_units
from ontoseg.language import get_language

PROSE = "The driver stops the train at once. The signaller is then told where it stands."
RULES = """\
Chapitre 1 – Circulation

1.1 Signaux d'arrêt
Le carré fermé commande l'arrêt avant le signal, selon l'art. R. 2221-3 cité p. 12. M. Durand \
contrôle le passage à niveau. Le conducteur annonce : « Train arrêté. Voie libre. » Il attend.

Avant le départ, le conducteur vérifie :
a) le frein de chaque wagon, et la continuité de la conduite générale sur toute la rame ;
b) la signalisation d'arrière.

1.2 Protection des chantiers établis en pleine voie ou dans les gares

L'agent-circulation ferme la voie (voir la réf. 4). Les aiguilles sont immobilisées pendant \
toute la durée des travaux. La caténaire est mise hors tension.

Glossaire

Canton : portion de voie.

Dérive : mouvement incontrôlé.
"""


def outline(document):
    return [(heading.level, heading.title) for heading in document.headings]


def texts(document, spans):
    return [document.text[start:end] for start, end in spans]


def cuts(document, **options):
    """The units, with "|" where a cut is forced, "+" where it is forbidden and "/" elsewhere."""
    units = split_units(document, "sentence", get_language("en"))
    signs = [{np.inf: "|", -np.inf: "+", 0: "/"}[p] for p in gap_prior(document, units, **options)]
    return "".join(map("".join, zip(texts(document, units), [*signs, ""], strict=True)))


def wrapped(width):
    def wrap(text):
        lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
        return "\n".join(lines).encode()

    return wrap


FORMS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.replace("'", "’").encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "curly": lambda text: text.replace("'", "’").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "narrow spaces": lambda text: text.replace(" :", "\u202f:").replace(" »", "\u202f»").encode(),
    "soft hyphens": lambda text: text.replace("ai", "a\xadi").replace("ap", "a\xadp").encode(),
    **{f"wrapped at {width}": wrapped(width) for width in range(36, 100, 3)},
}


def reading(pipeline, content):
    def plain(text):
        text = unicodedata.normalize("NFC", text).replace("’", "'").replace("\xad", "")
        return " ".join(text.split())

    document = parse_bytes(content, "rules.txt")
    segmented = pipeline.segment(document)
    paragraphs = split_units(document, "paragraph", get_language("fr"))
    return {
        "outline": [(level, plain(title)) for level, title in outline(document)],
        "sentences": [plain(text) for text in texts(document, segmented.annotated.units)],
        "paragraphs": [plain(text) for text in texts(document, paragraphs)],
        "prior": gap_prior(document, segmented.annotated.units).tolist(),
        "boundaries": segmented.boundaries,
        "concepts": [mention.iri for mention in segmented.annotated.mentions],
    }


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_text_reads_like_the_clean_one(railway, form):
    clean = reading(railway, RULES.encode())
    assert len(clean["outline"]) == 4 and len(clean["sentences"]) == 16 and clean["concepts"]
    assert reading(railway, FORMS[form](RULES)) == clean


def test_numbered_headings_give_the_section_path():
    document = parse_text("\ufeff" + RULES)
    assert document.text == "\ufeff" + RULES
    assert [level for level, _ in outline(document)] == [1, 2, 2, 1]
    path = document.section_at(RULES.index("Durand"))
    assert path == ("Chapitre 1 – Circulation", "1.1 Signaux d'arrêt")


@pytest.mark.parametrize(
    ("titles", "levels"),
    [
        (["1. Scope", "1.1. Staff", "1.1.1 Drivers", "2. Brakes"], [1, 2, 3, 1]),
        (["PART I", "Article 1", "Article 2 - Staff", "Annex A: Forms"], [1, 2, 2, 1]),
        (["I. Scope", "A. Staff", "B. Trains", "II. Brakes"], [1, 2, 2, 1]),
        (["SIGNALS", "Stop signals", "BRAKES"], [1, 2, 1]),
        (["Signals\n=======", "Stop\n----", "Brakes\n======"], [1, 2, 1]),
        (["Signals\n=======", "1. Stop\n-------", "Brakes\n======"], [1, 2, 1]),
        (["# Signals", "### Stop ###"], [1, 3]),
    ],
)
def test_styles_of_heading(titles, levels):
    document = parse_text("".join(f"{title}\n\n{PROSE}\n\n" for title in titles))
    assert texts(document, (heading[:2] for heading in document.headings)) == titles
    assert [level for level, _ in outline(document)] == levels


@pytest.mark.parametrize(
    "middle",
    [
        "1. Stop the train\n2. Call the signaller\n3. Wait",
        "Proceed as follows:\n\n1. Stop the train\n\n2. Call the signaller",
        "3.1 The driver stops.\n3.2 The driver calls the signaller\n3.3 The driver waits.",
        "Section 3 applies to freight trains",
        "A sentence that lacks its stop\nAnother one follows.",
        "\nWARNING\n",
        "M. Durand",
        "Table\n==========",
        "12 Angry Men",
        "# of trains is small",
    ],
)
def test_what_is_not_a_heading(middle):
    assert outline(parse_text(f"{PROSE}\n{middle}\n{PROSE}")) == []


def test_no_headings_in_public_texts_with_a_sentence_a_line(data):
    for path in list_files([data / "segmentation", data / "training"]):
        assert outline(parse_text(path.read_text("utf-8"))) == [], path


@pytest.mark.parametrize("page", ["", " ........ 3", "\t3"])
def test_a_contents_page_is_an_aside(page):
    titles = ["1 Scope", "1.1 Staff", "2 Brakes"]
    contents = "\n".join(title + page for title in titles)
    body = "".join(f"{title}\n{PROSE}\n" for title in titles)
    document = parse_text(f"Contents\n{contents}\n\n{body}")
    assert [title for _, title in outline(document)] == ["Contents", *titles]
    assert texts(document, document.asides) == [contents]


@pytest.mark.parametrize(
    "aside",
    [
        "Train\tSpeed\nFreight\t80",
        "| Train | Speed |\n|---|---|\n| Freight | 80 |",
        "Train      Speed limit\nFreight    low",
        "Figure 2 – A stop signal",
        "```\n# not a heading\n```",
    ],
)
def test_tables_captions_and_code_are_asides(aside):
    document = parse_text(f"{PROSE}\n\n{aside}\n\n{PROSE}")
    assert texts(document, document.asides) == [aside] and not document.headings


def test_a_text_that_is_mostly_a_table_or_a_list_can_be_cut():
    assert "+" not in cuts(parse_text("Train\tSpeed\n" * 20))
    assert "+" not in cuts(parse_text("Glossary\n\n" + "Block: a length of track.\n" * 9))[9:]
    assert cuts(parse_text("Check:\n" + "- this\n" * 40)).startswith("Check:+- this/- this/")


def test_what_the_layout_forces_and_forbids():
    document = parse_bytes(b"A.\n# B\n## C\nDo. E:\n- f\n- g\n\nH.\n# I", "a.md")
    assert cuts(document) == "A.|# B+## C+Do./E:+- f+- g/H.+# I"
    assert cuts(document, headings=False) == "A./# B/## C/Do./E:+- f+- g/H./# I"


def test_a_list_ends_at_the_next_clause():
    document = parse_text("3.1 Check:\na) this;\nb) that.\n3.2 Leave.\n3.3 Report.")
    assert cuts(document) == "3.1 Check:+a) this;+b) that./3.2 Leave./3.3 Report."


def test_form_feeds_turn_pages():
    document = parse_text("One.\n\fTwo.")
    assert [document.page_at(0), document.page_at(6)] == [1, 2]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_markdown_keeps_its_text(end):
    text = (
        f"---\ntitle: x\n---\n#\xa0The *stop* [signal](a.md) {{#stop}}\n{PROSE}\n\n"
        f"```\n# code\n```\n\n> # Quoted\n\nBrakes\n---\n{PROSE}\n\n![A brake](b.png)\n"
    ).replace("\n", end)
    document = parse_bytes(text.encode("utf-8-sig"), "notes.MD")
    assert document.text == text
    assert outline(document) == [(1, "The stop signal"), (2, "Brakes")]
    assert [aside[:3] for aside in texts(document, document.asides)] == ["---", "```", "![A"]


def test_html_gives_what_a_browser_shows():
    page = f"""<!DOCTYPE html><meta charset="iso-8859-1"><title>Tab</title><style>p {{}}</style>
        <nav><h2>Menu</h2><a href="/">Home</a></nav><!-- note --><script>if (a < b) go()</script>
        <h1>Arr&ecirc;t <i>d</i>’urgence<a class="headerlink">¶</a></h1>
        <p>{PROSE}<p hidden>Unseen.<p>Do
           this:<ol start=3><li><p>Stop<li>Wait<ul><li>here</ul></ol>
        <h2>Speeds</h2><table><tr><th>Train<th>Speed<tr><td>Freight<td>80</table>{PROSE}"""
    document = parse_bytes(page.encode(), "-")
    assert document.text == (
        f"Menu\n\nHome\n\nArrêt d’urgence\n\n{PROSE}\n\nDo this:\n\n3. Stop\n\n4. Wait\n\n• here"
        f"\n\nSpeeds\n\nTrain\tSpeed\nFreight\t80\n\n{PROSE}"
    )
    assert outline(document) == [(1, "Arrêt d’urgence"), (2, "Speeds")]
    assert texts(document, document.asides) == ["Menu\n\nHome", "Train\tSpeed\nFreight\t80"]
    assert texts(document, document.lists) == ["3. Stop\n\n4. Wait\n\n• here"]


@pytest.mark.parametrize(
    "page",
    [
        "<div>" * 5000 + "One.<p>Two.",
        "<html><body>One.</body></html><p>Two.",
        "<table><tr><td><p>One.</p><p>Two.</p></td></tr></table>",
    ],
    ids=["deep", "after the end", "framed"],
)
def test_untidy_html_loses_nothing(page):
    assert parse_bytes(page.encode(), "a.html").text.split() == ["One.", "Two."]
