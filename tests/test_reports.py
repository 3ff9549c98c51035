import csv
import io
import json
import locale
import re
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pyoxigraph import RdfFormat, Store

from ontoseg import Document, Pipeline
from ontoseg.ontology.model import Element, Label, Ontology
from ontoseg.reports import FORMATS, sheets
from ontoseg.reports.layout import pieces_by_unit, returns_in
from ontoseg.reports.markdown import escape
from ontoseg.reports.style import Style
from ontoseg.reports.wording import flowing, one_line
from ontoseg.rules.jape.sheet import Annotation
from ontoseg.segmenters.segmentation import Segmentation
from ontoseg.segments.segmented import SegmentedText

CONTROLS = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e"
TEXT = "Le conducteur ferme le signal.\n\nLe signal est fermé. Le train part de la gare."
COMMAS, SEMICOLONS = sheets.Sheet(",", "."), sheets.Sheet(";", ",")
OA = "PREFIX oa: <http://www.w3.org/ns/oa#> "


def written(name, result, **style):
    form, is_segmented = FORMATS[name], isinstance(result, SegmentedText)
    part = (form.segmented if is_segmented else form.annotated)(result, Style(**style))
    return form.head("segment" if is_segmented else "annotate") + part + form.tail


def read(text, separator=","):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=separator))


def select(turtle, query):
    store = Store()
    store.load(turtle, RdfFormat.TURTLE)
    return [[term.value for term in row] for row in store.query(OA + query)]


@pytest.fixture(scope="module")
def hostile():
    iri = f'urn:x> . <urn:a> <urn:b> "{CONTROLS}'
    labels = Label(f"=[bold]*feu*{CONTROLS}", "fr", True), Label("signal", "fr")
    pipeline = Pipeline(Ontology({iri: Element(iri, "class", labels)}), lang="fr")
    return pipeline.segment(Document(f"Le signal {CONTROLS} [/] est là.", f"a{CONTROLS}\n# b.txt"))


@pytest.fixture(scope="module")
def recurring(railway):
    annotated = railway.annotate(TEXT)
    found = Segmentation((1, 2), annotated.sizes[1:] / 9, details={"clusters": [[0, 2], [1, 2]]})
    return SegmentedText(annotated, found, "clustseg", "lemmas")


@pytest.mark.parametrize("name", FORMATS)
def test_no_control_character_is_written(hostile, name):
    assert hostile.annotated.mentions
    for result in (hostile, hostile.annotated):
        signs = set(written(name, result, vectors=True)) - set("\n\r\t")
        assert not {
            sign for sign in signs if unicodedata.category(sign) == "Cc" or sign == "\u202e"
        }


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("text", ["", " \n", "Bonjour."])
def test_the_smallest_texts_are_written(railway, name, text):
    result = railway.segment(text)
    assert written(name, result.annotated)
    assert text.strip() in written(name, result)


def test_a_terminal_gets_colour_and_wrapping_but_not_the_texts_escapes(
    railway, hostile, monkeypatch
):
    from rich.text import Text

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    shown = written("text", railway.segment(TEXT), width=30)
    assert "\x1b[36mconducteur\x1b[0m" in shown
    assert max(map(len, Text.from_ansi(shown).plain.splitlines())) <= 30
    shown = written("text", hostile.annotated, width=200)
    assert "\x1b[2J" not in shown and "\x1b]" not in shown and "=[bold]*feu*" in shown


def test_vectors_are_shown_on_request(railway):
    result = railway.segment(TEXT)
    for each in (result, result.annotated):
        assert "vector: [conducteur], " in written("text", each, vectors=True)
        assert "vector" not in written("text", each)


def test_topics_that_come_back(recurring):
    assert returns_in(recurring) == [[2], [], [0]]
    assert "topic comes back in: 3" in written("text", recurring)
    assert "Recurring topic 1" in written("html", recurring)
    assert json.loads(written("jsonl", recurring))["details"] == {"clusters": [[0, 2], [1, 2]]}


@given(st.lists(st.tuples(st.integers(0, len(TEXT)), st.integers(0, len(TEXT))), max_size=6))
def test_pieces_tile_each_unit_under_any_overlaps(railway, pairs):
    made = [Annotation("A", min(pair), max(pair), {}) for pair in pairs]
    annotated = replace(railway.annotate(TEXT), annotations=made)
    spans = [(each.start, each.end) for each in (*annotated.mentions, *made)]
    for sentence, pieces in zip(annotated.sentences, pieces_by_unit(annotated), strict=True):
        assert "".join(piece.text for piece in pieces) == sentence.text
        assert [set(piece.spans) for piece in pieces for _ in piece.text] == [
            {number for number, (start, end) in enumerate(spans) if start <= at < end}
            for at in range(sentence.start, sentence.end)
        ]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "\xa0=1", "007", "1-2", "3.4.1", "2E5"]
)
def test_a_spreadsheet_keeps_text_as_text(text):
    assert read(COMMAS.rows([[text]])) == [[f"'{text.strip()}"]]


@given(st.lists(st.text('=+-@,;"\t\n a1', max_size=8), min_size=1, max_size=3))
def test_no_cell_is_a_formula_whichever_separator_is_expected(cells):
    for sheet in (COMMAS, SEMICOLONS, sheets.ANY_EXCEL):
        for separator in ",;\t":
            for row in read(sheet.rows([cells]), separator):
                assert not [cell for cell in row if cell.startswith(tuple("=+-@"))]


def test_numbers_stay_numbers():
    assert COMMAS.table(["é", "b"], [[-0.5, 3]]) == "\ufeffé,b\r\n-0.5000,3\r\n"
    assert SEMICOLONS.rows([[-0.5, None]]) == "-0,5000;\r\n"
    assert sheets.ANY_EXCEL.rows([[0.5, 3]]) == "50%\t3\r\n"


def test_csv_follows_the_regional_settings(monkeypatch):
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": ","})
    assert sheets.local_sheet.__wrapped__() == SEMICOLONS


@pytest.mark.parametrize("letter", "a😀")
def test_a_text_too_long_for_a_cell_goes_on_in_the_next_rows(letter):
    rows = read(COMMAS.rows([[7, letter * 40_000]]))
    assert "".join(text for _, text in rows) == letter * 40_000
    assert all(number == "7" and len(text.encode("utf-16")) < 65_534 for number, text in rows)


def test_excel_is_one_utf16_table_for_all_documents(run, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(TEXT, "utf-8")
    output = run("annotate", tmp_path, "--ontology", "railway", "--format", "excel").stdout_bytes
    columns, *rows = read(output.decode("utf-16"), "\t")
    records = [dict(zip(columns, row, strict=True)) for row in rows]
    assert [each["unit"] for each in records if each["text"] == "gare"] == ["3", "3"]
    assert all(TEXT[int(each["start"]) : int(each["end"])] == each["text"] for each in records)


@given(st.text("#*_`[]()<>!&;:/\\|~-+=1. \na") | st.text())
def test_markdown_shows_any_text_as_it_is(text):
    tokens = MarkdownIt("default", {"html": True}).parse(escape(text))
    assert [token.type for token in tokens[:1]] == ["paragraph_open"] * bool(one_line(text))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} <= {"text"}
    assert "".join(child.content for child in inline) == one_line(text)


def test_markdown_has_a_heading_for_each_title_and_no_other(recurring, hostile):
    for result in (recurring, hostile):
        tokens = MarkdownIt().parse(written("markdown", result))
        titles = [
            "".join(child.content for child in tokens[number + 1].children)
            for number, token in enumerate(tokens)
            if token.type == "heading_open"
        ]
        source = result.annotated.document.source
        assert titles == [flowing(source), *(one_line(segment.title) for segment in result)]


def test_web_annotations_select_each_mention_and_segment(railway):
    result = railway.segment(TEXT)
    query = """SELECT ?start ?end ?exact ?body { ?a a oa:Annotation ; oa:hasBody ?body ;
        oa:hasTarget ?t .
        ?t oa:hasSelector [ oa:start ?start ; oa:end ?end ], [ oa:exact ?exact ] }"""
    assert sorted(select(written("turtle", result.annotated), query)) == sorted(
        [str(each.start), str(each.end), each.text, each.iri] for each in result.annotated.mentions
    )
    assert {row[2] for row in select(written("turtle", result), query)} == {s.text for s in result}


def test_an_iri_cannot_add_triples(hostile):
    for result in (hostile, hostile.annotated):
        turtle = written("turtle", result)
        assert len(select(turtle, "SELECT ?a { ?a a oa:Annotation }")) == 1
        assert not select(turtle, "SELECT ?o { <urn:a> ?p ?o }")


@pytest.mark.parametrize("format_", ["text", "markdown", "html"])
def test_stacked_headings_are_shown_in_order(railway, format_):
    result = railway.segment("# Signaux\n\n## Violet\n\nIl est fermé.\n\n# Gares\n\nOn part.")
    shown = written(format_, result)
    if format_ == "html":
        outline, shown = shown.split('<nav class="outline"')[1].split("</nav>")
        assert re.findall("Signaux|Violet|Gares", outline) == ["Signaux", "Violet", "Gares"]
        shown = shown.split("<aside")[0]
    titles = re.findall("(?<!§ )(?:Signaux|Violet|fermé)", shown.split("Gares")[0])
    assert titles[:3] == ["Signaux", "Violet", "fermé"]


def test_markdown_keeps_the_levels_of_a_documents_headings(railway):
    result = railway.segment("# Signaux\n\n## Carré\n\nIl est fermé.\n\n# Gares\n\nLe train part.")
    headings = [row for row in written("markdown", result).splitlines() if row.startswith("##")]
    assert headings == ["## Signaux", "### Carré", "## Gares"]
