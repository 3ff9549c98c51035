"""The tags that grammars test as `Token.category`: TreeTagger's in French, Penn's in English."""

import re
from collections.abc import Mapping

from ontoseg.language.language import Language, grouped
from ontoseg.language.tokens import fold

#: A model's reading of a word's inflection, as universal features: `{"Tense": "Past"}`.
Inflection = Mapping[str, str]

_FRENCH_BY_POS = grouped(
    {
        "NOM": "NOUN",
        "NAM": "PROPN",
        "ADJ": "ADJ",
        "ADV": "ADV PART",
        "PRP": "ADP",
        "KON": "CCONJ SCONJ",
        "PRO:IND": "PRON DET",
        "NUM": "NUM",
        "INT": "INTJ",
        "PUN": "PUNCT",
        "SYM": "SYM",
        "ABR": "X",
    }
)
_FRENCH_BY_FORM = grouped(
    {
        "DET:ART": "le la les l' un une",
        "DET:POS": "mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs",
        "PRP:det": "du des au aux",
        "PRO:DEM": "ce c' ç' cet cette ces ça ceci cela celui celle ceux celles",
        "PRO:PER": """je j' tu il elle on nous vous ils elles me m' te t' se s' moi toi soi lui
            eux y""",
        "PRO:POS": "sien sienne siens siennes",
        "PRO:REL": """qui quoi dont où lequel laquelle lesquels lesquelles duquel desquels
            desquelles auquel auxquels auxquelles""",
        "SENT": ". ! ?",
        "PUN:cit": '" « » “ ”',
        "SYM": "% € $ £ + = < > ± × ° § & * #",
    }
)
_FRENCH_PRONOUNS = grouped({"PRO:PER": "le la les l' leur en", "PRO:REL": "que qu'"})
_FRENCH_TENSES = {"Fut": "futu", "Imp": "impf", "Past": "simp"}
# The first that fits a verb's form gives its tense.
_FRENCH_ENDINGS = re.compile(
    r"""(?P<subp>soi[st]|soient|aie|ait|aient|puisse(?:nt)?|fasse(?:nt)?)
    | (?P<pres>[fsv]ai[st]|suis|vit|.*(?:fait|dit|crit|duit|truit)|.*(?:naît|raît))
    | (?P<cond>(?:.*[eidtuv]|pour|ver)r(?:ai[st]|aient|ions|iez))
    | (?P<futu>(?:.*[eidtuv]|pour|ver)r(?:ai|as?|ons|ez|ont))
    | (?P<impf>.*(?:ai[st]|aient|ions|iez))
    | (?P<ppre>.*ant)
    | (?P<simp>fut|furent|eut|eurent)
    | (?P<pper>.*(?:é|[^gq]u|û|is|ert|fait|dit|crit|duit)e?s?|.*ie?s|.*i)""",
    re.VERBOSE,
)

_PENN_BY_POS = grouped(
    {
        "JJ": "ADJ",
        "RB": "ADV PART",
        "IN": "ADP SCONJ",
        "CC": "CCONJ",
        "DT": "DET",
        "PRP": "PRON",
        "CD": "NUM",
        "UH": "INTJ",
        "SYM": "SYM PUNCT",
        "NN": "X",
    }
)
_PENN_BY_FORM = grouped(
    {
        "MD": "can cannot could may might must shall should will would ought 'll 'd",
        "PRP$": "my your his her its our their",
        "WDT": "which whatever whichever",
        "WP": "who whom what whoever",
        "WP$": "whose",
        "WRB": "when whenever where wherever whereby wherein how why",
        "EX": "there",
        "TO": "to",
        "POS": "'s",
        "VBP": "am are 're 'm 've",
        "VBD": "was were had did",
        ".": ". ! ?",
        ",": ",",
        ":": ": ; - — ...",
        "(": "( [ {",
        ")": ") ] }",
        "``": "“",
        "''": "\" ” '",
        "$": "$ £ €",
    }
)
# TreeTagger's and spaCy's English tags, where they are not Penn's as GATE writes them.
_TO_PENN = {
    **{"NP": "NNP", "NPS": "NNPS", "PP": "PRP", "PP$": "PRP$", "IN/that": "IN", "SENT": "."},
    **{"-LRB-": "(", "-RRB-": ")", "HYPH": ":", "NFP": "SYM"},
}

_POS_OF_TAG = {
    "fr": grouped(
        {
            "NOUN": "NOM",
            "PROPN": "NAM ABR",
            "VERB": "VER",
            "ADJ": "ADJ",
            "ADV": "ADV",
            "ADP": "PRP",
            "DET": "DET",
            "PRON": "PRO",
            "NUM": "NUM",
            "INTJ": "INT",
        }
    ),
    "en": grouped(
        {
            "NOUN": "NN NNS",
            "PROPN": "NNP NNPS",
            "VERB": "VB VBD VBG VBN VBP VBZ",
            "AUX": "MD",
            "ADJ": "JJ JJR JJS",
            "ADV": "RB RBR RBS WRB",
            "ADP": "IN RP",
            "CCONJ": "CC",
            "DET": "DT PDT WDT PRP$ WP$",
            "PRON": "PRP WP EX",
            "PART": "TO POS",
            "NUM": "CD",
            "INTJ": "UH",
        }
    ),
}


def category(
    language: Language, text: str, lemma: str, pos: str, inflection: Inflection | None = None
) -> str:
    """With no `inflection`, the ending is all there is to go by. Other languages keep `pos`."""
    form = fold(text).lower()
    if language.code == "fr":
        return _french(form, lemma, pos, inflection)
    return _penn(form, lemma, pos) if language.code == "en" else pos


def standard_tag(language: Language, tag: str) -> str:
    """A tagger's own tag, as grammars know it."""
    if language.code != "en":
        return tag
    return _TO_PENN.get(tag) or re.sub("^V[VH]", "VB", tag)


def pos_of(language: Language, tag: str) -> str:
    """The universal part of speech of a standard tag, or nothing if the tag does not tell."""
    return _POS_OF_TAG.get(language.code, {}).get(tag.partition(":")[0], "")


def _french(form: str, lemma: str, pos: str, inflection: Inflection | None) -> str:
    if pos in ("VERB", "AUX"):
        return f"VER:{_tense(inflection) if inflection else _guess_tense(form, lemma)}"
    if pos == "PRON" and form in _FRENCH_PRONOUNS:
        return _FRENCH_PRONOUNS[form]
    if pos not in ("NOUN", "PROPN") and form in _FRENCH_BY_FORM:
        return _FRENCH_BY_FORM[form]
    return _FRENCH_BY_POS.get(pos, pos)


def _tense(inflection: Inflection) -> str:
    tense = inflection.get("Tense", "")
    match inflection.get("VerbForm"), inflection.get("Mood"):
        case "Inf", _:
            return "infi"
        case "Part", _:
            return "ppre" if tense == "Pres" else "pper"
        case _, "Cnd":
            return "cond"
        case _, "Imp":
            return "impe"
        case _, "Sub":
            return "subi" if tense == "Imp" else "subp"
    return _FRENCH_TENSES.get(tense, "pres")


def _guess_tense(form: str, lemma: str) -> str:
    if form == lemma and form.endswith(("er", "ir", "re")):
        return "infi"
    if lemma.endswith("er") and form.removesuffix("s") == lemma[:-1]:
        return "pres"
    found = _FRENCH_ENDINGS.fullmatch(form)
    return (found and found.lastgroup) or "pres"


def _penn(form: str, lemma: str, pos: str) -> str:
    if pos in ("NOUN", "PROPN"):
        is_plural = form != lemma.lower() and form.endswith(("s", "men", "a", "i", "ren"))
        return ("NN" if pos == "NOUN" else "NNP") + "S" * is_plural
    if form in _PENN_BY_FORM:
        return _PENN_BY_FORM[form]
    if pos in ("VERB", "AUX"):
        if form == lemma:
            return "VB"
        return "VBG" if form.endswith("ing") else "VBZ" if form.endswith("s") else "VBN"
    if pos == "ADJ" and form != lemma and form.endswith(("er", "est")):
        return "JJR" if form.endswith("er") else "JJS"
    return _PENN_BY_POS.get(pos, pos)
