"""The paper's Algorithm 1: an ontology's labels, written out as JAPE."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby

from ontoseg.language import get_language
from ontoseg.language.detection import detect_language
from ontoseg.language.language import Language
from ontoseg.language.morphology import morphology_of
from ontoseg.language.tokens import fold, split_words
from ontoseg.language.variants import unaccented
from ontoseg.ontology.model import Element, Label, Ontology
from ontoseg.rules.jape.sheet import GIVEN_TYPES, SIGNIFICANT
from ontoseg.rules.jape.syntax import KEYWORDS
from ontoseg.rules.labels import build_rules, label_keys

_HEADER = """\
// One rule for each element, with one alternative for each of its labels.
// `strict` keeps a match within its unit, and prefers the label closest to the text.
"""
# Names that the language keeps for itself, and types that a rule must not add to by chance.
_TAKEN = (*KEYWORDS, "true", "false", *GIVEN_TYPES, SIGNIFICANT)


def write_rules(ontology: Ontology, language: Language | None = None) -> Iterator[str]:
    """The text of a grammar, in pieces. With no language given, a phase for each of its own."""
    languages = [language] if language else _languages(ontology)
    yield _HEADER
    for each in languages:
        only = f" language = {each.code}" if len(languages) > 1 else ""
        yield f"\nPhase: Ontology_{each.code}\nInput: Token Split\n"
        yield f"Options: control = appelt strict = true{only}\n"
        yield from _rules(ontology, each)


def _rules(ontology: Ontology, language: Language) -> Iterator[str]:
    rules, names = build_rules(ontology, language), _Names()
    if blocked := [label for label in ontology.blocked if label.serves(language.code)]:
        yield f"\nRule: {names.new('Blocked')}\nPriority: 1\n{_pattern(blocked, language)}"
        yield "\n--> {}\n"
    for _, group in groupby(rules, key=lambda rule: rule.element.iri):
        alternatives = list(group)
        element = alternatives[0].element
        pattern = _pattern([rule.label for rule in alternatives], language)
        yield _rule(element, names.new(element.name), pattern, language)


def _languages(ontology: Ontology) -> list[Language]:
    """French and English as far as it has them, or else its commonest. With no tags, words tell."""
    labels = [label for element in ontology.elements.values() for label in element.labels]
    tags = Counter(label.language for label in labels if label.language)
    if not tags:
        return [detect_language("\n".join(label.text for label in labels))]
    codes = [code for code in ("fr", "en") if code in tags] or [tags.most_common(1)[0][0]]
    if others := ", ".join(sorted(set(tags) - set(codes))):
        logging.getLogger(__name__).warning("Use --lang to write the labels in %s.", others)
    return list(map(get_language, codes))


def _rule(element: Element, name: str, pattern: str, language: Language) -> str:
    label = quote(element.label(language.code))
    features = f"kind = {quote(element.name)}, rule = {name}, label = {label}"
    return (
        f"\nRule: {name}\n{pattern}:{name}\n"
        f"--> :{name}.{name} = {{\n  {features},\n  iri = {quote(element.iri)}\n}}\n"
    )


def _pattern(labels: Iterable[Label], language: Language) -> str:
    sequences = dict.fromkeys(_lemmas(label.text, language) for label in labels)
    return "(\n    " + "\n  | ".join(map(_sequence, sequences)) + "\n)"


def _sequence(lemmas: Sequence[str]) -> str:
    return "(" + " ".join(f"{{Token.lemma == {quote(lemma)}}}" for lemma in lemmas) + ")"


def _lemmas(label: str, language: Language) -> tuple[str, ...]:
    """Each word's key, unless that would be read back as another: then, the word itself."""
    analyse = morphology_of(language).analyse
    forms = [word[0] for word in split_words(label, language)]
    return tuple(
        next((each for each in (key, form.lower()) if analyse(each).keys[0] == key), form)
        for key, form in zip(label_keys(label, map(analyse, forms)), forms, strict=True)
    )


def quote(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    if not escaped.isprintable():
        escaped = "".join(each if each.isprintable() else _escape(each) for each in escaped)
    return f'"{escaped}"'


def _escape(character: str) -> str:
    digits = character.encode("utf-16-be", "surrogatepass").hex()
    return "".join(f"\\u{digits[at : at + 4]}" for at in range(0, len(digits), 4))


class _Names:
    """Distinct names that need no quotes."""

    def __init__(self) -> None:
        self._taken = {name.lower(): count(2) for name in _TAKEN}

    def new(self, wanted: str) -> str:
        base = re.sub(r"[^A-Za-z0-9_]+", "_", unaccented(fold(wanted)))
        name = base = base if base[:1].isalpha() else f"E_{base}"
        while name.lower() in self._taken:
            name = f"{base}_{next(self._taken[base.lower()])}"
        self._taken[name.lower()] = count(2)
        return name
