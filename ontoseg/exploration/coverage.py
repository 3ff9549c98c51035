"""How well an ontology fits a corpus."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ontoseg.annotation.mentions import MentionFinder
from ontoseg.documents.document import Document
from ontoseg.exploration.candidates import MissingTerm, Tally
from ontoseg.language.language import Language
from ontoseg.ontology.model import Element
from ontoseg.pipeline import Pipeline
from ontoseg.rules.senses import keys_of


class Reach(NamedTuple):
    """How much of one document the ontology reached."""

    source: str
    units: int
    units_with_mention: int
    mentions: int


class IdleLabel(NamedTuple):
    label: str
    iri: str
    reason: str


class AmbiguousLabel(NamedTuple):
    label: str
    elements: list[Element]
    #: How many mentions could have meant more than one of them.
    mentions: int


@dataclass
class Survey:
    """The counts of some documents in one language."""

    language: Language
    documents: list[Reach]
    #: Mentions by IRI and matched label, and by the set of IRIs that they could mean.
    labels: Counter[tuple[str, str]]
    doubts: Counter[frozenset[str]]
    phrases: Tally

    def add(self, other: "Survey") -> None:
        self.documents += other.documents
        self.labels.update(other.labels)
        self.doubts.update(other.doubts)
        self.phrases.add(other.phrases)


class Coverage(NamedTuple):
    language: str
    documents: list[Reach]
    #: The number of elements with a label in this language, and of those mentioned.
    elements: int
    elements_mentioned: int
    candidates: list[MissingTerm]
    ambiguous: list[AmbiguousLabel]
    unmatchable: list[IdleLabel]
    unmatched: list[IdleLabel]

    @property
    def total(self) -> Reach:
        _, *columns = zip(*self.documents, strict=True)
        return Reach("", *map(sum, columns))


def survey(pipeline: Pipeline, document: Document) -> Survey:
    annotated = pipeline.annotate(document)
    mentions = annotated.mentions
    return Survey(
        annotated.language,
        [Reach(document.source, len(annotated.units), annotated.units_with_mention, len(mentions))],
        Counter((each.iri, each.matched) for each in mentions),
        Counter(
            frozenset([each.iri, *each.alternatives]) for each in mentions if each.alternatives
        ),
        Tally(annotated),
    )


def coverage(pipeline: Pipeline, surveys: Iterable[Survey]) -> list[Coverage]:
    """One for each language, since each has its own labels. Empty documents have none."""
    totals: dict[Language, Survey] = {}
    for each in surveys:
        if each.documents[0].units and totals.setdefault(each.language, each) is not each:
            totals[each.language].add(each)
    return [_coverage(pipeline.finder_for(language), total) for language, total in totals.items()]


def _coverage(finder: MentionFinder, total: Survey) -> Coverage:
    code = total.language.code
    labelled = [each for each in finder.ontology.elements.values() if each.labels_in(code)]
    unmatchable = [
        IdleLabel(label.text, element.iri, reason)
        for element, label, reason in finder.unmatchable()
    ]
    ambiguous = [
        AmbiguousLabel(label, elements, total.doubts[frozenset(each.iri for each in elements)])
        for label, elements in finder.ambiguous()
    ]
    return Coverage(
        code,
        total.documents,
        elements=len(labelled),
        elements_mentioned=len({iri for iri, _ in total.labels}),
        candidates=[each for each in total.phrases.ranked() if not _is_label(each.term, finder)],
        ambiguous=sorted(ambiguous, key=lambda each: (-each.mentions, each.label)),
        unmatchable=unmatchable,
        unmatched=_unmatched(labelled, total, unmatchable),
    )


def _is_label(term: str, finder: MentionFinder) -> bool:
    """The ontology does not lack a label that its context or a blocked phrase held back."""
    like = finder.ontology.labels_like(term)
    return any(label.language in (finder.language.code, "") for _, label in like)


def _unmatched(
    elements: list[Element], total: Survey, unmatchable: list[IdleLabel]
) -> list[IdleLabel]:
    """Those of elements that are never mentioned come first."""
    language, impossible = total.language, {each[:2] for each in unmatchable}
    # Of two labels that differ only in inflection, the text's words match both.
    used = {(iri, keys_of(label, language)) for iri, label in total.labels}
    mentioned = {iri for iri, _ in used}
    outranked = frozenset[str]().union(*total.doubts) - mentioned
    absent, spare = [], []
    for element in elements:
        iri, labels = element.iri, element.labels_in(language.code)
        # Wordings that ontoseg derived are not the user's to mend, unless there is no other.
        written = [label for label in labels if label.origin not in ("trimmed", "name")]
        shown = written or (labels[:1] if iri not in mentioned else [])
        for text in dict.fromkeys(label.text for label in shown):
            if (text, iri) in impossible or iri in outranked:
                continue
            if iri not in mentioned:
                absent.append(IdleLabel(text, iri, "the element is never mentioned"))
            elif (iri, keys_of(text, language)) not in used:
                spare.append(IdleLabel(text, iri, "the element is mentioned by another label"))
    return absent + spare
