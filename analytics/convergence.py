"""Whether a sampler's chains can be trusted, by the measures of Vehtari et al. (2021)."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

MAX_RHAT = 1.01
MIN_EFFECTIVE_SIZE = 400


@dataclass(frozen=True)
class Diagnostics:
    """The worst of each measure over every quantity that varies."""

    rhat: float
    effective_size: float
    divergences: int

    @property
    def passed(self) -> bool:
        return (
            self.rhat <= MAX_RHAT
            and self.effective_size >= MIN_EFFECTIVE_SIZE
            and self.divergences == 0
        )


def diagnose(draws: Floats, divergences: int) -> Diagnostics:
    """Rank-normalised split R-hat and bulk effective size of (quantity, chain, draw) values."""
    varying = draws[(draws != draws[:, :1, :1]).any(axis=(1, 2))]
    half = draws.shape[2] // 2
    if not len(varying) or half < 2 or np.isnan(varying).any():
        return Diagnostics(np.inf, 0.0, divergences)
    halves = np.concatenate([varying[:, :, :half], varying[:, :, -half:]], axis=1)
    bulk = _normal_scores(halves)
    spread = _normal_scores(np.abs(halves - np.median(halves, axis=(1, 2), keepdims=True)))
    with np.errstate(divide="ignore", invalid="ignore"):
        rhat = np.fmax(_rhat(bulk), _rhat(spread))
        size = _effective_size(bulk)
    return Diagnostics(float(rhat.max()), float(size.min()), divergences)


def _normal_scores(draws: Floats) -> Floats:
    import pandas as pd

    ranks = pd.DataFrame(draws.reshape(len(draws), -1).T).rank().to_numpy().T
    # Ties make half ranks.
    shares = (np.arange(1, ranks.shape[1] + 0.5, 0.5) - 0.375) / (ranks.shape[1] + 0.25)
    table = np.array([*map(NormalDist().inv_cdf, shares.tolist())])
    scores: Floats = table[(2 * ranks - 2).astype(int)]
    return scores.reshape(draws.shape)


def _variances(draws: Floats) -> tuple[Floats, Floats]:
    """Within chains, and within and between them together."""
    length = draws.shape[2]
    within = draws.var(axis=2, ddof=1).mean(axis=1)
    return within, within * (length - 1) / length + draws.mean(axis=2).var(axis=1, ddof=1)


def _rhat(draws: Floats) -> Floats:
    within, pooled = _variances(draws)
    return np.sqrt(pooled / within)


def _effective_size(draws: Floats) -> Floats:
    _, chains, length = draws.shape
    within, pooled = _variances(draws)
    spectrum = np.fft.rfft(draws - draws.mean(axis=2, keepdims=True), 2 * length)
    covariance = np.fft.irfft((np.abs(spectrum) ** 2).mean(axis=1))[:, :length] / length
    correlation = 1 - (within[:, None] - covariance) / pooled[:, None]
    correlation[:, 0] = 1
    # Geyer's rule: sum neighbouring lags in pairs, for as long as the pairs are positive and fall.
    pairs = correlation[:, : length - 1 : 2] + correlation[:, 1::2]
    lags = 2 * np.minimum.accumulate(pairs, axis=1).clip(min=0).sum(axis=1) - 1
    total = chains * length
    size: Floats = total / np.maximum(lags, 1 / np.log10(total))
    return size
