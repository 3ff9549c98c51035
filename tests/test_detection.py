import pytest

from ontoseg import Pipeline
from ontoseg.errors import OntosegError
from ontoseg.language import detection, get_language
from ontoseg.language.detection import detect_language


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("fr", "Le signal est fermé."),
        ("fr", "passage à niveau"),
        ("fr", "Freinage"),
        ("fr", "ARRÊT DU TRAIN EN PLEINE VOIE"),
        ("fr", "Aiguille, butoir, traverse, conducteur, voie"),
        ("fr", "Le mode Staff Responsible de l'ETCS suit le mode On Sight."),
        ("en", "The signal is at danger."),
        ("en", "level crossing"),
        ("en", "Tank car, dining car, ton"),
        ("en", "De novo Pax6 and Shh mutations in Mus musculus, per van der Berg et al."),
        ("en", "α-tubulin, β-catenin, TNF-α, 2-deoxy-D-ribose, Gly-Pro-Leu, BRCA1, DES"),
        ("en", "12 + 3"),
        ("en", ""),
    ],
)
def test_short_and_technical_texts(code, text):
    assert detect_language(text).code == code


@pytest.mark.parametrize(
    ("seems", "text"),
    [
        ("German", "Der Zug hält vor dem Signal und wartet auf den Befehl."),
        ("Spanish", "El maquinista debe detener el tren ante la señal y avisar al puesto."),
        ("Italian", "Il macchinista deve fermare il treno prima del segnale e avvisare il capo."),
        ("Portuguese", "O maquinista deve parar o comboio antes do sinal e não pode avançar."),
        ("Dutch", "De machinist moet de trein voor het sein stoppen en wacht op een opdracht."),
        ("neither", "Машинист останавливает поезд перед сигналом."),
        ("neither", "Dereva lazima asimamishe treni kabla ya ishara na kusubiri amri."),
    ],
)
def test_other_languages_are_refused(seems, text):
    with pytest.raises(OntosegError, match=f"seems to be {seems}.*--lang"):
        detect_language(text)


def test_prose_needs_no_word_list_and_outweighs_its_abstract(monkeypatch, stand_in):
    monkeypatch.setattr(detection, "load_lexicon", None)
    text = stand_in.read_text("utf-8")
    assert {detect_language(text[start : start + 900]).code for start in range(0, 9000, 900)} == {
        "fr"
    }
    assert detect_language("This is the abstract of the paper. " * 40 + text).code == "fr"


def test_another_language_has_lemmas_and_stop_words():
    annotated = Pipeline(lang="de-AT").annotate("Die Züge und die Signale.")
    assert annotated.sentences[0].vector == {"zug": 1, "signal": 1}


def test_a_language_without_stop_words_and_an_unknown_one():
    assert not get_language("cy").function_words
    with pytest.raises(OntosegError, match="'xx' is not supported"):
        get_language("xx")
