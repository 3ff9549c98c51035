"""Which language a text is in."""

import re
from collections import Counter
from collections.abc import Set

from ontoseg.errors import OntosegError
from ontoseg.language import ENGLISH, FIRST_CLASS, FRENCH
from ontoseg.language.language import Language, words
from ontoseg.language.lexicon import UNLISTED, load_lexicon
from ontoseg.language.tokens import fold

#: The commonest words of the languages that might pass for French or English.
_OTHERS = {
    "Catalan": "el els amb per és del dels les la de que un una en es al als aquest més són pel",
    "Czech": "je se na že nebo jsou pro při podle musí být který ve do od po jako před",
    "Danish or Norwegian": "og er det til på af av ikke skal som med der den har ved eller kan fra",
    "Dutch": "het een van de en is op te dat niet voor met zijn wordt worden moet bij aan naar",
    "Finnish": "ja ei että tai on ovat kun jos sekä myös ole kanssa mukaan joka ennen se",
    "German": """der die das und ist nicht mit von zu den dem des ein eine einer im für auf wird
        werden sind bei vor nach muss sich oder auch wenn durch zum zur aus es""",
    "Hungarian": "az és hogy nem egy vagy kell meg van csak előtt után ha is",
    "Indonesian": "yang dan di dengan untuk tidak dari ini itu pada harus ke atau",
    "Italian": """il di che è la le del della delle dei degli un una per con non sono si al alla nel
        nella gli da dal deve essere lo più ed l' dell' all' se ne""",
    "Polish": "się nie na jest że do od przez dla lub oraz są być przed po jak przy ze",
    "Portuguese": """os do da dos das não uma um em para com por que de se ao é são na pelo pela
        deve ou mais foi""",
    "Romanian": "și şi în este cu pentru nu la de un pe sau care din să sunt trebuie ce se",
    "Spanish": """el los las del la de que y en un una es se por con para al su sus lo como más debe
        está son ante cuando le entre si""",
    "Swedish": "och är att det som på för med inte ska av till den har ett vid eller från",
    "Turkish": "ve bir bu için ile olarak veya değil olan gibi önce sonra daha",
}
_OTHER_WORDS = {name: words(listed) for name, listed in _OTHERS.items()}
_OWN = ENGLISH.function_words.keys() | FRENCH.function_words.keys()
_FOREIGN = frozenset[str]().union(*_OTHER_WORDS.values())
#: The words that speak for one language alone.
_TELLING = {
    ENGLISH: ENGLISH.function_words.keys() - FRENCH.function_words.keys() - _FOREIGN - {"i"},
    FRENCH: FRENCH.function_words.keys() - ENGLISH.function_words.keys() - _FOREIGN - {"y"},
}
_WORD = re.compile(r"[^\W\d_]++(?:'(?=\w\w))?")
_EXOTIC = re.compile("[^a-zàâçéèêëîïôùûüÿ']{2}|[áãäåíìñóòõöøúýðþß\u0100-\u024f\u1e00-\u1eff]")
#: Characters read first, and then if those leave a doubt.
_GLANCE, _SAMPLE = 1200, 12000
_PLACES = 6


def detect_language(text: str) -> Language:
    """By function words; in a text with too few, such as a list of terms, by the word lists."""
    for size in (_GLANCE, _SAMPLE):
        sample = _sample(text, size)
        telling = {one: _count(sample, own) for one, own in _TELLING.items()}
        best = max(telling, key=telling.__getitem__)
        rivals = sum(telling.values()) - telling[best] + _count(sample, _FOREIGN - _OWN)
        if telling[best] > 3 * rivals and telling[best] >= max(2, 0.08 * sample.total()):
            return best
    return _by_word_lists(sample, telling) if sample else ENGLISH


def _sample(text: str, size: int) -> Counter[str]:
    """Words from all through the text, which may well open with an abstract in another language."""
    if len(text) > size:
        step, length = len(text) // _PLACES, size // _PLACES
        starts = range((step - length) // 2, len(text) - length, step)
        parts = (text[start : start + length] for start in starts)
        text = " ".join(part[part.find(" ") + 1 :].rsplit(" ", 1)[0] for part in parts)
    found = _WORD.findall(fold(text))
    # In a text with small letters, "DES" or "UN" is an acronym.
    if not text.isupper():
        found = [word for word in found if len(word) == 1 or not word.isupper()]
    return Counter(map(str.lower, found))


def _count(sample: Counter[str], listed: Set[str]) -> int:
    return sum(map(sample.__getitem__, sample.keys() & listed))


def _by_word_lists(sample: Counter[str], telling: dict[Language, int]) -> Language:
    def known(language: Language) -> set[str]:
        entry = load_lexicon(language.code).entry
        return {one for one in sample if one in language.function_words or entry(one) != UNLISTED}

    def score(language: Language) -> int:
        function_words = _count(sample, language.function_words.keys())
        return _count(sample, vocabulary[language]) + function_words + telling[language]

    vocabulary = {language: known(language) for language in FIRST_CLASS.values()}
    best = max(vocabulary, key=score)
    unknown = sample.keys() - vocabulary[ENGLISH] - vocabulary[FRENCH]
    _refuse_others(sample, unknown, sum(telling.values()))
    return best


def _refuse_others(sample: Counter[str], unknown: set[str], telling: int) -> None:
    """Unknown words alone prove nothing: a list of genes or chemicals has little else."""
    name = max(_OTHER_WORDS, key=lambda name: _count(sample, _OTHER_WORDS[name] - _OWN))
    clues = sample.keys() & _OTHER_WORDS[name] - _OWN
    strange = _count(sample, unknown) / sample.total()
    needed = max(2 * telling + 1, 0.05 * sample.total())
    if _count(sample, clues) >= needed and strange > (0.1 if len(clues) > 1 else 0.4):
        seems = f"{name}, not French or English"
    elif 2 * _count(sample, set(filter(_is_exotic, unknown))) > max(
        sample.total() / 2, 4 * telling
    ):
        seems = "neither French nor English"
    else:
        return
    raise OntosegError(f"the text seems to be {seems}. Name its language with --lang.")


def _is_exotic(word: str) -> bool:
    """Spelt with a letter that French and English lack. A Greek letter alone is a symbol."""
    return len(word) > 2 and bool(_EXOTIC.search(word))
