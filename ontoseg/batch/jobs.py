"""The worker's side of a batch. A job is installed once, and chunks then call it by name."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import uuid4

from ontoseg.documents.document import Document
from ontoseg.documents.given import as_document
from ontoseg.documents.reading import parse_bytes
from ontoseg.errors import OntosegError
from ontoseg.pipeline import Pipeline

T = TypeVar("T")
Task = Callable[[Pipeline, Document], T]


class Unparsed(NamedTuple):
    content: bytes
    source: str


Input = str | Document | Unparsed | OntosegError


@dataclass(frozen=True)
class Job(Generic[T]):
    task: Task[T]
    pipeline: Pipeline
    name: str = field(default_factory=lambda: f"ontoseg-{uuid4().hex}")

    def run(self, given: Input) -> T | OntosegError:
        if isinstance(given, OntosegError):
            return given
        try:
            document = parse_bytes(*given) if isinstance(given, Unparsed) else as_document(given)
            return self.task(self.pipeline, document)
        except OntosegError as error:
            return error


INSTALLED: dict[str, Job[Any]] = {}


def run_chunk(name: str, chunk: list[Input]) -> list[Any]:
    return list(map(INSTALLED[name].run, chunk))
