import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.targets import TARGETS
from ontoseg.errors import choose


def main() -> None:
    measures = [choose("benchmark", name, TARGETS) for name in sys.argv[1:] or TARGETS]
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    with TemporaryDirectory() as folder:
        os.environ["ONTOSEG_CACHE"] = str(Path(folder, "cache"))
        for measure in measures:
            for *cells, is_met in measure(Path(folder)):
                print("|", " | ".join([*cells, "yes" if is_met else "**no**"]), "|", flush=True)


if __name__ == "__main__":
    main()
