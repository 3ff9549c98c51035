import os
import pickle
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from ontoseg import OntosegError, Pipeline
from ontoseg.language import get_language
from ontoseg.language.taggers import load_tagger
from ontoseg.language.taggers.spacy import DEFAULT_MODELS, tokens_from_doc

# Algorithm 2 and SignifTerm, with the braces, dots and commas that the typesetting lost.
AGENT_TRAIN = """
Rule : AgentTrain
(
  ({Token.lemma == "agent"} {Token.lemma == "de"} {Token.lemma == "train"})
  | ({Token.lemma == "agent"} {Token.lemma == "du"} {Token.lemma == "train"})
  | ({Token.lemma == "agent"} {Token.lemma == "du"} {Token.lemma == "service"}
     {Token.lemma == "du"} {Token.lemma == "train"})
  | ({Token.lemma == "brigade"} {Token.lemma == "de"} {Token.lemma == "conduite"})
  | ({Token.lemma == "personnel"} {Token.lemma == "de"} {Token.lemma == "conduite"})
  | ({Token.lemma == "personnel"} {Token.lemma == "du"} {Token.lemma == "train"})
  | ({Token.lemma == "personnel"} {Token.lemma == "train"})
) : AgentTrain--> : AgentTrain.AgentTrain = {kind = "AgentTrain", rule = AgentTrain}
"""
SIGNIF_TERM = """
Rule : SignifTerm
(
  ({Token.category=~"VER:", Token.lemma !="être", Token.lemma !="avoir", Token.lemma !="exister",
    Token.lemma !="falloir", Token.lemma !="devoir", Token.lemma !="pouvoir", Token.lemma !="faire",
    Token.lemma !="agir" , Token.string !="l", Token.string !="d", Token.string !="s",
    Token.string !="qu"})
  | ({Token.category=="NOM", Token.lemma !="cas", Token.lemma !="exemple", Token.string !="l",
    Token.string !="d", Token.string !="s", Token.string !="qu", Token.string !="jusqu"})
  | ({Token.category=="NAM"})
) : SignifTerm --> :SignifTerm.SignifTerm = {kind = "SignifTerm", rule = SignifTerm}
"""
LABELS = [
    "agents de trains",
    "agents des trains",
    "agents du service des trains",
    "brigade de conduite",
    "personnel de conduite",
    "personnel des trains",
    "personnel train",
]
FRENCH = "Dans ce cas, l’agent doit vérifier rapidement les signaux qui sont à Dijon."
ENGLISH = "The drivers must quickly examine the signals in Crewe."
TABLES = {
    "french.par": """dans PRP dans, ce PRO:DEM ce, cas NOM cas, l' DET:ART le, agent NOM agent,
        doit VER:pres devoir, vérifier VER:infi vérifier, rapidement ADV rapidement,
        les DET:ART le, signaux NOM signal, qui PRO:REL qui, sont VER:pres être, à PRP à,
        dijon NAM <unknown>, des PRP:det du, conduite VER:pper conduire, mise VER:pper mettre,
        . SENT ., @card@ NUM @card@, @other@ NOM <unknown>""",
    "english.par": """the DT the, drivers NNS driver, must MD must, quickly RB quickly,
        examine VV examine, signals NNS signal, in IN in, crewe NP <unknown>, . SENT .,
        @card@ CD @card@, @other@ NN <unknown>""",
}


def need_models():
    for model in DEFAULT_MODELS.values():
        if not find_spec(model):
            pytest.skip(f"needs the spaCy model {model}: run .ci/spacy-models")


@pytest.fixture(scope="module")
def stand_in_folder(tmp_path_factory):
    if not find_spec("treetaggerwrapper"):
        pytest.skip("needs the treetagger extra")
    folder = tmp_path_factory.mktemp("tree-tagger")
    for part in ("bin", "lib"):
        (folder / part).mkdir()
    program = Path(__file__).with_name("stand_in_tree_tagger.py")
    (folder / "bin/tree-tagger").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{program}" "$@"')
    (folder / "bin/tree-tagger").chmod(0o755)
    for name, table in TABLES.items():
        (folder / "lib" / name).write_text(table.replace(",", "\n").replace("\n\n", "\n"), "utf-8")
    return folder


@pytest.fixture(params=["lexicon", "spacy", "stand-in", "treetagger"])
def tagger(request):
    if request.param == "spacy":
        need_models()
    if request.param == "treetagger" and not os.environ.get("TAGDIR"):
        pytest.skip("needs TreeTagger, with French and English: set TAGDIR")
    if request.param == "stand-in":
        return f"treetagger:{request.getfixturevalue('stand_in_folder')}"
    return request.param


def tag(name, code, text):
    return load_tagger(name, get_language(code)).tag(text, np.array([[0, len(text)]]))


def words_of(tokens):
    return [tokens.words[word] for word in tokens.word]


def found_by(grammar, tagger, text, tmp_path):
    (tmp_path / "paper.jape").write_text(grammar, "utf-8")
    annotated = Pipeline(lang="fr", tagger=tagger, rules=[tmp_path / "paper.jape"]).annotate(text)
    return [text[each.start : each.end] for each in annotated.annotations]


def test_the_papers_agent_train_finds_all_seven_labels(tagger, tmp_path):
    text = " ".join(f"Il faut avertir les {label} sans délai." for label in LABELS)
    assert found_by(AGENT_TRAIN, tagger, text, tmp_path) == LABELS


def test_the_papers_signif_term_finds_nouns_and_verbs_alone(tagger, tmp_path):
    terms = ["agent", "vérifier", "signaux", "Dijon"]
    assert found_by(SIGNIF_TERM, tagger, FRENCH, tmp_path) == terms


@pytest.mark.parametrize(
    ("code", "text", "terms"),
    [
        ("fr", FRENCH, "agent vérifier signal dijon"),
        ("en", ENGLISH, "driver examine signal crewe"),
    ],
)
def test_the_bundled_signif_term_keeps_nouns_and_verbs(tagger, code, text, terms):
    sentence = Pipeline(lang=code, tagger=tagger).annotate(text).sentences[0]
    assert list(sentence.vector) == terms.split()


@pytest.mark.parametrize(
    ("code", "text", "categories"),
    [
        (
            "fr",
            FRENCH,
            "PRP PRO:DEM NOM PUN DET:ART NOM VER:pres VER:infi ADV DET:ART NOM PRO:REL VER:pres "
            "PRP NAM SENT",
        ),
        ("en", ENGLISH, "DT NNS MD RB VB DT NNS IN NNP ."),
    ],
)
def test_categories_are_treetaggers_in_french_and_penns_in_english(tagger, code, text, categories):
    assert [word.category for word in words_of(tag(tagger, code, text))] == categories.split()


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "L’e\u0301cart\u00a0: <b> 1,5\u202fkm…\r\n\r\nLa sous-sta\u00adtion "
        "\u00ad TVM430 ¨ \x00 🚆 \udc80",
        "mot " * 2500,
    ],
    ids=["empty", "blank", "odd", "long"],
)
def test_every_tagger_gives_the_same_offsets_and_keys(tagger, text):
    ours, theirs = tag("lexicon", "fr", text), tag(tagger, "fr", text)
    assert (theirs.start.tolist(), theirs.end.tolist()) == (ours.start.tolist(), ours.end.tolist())
    assert [word.keys for word in words_of(theirs)] == [word.keys for word in words_of(ours)]
    assert [word.text for word in words_of(theirs)] == [
        text[start:end] for start, end in zip(theirs.start, theirs.end, strict=True)
    ]


@pytest.mark.parametrize("strict", [False, True])
def test_a_label_matches_whatever_its_lemma_in_the_sentence(tagger, strict, ontology_of):
    ontology = ontology_of("fr", Vue=["marche à vue"], Service=["mise en service"])
    pipeline = Pipeline(ontology, lang="fr", tagger=tagger, strict=strict)
    text = "Le train marche à vue depuis que la ligne a été mise en service."
    for copy in (pipeline, pickle.loads(pickle.dumps(pipeline))):
        found = [mention.text for mention in copy.annotate(text).mentions]
        assert found == ["marche à vue", "mise en service"]


@pytest.mark.parametrize(
    ("word", "category"),
    [
        *((verb, "VER:infi") for verb in ("vérifier", "prendre", "faire", "obtenir", "fournir")),
        ("fourni", "VER:pper"),
        ("ordre", "NOM"),
        ("circulent", "VER:pres"),
        ("vérifie", "VER:pres"),
        ("vérifiées", "VER:pper"),
        ("vérifiant", "VER:ppre"),
        ("circulait", "VER:impf"),
        ("circulera", "VER:futu"),
        ("devrait", "VER:cond"),
        ("soit", "VER:subp"),
        ("des", "PRP:det"),
        ("et", "KON"),
        ("%", "SYM"),
    ],
)
def test_the_lexicon_tagger_reads_a_french_category_from_the_form(word, category):
    assert words_of(tag("lexicon", "fr", word))[0].category == category


def test_spacy_reads_words_in_context():
    need_models()
    words = words_of(tag("spacy:en_core_web_sm", "en", "They signal when the signal fails."))
    assert [word.pos for word in words if word.text == "signal"] == ["VERB", "NOUN"]


def test_a_tagged_doc_gives_our_tokens_with_its_tags():
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    words, tags = ["They", "signal", "TVM430"], ["PRP", "VBP", "NN"]
    doc = Doc(Vocab(), words=words, pos=["PRON", "VERB", "NOUN"], tags=tags)
    read = [
        (word.text, word.category) for word in words_of(tokens_from_doc(doc, get_language("en")))
    ]
    assert read == [("They", "PRP"), ("signal", "VBP"), ("TVM", "NNP"), ("430", "CD")]


def test_a_missing_model_gets_the_steps_to_install_it():
    with pytest.raises(OntosegError, match="python -m spacy download fr_absent_model"):
        tag("spacy:fr_absent_model", "fr", "Le train.")


def test_a_model_of_another_language_is_refused():
    need_models()
    with pytest.raises(OntosegError, match="is for en, but the text's language is fr"):
        tag("spacy:en_core_web_sm", "fr", "Le train.")


def test_a_missing_treetagger_gets_the_steps_to_install_it(stand_in_folder, tmp_path):
    with pytest.raises(OntosegError, match=r"install-tagger\.sh.*TAGDIR"):
        tag(f"treetagger:{tmp_path}", "fr", "Le train.")
    with pytest.raises(OntosegError, match=r"german\.par"):
        tag(f"treetagger:{stand_in_folder}", "de", "Der Zug.")


def test_a_treetagger_that_dies_is_reported(stand_in_folder, tmp_path):
    (tmp_path / "lib").symlink_to(stand_in_folder / "lib")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/tree-tagger").write_text("#!/bin/sh\nexit 1")
    (tmp_path / "bin/tree-tagger").chmod(0o755)
    with pytest.raises(OntosegError, match="TreeTagger cannot be used"):
        tag(f"treetagger:{tmp_path}", "fr", "Le train.")


def test_the_default_path_imports_neither_spacy_nor_regex():
    script = (
        "import sys, ontoseg; ontoseg.annotate('Le train roule.', lang='fr');"
        "print({'spacy', 'regex', 'treetaggerwrapper'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_language_whose_lists_lack_irregular_nouns_has_lemmas():
    annotated = Pipeline(lang="es").annotate("Los trenes llegan a las estaciones.")
    assert list(annotated.sentences[0].vector) == ["tren", "llegar", "estación"]
