"""Random grammars on random annotations, against a matcher that tries every way in turn."""

import random
from itertools import product
from typing import NamedTuple

import numpy as np
import pytest

from ontoseg.annotation.layers import make_sheet
from ontoseg.annotation.mentions import NO_LOOKUPS
from ontoseg.language import get_language
from ontoseg.language.taggers import load_tagger
from ontoseg.rules.jape import transducer
from ontoseg.rules.jape.parser import read_grammar
from ontoseg.rules.jape.sheet import Features
from ontoseg.rules.jape.syntax import CONTROLS
from ontoseg.rules.jape.vocabulary import Classes

ENGLISH = get_language("en")
REPEATS = {"": (1, 1), "?": (0, 1), "*": (0, 99), "+": (1, 99), "[2]": (2, 2), "[1,3]": (1, 3)}


class Mark(NamedTuple):
    type: str
    start: int
    end: int
    value: str


class Need(NamedTuple):
    type: str
    operator: str = ""
    value: str = ""
    negated: bool = False

    def __str__(self):
        test = f" {self.operator} {self.value}"
        if self.operator in ("==", "!="):
            test = f'.string {self.operator} "{self.value}"'
        return "!" * self.negated + self.type + test

    def holds(self, mark, marks):
        others = [other for other in marks if other.type == self.value]
        return mark.type == self.type and {
            "": True,
            "==": mark.value == self.value,
            "!=": mark.value != self.value,
            "within": any(o.start <= mark.start and mark.end <= o.end for o in others),
            "notContains": not any(mark.start <= o.start and o.end <= mark.end for o in others),
        }[self.operator]  # fmt: skip


class Brackets(NamedTuple):
    alternatives: list
    repeat: str
    label: str


def random_step(draw, types, plain):
    if plain:
        return [Need("Token", "==", draw.choice("xy"))]
    needs = []
    for type_ in draw.sample(types, draw.choice([1, 1, 1, min(2, len(types))])):
        operator = draw.choice(["", "==", "==", "!=", "within", "notContains"])
        values = ["x", "y"] if "=" in operator else [each for each in "AB" if each != type_]
        needs.append(Need(type_, operator, operator and draw.choice(values), draw.random() < 0.15))
    return needs


def random_brackets(draw, types, depth, plain):
    def part():
        if depth and not plain and draw.random() < 0.4:
            return random_brackets(draw, types, depth - 1, plain)
        return random_step(draw, types, plain)

    alternatives = [[part() for _ in range(draw.randint(1, 2))] for _ in range(draw.randint(1, 2))]
    if plain:
        return Brackets(alternatives, "", "")
    return Brackets(alternatives, draw.choice(["", "", *REPEATS]), draw.choice(["", "inner"]))


def written(part):
    if not isinstance(part, Brackets):
        return "{" + ", ".join(map(str, part)) + "}"
    body = " | ".join(" ".join(map(written, sequence)) for sequence in part.alternatives)
    return f"({body}){part.repeat}{':' * bool(part.label)}{part.label}"


def may_be_empty(part, once=False):
    return isinstance(part, Brackets) and (
        (not once and REPEATS[part.repeat][0] == 0)
        or any(all(map(may_be_empty, sequence)) for sequence in part.alternatives)
    )


def repeats_nothing(part):
    """Which way is greediest through a loop that may match nothing is left open."""
    return isinstance(part, Brackets) and (
        (bool(part.repeat) and may_be_empty(part, once=True))
        or any(repeats_nothing(each) for sequence in part.alternatives for each in sequence)
    )


class Naive:
    """Each method gives `{end: the span of the label "inner"}`, the greediest way first."""

    def __init__(self, marks, types):
        self.marks, self.seen = marks, [mark for mark in marks if mark.type in types]

    def step(self, needs, at, inner, labelled):
        start = min((mark.start for mark in self.seen if mark.start >= at), default=None)
        here = [mark for mark in self.seen if mark.start == start]
        meeting = {need: [mark for mark in here if need.holds(mark, self.marks)] for need in needs}
        if any(meeting[need] for need in needs if need.negated):
            return {}
        wanted = [meeting[need] for need in needs if not need.negated] or [here]
        ends = sorted({max(mark.end for mark in marks) for marks in product(*wanted)}, reverse=True)
        return {end: (inner[0] if inner else start, end) if labelled else inner for end in ends}

    def sequence(self, parts, at, inner, labelled):
        if not parts:
            return {at: inner}
        match = self.brackets if isinstance(parts[0], Brackets) else self.step
        found = {}
        for middle, so_far in match(parts[0], at, inner, labelled).items():
            for end, span in self.sequence(parts[1:], middle, so_far, labelled).items():
                found.setdefault(end, span)
        return found

    def brackets(self, brackets, at, inner, labelled, done=0):
        least, most = REPEATS[brackets.repeat]
        labelled, found = labelled or bool(brackets.label), {}
        for parts in brackets.alternatives if done < most else ():
            for middle, so_far in self.sequence(parts, at, inner, labelled).items():
                if middle > at or done < least:
                    for end, span in self.brackets(
                        brackets, middle, so_far, labelled, done + 1
                    ).items():
                        found.setdefault(end, span)
        if done >= least:
            found.setdefault(at, inner)
        return found

    def firings(self, rules, control):
        fired, resume = [], 0
        for start in sorted({mark.start for mark in self.seen}):
            matches = [
                (end, -priority, number, span)
                for number, (priority, pattern) in enumerate(rules)
                if start >= resume
                for end, span in self.brackets(pattern, start, None, False).items()
                if end > start
            ]
            if not matches:
                continue
            if control == "appelt":
                matches = [min(matches, key=lambda match: (-match[0], *match[1:3]))]
            elif control in ("first", "once"):
                matches = [min(matches, key=lambda match: match[:3])]
            fired += [(number, start, end, span) for end, _, number, span in matches]
            if control == "once":
                break
            resume = 0 if control == "all" else max(match[0] for match in matches)
        return fired


def random_case(draw):
    words = draw.choices("xxy", k=draw.randint(0, 6))
    text = " ".join(words)
    marks = [Mark("Token", 2 * at, 2 * at + 1, word) for at, word in enumerate(words)]
    for _ in range(draw.randint(0, 5) if words else 0):
        start = draw.randrange(len(text))
        end = min(start + draw.randint(1, 5), len(text))
        marks.append(Mark(draw.choice("AB"), start, end, draw.choice("xy")))
    types = draw.choice([["Token"], ["Token", "A"], ["A", "B"], ["Token", "A", "B"]])
    rules = [
        (draw.randint(0, 1), random_brackets(draw, types, 1, draw.random() < 0.25))
        for _ in range(draw.randint(1, 3))
    ]
    return text, marks, types, rules


def run_grammar(path, text, marks):
    units = np.array([[0, len(text)]])
    tokens = load_tagger("lexicon", ENGLISH).tag(text, units)
    sheet = make_sheet(text, tokens, units, NO_LOOKUPS, None)
    for type_, start, end, value in marks[len(tokens) :]:
        sheet.add(
            type_, np.array([start]), np.array([end]), np.array([0]), [Features(string=value)]
        )
    first_made = sheet.next_serial
    transducer.Transducer(read_grammar(path)[0], ENGLISH, Classes(None), {}).run(sheet)
    return sorted((each.type, each.start, each.end) for each in sheet.made_since(first_made))


@pytest.mark.parametrize("min_indexed", [1, 1000], ids=["index", "automaton"])
@pytest.mark.parametrize("control", CONTROLS)
def test_the_engine_agrees_with_a_naive_matcher(control, min_indexed, tmp_path, monkeypatch):
    monkeypatch.setattr(transducer, "MIN_INDEXED", min_indexed)
    firings = 0
    for seed in range(150):
        text, marks, types, rules = random_case(random.Random(f"{control} {min_indexed} {seed}"))
        grammar = f"Phase: P\nInput: {' '.join(types)}\nOptions: control = {control}\n"
        traced = set()
        for number, (priority, pattern) in enumerate(rules):
            grammar += f"Rule: R{number}\nPriority: {priority}\n({written(pattern)}):whole\n"
            grammar += f"--> :whole.R{number} = {{}}\n"
            if "inner" in written(pattern) and not repeats_nothing(pattern):
                grammar += f", :inner.Inner{number} = {{}}\n"
                traced.add(number)
        expected = []
        for number, start, end, span in Naive(marks, types).firings(rules, control):
            expected.append((f"R{number}", start, end))
            if span and number in traced:
                expected.append((f"Inner{number}", *span))
        (tmp_path / "random.jape").write_text(grammar)
        found = run_grammar(tmp_path / "random.jape", text, marks)
        assert found == sorted(expected), f"{grammar}\n{marks}"
        firings += len(found)
    assert firings > 50
