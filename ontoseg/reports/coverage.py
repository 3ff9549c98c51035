"""An ontology's coverage of a corpus, and the diagnosis of one phrase."""

from collections.abc import Iterator, Sequence
from typing import Any

from ontoseg.exploration.coverage import Coverage, IdleLabel, Reach
from ontoseg.exploration.why import Diagnosis
from ontoseg.ontology.vocabulary import local_name
from ontoseg.reports.console import BLANK, Line, line, render
from ontoseg.reports.hits import quoted
from ontoseg.reports.records import json_line
from ontoseg.reports.sheets import Cell
from ontoseg.reports.wording import counted, listed, one_line

COLUMNS = ["language", "finding", "text", "iri", "count", "documents", "note"]
_SHOWN = 20
_SHOWN_DOCUMENTS = 5
_SHOWN_ELEMENTS = 6


def coverage_text(coverages: Sequence[Coverage], top: int | None, width: int | None) -> str:
    lines = [each for one in coverages for each in _coverage_lines(one, top or _SHOWN)]
    return render(lines or [line("The files have no text.")], width)


def coverage_jsonl(coverages: Sequence[Coverage], top: int | None) -> str:
    return "".join(json_line(_record(each, top)) for each in coverages)


def coverage_rows(coverages: Sequence[Coverage], top: int | None) -> Iterator[list[Cell]]:
    for coverage in coverages:
        code = coverage.language
        for reach in coverage.documents:
            yield [code, "document", reach.source, "", reach.mentions, 1, _share(reach)]
        for term, _, times, documents, broader, examples in coverage.candidates[:top]:
            yield [code, "missing term", term, broader, times, documents, examples[0].quotation]
        for label, elements, mentions in coverage.ambiguous[:top]:
            iris = " ".join(each.iri for each in elements)
            yield [code, "ambiguous label", label, iris, mentions, None, ""]
        idle = {"unmatchable label": coverage.unmatchable, "unmatched label": coverage.unmatched}
        for finding, labels in idle.items():
            for label, iri, reason in labels[:top]:
                yield [code, finding, label, iri, 0, 0, reason]


def diagnosis_text(diagnosis: Diagnosis, width: int | None) -> str:
    return render(_diagnosis_lines(diagnosis), width)


def diagnosis_jsonl(diagnosis: Diagnosis) -> str:
    return json_line(
        diagnosis._asdict()
        | {
            "words": [{"text": text, "lemmas": lemmas} for text, lemmas in diagnosis.words],
            "mentions": [each._asdict() for each in diagnosis.mentions],
            "labels": [each._asdict() for each in diagnosis.labels],
        }
    )


def _record(coverage: Coverage, top: int | None) -> dict[str, Any]:
    total = coverage.total
    return {
        "language": coverage.language,
        "units": total.units,
        "units_with_mention": total.units_with_mention,
        "share": total.units_with_mention / total.units,
        "mentions": total.mentions,
        "elements": coverage.elements,
        "elements_mentioned": coverage.elements_mentioned,
        "documents": [each._asdict() for each in coverage.documents],
        "candidates": [
            each._asdict()
            | {"examples": [{"source": one.source, "text": one.quotation} for one in each.examples]}
            for each in coverage.candidates[:top]
        ],
        "ambiguous": [
            {"label": label, "iris": [each.iri for each in elements], "mentions": mentions}
            for label, elements, mentions in coverage.ambiguous[:top]
        ],
        "unmatchable": [each._asdict() for each in coverage.unmatchable[:top]],
        "unmatched": [each._asdict() for each in coverage.unmatched[:top]],
    }


def _share(reach: Reach) -> str:
    share = reach.units_with_mention / reach.units
    return f"{share:.0%} of {counted(reach.units, 'sentence')} have a mention"


def _coverage_lines(coverage: Coverage, top: int) -> Iterator[Line]:
    total, documents = coverage.total, coverage.documents
    title = f"Coverage of {counted(len(documents), 'document')}, language {coverage.language}"
    yield line(title, "bold underline")
    yield line(f"{_share(total)} ({counted(total.mentions, 'mention')}).")
    elements = counted(coverage.elements, "labelled element")
    yield line(f"Mentioned: {coverage.elements_mentioned:,} of {elements}.")
    if len(documents) > 1:
        yield from _heading("Documents, least covered first", len(documents), _SHOWN_DOCUMENTS)
        least = sorted(documents, key=lambda reach: reach.units_with_mention / reach.units)
        yield from (_entry(each.source, _share(each)) for each in least[:_SHOWN_DOCUMENTS])
    yield from _heading("Terms that the ontology lacks", len(coverage.candidates), top)
    for rank, each in enumerate(coverage.candidates[:top], 1):
        spread = f" in {counted(each.documents, 'document')}" if len(documents) > 1 else ""
        broader = f"; perhaps under {local_name(each.broader)}" if each.broader else ""
        yield _entry(each.term, f"{each.occurrences:,} times{spread}{broader}", f"{rank:>4}. ")
        yield quoted(each.examples[0], " " * 6)
    yield from _heading("Ambiguous labels", len(coverage.ambiguous), top)
    for label, sharing, mentions in coverage.ambiguous[:top]:
        names = listed([each.name for each in sharing], _SHOWN_ELEMENTS)
        yield _entry(label, f"{names}; {counted(mentions, 'mention')}")
    yield from _heading("Labels that cannot match", len(coverage.unmatchable), top)
    yield from map(_idle, coverage.unmatchable[:top])
    yield from _heading("Labels that never matched", len(coverage.unmatched), top)
    yield from map(_idle, coverage.unmatched[:top])
    yield BLANK


def _heading(title: str, number: int, shown: int) -> list[Line]:
    extent = f"{shown:,} of {number:,}" if number > shown else f"{number:,}" if number else "none"
    return [BLANK, Line([(title, "bold blue"), (f" ({extent})", "dim")])]


def _entry(name: str, note: str, margin: str = "  ") -> Line:
    return Line([(one_line(name), "bold"), (f"  {one_line(note)}", "")], margin)


def _idle(idle: IdleLabel) -> Line:
    return _entry(idle.label, f"{local_name(idle.iri)}: {idle.reason}")


def _diagnosis_lines(diagnosis: Diagnosis) -> Iterator[Line]:
    yield line(f"“{one_line(diagnosis.phrase)}”, language {diagnosis.language}", "bold underline")
    yield from [BLANK, line("Its words and their lemmas", "bold blue")]
    yield from (_entry(word, " or ".join(lemmas)) for word, lemmas in diagnosis.words)
    yield from [BLANK, line("On its own", "bold blue")]
    for each in diagnosis.mentions:
        yield _entry(each.text, f"→ {each.label} ({each.rule})")
    if not diagnosis.mentions:
        yield line("No rule fires.", "", "  ")
    if diagnosis.in_texts:
        yield from [BLANK, line("In the texts", "bold blue")]
        for outcome, times in diagnosis.in_texts.items():
            yield _entry(counted(times, "time"), f"→ {outcome}")
    yield from [BLANK, line("The nearest labels", "bold blue")]
    for label, iri, lemmas, fired, reason in diagnosis.labels:
        yield _entry(label, f"({local_name(iri)})")
        if lemmas:
            yield line(one_line(f"lemmas: {' '.join(lemmas)}"), "dim", "    ")
        verdict = ("fires: ", "green") if fired else ("does not fire: ", "yellow")
        yield Line([verdict, (one_line(reason), "")], "    ")
    if not diagnosis.labels:
        yield line("No label shares a word with it. Add one, or check --lang.", "", "  ")
