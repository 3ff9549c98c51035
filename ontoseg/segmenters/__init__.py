"""Segmenters: one file per method, and one line each in `METHODS`."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, NamedTuple

from ontoseg.errors import OntosegError, choose
from ontoseg.segmenters.c99 import C99
from ontoseg.segmenters.segmentation import Segmenter


class Method(NamedTuple):
    #: A dataclass that meets `Segmenter`.
    segmenter: type[Any]
    #: The representation that it reads unless told otherwise: with no ontology, and with one.
    terms: str = "lemmas"
    terms_with_ontology: str = "ontology"


METHODS = {
    "c99": Method(C99, "stems", "stems"),
    "ontoc99": Method(C99, "ontology"),
}
DEFAULT_METHOD = "ontoc99"


def parameters_of(method: str) -> dict[str, Any]:
    """Each parameter's default."""
    segmenter = choose("method", method, METHODS).segmenter
    return {field.name: field.default for field in fields(segmenter)}


def make_segmenter(method: str, parameters: Mapping[str, Any]) -> Segmenter:
    """Values may be text, as the command line gives them."""
    defaults, values = parameters_of(method), {}
    for name, value in parameters.items():
        if name not in defaults:
            known = ", ".join(defaults) or "none"
            raise OntosegError(f"{method} has no parameter {name!r}. Its parameters: {known}.")
        try:
            values[name] = type(defaults[name])(value) if isinstance(value, str) else value
        except ValueError as error:
            raise OntosegError(
                f"{name}={value} does not suit {method}. Give a value like {defaults[name]}."
            ) from error
    segmenter: Segmenter = METHODS[method].segmenter(**values)
    return segmenter
