"""Terms to add to an ontology, counted over a corpus and ranked."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.exploration.excerpts import Excerpt, excerpt
from ontoseg.exploration.phrases import unknown_phrases

FEWEST_USES = 2
_EXAMPLES = 2
#: A lone noun is far less often a term than a phrase that comes as many times.
_WEIGHT_BY_LENGTH = (0.3, 1.0, 1.2)


class MissingTerm(NamedTuple):
    term: str
    score: float
    occurrences: int
    documents: int
    #: The IRI of the element that its head names.
    broader: str | None
    examples: tuple[Excerpt, ...]


@dataclass(slots=True)
class _Uses:
    forms: dict[str, int] = field(default_factory=dict)
    examples: list[Excerpt] = field(default_factory=list)
    documents: int = 1
    broader: str | None = None


class Tally:
    def __init__(self, annotated: AnnotatedText) -> None:
        self._uses: dict[tuple[str, ...], _Uses] = {}
        for key, form, start, end, broader in unknown_phrases(annotated):
            uses = self._uses.get(key) or self._uses.setdefault(key, _Uses(broader=broader))
            uses.forms[form] = uses.forms.get(form, 0) + 1
            if len(uses.examples) < _EXAMPLES:
                uses.examples.append(excerpt(annotated, start, end))

    def add(self, other: "Tally") -> None:
        for key, more in other._uses.items():
            uses = self._uses.setdefault(key, more)
            if uses is not more:
                for form, times in more.forms.items():
                    uses.forms[form] = uses.forms.get(form, 0) + times
                # Examples from two documents say more than two from one.
                if uses.documents == 1:
                    uses.examples[1:] = more.examples[:1]
                uses.documents += more.documents

    def ranked(self) -> list[MissingTerm]:
        """In the manner of the C-value: length counts, and use inside a longer phrase does not."""
        counts = {key: sum(uses.forms.values()) for key, uses in self._uses.items()}
        counts = {key: count for key, count in counts.items() if count >= FEWEST_USES}
        inside_longer: Counter[tuple[str, ...]] = Counter()
        for key, count in counts.items():
            for first in range(len(key)):
                for stop in range(first + 1, len(key) + bool(first)):
                    part = key[first:stop]
                    inside_longer[part] = max(inside_longer[part], count)
        candidates = [
            self._candidate(key, count, count - inside_longer[key])
            for key, count in counts.items()
            if count - inside_longer[key] >= FEWEST_USES
        ]
        return sorted(candidates, key=lambda each: (-each.score, each.term))

    def _candidate(self, key: tuple[str, ...], count: int, on_its_own: int) -> MissingTerm:
        uses = self._uses[key]
        weight = _WEIGHT_BY_LENGTH[: len(key)][-1]
        term = max(uses.forms, key=lambda form: (uses.forms[form], -len(form)))
        score = round(weight * sqrt(on_its_own * sqrt(uses.documents)), 3)
        return MissingTerm(term, score, count, uses.documents, uses.broader, tuple(uses.examples))
