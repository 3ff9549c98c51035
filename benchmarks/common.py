"""What the benchmarks share."""

import os
from pathlib import Path


def data_folder() -> Path:
    if not os.environ.get("ONTOSEG_DATA"):
        raise SystemExit("This benchmark needs the public data: set ONTOSEG_DATA to its folder.")
    return Path(os.environ["ONTOSEG_DATA"])
