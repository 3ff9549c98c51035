"""Lemmas and word classes from a spaCy model. spaCy itself is imported only to load one."""

import logging
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from ontoseg.arrays import Ints
from ontoseg.errors import OntosegError
from ontoseg.language.language import Language
from ontoseg.language.taggers.categories import category, standard_tag
from ontoseg.language.taggers.contextual import Reading, runs, tokens_as_read
from ontoseg.language.tokens import Tokens, tokenize

if TYPE_CHECKING:
    from spacy.language import Language as Model
    from spacy.tokens import Doc, Token

DEFAULT_MODELS = {"en": "en_core_web_sm", "fr": "fr_core_news_md"}


class SpacyTagger:
    def __init__(self, language: Language, model: str = "") -> None:
        self._language = language
        name = model or _choose_model(language)
        self._model = _load(name)
        if self._model.lang != language.code:
            raise OntosegError(
                f"the spaCy model {name} is for {self._model.lang}, but the text's language is "
                f"{language.code}. Pass --tagger spacy alone, or the right --lang."
            )

    def tag(self, text: str, units: Ints) -> Tokens:
        from spacy.tokens import Doc

        forms = tokenize(text, self._language)
        sentences = (Doc(self._model.vocab, words=run) for run in runs(forms, units))
        tagged = (token for doc in self._model.pipe(sentences, batch_size=64) for token in doc)
        readings = (_reading(token, self._language) for token in tagged)
        return tokens_as_read(forms, readings, self._language)


def tokens_from_doc(doc: "Doc", language: Language) -> Tokens:
    """Our tokens of `doc.text`, each with spaCy's tags wherever spaCy has the same token."""
    forms = tokenize(doc.text, language)
    theirs = {(token.idx, token.idx + len(token)): token for token in doc}

    def readings() -> Iterator[Reading]:
        for span in zip(forms.start.tolist(), forms.end.tolist(), strict=True):
            yield _reading(theirs[span], language) if span in theirs else Reading()

    return tokens_as_read(forms, readings(), language)


def _reading(token: "Token", language: Language) -> Reading:
    lemma, pos = token.lemma_, token.pos_
    if language.code == "en" and token.tag_:
        return Reading(lemma, pos, standard_tag(language, token.tag_))
    inflection = token.morph.to_dict() if pos in ("VERB", "AUX") else None
    return Reading(lemma, pos, pos and category(language, token.text, lemma, pos, inflection))


def _choose_model(language: Language) -> str:
    from spacy.util import get_installed_models

    default = DEFAULT_MODELS.get(language.code, f"{language.code}_core_news_sm")
    installed = sorted(
        name for name in get_installed_models() if name.startswith(f"{language.code}_")
    )
    if default in installed or not installed:
        return default
    logging.getLogger(__name__).warning(
        "Using the spaCy model %s, since %s is not installed.", installed[0], default
    )
    return installed[0]


@cache
def _load(name: str) -> "Model":
    import spacy

    try:
        model = spacy.load(name, exclude=["parser", "senter", "ner"])
    except OSError as error:
        raise OntosegError(
            f"the spaCy model {name} is not installed. Run `python -m spacy download {name}`, "
            f"or with conda, `conda install -c conda-forge spacy-model-{name}`."
        ) from error
    except (ValueError, ImportError, AttributeError, TypeError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise OntosegError(
            f"{name} cannot be loaded as a spaCy model ({cause}). Run `python -m spacy validate`."
        ) from error
    if not model.pipe_names:
        raise OntosegError(f"the spaCy model {name} tags nothing. Name a trained one.")
    return model
