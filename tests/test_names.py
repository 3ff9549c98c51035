"""French elements without labels, whose names drop links and accents."""

import pytest

from ontoseg import Pipeline
from ontoseg.ontology.model import Label, Ontology
from ontoseg.ontology.wording import split_name


@pytest.fixture
def named(tmp_path):
    def find(name, text, lang="fr"):
        path = tmp_path / "names.ttl"
        path.write_text(f"<urn:test#{name}> a <http://www.w3.org/2002/07/owl#Class> .", "utf-8")
        return [mention.text for mention in Pipeline(path, lang=lang).annotate(text).mentions]

    return find


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("LigneAerienneContact", "ligne aérienne de contact"),
        ("LigneAerienneContact", "LIGNES AERIENNES DE CONTACT"),
        ("FreinageUrgence", "freinage d’urgence"),
        ("PassageNiveau", "passages à niveau"),
        ("PassageNiveau", "PASSAGE A NIVEAU"),
        ("PassageANiveau", "passage a niveau"),
        ("MiseTerre", "mise à la terre"),
        ("AptitudeTravail", "aptitude au travail"),
        ("VoieImpasse", "voies en impasse"),
        ("ManoeuvreGravite", "manœuvre par gravité"),
        ("LoiSecuriteFerroviaire", "Loi sur la sécurité ferroviaire"),
        ("InstructionEuropeenneMarche", "instruction européenne pour la marche"),
        ("VoieFerree", "voies ferrées"),
        ("ZonePietonne", "zones piétonnes"),
        ("PortesPalieres", "porte palière"),
        ("LongRailSoude", "longs rails soudés"),
        ("SignalFixeMur", "signal fixé au mur"),
        ("OrdreRecu", "ordres reçus"),
        ("Deces", "décès"),
    ],
)
def test_a_name_matches_the_phrase_that_it_was_made_from(named, name, text):
    assert named(name, text) == [text]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("TrainVitesse", "le train a une vitesse"),
        ("TrainVoie", "le train, la voie"),
        ("TrainVoie", "le train et la voie"),
        ("TrainVoie", "le train – en voie"),
        ("TrainConducteur", "un train sans conducteur"),
        ("Porte", "porter"),
    ],
)
def test_a_name_matches_no_other_phrase(named, name, text):
    assert named(name, text) == []


def test_a_stated_label_and_an_english_name_keep_their_links(found, named):
    assert found("fr", ["train voie"], "le train en voie, le train à la voie") == []
    assert named("TrainControl", "a train in control", "en") == []


@pytest.mark.parametrize(
    ("label", "text"),
    [("ligne aerienne", "lignes aériennes"), ("ligne aérienne", "LIGNE AERIENNE")],
)
def test_an_inflected_word_may_lack_its_accents_on_either_side(found, label, text):
    assert found("fr", [label], text) == [(text, label)]


def test_the_bundled_ontologys_names_find_most_of_its_preferred_labels(railway):
    elements = railway.ontology.elements.values()
    names = {
        one.iri: one._replace(labels=(Label(split_name(one.name), origin="name"),))
        for one in elements
    }
    pipeline = Pipeline(Ontology(names), lang="fr")
    right = [
        one
        for one in elements
        if [(m.text, m.iri) for m in pipeline.annotate(one.label("fr")).mentions]
        == [(one.label("fr"), one.iri)]
    ]
    assert len(right) > 0.88 * len(elements)
