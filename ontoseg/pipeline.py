"""Joins the stages: document, tokens, mentions, evidence, segmentation, segments."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.annotation.embeddings import Encoder
from ontoseg.annotation.mentions import NO_LOOKUPS, MentionFinder
from ontoseg.annotation.representations import REPRESENTATIONS
from ontoseg.annotation.written import File, RuleSet
from ontoseg.arrays import Ints
from ontoseg.documents.given import Text, as_document
from ontoseg.documents.units import UNITS, gap_prior, split_units
from ontoseg.errors import OntosegError, blaming, check_whole_number, choose
from ontoseg.evidence import Evidence
from ontoseg.language import get_language
from ontoseg.language.detection import detect_language
from ontoseg.language.language import Language
from ontoseg.language.taggers import Tagger, check_tagger, load_tagger
from ontoseg.language.tokens import Tokens
from ontoseg.ontology.loading import OntologySource, load_ontology
from ontoseg.ontology.model import Ontology
from ontoseg.rules.jape.firing import PythonAction
from ontoseg.segmenters import DEFAULT_METHOD, METHODS, make_segmenter
from ontoseg.segments.limits import apply_limits
from ontoseg.segments.segmented import SegmentedText
from ontoseg.segments.sizes import Measure, SizeLimits, split_oversized


class Pipeline:
    """An ontology and settings, compiled once for any number of texts. It can be pickled."""

    def __init__(
        self,
        ontology: OntologySource | None = None,
        *,
        roots: Sequence[str] = (),
        synonyms: Sequence[str] = ("exact",),
        label_properties: Sequence[str] = (),
        corrections: str | Path | None = None,
        lang: str | None = None,
        unit: str = "sentence",
        tagger: str = "lexicon",
        strict: bool = False,
        nested: bool = False,
        rules: File | Iterable[File] = (),
        actions: Mapping[str, PythonAction] | None = None,
        signif_term: File | None = None,
        count_types: Iterable[str] = (),
        ignore_terms: Iterable[str] = (),
        count_inside: bool = False,
        method: str = DEFAULT_METHOD,
        terms: str | None = None,
        embeddings: str | Encoder | None = None,
        parameters: Mapping[str, Any] | None = None,
        granularity: float | None = None,
        segments: int | None = None,
        min_size: int | None = None,
        max_size: int | None = None,
        size_in: str | Measure = "words",
        ignore_headings: bool = False,
    ) -> None:
        choose("unit", unit, UNITS)
        check_tagger(tagger)
        self.language = get_language(lang) if lang else None
        self.unit, self.tagger = unit, tagger
        self.strict, self.nested = strict, nested
        self.limits = SizeLimits(min_size, max_size, size_in)
        self.count_inside = count_inside
        self.encoder = Encoder(embeddings) if isinstance(embeddings, str) else embeddings
        method = method.lower()  # the papers write "OntoC99"
        self.method, self.segments, self.ignore_headings = method, segments, ignore_headings
        check_whole_number("segments", segments)
        if embeddings and not choose("method", method, METHODS).reads_embeddings:
            raise OntosegError(f"{method} cannot use embeddings. Leave out the method, or them.")
        coarser_or_finer = {} if granularity is None else {"granularity": granularity}
        self.segmenter = make_segmenter(method, {**(parameters or {}), **coarser_or_finer})
        self.ontology: Ontology | None = None
        if ontology is not None:
            self.ontology = load_ontology(
                ontology,
                roots=roots,
                synonyms=synonyms,
                label_properties=label_properties,
                corrections=corrections,
            )
        elif roots or label_properties or corrections:
            raise OntosegError("Roots, label properties and corrections need an --ontology.")
        self.rules = RuleSet(
            rules,
            actions=actions,
            signif_term=signif_term,
            count_types=count_types,
            ignore_terms=ignore_terms,
            ontology=self.ontology,
        )
        self.terms = terms or self.terms_for(method)
        self._representation(self.terms)
        self._taggers: dict[Language, Tagger] = {}
        self._finders: dict[Language, MentionFinder] = {}

    def terms_for(self, method: str) -> str:
        """The representation that `method` reads unless told otherwise."""
        chosen = choose("method", method, METHODS)
        return chosen.terms_with_ontology if self.ontology else chosen.terms

    def annotate(
        self, text: Text, units: Ints | None = None, tokens: Tokens | None = None
    ) -> AnnotatedText:
        """A caller that has `units`, a row `(start, end)` each, or `tokens` may give them."""
        document = as_document(text)
        with blaming(document.source):
            language = self.language or detect_language(document.text)
            if units is None:
                units = split_units(document, self.unit, language)
            if tokens is None:
                tokens = self.tagger_for(language).tag(document.text, units)
            unit_offsets, lookups = tokens.unit_offsets(units), NO_LOOKUPS
            if self.ontology and len(tokens):
                lookups = self.finder_for(language).find(document.text, tokens, unit_offsets)
            found = self.rules.apply(document.text, language, tokens, units, lookups)
        return AnnotatedText(
            document,
            language,
            self.ontology,
            units,
            tokens,
            unit_offsets,
            found.lookups,
            found.find_significant,
            found.annotations,
            found.terms,
            count_inside=self.count_inside,
        )

    def _representation(self, terms: str) -> Callable[[AnnotatedText], Evidence]:
        if terms == "ontology" and not self.ontology:
            raise OntosegError(
                "Ontology vectors need an ontology. Give --ontology FILE, or choose --method c99."
            )
        return choose("kind of terms", terms, REPRESENTATIONS)

    def evidence(self, annotated: AnnotatedText, terms: str) -> Evidence:
        evidence = self._representation(terms)(annotated)
        prior = gap_prior(annotated.document, annotated.units, headings=not self.ignore_headings)
        dense = self.encoder(annotated.unit_texts(), annotated.language) if self.encoder else None
        return replace(evidence.silenced(annotated.asides), prior=prior, dense=dense)

    def segment(self, text: Text | AnnotatedText) -> SegmentedText:
        annotated = text if isinstance(text, AnnotatedText) else self.annotate(text)
        with blaming(annotated.document.source):
            whole = annotated.document.text
            units = split_oversized(whole, annotated.units, self.limits)
            if units is not annotated.units:
                annotated = annotated.with_units(units)
            evidence = self.evidence(annotated, self.terms)
            found = self.segmenter(evidence, self.segments)
            segmentation = apply_limits(
                found, whole, units, evidence.prior, self.limits, self.segments
            )
        return SegmentedText(annotated, segmentation, self.method, self.terms)

    def tagger_for(self, language: Language) -> Tagger:
        if language not in self._taggers:
            self._taggers[language] = load_tagger(self.tagger, language)
        return self._taggers[language]

    def finder_for(self, language: Language) -> MentionFinder:
        if self.ontology is None:
            raise OntosegError("This needs an ontology. Give --ontology FILE.")
        if language not in self._finders:
            self._finders[language] = MentionFinder(
                self.ontology, language, strict=self.strict, nested=self.nested
            )
        return self._finders[language]

    def __getstate__(self) -> dict[str, Any]:
        # Taggers hold models and caches, which each process loads for itself.
        return self.__dict__ | {"_taggers": {}}


def segment(text: Text, **settings: Any) -> SegmentedText:
    """The one-call form of `Pipeline(**settings).segment(text)`."""
    return Pipeline(**settings).segment(text)


def annotate(text: Text, **settings: Any) -> AnnotatedText:
    """The one-call form of `Pipeline(**settings).annotate(text)`."""
    return Pipeline(**settings).annotate(text)
