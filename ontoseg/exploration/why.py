"""Why a phrase does or does not give a mention."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ontoseg.annotation.mentions import Mention
from ontoseg.documents.document import Document
from ontoseg.errors import OntosegError
from ontoseg.language import FIRST_CLASS
from ontoseg.language.detection import detect_language
from ontoseg.language.language import Language
from ontoseg.language.tokens import fold
from ontoseg.pipeline import Pipeline
from ontoseg.rules.labels import LabelRule, is_distinctive
from ontoseg.rules.senses import keys_of

_LONGEST_PHRASE = 300
_APOSTROPHE = "['’ʼ]"


class NearLabel(NamedTuple):
    label: str
    iri: str
    lemmas: tuple[str, ...]
    fired: bool
    reason: str


class Diagnosis(NamedTuple):
    phrase: str
    language: str
    #: Each word, with the lemmas that it answers to.
    words: list[tuple[str, tuple[str, ...]]]
    #: What the phrase gives when it stands alone.
    mentions: list[Mention]
    labels: list[NearLabel]
    #: In the texts, how often its very words gave each set of mentions.
    in_texts: dict[str, int]


def occurrences(
    phrase: str, pipeline: Pipeline, document: Document
) -> tuple[Language, Counter[str]]:
    """What became of the phrase in a document, where its context has a say."""
    annotated = pipeline.annotate(document)
    mentions = [each for each in annotated.mentions if not each.nested]
    starts, ends = [each.start for each in mentions], [each.end for each in mentions]
    spaced = r"\s+".join(map(re.escape, phrase.split()))
    any_apostrophe = re.sub(_APOSTROPHE, _APOSTROPHE, spaced)
    pattern = re.compile(rf"(?<!\w){any_apostrophe}(?!\w)", re.IGNORECASE)
    outcomes = (
        mentions[bisect_right(ends, found.start()) : bisect_left(starts, found.end())]
        for found in pattern.finditer(document.text)
    )
    return annotated.language, Counter(
        ", ".join(f"{each.label} ({each.rule})" for each in outcome) or "no mention"
        for outcome in outcomes
    )


def check_phrase(phrase: str) -> None:
    if not 0 < len(phrase.strip()) <= _LONGEST_PHRASE:
        raise OntosegError(f"--why takes a phrase of 1 to {_LONGEST_PHRASE} characters.")


def diagnose(
    pipeline: Pipeline, phrase: str, found: Iterable[tuple[Language, Counter[str]]] = ()
) -> Diagnosis:
    """A few words cannot show their language, so it is the one whose labels come nearest."""
    in_texts: dict[Language, Counter[str]] = {}
    for language, outcomes in found:
        in_texts.setdefault(language, Counter()).update(outcomes)
    languages = [pipeline.language] if pipeline.language else in_texts or _likely_first(phrase)
    diagnoses, refusal = [], None
    for language in languages:
        try:
            diagnoses.append(
                _diagnose(pipeline, phrase, language, in_texts.get(language, Counter()))
            )
        except OntosegError as error:  # the ontology has no labels in this language
            refusal = error
    if refusal and not diagnoses:
        raise refusal
    return max(diagnoses, key=_aptness)


def _likely_first(phrase: str) -> list[Language]:
    """Untagged labels come as near in either language, and then the first wins."""
    try:
        likely = detect_language(phrase)
    except OntosegError:
        likely = None
    return sorted(FIRST_CLASS.values(), key=lambda language: language is not likely)


def _aptness(diagnosis: Diagnosis) -> tuple[int, int, int]:
    lemmas = {lemma.lower() for _, keys in diagnosis.words for lemma in keys}
    shared = (len(lemmas & {*map(str.lower, each.lemmas)}) for each in diagnosis.labels)
    matched = sum(len(each.text) for each in diagnosis.mentions)
    return sum(diagnosis.in_texts.values()), max(shared, default=0), matched


def _diagnose(
    pipeline: Pipeline, phrase: str, language: Language, in_texts: Counter[str]
) -> Diagnosis:
    finder, document = pipeline.finder_for(language), Document(phrase)
    units = np.array([[0, len(phrase)]])
    tokens = pipeline.tagger_for(language).tag(phrase, units)
    lookups = finder.find(phrase, tokens, np.array([0, len(tokens)]))
    mentions = lookups.mentions(document, tokens, language)
    words, near = finder.explain(phrase)
    # This goes through every label, which a phrase that matches can spare.
    unmatchable = [] if mentions else finder.unmatchable()
    obstacles = {(each.iri, label.text): reason for each, label, reason in unmatchable}
    blocked = [each.text for each in finder.ontology.blocked if _holds(phrase, each.text)]
    labels = {
        (rule.label.text, rule.element.iri): _judge(rule, words, mentions, blocked, language)
        for rule in near
    }
    for iri, label in finder.ontology.labels_like(phrase):
        reason = obstacles.get((iri, label.text))
        if not label.serves(language.code):
            reason = f"it is tagged @{label.language}, and the text is read as {language.code}"
        if reason:
            labels[label.text, iri] = NearLabel(label.text, iri, (), False, reason)
    ranked = sorted(labels.values(), key=lambda each: (not each.fired, bool(each.lemmas)))
    return Diagnosis(phrase, language.code, words, mentions, ranked, dict(in_texts.most_common()))


def _holds(phrase: str, part: str) -> bool:
    return fold(part).lower() in fold(phrase).lower()


def _judge(
    rule: LabelRule,
    words: Sequence[tuple[str, tuple[str, ...]]],
    mentions: Sequence[Mention],
    blocked: Sequence[str],
    language: Language,
) -> NearLabel:
    iri, label = rule.element.iri, rule.label.text
    own = [each for each in mentions if each.iri == iri]
    if fired := [each.text for each in own if each.matched == label]:
        return NearLabel(label, iri, rule.keys, True, f"it matches “{fired[0]}”")
    lemmas = {key for _, keys in words for key in keys}
    absent = [key for key in rule.keys if key not in lemmas and key[0].isalnum()]
    telling = [key for key in absent if key.isdigit() or is_distinctive([key], language)]
    rivals = [each for each in mentions if iri in each.alternatives]
    overlapping = [each for each in mentions if set(keys_of(each.text, language)) & set(rule.keys)]
    if own:
        reason = f"its element was found by “{own[0].matched}”"
    elif rivals:
        reason = f"it is ambiguous, and {rivals[0].rule} was preferred"
    elif telling and all(key.lower() in lemmas for key in telling):
        reason = f"{', '.join(telling)} must be in capitals"
    elif absent and (telling or not blocked):
        reason = f"the phrase lacks {', '.join(f'“{key}”' for key in telling or absent)}"
    elif overlapping:
        reason = f"its words went to the match of “{overlapping[0].matched}”"
    elif blocked:
        reason = f"the corrections block “{blocked[0]}”"
    else:
        reason = "its words are there, but in an order, a form or an idiom that it does not allow"
    return NearLabel(label, iri, rule.keys, False, reason)
