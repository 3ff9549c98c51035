"""The HTML pages, driven in headless Chromium."""

import shutil

import pytest

from ontoseg import Document, Pipeline
from ontoseg.evaluation.comparison import compare
from ontoseg.evaluation.corpus import read_corpus
from ontoseg.ontology.model import Element, Label, Ontology
from ontoseg.reports import html
from ontoseg.reports.html.comparison import comparison_page

ATTACK = "</script><img src=x onerror=alert(1)>\"'><!--<script>"
TEXT = """# Signaux

Le conducteur observe le sémaphore. Le carré est fermé.

# Freinage

Le frein à main immobilise le wagon.

# Gares

Le conducteur entre en gare.
"""


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        yield driver.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page from a file. An error, a dialog or a request from it fails the test."""
    faults, path = [], tmp_path / "report.html"

    def open_page(content, **options):
        path.write_text(content, "utf-8")
        page = browser.new_page(offline=True, **options)
        for event in ("pageerror", "dialog", "console"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not faults


@pytest.fixture
def report(run, tmp_path):
    def write(command, *texts, options=()):
        paths = [tmp_path / f"{number}.md" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        return run(command, *paths, "--ontology", "railway", "--format", "html", *options).stdout

    return write


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def shown(page, selector):
    return page.locator(f"{selector}:visible").all_text_contents()


def test_a_mention_shows_its_meaning_rule_and_vector(show, report, railway):
    page = show(report("segment", TEXT))
    assert shown(page, ".outline a") == ["Signaux", "Freinage", "Gares"]
    assert "confidence 100%" in page.locator(".boundary").first.text_content()
    page.locator("mark", has_text="sémaphore").click()
    [iri] = railway.ontology.lookup("sémaphore")
    details = page.locator(".inspector").text_content()
    assert railway.ontology.elements[iri].definition("fr") in details
    assert "Semaphore, on the label “sémaphore”" in details and "§ Signaux" in details
    assert "signal" in shown(page, ".inspector dd button")
    assert shown(page, ".chips > *") == ["conducteur", "observer", "sémaphore"]


def test_the_filter_takes_in_narrower_concepts_and_works_by_keyboard(show, report):
    page = show(report("segment", TEXT))
    press(page, "/ s i g n a l Enter")
    assert shown(page, ".body mark.matched") == ["sémaphore", "carré"]
    assert len(shown(page, ".text section")) == 1
    press(page, "n n n")
    assert shown(page, "mark.selected") == ["carré"]
    press(page, "Escape Escape")
    assert len(shown(page, ".text section")) == 3


def test_keys_move_by_segment_and_sentence(show, report):
    page = show(report("segment", TEXT))
    press(page, "j j j k")
    assert "Freinage" in page.locator("section:focus h2").text_content()
    page = show(report("annotate", TEXT))
    press(page, "s s s a")
    assert shown(page, "span.selected") == ["Le conducteur observe le sémaphore."]


def test_vectors_are_shown_on_request(show, report):
    page = show(report("annotate", TEXT, options=["--vectors"]))
    assert "[conducteur], observer, [sémaphore]" in shown(page, ".vector")
    page.click("#vectors")
    assert not shown(page, ".vector")


def test_documents_in_one_page_do_not_disturb_each_other(show, report):
    page = show(report("segment", TEXT, TEXT.replace("wagon", "pantographe")))
    ids = page.eval_on_selector_all("[id]", "nodes => nodes.map(node => node.id)")
    assert len(ids) == len(set(ids))
    page.select_option("#documents", index=1)
    first, second = page.locator("article").all()
    second.locator(".map button", has_text="pantographe").click()
    second.locator("mark.matched").click()
    assert second.locator(".inspector h2").text_content() == "pantographe"
    assert (
        first.locator("section:visible").count(),
        second.locator("section:visible").count(),
    ) == (3, 1)


def test_nested_mentions_each_have_their_details(show, ontology_of):
    ontology = ontology_of("fr", Agent=["agent de train"], Train=["train"])
    page = show(html.page(Pipeline(ontology, nested=True).annotate("Voici l’agent de train.")))
    assert shown(page, ".body p") == ["Voici l’agent de train."]
    page.click("mark.overlap")
    assert shown(page, ".inspector h2") == ["agent de train", "train"]


@pytest.mark.parametrize("iri", ["javascript:alert(1)", f"urn:{ATTACK}"])
def test_text_labels_iris_and_file_names_stay_inert(show, iri):
    labels = Label(ATTACK, "fr", True), Label("signal", "fr")
    ontology = Ontology({iri: Element(iri, "class", labels, definitions=labels[:1])})
    document = Document(f"Le signal {ATTACK} est là.", ATTACK)
    page = show(html.page(Pipeline(ontology, lang="fr").segment(document)))
    page.locator("mark").first.click()
    page.click("#vectors")
    assert page.locator("img, .inspector a").count() == 0
    assert page.locator("script").count() == 2
    assert shown(page, ".definition") == [ATTACK] and shown(page, ".iri") == [iri]
    assert page.title() == f"{ATTACK} · ontoseg"


def test_themes_print_and_narrow_screens(show, report):
    page = show(
        report("segment", TEXT), color_scheme="dark", viewport={"width": 360, "height": 700}
    )
    paper = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(paper) == "rgb(22, 25, 29)"
    page.click("#theme")
    assert page.evaluate(paper) == "rgb(252, 251, 248)"
    page.click("#theme")
    page.emulate_media(media="print")
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    assert not shown(page, ".panel") and len(shown(page, ".text section")) == 3


def test_the_text_can_be_read_without_scripts(show, report):
    page = show(report("segment", TEXT), java_script_enabled=False)
    assert "Le conducteur entre en gare." in shown(page, ".body p")


def test_the_outline_reaches_the_end_of_5000_sentences(show, railway, stand_in):
    result = Pipeline(railway.ontology, segments=1000).segment(stand_in.read_text("utf-8") * 34)
    page = show(html.page(result))
    assert page.locator("[data-u]").count() == 5100
    page.locator(".outline a").nth(len(result) - 9).click()
    page.wait_for_timeout(100)
    assert 0 < page.locator("section:focus").bounding_box()["y"] < 120


def test_a_notebooks_frame_is_sandboxed_and_works(show, railway):
    frame = show(html.framed(html.page(railway.segment(TEXT)))).frames[1]
    frame.locator(".outline a").last.click()
    frame.locator("mark", has_text="wagon").click()
    assert frame.locator(".inspector h2").text_content() == "wagon"
    assert frame.evaluate("origin") == "null"


def test_the_comparison_page(show, railway, stand_in):
    comparison = compare(read_corpus([stand_in]), railway)
    page = show(comparison_page(comparison))
    marks = page.eval_on_selector_all(
        ".track", "rows => rows.map(row => row.innerHTML.match(/M\\d+ 0v1/g)?.length ?? 0)"
    )
    assert marks == [29, *(len(outcome.boundaries[0]) for outcome in comparison.outcomes)]
    assert shown(page, ".matrices b") == ["C99", "OntoC99"] * 2
    widths = page.eval_on_selector_all(
        ".matrices image",
        """nodes => Promise.all(nodes.map(async node => {
            const image = Object.assign(new Image(), {src: node.href.baseVal});
            return image.decode().then(() => image.width);
        }))""",
    )
    assert widths == [150] * 4
    at_mask_11 = page.locator("#masks tbody tr").first.locator("td").nth(6).text_content()
    assert at_mask_11 == f"{comparison.scores(comparison.outcomes[0]).f:.3f}"
