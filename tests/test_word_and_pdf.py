"""LibreOffice's exports of the sources in tests/documents, and files made on the spot."""

import io
import math
import zipfile
from ctypes import c_ushort
from pathlib import Path
from string import ascii_letters

import docx
import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from lxml import etree

from ontoseg.documents.hyphens import LineJoiner
from ontoseg.documents.markers import MARKER
from ontoseg.documents.reading import parse_bytes, read_document
from ontoseg.errors import OntosegError

SAMPLES = Path(__file__).parent / "documents"
OUTLINES = {
    "rulebook": [
        (1, "Règlement d’exploitation de la ligne d’essai"),
        (1, "Sommaire"),
        (1, "1 Dispositions générales"),
        (2, "1.1 Objet"),
        (2, "1.2 Personnel concerné"),
        (1, "2 Signalisation"),
        (2, "2.1 Signaux d’arrêt"),
        (3, "2.1.1 Carré"),
        (
            3,
            "2.1.2 Sémaphore de block automatique lumineux implanté en pleine voie "
            "ou à la sortie d’une gare",
        ),
        (2, "2.2 Limitations de vitesse"),
        (1, "3 Freinage"),
        (2, "3.1 Essai des freins"),
        (2, "3.2 Immobilisation"),
        (1, "4 Glossaire"),
    ],
    "newsletter": [
        (1, "Keeping a Small Water Supply Safe"),
        (1, "Sources"),
        (2, "Sampling for bacteria"),
        (1, "Treatment"),
        (2, "Filtration"),
        (2, "Disinfection with chlorine or with ultraviolet light"),
        (1, "Distribution"),
    ],
}
each_export = pytest.mark.parametrize(
    "path",
    [SAMPLES / f"{name}.{kind}" for name in OUTLINES for kind in ("docx", "pdf")],
    ids=lambda path: path.name,
)


def squeezed(text):
    return " ".join(text.split()).replace(" ;", ";")


def source_prose(path):
    """The source's paragraphs and list items, less the glossary."""
    root = etree.parse(path.with_suffix(".fodt"))
    etree.strip_elements(root, "{*}note", with_tail=False)
    paragraphs = root.xpath("//*[local-name()='p'][@*='Body' or @*='Item']")
    prose = [squeezed("".join(one.itertext())) for one in paragraphs]
    return prose[:-3] if path.stem == "rulebook" else prose


@each_export
def test_outline(path):
    assert [(one.level, one.title) for one in read_document(path).headings] == OUTLINES[path.stem]


@each_export
def test_what_votes_is_exactly_the_prose_of_the_source(path):
    document = read_document(path)
    others = [*document.asides, *(heading[:2] for heading in document.headings)]
    prose = []
    for start, end in document.blocks:
        if not any(low <= start < high for low, high in others):
            marker = MARKER.match(document.text, start)
            prose.append(squeezed(document.text[marker.end() if marker else start : end]))
    assert prose == source_prose(path)
    assert not any(head in document.text for head in ("RX 12", "Édition 3", "Waterworks"))


@pytest.mark.parametrize("kind", ["docx", "pdf"])
def test_asides_stay_in_the_text_and_lists_with_their_lead_in(kind):
    document = read_document(SAMPLES / f"rulebook.{kind}")
    asides = "".join(document.text[start:end] for start, end in document.asides)
    for text in ("3 Freinage", "Canton occupé", "Figure 1", "Travaux\t50 km/h", "un an.", "Dérive"):
        assert text in asides
    lists = [document.text[start:end].split("\n\n") for start, end in document.lists]
    markers = [[item.split()[0] for item in items] for items in lists]
    assert markers == [["•", "•", "•"], ["1.", "2.", "3."], ["a)", "b)"]]


def test_mentions_carry_their_section_and_page(railway):
    mentions = railway.annotate(SAMPLES / "rulebook.pdf").mentions
    found = next(one for one in mentions if one.text == "freins à main")
    assert (found.section, found.page) == (("3 Freinage", "3.2 Immobilisation"), 5)


def test_pdf_and_word_give_the_same_cuts(railway):
    def openings(kind):
        return [one.text.split()[:3] for one in railway.segment(SAMPLES / f"newsletter.{kind}")]

    assert openings("pdf") == openings("docx")


@pytest.mark.parametrize(
    ("line", "following", "joined"),
    [
        ("le conduc-", "teur", "le conducteur"),
        ("le sous-", "traitant", "le sous-traitant"),
        ("un porte-", "feuille", "un porte-feuille"),
        ("l’art. 2221-", "3", "l’art. 2221-3"),
        ("à Saint-", "Denis", "à Saint-Denis"),
        ("le train -", "dit-il", "le train - dit-il"),
    ],
)
def test_hyphens(line, following, joined):
    joiner = LineJoiner("Il est dans le train avec un porte-feuille.")
    assert joiner.join(line, following) + following == joined


def saved(document):
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def test_a_blank_page_keeps_its_number():
    pdf = pypdfium2.PdfDocument(SAMPLES / "rulebook.pdf")
    pdf.new_page(420, 595, index=1)
    document = parse_bytes(saved(pdf), "a.pdf")
    assert document.page_at(document.text.index("Le présent règlement")) == 3


def typeset(pages):
    """A PDF from a list, for each page, of `(text, height above the foot[, degrees, size])`."""
    pdf, raw = pypdfium2.PdfDocument.new(), pypdfium2.raw
    for lines in pages:
        page = pdf.new_page(420, 595)
        for text, height, *look in lines:
            degrees, size = look or (0, 11)
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            drawn = raw.FPDFPageObj_NewTextObj(pdf, b"Helvetica", size)
            raw.FPDFText_SetText(drawn, (c_ushort * (len(text) + 1))(*map(ord, text)))
            raw.FPDFPageObj_Transform(drawn, cos, sin, -sin, cos, 50, height)
            raw.FPDFPage_InsertObject(page, drawn)
        page.gen_content()
    return parse_bytes(saved(pdf), "a.pdf")


@pytest.mark.parametrize("pitch", [13, 26])
@pytest.mark.parametrize("heads", [(), ("Signals", "Brakes", "Track")])
def test_only_what_stands_in_the_margin_is_dropped(pitch, heads):
    heights = range(520, 60, -pitch)
    bodies = [
        [f"{word} and more, line {n}" for n in ascii_letters[: len(heights)]] for word in "xyz"
    ]
    pages = [list(zip(body, heights, strict=True)) for body in bodies]
    for number, (page, head) in enumerate(zip(pages, heads, strict=False), 1):
        page += [(head, 565), (f"- {number} -", 25)]
    document = typeset(pages)
    assert document.text == " ".join(line for body in bodies for line in body)
    assert document.page_at(document.text.index("z and")) == 3


def prose_pages(top):
    heights = range(top, 60, -13)
    return [
        [(f"{word} and more, line {n}", at) for n, at in zip(ascii_letters, heights, strict=False)]
        for word in "xyz"
    ]


@pytest.mark.parametrize(("degrees", "size", "pages"), [(45, 20, 1), (90, 9, 3), (0, 60, 3)])
def test_a_watermark_is_dropped(degrees, size, pages):
    clean = prose_pages(520)[:pages]
    marked = [[*page, ("DRAFT COPY", 300, degrees, size)] for page in clean]
    assert typeset(marked).text == typeset(clean).text


def test_a_sideways_label_on_one_page_stays():
    pages = prose_pages(520)
    pages[1].append(("Speed in knots", 300, 90, 11))
    assert "Speed in knots" in typeset(pages).text


def test_a_title_block_is_kept_once():
    pages = prose_pages(481)
    for number, page in enumerate(pages, 1):
        page[:0] = [("Safety manual", 520), (f"Issue C, page {number}", 507), ("Approved", 494)]
    text = typeset(pages).text
    assert [text.count(words) for words in ("Safety manual", "Issue C", "Approved")] == [1, 1, 1]
    assert text.count("and more") == sum(len(page) - 3 for page in pages)


def test_rows_that_differ_only_in_their_figures_stay():
    pages = [[(f"track {n}{at} is clear", at) for at in range(520, 60, -13)] for n in range(3)]
    assert typeset(pages).text.count("is clear") == sum(map(len, pages))


def scan():
    pdf = pypdfium2.PdfDocument.new()
    page, image = pdf.new_page(420, 595), pypdfium2.PdfImage.new(pdf)
    image.set_bitmap(pypdfium2.PdfDocument(SAMPLES / "rulebook.pdf")[1].render(scale=0.2))
    page.insert_obj(image)
    page.gen_content()
    return pdf


def test_scanned_pages_among_others_are_reported(caplog):
    pdf = pypdfium2.PdfDocument(SAMPLES / "newsletter.pdf")
    pdf.import_pages(scan())
    parse_bytes(saved(pdf), "a.pdf")
    assert "no text were left out (3)" in caplog.text


def archive(name, megabytes):
    content = io.BytesIO()
    with (
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped,
        zipped.open(name, "w") as member,
    ):
        for _ in range(megabytes):
            member.write(bytes(1 << 20))
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: saved(scan()), "probably a scan"),
        ((SAMPLES / "locked.pdf").read_bytes, "encrypted"),
        (lambda: (SAMPLES / "rulebook.pdf").read_bytes()[:3000], "PDF is damaged"),
        (lambda: (SAMPLES / "rulebook.docx").read_bytes()[:3000], "Word file is damaged"),
        (lambda: archive("word/document.xml", 1), "Word file is damaged"),
        (lambda: archive("word/document.xml", 201), "over the limit"),
        (lambda: archive("xl/workbook.xml", 1), "other than Word's"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(OntosegError, match=f"^a: [^\n]*{cause}[^\n]*$"):
        parse_bytes(make(), "a")


def word_file(body, numbering=""):
    document = docx.Document()
    document.element.body[:] = parse_xml(f"<w:body {nsdecls('w')}>{body}</w:body>")
    rules = parse_xml(f"<w:numbering {nsdecls('w')}>{numbering}</w:numbering>")
    document.part.numbering_part.element[:] = rules
    return parse_bytes(saved(document), "a.docx")


def test_word_shows_changes_accepted_fields_resolved_and_its_own_pages():
    document = word_file(
        """<w:p><w:del><w:r><w:delText>Old</w:delText></w:r></w:del>
        <w:ins><w:r><w:t>New</w:t><w:noBreakHyphen/></w:r></w:ins>
        <w:r><w:instrText>REF x</w:instrText></w:r>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>
        <w:hyperlink><w:r><w:t>li</w:t><w:softHyphen/><w:t>nk.</w:t></w:r></w:hyperlink></w:p>
        <w:sdt><w:sdtContent><w:p><w:r><w:lastRenderedPageBreak/><w:t>Next.</w:t></w:r></w:p>
        </w:sdtContent></w:sdt>"""
    )
    assert (document.text, document.pages) == ("New-link.\n\nNext.", (0, 11))
    assert read_document(SAMPLES / "rulebook.docx").page_at(0) is None


def test_word_numbers_count_on_and_start_again():
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="{first}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{template}"/></w:lvl>'
        for level, first, form, template in [
            (0, 3, "upperRoman", "Titre %1"),
            (1, 1, "lowerLetter", "%1.%2)"),
        ]
    )
    numbering = f"""<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
        <w:num w:numId="2"><w:abstractNumId w:val="0"/>
        <w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>"""
    body = "".join(
        f'<w:p><w:pPr><w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{name}"/></w:numPr></w:pPr>'
        "<w:r><w:t>x</w:t></w:r></w:p>"
        for name, level in [(1, 0), (1, 1), (1, 1), (1, 0), (1, 1), (2, 0), (2, 0), (0, 0)]
    )
    labels = [line[:-2] for line in word_file(body, numbering).text.split("\n\n")]
    assert labels == [
        "Titre III",
        "III.a)",
        "III.b)",
        "Titre IV",
        "IV.a)",
        "Titre IX",
        "Titre X",
        "",
    ]


def test_a_clause_in_a_heading_style_is_not_a_heading():
    document = docx.Document()
    document.add_heading("Brakes", 1)
    document.add_heading(
        "The driver tests the brake of each wagon before the train may leave it.", 2
    )
    assert [one.title for one in parse_bytes(saved(document), "a").headings] == ["Brakes"]


def test_typed_contents_lines_are_not_headings():
    file = docx.Document()
    file.add_paragraph("TITRE I – SIGNAUX\t3")
    file.add_paragraph("TITRE II – FREINS\t4")
    for heading in ("TITRE I – SIGNAUX", "TITRE II – FREINS"):
        file.add_paragraph(heading)
        file.add_paragraph("Le mécanicien passe un examen chaque année, devant un jury.")
    headings = parse_bytes(saved(file), "a.docx").headings
    assert [each.title for each in headings] == ["TITRE I – SIGNAUX", "TITRE II – FREINS"]


def test_a_long_title_is_a_heading():
    title, file = (
        "Règlement concernant " + "les normes de compétence, " * 8 + "etc",
        docx.Document(),
    )
    file.add_heading(title, 0)
    for heading in ("Objet", "Examens"):
        file.add_heading(heading, 1)
        file.add_paragraph("Le mécanicien passe un examen chaque année.")
    headings = parse_bytes(saved(file), "a.docx").headings
    assert [each.title for each in headings] == [title, "Objet", "Examens"]
