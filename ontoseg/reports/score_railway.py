"""The OntoC99 paper's Table 2 beside ours."""

from collections.abc import Iterator, Sequence
from typing import Any

from ontoseg.evaluation.railway import (
    MASKS,
    METHODS,
    PUBLISHED,
    STAND_IN,
    Figures,
    RailwayResult,
)
from ontoseg.pipeline import Pipeline
from ontoseg.reports.score_tables import ScoreTable
from ontoseg.reports.scores import interval_cells
from ontoseg.reports.wording import counted

_NAMES = {"c99": "C99", "c99-nouns-verbs": "Nouns, verbs", "ontoc99": "OntoC99"}
_FIGURES = {
    "recall": "Recall",
    "precision": "Precision",
    "f": "F",
    "window_diff_2": "WindowDiff at k = 2",
    "window_diff_3": "WindowDiff at k = 3",
}
_BRIEF = {"f": "F", "window_diff_2": "WD k=2", "window_diff_3": "WD k=3"}


def railway_tables(results: Sequence[RailwayResult], ontology: str) -> Iterator[ScoreTable]:
    for result in results:
        yield table_2(result)
        yield by_mask(result)
    if gains := gains_table(results):
        yield gains
    yield _departures(results[0].comparison.pipeline, ontology, with_public=len(results) > 1)


def table_2(result: RailwayResult) -> ScoreTable:
    names = list(_FIGURES.values())
    labels = [*names[:3], "WindowDiff, k unstated", *names[3:], "Cuts", "Best mask"]
    columns = [("", "", labels)]
    for method, name in _NAMES.items():
        if method in PUBLISHED:
            cells = [f"{figure:.2f}" for figure in PUBLISHED[method]]
            columns.append((name, "paper", [*cells, "", "", "", ""]))
        best = result.best(method)
        mask = str(best.candidate.parameters["mask"])
        columns.append((name, "mean", [*_cells(result.mean(method)), ""]))
        columns.append((name, "best", [*_cells(result.figures([best])), mask]))
    groups, heads, bodies = zip(*columns, strict=True)
    comparison = result.comparison
    size = counted(len(comparison.references), "document")
    borders = f"{round(comparison.true_segments - 1, 1):g} true borders"
    return ScoreTable(
        f"The paper's Table 2 beside ours on {result.corpus}",
        heads,
        list(zip(*bodies, strict=True)),
        [
            f"{size}, {borders}{' each' if len(comparison.references) > 1 else ''}.",
            *_findings(result),
        ],
        groups,
    )


def _cells(figures: Figures) -> list[str]:
    shares = [f"{figure:.2f}" for figure in figures[:5]]
    return [*shares[:3], "", *shares[3:], f"{figures.cuts:.1f}"]


def _findings(result: RailwayResult) -> list[str]:
    stems, control, ontology = map(result.mean, METHODS)
    # The paper has OntoC99 ahead on every figure. One that prints the same is not ahead.
    behind = [
        name
        for figure, name in _FIGURES.items()
        if (round(getattr(ontology, figure), 2) - round(getattr(stems, figure), 2))
        * (-1 if figure.startswith("window") else 1)
        <= 0
    ]
    verdict = "As in the paper, OntoC99's mean is ahead of C99's on every measure."
    if behind:
        where = "any measure" if len(behind) == len(_FIGURES) else ", ".join(behind)
        verdict = f"Unlike the paper's, OntoC99's mean is not ahead of C99's on {where}."
    published = PUBLISHED["ontoc99"].f - PUBLISHED["c99"].f
    return [
        verdict,
        f"OntoC99 changes mean F by {ontology.f - stems.f:+z.3f} (the paper: {published:+.2f}). "
        f"Keeping only nouns and verbs accounts for {control.f - stems.f:+z.3f}, "
        f"and the ontology for {ontology.f - control.f:+z.3f}.",
    ]


def by_mask(result: RailwayResult) -> ScoreTable:
    def row(label: str, figures: Sequence[Figures]) -> list[str]:
        return [label, *(f"{getattr(each, name):.3f}" for each in figures for name in _BRIEF)]

    masks = zip(MASKS, *map(result.masks, METHODS), strict=True)
    rows = [row(str(mask), [result.figures([each]) for each in found]) for mask, *found in masks]
    rows.append(row("mean", [*map(result.mean, METHODS)]))
    baselines = [
        f"Baseline '{name}': F {f}, WindowDiff {at_2} at k = 2 and {at_3} at k = 3."
        for outcome in result.comparison.baselines
        for name, f, at_2, at_3 in [row(outcome.candidate.method, [result.figures([outcome])])]
    ]
    return ScoreTable(
        f"Each mask on {result.corpus}",
        ["Mask", *[*_BRIEF.values()] * len(METHODS)],
        rows,
        baselines,
        ["", *(name for name in _NAMES.values() for _ in _BRIEF)],
    )


def gains_table(results: Sequence[RailwayResult]) -> ScoreTable | None:
    rows = [
        [result.corpus.partition(", ")[2], _NAMES[other], *interval_cells(interval)]
        for result in results
        for other in METHODS[:2]
        if (interval := result.gain(other, "f"))
    ]
    title = "OntoC99's gain in mean F on Canadian railway law (paired bootstrap over documents)"
    columns = ["Set", "Over", "Gain", "95 % interval", "Verdict"]
    return ScoreTable(title, columns, rows) if rows else None


def _departures(pipeline: Pipeline, ontology: str, *, with_public: bool) -> ScoreTable:
    public = "The evidence is in the public sets, which are law and not operating rules."
    if not with_public:
        public = "For evidence, set ONTOSEG_DATA to add the public sets of Canadian railway law."
    tagger = "TreeTagger, as in the paper"
    if pipeline.tagger != "treetagger":
        tagger = f"{pipeline.tagger}, where the paper ran TreeTagger"
    notes = [
        f"Corpus: the paper's text is not public, and the 'paper' columns are for that text. "
        f"{STAND_IN.capitalize()} has its shape and borders, and is only a demonstration. {public}",
        f"Ontology: {ontology}, since the paper's OFSeT is not public. Labels match lemma by "
        "lemma, as there.",
        f"Tagger: {tagger}.",
        "C99: it follows Choi's own program, where the paper ran MorphAdorner's port.",
        "Protocol: the paper gives no segment count, mask range or k. Here no count is given. "
        f"'mean' is over the odd masks from {MASKS[0]} to {MASKS[-1]}. 'best' is the mask with the "
        "highest F on the same texts, which flatters. 'Nouns, verbs' is OntoC99 without its "
        "ontology, a control that the paper lacks.",
    ]
    return ScoreTable("Departures from the paper", (), (), notes)


def railway_records(results: Sequence[RailwayResult]) -> Iterator[dict[str, Any]]:
    for result in results:
        rows = [
            (each.candidate.method, each.candidate.parameters.get("mask"), [each])
            for each in (*result.comparison.outcomes, *result.comparison.baselines)
        ]
        rows += [(method, "mean", result.masks(method)) for method in METHODS]
        rows += [(method, "best", [result.best(method)]) for method in METHODS]
        for method, mask, outcomes in rows:
            figures = result.figures(outcomes)._asdict()
            yield {"corpus": result.corpus, "method": method, "mask": mask, **figures}
    for method, published in PUBLISHED.items():
        yield {"corpus": "the paper's", "method": method, "mask": None, **published._asdict()}
