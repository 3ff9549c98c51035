import pytest

from ontoseg.errors import OntosegError
from ontoseg.ontology.loading import load_ontology

SYNONYMS = {"aiguille": ["aiguillage", "appareil de voie"], "passage à niveau": ["PN"], "quai": []}
DEFINITION = "Il longe la voie, pour que les voyageurs montent dans le train."


@pytest.fixture
def load(tmp_path):
    def load_table(text, name="glossary.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return list(load_ontology(tmp_path / name).elements.values())

    return load_table


@pytest.mark.parametrize(
    "text",
    [
        "aiguille,aiguillage|appareil de voie\npassage à niveau,PN\nquai,\n",
        "aiguille,aiguillage\naiguille,appareil de voie\npassage à niveau,PN\nquai",
        "aiguille, aiguillage, appareil de voie\npassage à niveau, PN\nquai",
        "aiguille\taiguillage; appareil de voie\npassage à niveau\tPN\nquai\t",
        "Terme;Synonymes\naiguille;aiguillage, appareil de voie\npassage à niveau;PN\nquai;",
        "term,synonyms\naiguille,aiguillage,appareil de voie\npassage à niveau,PN\nquai,",
        'sep=;\nGlossaire;\n;\nTERME ;Synonyme(s)\naiguille;"aiguillage\nappareil de voie"\n;\n'
        "passage à niveau;PN\nTERME ;Synonyme(s)\nquai;",
        "synonym,term,note\naiguillage|appareil de voie,aiguille,x\nPN,passage à niveau,\n,quai,",
        "label,concept\naiguillage,aiguille\nappareil de voie,aiguille\nPN,passage à niveau\n,quai",
        "id,label\n1,aiguille\n1,aiguillage\n1,appareil de voie\n2,passage à niveau\n2,PN\n3,quai",
        "Mot,Sigle,Synonyme\naiguille,,aiguillage|appareil de voie\npassage à niveau,PN\nquai",
        "Lexique\n\naiguille,aiguillage|appareil de voie\npassage à niveau,PN\nquai",
        "```csv\naiguille,aiguillage|appareil de voie\npassage à niveau,PN\nquai\n```",
        ",aiguille,aiguillage|appareil de voie\n,passage à niveau,PN\n,quai",
    ],
)
def test_synonyms_however_the_table_is_laid_out(load, text):
    found = {one.label("fr"): [label.text for label in one.labels[1:]] for one in load(text)}
    assert found == SYNONYMS


@pytest.mark.parametrize(
    "text",
    [
        f"quai;{DEFINITION}",
        f"{DEFINITION};quai",
        f'quai,"{DEFINITION}"',
        f"quai,{DEFINITION}",
        f"Terme,Définition\nquai,{DEFINITION}",
        f"Mot\tCe que cela veut dire\nquai\t{DEFINITION}",
    ],
)
def test_a_definition_is_no_label(load, text):
    (element,) = load(text)
    assert ([label.text for label in element.labels], element.definition("fr")) == (
        ["quai"],
        DEFINITION,
    )


def test_languages_and_categories(load):
    track, platform = load("Français;English;Catégorie\nquai;platform;Infrastructure")
    assert (platform.label("fr"), platform.label("en")) == ("quai", "platform")
    assert (platform.parents, track.label("fr")) == ((track.iri,), "infrastructure")


def test_a_second_column_that_recurs_holds_categories(load):
    found = load("quai,lieu\ngare,lieu\ntram,engin\nwagon,engin")
    assert [one.name for one in found if one.parents == (found[0].iri,)] == ["tram", "wagon"]


def test_an_entry_that_looks_like_headings_loses_no_row(load):
    assert [one.name for one in load("quai,plateforme\nclasse,catégorie")] == ["classe", "quai"]


def test_a_list_of_terms_and_a_table_known_by_its_headings(load):
    assert [one.label("") for one in load("voie\nquai\nVoie\n")] == ["quai", "voie"]
    assert len(load("term,synonym\nquai,plateforme", "glossary.txt")) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('quai,plateforme\nvoie,"rail\ngare,station\n', "line 2: this row opens a quote"),
        ('quai,plateforme\nvoie,"rail\ngare,"station"\n', "line 2: this row opens a quote"),
        ("term,synonym\nquai,\n,plateforme", "line 3: this row has no term"),
        ("fr,en\nquai,platform,Bahnsteig", "line 2: this row has more cells"),
        ("a" * 300, "line 1: this row has a term of over 200"),
        ("term,synonym\n", "holds no class"),
    ],
)
def test_a_bad_table_gets_a_clear_error(load, text, message):
    with pytest.raises(OntosegError, match=message):
        load(text)
