"""What every segmenter is, and what it returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from ontoseg.arrays import Floats
from ontoseg.errors import OntosegError
from ontoseg.evidence import Evidence


@dataclass(frozen=True, eq=False)
class Segmentation:
    #: For each cut, the number of units before it; rising.
    boundaries: tuple[int, ...]
    #: For each gap between units, how good a place for a cut it is: higher is better.
    scores: Floats
    #: Whether the scores are probabilities.
    calibrated: bool = False
    #: What is particular to the method, such as its clusters.
    details: Mapping[str, Any] = field(default_factory=dict)


#: What a text of one unit, or of none, gives.
NO_GAPS = Segmentation((), np.empty(0))


class Segmenter(Protocol):
    """A frozen dataclass whose fields are the method's parameters."""

    def __call__(self, evidence: Evidence, count: int | None = None) -> Segmentation:
        """Cut into `count` segments, or into as many as the method finds."""


def check_count(count: int | None, units: int) -> None:
    if count is not None and count < 1:
        raise OntosegError(f"cannot make {count} segments. Ask for 1 or more.")
    if count is not None and count > units > 0:
        raise OntosegError(
            f"cannot make {count} segments from so few units. Ask for at most {units}, "
            "or choose a smaller --unit."
        )


def check_length(method: str, units: int, limit: int) -> None:
    """For a method whose cost grows with the square of the text."""
    if units > limit:
        raise OntosegError(
            f"{method} takes at most {limit:,} units and this text has {units:,}. "
            "Use the default method, which has no such limit."
        )


def refuse_count(method: str, count: int | None) -> None:
    if count is not None:
        raise OntosegError(
            f"{method} finds the number of segments itself and cannot be given one. "
            "Leave the number out, or choose another method."
        )


def check_range(parameter: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise OntosegError(f"{parameter}={value} is out of range. Give {low} to {high}.")
