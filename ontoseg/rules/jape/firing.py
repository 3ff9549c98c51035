"""Carries out right-hand sides."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ontoseg.errors import OntosegError
from ontoseg.rules.jape.right_side import FIXED_TOKENS
from ontoseg.rules.jape.search import Bindings
from ontoseg.rules.jape.sheet import (
    Annotation,
    Features,
    Sheet,
    feature_of,
    features_of,
    meta_property,
)
from ontoseg.rules.jape.stream import Stream
from ontoseg.rules.jape.syntax import Call, Copy, Create, Remove, Rule


class Changes:
    """What a phase's rules do. The phase itself never sees it."""

    def __init__(self) -> None:
        self.added: defaultdict[str, list[tuple[int, int, Features]]] = defaultdict(list)
        self.removed: defaultdict[str, set[int]] = defaultdict(set)

    def apply(self, sheet: Sheet) -> None:
        for type_, serials in self.removed.items():
            sheet.remove(type_, serials)
        for type_, rows in self.added.items():
            start, end, features = zip(*rows, strict=True)
            numbers = {record: number for number, record in enumerate(dict.fromkeys(features))}
            record = np.fromiter(map(numbers.__getitem__, features), np.int64, len(rows))
            sheet.add(type_, np.array(start), np.array(end), record, list(numbers))


class Match:
    """What a Python action is given. A label is one of the rule's, without its colon."""

    __slots__ = ("_bindings", "_changes", "_firer", "_node", "_stream", "_trace", "end", "start")

    def __init__(
        self,
        firer: "Firer",
        node: int,
        end: int,
        stream: Stream,
        trace: Callable[[int, int, int], Bindings],
        changes: Changes,
    ) -> None:
        self._firer, self._node, self._stream, self._trace = firer, node, stream, trace
        self._changes = changes
        self._bindings: Bindings | None = None
        self.start: int = stream.node_starts[node]
        self.end = end

    @property
    def rule(self) -> str:
        return self._firer.rule.name

    def span(self, label: str) -> tuple[int, int] | None:
        """None for a label on an optional part that matched nothing."""
        if label in self._firer.outer_labels:
            return self.start, self.end
        if not (bound := self._bound(label)):
            return None
        return self._stream.starts[bound[0]], max(map(self._stream.ends.__getitem__, bound))

    def text(self, label: str) -> str:
        span = self.span(label)
        return self._stream.sheet.text[span[0] : span[1]] if span else ""

    def annotations(self, label: str, type: str = "") -> list[Annotation]:
        return list(map(self._stream.annotation, self._bound(label, type)))

    def add(self, type: str, where: str | tuple[int, int], /, **features: Any) -> None:
        """Annotate a label's text, or a span `(start, end)`."""
        if type == "Token":
            raise OntosegError(FIXED_TOKENS)
        if span := self.span(where) if isinstance(where, str) else where:
            if not 0 <= span[0] < span[1] <= len(self._stream.sheet.text):
                raise OntosegError(f"rule {self.rule} adds the span {span}. Keep it in the text.")
            self._changes.added[type].append((*span, Features(features)))

    def remove(self, label: str, type: str = "") -> None:
        stream = self._stream
        for annotation in self._bound(label, type):
            self._changes.removed[stream.type_of(annotation)].add(stream.serial_of(annotation))

    def _bound(self, label: str, type_: str = "") -> list[int]:
        if label not in self._firer.rule.pattern.labels:
            raise OntosegError(f"rule {self.rule} has no label :{label}. Check the action.")
        if self._bindings is None:
            self._bindings = self._trace(self._firer.number, self._node, self.end)
        bound = self._bindings.get(label, [])
        return [each for each in bound if self._stream.type_of(each) == type_] if type_ else bound

    def _create(self, action: Create) -> None:
        if not (span := self.span(action.label)):
            return
        features = Features()
        for name, value in action.features:
            if not isinstance(value, Copy):
                features[name] = value
            elif not name:
                for annotation in self._bound(value.label, value.type)[:1]:
                    features.update(features_of(self._stream.record_of(annotation)))
            elif (copied := self._copy(value)) is not None:
                features[name] = copied
        self._changes.added[action.type].append((*span, features))

    def _copy(self, source: Copy) -> Any:
        """From the first annotation that has it."""
        stream, (label, type_, feature) = self._stream, source
        if not type_:
            return meta_property(text, feature) if (text := self.text(label)) else None
        for annotation in self._bound(label, type_):
            if feature.startswith("@"):
                covered = stream.sheet.text[stream.starts[annotation] : stream.ends[annotation]]
                return meta_property(covered, feature)
            if (value := feature_of(stream.record_of(annotation), feature)) is not None:
                return value
        return None


PythonAction = Callable[[Match], object]


class Firer:
    """One rule's right-hand side."""

    def __init__(self, number: int, rule: Rule, actions: Mapping[str, PythonAction]) -> None:
        self.number, self.rule, self._actions = number, rule, actions
        self.outer_labels = rule.pattern.outer_labels()
        fixed = [
            (action.type, Features(action.features))
            for action in rule.actions
            if isinstance(action, Create)
            and action.label in self.outer_labels
            and not any(isinstance(value, Copy) for _, value in action.features)
        ]
        #: The types and features to put on each whole match, if that is all that the rule does.
        self.fixed = fixed if len(fixed) == len(rule.actions) else None

    def fire(self, match: Match) -> None:
        for action in self.rule.actions:
            if isinstance(action, Create):
                match._create(action)
            elif isinstance(action, Remove):
                match.remove(action.label, action.type)
            else:
                self._actions[action.name](match)


def check_calls(rule: Rule, actions: Mapping[str, PythonAction]) -> None:
    for call in rule.actions:
        if not isinstance(call, Call) or call.name in actions:
            continue
        register = f"give Pipeline(actions={{{call.name!r}: function}})"
        if call.is_java:
            raise OntosegError(
                f"{call.place}: rule {rule.name} has Java on its right-hand side, which ontoseg "
                f"does not run. Write :label.Type = {{...}} or remove(:label), or {register}."
            )
        raise OntosegError(
            f"{call.place}: rule {rule.name} calls {call.name}, which is neither a macro nor an "
            f"action. Define the macro above the rule, or {register}."
        )
