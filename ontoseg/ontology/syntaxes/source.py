"""What a syntax is given to read."""

from dataclasses import dataclass, field

from ontoseg.errors import OntosegError

_LONGEST_CAUSE = 200


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    #: What relative IRIs are resolved against.
    base: str
    #: Filled by the reader.
    prefixes: dict[str, str] = field(default_factory=dict)

    def error(self, syntax: str, line: int | None, cause: str) -> OntosegError:
        where = f"{self.name}, line {line}" if line else self.name
        cause = " ".join(cause.split()).rstrip(".")[:_LONGEST_CAUSE]
        step = "Mend that line or the one before." if line else "Save it again in Protégé."
        return OntosegError(f"{where}: not valid {syntax}: {cause}. {step}")
