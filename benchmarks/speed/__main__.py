import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.targets import TARGETS
from ontoseg.errors import choose


def rows(names: Sequence[str], folder: Path) -> Iterator[list[str]]:
    if names == ["survey"]:
        from benchmarks.speed.survey import survey

        yield from survey(folder)
        return
    measures = [choose("benchmark", name, TARGETS) for name in names or TARGETS]
    yield from (["Work", "Measured", "Target", "Met"], ["---"] * 4)
    for measure in measures:
        for line in measure(folder):
            yield [line.work, line.measured, line.target, "yes" if line.is_met else "**no**"]


def main() -> None:
    # An installed package has its bytecode, so a checkout must be allowed to write its own.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with TemporaryDirectory() as folder:
        os.environ["ONTOSEG_CACHE"] = str(Path(folder, "cache"))
        for row in rows(sys.argv[1:], Path(folder)):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
