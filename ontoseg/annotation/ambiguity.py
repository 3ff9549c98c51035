"""Which element a label means, when it is on several."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ontoseg.annotation.passage import Found
from ontoseg.ontology.model import Element
from ontoseg.rules.labels import LabelRule
from ontoseg.rules.senses import Sense

#: An element that the document names outright outweighs this many of its neighbours.
_NAMED = 4


def settle(found: Sequence[Found]) -> tuple[list[LabelRule], list[tuple[str, ...]]]:
    """For each mention, the rule that wins and the IRIs of the elements that lose.

    The closest label wins, then the preferred one, then the element nearest to those that the
    document mentions beyond doubt.
    """
    meanings = [mention.senses for mention in found]
    keys = list(map(id, meanings))
    distinct = dict(zip(keys, meanings, strict=True))
    tied = {key: rivals for key, senses in distinct.items() if len(rivals := _rivals(senses)) > 1}
    winners = {key: senses[0] for key, senses in distinct.items()}
    if tied:
        sure = {
            sense.rule.element.iri: sense.rule.element
            for key, sense in winners.items()
            if key not in tied
        }
        near = Counter(iri for element in sure.values() for iri in set(_neighbours(element)))

        def support(sense: Sense) -> int:
            element = sense.rule.element
            around = sum((iri in sure) + (iri in near) for iri in set(_neighbours(element)))
            return _NAMED * (element.iri in sure) + 2 * near[element.iri] + around

        winners |= {key: max(rivals, key=support) for key, rivals in tied.items()}
    losers = {
        key: tuple([one.rule.element.iri for one in distinct[key] if one is not won])
        for key, won in winners.items()
    }
    return [winners[key].rule for key in keys], [losers[key] for key in keys]


def _rivals(senses: tuple[Sense, ...]) -> Sequence[Sense]:
    if len(senses) == 1:
        return senses
    return list(takewhile(lambda sense: sense.rank == senses[0].rank, senses))


def _neighbours(element: Element) -> Iterator[str]:
    yield from element.parents
    yield from (target for _, target in element.relations)
    yield from element.domain
    yield from element.range
