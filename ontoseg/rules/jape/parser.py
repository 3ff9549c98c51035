"""Reads grammar files: phases, their rules, and the index files that list phases."""

import re
from collections.abc import Iterator
from pathlib import Path

from ontoseg.documents.files import decode, read_bytes
from ontoseg.errors import OntosegError
from ontoseg.language import get_language
from ontoseg.rules.jape.left_side import KEYWORD, Definitions, LeftSideReader
from ontoseg.rules.jape.right_side import RightSideReader
from ontoseg.rules.jape.scanner import NAME, Scanner
from ontoseg.rules.jape.syntax import CONTROLS, Action, Call, Copy, Create, Phase, Rule

MAX_STEPS = 1_000_000
MAX_FILES = 1000

_FILE_NAME = re.compile(r'(?:(?!//|/\*)[^\s"])++')
_SWITCH = ("true", "false")
#: Each option's values; any, where none is listed. The last two change nothing here.
_OPTIONS = {
    "control": CONTROLS,
    "negationgrouping": _SWITCH,
    "strict": _SWITCH,
    "language": (),
    "debug": (),
    "matchgroup": (),
}


def read_grammar(path: Path) -> list[Phase]:
    """The phases of a grammar file, or of the files that an index file lists."""
    return list(_Reader(path, Definitions(), (), []).phases())


class _Reader:
    def __init__(
        self, path: Path, defined: Definitions, above: tuple[Path, ...], opened: list[Path]
    ) -> None:
        self._path, self._defined = path, defined
        self._above, self._opened = (*above, path.resolve()), opened
        opened.append(path)
        self._scanner = Scanner(decode(read_bytes(path), str(path)), str(path))

    def phases(self) -> Iterator[Phase]:
        scanner = self._scanner
        if self._take("imports"):
            scanner.skip_java()
        if self._take("multiphase"):
            scanner.name("the grammar's name")
            self._refuse_controller_blocks()
            if not self._take("phases"):
                scanner.unexpected("Phases:")
            yield from self._listed()
            return
        yield self._phase()
        while not scanner.at_end:
            yield self._phase()

    def _listed(self) -> Iterator[Phase]:
        scanner = self._scanner
        if scanner.at_end:
            scanner.unexpected("a file's name")
        while not scanner.at_end:
            start, name = scanner.at, scanner.read(_FILE_NAME) or scanner.name("a file's name")
            path = self._path.parent / (name.replace("\\", "/").removesuffix(".jape") + ".jape")
            if not path.is_file():
                scanner.fail(f"there is no file {path}. Check the name.", start)
            if path.resolve() in self._above:
                scanner.fail(f"{path} would include itself. Take it off this list.", start)
            if len(self._opened) >= MAX_FILES:
                scanner.fail(f"the grammar has over {MAX_FILES} files. List fewer.", start)
            yield from _Reader(path, self._defined, self._above, self._opened).phases()

    def _phase(self) -> Phase:
        scanner = self._scanner
        self._refuse_controller_blocks()
        is_named = self._take("phase")
        name = scanner.name("the phase's name") if is_named else self._path.stem
        inputs: list[str] = []
        options: dict[str, str] = {}
        while self._next_keyword() in ("input", "options"):
            if self._take("input"):
                inputs += self._inputs()
            elif self._take("options"):
                options |= self._options()
        grouped = options.get("negationgrouping") != "false"
        rules = tuple(self._body(LeftSideReader(scanner, self._defined, group_negations=grouped)))
        if not is_named and not rules:
            scanner.unexpected("Phase: or Rule:")
        if not is_named and not inputs:
            # Bare rules, as papers print them, were not written with SpaceToken in mind.
            steps = {step: None for rule in rules for step in rule.pattern.steps()}
            inputs = [each.type for step in steps for each in (*step.wanted, *step.unwanted)]
        control, strict = options.get("control", "brill"), options.get("strict") == "true"
        return Phase(
            name, tuple(dict.fromkeys(inputs)), control, rules, strict, options.get("language", "")
        )

    def _inputs(self) -> Iterator[str]:
        while not self._scanner.at_end and not self._next_keyword():
            yield self._scanner.name("an annotation type, or Rule:")
            self._scanner.take(",")

    def _options(self) -> dict[str, str]:
        scanner, options = self._scanner, {}
        while not scanner.at_end and not self._next_keyword():
            start, name = scanner.at, scanner.name("an option, or Rule:").lower()
            if name not in _OPTIONS:
                scanner.fail("this option is unknown. Check its name, or remove it.", start)
            scanner.expect("=")
            start, options[name] = scanner.at, str(scanner.literal()).lower()
            if name == "language":
                options[name] = self._language(options[name], start)
            if (allowed := _OPTIONS[name]) and options[name] not in allowed:
                scanner.fail(f"this value is unknown. Choose one of: {', '.join(allowed)}.", start)
            scanner.take(",")
        return options

    def _language(self, tag: str, start: int) -> str:
        try:
            return get_language(tag).code
        except OntosegError as error:
            self._scanner.fail(str(error), start)

    def _body(self, left: LeftSideReader) -> Iterator[Rule]:
        scanner, right, steps = self._scanner, RightSideReader(left), 0
        while not scanner.at_end and self._next_keyword() != "phase":
            start = scanner.at
            if self._take("rule"):
                rule = self._rule(left, right, start)
                if (steps := steps + rule.pattern.size) > MAX_STEPS:
                    scanner.fail(too_many_steps(rule.name, MAX_STEPS), start)
                yield rule
            elif self._take("macro"):
                name = scanner.name("the macro's name")
                self._defined.macros[name] = (
                    right.actions() if self._sees_action() else left.pattern()
                )
            elif self._take("template"):
                name = scanner.name("the template's name")
                scanner.expect("=")
                self._defined.templates[name] = left.value()
            else:
                self._refuse_controller_blocks()
                scanner.unexpected("Rule:, Macro: or Template:")

    def _rule(self, left: LeftSideReader, right: RightSideReader, start: int) -> Rule:
        scanner = self._scanner
        name = scanner.name("the rule's name")
        priority = scanner.integer("a whole number") if self._take("priority") else -1
        pattern = left.pattern()
        scanner.expect("-->")
        right_start, actions = scanner.at, right.actions()
        for label in (label for action in actions for label in _labels(action)):
            if label not in pattern.labels:
                message = f"rule {name} has no label :{label}. Put it after a ')' of the pattern."
                scanner.fail(message, right_start)
        # One function stands in for all of a rule's Java.
        java = [action for action in actions if isinstance(action, Call) and action.is_java]
        actions = tuple(action for action in actions if action not in java)
        actions += tuple(block._replace(name=name) for block in java[:1])
        return Rule(name, priority, pattern, actions, scanner.place(start))

    def _sees_action(self) -> bool:
        """Whether a macro is a right-hand side. Braces are, unless they read as a pattern."""
        scanner, start = self._scanner, self._scanner.at
        if name := scanner.peek(NAME):
            return name == "remove" or isinstance(self._defined.macros.get(name), tuple)
        if not scanner.take("{"):
            return scanner.sees(":")
        is_empty = scanner.sees("}")
        scanner.move_to(start)
        try:
            LeftSideReader(scanner, self._defined, group_negations=True).pattern()
        except OntosegError:
            scanner.move_to(start)
            scanner.skip_java()
            return is_empty or ";" in scanner.text[start : scanner.at]
        finally:
            scanner.move_to(start)
        return False

    def _refuse_controller_blocks(self) -> None:
        if self._next_keyword().startswith("controller"):
            self._scanner.fail("this block is Java, which ontoseg does not run. Remove it.")

    def _next_keyword(self) -> str:
        return self._scanner.peek(KEYWORD)[:-1].rstrip().lower()

    def _take(self, keyword: str) -> bool:
        return self._next_keyword() == keyword and bool(self._scanner.read(KEYWORD))


def too_many_steps(rule: str, limit: int) -> str:
    return (
        f"with rule {rule}, the phase has over {limit:,} steps once its macros and ranges are "
        "written out. Use + or * for a long range, or split the phase."
    )


def _labels(action: Action) -> Iterator[str]:
    if not isinstance(action, Call):
        yield action.label
    if isinstance(action, Create):
        yield from (value.label for _, value in action.features if isinstance(value, Copy))
