"""Finds, for all nodes at once, the few at which some rule's first steps can all be met."""

from array import array
from collections.abc import Sequence

import numpy as np

from ontoseg.arrays import Bools
from ontoseg.language.memo import remembered
from ontoseg.rules.jape.automaton import Automaton, bits
from ontoseg.rules.jape.stream import Stream

_DEPTH = 3


class Prefilter:
    """Each rule has one of 64 lanes. Rules that share a lane only let more nodes through."""

    def __init__(self, automaton: Automaton) -> None:
        self._automaton = automaton
        self._levels = [automaton.first]
        while len(self._levels) < _DEPTH and (following := automaton.advance(self._levels[-1])[0]):
            self._levels.append(following)
        self._lanes = remembered(self._lanes_of)

    def viable(self, stream: Stream, passed: Sequence[int]) -> Bools:
        """Record `r` of the stream may match the positions `passed[r]`."""
        table = np.frombuffer(b"".join(map(self._lanes, passed)), np.uint64)
        table = table.reshape(len(passed), len(self._levels), 2)
        # The node past the last stays empty.
        at_node = np.zeros(stream.nodes + 1, np.uint64)
        for level in reversed(range(len(self._levels))):
            matching, ending = table[:, level, 0], table[:, level, 1]
            rows = matching.astype(np.bool_).take(stream.record).nonzero()[0]
            record = stream.record[rows]
            lanes = matching[record]
            if level < len(self._levels) - 1:
                lanes &= ending[record] | at_node[stream.next[rows]]
            at_node.fill(0)
            alive = lanes.nonzero()[0]
            np.bitwise_or.at(at_node, stream.node[rows[alive]], lanes[alive])
        return at_node[:-1] > 0

    def _lanes_of(self, passed: int) -> bytes:
        """For each level: the rules that a record can match there, and those that it can end."""
        lanes = array("Q")
        for level in self._levels:
            matching = ending = 0
            for number in bits(passed & level):
                position = self._automaton.positions[number]
                lane = 1 << position.rule % 64
                matching |= lane
                # With several types, it may be another annotation that says where to go on.
                if self._automaton.choices(number)[1] or len(position.step.wanted) > 1:
                    ending |= lane
            lanes.extend((matching, ending))
        return lanes.tobytes()
