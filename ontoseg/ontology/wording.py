"""Labels as a text would word them: without codes or qualifiers, and identifiers split."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ontoseg.ontology.labels import tidy
from ontoseg.ontology.model import Label
from ontoseg.ontology.vocabulary import local_name, name_key

_CODE = re.compile(
    r"[\[(]?(?P<code>(?:[A-Z]+[.-]?)*+\d+[a-z]?(?:[.-](?:[A-Z]*\d+[a-z]?|[A-Z](?=\.\d)))*+)"
    r"(?P<mark>\.?\s*[-–—:]\s*|[\]).]\s+|\s+)(?P<words>[^\W\d_].+)"
)
_QUALIFIER = re.compile(r"(.{2,}?) [(\[]([^()\[\]]*[^\W\d_]{2}[^()\[\]]*)[)\]]")
_OPTIONAL_ENDING = re.compile(r"(?<=[^\W\d_]{3})\((?:e?s|e|x)\)(?!\w)")
_IDENTIFIER = re.compile(r"[^\W_]+(?:_[^\W_]+)+|[^\W\d_][a-zà-ÿœ]{2,}(?:[A-ZÀ-Þ]+[a-zà-ÿœ]{2,})+")
_OPAQUE = re.compile(r"\d{4}|^.$|^[^\W\d_]{0,2}[\W\d_]+$|[0-9a-f]{8}-|(?:\d+[A-Za-z]+){3}")
_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+|\d+")
_ELISION = re.compile(r"(?<= )([dl]|qu) (?=[aeiouyhàâéèêîôœ])", re.IGNORECASE)
_FEWEST_CODED = 3


def reword(labels: dict[str, list[Label]], notations: Mapping[str, str], spell_names: bool) -> None:
    """Adds to each element's labels. Those that the ontology states all stay."""
    coded = _coded_namespaces(labels)
    for iri, stated in labels.items():
        if spell_names or not stated:
            _add(stated, _from_name(local_name(iri), preferred=not stated))
        for label in tuple(stated):
            text = label.text
            # Most labels are plain words, and these tests are much quicker than the patterns.
            is_plain = text[1:2].islower() and " " in text and "(" not in text and text[-1] != "]"
            if not is_plain and label.origin == "stated":
                _add(stated, _wordings(label, iri, notations, coded))


def _add(labels: list[Label], more: Iterable[Label]) -> None:
    for label in more:
        key = label.text.lower(), label.language
        if all(key != (other.text.lower(), other.language) for other in labels):
            labels.append(label)


def split_name(name: str) -> str:
    """`SignalDArret` and `signal_d_arret` give "signal d arret". Acronyms keep their capitals."""
    shape = "".join(
        "A" if letter.isupper() else "s" if letter == "s" else "a" if letter.isalpha() else letter
        for letter in name
    )
    words = [name[word.start() : word.end()] for word in _WORD.finditer(shape)]
    shouts = name.isupper() and len(words) > 1
    return " ".join(
        word if word[:2].isupper() and word[1:] and not shouts else word.lower() for word in words
    )


def _from_name(name: str, preferred: bool) -> Iterator[Label]:
    if not _OPAQUE.search(name) and (text := split_name(tidy(name))):
        yield from _with_elision(Label(text, preferred=preferred, origin="name"))


def _with_elision(label: Label) -> Iterator[Label]:
    """An untagged name may be French ("signal d'arret") or not ("vitamin d intake")."""
    elided = _ELISION.sub(r"\1'", label.text)
    if elided != label.text and label.language in ("fr", ""):
        yield label._replace(text=elided, language="fr")
    if elided == label.text or label.language != "fr":
        yield label


def _wordings(
    label: Label, iri: str, notations: Mapping[str, str], coded: Sequence[str]
) -> Iterator[Label]:
    text = label.text
    if " " not in text and _IDENTIFIER.fullmatch(text) and not _OPAQUE.search(text):
        yield from _with_elision(label._replace(text=split_name(text), origin="name"))
        return
    if (parts := _CODE.fullmatch(text)) and _is_code(parts, iri, notations.get(iri), coded):
        text = parts["words"]
        yield label._replace(text=text, origin="trimmed")
    if ")" in text and (singular := _OPTIONAL_ENDING.sub("", text)) != text:
        text = singular
        yield label._replace(text=text, origin="trimmed")
    if text[-1] in ")]" and (parts := _QUALIFIER.fullmatch(text)):
        head, aside = parts.groups()
        # Not preferred: "crane (bird)" yields to an element whose whole label is "crane".
        part = label._replace(preferred=False, origin="trimmed")
        head_is_short, aside_is_short = _abbreviates(head, aside), _abbreviates(aside, head)
        yield part._replace(text=head, abbreviation=head_is_short or label.abbreviation)
        if head_is_short or aside_is_short:
            yield part._replace(text=aside, abbreviation=aside_is_short)


def _is_code(parts: re.Match[str], iri: str, notation: str | None, coded: Sequence[str]) -> bool:
    """ "A2.1-Derailment" is led by a code, but "C3-convertase" and "B12 deficiency" are not."""
    code, mark = parts["code"], parts["mark"].strip()
    is_outline = code.count(".") > 1 or ("." in code and code[0].isalpha())
    if (is_outline and mark and _looks_coded(parts)) or ("." in code and parts["mark"] == " - "):
        return True
    if code == notation or code == local_name(iri):
        return bool(mark) or "." in code or parts["words"][0].isupper()
    return _looks_coded(parts) and _namespace(iri) in coded


def _looks_coded(parts: re.Match[str]) -> bool:
    mark = parts["mark"]
    if mark.isspace():
        return "." in parts["code"] and parts["words"][0].isupper()
    return " " in mark or parts["words"][0].isupper()


def _coded_namespaces(labels: Mapping[str, Sequence[Label]]) -> list[str]:
    """Those in which most labels seem led by a code: there, a doubtful one is a code too."""
    coded = Counter(
        _namespace(iri)
        for iri, found in labels.items()
        if found and not found[0].text[1:2].islower()
        if (parts := _CODE.fullmatch(found[0].text)) and _looks_coded(parts)
    )
    sizes = Counter(map(_namespace, labels)) if coded else coded
    return [name for name, n in coded.items() if n >= _FEWEST_CODED and 2 * n > sizes[name]]


def _namespace(iri: str) -> str:
    return iri[: max(iri.rfind("#"), iri.rfind("/"))]


def _abbreviates(short: str, long: str) -> bool:
    """Capitals that all come, in order, from the words of `long`, starting with its first."""
    if " " in short or " " not in long or sum(map(str.isupper, short)) < 2:
        return False
    letters, rest = name_key(short).replace(".", ""), iter(name_key(long))
    return letters[0] == next(rest, "") and all(letter in rest for letter in letters[1:])
