"""Each method's processor time and peak memory, once its vectors exist.

python -m benchmarks.segmenter_costs
"""

import tracemalloc
from dataclasses import replace
from time import process_time

from benchmarks.common import data_folder
from ontoseg.evaluation.corpus import read_corpus
from ontoseg.evaluation.references import Reference
from ontoseg.pipeline import Pipeline
from ontoseg.reports.score_tables import ScoreTable, markdown_grid
from ontoseg.segmenters import make_segmenter

CLASSIC = ("c99", "clustseg", "texttiling", "textlec", "heinonen", "utiyama", "bayesseg")
SENTENCES = 10_000


def cost(method: str, pipeline: Pipeline, text: Reference) -> tuple[float, float]:
    """The best of three runs in seconds, and the most that a run allocates in megabytes."""
    annotated = pipeline.annotate(text.document, text.spans)
    evidence = pipeline.evidence(annotated, pipeline.terms_for(method))
    segmenter, times = make_segmenter(method, {}), []
    for _ in range(3):
        started = process_time()
        segmenter(replace(evidence))  # a copy, so that no run finds the counts ready
        times.append(process_time() - started)
    tracemalloc.start()
    segmenter(replace(evidence))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak / 1e6


def cost_table() -> str:
    sets, pipeline, rows = data_folder() / "segmentation", Pipeline(lang="en"), []
    paper = read_corpus(sets / "papers-joined" / "00.ref")[0]
    units = [unit for chapter in read_corpus(sets / "clinical") for unit in chapter.units]
    book = Reference("clinical", tuple(units[:SENTENCES]), ())
    for method in CLASSIC:
        seconds, megabytes = cost(method, pipeline, book)
        brief = cost(method, pipeline, paper)[0]
        rows.append([method, f"{brief:.3f}", f"{seconds:.2f}", f"{megabytes:.0f}"])
    long = f"{SENTENCES:,} sentences"
    columns = ["Method", f"{len(paper.units)} paragraphs, s", f"{long}, s", f"{long}, MB"]
    return markdown_grid(ScoreTable("", columns, rows))


if __name__ == "__main__":
    print(cost_table())
