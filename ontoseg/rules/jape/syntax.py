"""A grammar as plain data, with its macros and templates already put in place."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

Value = str | int | float | bool

KEYWORDS = (
    *("MultiPhase", "Phases", "Phase", "Input", "Options", "Rule", "Priority", "Macro", "Template"),
    *("Imports", "ControllerStarted", "ControllerFinished", "ControllerAborted"),
)
CONTROLS = ("appelt", "brill", "all", "first", "once")
META_PROPERTIES = ("@string", "@cleanString", "@length")


class Comparison(NamedTuple):
    #: A feature's name, or a meta-property with its `@`.
    feature: str
    operator: str
    value: str | int | float


class Context(NamedTuple):
    #: `contains`, `within`, `notContains` or `notWithin`.
    operator: str
    other: "Constraint"


class Constraint(NamedTuple):
    """All that one annotation must satisfy."""

    type: str
    features: tuple[Comparison, ...] = ()
    meta: tuple[Comparison, ...] = ()
    contexts: tuple[Context, ...] = ()

    def with_contexts(self) -> Iterator["Constraint"]:
        yield self
        for context in self.contexts:
            yield from context.other.with_contexts()


class Step(NamedTuple):
    """One pair of braces: what must start at a place, and what must not."""

    wanted: tuple[Constraint, ...]
    unwanted: tuple[Constraint, ...] = ()

    @property
    def is_simple(self) -> bool:
        """Whether the features of one annotation decide it."""
        if len(self.wanted) != 1 or self.unwanted:
            return False
        return not (self.wanted[0].meta or self.wanted[0].contexts)


@dataclass(eq=False, slots=True)
class Group:
    """One pair of parentheses, taken `least` to `most` times. A `most` of None is no limit."""

    alternatives: tuple[tuple["Step | Group", ...], ...]
    least: int = 1
    most: int | None = 1
    label: str = ""
    # Kept rather than computed by a walk, since macros can describe a huge pattern in a few lines.
    #: The number of steps once the repetitions are written out.
    size: int = field(init=False, default=0)
    depth: int = field(init=False, default=1)
    labels: tuple[str, ...] = field(init=False, default=())

    def __post_init__(self) -> None:
        parts = [part for sequence in self.alternatives for part in sequence]
        groups = [part for part in parts if isinstance(part, Group)]
        once = len(parts) - len(groups) + sum(group.size for group in groups)
        self.size = once * max(self.least, self.most or 1)
        self.depth = 1 + max((group.depth for group in groups), default=0)
        labels = [self.label, *(label for group in groups for label in group.labels)]
        self.labels = tuple(filter(None, dict.fromkeys(labels)))

    def steps(self) -> Iterator[Step]:
        for sequence in self.alternatives:
            for part in sequence:
                yield from part.steps() if isinstance(part, Group) else (part,)

    def outer_labels(self) -> set[str]:
        """The labels that always cover a whole match."""
        labels = {self.label} - {""}
        match self.alternatives:
            case ((Group() as only,),):
                return labels | only.outer_labels()
        return labels


class Copy(NamedTuple):
    """`:label.type.feature`. No type means any, and no feature means all of them."""

    label: str
    type: str = ""
    feature: str = ""


class Create(NamedTuple):
    label: str
    type: str
    #: In the order written. The name is empty where all of an annotation's features are copied.
    features: tuple[tuple[str, Value | Copy], ...]


class Remove(NamedTuple):
    label: str
    type: str = ""


class Call(NamedTuple):
    """A registered function. For a block of Java, its name is the rule's."""

    name: str
    #: `file:line:column`
    place: str
    is_java: bool = False


Action = Create | Remove | Call


class Rule(NamedTuple):
    name: str
    priority: int
    pattern: Group
    actions: tuple[Action, ...]
    #: `file:line:column`
    place: str


class Phase(NamedTuple):
    name: str
    #: The types that the phase sees; all of them if it is empty.
    inputs: tuple[str, ...]
    control: str
    rules: tuple[Rule, ...]
    #: Whether it matches as `--strict` does: on keys alone, within units, most literal first.
    strict: bool = False
    #: The code of the one language that it runs on, if any.
    language: str = ""
