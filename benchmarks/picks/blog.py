"""The blog's method, as the baseline of the pick benchmarks."""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from analytics.picks.history import History
from analytics.picks.worth import Floats
from analytics.posterior import Posterior
from bot.jobs.cmdstan import compiled_program
from bot.jobs.sampling import sample
from bot.settings import Settings
from testbed.blog_drafts import Parameters, normal_at


def fit(history: History, iterations: int = 4000, **settings: object) -> Posterior:
    """By default with the blog's settings: four chains of 4,000 warm-up and 4,000 kept draws."""
    executable = compiled_program(Settings().cache, Path(__file__).with_suffix(".stan"))
    used = history.used
    data = {
        "picks": len(used),
        "number": [max(outcome.place, 1) for outcome in used],
        "points": [outcome.worth for outcome in used],
    }
    return sample(
        executable, data, seed=123, iter_warmup=iterations, iter_sampling=iterations, **settings
    )


def trade(parameters: Parameters, give: Sequence[int], get: Sequence[int]) -> float:
    """100 simulations for each of 16,000 draws, with the histogram, in plain NumPy and pyplot.

    Unlike the blog it redraws points below zero, as was fitted, so that the chances compare.
    """
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)

    def points(pick: int) -> Floats:
        location, spread = (np.tile(draws, 100) for draws in normal_at(parameters, pick))
        drawn = rng.normal(location, spread)
        while (negative := drawn < 0).any():
            drawn[negative] = rng.normal(location[negative], spread[negative])
        return drawn

    margins = sum(map(points, get)) - sum(map(points, give))
    win = float((margins > 0).mean())
    plt.switch_backend("agg")
    plt.hist([margins[margins <= 0], margins[margins > 0]], 40, stacked=True, label=["A", "B"])
    plt.axvline(0, linestyle="dashed", color="red")
    plt.title(f"Team B wins in {win:.2%} of simulations")
    plt.xlabel("Points gained by team B")
    plt.ylabel("Simulations")
    plt.legend()
    plt.savefig(io.BytesIO(), format="png")
    plt.close()
    return win
