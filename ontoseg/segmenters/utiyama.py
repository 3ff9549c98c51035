"""Utiyama and Isahara (2001): the segmentation that describes the words most briefly."""

from dataclasses import dataclass

import numpy as np

from ontoseg.evidence import Evidence
from ontoseg.segmenters.segmentation import Segmentation
from ontoseg.segmenters.word_models import likeliest_segmentation, vocabulary_size


@dataclass(frozen=True)
class Utiyama:
    """A segment of m terms costs Σ f·log((m + V) / (f + 1)) + log N. There is nothing to tune."""

    def __call__(self, evidence: Evidence, count: int | None = None) -> Segmentation:
        types, tokens = vocabulary_size(evidence), max(1, len(evidence.terms))
        return likeliest_segmentation(
            "Utiyama and Isahara's method",
            evidence,
            count,
            length_cost=lambda m: m * np.log(m + types) + np.log(tokens),
            repeat_gain=lambda f: f * np.log1p(f),
        )
