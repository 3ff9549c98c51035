import pytest

from ontoseg import Pipeline


def test_the_papers_example_is_found_at_exact_offsets(railway):
    text = "L’agent du train descend. Brigades de conduite et personnels des trains se relaient."
    mentions = [m for m in railway.annotate(text).mentions if m.iri.endswith("#AgentTrain")]
    assert [(m.start, m.end, m.text) for m in mentions] == [
        (2, 16, "agent du train"),
        (26, 46, "Brigades de conduite"),
        (50, 71, "personnels des trains"),
    ]


@pytest.mark.parametrize(
    ("lang", "label", "text"),
    [
        ("fr", "balise", "balises"),
        ("fr", "mise hors tension", "mises hors tension"),
        ("fr", "marche à vue", "marches à vue"),
        ("fr", "manœuvre", "manoeuvres"),
        ("fr", "manoeuvre", "MANŒUVRES"),
        ("fr", "signal d'arrêt", "signaux d’arrêt"),
        ("fr", "garde-barrière", "gardes-barrières"),
        ("fr", "conducteur habilité", "conductrices habilitées"),
        ("fr", "aiguilleur", "aiguilleuse"),
        ("fr", "chef de train", "cheffe de train"),
        ("fr", "cour de marchandises", "cours de marchandises"),
        ("fr", "TVM 300", "TVM300"),
        ("fr", "TGV", "TGVs"),
        ("en", "axlebox", "axleboxes"),
        ("en", "wheel bearing", "wheel bearings"),
        ("en", "LEVEL CROSSING", "level crossings"),
    ],
)
@pytest.mark.parametrize("strict", [False, True])
def test_a_label_matches_its_forms(found, lang, label, text, strict):
    assert found(lang, [label], text, strict=strict) == [(text, label)]


@pytest.mark.parametrize(
    ("lang", "label", "text"),
    [
        ("en", "train", "training"),
        ("en", "ETCS", "etc"),
        ("en", "ARE", "they are, it is, we were"),
        ("en", "WAS", "it was"),
        ("fr", "TVM 300", "TVM 430"),
        ("fr", "port", "porte"),
        ("fr", "passager", "passage"),
        ("fr", "traverse", "traversée"),
        ("fr", "signal", "il signale"),
        ("fr", "motrice", "moteur"),
        ("fr", "voie unique", "Il longe la voie.\n\nUnique en son genre."),
    ],
)
@pytest.mark.parametrize("strict", [False, True])
def test_a_label_does_not_match_strangers(found, lang, label, text, strict):
    assert found(lang, [label], text, strict=strict) == []


def test_the_longest_match_wins(found):
    labels = ["signal", "signal d'arrêt", "arrêt"]
    assert found("fr", labels, "un signal d'arrêt") == [("signal d'arrêt", "signal d'arrêt")]


def test_the_most_literal_label_wins(found):
    assert found("fr", ["moteur", "motrice"], "la motrice") == [("motrice", "motrice")]


def pluralised(label, lang):
    """The head word takes the regular ending: the first in French, the last in English."""
    words = label.split()
    at = 0 if lang == "fr" else -1
    head = words[at]
    if not (head.isalpha() and head.islower() and len(head) > 2) or head.endswith(("s", "x", "z")):
        return None
    endings = {
        "fr": [("eau", "eaux"), ("eu", "eux"), ("al", "aux")],
        "en": [("ay", "ays"), ("ey", "eys"), ("y", "ies"), ("ch", "ches"), ("sh", "shes")],
    }[lang]
    old, new = next((pair for pair in endings if head.endswith(pair[0])), ("", "s"))
    words[at] = head.removesuffix(old) + new
    return " ".join(words)


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_the_plurals_of_the_bundled_labels_are_found(railway, lang):
    cases = [
        (plural, element.iri)
        for element in railway.ontology.elements.values()
        if element.kind == "class"
        for label in element.labels_in(lang)
        if (plural := pluralised(label.text, lang))
    ]
    pipeline = Pipeline(railway.ontology, lang=lang, unit="line")
    mentions = pipeline.annotate("\n".join(plural for plural, _ in cases)).mentions
    missed = set(cases) - {(mention.text, mention.iri) for mention in mentions}
    assert len(cases) > 500
    assert len(missed) <= len(cases) // 100, missed
