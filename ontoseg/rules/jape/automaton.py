"""A phase's patterns as one automaton. A set of its positions is an integer with a bit for each."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from ontoseg.errors import OntosegError
from ontoseg.rules.jape.parser import too_many_steps
from ontoseg.rules.jape.syntax import Group, Rule, Step

MAX_POSITIONS = 20_000
_STATES_REMEMBERED = 1 << 14


class Claim(NamedTuple):
    """A rule's bid for a stretch of text. Among equally long ones, the least wins."""

    minus_priority: int
    detours: int
    rule: int


@dataclass(eq=False, slots=True)
class _Choice:
    """Ways to go on, greediest first."""

    options: list["_Node"]


#: A position to match next, a choice, or the end of a rule.
_Node = int | _Choice | Claim


class Position(NamedTuple):
    """One occurrence of a step."""

    step: Step
    rule: int
    #: The labels that bind what it matches.
    labels: tuple[str, ...]
    then: _Node


class Automaton:
    def __init__(self, rules: Mapping[int, Rule]) -> None:
        self.positions: list[Position] = []
        self._entries: dict[int, _Node] = {}
        for number, rule in rules.items():
            if len(self.positions) + rule.pattern.size > MAX_POSITIONS:
                raise OntosegError(f"{rule.place}: {too_many_steps(rule.name, MAX_POSITIONS)}")
            end = Claim(-rule.priority, 0, number)
            self._entries[number] = self._build(rule.pattern, number, (), end)
        self.first = _state(self._entries.values())[0]
        #: From the positions that just matched: those that may follow, and the rules that end.
        self.advance = lru_cache(_STATES_REMEMBERED)(self._advance)
        #: From one position: those that may follow, greediest first, and whether its rule may end.
        self.choices = cache(self._choices)
        self.openings = cache(self._openings)

    def _advance(self, matched: int) -> tuple[int, tuple[Claim, ...]]:
        return _state(self.positions[position].then for position in bits(matched))

    def _choices(self, position: int) -> tuple[tuple[int, ...], bool]:
        positions, claims = _reach([self.positions[position].then])
        return tuple(positions), bool(claims)

    def _openings(self, rule: int) -> tuple[int, ...]:
        return tuple(_reach([self._entries[rule]])[0])

    def _build(self, group: Group, rule: int, labels: tuple[str, ...], then: _Node) -> _Node:
        """Built from the end backwards, so that each piece knows what follows it."""
        if group.label and group.label not in labels:
            labels = (*labels, group.label)
        node, required = then, group.least
        if group.most is None:
            loop = _Choice([])
            loop.options += [self._once(group, rule, labels, loop), then]
            node, required = (loop.options[0], required - 1) if required else (loop, 0)
        else:
            for _ in range(group.most - group.least):
                node = _Choice([self._once(group, rule, labels, node), then])
        for _ in range(required):
            node = self._once(group, rule, labels, node)
        return node

    def _once(self, group: Group, rule: int, labels: tuple[str, ...], then: _Node) -> _Node:
        options = []
        for sequence in group.alternatives:
            node = then
            for part in reversed(sequence):
                if isinstance(part, Group):
                    node = self._build(part, rule, labels, node)
                else:
                    self.positions.append(Position(part, rule, labels, node))
                    node = len(self.positions) - 1
            options.append(node)
        return _Choice(options)


def bits(positions: int) -> Iterator[int]:
    while positions:
        lowest = positions & -positions
        yield lowest.bit_length() - 1
        positions ^= lowest


def _state(nodes: Iterable[_Node]) -> tuple[int, tuple[Claim, ...]]:
    positions, claims = _reach(nodes)
    return sum(1 << position for position in positions), tuple(sorted(claims))


def _reach(nodes: Iterable[_Node]) -> tuple[list[int], list[Claim]]:
    """What the nodes lead to before anything more is matched, in order of preference."""
    positions: list[int] = []
    claims: list[Claim] = []
    seen: set[_Node] = set()
    stack = list(nodes)[::-1]
    while stack:
        if (node := stack.pop()) in seen:
            continue
        seen.add(node)
        if isinstance(node, _Choice):
            stack += reversed(node.options)
        elif isinstance(node, Claim):
            claims.append(node)
        else:
            positions.append(node)
    return positions, claims
