"""Runs an automaton over a stream, under JAPE's control styles."""

from collections.abc import Iterator, Mapping, Sequence
from sys import maxsize

import numpy as np

from ontoseg.arrays import Bools
from ontoseg.rules.jape.automaton import Automaton
from ontoseg.rules.jape.conditions import Conditions, Move
from ontoseg.rules.jape.literals import Ending
from ontoseg.rules.jape.stream import Stream
from ontoseg.rules.jape.syntax import Step

#: A rule's number, the node at which its match starts, and the offset at which it ends.
Firing = tuple[int, int, int]
#: The annotations under each label, in order.
Bindings = dict[str, list[int]]


class Search:
    """Record `r` may match the positions `passed[r]`. For a simple step, that settles it."""

    def __init__(
        self,
        automaton: Automaton,
        hard_steps: Mapping[int, Step],
        stream: Stream,
        passed: Sequence[int],
        conditions: Conditions,
    ) -> None:
        """`hard_steps` has each step that is not simple, under the bits of its positions."""
        self._automaton, self._stream, self._passed = automaton, stream, passed
        self._hard_steps, self._hard = hard_steps, sum(hard_steps)
        self._moves = conditions.moves
        # The positions tried at each node. Past the end of the longest match they led nowhere,
        # so no later start tries them again, and a pass takes linear time.
        self._tried = [0] * stream.nodes + [-1]

    def firings(
        self, control: str, viable: Bools, literals: dict[int, list[Ending]]
    ) -> Iterator[Firing]:
        starts, may_walk = self._stream.node_starts, viable.data
        candidates = viable.nonzero()[0].tolist()
        shortest, resume = control in ("first", "once"), 0
        for node in sorted({*candidates, *literals}) if literals else candidates:
            if starts[node] < resume:
                continue
            endings = literals.get(node) or []
            if may_walk[node]:
                self._walk(node, endings, shortest)
            if not endings:
                continue
            resume, claims = min(endings) if shortest else max(endings)
            if control in ("brill", "all"):
                fired = {(claim.rule, node, end) for end, claims in endings for claim in claims}
                yield from sorted(fired)
            else:
                if len(endings) > 1:
                    claims = min(claims for end, claims in endings if end == resume)
                yield claims[0].rule, node, resume
            if control == "once":
                return
            if control == "all":
                stop = int(np.searchsorted(self._stream.node_start, resume))
                self._tried[node:stop] = [0] * (stop - node)
                resume = 0

    def _walk(self, node: int, endings: list[Ending], shortest: bool) -> None:
        """Add the matches that start at `node`, following every way at once."""
        stream, tried, passed, hard = self._stream, self._tried, self._passed, self._hard
        offsets, records, advance = stream.offsets, stream.record_numbers, self._automaton.advance
        pending = {node: self._automaton.first}
        limit = min(endings)[0] if shortest and endings else maxsize
        while pending:
            if len(pending) == 1:
                node, active = pending.popitem()
            else:
                active = pending.pop(node := min(pending))
            active &= ~tried[node]
            if not active:
                continue
            if shortest and stream.node_starts[node] >= limit:
                return
            tried[node] |= active
            for annotation in range(offsets[node], offsets[node + 1]):
                matched = active & passed[records[annotation]]
                if not matched:
                    continue
                if matched & hard:
                    steps = self._settle(matched, annotation, node)
                else:
                    steps = [(annotation, matched)]
                for last, positions in steps:
                    following, claims = advance(positions)
                    if claims:
                        endings.append((stream.ends[last], claims))
                        if shortest:
                            limit = min(limit, stream.ends[last])
                    if following:
                        onward = stream.nexts[last]
                        pending[onward] = pending.get(onward, 0) | following

    def _settle(self, matched: int, annotation: int, node: int) -> list[tuple[int, int]]:
        """The positions that the annotation does match, each with the annotation that ends it."""
        steps = [(annotation, matched & ~self._hard)]
        for positions, step in self._hard_steps.items():
            if matched & positions:
                moves = self._moves(step, node)
                steps += [(last, matched & positions) for last, on in moves if on[0] == annotation]
        return steps

    def bindings(self, rule: int, node: int, end: int) -> Bindings:
        """Retrace a match, taking the greediest way that ends at `end`."""
        stream, automaton = self._stream, self._automaton
        path: list[tuple[int, tuple[int, ...]]] = []
        stack = [(0, self._ways(automaton.openings(rule), node))]
        seen = set()
        while True:
            depth, ways = stack[-1]
            if not ways:
                stack.pop()
                continue
            position, (last, bound) = ways.pop()
            path[depth:] = [(position, bound)]
            following, may_end = automaton.choices(position)
            reach, onward = stream.ends[last], stream.nexts[last]
            if reach == end and may_end:
                break
            if reach < end and onward < stream.nodes and (position, onward) not in seen:
                seen.add((position, onward))
                stack.append((depth + 1, self._ways(following, onward)))
        bindings: Bindings = {}
        for position, bound in path:
            for label in automaton.positions[position].labels:
                bindings.setdefault(label, []).extend(bound)
        return bindings

    def _ways(self, positions: Sequence[int], node: int) -> list[tuple[int, Move]]:
        """The greediest last."""
        stream = self._stream
        present: Sequence[int] = range(stream.offsets[node], stream.offsets[node + 1])
        if len(present) > 1:
            present = sorted(present, key=stream.ends.__getitem__, reverse=True)
        ways: list[tuple[int, Move]] = []
        for position in positions:
            if self._hard >> position & 1:
                step = self._automaton.positions[position].step
                ways += [(position, move) for move in self._moves(step, node)]
                continue
            for annotation in present:
                if self._passed[stream.record_numbers[annotation]] >> position & 1:
                    ways.append((position, (annotation, (annotation,))))
        ways.reverse()
        return ways
