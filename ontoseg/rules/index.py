"""A trie of key sequences, walked from every token at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from ontoseg.arrays import Bools, Ints, offsets_of, ranges


class Matches(NamedTuple):
    """Row `i` says that `sequence[i]` stands at the positions `first[i]:stop[i]`."""

    first: Ints
    stop: Ints
    sequence: Ints
    #: How many of its words matched on a key other than their first.
    detours: Ints


def leftmost(first: Sequence[int], stop: Sequence[int]) -> Bools:
    """Of spans in text order, those that overlap none of the ones kept before them."""
    kept, reach = np.zeros(len(first), np.bool_), 0
    for row, (low, high) in enumerate(zip(first, stop, strict=True)):
        if low >= reach:
            kept[row], reach = True, high
    return kept


@dataclass(frozen=True)
class SequenceIndex:
    """A search takes one array step per word of the longest match, however many sequences."""

    key_ids: Mapping[str, int]
    #: Sorted `parent * len(key_ids) + key`. Edge `i` leads to node `i + 1`, and the root is 0.
    edges: Ints
    #: The sequences that end at node `n` are `endings[ending_offsets[n] : ending_offsets[n + 1]]`.
    endings: Ints
    ending_offsets: Ints

    @classmethod
    def build(cls, sequences: Sequence[Sequence[str]]) -> Self:
        flat = list(chain.from_iterable(sequences))
        key_ids = {key: number for number, key in enumerate(dict.fromkeys(flat))}
        keys = np.fromiter(map(key_ids.__getitem__, flat), np.int64, len(flat))
        offsets = offsets_of([len(sequence) for sequence in sequences])
        position, node = offsets[:-1].copy(), np.zeros(len(sequences), np.int64)
        levels, nodes = [np.empty(0, np.int64)], 1
        alive = np.flatnonzero(position < offsets[1:])
        while len(alive):
            codes = node[alive] * len(key_ids) + keys[position[alive]]
            level, child = np.unique(codes, return_inverse=True)
            levels.append(level)
            node[alive] = nodes + child
            nodes += len(level)
            position[alive] += 1
            alive = alive[position[alive] < offsets[alive + 1]]
        return cls(
            key_ids,
            edges=np.concatenate(levels),
            endings=np.argsort(node, kind="stable"),
            ending_offsets=offsets_of(np.bincount(node, minlength=nodes)),
        )

    def search(self, keys: Sequence[Sequence[str]], word: Ints, unit: Ints) -> Matches:
        """Every match that lies within one unit, overlapping ones included.

        Position `i` answers to any of `keys[word[i]]`, and belongs to the unit `unit[i]`.
        """
        table = self._key_table(keys)
        first = np.flatnonzero(table.max(axis=1)[word] >= 0)
        stop, node, detours = first, np.zeros_like(first), np.zeros_like(first)
        reached = [(first[:0], stop[:0], node[:0], detours[:0])]
        unit = np.append(unit, [-1])
        while len(first):
            choices = table[word[stop]]
            row, column = np.nonzero(choices >= 0)
            codes = node[row] * len(self.key_ids) + choices[row, column]
            edge = np.searchsorted(self.edges, codes)
            follows = self.edges.take(edge, mode="clip") == codes
            row, node = row[follows], edge[follows] + 1
            first, stop, detours = first[row], stop[row] + 1, detours[row] + (column[follows] > 0)
            reached.append((first, stop, node, detours))
            inside = unit[stop] == unit[first]
            first, stop, node, detours = first[inside], stop[inside], node[inside], detours[inside]
        first, stop, node, detours = map(np.concatenate, zip(*reached, strict=True))
        low, high = self.ending_offsets[node], self.ending_offsets[node + 1]
        row = np.repeat(np.arange(len(node)), high - low)
        return Matches(first[row], stop[row], self.endings[ranges(low, high)], detours[row])

    def _key_table(self, keys: Sequence[Sequence[str]]) -> Ints:
        """A row of key ids per word, with -1 for a key that no sequence has."""
        lengths = np.fromiter(map(len, keys), np.int64, len(keys))
        table = np.full((len(keys), lengths.max(initial=1)), -1, np.int32)
        filled = np.arange(table.shape[1]) < lengths[:, None]
        table[filled] = [self.key_ids.get(key, -1) for key in chain.from_iterable(keys)]
        return table
