"""The draws of a Stan model, and the checks that they must pass before they are used."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# As Vehtari et al. (2021) advise.
MAX_RHAT = 1.01
MIN_EFFECTIVE_SIZE = 400


@dataclass(frozen=True)
class Diagnostics:
    """The worst R-hat and bulk effective size of any quantity that varies, and all divergences."""

    rhat: float
    effective_size: float
    divergences: int

    @property
    def passed(self) -> bool:
        """Tell whether the chains can be trusted. A measure that is not a number fails."""
        return (
            self.rhat <= MAX_RHAT
            and self.effective_size >= MIN_EFFECTIVE_SIZE
            and self.divergences == 0
        )


@dataclass(frozen=True)
class Posterior:
    """The draws of each variable of a Stan model, with their diagnostics."""

    # By name, chain after chain, each shaped (chains * draws, *the variable's own shape).
    draws: Mapping[str, NDArray[np.float64]]
    diagnostics: Diagnostics

    def __getitem__(self, name: str) -> NDArray[np.float64]:
        return self.draws[name]

    @property
    def passed(self) -> bool:
        """Tell whether the draws passed their diagnostics, and so may be used."""
        return self.diagnostics.passed
