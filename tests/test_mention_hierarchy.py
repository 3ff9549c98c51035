"""What the ontology's hierarchy says about the words of a mention."""

import pytest

from ontoseg import Pipeline
from ontoseg.ontology.model import Element, Label, Ontology


def mentions(lang, tree, text, **settings):
    """`tree` gives each element's parent. Its labels have a bar between them."""
    elements = {}
    for labels, parent in tree.items():
        texts = labels.split("|")
        elements[texts[0]] = Element(
            texts[0],
            "class",
            tuple(Label(one, lang, one == texts[0]) for one in texts),
            (parent,) if parent else (),
        )
    pipeline = Pipeline(Ontology(elements), lang=lang, **settings)
    return [(mention.text, mention.iri) for mention in pipeline.annotate(text).mentions]


ANIMALS = {"animal": "", "rodent": "animal", "swine": "animal", "pig": "swine"}


@pytest.mark.parametrize(
    ("label", "parent", "inside"),
    [
        ("guinea pig", "rodent", []),
        ("dwarf pig", "pig", ["pig"]),
        ("bush pig", "swine", ["pig"]),
        ("guinea pig", "", ["pig"]),
        ("pig rat", "rodent", ["pig"]),
        ("parasite of pig", "animal", ["pig"]),
    ],
)
def test_a_nested_head_is_left_out_when_it_is_in_another_branch(label, parent, inside):
    found = mentions("en", {**ANIMALS, label: parent}, f"One {label} sleeps.", nested=True)
    assert [text for text, _ in found] == [label, *inside]


def test_a_french_head_comes_first():
    tree = {"objet": "", "signal": "objet", "alarme": "objet", "signal d'alarme": "alarme"}
    found = mentions("fr", tree, "le signal d'alarme", nested=True)
    assert [text for text, _ in found] == ["signal d'alarme", "alarme"]


def test_a_head_with_no_place_in_the_hierarchy_is_kept():
    tree = {"rodent": "", "pig": "", "guinea pig": "rodent"}
    assert ("pig", "pig") in mentions("en", tree, "a guinea pig", nested=True)


def test_a_synonym_stands_for_the_head_of_a_label_below_it():
    tree = {"locomotive|motive power unit": "", "electric locomotive": "locomotive"}
    assert mentions("en", tree, "Two electric motive power units wait.") == [
        ("electric motive power units", "electric locomotive")
    ]
    tree = {"voie|voie ferrée": "", "voie principale": "voie"}
    assert mentions("fr", tree, "les voies ferrées principales") == [
        ("voies ferrées principales", "voie principale")
    ]


def test_a_synonym_does_not_stand_for_the_head_of_another_kind_of_thing():
    tree = {"pig|hog": "", "rodent": "", "guinea pig": "rodent"}
    assert mentions("en", tree, "a guinea hog") == [("hog", "pig")]


def test_a_modifier_is_not_taken_from_another_paragraph():
    tree = {"locomotive|engine": "", "electric locomotive": "locomotive"}
    assert mentions("en", tree, "All is electric\n\nEngines wait.") == [("Engines", "locomotive")]
