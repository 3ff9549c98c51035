"""Which language a text is in."""

import re
from collections import Counter
from collections.abc import Set

from ontoseg.errors import OntosegError
from ontoseg.language.english import ENGLISH
from ontoseg.language.french import FRENCH
from ontoseg.language.language import Language, words
from ontoseg.language.lexicon import UNLISTED, load_lexicon
from ontoseg.language.tokens import fold

#: The commonest words of the languages that might pass for French or English.
_OTHERS = {
    "Catalan": "el els amb per és del dels les la de que un una en es al als més són no ha pot",
    "Croatian or Slovene": "je se za na da ili ali ki koji nije od su če ako pri kot kao",
    "Czech": "je se na že nebo jsou pro při podle musí být který ve do od po jako před",
    "Danish or Norwegian": "og er det til på af av ikke skal som med der den har ved eller kan fra",
    "Dutch": "het een van de en is op te dat niet voor met zijn wordt worden moet bij aan naar als",
    "Finnish": "ja ei että tai on ovat kun jos sekä myös ole kanssa mukaan joka ennen se",
    "German": """der die das und ist nicht mit von zu den dem des ein eine einer im für auf wird
        werden sind bei vor nach muss sich oder auch wenn durch zum zur aus es""",
    "Hungarian": "az és hogy nem egy vagy kell meg van csak előtt után ha is",
    "Indonesian": "yang dan di dengan untuk tidak dari ini itu pada harus ke atau",
    "Italian": """il di che è la le del della delle dei degli un una per con non sono si al alla nel
        nella gli da dal deve essere lo più ed l' dell' all' se ne e questo può""",
    "Polish": "się nie na jest że do od przez dla lub oraz są być przed po jak przy ze",
    "Portuguese": """os do da dos das não uma um em para com por que de se ao é são na pelo pela
        deve ou mais foi e o no sem""",
    "Romanian": "și şi în este cu pentru nu la de un pe sau care din să sunt trebuie ce se",
    "Spanish": """el los las del la de que y en un una es se por con para al su sus lo como más debe
        está son ante cuando le entre si no sin hay puede este esta pero o""",
    "Swedish": "och är att det som på för med inte ska av till den har ett vid eller från",
    "Turkish": "ve bir bu için ile olarak veya değil olan gibi önce sonra daha",
}
_OTHER_WORDS = {name: words(listed) for name, listed in _OTHERS.items()}
_OWN = ENGLISH.function_words.keys() | FRENCH.function_words.keys()
_FOREIGN = frozenset[str]().union(*_OTHER_WORDS.values())
_CLUES = _FOREIGN - _OWN
#: Function words of one language that are nouns or symbols in the other.
_FALSE_FRIENDS = words("an but car comment i ma mine once par pendant plus pour sa son ton y")
_SHARED = _FOREIGN | _FALSE_FRIENDS | (ENGLISH.function_words.keys() & FRENCH.function_words.keys())
#: The words that speak for one language alone.
_TELLING = {one: one.function_words.keys() - _SHARED for one in (ENGLISH, FRENCH)}
_PLAINLY_FRENCH = FRENCH.function_words.keys() - ENGLISH.function_words.keys() - _FALSE_FRIENDS
#: Not a name, a part of a formula, or so long that it may well be a technical term.
_PLAIN_WORD = re.compile(r"(?<!\S)[a-zà-ž]{3,10}+(?=[.,;:]?(?!\S))")
_WORD = re.compile(r"[^\W\d_]++(?:'(?=\w\w))?")
_EXOTIC = re.compile("[^a-zàâçéèêëîïôùûüÿ']{2}|[áãäåíìñóòõöøúýðþß\u0100-\u024f\u1e00-\u1eff]")
#: Characters read first, and then if those leave a doubt.
_GLANCE, _SAMPLE = 1200, 12000
_PLACES = 6


def detect_language(text: str) -> Language:
    """By function words; in a text with too few, such as a list of terms, by the word lists."""
    for size in (_GLANCE, _SAMPLE):
        excerpt = _excerpt(text, size)
        sample = _words(excerpt)
        telling = {one: _count(sample, own) for one, own in _TELLING.items()}
        best = max(telling, key=telling.__getitem__)
        rivals = sum(telling.values()) - telling[best] + _count(sample, _CLUES)
        # Any one word may be another language's too, however often it comes.
        variety = len(sample.keys() & _TELLING[best])
        is_clear = telling[best] > 4 * rivals and telling[best] >= 0.1 * sample.total()
        is_clear &= variety >= min(5, sample.total() / 8)
        if is_clear and _count(sample, best.function_words.keys()) > 1:
            return best
    if not sample:
        return ENGLISH
    unknown = {language: _unknown(sample, language) for language in telling}
    best = _best_known(sample, unknown, telling)
    _refuse_others(excerpt, sample, unknown[best], sum(telling.values()))
    return best


def _excerpt(text: str, size: int) -> str:
    """Passages from all through the text, which may open with an abstract in another language."""
    if len(text) > size:
        step, length = len(text) // _PLACES, size // _PLACES
        starts = range((step - length) // 2, len(text) - length, step)
        parts = (text[start : start + length] for start in starts)
        text = " ".join(part[part.find(" ") + 1 :].rsplit(" ", 1)[0] for part in parts)
    return fold(text)


def _words(text: str) -> Counter[str]:
    found = _WORD.findall(text)
    # In a text with small letters, "DES" or "UN" is an acronym.
    if not text.isupper():
        found = [word for word in found if len(word) == 1 or not word.isupper()]
    return Counter(map(str.lower, found))


def _count(sample: Counter[str], listed: Set[str]) -> int:
    return sum(map(sample.__getitem__, sample.keys() & listed))


def _best_known(
    sample: Counter[str], unknown: dict[Language, set[str]], telling: dict[Language, int]
) -> Language:
    def score(language: Language) -> int:
        function_words = _count(sample, language.function_words.keys() - _FALSE_FRIENDS)
        return function_words + telling[language] - _count(sample, unknown[language])

    # French without an accent or a function word is rare, and many terms are in both lists.
    is_bare = all(map(str.isascii, sample)) and not _count(sample, _PLAINLY_FRENCH)
    return FRENCH if score(FRENCH) - score(ENGLISH) > is_bare * sample.total() / 5 else ENGLISH


def _unknown(sample: Counter[str], language: Language) -> set[str]:
    entry = load_lexicon(language.code).entry
    return {word for word in sample.keys() - language.function_words if entry(word) == UNLISTED}


def _refuse_others(text: str, sample: Counter[str], unknown: set[str], telling: int) -> None:
    """Unknown words alone prove little: a list of genes or chemicals has many."""
    clues = {name: sample.keys() & listed - _OWN for name, listed in _OTHER_WORDS.items()}
    name = max(clues, key=lambda name: _count(sample, clues[name]))
    strange = unknown.intersection(_PLAIN_WORD.findall(text))
    # Terms come in families, which share their first letters.
    families = len({word[:4] for word in strange})
    evidence = (
        min(_count(sample, strange), 2 * families)
        + 2 * _count(sample, set(filter(_is_exotic, unknown)))
        + _count(sample, clues[name]) * min(len(clues[name]), 3)
        - telling
    )
    if evidence > 0.3 * sample.total() + 1.5:
        is_named = len(clues[name]) > 2 and _count(sample, clues[name]) > 0.07 * sample.total()
        seems = f"{name}, not French or English" if is_named else "neither French nor English"
        raise OntosegError(f"the text seems to be {seems}. Name its language with --lang.")


def _is_exotic(word: str) -> bool:
    """Spelt with a letter that French and English lack. A Greek letter alone is a symbol."""
    return len(word) > 2 and bool(_EXOTIC.search(word))
