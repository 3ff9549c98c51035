"""Written rules: the SignifTerm grammar, then the user's own."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ontoseg.annotation.layers import Describer, describer, make_sheet
from ontoseg.annotation.mentions import Lookups
from ontoseg.annotation.terms import NO_TERMS, RuleTerms, counted_terms, significant_tokens
from ontoseg.arrays import Bools, Ints
from ontoseg.bundled import BUNDLED
from ontoseg.errors import OntosegError
from ontoseg.language.language import Language
from ontoseg.language.tokens import Tokens
from ontoseg.ontology.model import Ontology
from ontoseg.rules.jape.advice import doubts
from ontoseg.rules.jape.firing import PythonAction, check_calls
from ontoseg.rules.jape.parser import read_grammar
from ontoseg.rules.jape.sheet import GIVEN_TYPES, SIGNIFICANT, Annotation
from ontoseg.rules.jape.syntax import Call, Create, Phase
from ontoseg.rules.jape.transducer import Transducer
from ontoseg.rules.jape.vocabulary import Classes

File = str | PathLike[str]


class Findings(NamedTuple):
    #: Tells which tokens count as terms.
    find_significant: Callable[[], Bools]
    #: What the user's grammars made.
    annotations: list[Annotation]
    #: The mentions that no rule removed.
    lookups: Lookups
    terms: RuleTerms


class _Compiled(NamedTuple):
    signif_term: list[Transducer]
    own: list[Transducer]
    describe: Describer | None


class RuleSet:
    """Grammars are read at once, and compiled for a language when a text first needs it."""

    def __init__(
        self,
        files: File | Iterable[File] = (),
        *,
        actions: Mapping[str, PythonAction] | None = None,
        signif_term: File | None = None,
        count_types: Iterable[str] = (),
        ignore_terms: Iterable[str] = (),
        ontology: Ontology | None = None,
    ) -> None:
        files = [files] if isinstance(files, str | PathLike) else files
        self._own = [phase for file in files for phase in read_grammar(Path(file))]
        self._signif_term = read_grammar(Path(signif_term)) if signif_term else []
        self._actions, self._ontology = dict(actions or {}), ontology
        self._count_types, self._ignore_terms = _names(count_types), _names(ignore_terms)
        self._compiled: dict[Language, _Compiled] = {}
        for phase in (*self._signif_term, *self._own):
            for rule in phase.rules:
                check_calls(rule, self._actions)
        if signif_term and not _may_make(self._signif_term, SIGNIFICANT):
            raise OntosegError(
                f"{signif_term}: no rule makes {SIGNIFICANT}, so no word would count. "
                f"End a rule with --> :label.{SIGNIFICANT} = {{}}."
            )
        for type_ in self._count_types:
            if not _may_make(self._own, type_):
                raise OntosegError(f"No rule makes {type_}. Check --count-type and --rules.")

    def apply(
        self, text: str, language: Language, tokens: Tokens, units: Ints, lookups: Lookups
    ) -> Findings:
        if self._own or self._signif_term:
            return self._run(text, language, tokens, units, lookups)
        # The bundled grammar leaves the mentions alone, so it can wait until terms are wanted.
        later = partial(self._run, text, language, tokens, units, lookups)
        return Findings(partial(_significant, later), [], lookups, NO_TERMS)

    def _run(
        self, text: str, language: Language, tokens: Tokens, units: Ints, lookups: Lookups
    ) -> Findings:
        if language not in self._compiled:
            self._compiled[language] = self._compile(language)
        compiled = self._compiled[language]
        sheet = make_sheet(text, tokens, units, lookups, compiled.describe)
        for phase in compiled.signif_term:
            phase.run(sheet)
        first_own = sheet.next_serial
        for phase in compiled.own:
            phase.run(sheet)
        if "Lookup" in sheet.changed:
            lookups = lookups.select(np.isin(np.arange(len(lookups)), sheet["Lookup"].serial))
        significant = significant_tokens(sheet[SIGNIFICANT], tokens, language, self._ignore_terms)
        return Findings(
            significant.copy,
            sheet.made_since(first_own) if compiled.own else [],
            lookups,
            counted_terms(sheet, self._count_types, tokens) if self._count_types else NO_TERMS,
        )

    def _compile(self, language: Language) -> _Compiled:
        classes = Classes(self._ontology)
        own, signif_term = (
            [phase for phase in phases if phase.language in ("", language.code)]
            for phases in (self._own, self._signif_term)
        )
        signif_term = signif_term or _bundled(signif_term_file(language))
        given = [type_ for type_ in GIVEN_TYPES if self._ontology or type_ != "Lookup"]
        if self._own or self._signif_term:
            for doubt in doubts([*signif_term, *own], given, classes, language):
                logging.getLogger(__name__).warning("%s", doubt)

        def compiled(phases: Sequence[Phase]) -> list[Transducer]:
            return [Transducer(phase, language, classes, self._actions) for phase in phases]

        describe = describer(self._ontology, language) if self._ontology else None
        return _Compiled(compiled(signif_term), compiled(own), describe)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_compiled": {}}


def _significant(run: Callable[[], Findings]) -> Bools:
    return run().find_significant()


def signif_term_file(language: Language) -> Path:
    own = BUNDLED / "rules" / f"signif-term-{language.code}.jape"
    return own if own.is_file() else own.with_name("signif-term.jape")


_bundled = cache(read_grammar)


def _names(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(dict.fromkeys(given))


def _may_make(phases: Iterable[Phase], type_: str) -> bool:
    return any(
        isinstance(action, Call) or (isinstance(action, Create) and action.type == type_)
        for phase in phases
        for rule in phase.rules
        for action in rule.actions
    )
