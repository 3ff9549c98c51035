"""What the rest of the document does to a mention."""

from dataclasses import replace

import numpy as np
import pytest

from ontoseg import Pipeline
from ontoseg.documents.document import Document, Heading
from ontoseg.language import get_language
from ontoseg.ontology.model import Element, Label, Ontology

IPCS = "installation permanente de contresens"


@pytest.mark.parametrize(
    "definition",
    [
        f"Une {IPCS} (IPCS) existe.",
        f"Une {IPCS} (ci-après « IPCS ») existe.",
        f"Une {IPCS} ( IPCS ) existe.",
        f"Une {IPCS} (I.P.C.S.) existe.",
        f"Une IPCS ({IPCS}) existe.",
        f"Sigles\n\nIPCS : {IPCS}\nPN : passage à niveau\n",
        f"Sigles\n\nIPCS\xa0: {IPCS.capitalize()}\r\nPN : passage à niveau\n",
        f"Sigles\n\nIPCS\t{IPCS}\nPN\tpassage à niveau\n",
        f"Sigles\n\n- **IPCS** – {IPCS}\n- **PN** – passage à niveau\n",
        f"| IPCS | {IPCS} |\n| PN | passage à niveau |\n",
    ],
)
def test_a_defined_abbreviation_holds_before_and_after(found, definition):
    mentions = found("fr", [IPCS], f"L’IPCS sert.\n\n{definition}\n\nLes IPCS servent.")
    assert mentions[0] == mentions[-1] == ("IPCS", IPCS)


def test_an_abbreviation_stays_in_its_document(ontology_of):
    pipeline = Pipeline(ontology_of("fr", A=[IPCS]), lang="fr")
    assert len(pipeline.annotate(f"Une {IPCS} (IPCS).").mentions) == 2
    assert pipeline.annotate("Une IPCS.").mentions == []


@pytest.mark.parametrize(
    "text",
    [
        "The pulse duration (PD) is short. PD varies.",
        "PD (pulse duration) is short. PD varies.",
        "PD: pulse duration\n\nPD varies.",
    ],
)
def test_the_documents_definition_overrides_the_ontologys(ontology_of, text):
    pipeline = Pipeline(ontology_of("en", A=["Parkinson disease", "PD"]), lang="en")
    assert [mention.text for mention in pipeline.annotate("PD varies.").mentions] == ["PD"]
    assert pipeline.annotate(text).mentions == []


def test_an_acronym_survives_a_long_form_that_the_ontology_lacks(ontology_of):
    ontology = ontology_of("en", Etcs=["ETCS"], System=["control system"])
    text = "The European Train Control System (ETCS) is fitted. ETCS brakes."
    mentions = Pipeline(ontology, lang="en").annotate(text).mentions
    assert [mention.label for mention in mentions if mention.text == "ETCS"] == ["ETCS"] * 2


def test_a_bracket_that_abbreviates_nothing_defines_nothing(found):
    assert found("fr", ["gare"], "La gare (SNCF) ferme. La SNCF le dit.") == [("gare", "gare")]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        (
            "fr",
            "les signaux d’arrêt et d’avertissement",
            {"signaux d’arrêt": "signal d'arrêt", "avertissement": "signal d'avertissement"},
        ),
        (
            "fr",
            "les voies principales, uniques ou banalisées",
            {
                "voies principales": "voie principale",
                "uniques": "voie unique",
                "banalisées": "voie banalisée",
            },
        ),
        (
            "en",
            "freight and passenger trains",
            {"freight": "freight train", "passenger trains": "passenger train"},
        ),
    ],
)
def test_coordination(found, lang, text, expected):
    assert dict(found(lang, list(expected.values()), text)) == expected


@pytest.mark.parametrize(
    ("labels", "text"),
    [
        (["passenger train", "wagon train"], "wagons and passenger trains"),
        (["track circuit", "track signal"], "track circuits and signals"),
    ],
)
def test_whole_conjuncts_borrow_nothing(found, labels, text):
    assert [label for _, label in found("en", labels, text)] == labels[:1]


@pytest.mark.parametrize(
    ("lang", "label", "other", "noun"),
    [
        ("fr", "gare", "Le train se gare.", "Il entre en gare."),
        ("fr", "porte", "Il ne porte rien.", "Il ouvre la porte."),
        ("fr", "contrôle", "On le contrôle.", "On passe le contrôle."),
        ("fr", "manœuvre", "L’agent manœuvre le levier.", "L’agent de manœuvre le voit."),
        ("en", "train", "They should train.", "Should trains stop, wait."),
        ("fr", "employé", "Ce mot est employé.", "Un nouvel employé arrive."),
        ("fr", "explosif", "Une substance explosive.", "Un explosif."),
        ("fr", "train", "Il est en train de lire.", "Il voyage en train."),
        ("fr", "voie", "Par voie de conséquence.", "Par la voie de gauche."),
        ("en", "signal", "They must signal.", "It is due to signal failure."),
        ("en", "train", "We need to train drivers.", "Go to train 5."),
        ("en", "train", "It is hard to train the staff.", "In May trains run."),
    ],
)
def test_a_noun_label_matches_only_the_noun(found, lang, label, other, noun):
    assert found(lang, [label], other) == []
    assert len(found(lang, [label], noun)) == 1


def test_a_taggers_verb_is_believed_unless_an_article_precedes(ontology_of):
    pipeline = Pipeline(ontology_of("fr", Porte=["porte"]), lang="fr")
    text = "Paul porte la porte"
    tokens = pipeline.annotate(text).tokens
    tagged = replace(tokens, words=[replace(word, pos="VERB") for word in tokens.words])
    lookups = pipeline.finder_for(get_language("fr")).find(text, tagged, np.array([0, 4]))
    assert lookups.first.tolist() == [3]


@pytest.mark.parametrize(
    ("label", "text", "expected"),
    [
        ("protéger", "Il protège la voie.", ["protège"]),
        ("appliquer", "La règle est appliquée.", ["appliquée"]),
        ("appliquer", "Il applique la règle à une applique.", ["applique"]),
    ],
)
def test_a_property_matches_the_verb(label, text, expected):
    ontology = Ontology({"urn:p": Element("urn:p", "property", (Label(label, "fr"),))})
    mentions = Pipeline(ontology, lang="fr").annotate(text).mentions
    assert [mention.text for mention in mentions] == expected


def test_the_preferred_label_wins_and_the_other_stays_visible(ontology_of):
    ontology = ontology_of("en", Turnout=["turnout", "switch"], Switch=["switch"])
    (mention,) = Pipeline(ontology, lang="en").annotate("a switch").mentions
    assert (mention.iri, mention.alternatives) == ("urn:test#Switch", ("urn:test#Turnout",))


@pytest.mark.parametrize(("clue", "meant"), [("rail", "turnout"), ("fuse", "breaker")])
def test_the_documents_other_concepts_settle_a_tie(clue, meant):
    parents = {"turnout": "track", "rail": "track", "breaker": "power", "fuse": "power"}
    elements = {
        name: Element(name, "class", (Label(name, preferred=True),), (parents.get(name, "thing"),))
        for name in [*parents, "track", "power", "thing"]
    }
    for name in ("turnout", "breaker"):
        elements[name] = elements[name]._replace(labels=(*elements[name].labels, Label("switch")))
    text = f"The switch and the {clue}."
    assert Pipeline(Ontology(elements), lang="en").annotate(text).mentions[0].iri == meant


@pytest.mark.parametrize("strict", [False, True])
def test_nested_mentions_are_listed_but_not_counted(ontology_of, strict):
    ontology = ontology_of("fr", A=["signal d'arrêt"], B=["signal"], C=["arrêt"])
    annotated = Pipeline(ontology, lang="fr", nested=True, strict=strict).annotate("signal d'arrêt")
    assert [(mention.text, mention.nested) for mention in annotated.mentions] == [
        ("signal d'arrêt", False),
        ("signal", True),
        ("arrêt", True),
    ]
    assert annotated.sentences[0].vector == {"urn:test#A": 1}
    assert not annotated.lookups.select(np.array([False])).inner


@pytest.mark.parametrize("strict", [False, True])
def test_a_blocked_phrase_hides_what_is_inside_it(ontology_of, strict):
    ontology = replace(ontology_of("fr", A=["agent"]), blocked=(Label("agent chimique"),))
    text = "Les agents chimiques gênent l’agent."
    mentions = Pipeline(ontology, lang="fr", strict=strict).annotate(text).mentions
    assert [mention.text for mention in mentions] == ["agent"]


def test_no_match_crosses_a_sentence_end_inside_a_paragraph(found):
    assert found("fr", ["voie unique"], "Voici la voie. Unique !", unit="paragraph") == []


def test_a_mention_knows_its_section_and_page(ontology_of):
    document = Document("Titre\n\nUn train.", headings=(Heading(0, 5, 1, "Titre"),), pages=(0, 7))
    (mention,) = Pipeline(ontology_of("fr", A=["train"]), lang="fr").annotate(document).mentions
    assert (mention.section, mention.page) == (("Titre",), 2)


def test_a_large_flat_list_has_catch_alls_and_chance_acronyms(ontology_of):
    codes = [one + other for one in "BCFGHJKM" for other in "BCFGHJKM"]
    classes = {f"N{number}": [f"type {number} disease"] for number in range(600)}
    for name, code in zip(classes, codes, strict=False):
        classes[name].append(code)
    pipeline = Pipeline(ontology_of("en", All=["disease"], **classes), lang="en")
    mentions = pipeline.annotate("The disease is type 0 disease. BB and BC differ.").mentions
    assert [mention.text for mention in mentions] == ["type 0 disease", "BB"]
    unmatchable = pipeline.finder_for(get_language("en")).unmatchable()
    assert [label.text for _, label, _ in unmatchable] == ["disease"]


def test_diagnosis(ontology_of):
    ontology = ontology_of("fr", A=["de la", "12", "voie"], B=["voies"], C=["signal d'arrêt"])
    finder = Pipeline(ontology).finder_for(get_language("fr"))
    assert [(label.text, reason) for _, label, reason in finder.unmatchable()] == [
        ("de la", "it has only function words"),
        ("12", "it has no letters"),
    ]
    assert [(text, len(elements)) for text, elements in finder.ambiguous()] == [("voie", 2)]
    explanation = finder.explain("signaux lumineux")
    assert explanation.words[0] == ("signaux", ("signal",))
    assert [rule.label.text for rule in explanation.near] == ["signal d'arrêt"]
