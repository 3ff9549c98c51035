"""The annotations that a phase sees, in order, with where a match goes on after each."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ontoseg.arrays import Ints, offsets_of, owners
from ontoseg.rules.jape.sheet import Annotation, Record, Sheet, features_of


class Stream:
    """A node is an offset at which annotations start.

    The columns are arrays, and each has a view under its plural name, which is several times
    quicker to read one item from.
    """

    def __init__(self, sheet: Sheet, types: Sequence[str], *, within_units: bool) -> None:
        self.sheet, self.types = sheet, types
        self.layers = [sheet[type_] for type_ in types]
        self._layer_offsets = offsets_of([len(layer) for layer in self.layers])
        bases = offsets_of([len(layer.records) for layer in self.layers]).tolist()
        self.records = [record for layer in self.layers for record in layer.records]
        start = np.concatenate([layer.start for layer in self.layers], dtype=np.int64)
        self._order = np.argsort(start, kind="stable")
        self.start = start[self._order]
        self.end = self._merged([layer.end for layer in self.layers])
        self.record = self._merged(
            [layer.record + bases[number] for number, layer in enumerate(self.layers)]
        )
        #: The annotation's place in `types`.
        self.kind = owners(self._layer_offsets)[self._order]

        opens_node = np.ones(len(start) + 1, np.bool_)
        np.not_equal(self.start[1:], self.start[:-1], out=opens_node[1:-1])
        #: The annotations at node `n` are `offset[n] : offset[n + 1]`.
        self.offset = np.flatnonzero(opens_node)
        self.node_start = self.start[self.offset[:-1]]
        self.nodes = len(self.node_start)
        self.node = np.cumsum(opens_node[:-1]) - 1
        #: The first node after each annotation, or `nodes` if no match can go on.
        self.next = self._next_nodes()
        if within_units:
            unit = np.append(np.searchsorted(sheet.units[:, 0], self.node_start, "right"), -1)
            self.next[unit[self.next] != unit[self.node]] = self.nodes

        self.starts, self.ends, self.nexts = self.start.data, self.end.data, self.next.data
        self.kinds, self.record_numbers = self.kind.data, self.record.data
        self.offsets, self.node_starts = self.offset.data, self.node_start.data

    @cached_property
    def rows(self) -> memoryview:
        """Each annotation's row in its own layer."""
        return (self._order - self._layer_offsets[self.kind]).data

    def type_of(self, annotation: int) -> str:
        return self.types[self.kinds[annotation]]

    def record_of(self, annotation: int) -> Record:
        return self.records[self.record_numbers[annotation]]

    def serial_of(self, annotation: int) -> int:
        return int(self.layers[self.kinds[annotation]].serial[self.rows[annotation]])

    def annotation(self, number: int) -> Annotation:
        features = features_of(self.record_of(number))
        return Annotation(self.type_of(number), self.starts[number], self.ends[number], features)

    def _merged(self, columns: list[Ints]) -> Ints:
        return np.concatenate(columns, dtype=np.int64)[self._order]

    def _next_nodes(self) -> Ints:
        # Most annotations end before the very next node, so only the others are searched for.
        following = self.node + 1
        far = np.flatnonzero(self.node_start.take(following, mode="clip") < self.end)
        following[far] = np.searchsorted(self.node_start, self.end[far])
        return following
