"""What a syntax is given to read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from os import urandom

from ontoseg.errors import OntosegError

#: The blank lines and comments that may open a file.
COMMENTS = r"(?:\s+|#.*)*+"

_LONGEST_CAUSE = 200


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    #: What relative IRIs are resolved against.
    base: str
    #: Predicates that nothing will read. A reader may leave them out, to save time.
    unused: frozenset[str] = frozenset()
    #: Filled by the reader.
    prefixes: dict[str, str] = field(default_factory=dict)

    def error(self, syntax: str, line: int | None, cause: str) -> OntosegError:
        where = f"{self.name}, line {line}" if line else self.name
        cause = " ".join(cause.split()).rstrip(".")[:_LONGEST_CAUSE]
        step = "Mend that line or the one before." if line else "Save it again in Protégé."
        return OntosegError(f"{where}: not valid {syntax}: {cause}. {step}")


def blank_nodes() -> Iterator[str]:
    """Ids that no other file uses."""
    stem = "_" + urandom(8).hex()
    return (f"{stem}{number}" for number in count())
