"""What a comparison runs: methods crossed with representations and with parameter values."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice, product
from typing import Any

from ontoseg.annotation.representations import REPRESENTATIONS
from ontoseg.errors import OntosegError, choose
from ontoseg.pipeline import Pipeline
from ontoseg.segmenters import DEFAULT_METHOD, parameters_of, typed_parameters

MAX_CANDIDATES = 1000
_NUMBER = r"\s*(-?\d{0,9}\.?\d{1,9})\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")


@dataclass(frozen=True)
class Candidate:
    """A method, the representation that it reads, and the parameters that were set."""

    method: str
    terms: str
    parameters: Mapping[str, Any] = field(default_factory=dict)

    @property
    def settings(self) -> str:
        return " ".join(f"{name}={value}" for name, value in self.parameters.items())

    @property
    def label(self) -> str:
        name = f"{self.method} on {self.terms}" if self.terms else self.method
        return f"{name}, {self.settings}" if self.parameters else name


def cross(
    pipeline: Pipeline,
    methods: Sequence[str] = (),
    terms: Sequence[str] = (),
    parameters: Mapping[str, Any] | None = None,
) -> list[Candidate]:
    """Every method on every representation, with every combination of parameter values.

    A parameter applies to the methods that have it, or to one if it is named `method.parameter`.
    Its value may be a list or range, or text such as "3,5,7" or "3..21:2".
    """
    methods = list(
        dict.fromkeys(map(str.lower, methods or _default_methods(pipeline, bool(terms))))
    )
    for kind in terms:
        choose("kind of terms", kind, REPRESENTATIONS)
    grids = _grids(methods, parameters or {})
    every = (
        Candidate(method, kind, typed_parameters(method, dict(zip(grid, values, strict=True))))
        for method, grid in grids.items()
        for kind in dict.fromkeys(terms or [pipeline.terms_for(method)])
        for values in product(*grid.values())
    )
    candidates = list(islice(every, MAX_CANDIDATES + 1))
    if len(candidates) > MAX_CANDIDATES:
        raise OntosegError(f"That makes over {MAX_CANDIDATES:,} settings. Sweep fewer values.")
    return list({candidate.label: candidate for candidate in candidates}.values())


def _default_methods(pipeline: Pipeline, terms_given: bool) -> list[str]:
    # The kinds of C99 differ only in their terms.
    others = [] if terms_given else ["c99-nouns-verbs", *(["ontoc99"] if pipeline.ontology else [])]
    return ["c99", *others, DEFAULT_METHOD]


def _grids(methods: Sequence[str], parameters: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    grids: dict[str, dict[str, Any]] = {method: {} for method in methods}
    known = {method: parameters_of(method) for method in methods}
    # What is said of one method overrides what is said of all.
    for given in sorted(parameters, key=lambda given: "." in given):
        owner, _, name = given.strip().rpartition(".")
        takers = [each for each in methods if name in known[each] and owner.lower() in ("", each)]
        if not takers:
            offer = "; ".join(f"{each}: {', '.join(known[each]) or 'none'}" for each in methods)
            raise OntosegError(
                f"No method compared has the parameter {given!r}. They have {offer}."
            )
        for method in takers:
            grids[method][name] = _values(parameters[given])
    return grids


def _values(given: Any) -> list[Any]:
    if isinstance(given, str):
        return [value for part in given.split(",") for value in _expanded(part)]
    return list(given) if isinstance(given, Sequence) and given else [given]


def _expanded(text: str) -> Iterator[str]:
    if not (match := _RANGE.fullmatch(text)):
        yield text
        return
    first, last, step = (Decimal(number or 1) for number in match.groups())
    # Without a step, 0.2..0.4 would quietly mean 0.2 alone.
    if step <= 0 or not 1 <= (last - first) / step < MAX_CANDIDATES:
        raise OntosegError(
            f"{text} must give 2 to {MAX_CANDIDATES:,} values. "
            "Write FIRST..LAST:STEP, such as 3..21:2."
        )
    yield from (str(first + number * step) for number in range(int((last - first) / step) + 1))
