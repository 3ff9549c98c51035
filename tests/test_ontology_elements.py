import pytest

from ontoseg import Pipeline
from ontoseg.errors import OntosegError
from ontoseg.ontology.loading import load_ontology
from ontoseg.ontology.model import Label
from ontoseg.ontology.vocabulary import PREFIXES

X = "http://x.test/o#"
HEAD = "".join(f"@prefix {name}: <{iri}> . " for name, iri in {**PREFIXES, "": X, "x": X}.items())
TREE = """
    :Signal a owl:Class ; rdfs:label "signal"@fr .
    :Arret rdfs:subClassOf :Signal ; rdfs:label "signal d'arrêt"@fr ; skos:altLabel "feu"@fr .
    :Carre rdfs:subClassOf :Arret ; rdfs:label "carré"@fr .
    :Voie a owl:Class ; rdfs:label "voie"@fr , "track"@en .
    :Incendie a owl:Class ; rdfs:label "incendie"@fr ; skos:altLabel "feu"@fr , "FEU"@fr .
"""


@pytest.fixture
def load(tmp_path):
    def load_turtle(text, corrections=None, **settings):
        (tmp_path / "o.ttl").write_text(f"{HEAD}\n{text}", encoding="utf-8")
        if corrections is not None:
            settings["corrections"] = tmp_path / "fixes.txt"
            settings["corrections"].write_text(corrections, encoding="utf-8")
        return load_ontology(tmp_path / "o.ttl", **settings)

    return load_turtle


def texts(ontology, name="A"):
    return [label.text for label in ontology.elements[X + name].labels]


def names(ontology):
    return [element.name for element in ontology.elements.values()]


def test_labels_from_every_standard_property_come_once(load):
    ontology = load("""
        :A a skos:Concept ; skos:prefLabel "voie"@fr-CA ;
           rdfs:label "voie"@fr , "ligne"@FR , "track"@eng ;
           skos:altLabel " voie\\n ferre\u0301e " , "" ; skos:hiddenLabel "voix"@fr ;
           skosxl:altLabel :form .
        :form skosxl:literalForm "rail"@fr-FR .
    """)
    assert names(ontology) == ["A"]
    assert ontology.elements[X + "A"].labels == (
        Label("voie", "fr", True),
        Label("track", "en", True),
        Label("ligne", "fr"),
        Label("voie ferrée"),
        Label("rail", "fr"),
        Label("voix", "fr"),
    )


def test_of_equal_labels_the_one_that_the_iri_spells_is_shown(load):
    ontology = load(':MiseAQuai a owl:Class ; rdfs:label "MAQ" , "accostage" , "mise à quai" .')
    assert ontology.elements[X + "MiseAQuai"].label("fr") == "mise à quai"


def test_synonyms_by_scope(load):
    text = """:A a owl:Class ; rdfs:label "a" ; oboInOwl:hasExactSynonym "e" ;
        oboInOwl:hasBroadSynonym "b" ; oboInOwl:hasRelatedSynonym "r" , "e" ."""
    assert texts(load(text)) == ["a", "e"]
    assert texts(load(text, synonyms="none")) == ["a"]
    assert texts(load(text, synonyms=["broad", "exact"])) == ["a", "e", "b"]
    labels = load(text, synonyms="all").elements[X + "A"].labels
    assert [label.scope for label in labels] == ["exact", "exact", "broad", "related"]
    with pytest.raises(OntosegError, match="Unknown synonym scope 'wide'"):
        load(text, synonyms="wide")


@pytest.mark.parametrize("name", ["sigle", "x:sigle", X + "sigle"])
def test_other_label_properties(load, name):
    text = ':A a owl:Class ; rdfs:label "bloc automatique" ; :sigle "BA" .'
    assert texts(load(text)) == ["bloc automatique"]
    labels = load(text, label_properties=name).elements[X + "A"].labels
    assert labels[1] == Label("BA", abbreviation=True)
    with pytest.raises(OntosegError, match=r"never uses.*label, sigle"):
        load(text, label_properties="siggle")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("AgentDeConduite", ["agent de conduite"]),
        ("signal_d_arret", ["signal d'arret", "signal d arret"]),
        ("SignalDArret", ["signal d'arret", "signal d arret"]),
        ("SIGNAL_D_ARRET", ["signal d'arret", "signal d arret"]),
        ("Signal_d'arrêt", ["signal d'arrêt", "signal d arrêt"]),
        ("Voie%20ferr%C3%A9e", ["voie ferrée"]),
        ("PassageÀNiveau", ["passage à niveau"]),
        ("ÉquipeTrain", ["équipe train"]),
        ("ETCSLevel2", ["ETCS level 2"]),
        ("RameTGV", ["rame TGV"]),
        ("CO2Sensor", ["CO2 sensor"]),
        ("PN", ["PN"]),
        ("TGVs", ["TGVs"]),
        ("Светофор", ["светофор"]),
        ("HP_0000118", []),
        ("t001", []),
        ("A", []),
        ("OWLClass_3fa85f64_5717_4562_b3fc_2c963f66afa6", []),
        ("R7mPzq4Xk2bQw9aLcD0", []),
    ],
)
def test_an_element_with_no_label_is_named_by_its_iri(load, name, words):
    assert texts(load(f"<{X}{name}> a owl:Class ."), name) == words


def test_french_names_are_found_in_french_text(load):
    classes = ["AgentDeConduite", "PassageANiveau", "SignalDArret", "voie_d_evitement"]
    ontology = load("".join(f":{name} a owl:Class ." for name in classes))
    text = "Les agents de conduite ; passage à niveau ; signal d’arrêt ; voie d'évitement."
    mentions = Pipeline(ontology, lang="fr").annotate(text).mentions
    assert [mention.iri for mention in mentions] == [X + name for name in classes]


def test_a_labelled_element_takes_its_name_only_on_request(load):
    text = ':StopSignal a owl:Class ; rdfs:label "carré"@fr .'
    assert texts(load(text), "StopSignal") == ["carré"]
    assert texts(load(text, label_properties="iri"), "StopSignal") == ["carré", "stop signal"]
    with pytest.raises(OntosegError, match="no label in the text's language"):
        Pipeline(load(text), lang="en").annotate("The stop signal is red.")


@pytest.mark.parametrize(
    ("label", "more"),
    [
        ("A2.1-Derailment of train", ["Derailment of train"]),
        ("RSYS.1.4.3 - Gangway", ["Gangway"]),
        ("1.2 - déraillement", ["déraillement"]),
        ("P-L2-E.3-Training", ["Training"]),
        ("A5.1-Fire (voluntary reporting)", ["Fire (voluntary reporting)", "Fire"]),
        ("aiguille (voie)", ["aiguille"]),
        ("crane [machine]", ["crane"]),
        ("passage à niveau (PN)", ["passage à niveau", "PN"]),
        ("TIA (transient ischemic attack)", ["TIA", "transient ischemic attack"]),
        ("reductase complex (NADPH)", ["reductase complex"]),
        ("signal(s)", ["signal"]),
        ("causeEffet", ["cause effet"]),
        ("part_of", ["part of"]),
        *[
            (plain, [])
            for plain in (
                "B12 deficiency",
                "C3-Convertase",
                "IL-2 receptor",
                "COVID-19 - Severe",
                "4.1-Minus Trait",
                "3.5 mm jack",
                "5-Hydroxytryptophan",
                "cobalt(2+)",
                "iron (2+)",
                "mRNA",
                "NaCl",
                "McArdle",
            )
        ],
    ],
)
def test_codes_and_qualifiers(load, label, more):
    assert texts(load(f':A a owl:Class ; rdfs:label "{label}" .')) == [label, *more]


def test_a_doubtful_code_is_one_if_the_ontology_shows_it(load):
    assert "Fire" in texts(load(':A skos:prefLabel "A5-Fire" ; skos:notation "A5" .'))
    listed = (
        ':A skos:prefLabel "A1-Fire" . :B skos:prefLabel "A2-Fog" . :C skos:prefLabel "A3-Ice" .'
    )
    assert "Fire" in texts(load(listed))


def test_kinds_with_punning_and_cycles(load):
    ontology = load("""
        :Gare a owl:Class , owl:NamedIndividual , :Lieu ;
            rdfs:subClassOf :Lieu , :Gare , owl:Thing .
        :Lieu rdfs:subClassOf :Gare .
        :Lyon a :Gare ; :dessert :Paris ; skos:prefLabel "Lyon" .
        :dessert a owl:ObjectProperty ;
            rdfs:domain [ owl:unionOf ( :Gare :Lieu ) ] ; rdfs:range :Lieu .
        :note a owl:AnnotationProperty ; rdfs:label "note" ; rdfs:subPropertyOf rdfs:comment .
        :liste a skos:ConceptScheme ; skos:prefLabel "liste" .
        :editeur a <http://xmlns.com/foaf/0.1/Organization> ; rdfs:label "éditeur" .
        :Lieu owl:equivalentClass _:loop . _:loop owl:intersectionOf _:cell .
        _:cell rdf:first _:loop ; rdf:rest _:cell .
    """)
    kinds = {element.name: element.kind for element in ontology.elements.values()}
    assert kinds == {"Gare": "class", "Lieu": "class", "Lyon": "individual", "dessert": "property"}
    assert ontology.ancestors(X + "Lyon") == [X + "Gare", X + "Lieu"]
    assert ontology.elements[X + "Lyon"].relations == ((X + "dessert", X + "Paris"),)
    assert ontology.elements[X + "dessert"].domain == (X + "Gare", X + "Lieu")


def test_a_defined_class_has_parents_and_relations(load):
    element = load("""
        :A owl:equivalentClass [ owl:intersectionOf ( :Train
            [ owl:onProperty :porte ; owl:someValuesFrom :Fret ]
            [ owl:onProperty :porte ; owl:maxQualifiedCardinality 0 ; owl:onClass :Voyageur ] ) ] ;
           rdfs:comment "Une remarque."@fr , "A remark."@en ;
           skos:definition "Un train de fret."@fr .
    """).elements[X + "A"]
    assert (element.parents, element.relations) == ((X + "Train",), ((X + "porte", X + "Fret"),))
    assert [element.definition(code) for code in ("fr", "en")] == ["Un train de fret.", "A remark."]


@pytest.mark.parametrize(
    "mark",
    ["owl:deprecated true", "a owl:DeprecatedClass", "rdfs:subClassOf oboInOwl:ObsoleteClass"],
)
def test_a_deprecated_element_leaves_its_branch_whole(load, mark):
    ontology = load(f"{TREE} :Arret {mark} .", roots="Signal")
    assert names(ontology) == ["Carre", "Signal"]
    assert ontology.elements[X + "Carre"].parents == (X + "Signal",)


@pytest.mark.parametrize(
    "root", [X + "Arret", f"<{X}Arret>", "x:Arret", ":Arret", "Arret", "Signal d’arret", "arrêt"]
)
def test_a_root_however_it_is_named(load, root):
    ontology = load(TREE, roots=[root])
    assert names(ontology) == ["Arret", "Carre"]
    assert ontology.elements[X + "Arret"].parents == ()


def test_roots(load):
    assert names(load(TREE, roots=["carré", "track"])) == ["Carre", "Voie"]
    assert names(load_ontology(load(TREE), roots="Voie")) == ["Voie"]
    skos = ":A skos:narrower :B . :C skos:broader :B . obo:HP_1 skos:narrower :C ."
    assert names(load(skos, roots="x:A")) == ["A", "B", "C"]
    assert names(load(skos, roots="HP:1")) == ["HP_1", "C"]
    with pytest.raises(OntosegError, match="has no element 'x:Quai'"):
        load(TREE, roots="x:Quai")
    with pytest.raises(OntosegError, match=r"2 elements called 'feu'.*#Arret, .*#Incendie"):
        load(TREE, roots="feu")


def test_corrections(load):
    ontology = load(
        TREE,
        """
        # A comment, then each sort of line as people type it.
        drop: x:Arret
        Drop label : « feu » = Incendie
        add: voie ferrée@fr = http://x.test/o#Voie  # the usual term
        ADD:sémaphore=signal
        block: "par voie de"
        """,
    )
    assert names(ontology) == ["Carre", "Incendie", "Signal", "Voie"]
    assert ontology.elements[X + "Carre"].parents == (X + "Signal",)
    assert texts(ontology, "Incendie") == ["incendie", "FEU"]
    assert ontology.elements[X + "Voie"].labels[-1] == Label(
        "voie ferrée", "fr", origin="correction"
    )
    assert texts(ontology, "Signal") == ["signal", "sémaphore"]
    assert [label.text for label in ontology.blocked] == ["par voie de"]
    assert names(load(TREE, "drop branch: Signal")) == ["Incendie", "Voie"]
    assert texts(load(TREE, "drop label: Feu"), "Arret") == ["signal d'arrêt"]
    assert names(load(TREE, "drop: Signal\nadd: rail = Voie", roots="Signal")) == ["Arret", "Carre"]


def test_dropping_what_is_not_there_is_a_warning(load, caplog):
    assert len(load(TREE, "drop: Quai\ndrop label: voie@en").elements) == 5
    assert "line 1: the ontology has no element 'Quai'" in caplog.text
    assert "line 2: there is no label 'voie'" in caplog.text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("remove Voie", "not a correction"),
        ("add: rail", "incomplete"),
        ("block:", "incomplete"),
        ("drop label: = Voie", "incomplete"),
        ("add: rail = Quai", "no element 'Quai'"),
        ("drop: feu", "2 elements"),
    ],
)
def test_a_bad_correction_gives_its_line(load, line, cause):
    with pytest.raises(OntosegError, match=f"fixes.txt, line 2: .*{cause}"):
        load(TREE, f"\n{line}\n")


def test_the_bundled_ontology_has_no_label_twice():
    for element in load_ontology("railway").elements.values():
        assert len({label[:2] for label in element.labels}) == len(element.labels) >= 2
