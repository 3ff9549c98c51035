"""BayesSeg (Eisenstein and Barzilay 2008), without cue phrases and with a fixed prior."""

from dataclasses import dataclass

from ontoseg.evidence import Evidence
from ontoseg.segmenters.segmentation import Segmentation, check_range
from ontoseg.segmenters.word_models import likeliest_segmentation, vocabulary_size


@dataclass(frozen=True)
class BayesSeg:
    """A segment of m terms scores lnΓ(Vα) - lnΓ(m + Vα) + Σ [lnΓ(f + α) - lnΓ(α)]."""

    #: The Dirichlet prior of each term. A smaller one gives more segments.
    alpha: float = 0.2

    def __post_init__(self) -> None:
        check_range("alpha", self.alpha, 0.0001, 100)

    def __call__(self, evidence: Evidence, count: int | None = None) -> Segmentation:
        from scipy.special import gammaln

        mass = vocabulary_size(evidence) * self.alpha
        return likeliest_segmentation(
            "BayesSeg",
            evidence,
            count,
            length_cost=lambda m: gammaln(m + mass) - gammaln(mass),
            repeat_gain=lambda f: gammaln(f + self.alpha),
        )
