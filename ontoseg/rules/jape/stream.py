"""The annotations that a phase sees, in order, with where a match goes on after each."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from ontoseg.arrays import Ints
from ontoseg.rules.jape.sheet import Annotation, Record, Sheet, features_of


class Stream:
    """A node is an offset at which annotations start.

    The columns are arrays, and each has a view under its plural name, which is several times
    quicker to read one item from.
    """

    def __init__(self, sheet: Sheet, types: Sequence[str], *, within_units: bool) -> None:
        self.sheet, self.types = sheet, types
        self.layers = [sheet[type_] for type_ in types]
        layers, sizes = self.layers, [len(layer) for layer in self.layers]
        self._layer_offsets = [0, *accumulate(sizes)]
        self.records: list[Record] = []
        records = []
        for layer in layers:
            records.append(layer.record + len(self.records) if self.records else layer.record)
            self.records += layer.records
        start = np.concatenate([layer.start for layer in layers], dtype=np.int64)
        self._order = start.argsort(kind="stable")
        self.start = start[self._order]
        self.end = self._merged([layer.end for layer in layers])
        self.record = self._merged(records)
        #: The annotation's place in `types`.
        self.kind = np.arange(len(layers)).repeat(sizes)[self._order]

        opens_node = np.ones(len(start) + 1, np.bool_)
        np.not_equal(self.start[1:], self.start[:-1], out=opens_node[1:-1])
        #: The annotations at node `n` are `offset[n] : offset[n + 1]`.
        self.offset = opens_node.nonzero()[0]
        self.node_start = self.start[self.offset[:-1]]
        self.nodes = len(self.node_start)
        self.node = opens_node[:-1].astype(np.int64).cumsum() - 1
        #: The first node after each annotation, or `nodes` if no match can go on.
        self.next = self._next_nodes()
        if within_units:
            unit = np.append(np.searchsorted(sheet.units[:, 0], self.node_start, "right"), [-1])
            self.next[unit[self.next] != unit[self.node]] = self.nodes

        self.starts, self.ends, self.nexts = self.start.data, self.end.data, self.next.data
        self.kinds, self.record_numbers = self.kind.data, self.record.data
        self.offsets, self.node_starts = self.offset.data, self.node_start.data

    def row_of(self, annotation: int) -> int:
        """Its row in its own layer."""
        return int(self._order[annotation]) - self._layer_offsets[self.kinds[annotation]]

    def type_of(self, annotation: int) -> str:
        return self.types[self.kinds[annotation]]

    def record_of(self, annotation: int) -> Record:
        return self.records[self.record_numbers[annotation]]

    def serial_of(self, annotation: int) -> int:
        return int(self.layers[self.kinds[annotation]].serial[self.row_of(annotation)])

    def annotation(self, number: int) -> Annotation:
        features = features_of(self.record_of(number))
        return Annotation(self.type_of(number), self.starts[number], self.ends[number], features)

    def _merged(self, columns: list[Ints]) -> Ints:
        return np.concatenate(columns, dtype=np.int64)[self._order]

    def _next_nodes(self) -> Ints:
        # Most annotations end before the very next node, so only the others are searched for.
        following: Ints = self.node + 1
        far = (self.node_start.take(following, mode="clip") < self.end).nonzero()[0]
        following[far] = self.node_start.searchsorted(self.end[far])
        return following
