"""How much of the text the ontology reached."""

from dataclasses import dataclass

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.reports.wording import counted

_ALMOST_NOTHING = 0.1


@dataclass(frozen=True)
class Fit:
    mentions: int = 0
    units: int = 0
    units_with_mention: int = 0

    @classmethod
    def of(cls, *texts: AnnotatedText) -> "Fit":
        each = (cls(len(text.lookups), len(text.units), text.units_with_mention) for text in texts)
        return sum(each, cls())

    def __add__(self, other: "Fit") -> "Fit":
        return Fit(
            self.mentions + other.mentions,
            self.units + other.units,
            self.units_with_mention + other.units_with_mention,
        )

    def describe(self, unit: str) -> str:
        share = self.units_with_mention / max(self.units, 1)
        mentions = counted(self.mentions, "mention")
        found = f"Found {mentions}, in {share:.0%} of {counted(self.units, unit)}."
        if share >= _ALMOST_NOTHING or not self.units:
            return found
        return (
            f"{found} The ontology contributed almost nothing: check that it suits the text's "
            "field and language."
        )
