"""Segmenters: one file per method, and one line each in `METHODS`."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, NamedTuple

from ontoseg.errors import OntosegError, choose
from ontoseg.segmenters.bayesseg import BayesSeg
from ontoseg.segmenters.c99 import C99
from ontoseg.segmenters.clustseg import ClustSeg
from ontoseg.segmenters.cohesion import Cohesion
from ontoseg.segmenters.heinonen import Heinonen
from ontoseg.segmenters.segmentation import Segmenter
from ontoseg.segmenters.textlec import TextLec
from ontoseg.segmenters.texttiling import TextTiling
from ontoseg.segmenters.utiyama import Utiyama


class Method(NamedTuple):
    #: A dataclass that meets `Segmenter`.
    segmenter: type[Any]
    #: The representation that it reads unless told otherwise: with no ontology, and with one.
    terms: str = "lemmas"
    terms_with_ontology: str = "ontology"
    reads_embeddings: bool = False


METHODS = {
    "cohesion": Method(Cohesion, "topical", "topical", reads_embeddings=True),
    "c99": Method(C99, "stems", "stems"),
    # OntoC99 less its ontology: the control that shows what the ontology itself adds.
    "c99-nouns-verbs": Method(C99, "nouns-verbs", "nouns-verbs"),
    "ontoc99": Method(C99, "ontology"),
    "clustseg": Method(ClustSeg),
    "texttiling": Method(TextTiling),
    "textlec": Method(TextLec),
    "heinonen": Method(Heinonen),
    "utiyama": Method(Utiyama, "stems"),
    "bayesseg": Method(BayesSeg, "stems"),
}
DEFAULT_METHOD = "cohesion"


def parameters_of(method: str) -> dict[str, Any]:
    """Each parameter's default."""
    segmenter = choose("method", method, METHODS).segmenter
    return {field.name: field.default for field in fields(segmenter)}


def typed_parameters(method: str, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Each value in its default's type. Values may be text, as the command line gives them."""
    defaults, values = parameters_of(method), {}
    for name, value in parameters.items():
        if name not in defaults:
            known = ", ".join(defaults) or "none"
            raise OntosegError(f"{method} has no parameter {name!r}. Its parameters: {known}.")
        try:
            # By way of text, so that 7.5 is refused as a whole number rather than cut to 7.
            values[name] = type(defaults[name])(str(value).strip())
        except ValueError as error:
            raise OntosegError(
                f"{name}={value} does not suit {method}. Give a value like {defaults[name]}."
            ) from error
    return values


def make_segmenter(method: str, parameters: Mapping[str, Any]) -> Segmenter:
    values = typed_parameters(method, parameters)
    segmenter: Segmenter = METHODS[method].segmenter(**values)
    return segmenter
