"""What twenty written rules add to the time of annotation: `python -m benchmarks.rules`."""

from collections.abc import Sequence
from pathlib import Path
from time import process_time

from benchmarks.common import data_folder
from ontoseg import Pipeline
from ontoseg.evaluation.references import from_choi

GRAMMAR = Path(__file__).with_name("twenty-rules.jape")
RUNS = 7


def seconds(pipeline: Pipeline, texts: Sequence[str]) -> float:
    began = process_time()
    for text in texts:
        _ = pipeline.annotate(text).mentions
    return process_time() - began


def main() -> None:
    files = sorted((data_folder() / "segmentation").glob("railway-fr-*/*.ref"))
    laws = [from_choi(file.read_text(encoding="utf-8"), file.name) for file in files]
    documents = ["\n\n".join(law.units) for law in laws]
    paragraphs = [unit for law in laws for unit in law.units if len(unit) > 400]
    plain, ruled = Pipeline("railway", lang="fr"), Pipeline("railway", lang="fr", rules=[GRAMMAR])
    print(
        "| Texts | Words | Annotations | Without | With twenty rules | Ratio |\n" + "|---" * 6 + "|"
    )
    for name, texts in (("documents", documents), ("paragraphs", paragraphs[:500])):
        # Turn about, so that both meet the same load; the best run has every word remembered.
        runs = [(seconds(plain, texts), seconds(ruled, texts)) for _ in range(RUNS)]
        without, with_rules = map(min, zip(*runs, strict=True))
        words = sum(len(text.split()) for text in texts)
        made = sum(len(ruled.annotate(text).annotations) for text in texts)
        print(
            f"| {len(texts)} {name} | {words:,} | {made:,} | {without:.2f} s | {with_rules:.2f} s "
            f"| {with_rules / without:.2f} |"
        )


if __name__ == "__main__":
    main()
