"""Steps that one annotation's features cannot decide: negation, context, several types at once."""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np

from ontoseg.arrays import Bools
from ontoseg.rules.jape.judging import Judge, predicate
from ontoseg.rules.jape.sheet import Layer, Record, Sheet, meta_property
from ontoseg.rules.jape.stream import Stream
from ontoseg.rules.jape.syntax import Constraint, Step
from ontoseg.rules.jape.vocabulary import Vocabulary, as_text

#: One way to satisfy a step: the annotation that ends last, and all those that are bound.
Move = tuple[int, tuple[int, ...]]


class Selector:
    """Tests annotations against whole constraints."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.compiled = cache(self._compile)

    def select(self, sheet: Sheet, constraint: Constraint) -> Layer:
        layer = sheet[constraint.type]
        if constraint == Constraint(constraint.type):
            return layer
        passed, covers = self.compiled(constraint)
        kept = np.fromiter(map(passed, layer.records), np.bool_, len(layer.records))[layer.record]
        layer = layer.take((kept & self.in_context(sheet, constraint)).nonzero()[0])
        if not constraint.meta:
            return layer
        spans = zip(layer.start.tolist(), layer.end.tolist(), strict=True)
        return layer.take(np.flatnonzero([covers(sheet.text[start:end]) for start, end in spans]))

    def in_context(self, sheet: Sheet, constraint: Constraint) -> Bools:
        layer = sheet[constraint.type]
        kept = np.ones(len(layer), np.bool_)
        for operator, other in constraint.contexts:
            relation = _within if operator.lower().endswith("within") else _contains
            kept &= relation(layer, self.select(sheet, other)) != operator.startswith("not")
        return kept

    def _compile(
        self, constraint: Constraint
    ) -> tuple[Callable[[Record], int], Callable[[str], bool]]:
        """A test on an annotation's features, and one on the text that it covers."""
        judge = Judge(constraint.type, {constraint.features: 1}, self._vocabulary)
        meta = [(comparison.feature, predicate(comparison)) for comparison in constraint.meta]
        return judge.passed, lambda text: all(
            holds(as_text(meta_property(text, name))) for name, holds in meta
        )


def _within(layer: Layer, others: Layer) -> Bools:
    reach = np.maximum.accumulate(np.append([-1], others.end))
    return reach[np.searchsorted(others.start, layer.start, "right")] >= layer.end


def _contains(layer: Layer, others: Layer) -> Bools:
    soonest = np.minimum.accumulate(np.append(others.end, [np.iinfo(np.int64).max])[::-1])[::-1]
    return soonest[np.searchsorted(others.start, layer.start)] <= layer.end


class Conditions:
    """A selector's answers for one stream, worked out when a match first needs them."""

    def __init__(self, selector: Selector, stream: Stream) -> None:
        self._selector, self._stream = selector, stream
        self._meeting: dict[Constraint, Callable[[int], list[int]]] = {}

    def moves(self, step: Step, node: int) -> list[Move]:
        """The longest first."""
        stream = self._stream
        for constraint in step.unwanted:
            if self._annotations(constraint, node):
                return []
        found = [self._annotations(constraint, node) for constraint in step.wanted]
        if len(found) > 1:
            moves = [(max(bound, key=stream.ends.__getitem__), bound) for bound in product(*found)]
        else:
            present = found[0] if found else range(stream.offsets[node], stream.offsets[node + 1])
            moves = [(annotation, (annotation,)) for annotation in present]
        if len(moves) > 1:
            moves.sort(key=lambda move: -stream.ends[move[0]])
        return moves

    def _annotations(self, constraint: Constraint, node: int) -> list[int]:
        meeting = self._meeting.get(constraint)
        if meeting is None:
            meeting = self._meeting[constraint] = self._prepare(constraint)
        return meeting(node)

    def _prepare(self, constraint: Constraint) -> Callable[[int], list[int]]:
        stream, (passed, covers) = self._stream, self._selector.compiled(constraint)
        kind = stream.types.index(constraint.type) if constraint.type in stream.types else -1
        offsets, kinds, text = stream.offsets, stream.kinds, stream.sheet.text
        placed = (
            self._selector.in_context(stream.sheet, constraint) if constraint.contexts else None
        )

        def meeting(node: int) -> list[int]:
            return [
                each
                for each in range(offsets[node], offsets[node + 1])
                if kinds[each] == kind
                and (not constraint.features or passed(stream.record_of(each)))
                and (placed is None or placed[stream.row_of(each)])
                and (not constraint.meta or covers(text[stream.starts[each] : stream.ends[each]]))
            ]

        return meeting
