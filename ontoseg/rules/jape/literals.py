"""Rules that only list sequences of words, which go to the same index as an ontology's labels."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import cast

import numpy as np

from ontoseg.language.tokens import Word
from ontoseg.rules.index import SequenceIndex
from ontoseg.rules.jape.automaton import Claim
from ontoseg.rules.jape.stream import Stream
from ontoseg.rules.jape.syntax import Comparison, Constraint, Group, Rule, Step
from ontoseg.rules.jape.vocabulary import Vocabulary, spelling

Words = tuple[Comparison, ...]
#: The offset at which some rules' matches end, and the claims of those rules, best first.
Ending = tuple[int, tuple[Claim, ...]]

# No key holds a space, so a string cannot be taken for a lemma.
_STRING = " "


def literal_sequences(rule: Rule) -> list[Words] | None:
    """The rule's alternatives, if each is a run of `Token.lemma ==` and `Token.string ==`."""
    if set(rule.pattern.labels) != rule.pattern.outer_labels():
        return None
    return _sequences(rule.pattern)


def _sequences(group: Group) -> list[Words] | None:
    if (group.least, group.most) != (1, 1):
        return None
    sequences: list[Words] = []
    for parts in group.alternatives:
        if len(parts) == 1 and isinstance(parts[0], Group):
            inner = _sequences(parts[0])
        else:
            words = tuple(filter(None, map(_word, parts)))
            inner = [words] if len(words) == len(parts) else None
        if inner is None:
            return None
        sequences += inner
    return sequences


def _word(part: Step | Group) -> Comparison | None:
    match part:
        case Step((Constraint("Token", (only,), (), ()),), ()):
            is_word = only.feature in ("lemma", "string") and isinstance(only.value, str)
            return only if is_word and only.operator == "==" else None
    return None


class Literals:
    def __init__(
        self,
        sequences: Mapping[int, list[Words]],
        rules: Sequence[Rule],
        vocabulary: Vocabulary,
        *,
        count_detours: bool,
    ) -> None:
        self.rules = sequences.keys()
        self._vocabulary, self._count_detours = vocabulary, count_detours
        self._claims = [
            Claim(-rules[rule].priority, 0, rule) for rule in sequences for _ in sequences[rule]
        ]
        flat = [words for alternatives in sequences.values() for words in alternatives]
        keys = {word: self._key(word) for word in {word for words in flat for word in words}}
        self._has_strings = any(word.feature == "string" for word in keys)
        self._index = SequenceIndex.build([[keys[word] for word in words] for words in flat])

    def endings(self, stream: Stream) -> dict[int, list[Ending]]:
        """The matches that start at each node."""
        if "Token" not in stream.types or not len(layer := stream.sheet["Token"]):
            return {}
        tokens = np.flatnonzero(stream.kind == stream.types.index("Token"))
        node = stream.node[tokens]
        # Another annotation between two tokens parts them, as the end of a unit does.
        stretch = np.cumsum(np.append([False], stream.next[tokens[:-1]] != node[1:]))
        keys = list(map(self._answers, cast(Sequence[Word], layer.records)))
        matches = self._index.search(keys, layer.record, stretch)
        columns = (
            node[matches.first],
            layer.end[matches.stop - 1],
            matches.sequence,
            matches.detours,
        )
        endings: dict[int, list[Ending]] = defaultdict(list)
        for first, end, sequence, detours in zip(*(each.tolist() for each in columns), strict=True):
            claim = self._claims[sequence]
            if detours and self._count_detours:
                claim = claim._replace(detours=detours)
            endings[first].append((end, (claim,)))
        return endings

    def _key(self, word: Comparison) -> str:
        key = self._vocabulary.key("Token", word.feature, str(word.value))
        return key if word.feature == "lemma" else _STRING + key

    def _answers(self, word: Word) -> tuple[str, ...]:
        keys = self._vocabulary.lemma_answers(word)
        return (*keys, _STRING + spelling(word.text)) if self._has_strings else keys
