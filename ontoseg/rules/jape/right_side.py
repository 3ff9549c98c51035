"""Reads actions: the right-hand sides of rules."""

from ontoseg.rules.jape.left_side import LeftSideReader
from ontoseg.rules.jape.syntax import Action, Call, Copy, Create, Remove, Value

MAX_ACTIONS = 1000
FIXED_TOKENS = "tokens cannot be added to. Choose another type than Token."


class RightSideReader:
    def __init__(self, left: LeftSideReader) -> None:
        self._left, self._scanner = left, left.scanner

    def actions(self) -> tuple[Action, ...]:
        actions = self._action()
        while self._scanner.take(","):
            actions += self._action()
            if len(actions) > MAX_ACTIONS:
                self._scanner.fail(f"this has over {MAX_ACTIONS} actions. Split it.")
        return actions

    def _action(self) -> tuple[Action, ...]:
        scanner, start = self._scanner, self._scanner.at
        label = self._left.label() if scanner.sees(":") else ""
        if scanner.sees("{"):
            return self._block()
        if label:
            return (self._create(label),)
        name = scanner.name("an action, such as :label.Type = {}")
        if isinstance(macro := self._left.defined.macros.get(name), tuple):
            return macro
        if name != "remove":
            if scanner.take("("):
                scanner.expect(")")
            return (Call(name, scanner.place(start)),)
        scanner.expect("(")
        removal = Remove(self._left.label(), self._dotted("an annotation type"))
        scanner.expect(")")
        return (removal,)

    def _block(self) -> tuple[Action, ...]:
        scanner, start = self._scanner, self._scanner.at
        scanner.expect("{")
        if scanner.take("}"):
            return ()
        scanner.move_to(start)
        scanner.skip_java()
        return (Call("", scanner.place(start), is_java=True),)

    def _create(self, label: str) -> Create:
        scanner = self._scanner
        scanner.expect(".", "'.' and the type to create")
        start, type_ = scanner.at, scanner.name("the type to create")
        if type_ == "Token":
            scanner.fail(FIXED_TOKENS, start)
        scanner.expect("=")
        scanner.expect("{")
        features = []
        while not scanner.take("}"):
            features.append(self._feature())
            scanner.take(",")
        return Create(label, type_, tuple(features))

    def _feature(self) -> tuple[str, Value | Copy]:
        scanner, left = self._scanner, self._left
        if scanner.sees(":"):
            return "", Copy(left.label(), self._dotted("an annotation type"))
        name = scanner.name("a feature's name or '}'")
        scanner.expect("=")
        if not scanner.sees(":"):
            return name, left.value()
        label, type_ = left.label(), self._dotted("an annotation type")
        feature = left.meta_property() if scanner.sees("@") else self._dotted("a feature's name")
        if not feature:
            scanner.unexpected("what to copy, such as :label.Token.lemma or :label@string")
        return name, Copy(label, type_, feature)

    def _dotted(self, wanted: str) -> str:
        return self._scanner.name(wanted) if self._scanner.take(".") else ""
