"""C99's similarity and rank matrices, as pictures."""

import struct
import zlib
from base64 import b64encode
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Floats
from ontoseg.evidence import Evidence
from ontoseg.segmenters.c99 import rank_matrix
from ontoseg.segmenters.similarity import Cosines

#: Beyond this, a unit would be smaller than a pixel.
MOST_UNITS = 300
# A colour that shows on a light page and on a dark one.
_INK = bytes([22, 140, 150])


class Matrices(NamedTuple):
    size: int
    #: `data:` addresses.
    similarity: str
    rank: str


def matrices(evidence: Evidence, mask: int) -> Matrices:
    """Those of the text's first units."""
    size = min(len(evidence), MOST_UNITS)
    # The last ranks shown depend on the units just after them.
    needed = size + mask // 2
    cosines = Cosines(
        replace(
            evidence,
            terms=evidence.terms[: evidence.offsets[: needed + 1][-1]],
            offsets=evidence.offsets[: needed + 1],
            sizes=evidence.sizes[:needed],
        )
    )
    ranks = rank_matrix(cosines, mask).to_array()
    # Most cosines are small, and their square roots are easier to tell apart.
    return Matrices(size, _png(np.sqrt(cosines[:size, :size])), _png(ranks[:size, :size]))


def _png(opacity: Floats) -> str:
    """One colour, with a palette of 256 opacities."""

    def chunk(name: bytes, body: bytes) -> bytes:
        return (
            struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        )

    # Each row begins with the number of its filter, 0.
    rows = np.pad(np.rint(opacity.clip(0, 1) * 255).astype(np.uint8), [(0, 0), (1, 0)])
    picture = b"\x89PNG\r\n\x1a\n" + b"".join(
        [
            chunk(b"IHDR", struct.pack(">IIBBBBB", *opacity.shape, 8, 3, 0, 0, 0)),
            chunk(b"PLTE", _INK * 256),
            chunk(b"tRNS", bytes(range(256))),
            chunk(b"IDAT", zlib.compress(rows.tobytes())),
            chunk(b"IEND", b""),
        ]
    )
    return f"data:image/png;base64,{b64encode(picture).decode()}"
