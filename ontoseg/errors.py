"""The one exception that bad input raises."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Integral
from typing import TypeVar

T = TypeVar("T")


class OntosegError(ValueError):
    """Bad input. The message is one line: the file or value, the cause, and the next step."""


def choose(what: str, name: str, choices: Mapping[str, T]) -> T:
    if name not in choices:
        raise OntosegError(f"Unknown {what} {name!r}. Choose one of: {', '.join(choices)}.")
    return choices[name]


def check_whole_number(name: str, value: object) -> None:
    if value is not None and not isinstance(value, Integral):
        raise OntosegError(f"{name} is {value!r}. Give a whole number.")


def first_few(names: Sequence[object], most: int = 5) -> str:
    """A list that is short enough for a message."""
    return ", ".join(map(str, names[:most])) + (", ..." if len(names) > most else "")


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Put a file's name, or a place in it, before any complaint."""
    try:
        yield
    except OntosegError as error:
        raise OntosegError(f"{place}: {error}") from error


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Wraps the import of an optional library."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise OntosegError(
            f"{error.name} is not installed. In ontoseg's folder, run: pip install '.[{extra}]'"
        ) from error
