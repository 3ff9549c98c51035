"""Reads patterns: the left-hand sides of rules."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ontoseg.errors import OntosegError
from ontoseg.rules.jape.expressions import EXPRESSION_OPERATORS, Expression
from ontoseg.rules.jape.scanner import NAME, STRING, Scanner
from ontoseg.rules.jape.syntax import (
    KEYWORDS,
    META_PROPERTIES,
    Action,
    Comparison,
    Constraint,
    Context,
    Group,
    Step,
    Value,
)

MAX_DEPTH = 60
MAX_TEMPLATE_LENGTH = 100_000

KEYWORD = re.compile(rf"(?:{'|'.join(KEYWORDS)})\s*:", re.IGNORECASE)
_OPERATOR = re.compile(r"==~|!=~|=~|!~|==|!=|<=|>=|<|>")
_CONTEXT = re.compile(r"(?:contains|within|notContains|notWithin)\b")
_PLAIN_BRACES = re.compile(rf'\{{(?:[^{{}}"/;#]++|{STRING.pattern})*+\}}')
_DIGITS = re.compile(r"\d+")
_REPEATS = {"?": (0, 1), "*": (0, None), "+": (1, None)}


@dataclass
class Definitions:
    """What an earlier phase leaves for the later ones."""

    templates: dict[str, Value] = field(default_factory=dict)
    macros: dict[str, Group | tuple[Action, ...]] = field(default_factory=dict)


class LeftSideReader:
    def __init__(self, scanner: Scanner, defined: Definitions, *, group_negations: bool) -> None:
        self.scanner, self.defined = scanner, defined
        self._group_negations = group_negations
        # A generated grammar repeats the same few thousand braces many times over.
        self._steps: dict[str, Step] = {}

    def pattern(self, depth: int = 0) -> Group:
        alternatives = [self._sequence(depth)]
        while self.scanner.take("|"):
            alternatives.append(self._sequence(depth))
        group = Group(tuple(alternatives))
        self._check_depth(group.depth)
        return group

    def value(self, depth: int = 0) -> Value:
        """A literal, or a template with its parameters."""
        scanner, start = self.scanner, self.scanner.at
        if not scanner.take("["):
            return scanner.literal()
        self._check_depth(depth)
        name = scanner.name("a template's name")
        if name not in self.defined.templates:
            scanner.fail(f"there is no template {name}. Define it above this line.", start)
        value = self.defined.templates[name]
        while not scanner.take("]"):
            slot = "${" + scanner.name("a parameter's name or ']'") + "}"
            if not isinstance(value, str) or slot not in value:
                scanner.fail(f"the template {name} has no parameter {slot}. Check its name.", start)
            scanner.expect("=")
            filling = str(self.value(depth + 1))
            if len(value) + value.count(slot) * len(filling) > MAX_TEMPLATE_LENGTH:
                scanner.fail(f"this is over {MAX_TEMPLATE_LENGTH:,} characters. Shorten it.", start)
            value = value.replace(slot, filling)
            scanner.take(",")
        return value

    def meta_property(self) -> str:
        start = self.scanner.at
        self.scanner.expect("@")
        name = "@" + self.scanner.name("a meta-property")
        if name not in META_PROPERTIES:
            self.scanner.fail(f"{name} is unknown. Use {', '.join(META_PROPERTIES)}.", start)
        return name

    def _sequence(self, depth: int) -> tuple[Step | Group, ...]:
        parts = []
        while part := self._part(depth):
            parts.append(self._with_suffixes(part))
        return tuple(parts) or self.scanner.unexpected("a pattern, such as {Token}")

    def _part(self, depth: int) -> Step | Group | None:
        scanner, start = self.scanner, self.scanner.at
        if scanner.sees("{"):
            return self._step()
        if scanner.take("("):
            self._check_depth(depth)
            group = self.pattern(depth + 1)
            scanner.expect(")")
            return group
        if scanner.peek(STRING):
            word = Comparison("string", "==", str(scanner.literal()))
            return Step((Constraint("Token", (word,)),))
        if scanner.peek(KEYWORD) or not (name := scanner.read(NAME)):
            return None
        macro = self.defined.macros.get(name)
        if not isinstance(macro, Group):
            scanner.fail(f"no macro {name} holds a pattern. Define it above this line.", start)
        return macro

    def _with_suffixes(self, part: Step | Group) -> Step | Group:
        scanner = self.scanner
        if not scanner.sees(("?", "*", "+", "[", ":")):
            return part
        least, most = self._repeats()
        label = self.label() if scanner.sees(":") else ""
        if isinstance(part, Group) and (part.least, part.most, part.label) == (1, 1, ""):
            return Group(part.alternatives, least, most, label)
        return Group(((part,),), least, most, label)

    def label(self) -> str:
        self.scanner.expect(":")
        return self.scanner.read(_DIGITS) or self.scanner.name("a label")

    def _repeats(self) -> tuple[int, int | None]:
        scanner, start = self.scanner, self.scanner.at
        for sign, repeats in _REPEATS.items():
            if scanner.take(sign):
                return repeats
        if not scanner.take("["):
            return 1, 1
        least = scanner.integer("a number of repetitions")
        most = scanner.integer("the most repetitions") if scanner.take(",") else least
        scanner.expect("]")
        if not 0 <= least <= most or most == 0:
            scanner.fail("this range is empty. Write the smaller number first: [1,3].", start)
        return least, most

    def _step(self) -> Step:
        source = self.scanner.peek(_PLAIN_BRACES)
        if source in self._steps:
            self.scanner.take(source)
            return self._steps[source]
        step = self._braces(0)
        if source and "[" not in source:
            self._steps[source] = step
        return step

    def _braces(self, depth: int) -> Step:
        self._check_depth(depth)
        self.scanner.expect("{")
        wanted: list[Constraint] = []
        unwanted: list[Constraint] = []
        while not (wanted or unwanted) or self.scanner.take(","):
            (unwanted if self.scanner.take("!") else wanted).append(self._constraint(depth))
        self.scanner.expect("}", "',' or '}'")
        return Step(
            _by_type(wanted), _by_type(unwanted) if self._group_negations else tuple(unwanted)
        )

    def _constraint(self, depth: int) -> Constraint:
        scanner = self.scanner
        type_ = scanner.name("an annotation type")
        if scanner.take("."):
            return Constraint(type_, (self._comparison(scanner.name("a feature's name")),))
        if scanner.sees("@"):
            name = self.meta_property()
            if type_ != "Token":
                return Constraint(type_, meta=(self._comparison(name),))
            # As features, these are judged once for each distinct word.
            feature = "length" if name == "@length" else "string"
            return Constraint(type_, (self._comparison(feature),))
        if operator := scanner.read(_CONTEXT):
            return Constraint(type_, contexts=(Context(operator, self._other(depth + 1)),))
        return Constraint(type_)

    def _other(self, depth: int) -> Constraint:
        scanner, start = self.scanner, self.scanner.at
        if not scanner.sees("{"):
            return Constraint(scanner.name("an annotation type"))
        step = self._braces(depth)
        if len(step.wanted) != 1 or step.unwanted:
            scanner.fail("these braces must describe one annotation. Use one type, no '!'.", start)
        return step.wanted[0]

    def _comparison(self, feature: str) -> Comparison:
        scanner = self.scanner
        operator = scanner.read(_OPERATOR) or scanner.unexpected("an operator, such as ==")
        start, value = scanner.at, self.value()
        if isinstance(value, bool):
            value = str(value).lower()
        if operator in EXPRESSION_OPERATORS:
            try:
                Expression(str(value))
            except OntosegError as error:
                scanner.fail(str(error), start)
        return Comparison(feature, operator, value)

    def _check_depth(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            self.scanner.fail(f"this is nested over {MAX_DEPTH} deep. Simplify it.")


def _by_type(constraints: Iterable[Constraint]) -> tuple[Constraint, ...]:
    """Constraints on one type speak of one annotation."""
    merged: dict[str, Constraint] = {}
    for new in constraints:
        old = merged.get(new.type, Constraint(new.type))
        merged[new.type] = Constraint(
            new.type, old.features + new.features, old.meta + new.meta, old.contexts + new.contexts
        )
    return tuple(merged.values())
