"""Comparisons of features: many constraints at once, on each distinct record once."""

import operator
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from ontoseg.language.memo import remembered
from ontoseg.rules.jape.expressions import EXPRESSION_OPERATORS, Expression
from ontoseg.rules.jape.sheet import Record, feature_of
from ontoseg.rules.jape.syntax import Comparison
from ontoseg.rules.jape.vocabulary import Vocabulary, as_text, spelling

_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_VALUES_REMEMBERED = 1024


def predicate(comparison: Comparison) -> Callable[[str], bool]:
    """The comparison as a test on a value's text."""
    _, sign, wanted = comparison
    if sign in EXPRESSION_OPERATORS:
        matches, whole, negated = Expression(str(wanted)).matches, len(sign) == 3, sign[0] == "!"
        return lambda text: matches(text, whole=whole) != negated
    compare = _ORDERS[sign]
    if isinstance(wanted, str):
        spelt = spelling(wanted)
        return lambda text: compare(spelling(text), spelt)
    return lambda text: compare(float(text), wanted) if _NUMBER.fullmatch(text) else sign == "!="


class _Equalities:
    """Every `==` and `!=` on one feature, decided by looking the record's value up."""

    def __init__(self, answers: Callable[[Record], Any]) -> None:
        self._answers, self._demanding = answers, 0
        self._equal: dict[str, int] = {}
        self._unequal: dict[str, int] = {}

    def add(self, bits: int, key: str, *, equal: bool) -> None:
        table = self._equal if equal else self._unequal
        table[key] = table.get(key, 0) | bits
        self._demanding |= bits if equal else 0

    def failed(self, record: Record) -> int:
        met = broken = 0
        for answer in self._answers(record):
            met |= self._equal.get(answer, 0)
            broken |= self._unequal.get(answer, 0)
        return (self._demanding ^ met) | broken


class Judge:
    """`judge.passed(record)` has the bits of each list of comparisons that the record meets."""

    def __init__(
        self, type_: str, bits_of: Mapping[tuple[Comparison, ...], int], vocabulary: Vocabulary
    ) -> None:
        self._all = 0
        tables: dict[tuple[str, int], _Equalities] = {}
        others: defaultdict[str, Counter[Comparison]] = defaultdict(Counter)
        for comparisons, bits in bits_of.items():
            self._all |= bits
            demands: Counter[str] = Counter()
            for comparison in comparisons:
                feature, sign, value = comparison
                if sign not in ("==", "!=") or not isinstance(value, str):
                    others[feature][comparison] |= bits
                    continue
                # A second `==` on one feature must hold as well as the first, not instead of it.
                demands[feature] += sign == "=="
                slot = feature, max(demands[feature], 1)
                if slot not in tables:
                    tables[slot] = _Equalities(vocabulary.answers(type_, feature))
                tables[slot].add(bits, vocabulary.key(type_, feature, value), equal=sign == "==")
        self._tables = [table.failed for table in tables.values()]
        self._others = [
            (feature, [(bits, _remembering(predicate(each))) for each, bits in tests.items()])
            for feature, tests in others.items()
        ]
        # Only these two types have records that outlive a document.
        lasting = type_ in ("Token", "Lookup")
        self.passed = remembered(self.passed_afresh) if lasting else self.passed_afresh

    def passed_afresh(self, record: Record) -> int:
        alive = self._all
        for failed in self._tables:
            alive &= ~failed(record)
        for feature, tests in self._others:
            text = as_text(feature_of(record, feature))
            for bits, holds in tests:
                if alive & bits and not holds(text):
                    alive &= ~bits
        return alive


def _remembering(test: Callable[[str], bool]) -> Callable[[str], bool]:
    return lru_cache(_VALUES_REMEMBERED)(test)
