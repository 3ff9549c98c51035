"""The spaCy factory. spaCy imports this for every pipeline that anyone makes, so it stays light."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "ontoseg", default_config={"ontology": None, "settings": {}}, assigns=["doc.spans"]
)
def make_component(
    nlp: Language, name: str, ontology: str | list[str] | None, settings: dict[str, Any]
) -> Any:
    from ontoseg.integrations.spacy_component import OntosegComponent

    return OntosegComponent(ontology, {"lang": nlp.lang} | settings)
