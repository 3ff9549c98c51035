"""The one exception that bad input raises."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


class OntosegError(ValueError):
    """Bad input. The message is one line: the file or value, the cause, and the next step."""


def choose(what: str, name: str, choices: Mapping[str, T]) -> T:
    if name not in choices:
        raise OntosegError(f"Unknown {what} {name!r}. Choose one of: {', '.join(choices)}.")
    return choices[name]
