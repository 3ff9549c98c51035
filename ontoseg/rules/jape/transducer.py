"""One phase, compiled for one language."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import partial

import numpy as np

from ontoseg.errors import OntosegError
from ontoseg.language.language import Language
from ontoseg.language.memo import remembered
from ontoseg.rules.jape.automaton import Automaton
from ontoseg.rules.jape.conditions import Conditions, Selector
from ontoseg.rules.jape.firing import Changes, Firer, Match, PythonAction
from ontoseg.rules.jape.judging import Judge
from ontoseg.rules.jape.literals import Literals, literal_sequences
from ontoseg.rules.jape.prefilter import Prefilter
from ontoseg.rules.jape.search import Bindings, Search
from ontoseg.rules.jape.sheet import Record, Sheet
from ontoseg.rules.jape.stream import Stream
from ontoseg.rules.jape.syntax import Comparison, Phase, Step
from ontoseg.rules.jape.vocabulary import Classes, Vocabulary

#: Fewer literal sequences than this cost less in the automaton than in an index of their own.
MIN_INDEXED = 50
#: Under `brill` and `all`, an open repetition fires at every length. Beyond an allowance that
#: grows with the text, a phase may fire this often, and retrace matches of this total length.
MAX_FIRINGS = 200_000
MAX_CHARACTERS = 5_000_000


class Transducer:
    def __init__(
        self,
        phase: Phase,
        language: Language,
        classes: Classes,
        actions: Mapping[str, PythonAction],
    ) -> None:
        self._phase = phase
        self._firers = [Firer(number, rule, actions) for number, rule in enumerate(phase.rules)]
        vocabulary = Vocabulary(language, classes, strict=phase.strict)
        self._literals = _index_literals(phase, vocabulary)
        indexed = self._literals.rules if self._literals else ()
        self._automaton = Automaton(
            {number: rule for number, rule in enumerate(phase.rules) if number not in indexed}
        )
        self._prefilter, self._selector = Prefilter(self._automaton), Selector(vocabulary)

        positions_of: Counter[Step] = Counter()
        for number, position in enumerate(self._automaton.positions):
            positions_of[position.step] |= 1 << number
        self._hard_steps = {bits: step for step, bits in positions_of.items() if not step.is_simple}
        #: A step that is all negation may match an annotation of any type.
        self._on_any_type = sum(bits for step, bits in positions_of.items() if not step.wanted)
        tests: defaultdict[str, Counter[tuple[Comparison, ...]]] = defaultdict(Counter)
        for step, bits in positions_of.items():
            for constraint in step.wanted[:1]:
                tests[constraint.type][constraint.features] |= bits
        self._judges = {type_: Judge(type_, tests[type_], vocabulary) for type_ in tests}
        self._rule_for_word = remembered(self._best_rule)
        self._goes_by_word = self._is_one_token_at_a_time()

    def run(self, sheet: Sheet) -> None:
        try:
            if self._goes_by_word:
                self._run_by_word(sheet)
            else:
                self._run_in_order(sheet)
        except OntosegError as error:
            source = self._phase.rules[0].place.rsplit(":", 2)[0]
            raise OntosegError(f"{source}, phase {self._phase.name}: {error}") from error

    def _is_one_token_at_a_time(self) -> bool:
        phase, automaton = self._phase, self._automaton
        fires_one_rule = phase.control in ("appelt", "first") or len(phase.rules) == 1
        return (
            fires_one_rule
            and phase.control != "once"
            and "Token" in (phase.inputs or ["Token"])
            and list(self._judges) == ["Token"]
            and not (self._literals or self._hard_steps or automaton.advance(automaton.first)[0])
            and all(firer.fixed is not None for firer in self._firers)
        )

    def _best_rule(self, word: Record) -> int:
        claims = self._automaton.advance(self._judges["Token"].passed_afresh(word))[1]
        return claims[0].rule if claims else -1

    def _run_by_word(self, sheet: Sheet) -> None:
        tokens = sheet["Token"]
        chosen = list(map(self._rule_for_word, tokens.records))
        rule_of_token = np.array(chosen, np.int32).take(tokens.record)
        for rule in sorted(set(chosen) - {-1}):
            rows = (rule_of_token == rule).nonzero()[0]
            for type_, features in self._firers[rule].fixed or ():
                start, end = tokens.start[rows], tokens.end[rows]
                sheet.add(type_, start, end, np.zeros(len(rows), np.int64), [features])

    def _run_in_order(self, sheet: Sheet) -> None:
        phase = self._phase
        stream = Stream(sheet, phase.inputs or sheet.types, within_units=phase.strict)
        if not stream.nodes:
            return
        passed = self._judge(stream)
        conditions = Conditions(self._selector, stream)
        search = Search(self._automaton, self._hard_steps, stream, passed, conditions)
        literals = self._literals.endings(stream) if self._literals else {}
        firings = search.firings(phase.control, self._prefilter.viable(stream, passed), literals)
        changes, trace = Changes(), partial(self._bindings, search, stream)
        firings_left = MAX_FIRINGS + (10 + len(phase.rules)) * len(stream.start)
        characters_left = MAX_CHARACTERS + (50 + len(phase.rules)) * len(sheet.text)
        for rule, node, end in firings:
            firer, start = self._firers[rule], stream.node_starts[node]
            firings_left -= 1
            if firings_left < 0 or characters_left < 0:
                raise OntosegError(
                    f"its rules, such as {firer.rule.name}, fire too often on the same text. "
                    "Use control = appelt, or put a bound on + and *."
                )
            if firer.fixed is None:
                characters_left -= end - start
                firer.fire(Match(firer, node, end, stream, trace, changes))
                continue
            for type_, features in firer.fixed:
                changes.added[type_].append((start, end, features))
        changes.apply(sheet)

    def _judge(self, stream: Stream) -> list[int]:
        """The positions that each of the stream's records may match."""
        passed: list[int] = []
        for type_, layer in zip(stream.types, stream.layers, strict=True):
            judge = self._judges.get(type_)
            passed += map(judge.passed, layer.records) if judge else [0] * len(layer.records)
        return [bits | self._on_any_type for bits in passed] if self._on_any_type else passed

    def _bindings(self, search: Search, stream: Stream, rule: int, node: int, end: int) -> Bindings:
        if not self._literals or rule not in self._literals.rules:
            return search.bindings(rule, node, end)
        covered = range(stream.offsets[node], int(np.searchsorted(stream.start, end)))
        tokens = [each for each in covered if stream.type_of(each) == "Token"]
        return dict.fromkeys(self._firers[rule].outer_labels, tokens)


def _index_literals(phase: Phase, vocabulary: Vocabulary) -> Literals | None:
    found = enumerate(map(literal_sequences, phase.rules))
    sequences = {number: alternatives for number, alternatives in found if alternatives}
    if sum(map(len, sequences.values())) < (1 if phase.strict else MIN_INDEXED):
        return None
    return Literals(sequences, phase.rules, vocabulary, count_detours=phase.strict)
