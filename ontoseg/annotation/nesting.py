"""Which of the mentions inside a longer one are worth giving."""

from collections.abc import Iterator, Sequence

from ontoseg.annotation.passage import Found, Passage
from ontoseg.language.language import Language
from ontoseg.ontology.model import Element, Ontology
from ontoseg.rules.senses import LabelMatcher


def within(
    outer: Sequence[Found], inner: Sequence[Found], passage: Passage, matcher: LabelMatcher
) -> list[Found]:
    """In order, less those that repeat the element around them or misname its kind."""
    around = {at: one for one in outer for at in range(one.first, one.stop)}

    def kept() -> Iterator[Found]:
        for one in inner:
            whole = around.get(one.first)
            if whole is None or whole.senses[0].rule.element is one.senses[0].rule.element:
                continue
            senses = one.senses
            if _is_head(one, whole, passage, matcher.language):
                senses = tuple(
                    sense
                    for sense in senses
                    if _may_be_kind_of(sense.rule.element, whole, matcher.ontology)
                )
            if senses:
                yield one._replace(senses=senses)

    return sorted(kept(), key=lambda mention: (mention.first, -mention.stop))


def _is_head(part: Found, whole: Found, passage: Passage, language: Language) -> bool:
    if not language.variation.links:
        return False  # its word order is not known
    if not language.variation.head_last:
        return part.first == whole.first
    modifiers = map(passage.lower, range(whole.first, part.first))
    return part.stop == whole.stop and not any(
        word == "," or word in language.function_words for word in modifiers
    )


def _may_be_kind_of(head: Element, whole: Found, ontology: Ontology) -> bool:
    """False where the hierarchy has the two in different branches: a "guinea pig" is no "pig"."""
    return not head.parents or any(
        not element.parents
        or not set(element.parents).isdisjoint(head.parents)
        or head.iri in ontology.ancestors(element.iri)
        for element in (sense.rule.element for sense in whole.senses)
    )
